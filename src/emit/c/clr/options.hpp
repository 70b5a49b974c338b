// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef OPTDEF_CLR_OPTIONS_HPP
#define OPTDEF_CLR_OPTIONS_HPP

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <string>
#include <vector>

// clr's sources count on getting these from here.
#include <cassert>
#include <cstdio>
#include <sstream>
#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

#include "top.hpp"

// Older versions of clr have this header, and a member of Options whose type it declares.
#if __has_include("library.hpp")
#include "library.hpp"
#define OPTDEF_CLR_HAS_LIBRARY_TYPE
#endif

namespace amd {

class Device;

namespace option {

// ---- The info word, field by field. Compare a field only after masking it. ----

// clr has no 64-bit types. They are here for the tables that extend its own.
enum OptionType {
    OT_BOOL,
    OT_INT32,
    OT_UINT32,
    OT_CSTRING,
    OT_UCHAR,
    OT_INT64,
    OT_UINT64,
    OT_MASK = 0x3f,
};

enum OptionValue {
    OVA_OPTIONAL = 0 << 6,
    OVA_REQUIRED = 1 << 6,
    OVA_DISALLOWED = 2 << 6,
    OVA_MASK = 3 << 6,
};

enum OptionForm {
    OFA_NORMAL = 0 << 8,
    OFA_PREFIX_F = 1 << 8,
    OFA_PREFIX_M = 2 << 8,
    OFA_PREFIX_W = 3 << 8,
    OFA_MASK = 3 << 8,
};

enum OptionGroup {
    OA_RUNTIME = 1 << 10,
    OA_CLC = 1 << 11,
    OA_LINK_EXE = 1 << 12,
    OA_LINK_LIB = 1 << 13,
};

enum OptionValueSeparator {
    OA_SEPARATOR_NONE = 1 << 14,
    OA_SEPARATOR_EQUAL = 1 << 15,
    OA_SEPARATOR_SPACE = 1 << 16,
};

enum OptionVisibility {
    OVIS_PUBLIC = 0 << 17,
    OVIS_SUPPORT = 1 << 17,
    OVIS_INTERNAL = 2 << 17,
    OVIS_MASK = 3 << 17,
};

enum OptionMisc { OA_MISC_ALIAS = 1 << 19 };

// ---- The table ----

using OT_BOOL_t = bool;
using OT_INT32_t = int32_t;
using OT_UINT32_t = uint32_t;
using OT_CSTRING_t = const char*;
using OT_UCHAR_t = unsigned char;
using OT_INT64_t = int64_t;
using OT_UINT64_t = uint64_t;

#include "declarations.inc"

// What the table says about an option. The parser does not read it, so a change has no effect.
struct OptionDescriptor {
    const char* NameShort;  // without its dash, or its -f, -m or -W; may be null
    const char* NameLong;   // without its two dashes; may be null
    uint32_t Info;
    uint32_t OptionOffset;  // of its field in OptionVariables, and 0 if it has none
    int64_t DefaultVal;
    int64_t ValMin;
    int64_t ValMax;
    const char* DefaultString;
    const char* Description;
};

// A descriptor for each OptionIdentifier, and one of zeros at OID_LAST.
OptionDescriptor* getOptDescTable();

#define OPTION_sname(descriptor) ((descriptor)->NameShort)
#define OPTION_lname(descriptor) ((descriptor)->NameLong)
#define OPTION_info(descriptor) ((descriptor)->Info)
#define OPTION_offset(descriptor) ((descriptor)->OptionOffset)
#define OPTION_default(descriptor) ((descriptor)->DefaultVal)
#define OPTION_min(descriptor) ((descriptor)->ValMin)
#define OPTION_max(descriptor) ((descriptor)->ValMax)
#define OPTION_defaultstr(descriptor) ((descriptor)->DefaultString)
#define OPTION_desc(descriptor) ((descriptor)->Description)

#define OPTION_type(descriptor) (OPTION_info(descriptor) & ::amd::option::OT_MASK)
#define OPTION_value(descriptor) (OPTION_info(descriptor) & ::amd::option::OVA_MASK)
#define OPTION_form(descriptor) (OPTION_info(descriptor) & ::amd::option::OFA_MASK)
#define OPTION_vis(descriptor) (OPTION_info(descriptor) & ::amd::option::OVIS_MASK)

// As in clr, this macro reads only the info word, so it is true for a few options without a field.
#define OPTIONHasOVariable(descriptor)                        \
    ((OPTION_info(descriptor) & ::amd::option::OA_RUNTIME) && \
     !(OPTION_info(descriptor) & ::amd::option::OA_MISC_ALIAS))

#define OPTION_valueSeparator(character) ((character) == '=' || (character) == ' ')
#define OFFSET(field) static_cast<uint32_t>(offsetof(::amd::option::OptionVariables, field))

// ---- The values of two variables ----

// The bits of OptionVariables::DumpFlags.
enum DumpFlags {
    DUMP_NONE = 0,
    DUMP_CL = 1 << 0,
    DUMP_I = 1 << 1,
    DUMP_S = 1 << 2,
    DUMP_O = 1 << 3,
    DUMP_DLL = 1 << 4,
    DUMP_IL = 1 << 5,
    DUMP_ISA = 1 << 6,
    DUMP_BIF = 1 << 7,
    DUMP_BC_ORIGINAL = 1 << 8,
    DUMP_BC_LINKED = 1 << 9,
    DUMP_BC_OPTIMIZED = 1 << 10,
    DUMP_CGIL = 1 << 11,
    DUMP_DEBUGIL = 1 << 12,
    DUMP_SPIRV = 1 << 13,
    DUMP_BC_SPIRV = 1 << 14,

