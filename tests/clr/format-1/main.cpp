// options.hpp and options.cpp beside this file were generated from least.def.toml, in format 1.
// They must work with every later library, so they are never generated again.

#include "check.hpp"

using namespace amd::option;

int main() {
    CHECK(init());
    Options options = parsed("-DA -dump=64 -o out -wgs=1,2,3");
    CHECK(options.clangOptions == Words({"-DA"}) && options.clcOptions == " -DA");
    CHECK(options.isDumpFlagSet(DUMP_ISA) && options.getDumpFileName(".s") == "out_0.s");
    CHECK(options.isOptionSeen(OID_define) && options.WorkGroupSize[2] == 3);

    std::string text = "-DA";
    CHECK(!parseLinkOptions(text, options) && has(options.optionsLog(), "-DA"));
    std::puts("passed");
}
