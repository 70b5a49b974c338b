/* Calls every function of optdef.h, as a runtime would and as a careless caller would. */

#define _POSIX_C_SOURCE 200112L /* setenv */

#include "optdef.h"

#include <string.h>

#include "check.h"

#define ID(name) OPTDEF_OPENCL_ID_##name

static bool same(const char *a, const char *b) { return a != NULL && strcmp(a, b) == 0; }

/* Whether the items, each with a bar after it, make up the text. */
static bool list_is(const char *const *items, const char *expected) {
    char text[512] = "";
    for (; *items != NULL; items++) strcat(strcat(text, *items), "|");
    return same(text, expected);
}

static bool sink_is(const optdef_options *options, optdef_sink sink, const char *expected) {
    const char *const *args;
    CHECK_OK(optdef_sink_args(options, sink, &args, NULL));
    return list_is(args, expected);
}

static bool string_is(const optdef_options *options, optdef_id id, const char *expected) {
    const char *text;
    CHECK_OK(optdef_get_string(options, id, &text));
    return same(text, expected);
}

static bool path_is(const optdef_options *options, const optdef_build *build, const char *suffix,
                    const char *expected) {
    const char *path;
    CHECK_OK(optdef_dump_path(options, build, suffix, &path));
    bool is_same = same(path, expected);
    optdef_path_free(path);
    return is_same;
}

static bool is_on(const optdef_options *options, optdef_id id) {
    bool on;
    CHECK_OK(optdef_get_bool(options, id, &on));
    return on;
}

/* These two free the handle. */
static bool accepted(optdef_options *options) {
    bool ok = optdef_ok(options);
    optdef_free(options);
    return ok;
}

static bool refused(optdef_options *options, const char *reason) {
    bool has_reason = strstr(optdef_log(options), reason) != NULL;
    return !accepted(options) && has_reason;
}

static void the_handle_owns_its_text(void) {
    const char *written = "-cl-std=cl2.0 -D N=4 -save-temps=out";
    char *text = strcpy(malloc(strlen(written) + 1), written);
    optdef_options *original = optdef_parse(text, 0);
    free(text);
    CHECK(same(optdef_log(original), ""));
    optdef_options *options = optdef_clone(original);
    optdef_free(original);

    const char *raw;
    CHECK_OK(optdef_raw(options, &raw));
    CHECK(same(raw, written) && string_is(options, ID(DUMP_PREFIX), "out"));
    CHECK(sink_is(options, OPTDEF_OPENCL_SINK_CLANG, "-cl-kernel-arg-info|-DN=4|"));
    CHECK(sink_is(options, OPTDEF_OPENCL_SINK_LLVM, ""));
    CHECK(optdef_is_dump_flag_set(options, OPTDEF_DUMP_ISA | OPTDEF_DUMP_SPIRV));
    CHECK(!optdef_is_dump_flag_set(options, OPTDEF_DUMP_SPIRV));
    optdef_free(options);
}

static void getters(void) {
    optdef_options *options = optdef_parse("-cl-opt-disable -wgs=64,2 -dump-flags=isa,cl", 0);
    bool flag;
    int64_t level;
    uint64_t number, sizes[3] = {0, 0, 9};
    uint32_t choice;
    size_t count;
    const char *text = "untouched";

    CHECK(optdef_is_seen(options, ID(OPT_LEVEL), &flag) == OPTDEF_OK && flag);
    CHECK(optdef_is_written(options, ID(OPT_LEVEL), &flag) == OPTDEF_OK && !flag);
    CHECK_OK(optdef_get_enum(options, ID(OPT_LEVEL), &choice));
    CHECK(choice == OPTDEF_OPENCL_OPT_LEVEL_0 && string_is(options, ID(CL_STD), "CL1.2"));
    CHECK(optdef_get_int(options, ID(SC_OPT_LEVEL), &level) == OPTDEF_OK && level == -1);
    CHECK_OK(optdef_get_uint(options, ID(DUMP_FLAGS), &number));
    CHECK(number == (OPTDEF_DUMP_ISA | OPTDEF_DUMP_CL));
    CHECK_OK(optdef_get_uint_list(options, ID(WORK_GROUP_SIZE), sizes, 2, &count));
    CHECK(count == 3 && sizes[0] == 64 && sizes[1] == 2 && sizes[2] == 9);

    CHECK(optdef_get_string(options, ID(BUILD_LOG), &text) == OPTDEF_ABSENT);
    CHECK(optdef_get_bool(options, ID(BUILD_LOG), &flag) == OPTDEF_ERROR_WRONG_TYPE);
    CHECK(optdef_get_string(options, ID(DEBUG), &text) == OPTDEF_ERROR_WRONG_TYPE);
    CHECK(optdef_get_string(options, ID(DEFINE), &text) == OPTDEF_ERROR_WRONG_TYPE);
    CHECK(same(text, "untouched"));
    optdef_free(options);
}

