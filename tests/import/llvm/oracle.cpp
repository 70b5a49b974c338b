// Answers a script with LLVM's own OptTable; script.rs describes both. ROWS is a file that
// `llvm-tblgen -gen-opt-parser-defs` wrote, and bits.inc lists its flags and visibilities.

#include <iostream>
#include <set>

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/Option.h"

using namespace llvm;
using namespace llvm::opt;

namespace {

#define BIT(NAME, VALUE) constexpr unsigned NAME = VALUE;
#include "bits.inc"
#undef BIT

enum : unsigned {
    OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include ROWS
#undef OPTION
};

#define PREFIX(NAME, VALUE)                          \
    constexpr StringLiteral NAME##_with_end[] = VALUE; \
    constexpr ArrayRef<StringLiteral> NAME(NAME##_with_end, std::size(NAME##_with_end) - 1);
#include ROWS
#undef PREFIX

// The lists of values are left out, since those of clang need its other headers.
constexpr OptTable::Info infos[] = {
#define OPTION(PREFIXES, SPELLING, ID, KIND, GROUP, ALIAS, ARGUMENTS, FLAGS, VISIBILITY, COUNT, HELP, \
               VARIANTS, VALUE_NAME, VALUES)                                                          \
    LLVM_CONSTRUCT_OPT_INFO(PREFIXES, SPELLING, ID, KIND, GROUP, ALIAS, ARGUMENTS, FLAGS, VISIBILITY, \
                            COUNT, HELP, VARIANTS, VALUE_NAME, nullptr),
#include ROWS
#undef OPTION
};

constexpr const char *names[] = {
    "INVALID",
#define OPTION(PREFIXES, SPELLING, ID, ...) #ID,
#include ROWS
#undef OPTION
};

// The number of each option and group, and the bit of each flag and visibility.
StringMap<unsigned> all_numbers() {
    StringMap<unsigned> numbers = {{"DefaultVis", DefaultVis}, {"RenderAsInput", RenderAsInput}};
#define BIT(NAME, VALUE) numbers[#NAME] = NAME;
#include "bits.inc"
#undef BIT
    for (unsigned id = 0; id < std::size(names); ++id) numbers[names[id]] = id;
    return numbers;
}

struct Tool : GenericOptTable {
    explicit Tool(const std::set<StringRef> &switches)
        : GenericOptTable(infos, switches.count("IGNORE_CASE")) {
        setGroupedShortOptions(switches.count("GROUPED"));
        setDashDashParsing(switches.count("DASH_DASH"));
    }
};

template <class Words>
std::string show_words(const Words &words) {
    std::string text;
    for (const StringRef word : words) text += '<' + word.str() + '>';
    return text;
}

std::string show(const ArgList &list, const Arg &argument) {
    ArgStringList rendered;
    argument.render(list, rendered);
    const Arg *alias = argument.getAlias();
    return std::string(names[argument.getOption().getID()]) + ':' +
           (alias ? names[alias->getOption().getID()] : "") + ':' + show_words(argument.getValues()) +
           ':' + show_words(rendered) + ' ';
}

template <class Arguments, class Filter>
std::string show_each(const ArgList &list, const Arguments &arguments, Filter is_wanted) {
    std::string text;
    for (const Arg *argument : arguments) {
        if (is_wanted(*argument)) text += show(list, *argument);
    }
    return text;
}

std::string answer(const ArgList &list, StringRef step, unsigned a, unsigned b) {
    const auto any = [](const Arg &) { return true; };
    if (step == "parse") return show_each(list, list, any);
    if (step == "all") return show_each(list, list.filtered(a, b), any);
    if (step == "values") return show_words(list.getAllArgValues(a));
    if (step == "tagged") {
        return show_each(list, list, [&](const Arg &it) { return it.getOption().hasFlag(a); });
    }
    if (step == "unclaimed") {
        return show_each(list, list, [](const Arg &it) { return !it.isClaimed(); });
    }
    if (step == "flag") {
        const bool is_on = list.hasFlag(a, b, true);
        return is_on != list.hasFlag(a, b, false) ? "" : is_on ? "on" : "off";
    }
    if (step == "value") {
        // getLastArgValue reads past the end of an argument that has no values.
        const Arg *last = list.getLastArg(a);
        return last && last->getNumValues() > 0 ? list.getLastArgValue(a).str() : "";
    }
    const Arg *last = list.getLastArg(a, b);
    return last ? show(list, *last) : "";
}

}  // namespace

int main(int argc, char **argv) {
    const Tool tool({argv + 1, argv + argc});
    const auto numbers = all_numbers();
    std::vector<std::string> words;
    InputArgList list;
    unsigned missing_at = 0, missing = 0;
    for (std::string line; std::getline(std::cin, line);) {
        SmallVector<StringRef> fields;
        StringRef(line).split(fields, '\t');
        const unsigned a = numbers.lookup(fields[1]), b = numbers.lookup(fields.back());
        if (fields[0] == "parse") {
            words = std::vector<std::string>(fields.begin() + 2, fields.end());
            std::vector<const char *> pointers;
            for (const auto &word : words) pointers.push_back(word.c_str());
            list = tool.ParseArgs(pointers, missing_at, missing, Visibility(a));
        }
        std::cout << (missing ? "missing" : answer(list, fields[0], a, b)) << '\n';
    }
}
