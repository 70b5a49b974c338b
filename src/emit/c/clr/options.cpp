// SPDX-License-Identifier: MIT OR Apache-2.0

#include "options.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iterator>

#include "library.inc"

namespace amd {
namespace option {
namespace {

// Where an option's variable lies in OptionVariables. The size is 0 if it has no field.
struct Field {
    uint32_t offset;
    uint8_t size;
    bool isString;
};

// What depends on the table: table(), descriptors, kFields, kIdentifiers, kDefaults,
// kDefaultWorkGroupSize and runRules().
#include "definitions.inc"

// The lanes in a wavefront, and the vector registers that the wavefronts of a work-group share.
constexpr int kWavefront = 64;
constexpr int kRegisters = 256;

constexpr int kGpuWorkGroupSize[] = {256, 1, 1};

// What clr gives LLVM's parser as the name of the program.
constexpr char kLLVMProgram[] = "llvmOptCodegen";

char* addressOf(OptionVariables* variables, Field field) {
    return reinterpret_cast<char*>(variables) + field.offset;
}

const char* stringAt(OptionVariables* variables, Field field) {
    const char* text;
    std::memcpy(&text, addressOf(variables, field), sizeof text);
    return text;
}

template <typename Value>
void store(OptionVariables* variables, Field field, Value value) {
    std::memcpy(addressOf(variables, field), &value, sizeof value);
}

void storeNumber(OptionVariables* variables, Field field, uint64_t number) {
    switch (field.size) {
    case sizeof(uint8_t): return store(variables, field, static_cast<uint8_t>(number));
    case sizeof(uint32_t): return store(variables, field, static_cast<uint32_t>(number));
    case sizeof(uint64_t): return store(variables, field, number);
    default: return;
    }
}

void append(std::vector<std::string>& list, const optdef_clr_text* items, size_t count) {
    if (list.empty()) list.reserve(count);
    for (size_t at = 0; at < count; ++at) list.emplace_back(items[at].bytes, items[at].size);
}

void append(std::string& flat, const optdef_clr_text* items, size_t count) {
    size_t end = flat.size(), added = count;
    for (size_t at = 0; at < count; ++at) added += items[at].size;
    // Growing once, with the spaces in place, is several times as fast as appending each argument.
    flat.append(added, ' ');
    char* next = &flat[end];
    for (size_t at = 0; at < count; ++at) {
        std::memcpy(next + 1, items[at].bytes, items[at].size);
        next += 1 + items[at].size;
    }
}

}  // namespace

// Moves the results of a parse into the Options that the context points to.
struct Receiver {
    static void reset(Options& options) {
        *options.oVariables = kDefaults;
        options.seen_.reset();
        std::copy_n(kDefaultWorkGroupSize, 3, options.WorkGroupSize);
        options.hasDefaultWorkGroup_ = kDefaultWorkGroupSize[0] == -1;
        options.NumAvailGPRs = -1;
        options.clangOptions.clear();
        options.clcOptions.clear();
        options.llvmOptions.clear();
        options.finalizerOptions.clear();
        options.llvmArguments_.clear();
        options.setLLVMArgs(0, nullptr);
        options.log_.clear();
        options.unlogged_.clear();
    }

    static bool parse(Options& options, bool isLink) {
        static constexpr optdef_clr_receiver receiver = {option, workGroupSize, arguments, log};
        const std::string& text = options.origOptionStr;
        bool hasLog = false;
        reset(options);
        bool isAccepted = optdef_clr_parse_deferring_log(table(), text.data(), text.size(), isLink,
                                                         &receiver, &options, &hasLog);
        if (hasLog) options.unlogged_ = text;
        options.isLink_ = isLink;
        return isAccepted;
    }

    static void option(void* context, const optdef_clr_option* option) noexcept {
        Options& options = *static_cast<Options*>(context);
        OptionIdentifier index = kIdentifiers[option->position];
        if (index == OID_LAST) return;
        options.seen_[index] = option->is_seen;
        Field field = kFields[index];
        if (field.isString) {
            store(options.oVariables, field, options.keep(option->text.bytes, option->text.size));
        } else {
            storeNumber(options.oVariables, field, option->number);
        }
    }