static void modes_and_flags(void) {
    CHECK(accepted(optdef_parse(NULL, 0)));
    CHECK(refused(optdef_parse("-cl-mad", 0), "did you mean '-cl-mad-enable'"));
    CHECK(accepted(optdef_parse("-create-library", OPTDEF_PARSE_LINK)));
    CHECK(refused(optdef_parse("-g", OPTDEF_PARSE_LINK), "link mode"));
    CHECK(refused(optdef_parse("-fno-inline", 0), "internal"));
    CHECK(accepted(optdef_parse("-fno-inline", OPTDEF_PARSE_INTERNAL)));
    CHECK(refused(optdef_parse("", 0x101), "unknown parse flags 0x100"));
    CHECK(refused(optdef_parse("-g", OPTDEF_PARSE_MODE(OPTDEF_OPENCL_MODE_LINK)), "link mode"));
    CHECK(refused(optdef_parse("", OPTDEF_PARSE_MODE(OPTDEF_HIP_MODE_LINK)), "no mode of this"));
    CHECK(refused(optdef_parse("", OPTDEF_PARSE_MODE(0) | OPTDEF_PARSE_LINK), "both"));

    optdef_options *options = optdef_parse("-h", 0);
    CHECK(strstr(optdef_log(options), "-cl-std=<version>") != NULL && accepted(options));
}

static optdef_options *with_profile(const char *text, const char *profile, uint32_t flags) {
    optdef_parser *parser;
    CHECK_OK(optdef_parser_new(optdef_opencl_table(), flags, &parser));
    CHECK_OK(optdef_parser_set_profile(parser, profile));
    optdef_options *options = optdef_parser_parse(parser, text);
    optdef_parser_free(parser);
    return options;
}

static void environment(void) {
    const uint32_t env = OPTDEF_PARSE_ENVIRONMENT;
    setenv("AMD_OCL_BUILD_OPTIONS", "-DB", 1);
    setenv("AMD_OCL_BUILD_OPTIONS_APPEND", "-DD", 1);
    setenv("AMD_OCL_LINK_OPTIONS", "-cl-denorms-are-zero", 1);
    setenv("HIPRTC_COMPILE_OPTIONS_APPEND", "-DH", 1);
    struct {
        optdef_options *options;
        optdef_sink sink;
        const char *expected;
    } cases[] = {
        {optdef_parse("-DA", 0), OPTDEF_OPENCL_SINK_CLC, "-DA|"},
        {with_profile("-DA", "-DC", 0), OPTDEF_OPENCL_SINK_CLC, "-DA|-DC|"},
        {with_profile("-DA", NULL, env), OPTDEF_OPENCL_SINK_CLC, "-DA|-DB|-DD|"},
        {with_profile("-DA", "-DC", env), OPTDEF_OPENCL_SINK_CLC, "-DA|-DB|-DC|-DD|"},
        {with_profile("-ignore-env", "-DC", env), OPTDEF_OPENCL_SINK_CLC, ""},
        {optdef_parse("", env | OPTDEF_PARSE_LINK), OPTDEF_OPENCL_SINK_CLANG,
         "-cl-kernel-arg-info|-cl-denorms-are-zero|"},
        {optdef_parse("-DA", env | OPTDEF_PARSE_HIP), OPTDEF_HIP_SINK_CLANG, "-DH|-DA|"},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        CHECK(sink_is(cases[at].options, cases[at].sink, cases[at].expected));
        CHECK(same(optdef_log(cases[at].options), "") && accepted(cases[at].options));
    }

    setenv("AMD_OCL_BUILD_OPTION", "-g", 1);
    optdef_options *options = optdef_parse("", env);
    CHECK(strstr(optdef_log(options), "did you mean 'AMD_OCL_BUILD_OPTIONS'") && accepted(options));
    setenv("AMD_OCL_BUILD_OPTIONS", "-nonsense", 1);
    CHECK(refused(optdef_parse("", env), "AMD_OCL_BUILD_OPTIONS:1:1"));
}

