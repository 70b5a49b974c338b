// Parses each string of the file "input", and prints all that Options holds as a line of JSON.
//
// An input is 'c' or 'l' for the mode, the string, and a zero byte. The test writes reference.inc
// from the lists of clr's fields and identifiers.

#include <fstream>
#include <iostream>
#include <type_traits>

#include "options.hpp"

using namespace amd::option;

namespace {

std::string json(const char* text) {
    if (!text) return "null";
    std::string quoted = "\"";
    for (; *text; ++text) {
        char escape[sizeof "\\u0000"];
        std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(*text));
        bool isPlain = static_cast<unsigned char>(*text) >= ' ' && *text != '"' && *text != '\\';
        quoted += isPlain ? std::string(1, *text) : escape;
    }
    return quoted + '"';
}

std::string json(const std::string& text) { return json(text.c_str()); }
std::string json(bool value) { return value ? "true" : "false"; }
std::string json(unsigned char value) { return json(std::string(1, static_cast<char>(value))); }
std::string json(int32_t value) { return std::to_string(value); }
std::string json(uint32_t value) { return std::to_string(value); }

template <typename Items>
std::string array(const Items& items) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : ",") + json(item);
    return '[' + text + ']';
}

void report(Options& options, bool isAccepted) {
    std::vector<std::string> seen;
    std::cout << "{\"fields\":{";
#define FIELD(name, type)                                                 \
    static_assert(std::is_same_v<decltype(OptionVariables::name), type>); \
    std::cout << "\"" #name "\":" << json(options.oVariables->name) << ',';
#define IDENTIFIER(name, id) \
    if (options.isOptionSeen(OID_##name)) seen.push_back(id);
#include "reference.inc"
    std::cout << "\"\":0},\"seen\":" << array(seen) << ",\"accepted\":" << json(isAccepted)
              << ",\"text\":" << json(options.origOptionStr)
              << ",\"log\":" << json(options.optionsLog())
              << ",\"clang\":" << array(options.clangOptions)
              << ",\"clc\":" << json(options.clcOptions)
              << ",\"llvm\":" << json(options.llvmOptions)
              << ",\"finalizer\":" << array(options.finalizerOptions)
              << ",\"sizes\":" << array(options.WorkGroupSize) << "}\n";
}

}  // namespace

int main() {
    // One object takes every string, so that nothing of a parse may be left for the next.
    Options options;
    std::ifstream file(FOLDER "/input", std::ios::binary);
    for (std::string input; std::getline(file, input, '\0');) {
        std::string text = input.substr(1);
        report(options, input[0] == 'l' ? parseLinkOptions(text, options)
                                        : parseAllOptions(text, options, false));
    }
}
