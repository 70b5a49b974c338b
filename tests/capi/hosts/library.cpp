// A shared library with its own copy of the table, which hides all but these functions.

#include "unroll_options.hpp"

#define EXPORTED extern "C" __attribute__((visibility("default")))

namespace {

// Its destructor runs while the library is unloaded, and still reads the table.
struct Last {
    unroll_options::Options options;
    ~Last() {
        if (options.ok() && !options.effective_string().has_value()) std::abort();
    }
} last;

}  // namespace

EXPORTED optdef_options *library_parse(const char *text) { return unroll_parse(text, 0); }

EXPORTED unsigned library_unroll(const char *text) {
    last.options = unroll_options::Options::parse(text);
    return last.options.variables().unroll();
}