static void arrays(void) {
    const char *args[] = {"--offload-arch=gfx90a", "-I my dir", NULL, "-G", "--save-temps"};
    optdef_options *hip = optdef_parse_args(args, 5, OPTDEF_PARSE_HIP);
    optdef_build *build;
    uint32_t size[3];
    CHECK(string_is(hip, OPTDEF_HIP_ID_OFFLOAD_ARCH, "gfx90a"));
    CHECK(sink_is(hip, OPTDEF_HIP_SINK_CLANG, "-Imy dir|-G|"));
    CHECK(strstr(optdef_log(hip), "NVRTC") != NULL);
    CHECK(optdef_is_dump_flag_set(hip, OPTDEF_DUMP_ISA));
    CHECK_OK(optdef_build_new("gfx90a", 0, 0, &build));
    CHECK(path_is(hip, build, ".s", "_hip__0_gfx90a.s"));
    CHECK(optdef_work_group_size(hip, build, size) == OPTDEF_ERROR_WRONG_TABLE);
    optdef_build_free(build);
    optdef_free(hip);

    const char *words[] = {"-D", "A=\"b c\""};
    optdef_options *opencl = optdef_parse_args(words, 2, 0);
    CHECK(sink_is(opencl, OPTDEF_OPENCL_SINK_CLC, "-DA=\"b c\"|"));
    optdef_free(opencl);

    CHECK(accepted(optdef_parse_args(NULL, 0, OPTDEF_PARSE_HIP)));
    CHECK(refused(optdef_parse_args(NULL, 1, OPTDEF_PARSE_HIP), "null"));
    CHECK(refused(optdef_parse_args(args, (size_t)-1, OPTDEF_PARSE_HIP), "count"));
}

static void builds(void) {
    optdef_options *options = optdef_parse("-save-temps-all=out/caf\xe9", 0);
    optdef_build *gpu, *cpu;
    uint32_t size[3], registers;
    CHECK_OK(optdef_build_new("gfx90a:xnack+", 3, 0, &gpu));
    CHECK_OK(optdef_build_new(NULL, 0, OPTDEF_BUILD_CPU | OPTDEF_BUILD_ENCRYPTED, &cpu));
    CHECK(optdef_build_new("gfx90a", 0, 4, &gpu) == OPTDEF_ERROR_BAD_ARGUMENT);

    CHECK(optdef_is_dump_flag_set_for(options, gpu, OPTDEF_DUMP_CL));
    CHECK(!optdef_is_dump_flag_set_for(options, cpu, OPTDEF_DUMP_CL));
    CHECK(optdef_is_dump_flag_set_for(options, cpu, OPTDEF_DUMP_BIF));
    CHECK(path_is(options, gpu, "_linked.bc", "out/caf\xe9_3_gfx90a_xnack+_linked.bc"));
    CHECK_OK(optdef_build_set_number(gpu, 4));
    CHECK_OK(optdef_build_set_kernel(gpu, "../k\xff"));
    CHECK(path_is(options, gpu, ".\xff", "out/caf\xe9_4_gfx90a_xnack+____k_.\xff"));
    CHECK_OK(optdef_build_set_kernel(gpu, NULL));
    CHECK(path_is(options, gpu, NULL, "out/caf\xe9_4_gfx90a_xnack+"));

    CHECK_OK(optdef_work_group_size(options, gpu, size));
    CHECK(size[0] == 256 && size[1] == 1 && size[2] == 1);
    CHECK(optdef_available_registers(options, gpu, &registers) == OPTDEF_OK && registers == 64);
    CHECK(optdef_work_group_size(options, cpu, size) == OPTDEF_ABSENT);
    CHECK(optdef_available_registers(options, cpu, &registers) == OPTDEF_ABSENT);
    optdef_build_free(gpu);
    optdef_build_free(cpu);
    optdef_free(options);
}