    static void workGroupSize(void* context, const int32_t* sizes) noexcept {
        Options& options = *static_cast<Options*>(context);
        std::copy_n(sizes, 3, options.WorkGroupSize);
        options.hasDefaultWorkGroup_ = false;
    }

    static void arguments(void* context, uint32_t sink, const optdef_clr_text* items,
                          size_t count) noexcept {
        Options& options = *static_cast<Options*>(context);
        switch (sink) {
        case OPTDEF_CLR_SINK_CLANG: return append(options.clangOptions, items, count);
        case OPTDEF_CLR_SINK_CLC: return append(options.clcOptions, items, count);
        case OPTDEF_CLR_SINK_FINALIZER: return append(options.finalizerOptions, items, count);
        case OPTDEF_CLR_SINK_LLVM:
            if (!options.llvmArgv_) options.addLLVMArgument(kLLVMProgram, sizeof kLLVMProgram - 1);
            for (size_t at = 0; at < count; ++at) {
                options.addLLVMArgument(items[at].bytes, items[at].size);
            }
            return append(options.llvmOptions, items, count);
        default: return;
        }
    }

    static void log(void* context, const optdef_clr_text* log) noexcept {
        static_cast<Options*>(context)->log_.assign(log->bytes, log->size);
    }
};

bool parseAllOptions(std::string& options, Options& result, bool linkOptsOnly, bool /*isLC*/) {
    // The copy is parsed, since the caller's string may be a member that is about to be cleared.
    result.origOptionStr = options;
    return Receiver::parse(result, linkOptsOnly);
}

bool init() { return optdef_table_error(table()) == nullptr; }

bool teardown() { return true; }

OptionDescriptor* getOptDescTable() { return descriptors; }

Options::Options() = default;

Options::~Options() = default;

Options::Options(const Options& other) { *this = other; }

Options& Options::operator=(const Options& other) {
    if (this == &other) return *this;
    origOptionStr = other.origOptionStr;
    clcOptions = other.clcOptions;
    clangOptions = other.clangOptions;
    llvmOptions = other.llvmOptions;
    finalizerOptions = other.finalizerOptions;
    std::copy_n(other.WorkGroupSize, 3, WorkGroupSize);
    NumAvailGPRs = other.NumAvailGPRs;
    kernelArgAlign = other.kernelArgAlign;
    libraryType_ = other.libraryType_;
    sourceFileName_ = other.sourceFileName_;

    for (int index = 0; index < OID_LAST; ++index) copyVariable(other, index);
    seen_ = other.seen_;
    hasDefaultWorkGroup_ = other.hasDefaultWorkGroup_;
    log_ = other.log_;
    unlogged_ = other.unlogged_;
    isLink_ = other.isLink_;

    llvmArguments_.clear();
    setLLVMArgs(0, nullptr);
    for (int at = 0; at < other.llvmArgc_; ++at) {
        addLLVMArgument(other.llvmArgv_[at], std::strlen(other.llvmArgv_[at]));
    }

    buildNumber_ = other.buildNumber_;
    isEncrypted_ = other.isEncrypted_;
    target_ = other.target_ ? keep(other.target_, std::strlen(other.target_)) : nullptr;
    kernel_ = other.kernel_;
    dumpFiles_ = other.dumpFiles_;
    return *this;
}

std::string& Options::optionsLog() {
    // The string is parsed again for its log alone, since callers may have changed the variables.
    static constexpr optdef_clr_receiver receiver = {
        [](void*, const optdef_clr_option*) {}, [](void*, const int32_t*) {},
        [](void*, uint32_t, const optdef_clr_text*, size_t) {}, Receiver::log};
    if (!unlogged_.empty()) {
        optdef_clr_parse(table(), unlogged_.data(), unlogged_.size(), isLink_, &receiver, this);
        unlogged_.clear();
    }
    return log_;
}

void Options::postParseInit() { runRules(*this); }

std::string Options::getFinalizerOptions() {
    std::string flat;
    for (const std::string& argument : finalizerOptions) flat.append(argument).push_back(' ');
    return flat;
}

void Options::setPerBuildInfo(const char* target, int encrypt, bool isGpu) {
    target_ = target ? keep(target, std::strlen(target)) : nullptr;
    isEncrypted_ = encrypt != 0;
    if (isGpu && hasDefaultWorkGroup_) std::copy_n(kGpuWorkGroupSize, 3, WorkGroupSize);
    NumAvailGPRs = isGpu ? kRegisters / std::max(WorkGroupSize[0] / kWavefront, 2) : -1;
}

std::string Options::getDumpFileName(const std::string& suffix) {
    for (unsigned count = 1;; ++count) {
        std::string ending = count == 1 ? suffix : "_" + std::to_string(count) + suffix;
        const char* path = nullptr;
        optdef_clr_dump_path(oVariables->DumpPrefix, buildNumber_, target_, kernel_, ending.c_str(),
                             &path);
        std::unique_ptr<const char, decltype(&optdef_path_free)> owner(path, optdef_path_free);
        if (!path) return "";
        if (std::find(dumpFiles_.begin(), dumpFiles_.end(), path) == dumpFiles_.end()) {
            return dumpFiles_.emplace_back(path);
        }
        if (!std::ifstream(path)) return path;
    }
}

bool Options::equals(const Options& other, bool ignoreClcOptions) const {
    auto isEqual = [&](Field field) {
        if (field.isString) {
            const char* own = stringAt(oVariables, field);
            return isCStrOptionsEqual(own, stringAt(other.oVariables, field));
        }
        const char* own = addressOf(oVariables, field);
        return std::equal(own, own + field.size, addressOf(other.oVariables, field));
    };
    return std::all_of(std::begin(kFields), std::end(kFields), isEqual) &&
           llvmOptions == other.llvmOptions &&
           std::equal(WorkGroupSize, WorkGroupSize + 3, other.WorkGroupSize) &&
           NumAvailGPRs == other.NumAvailGPRs &&
           (ignoreClcOptions || clcOptions == other.clcOptions);
}

bool Options::isCStrOptionsEqual(const char* first, const char* second) const {
    return std::strcmp(first ? first : "", second ? second : "") == 0;
}

bool Options::setOptionVariablesAs(const Options& other) {
    for (int index = 0; index < OID_LAST; ++index) {
        if (other.isOptionSeen(index)) copyVariable(other, index);
    }
    return true;
}

// A copy of the text that lasts as long as these options. Null gives null.
char* Options::keep(const char* text, size_t size) {
    if (!text) return nullptr;
    if (size >= sizeof shortStrings_ - shortStringsUsed_) {
        strings_.emplace_front(text, size);
        return &strings_.front()[0];
    }
    char* copy = shortStrings_ + shortStringsUsed_;
    std::memcpy(copy, text, size);
    copy[size] = '\0';
    shortStringsUsed_ += size + 1;
    return copy;
}

// The array ends with a null pointer, as that of main() does.
void Options::addLLVMArgument(const char* text, size_t size) {
    if (!llvmArguments_.empty()) llvmArguments_.pop_back();
    llvmArguments_.insert(llvmArguments_.end(), {keep(text, size), nullptr});
    setLLVMArgs(static_cast<int>(llvmArguments_.size() - 1), llvmArguments_.data());
}

void Options::copyVariable(const Options& other, int index) {
    Field field = kFields[index];
    if (field.isString) {
        const char* text = stringAt(other.oVariables, field);
        store(oVariables, field, keep(text, text ? std::strlen(text) : 0));
    } else {
        std::memmove(addressOf(oVariables, field), addressOf(other.oVariables, field), field.size);
    }
}

}  // namespace option
}  // namespace amd
