// Answers a script with a generated table in C++; script.rs describes both. keys.h lists its keys.

#include <iostream>
#include <sstream>
#include <variant>

#include "keys.h"
#include "tool_options.hpp"

using namespace tool_options;

namespace {

template <class Words>
std::string show_words(const Words &words) {
    std::string text;
    for (const std::string_view word : words) text += '<' + std::string(word) + '>';
    return text;
}

std::string name_of(std::optional<Id> id) {
    return id ? std::string(Options::describe(*id)->c_name) : "";
}

std::string show(const optdef::Argument<Table> &it) {
    return name_of(it.id()) + ':' + name_of(it.alias()) + ':' + show_words(it.values()) + ':' +
           show_words(it.rendered()) + ' ';
}

template <class Arguments>
std::string show_each(const Arguments &arguments) {
    std::string text;
    for (const auto &argument : arguments) text += show(argument);
    return text;
}

template <class A, class B>
std::string query(const Options &options, const std::string &step, A a, B b) {
    const auto claiming = options.claiming();
    if (step == "all" || step == "tagged") return show_each(options.all(a, b));
    if (step == "unclaimed") return show_each(claiming.unclaimed());
    if (step == "value") return std::string(claiming.last_value(a).value_or(""));
    if (step == "values") return show_words(claiming.values(a));
    if (step == "flag") {
        const bool is_on = claiming.flag(a, b, true);
        return is_on != claiming.flag(a, b, false) ? "" : is_on ? "on" : "off";
    }
    const auto last = claiming.last(a, b);
    return last ? show(*last) : "";
}

std::size_t position(const std::string &field) { return std::stoul(field.substr(1)); }

std::variant<Id, Family, Tag> key(const std::string &field) {
    if (field[0] == 'o') return Id{ids[position(field)]};
    if (field[0] == 'f') return Family{families[position(field)]};
    return Tag{tags[position(field)]};
}

std::string answer(const Options &options, const std::vector<std::string> &fields) {
    if (!options.ok()) {
        return options.log().find("error[missing-value]") == std::string::npos ? "refused" : "missing";
    }
    if (fields[0] == "parse") return show_each(options.arguments());
    const auto ask = [&](auto a, auto b) { return query(options, fields[0], a, b); };
    return std::visit(ask, key(fields[1]), key(fields[2]));
}

}  // namespace

int main() {
    Options options;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream stream(line + '\t');
        std::vector<std::string> fields;
        for (std::string field; std::getline(stream, field, '\t');) fields.push_back(field);
        if (fields[0] == "parse") {
            const std::vector<std::string> words(fields.begin() + 2, fields.end());
            options = Parser().mode(Mode{modes[position(fields[1])]}).parse_args(words);
        }
        std::cout << answer(options, fields) << '\n';
    }
}