static void comparing_and_merging(void) {
    optdef_options *a = optdef_parse("-DA -dump-prefix=old", 0);
    optdef_options *b = optdef_parse("-DB -dump-prefix=old", 0);
    optdef_options *open = optdef_parse("-create-library -enable-link-options", OPTDEF_PARSE_LINK);
    optdef_options *link =
        optdef_parse("-cl-no-signed-zeros -save-temps-all=new", OPTDEF_PARSE_LINK);
    optdef_options *hip = optdef_parse("", OPTDEF_PARSE_HIP);
    optdef_options *hip_debug = optdef_parse("-g", OPTDEF_PARSE_HIP);
    uint8_t key_a[OPTDEF_CACHE_KEY_SIZE], key_b[OPTDEF_CACHE_KEY_SIZE];
    const char *before;
    bool equal;

    CHECK(optdef_equal(a, a, &equal) == OPTDEF_OK && equal);
    CHECK(optdef_equal(a, b, &equal) == OPTDEF_OK && !equal);
    CHECK(optdef_equal_ignoring_frontend(a, b, &equal) == OPTDEF_OK && equal);
    CHECK(optdef_equal(hip, hip, &equal) == OPTDEF_OK && equal);
    CHECK(optdef_equal(a, hip, &equal) == OPTDEF_OK && !equal);
    CHECK(optdef_equal_ignoring_frontend(a, hip, &equal) == OPTDEF_ERROR_WRONG_TABLE);
    CHECK_OK(optdef_cache_key(a, OPTDEF_OPENCL_STAGE_FRONTEND, key_a));
    CHECK_OK(optdef_cache_key(b, OPTDEF_OPENCL_STAGE_FRONTEND, key_b));
    CHECK(memcmp(key_a, key_b, sizeof key_a) != 0);

    CHECK_OK(optdef_get_string(a, ID(DUMP_PREFIX), &before));
    CHECK_OK(optdef_merge(a, a));
    CHECK_OK(optdef_merge_link(a, a, OPTDEF_UNIT_OBJECT));
    CHECK_OK(optdef_merge_link(a, link, OPTDEF_UNIT_OBJECT));
    CHECK_OK(optdef_merge_link(b, link, OPTDEF_UNIT_LIBRARY));
    CHECK_OK(optdef_merge_link(open, link, OPTDEF_UNIT_LIBRARY));
    CHECK(optdef_merge_link(b, link, 0) == OPTDEF_ERROR_BAD_ARGUMENT);
    optdef_free(link);
    CHECK(is_on(a, ID(NO_SIGNED_ZEROS)) && is_on(open, ID(NO_SIGNED_ZEROS)));
    CHECK(!is_on(b, ID(NO_SIGNED_ZEROS)));
    CHECK(string_is(a, ID(DUMP_PREFIX), "new") && same(before, "old"));
    CHECK(optdef_equal_ignoring_frontend(a, b, &equal) == OPTDEF_OK && !equal);

    CHECK(optdef_merge(hip, hip_debug) == OPTDEF_OK && is_on(hip, OPTDEF_HIP_ID_DEBUG));
    CHECK(optdef_merge(a, hip) == OPTDEF_ERROR_WRONG_TABLE);
    CHECK(optdef_merge_link(hip, hip, OPTDEF_UNIT_OBJECT) == OPTDEF_ERROR_WRONG_TABLE);
    CHECK(accepted(a) && accepted(b) && accepted(open) && accepted(hip) && accepted(hip_debug));
}

