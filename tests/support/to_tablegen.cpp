// Prints a TableGen file for the rows that `llvm-tblgen -gen-opt-parser-defs` wrote to the file ROWS.

#include <cstring>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <string>

namespace llvm {
// Stand-ins for the two types that the rows name. A list of prefixes ends with an empty one.
using StringLiteral = const char *;
constexpr StringLiteral no_prefixes[] = {""};
template <class T>
constexpr const T *ArrayRef() { return no_prefixes; }
}  // namespace llvm

namespace {

#define PREFIX(NAME, VALUE) constexpr llvm::StringLiteral NAME[] = VALUE;
#include ROWS
#undef PREFIX

struct Row {
    const llvm::StringLiteral *prefixes;
    const char *spelling, *id, *kind, *group, *alias, *alias_arguments, *flags, *visibility;
    int count;
    const char *help, *value_name;
};

constexpr Row rows[] = {
#define OPTION(PREFIXES, SPELLING, ID, KIND, GROUP, ALIAS, ARGUMENTS, FLAGS, VISIBILITY, COUNT, HELP, \
               VARIANTS, VALUE_NAME, VALUES)                                                          \
    {PREFIXES, SPELLING, #ID, #KIND, #GROUP, #ALIAS, ARGUMENTS, #FLAGS, #VISIBILITY, COUNT, HELP, VALUE_NAME},
#include ROWS
#undef OPTION
};

std::map<std::string, const Row *> rows_by_id;

// It starts with what OptParser.td defines.
std::set<std::string> defined = {"INVALID",      "INPUT",          "UNKNOWN",       "DefaultVis",
                                 "RenderJoined", "RenderSeparate", "RenderAsInput", "HelpHidden"};

std::string literal(const std::string &text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '\n') quoted += '\\';
        quoted += c == '\n' ? 'n' : c;
    }
    return quoted + '"';
}

// A list of the names in `A | B`, each of which is defined as a `type` first.
std::string bits(const char *expression, const char *type) {
    std::istringstream words(expression);
    std::string list;
    for (std::string name; words >> name;) {
        if (name == "0" || name == "|") continue;
        if (defined.insert(name).second) std::cout << "def " << name << " : " << type << ";\n";
        list += name + ", ";
    }
    return '[' + list + ']';
}

// An id can be a keyword of TableGen, so a record has another name, and the id as its EnumName.
std::string record(const std::string &id) {
    return rows_by_id.at(id)->kind == std::string("Group") ? id : "row_" + id;
}

std::string definition(const Row &row) {
    const std::string kind = row.kind;
    if (kind == "Group") return "OptionGroup<" + literal(row.spelling) + ">";

    std::string prefixes;
    for (auto prefix = row.prefixes; **prefix; ++prefix) prefixes += literal(*prefix) + ", ";
    const auto start = '[' + prefixes + "], " + literal(row.spelling + std::strlen(*row.prefixes));
    if (kind == "RemainingArgs") return "Option<" + start + ", KIND_REMAINING_ARGS>";
    if (kind == "RemainingArgsJoined") return "Option<" + start + ", KIND_REMAINING_ARGS_JOINED>";
    return kind + '<' + start + (kind == "MultiArg" ? ", " + std::to_string(row.count) : "") + '>';
}

// A record must be defined before another refers to it.
void define(const std::string &id) {
    if (!defined.insert(id).second) return;
    const Row &row = *rows_by_id.at(id);
    define(row.group);
    define(row.alias);

    std::string text = "def " + record(id) + " : " + definition(row) + ", EnumName<" + literal(id) + '>';
    if (row.group != std::string("INVALID")) text += ", Group<" + record(row.group) + '>';
    if (row.alias != std::string("INVALID")) text += ", Alias<" + record(row.alias) + '>';
    if (row.help) text += ", HelpText<" + literal(row.help) + '>';
    if (row.value_name) text += ", MetaVarName<" + literal(row.value_name) + '>';
    if (row.alias_arguments) {
        text += ", AliasArgs<[";
        for (auto at = row.alias_arguments; *at; at += std::strlen(at) + 1) text += literal(at) + ", ";
        text += "]>";
    }
    text += ", Flags<" + bits(row.flags, "OptionFlag") + '>';
    text += ", Visibility<" + bits(row.visibility, "OptionVisibility") + '>';
    std::cout << text << ";\n";
}

}  // namespace

int main() {
    std::cout << "include \"llvm/Option/OptParser.td\"\n";
    for (const Row &row : rows) rows_by_id[row.id] = &row;
    for (const Row &row : rows) define(row.id);
}
