// Prints the descriptor of each of clr's identifiers, and checks where each field lies.

#include <type_traits>

#include "check.hpp"

using namespace amd::option;

// The struct as clr declares it.
struct Reference {
#define FIELD(name, type) type name;
#define IDENTIFIER(name, id)
#include "reference.inc"
#undef FIELD
#undef IDENTIFIER
};

static_assert(sizeof(OptionVariables) == sizeof(Reference) && std::is_trivial_v<OptionVariables>);
static_assert(std::is_standard_layout_v<OptionVariables> && std::is_trivial_v<OptionDescriptor>);

static void print(int index, const char* id) {
    const OptionDescriptor* row = getOptDescTable() + index;
    auto text = [](const char* string) { return string ? string : "null"; };
    std::printf("%d %s %#x %s %s %lld %lld..%lld %s\n", index, id, OPTION_info(row),
                text(OPTION_sname(row)), text(OPTION_lname(row)),
                static_cast<long long>(OPTION_default(row)),
                static_cast<long long>(OPTION_min(row)), static_cast<long long>(OPTION_max(row)),
                text(OPTION_defaultstr(row)));
}

int main() {
#define FIELD(name, type)                                     \
    static_assert(OFFSET(name) == offsetof(Reference, name)); \
    CHECK(OPTION_offset(getOptDescTable() + OID_##name) == OFFSET(name));
#define IDENTIFIER(name, id) print(OID_##name, id);
#include "reference.inc"
    print(OID_LAST, "end");
}
