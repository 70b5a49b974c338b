// Each public name of options.hpp, used as clr's callers use it.

#include <cstring>
#include <fstream>
#include <thread>

#include "check.hpp"

using namespace amd::option;

static_assert(TOP_WAS_INCLUDED);

// The constants have the values that clr gives them.
static_assert(OT_BOOL == 0 && OT_INT32 == 1 && OT_UINT32 == 2 && OT_CSTRING == 3 && OT_UCHAR == 4);
static_assert(OVA_OPTIONAL == 0 && OVA_REQUIRED == 0x40 && OVA_DISALLOWED == 0x80 &&
              OVA_MASK == 0xc0);
static_assert(OFA_NORMAL == 0 && OFA_PREFIX_F == 0x100 && OFA_PREFIX_M == 0x200 &&
              OFA_PREFIX_W == 0x300);
static_assert(OA_RUNTIME == 0x400 && OA_CLC == 0x800 && OA_LINK_EXE == 0x1000 &&
              OA_LINK_LIB == 0x2000);
static_assert(OA_SEPARATOR_NONE == 0x4000 && OA_SEPARATOR_EQUAL == 0x8000 &&
              OA_SEPARATOR_SPACE == 0x10000);
static_assert(OVIS_PUBLIC == 0 && OVIS_SUPPORT == 0x20000 && OVIS_INTERNAL == 0x40000);
static_assert(OT_MASK == 0x3f && OFA_MASK == 0x300 && OVIS_MASK == 0x60000 &&
              OA_MISC_ALIAS == 0x80000);
static_assert(DUMP_NONE == 0 && DUMP_ALL == 0x7fff && DUMP_PRODUCT_FLAGS == 0x1eff &&
              DUMP_ENCRYPT == 0x90);
static_assert(OPT_Error == 0 && optLast == 117 && sizeof(OptLevelFlags) == 1);
static_assert(OPTION_valueSeparator('=') && OPTION_valueSeparator(' ') &&
              !OPTION_valueSeparator(','));
static_assert(Options::FLAG_UNSEEN == 0 && Options::FLAG_SEEN == 1);