static void descriptors(void) {
    const optdef_descriptor *option;
    const optdef_id *ids;
    optdef_id id;
    size_t count;

    const optdef_table *opencl = optdef_opencl_table(), *hip = optdef_hip_table();
    CHECK(optdef_table_find_id(hip, "debug", &id) == OPTDEF_OK && id == OPTDEF_HIP_ID_DEBUG);
    CHECK(optdef_table_find_id(hip, "cl_std", &id) == OPTDEF_ERROR_UNKNOWN_ID);
    CHECK(optdef_table_options(NULL, &ids, &count) == OPTDEF_ERROR_NULL);
    CHECK(optdef_table_describe(opencl, 0, &option) == OPTDEF_ERROR_UNKNOWN_ID);
    CHECK(optdef_table_options(opencl, &ids, &count) == OPTDEF_OK && count >= 148);
    for (size_t at = 0; at < count; at++) {
        CHECK_OK(optdef_table_describe(opencl, ids[at], &option));
        CHECK(optdef_table_find_id(opencl, option->name, &id) == OPTDEF_OK && id == ids[at]);
        optdef_descriptor_free(option);
    }

    CHECK_OK(optdef_table_describe(opencl, ID(SC_OPT_LEVEL), &option));
    CHECK(option->id == ID(SC_OPT_LEVEL) && same(option->name, "sc_opt_level"));
    CHECK((option->info & OPTDEF_INFO_TYPE_MASK) == OPTDEF_INFO_TYPE_I32);
    CHECK(option->type == OPTDEF_TYPE_INT && option->standing == OPTDEF_STANDING_DEPRECATED);
    CHECK(same(option->default_value, "-1") && option->bare_value == NULL);
    CHECK(list_is(option->patterns, "-scopt=<n>|--sc-opt-level=<n>|"));
    CHECK(list_is(option->names, "-scopt=|--sc-opt-level=|"));
    CHECK(option->min == -1 && option->max == 4 && option->is_cached);
    optdef_descriptor_free(option);

    CHECK_OK(optdef_table_describe(opencl, ID(LANGUAGE), &option));
    CHECK(strstr(option->help, "language") != NULL);
    CHECK(list_is(option->values, "clc|clc++|spir|") && list_is(option->modes, "compile|"));
    CHECK(same(option->stages[0], "frontend") && option->min == 0 && option->max == 0);
    optdef_descriptor_free(option);

    CHECK(optdef_table_describe(opencl, ID(DUMP_FLAGS), &option) == OPTDEF_OK && !option->is_cached);
    optdef_descriptor_free(option);
}

/* Room for any result. */
static struct {
    bool flag;
    int64_t integer;
    uint64_t number;
    uint32_t words[3];
    size_t count;
    uint8_t key[OPTDEF_CACHE_KEY_SIZE];
    const char *text;
    const char *const *args;
} out;

static void every_call_by_id_fails(const optdef_options *options, optdef_id id, optdef_sink sink,
                                   optdef_stage stage, optdef_status error) {
    CHECK(optdef_is_seen(options, id, &out.flag) == error);
    CHECK(optdef_is_written(options, id, &out.flag) == error);
    CHECK(optdef_get_bool(options, id, &out.flag) == error);
    CHECK(optdef_get_int(options, id, &out.integer) == error);
    CHECK(optdef_get_uint(options, id, &out.number) == error);
    CHECK(optdef_get_enum(options, id, out.words) == error);
    CHECK(optdef_get_string(options, id, &out.text) == error);
    CHECK(optdef_get_uint_list(options, id, &out.number, 1, &out.count) == error);
    CHECK(optdef_sink_args(options, sink, &out.args, &out.count) == error);
    CHECK(optdef_cache_key(options, stage, out.key) == error);
}

static void every_call_fails(optdef_options *bad, optdef_options *good, const optdef_build *build,
                             optdef_status error) {
    every_call_by_id_fails(bad, ID(DEBUG), OPTDEF_OPENCL_SINK_CLANG, OPTDEF_OPENCL_STAGE_LINK,
                           error);
    CHECK(!optdef_ok(bad) && strstr(optdef_log(bad), "error") != NULL);
    CHECK(!accepted(optdef_clone(bad)));
    CHECK(!optdef_is_dump_flag_set(bad, OPTDEF_DUMP_ALL));
    CHECK(!optdef_is_dump_flag_set_for(bad, build, OPTDEF_DUMP_ALL));
    CHECK(optdef_raw(bad, &out.text) == error);
    CHECK(optdef_dump_path(bad, build, ".s", &out.text) == error);
    CHECK(optdef_work_group_size(bad, build, out.words) == error);
    CHECK(optdef_available_registers(bad, build, out.words) == error);
    optdef_options *pairs[3][2] = {{bad, good}, {good, bad}, {bad, bad}};
    for (size_t at = 0; at < 3; at++) {
        CHECK(optdef_equal(pairs[at][0], pairs[at][1], &out.flag) == error);
        CHECK(optdef_equal_ignoring_frontend(pairs[at][0], pairs[at][1], &out.flag) == error);
        CHECK(optdef_merge(pairs[at][0], pairs[at][1]) == error);
        CHECK(optdef_merge_link(pairs[at][0], pairs[at][1], OPTDEF_UNIT_OBJECT) == error);
    }
}

