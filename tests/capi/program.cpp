// Uses all of optdef.hpp. Valgrind shows that each handle is freed once.

#include "optdef.hpp"

#include <type_traits>

#include "check.h"

using optdef::Build;
using optdef::Options;
using Strings = std::vector<std::string>;

static_assert(std::is_nothrow_move_constructible_v<Options>);
static_assert(!std::is_constructible_v<bool, optdef::Result<bool>>);

static Strings strings(optdef::Args args) { return {args.begin(), args.end()}; }

static void ownership() {
    Options empty;
    CHECK(!empty.ok() && !Options(empty).ok());
    CHECK(empty.raw().status() == OPTDEF_ERROR_NULL);

    Options options = Options::parse(std::string("-DN=") + "4");
    const std::string_view raw = options.raw().value();
    Options copy = options;
    Options moved = std::move(options);
    CHECK(!options.ok() && raw == "-DN=4" && copy == moved);

    const Options &itself = copy;
    copy = itself;
    moved = Options::parse("-g");
    CHECK(copy.ok() && copy != moved);
    CHECK(Options(copy.release()).ok() && copy.get() == nullptr);
}

static void getters() {
    const auto options =
        optdef::Parser<optdef::Bundled>().profile("-kernel=k\xff").parse("-cl-opt-disable -g -wgs=512");
    CHECK(options.is_seen(OPTDEF_OPENCL_ID_OPT_LEVEL).value());
    CHECK(!options.is_written(OPTDEF_OPENCL_ID_OPT_LEVEL).value_or(true));
    CHECK(options.get_bool(OPTDEF_OPENCL_ID_DEBUG).value());
    CHECK(options.get_int(OPTDEF_OPENCL_ID_SC_OPT_LEVEL).value() == -1);
    CHECK(options.get_uint(OPTDEF_OPENCL_ID_CODE_OBJECT_VERSION).value() == 5);
    CHECK(options.get_enum(OPTDEF_OPENCL_ID_OPT_LEVEL).value() == OPTDEF_OPENCL_OPT_LEVEL_0);
    CHECK(options.get_string(OPTDEF_OPENCL_ID_KERNEL).value() == "k\xff");
    CHECK(options.get_string(OPTDEF_OPENCL_ID_BUILD_LOG).value_or("none") == "none");
    CHECK(options.get_uint_list(OPTDEF_OPENCL_ID_DEBUG).status() == OPTDEF_ERROR_WRONG_TYPE);

    std::uint64_t sum = 0;
    for (auto size : options.get_uint_list(OPTDEF_OPENCL_ID_WORK_GROUP_SIZE).value()) sum += size;
    CHECK(sum == 514);

    const auto refused = Options::parse("-cl-mad");
    CHECK(refused.log().find("-cl-mad-enable") != std::string_view::npos);
    CHECK(refused.get_bool(OPTDEF_OPENCL_ID_DEBUG).status() == OPTDEF_ERROR_REFUSED);
    CHECK(refused.sink_args(OPTDEF_OPENCL_SINK_CLANG).status() == OPTDEF_ERROR_REFUSED);
}

static void arrays() {
    const auto hip = Options::parse_args({"-D N=4", "-Wall"}, OPTDEF_PARSE_HIP);
    const optdef::Args args = hip.sink_args(OPTDEF_HIP_SINK_CLANG).value();
    CHECK(strings(args) == (Strings{"-DN=4", "-Wall"}) && args.data()[args.size()] == nullptr);

    const auto again = Options::parse_args(args.data(), args.size(), OPTDEF_PARSE_HIP);
    const optdef::CacheKey key = hip.cache_key(OPTDEF_HIP_STAGE_BACKEND).value();
    CHECK(key == again.cache_key(OPTDEF_HIP_STAGE_BACKEND).value() && key != optdef::CacheKey{});
    CHECK(Options::parse_args(Strings{}).ok());
}

static void builds() {
    const auto options = Options::parse("-save-temps=out -wgs=512,2");
    Build build("gfx90a");
    CHECK_OK(build.set_number(7));
    CHECK_OK(build.set_kernel("scale"));
    CHECK(options.dump_path(build, ".s").value() == "out_7_gfx90a_scale.s");
    CHECK(options.work_group_size(build).value() == (std::array<std::uint32_t, 3>{512, 2, 1}));
    CHECK(options.available_registers(build).value() == 32);
    CHECK(options.is_dump_flag_set(OPTDEF_DUMP_CL));
    CHECK(options.is_dump_flag_set_for(build, OPTDEF_DUMP_CL));
    const Build encrypted("gfx90a", 0, OPTDEF_BUILD_ENCRYPTED);
    CHECK(!options.is_dump_flag_set_for(encrypted, OPTDEF_DUMP_CL));
}

static void merging() {
    const auto link = Options::parse("-cl-finite-math-only", OPTDEF_PARSE_LINK);
    auto object = Options::parse("-DA"), library = Options::parse("-DB");
    CHECK_OK(object.merge_link(link, OPTDEF_UNIT_OBJECT));
    CHECK_OK(library.merge_link(link, OPTDEF_UNIT_LIBRARY));
    CHECK(!object.equal_ignoring_frontend(library).value_or(true));
    CHECK_OK(library.merge(link));
    CHECK_OK(library.merge(library));
    CHECK(object.equal_ignoring_frontend(library).value());
}

static void descriptors() {
    CHECK(Options::describe(OPTDEF_OPENCL_ID_CL_STD)->name == std::string("cl_std"));
    CHECK(Options::parse("-DA -g").last_value(OPTDEF_OPENCL_ID_DEFINE) == "A");
}

int main() {
    ownership();
    getters();
    arrays();
    builds();
    merging();
    descriptors();
    puts("passed");
}
