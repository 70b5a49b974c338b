// The rows of changed.def.toml.

#include "check.hpp"

using namespace amd::option;

static_assert(OID_LAST == 144);
static_assert(OID_OptLICM + 1 == OID_OptMem2reg, "a replaced row keeps clr's place");

int main() {
    Options options = parsed("-licm=7 -g");
    CHECK(options.oVariables->OptLICM == 7 && options.oVariables->OptLevel == OPT_O1);
    CHECK(options.getDumpFileName(".cl") == "dumps/k_0.cl");
    options.setPerBuildInfo("gfx90a", 0, true);
    CHECK(options.WorkGroupSize[0] == 64 && options.WorkGroupSize[1] == 2 &&
          !options.useDefaultWGS());
    CHECK(!parse("-fuse-jit", options));
    std::puts("passed");
}
