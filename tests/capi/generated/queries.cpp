// The ordered arguments and the queries, from C++17.

#include <string>

#include "../check.h"
#include "driver_options.hpp"

using driver_options::Family;
using driver_options::Id;
using driver_options::Options;
using driver_options::Tag;

template <class Range>
static std::string joined(const Range &range) {
    std::string text;
    for (const auto &item : range) text.append(item).append("|");
    return text;
}

template <class Range>
static std::string texts(const Range &arguments) {
    std::string text;
    for (const auto &argument : arguments) text.append(argument.text()).append("|");
    return text;
}

static void queries_are_typed() {
    const auto options =
        Options::parse("-O2 -I 'a b' -Wl,-z,now x.c --include-directory=c -Os -lm -fno-pic");
    CHECK(std::distance(options.arguments().begin(), options.arguments().end()) == 8);
    CHECK(texts(options.all(Tag::Linker, Id::Input)) == "-Wl,-z,now|x.c|-lm|");
    CHECK(options.all(Id::Pic).empty() && !options.last(Id::Pic) && !options.last_value(Id::O2));

    const auto level = options.last(Family::Optimize);
    CHECK(level->id() == Id::Os && level->is(Family::ForSize) && !level->is(Id::O2, Tag::Linker));
    const auto include = options.last(Id::Include);
    CHECK(include->alias() == Id::Long && include->name() == "--include-directory=");
    CHECK(joined(include->words()) == "--include-directory=c|" && include->source() == "options");
    CHECK(joined(include->rendered()) == "-Ic|" && options.last_value(Id::Include) == "c");

    CHECK(!options.flag(Id::Pic, Id::NoPic, true) && options.flag(Id::Pic, Id::Common, true));

    const auto claiming = options.claiming();
    CHECK(std::distance(claiming.unclaimed().begin(), claiming.unclaimed().end()) == 8);
    CHECK(claiming.last(Family::Optimize) && !claiming.flag(Id::Pic, Id::NoPic, true));
    claiming.claim(Id::Include);
    CHECK(texts(claiming.unclaimed()) == "-Wl,-z,now|x.c|-lm|");
    CHECK(joined(claiming.values(Tag::Linker, Id::O2)) == "-z|now|m|");
    for (const auto &input : options.all(Id::Input)) input.claim();
    CHECK(claiming.unclaimed().empty());
}

static void an_argument_may_have_many_values() {
    std::string list = "-Wl", expected;
    for (int at = 0; at < 100; at++) {
        list += "," + std::to_string(at);
        expected += std::to_string(at) + "|";
    }
    const auto options = Options::parse(list + " -Wl,end");
    CHECK(joined((*options.arguments().begin()).values()) == expected);
    CHECK(joined(options.values(Id::Wl)) == expected + "end|");
}

int main() {
    queries_are_typed();
    an_argument_may_have_many_values();
    puts("passed");
}
