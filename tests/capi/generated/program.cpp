// Generated tables from C++17.

#include <cassert>
#include <cerrno>
#include <string>
#include <type_traits>
#include <vector>

#include "../check.h"
#include "empty_options.hpp"
#include "opencl_options.hpp"
#include "table_2_awkward_options.hpp"
#include "toy_options.hpp"

namespace toy = toy_options;
namespace awkward = table_2_awkward_options;

template <class Result, class Call>
constexpr bool gives = std::is_same_v<Result, std::invoke_result_t<Call, toy::Variables>>;

static_assert(gives<std::uint32_t, decltype(&toy::Variables::jobs)>);
static_assert(gives<toy::Level, decltype(&toy::Variables::level)>);
static_assert(gives<std::optional<std::string_view>, decltype(&toy::Variables::output)>);
static_assert(gives<std::optional<bool>, decltype(&toy::Variables::colour)>);

// Each of these would be a mistake, and none compiles.
static_assert(!std::is_convertible_v<toy::Level, int>);
static_assert(!std::is_convertible_v<toy::Level, toy::Dumps>);
static_assert(!std::is_convertible_v<std::optional<std::string_view>, const char *>);
static_assert(!std::is_invocable_v<decltype(&toy::Options::is_seen), toy::Options, awkward::Id>);
static_assert(!std::is_invocable_v<decltype(&toy::Options::sink_args), toy::Options, toy::Stage>);
static_assert(!std::is_convertible_v<awkward::Options, toy::Options>);
static_assert(!std::is_convertible_v<awkward::Settings, toy::Settings>);

static bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

static void variables_are_typed() {
    const auto options =
        toy::Options::parse("-j4 a.c -quick -dump=ir -levels=slow,c++ -bias=0 b.c");
    const toy::Variables v = options.variables();
    CHECK(v.jobs() == 4 && v.fuse() && v.level() == toy::Level::Fast && v.name() == "toy");
    CHECK(!v.output() && !v.next() && !v.colour() && v.bias() == 0 && v.mark() == '#');
    CHECK(any(v.dumps() & toy::Dumps::All) && !any(v.dumps() & ~toy::Dumps::Ir));
    CHECK(v.levels().size() == 2 && to_string(v.levels()[1]) == std::string("c++"));
    const std::vector<std::string_view> inputs(v.inputs().begin(), v.inputs().end());
    CHECK(inputs.size() == 2 && inputs[1] == "b.c" && v.sizes().empty());
    CHECK(options.is_seen(toy::Id::Level).value() && !options.is_written(toy::Id::Level).value());
}

static void awkward_names_have_accessors() {
    const auto options = awkward::Options::parse_args({"-int=1", "-assert", "-value=x", "-*/"});
    const awkward::Variables v = options.variables();
    CHECK(v.int_2() == 1 && v.assert_() && v.IdOf() == awkward::IdOf::X && v.Struct() && !v.std());
    CHECK(to_string(awkward::Table_::AB) == std::string("a\"b\\"));
    CHECK(empty_options::Options::parse("").ok());
}

static void refused_options_have_only_a_log() {
    const auto options = toy::Options::parse("--job=2");
    CHECK(!options.ok() && has(options.log(), "--jobs=2") && options != options);
    CHECK(options.diagnostics().size() == 1 && options.diagnostics()[0]->is_error);
    CHECK(options.sink_args(toy::Sink::Cc).status() == OPTDEF_ERROR_REFUSED);
    CHECK(options.cache_key(toy::Stage::Back).status() == OPTDEF_ERROR_REFUSED);
}

static void options_are_values() {
    const char *const argv[] = {"toy", "-D", "A B"};
    auto options = toy::Options::parse_main(3, argv);
    const toy::Options copy = options;
    CHECK(copy == options && copy.raw().value() == "-D A B" && copy.effective_args()->size() == 1);
    CHECK(toy::Options::parse(copy.effective_string().value().data()) == copy);
    CHECK_OK(options.merge(toy::Options::parse("-j2")));
    CHECK(options.variables().jobs() == 2 && copy.variables().jobs() == 1);
    CHECK(toy::Options::parse_main(0, argv).ok());

    CHECK(has(toy::Options::help(), "--jobs=<n>"));
    CHECK(toy::Options::describe(toy::Id::Plugin)->is_privileged);
    const auto opencl = opencl_options::Options::parse("-save-temps");
    CHECK(opencl.is_dump_flag_set(opencl_options::DumpFlags::Isa));
}

static void a_parser_is_set_up_once() {
    toy::Parser parser(OPTDEF_UNTRUSTED);
    parser.environment(toy::Settings::from_vars({"TOY_FLAGS=-j5"})).source_name("LDFLAGS");
    parser.mode(toy::Mode::Link).quoting(OPTDEF_QUOTING_BLANKS).profile("-bias=1");
    const auto options = parser.parse_args({"-lm"});
    CHECK(options.variables().jobs() == 5 && options.sink_args(toy::Sink::Ld)->size() == 1);
    CHECK(has(parser.parse("-plugin=p").log(), "LDFLAGS"));
}

static void settings_are_typed() {
    using namespace toy::setting;
    const auto settings = toy::Settings::from_vars({"TOY_BIAS=-2", "TOY_CACHE=dir", "TOY_X=1"});
    CHECK(settings.get(ToyBias).value() == -2 && settings.get(ToyCache).value() == "dir");
    CHECK(settings.get(ToyThreads).value() == 4 && !settings.get_if_set(ToyThreads).has_value());
    CHECK(has(settings.log(), "TOY_X") && settings.names().size() == 7);
    {
        const auto threads = settings.scoped(ToyThreads, 8);
        const auto dumps = settings.scoped(ToyDumps, toy::Dumps::Ast);
        const auto cache = settings.scoped_clear(ToyCache.name);
        CHECK(settings.get_if_set(ToyThreads).value() == 8 && settings.get(ToyTree).value());
        CHECK(settings.get(ToyDumps).value() == toy::Dumps::Ast);
        CHECK(settings.get(ToyCache).status() == OPTDEF_ABSENT);
        CHECK(settings.set(ToyThreads, 65) == OPTDEF_ERROR_BAD_VALUE);
    }
    CHECK(settings.get(ToyThreads).value() == 4 && !settings.get(ToyTree).value());
    CHECK_OK(settings.set(ToyLevel, toy::Level::Cpp));
    CHECK_OK(settings.set(ToyTree, true));
    CHECK(settings.get(ToyLevel).value() == toy::Level::Cpp);
    CHECK(settings.get_text("TOY_TREE").value() == "true");
    CHECK_OK(settings.update("TOY_BIAS", "7"));
    CHECK_OK(settings.clear("TOY_BIAS"));
    CHECK_OK(settings.reset("TOY_BIAS"));
    CHECK(settings.origin("TOY_BIAS").value() == OPTDEF_ORIGIN_ENVIRONMENT);
    CHECK(settings.explain("TOY_BIAS").empty() && has(settings.explain("TOY_BIAS", "x"), "'x'"));

    const auto others = awkward::Settings::from_env();
    CHECK_OK(others.set(awkward::setting::Int, 0xe9));
    CHECK(others.get(awkward::setting::Int).value() == 0xe9);
}

int main() {
    variables_are_typed();
    awkward_names_have_accessors();
    refused_options_have_only_a_log();
    options_are_values();
    a_parser_is_set_up_once();
    settings_are_typed();
    puts("passed");
}
