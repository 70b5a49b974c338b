// The guarded tests of examples/solver-choice. They are a shared library of their own, with their
// own copy of the table, and steer the code in another.

#include <atomic>
#include <thread>

#include "../check.h"
#include "search.hpp"

using miopen_options::FindMode;
using miopen_options::Settings;
using namespace miopen_options::setting;

static bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

// The message of the loud failure that `work` must end in.
template <class Work>
static std::string failure(Work work) {
    try {
        work();
    } catch (const optdef::Error &error) {
        return error.what();
    }
    return "";
}

static void with_the_switch_off_the_naive_solver_keeps_its_place() {
    {
        const auto off = environment().scoped(MiopenNaiveDisableIfAlt, false);
        CHECK(search({"Naive", "Gemm"}) == "Naive+Gemm+Winograd-");
    }
    CHECK(search({"Naive", "Gemm"}) == "Gemm+Winograd-Naive~");
}

static void the_naive_solver_runs_if_there_is_no_other() {
    const auto only = environment().scoped(MiopenDebugFindOnlySolver, "Naive");
    CHECK(search({"Naive", "Gemm"}) == "Naive+");
}

static void the_naive_solver_runs_last_if_all_others_fail() {
    CHECK_OK(environment().set(MiopenNaiveDisableIfAlt, false));
    const auto on = environment().scoped(MiopenNaiveDisableIfAlt, true);
    CHECK(search({"Naive"}) == "Gemm-Winograd-Naive+");
}

static void the_naive_solver_is_skipped_once_another_succeeds() {
    CHECK_OK(environment().set(MiopenNaiveDisableIfAlt, false));
    const auto on_by_default = environment().scoped_clear(MiopenNaiveDisableIfAlt.name);
    CHECK(search({"Naive", "Gemm"}) == "Gemm+Winograd-Naive~");
}

static void a_family_is_on_until_it_is_turned_off() {
    CHECK(search({}) == "Gemm-Winograd-Naive-");
    const auto off = environment().scoped(MiopenDebugConvGemm, false);
    CHECK(search({}) == "Winograd-Naive-");
}

static void a_cast_gives_the_declared_number() {
    CHECK_OK(environment().update(MiopenFindMode.name, "5"));
    CHECK(environment().get(MiopenFindMode).value() == FindMode::DynamicHybrid);
    CHECK(static_cast<int>(environment().get(MiopenFindMode).value()) == 5);
}

static void a_bad_variable_reads_as_the_default() {
    const auto settings = Settings::from_vars({"MIOPEN_NAIVE_DISABLE_IF_ALT=ture"});
    const auto read = settings.get(MiopenNaiveDisableIfAlt);
    CHECK(read.value() && read.status() == OPTDEF_ERROR_BAD_VALUE);
    CHECK(has(settings.log(), "invalid value 'ture' for MIOPEN_NAIVE_DISABLE_IF_ALT"));
    const auto if_set = settings.get_if_set(MiopenNaiveDisableIfAlt);
    CHECK(!if_set.has_value() && if_set.status() == OPTDEF_ERROR_BAD_VALUE);

    bool in_c = false;
    const char *name = MiopenNaiveDisableIfAlt.name;
    CHECK(optdef_settings_get_bool(settings.handle(), name, &in_c) == OPTDEF_ERROR_BAD_VALUE);
    CHECK(in_c);
}

static void a_guard_that_cannot_be_set_fails_loudly() {
    const Settings &settings = environment();
    CHECK(has(failure([&] { const auto it = settings.scoped(MiopenLogLevel, 99); }), "0 to 7"));
    CHECK(has(failure([&] { const auto it = settings.scoped_clear("LOG_LEVEL"); }), "MIOPEN_LOG"));
    const auto no_mode = static_cast<FindMode>(4);
    CHECK(has(failure([&] { const auto it = settings.scoped(MiopenFindMode, no_mode); }), "FAST"));
    CHECK(!failure([&] { static_cast<void>(settings.get_if_set(MiopenLogLevel).value()); }).empty());
}

static void a_reader_never_sees_half_of_a_change() {
    std::atomic<bool> is_done{false};
    std::thread writer([&] {
        for (int round = 0; round < 300; ++round) {
            const auto level = environment().scoped(MiopenLogLevel, 7);
            std::this_thread::yield();
        }
        is_done = true;
    });
    while (!is_done) {
        CHECK(environment().get_if_set(MiopenLogLevel).value_or(7) == 7);
        std::this_thread::yield();
    }
    writer.join();
}

// The program has nothing of its own, not even this.
EXPORTED int main() {
    for (const auto test : {
             with_the_switch_off_the_naive_solver_keeps_its_place,
             the_naive_solver_runs_if_there_is_no_other,
             the_naive_solver_runs_last_if_all_others_fail,
             the_naive_solver_is_skipped_once_another_succeeds,
             a_family_is_on_until_it_is_turned_off,
             a_cast_gives_the_declared_number,
             a_bad_variable_reads_as_the_default,
             a_guard_that_cannot_be_set_fails_loudly,
             a_reader_never_sees_half_of_a_change,
         }) {
        test();
        environment().reset_all();
        CHECK(search({"Gemm"}) == "Gemm+Winograd-Naive~");
    }
    std::puts("passed");
}