    DUMP_ALL = (1 << 15) - 1,
    DUMP_PRODUCT_FLAGS = DUMP_ALL & ~(DUMP_BC_ORIGINAL | DUMP_SPIRV | DUMP_BC_SPIRV),
    DUMP_ENCRYPT = DUMP_DLL | DUMP_BIF,  // all that an encrypted build may dump
};

// OptionVariables::OptLevel holds the character after -O.
enum OptLevelFlags : unsigned char {
    OPT_Error = 0,
    OPT_O0 = '0',
    OPT_O1 = '1',
    OPT_O2 = '2',
    OPT_O3 = '3',
    OPT_O4 = '4',
    OPT_O5 = '5',
    OPT_OG = 'g',
    OPT_OS = 's',
    optLast = 'u',
};

// ---- The result of a parse ----

// Callers may write to the variables and to every public member. The functions read them anew at
// each call. A string that a caller stores in a variable stays the caller's.
class Options {
public:
    std::string origOptionStr;
    OptionVariables* oVariables = &variables_;

    // The arguments for later tools. In the two flat strings, each follows a space.
    std::string clcOptions;
    std::vector<std::string> clangOptions;
    std::string llvmOptions;
    std::vector<std::string> finalizerOptions;

    int WorkGroupSize[3] = {-1, -1, -1};
    int NumAvailGPRs = -1;

    // No option sets these. They are only kept for the callers.
    unsigned kernelArgAlign = 0;
#ifdef OPTDEF_CLR_HAS_LIBRARY_TYPE
    LibrarySelector libraryType_ = LibraryUndefined;
#else
    int libraryType_ = 0;
#endif
    std::string sourceFileName_;

    // The variables are zero until a parse gives them their defaults.
    Options();
    ~Options();

    // A copy has strings of its own, so it may outlive the original.
    Options(const Options& other);
    Options& operator=(const Options& other);

    // Errors, warnings, and the help that -h asks for. clr seldom reads the log of an accepted
    // string, so that log is only written by the first call.
    std::string& optionsLog();

    // Whether an option was written, or set by another. The index is an OptionIdentifier.
    enum { FLAG_UNSEEN = 0, FLAG_SEEN = 1 };
    bool isOptionSeen(int index) const { return getFlag(index) == FLAG_SEEN; }
    uint32_t getFlag(int index) const { return seen_[static_cast<size_t>(index)]; }
    void setFlag(int index, uint32_t flag) { seen_[static_cast<size_t>(index)] = flag != 0; }