static void mistakes(void) {
    optdef_options *good = optdef_parse("-save-temps -wgs=8", 0);
    optdef_options *bad = optdef_parse("-save-temps -nonsense", 0);
    optdef_build *build;
    CHECK_OK(optdef_build_new("gfx90a", 0, 0, &build));

    every_call_fails(NULL, good, build, OPTDEF_ERROR_NULL);
    every_call_fails(bad, good, build, OPTDEF_ERROR_REFUSED);
    every_call_by_id_fails(good, 0, 0, 0, OPTDEF_ERROR_UNKNOWN_ID);
    every_call_by_id_fails(good, UINT32_MAX, ID(DEBUG), ID(DEBUG), OPTDEF_ERROR_UNKNOWN_ID);
    every_call_by_id_fails(good, OPTDEF_HIP_ID_DEBUG, OPTDEF_HIP_SINK_CLANG, OPTDEF_HIP_STAGE_LINK,
                           OPTDEF_ERROR_UNKNOWN_ID);

    const optdef_status with_null[] = {
        optdef_raw(good, NULL),
        optdef_is_seen(good, ID(DEBUG), NULL),
        optdef_get_bool(good, ID(DEBUG), NULL),
        optdef_get_uint_list(good, ID(WORK_GROUP_SIZE), NULL, 3, &out.count),
        optdef_get_uint_list(good, ID(WORK_GROUP_SIZE), &out.number, 1, NULL),
        optdef_sink_args(good, OPTDEF_OPENCL_SINK_CLANG, NULL, &out.count),
        optdef_cache_key(good, OPTDEF_OPENCL_STAGE_LINK, NULL),
        optdef_equal(good, good, NULL),
        optdef_build_new("gfx90a", 0, 0, NULL),
        optdef_build_set_number(NULL, 1),
        optdef_build_set_kernel(NULL, "k"),
        optdef_dump_path(good, NULL, ".s", &out.text),
        optdef_dump_path(good, build, ".s", NULL),
        optdef_work_group_size(good, NULL, out.words),
        optdef_available_registers(good, NULL, out.words),
        optdef_table_options(optdef_hip_table(), NULL, NULL),
        optdef_table_find_id(optdef_hip_table(), "debug", NULL),
        optdef_table_describe(optdef_opencl_table(), ID(DEBUG), NULL),
    };
    for (size_t at = 0; at < sizeof with_null / sizeof *with_null; at++) {
        CHECK(with_null[at] == OPTDEF_ERROR_NULL);
    }
    CHECK(!optdef_is_dump_flag_set_for(good, NULL, OPTDEF_DUMP_ALL));
    CHECK(out.count == 0 && out.text == NULL && out.args == NULL);
    optdef_build_free(NULL);
    optdef_path_free(NULL);
    optdef_descriptor_free(NULL);

    for (optdef_status status = OPTDEF_ERROR_FILE; status <= OPTDEF_ABSENT; status++) {
        CHECK(!same(optdef_status_message(status), "unknown status"));
    }
    CHECK(same(optdef_status_message(99), "unknown status"));
    optdef_build_free(build);
    optdef_free(bad);
    optdef_free(good);
}

int main(void) {
    the_handle_owns_its_text();
    getters();
    modes_and_flags();
    environment();
    arrays();
    builds();
    comparing_and_merging();
    descriptors();
    mistakes();
    puts("passed");
    return 0;
}