namespace {

bool hasSizes(const Options& options, int x, int y, int z) {
    return options.WorkGroupSize[0] == x && options.WorkGroupSize[1] == y &&
           options.WorkGroupSize[2] == z;
}

// This test runs first, so that the threads also race to load the table.
void threadsParseAtOnce() {
    std::vector<std::thread> threads;
    for (int at = 0; at < 4; ++at) {
        threads.emplace_back([] { CHECK(parsed("-O1").oVariables->OptLevel == OPT_O1); });
    }
    for (std::thread& thread : threads) thread.join();
}

void newOptionsAreEmpty() {
    Options options;
    const OptionVariables& variables = *options.oVariables;
    CHECK(!variables.CLStd && !variables.OptLevel && !variables.UseJIT &&
          !variables.LCCodeObjectVersion);
    CHECK(hasSizes(options, -1, -1, -1) && options.NumAvailGPRs == -1 && options.useDefaultWGS());
    CHECK(options.kernelArgAlign == 0 && options.libraryType_ == amd::LibraryUndefined);
    CHECK(options.sourceFileName_.empty() && options.origOptionStr.empty() &&
          options.clangOptions.empty());
    CHECK(options.getLLVMArgc() == 0 && !options.getLLVMArgv() && options.optionsLog().empty());
    CHECK(options.getBuildNo() == 0 && !options.getCurrKernelName() &&
          !options.isDumpFlagSet(DUMP_ALL));
    CHECK(options.getDumpFileName(".cl") == "_0.cl" && options.equals(Options()));
}

void aParseFillsTheMembers() {
    static char variable[] = "AMD_OCL_BUILD_OPTIONS=-w";
    putenv(variable);
    Options options;
    std::string text =
        " -cl-std=cl2.0 -D A=1 -Wb,-x,-y -Wh,-p,-q -Wf,-r -Wf,\"-s t\" -wgs=0x10,2 -cl=a -fe ";
    CHECK(parseAllOptions(text, options, false, true) && options.origOptionStr == text);
    text.assign(text.size(), '#');

    const OptionVariables& variables = *options.oVariables;
    CHECK(is(variables.CLStd, "CL2.0") && !variables.XLang && !variables.DisableAllWarnings);
    CHECK(is(variables.WBComma, "-x,-y") && is(variables.WHComma, "-p,-q") &&
          is(variables.WFComma, "-s t"));
    CHECK(is(variables.WorkGrpSize, "0x10,2") && is(variables.UseCL, "a") && !variables.UseFE);
    CHECK(hasSizes(options, 16, 2, 1) && !options.useDefaultWGS());
    CHECK(options.clangOptions == Words({"-cl-kernel-arg-info", "-DA=1", "-r", "-s t"}));
    CHECK(options.clcOptions == " -DA=1 -r -s t" && options.llvmOptions == " -mllvm -x -mllvm -y");
    CHECK(options.finalizerOptions == Words({"-p", "-q"}) &&
          options.getFinalizerOptions() == "-p -q ");
    CHECK(has(options.optionsLog(), "'-fe' is deprecated"));

    char** argv = options.getLLVMArgv();
    CHECK(Words(argv, argv + options.getLLVMArgc()) ==
          Words({"llvmOptCodegen", "-mllvm", "-x", "-mllvm", "-y"}));
    CHECK(!argv[5]);
    options.setLLVMArgs(1, argv + 2);
    CHECK(options.getLLVMArgc() == 1 && options.getLLVMArgv() == argv + 2);

    // A second parse starts anew, and the strings of the first stay valid.
    const char* version = variables.CLStd;
    options.llvmOptions = "-g";
    CHECK(parseAllOptions(options.llvmOptions, options, false) && variables.EnableDebug);
    CHECK(options.equals(parsed("-g")) && options.getLLVMArgc() == 0 && is(version, "CL2.0"));

    for (unsigned char level : {OPT_O0, OPT_O1, OPT_O2, OPT_O3, OPT_O4, OPT_O5, OPT_OG, OPT_OS}) {
        CHECK(parsed(std::string("-O") + static_cast<char>(level)).oVariables->OptLevel == level);
    }
}

void stringsOfAnyLengthStayApart() {
    for (size_t size = 1; size < 80; ++size) {
        std::string name(size, 'k');
        Options options = parsed("-cl-std=CL2.0 -kernel=" + name + " -just-kernel=j");
        const OptionVariables& variables = *options.oVariables;
        CHECK(is(variables.CLStd, "CL2.0") && is(variables.Kernel, name) &&
              is(variables.JustKernel, "j"));
    }
}

void longSinksArriveWhole() {
    for (size_t count : {63u, 64u, 65u, 1000u}) {
        std::string text, flat;
        for (size_t at = 0; at < count; ++at) {
            text += " -D \"M" + std::to_string(at) + "=a b\"";
            flat += " -DM" + std::to_string(at) + "=a b";
        }
        Options options = parsed(text);
        CHECK(options.clcOptions == flat && options.clangOptions.size() == count + 1);
        CHECK(options.clangOptions.back() == "-DM" + std::to_string(count - 1) + "=a b");
    }
}

void aRefusalLeavesTheDefaults() {
    Options options = parsed("-O1");
    CHECK(!parse("-g -cl-mad-enabel", options) && has(options.optionsLog(), "-cl-mad-enable"));
    CHECK(options.origOptionStr == "-g -cl-mad-enabel" && is(options.oVariables->CLStd, "CL1.2"));
    CHECK(options.oVariables->OptLevel == OPT_O3 && !options.oVariables->EnableDebug);
    CHECK(!parse(std::string("-g\0-w", 5), options) && !parse("-DQ=a\"b", options));
    CHECK(parse("-save-temps=", options) && is(options.oVariables->DumpPrefix, "_temp"));
    CHECK(parse("-DA=\xff", options) && options.clangOptions.back() == "-DA=\xff");
    CHECK(parse("-h", options) && has(options.optionsLog(), "-cl-std=<version>"));

    std::string text = "-g";
    CHECK(!parseLinkOptions(text, options) && !parseAllOptions(text, options, true));
    text = "-create-library -enable-link-options";
    CHECK(parseLinkOptions(text, options, false) && options.oVariables->clEnableLinkOptions);
}

void textPassesThroughAsInClr() {
    CHECK(parsed("-I C:\\Users\\Ren\xe9\\inc").clangOptions.back() == "-IC:\\Users\\Ren\xe9\\inc");
    CHECK(parsed(R"(-DSEP="\\" -DQ='"' -I "" -DA)").clangOptions ==
          Words({"-cl-kernel-arg-info", R"(-DSEP="\\")", R"(-DQ='"')", R"(-I"")", "-DA"}));
    CHECK(parsed("-Wb,-a,-mllvm,-b").llvmOptions == " -mllvm -a -mllvm -b");
}

void aLogIsThatOfTheParseWheneverItIsRead() {
    Options options = parsed("-fno-bin-amdil -g");
    options.origOptionStr = "-w";
    options.oVariables->EnableDebug = false;
    Options copy = options;
    CHECK(has(options.optionsLog(), "'-fno-bin-amdil' is deprecated"));
    CHECK(copy.optionsLog() == options.optionsLog() && !options.oVariables->EnableDebug);
    CHECK(options.clangOptions.size() == 2);
    options.optionsLog() = "the caller's";
    CHECK(options.optionsLog() == "the caller's");

    std::string text = "-fdef-res-id";
    CHECK(parseLinkOptions(text, options) && has(options.optionsLog(), "is deprecated"));
    CHECK(parse("-xnack", options) && parse("-g", options) && options.optionsLog().empty());
}

// A link in clr asks for _linked.bc twice, and writes both files.
void aDumpNeverReplacesOneOfTheSameBuild() {
    const std::string prefix = FOLDER "/k";
    std::ofstream(prefix + "_0_linked.bc") << "of an earlier run";
    Options options = parsed("-save-temps-all");
    options.oVariables->DumpPrefix = prefix.c_str();
    for (const char* ending : {"_0_linked.bc", "_0_2_linked.bc", "_0_3_linked.bc"}) {
        CHECK(options.getDumpFileName("_linked.bc") == prefix + ending);
        std::ofstream(prefix + ending) << "bitcode";
    }
}

void flagsTellWhatWasSeen() {
    Options options = parsed("-cl-opt-disable -cl-kernel-arg-info -g");
    CHECK(options.isOptionSeen(OID_OptDisable) && options.isOptionSeen(OID_OptLevel));
    CHECK(options.isOptionSeen(OID_false) && !options.oVariables->SinglePrecisionConstant);
    CHECK(options.getFlag(OID_UseJIT) == Options::FLAG_UNSEEN && !options.oVariables->UseJIT);
    options.setFlag(OID_FSanitize, Options::FLAG_SEEN);
    options.setFlag(OID_OptLevel, Options::FLAG_UNSEEN);
    CHECK(options.getFlag(OID_FSanitize) == Options::FLAG_SEEN &&
          !options.isOptionSeen(OID_OptLevel));
}

void rulesSeeWrites() {
    Options options = parsed("");
    OptionVariables& variables = *options.oVariables;
    variables.DumpFlags = DUMP_ALL;
    variables.EnableDebug = true;
    options.postParseInit();
    CHECK(variables.DumpFlags == DUMP_PRODUCT_FLAGS && !variables.UseJIT);
    variables.EnableDumpKernel = false;
    variables.ForceJIT = true;
    options.postParseInit();
    CHECK(variables.DumpFlags == DUMP_NONE && variables.UseJIT);
}

void buildsHaveTheirSizes() {
    Options options = parsed("");
    options.setPerBuildInfo("cpu", 0, false);
    CHECK(hasSizes(options, -1, -1, -1) && options.NumAvailGPRs == -1);
    options.setPerBuildInfo("gfx90a", 0, true);
    CHECK(hasSizes(options, 256, 1, 1) && options.NumAvailGPRs == 64);

    options.setDefaultWGS(false);
    for (auto [size, registers] : {std::pair(1, 128), {127, 128}, {192, 85}, {1024, 16}}) {
        options.WorkGroupSize[0] = size;
        options.setPerBuildInfo("gfx90a", 0, true);
        CHECK(options.NumAvailGPRs == registers);
    }
}

void dumpsSeeWrites() {
    const std::pair<const char*, DumpFlags> bits[] = {
        {"cl", DUMP_CL},
        {"i", DUMP_I},
        {"s", DUMP_S},
        {"o", DUMP_O},
        {"dll", DUMP_DLL},
        {"il", DUMP_IL},
        {"isa", DUMP_ISA},
        {"bif", DUMP_BIF},
        {"cgil", DUMP_CGIL},
        {"debugil", DUMP_DEBUGIL},
        {"bc-linked", DUMP_BC_LINKED},
        {"bc-optimized", DUMP_BC_OPTIMIZED},
    };
    for (auto [name, bit] : bits)
        CHECK(parsed(std::string("-dump-flags=") + name).oVariables->DumpFlags == bit);
    static_assert(DUMP_BC_ORIGINAL == 0x100 && DUMP_SPIRV == 0x2000 && DUMP_BC_SPIRV == 0x4000);

    Options options = parsed("-save-temps=out/k");
    CHECK(options.isDumpFlagSet(DUMP_CL) && !options.isDumpFlagSet(DUMP_BIF));
    options.setBuildNo(3);
    CHECK(options.getBuildNo() == 3 && options.getDumpFileName(".cl") == "out/k_3.cl");
    options.oVariables->DumpPrefix = "_hip_";
    options.oVariables->DumpFlags = DUMP_CL | DUMP_BIF;
    CHECK(options.getDumpFileName(".cl") == "_hip__3.cl" && options.isDumpFlagSet(DUMP_BIF));

    options.setPerBuildInfo(std::string("gfx90a:xnack+:sramecc-").c_str(), 1, true);
    CHECK(options.getDumpFileName("_linked.bc") == "_hip__3_gfx90a_xnack+_sramecc-_linked.bc");
    CHECK(!options.isDumpFlagSet(DUMP_CL) && options.isDumpFlagSet(DUMP_BIF));
    CHECK(!options.isDumpFlagSet(static_cast<DumpFlags>(DUMP_CL | DUMP_DLL)));

    options.setPerBuildInfo("gfx90a", 0, true);
    options.oVariables->DumpPrefix = "p%pid%";
    options.setCurrKernelName("../k");
    CHECK(is(options.getCurrKernelName(), "../k") && options.isDumpFlagSet(DUMP_CL));
    CHECK(options.getDumpFileName(".s") == "p" + std::to_string(getpid()) + "_3_gfx90a____k.s");

    std::string kernel(300, 'k');
    options.setCurrKernelName(kernel.c_str());
    std::string name = options.getDumpFileName(".s");
    CHECK(name.size() == 255 && name.substr(253) == ".s" && name == options.getDumpFileName(".s"));
}

void equalitySeesWrites() {
    const Options plain = parsed("");
    CHECK(plain.equals(parsed("-O3 -fsanitize=address")) && !plain.equals(parsed("-O2"), true));
    CHECK(!plain.equals(parsed("-DA")) && plain.equals(parsed("-DA"), true));

    void (*const writes[])(Options&) = {
        [](Options& options) { options.oVariables->XLang = "asm"; },
        [](Options& options) { options.oVariables->CLStd = "HIP"; },
        [](Options& options) { options.oVariables->DumpPrefix = nullptr; },
        [](Options& options) { options.oVariables->OptLevel = '9'; },
        [](Options& options) { options.oVariables->SinglePrecisionConstant = true; },
        [](Options& options) { options.oVariables->LCCodeObjectVersion += 1 << 24; },
        [](Options& options) { options.llvmOptions = " -x"; },
        [](Options& options) { options.WorkGroupSize[2] = 4; },
        [](Options& options) { options.NumAvailGPRs = 4; },
    };
    for (auto write : writes) {
        Options options = parsed("");
        write(options);
        CHECK(!plain.equals(options, true) && !options.equals(plain, true) &&
              options.equals(options));
    }

    Options options = parsed("");
    std::string version = "CL1.2";
    options.oVariables->CLStd = version.c_str();
    options.oVariables->XLang = "";
    options.clangOptions.push_back("-x");
    CHECK(plain.equals(options));
    CHECK(plain.isCStrOptionsEqual(nullptr, "") && !plain.isCStrOptionsEqual("a", nullptr));
}

void aMergeCopiesWhatWasSeen() {
    Options options = parsed("-O1 -cl-std=CL2.0");
    const std::string prefix(100, 'p');
    {
        Options other = parsed("-cl-unsafe-math-optimizations -dump-prefix=" + prefix + " -x clc");
        std::string language = "asm";
        other.oVariables->XLang = language.c_str();
        other.oVariables->AssumeAlias = true;
        other.oVariables->Legacy = true;
        other.setFlag(OID_Legacy, Options::FLAG_SEEN);
        CHECK(options.setOptionVariablesAs(other) && options.setOptionVariablesAs(options));
    }
    const OptionVariables& variables = *options.oVariables;
    CHECK(variables.MadEnable && variables.Legacy && !variables.AssumeAlias &&
          variables.OptLevel == OPT_O1);
    CHECK(is(variables.DumpPrefix, prefix) && is(variables.XLang, "asm"));
    CHECK(is(variables.CLStd, "CL2.0") && options.clangOptions.size() == 1);
}

void aCopyStandsAlone() {
    auto original = std::make_unique<Options>(parsed("-Wb,-x -Wh,-y -DA -dump-prefix=p -wgs=64"));
    original->setPerBuildInfo("gfx90a", 0, true);
    char* handle = new char[sizeof "asm"];
    original->recordMemoryHandle(std::strcpy(handle, "asm"));
    original->oVariables->XLang = handle;

    Options copy = *original;
    CHECK(copy.equals(*original) && copy.oVariables != original->oVariables);
    original.reset();
    CHECK(is(copy.oVariables->XLang, "asm") && is(copy.getLLVMArgv()[2], "-x") &&
          copy.isOptionSeen(OID_PP_D));
    CHECK(copy.getDumpFileName(".s") == "p_0_gfx90a.s" && copy.getFinalizerOptions() == "-y ");
}

void descriptorsDecode() {
    const OptionDescriptor* row = getOptDescTable() + OID_BinEXE;
    CHECK(OPTION_type(row) == OT_BOOL && OPTION_value(row) == OVA_DISALLOWED);
    CHECK(OPTION_form(row) == OFA_PREFIX_F && OPTION_vis(row) == OVIS_SUPPORT && *OPTION_desc(row));
    CHECK(OPTIONHasOVariable(row) && !OPTIONHasOVariable(getOptDescTable() + OID_OptDisable));
    CHECK(!OPTIONHasOVariable(getOptDescTable() + OID_PP_D));
}

}  // namespace

int main() {
    threadsParseAtOnce();
    CHECK(init());
    newOptionsAreEmpty();
    aParseFillsTheMembers();
    stringsOfAnyLengthStayApart();
    longSinksArriveWhole();
    aRefusalLeavesTheDefaults();
    textPassesThroughAsInClr();
    aLogIsThatOfTheParseWheneverItIsRead();
    aDumpNeverReplacesOneOfTheSameBuild();
    flagsTellWhatWasSeen();
    rulesSeeWrites();
    buildsHaveTheirSizes();
    dumpsSeeWrites();
    equalitySeesWrites();
    aMergeCopiesWhatWasSeen();
    aCopyStandsAlone();
    descriptorsDecode();
    CHECK(teardown());
    std::puts("passed");
}
