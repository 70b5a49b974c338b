// The rows of fork.def.toml.

#include <type_traits>

#include "check.hpp"

using namespace amd::option;

static_assert(OID_FSanitize == 145 && OID_NoSubgroupIFP == 146 && OID_MaxWaves == 147);
static_assert(OFFSET(LCCodeObjectVersion) < OFFSET(NoSubgroupIFP));
static_assert(std::is_same_v<decltype(OptionVariables::bias), int64_t>);

int main() {
    Options plain = parsed("");
    const OptionVariables& defaults = *plain.oVariables;
    CHECK(defaults.MaxWaves == 10 && defaults.bias == INT64_MIN && defaults.heap == UINT64_MAX);
    CHECK(defaults.letter == 0xe9 && !defaults.tune && !defaults.passes && !defaults.class_);

    Options all = parsed(
        "-waves=3 -bias=-5 -heap=0x100000000 -letter=x -tune=speed -pass=a -pass=b "
        "-fclass -last -3d -cl-no-subgroup-ifp");
    const OptionVariables& set = *all.oVariables;
    CHECK(set.MaxWaves == 3 && set.bias == -5 && set.heap == uint64_t{1} << 32 &&
          set.letter == 'x');
    CHECK(is(set.tune, "speed") && is(set.passes, "a,b"));
    CHECK(set.class_ && set.LAST_ && set._3D && set.NoSubgroupIFP);
    CHECK(all.llvmOptions == " -mllvm -waves=3" && all.isOptionSeen(OID_class_));

    Options few = parsed("-few");
    CHECK(few.oVariables->MaxWaves == 2 && few.llvmOptions == " -mllvm -waves=2");

    Options turbo = parsed("-turbo");
    CHECK(turbo.oVariables->MaxWaves == 40 && turbo.oVariables->OptLevel == OPT_O2);
    CHECK(turbo.isOptionSeen(OID_Turbo) && turbo.isOptionSeen(OID_MaxWaves));

    // The fork's fields count wherever clr's do.
    CHECK(!plain.equals(parsed("-heap=0xffffffff")) && !plain.equals(parsed("-tune=speed")));
    CHECK(plain.setOptionVariablesAs(all) && defaults.bias == -5 && is(defaults.passes, "a,b"));

    // Its rule runs in a parse, and again on request.
    Options small = parsed("-tune=size");
    CHECK(small.oVariables->MaxWaves == 1 && !small.isOptionSeen(OID_MaxWaves));
    turbo.oVariables->tune = "size";
    turbo.postParseInit();
    CHECK(turbo.oVariables->MaxWaves == 1);

    const OptionDescriptor* waves = getOptDescTable() + OID_MaxWaves;
    CHECK(is(OPTION_sname(waves), "waves") && is(OPTION_lname(waves), "max-waves"));
    CHECK(OPTION_offset(waves) == OFFSET(MaxWaves) && OPTION_min(waves) == 1 &&
          OPTION_max(waves) == 40);
    CHECK(is(OPTION_desc(waves), "Limit the waves. */ \"Quoted\" ?\?/ \\"));
    CHECK(OPTION_type(getOptDescTable() + OID_heap) == OT_UINT64);
    CHECK(has(parsed("-h").optionsLog(), "-waves=<n>"));
    std::puts("passed");
}
