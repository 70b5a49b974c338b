// Reads, with its own copy of the table, what library.cpp has parsed with another.

#include "../check.h"
#include "unroll_options.hpp"

extern "C" optdef_options *library_parse(const char *text);

int main() {
    using namespace unroll_options;
    Options options(library_parse("--unroll=8 --style=b"));
    CHECK(options.variables().unroll() == 8 && options.variables().style() == Style::B);
    CHECK(options == Options::parse("--style=b --unroll=8"));
    CHECK_OK(options.merge(Options::parse("--unroll=2")));
    CHECK(options.merge(Options::parse("-fcheck")) == OPTDEF_ERROR_CONFLICT);
    CHECK(options.log().find("-fcheck") != std::string_view::npos);
    CHECK(options.ok() && options.variables().unroll() == 2 && !options.variables().check());
    puts("passed");
}
