// The typed audit, typed dumps and loud failures, from C++17. It needs exceptions.

#include <string>

#include "../check.h"
#include "audit_options.hpp"

// Up to here, nothing of OpenCL has been declared.
#if defined(OPTDEF_H) || defined(OPTDEF_HPP)
#error "a table's own header has included the bundled tables"
#endif

#include "fork_options.hpp"
#include "toy_options.hpp"

using namespace audit_options;

// Whether the expression compiles, with `it` of the given type.
#define COMPILES(Type, expression) compiles<Type>([](const auto &it) -> decltype(void(expression)) {})

template <class Type, class Lambda>
constexpr bool compiles(Lambda) {
    return std::is_invocable_v<Lambda, const Type &>;
}

static void an_undeclared_read_does_not_compile() {
    CHECK(COMPILES(stage::Write, it.variables().strip()));
    CHECK(!COMPILES(stage::Read, it.variables().strip()));
    CHECK(COMPILES(stage::Read, it.inputs()[0].state().whole()));
    CHECK(!COMPILES(stage::Read, it.inputs()[0].state().needed()));
    CHECK(COMPILES(Options, it.raw()) && !COMPILES(stage::Read, it.raw()));

    CHECK(COMPILES(Options, it.is_dump_flag_set(Part::Map)));
    CHECK(!COMPILES(Options, it.is_dump_flag_set(fork_options::DumpFlags::Isa)));
    CHECK(!COMPILES(toy_options::Options, it.is_dump_flag_set(toy_options::Dumps::Ir)));
    CHECK(COMPILES(fork_options::Options, it.equal_ignoring_frontend(it)));
    CHECK(!COMPILES(Options, it.equal_ignoring_frontend(it)));
}

static void views_are_typed_and_traced() {
    const auto options = Options::parse("-find=DYNAMIC -s -Xa -Yb -Tld.lds a.o --whole --mark -lm");
    const Trace trace;
    const auto read = options.view<stage::Read>(&trace);
    CHECK(read.variables().find() == Find::Dynamic);
    CHECK(trace.reads() == (Trace::Reads{{Stage::Read, Id::Find}}));
    CHECK(read.sink_string(Sink::Tool).value() == "a" && read.uses().size() == 3);
    CHECK(read.inputs()[1].value() == "m" && read.inputs()[1].state().whole());
    for (const auto &[stage, id] : trace.never_read()) {
        CHECK(stage == Stage::Write || id == Id::Keep || id == Id::KeepAs);
    }
    CHECK(read.get_bool(Id::Strip).status() == OPTDEF_ERROR_UNDECLARED_READ);

    std::string inputs;
    for (const auto &input : options.inputs()) {
        inputs.append(*input.value()).append(input.state().whole() ? "+" : "-");
    }
    CHECK(inputs == "a.o-m+" && options.files(Stage::Write).value()[0] == std::string("ld.lds"));
    CHECK(options.unused({Stage::Read, Stage::Write})->empty());
    CHECK(options.unused({Stage::Read})->size() == 3);
}

static void dumps_are_typed() {
    const auto options = Options::parse("-keep=symbols -keep-as=out");
    optdef::Build build("gfx90a", 4);
    CHECK_OK(options.reserve_dumps(build));
    const auto write = options.view<stage::Write>();
    CHECK(write.is_dump_flag_set(Part::Symbols) && !write.is_dump_flag_set_for(build, Part::Map));
    CHECK(write.dump_path(build, ".sym").value() == "out_4_gfx90a.sym");

    std::string reason;
    CHECK(Options::parse("-keep=map -keep-as=no/a").reserve_dumps(build, &reason) < 0);
    CHECK(reason.find("no/a_4") != std::string::npos);
}

static void a_cast_gives_the_declared_number() {
    const auto options = Options::parse("-find=5 -magic=elf");
    CHECK(static_cast<int>(options.variables().find()) == 5);
    CHECK(static_cast<std::int64_t>(*options.variables().magic()) == 0x7f454c460201);
    for (const auto &[text, number] : {std::pair{"AUDIT_FIND=5", 5}, {"AUDIT_FIND=off", -1}}) {
        const auto settings = Settings::from_vars({text});
        CHECK(static_cast<int>(settings.get(setting::AuditFind).value()) == number);
        CHECK(static_cast<std::int64_t>(settings.get(setting::AuditMagic).value()) == 0x7f454c460201);
    }
}

static void a_fork_links() {
    namespace fork = fork_options;
    auto object = fork::Options::parse("-wgs=64");
    const auto link = fork::Options::parse("-cl-finite-math-only", OPTDEF_PARSE_MODE(fork::Mode::Link));
    CHECK_OK(object.merge_link(link, OPTDEF_UNIT_OBJECT));
    CHECK(object.get_bool(fork::Id::FiniteMathOnly).value());
    CHECK(object.work_group_size(optdef::Build("gfx90a")).value()[0] == 64);
}

// The status of the optdef::Error that `work` throws.
template <class Work>
static optdef_status failure(Work work) {
    try {
        work();
    } catch (const optdef::Error &error) {
        return error.status();
    }
    return OPTDEF_OK;
}

static void no_value_is_made_up() {
    const auto refused = Options::parse("-nonsense"), plain = Options::parse("--mark");
    CHECK(failure([&] { refused.variables(); }) == OPTDEF_ERROR_REFUSED);
    CHECK(failure([&] { refused.view<stage::Read>(); }) == OPTDEF_ERROR_REFUSED);
    CHECK(failure([&] { refused.sink_args(Sink::Tool).begin(); }) == OPTDEF_ERROR_REFUSED);
    CHECK(failure([&] { refused.arguments().empty(); }) == OPTDEF_ERROR_REFUSED);
    CHECK(failure([&] { refused.flag(Id::Mark, Id::Strip, true); }) == OPTDEF_ERROR_REFUSED);
    CHECK(failure([&] { refused.last(Id::Mark); }) == OPTDEF_ERROR_REFUSED);
    CHECK(failure([&] { refused.inputs(); }) == OPTDEF_ERROR_REFUSED);
    CHECK(failure([&] { plain.get_string(Id::Script).value(); }) == OPTDEF_ABSENT);
    CHECK(failure([&] { plain.get_int(Id::Strip).value(); }) == OPTDEF_ERROR_WRONG_TYPE);
    const auto mark = plain.view<stage::Read>().uses()[0];
    CHECK(failure([&] { mark.state().whole(); }) == OPTDEF_ERROR_NULL);
    CHECK(failure([] { Parser().quoting(99); }) == OPTDEF_ERROR_BAD_ARGUMENT);
    CHECK(failure([] { optdef::Build("gfx90a", 0, 4); }) == OPTDEF_ERROR_BAD_ARGUMENT);
}

int main() {
    an_undeclared_read_does_not_compile();
    views_are_typed_and_traced();
    dumps_are_typed();
    a_cast_gives_the_declared_number();
    a_fork_links();
    no_value_is_made_up();
    puts("passed");
}