    // Runs the table's rules on the variables as they are now, but for those that add to a list or
    // name an option without a field. A parse has run them all already.
    void postParseInit();

    // llvmOptions as the parse left it, after a program name. Without any, 0 and null.
    int getLLVMArgc() const { return llvmArgc_; }
    char** getLLVMArgv() { return llvmArgv_; }
    void setLLVMArgs(int argc, char** argv) {
        llvmArgc_ = argc;
        llvmArgv_ = argv;
    }

    // finalizerOptions, each followed by a space.
    std::string getFinalizerOptions();

    // Takes over an array from new[].
    void recordMemoryHandle(char* handle) { handles_.emplace_back(handle); }

    // Starts a build for the target id. A GPU build gets its work-group size and register estimate.
    void setPerBuildInfo(const char* target, int encrypt, bool isGpu);
    bool useDefaultWGS() const { return hasDefaultWorkGroup_; }
    void setDefaultWGS(bool isDefault) { hasDefaultWorkGroup_ = isDefault; }

    unsigned int getBuildNo() const { return buildNumber_; }
    void setBuildNo(unsigned int number) { buildNumber_ = number; }
    const char* getCurrKernelName() const { return kernel_; }
    void setCurrKernelName(const char* name) { kernel_ = name; }

    // Whether this build dumps any of the flags.
    bool isDumpFlagSet(DumpFlags flags) const {
        uint32_t allowed = isEncrypted_ ? uint32_t{DUMP_ENCRYPT} : ~uint32_t{0};
        return (oVariables->DumpFlags & allowed & flags) != 0;
    }

    // <prefix>_<build number>[_<target>][_<kernel>]<suffix>. If an earlier call gave that name and
    // the file is there, _2, _3 and so on go before the suffix: a link dumps _linked.bc twice.
    // The name stays within 255 bytes, and in the directory of the prefix.
    std::string getDumpFileName(const std::string& suffix);

    // Compares the variables, llvmOptions, WorkGroupSize, NumAvailGPRs and clcOptions.
    bool equals(const Options& other, bool ignoreClcOptions = false) const;

    // A null string equals an empty one.
    bool isCStrOptionsEqual(const char* first, const char* second) const;

    // Copies the variables that the other has seen, with their strings.
    bool setOptionVariablesAs(const Options& other);

private:
    friend struct Receiver;

    char* keep(const char* text, size_t size);
    void addLLVMArgument(const char* text, size_t size);
    void copyVariable(const Options& other, int index);

    OptionVariables variables_{};
    std::bitset<OID_LAST> seen_;
    bool hasDefaultWorkGroup_ = true;
    std::string log_;
    // The accepted string whose log is yet to be written, and its mode. Otherwise empty.
    std::string unlogged_;
    bool isLink_ = false;

    int llvmArgc_ = 0;
    char** llvmArgv_ = nullptr;
    std::vector<char*> llvmArguments_;

    unsigned int buildNumber_ = 0;
    bool isEncrypted_ = false;
    const char* target_ = nullptr;
    const char* kernel_ = nullptr;
    std::vector<std::string> dumpFiles_;

    // Callers keep pointers into these strings, so none is moved or freed before the options are.
    // The usual strings, such as "CL2.0", fit in the array and need no allocation.
    char shortStrings_[64];
    size_t shortStringsUsed_ = 0;
    std::forward_list<std::string> strings_;
    std::vector<std::unique_ptr<char[]>> handles_;
};

// Loads the table, which the first parse would do otherwise. False if the library is older than
// these files; the log of a parse then says so.
bool init();
bool teardown();

// Parses from the defaults, and reads no environment variable. On false, optionsLog() says why.
// Older versions of clr pass isLC, which changes nothing.
bool parseAllOptions(std::string& options, Options& result, bool linkOptsOnly, bool isLC = true);

inline bool parseLinkOptions(std::string& options, Options& result, bool isLC = true) {
    return parseAllOptions(options, result, true, isLC);
}

}  // namespace option
}  // namespace amd

#endif  // OPTDEF_CLR_OPTIONS_HPP
