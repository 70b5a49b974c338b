/* The audit by id, a table's own dumps and a fork's OpenCL operations, from C99. */

#include <string.h>

#include "../check.h"
#include "audit_options.h"
#include "fork_options.h"
#include "opencl_options.h"

static bool same(const char *a, const char *b) { return a != NULL && strcmp(a, b) == 0; }

static void a_view_holds_only_what_its_stage_declares(void) {
    optdef_options *options = audit_parse("-find=5 -s '-Xa b' -Yc -Xd", 0);
    const optdef_options *read, *again;
    const char *const *args;
    const char *text;
    const void *fields;
    uint32_t find;
    size_t count;
    bool strip;
    CHECK_OK(optdef_view(options, AUDIT_STAGE_READ, NULL, &read));
    CHECK(optdef_view(options, AUDIT_STAGE_READ, NULL, &again) == OPTDEF_OK && again == read);
    CHECK(optdef_get_enum(read, AUDIT_ID_FIND, &find) == OPTDEF_OK && find == AUDIT_FIND_DYNAMIC);
    CHECK(optdef_sink_args(read, AUDIT_SINK_TOOL, &args, &count) == OPTDEF_OK && count == 2);
    CHECK_OK(optdef_sink_string(read, AUDIT_SINK_TOOL, OPTDEF_QUOTING_GNU, &text));
    CHECK(same(text, "\"a b\" d"));

    const optdef_status undeclared[] = {
        optdef_get_bool(read, AUDIT_ID_STRIP, &strip),
        optdef_variables_to_read(read, audit_table(), AUDIT_ID_STRIP, &fields),
        optdef_is_seen(read, AUDIT_ID_FIND, &strip),
        optdef_raw(read, &text),
        optdef_effective_string(read, 0, &text),
        optdef_view(read, AUDIT_STAGE_WRITE, NULL, &again),
        optdef_merge(options, read),
    };
    for (size_t at = 0; at < sizeof undeclared / sizeof *undeclared; at++) {
        CHECK(undeclared[at] == OPTDEF_ERROR_UNDECLARED_READ);
    }
    CHECK(audit_get(read) == NULL);
    CHECK(optdef_view(options, AUDIT_SINK_TOOL, NULL, &again) == OPTDEF_ERROR_UNKNOWN_ID);

    CHECK_OK(optdef_sink_string(options, AUDIT_SINK_TOOL, OPTDEF_QUOTING_WINDOWS, &text));
    CHECK(same(text, "\"a b\" c d"));
    CHECK(optdef_sink_string(options, AUDIT_SINK_TOOL, OPTDEF_QUOTING_BLANKS, &text) ==
          OPTDEF_ERROR_BAD_VALUE);
    CHECK(optdef_sink_string(options, AUDIT_SINK_TOOL, 0, &text) == OPTDEF_ERROR_BAD_ARGUMENT);
    optdef_free(options);
}

static void a_trace_records_reads(void) {
    optdef_options *options = audit_parse("", 0), *other = fork_parse("", 0);
    const optdef_options *write;
    optdef_trace *trace;
    optdef_read reads[2];
    size_t before, after;
    bool strip;
    CHECK_OK(optdef_trace_new(audit_table(), &trace));
    CHECK_OK(optdef_trace_reads(trace, false, NULL, 0, &before));
    CHECK(optdef_view(other, FORK_STAGE_LINK, trace, &write) == OPTDEF_ERROR_WRONG_TABLE);
    CHECK_OK(optdef_view(options, AUDIT_STAGE_WRITE, trace, &write));
    CHECK_OK(optdef_get_bool(write, AUDIT_ID_STRIP, &strip));
    CHECK(optdef_trace_reads(trace, false, NULL, 0, &after) == OPTDEF_OK && after == before - 1);
    CHECK(optdef_trace_reads(trace, true, reads, 2, &after) == OPTDEF_OK && after == 1);
    CHECK(reads[0].stage == AUDIT_STAGE_WRITE && reads[0].id == AUDIT_ID_STRIP);

    optdef_trace_free(trace);
    CHECK_OK(optdef_get_bool(write, AUDIT_ID_STRIP, &strip));
    optdef_free(options);
    optdef_free(other);
}

static void inputs_have_their_state(void) {
    optdef_options *options = audit_parse("a.o --whole --needed -lm --no-mark b.a --no-whole c.o", 0);
    const optdef_options *read;
    const optdef_use *const *uses;
    size_t count;
    bool is_on;
    CHECK(optdef_inputs(options, &uses, &count) == OPTDEF_OK && count == 4 && uses[4] == NULL);
    CHECK(uses[1]->id == AUDIT_ID_LIBRARY && same(uses[1]->values[0], "m"));
    for (size_t at = 0; at < count; at++) {
        CHECK_OK(optdef_get_bool(uses[at]->state, AUDIT_ID_WHOLE, &is_on));
        CHECK(is_on == (at == 1 || at == 2));
    }
    CHECK(optdef_get_bool(uses[1]->state, AUDIT_ID_NEEDED, &is_on) == OPTDEF_OK && is_on);
    CHECK(optdef_get_bool(uses[1]->state, AUDIT_ID_STRIP, &is_on) == OPTDEF_ERROR_UNDECLARED_READ);

    CHECK_OK(optdef_view(options, AUDIT_STAGE_READ, NULL, &read));
    CHECK(optdef_uses(read, &uses, &count) == OPTDEF_OK && count == 5);
    CHECK(!uses[2]->is_input && uses[2]->is_negated && uses[2]->state == NULL);
    CHECK(optdef_get_bool(uses[1]->state, AUDIT_ID_NEEDED, &is_on) == OPTDEF_ERROR_UNDECLARED_READ);
    CHECK(optdef_uses(options, &uses, &count) == OPTDEF_ERROR_BAD_ARGUMENT);
    optdef_free(options);
}

static void files_and_unused_options_are_listed(void) {
    optdef_options *options = audit_parse("-find=OFF -find=2 -Tld.lds a.o --whole", 0);
    const optdef_stage ran = AUDIT_STAGE_READ;
    const optdef_unused_option *const *unused;
    const char *const *files;
    size_t count;
    CHECK(optdef_files(options, AUDIT_STAGE_READ, &files, &count) == OPTDEF_OK && count == 0);
    CHECK_OK(optdef_files(options, AUDIT_STAGE_WRITE, &files, NULL));
    CHECK(same(files[0], "ld.lds") && files[1] == NULL);

    CHECK(optdef_unused(options, &ran, 1, &unused, &count) == OPTDEF_OK && count == 3);
    CHECK(same(unused[0]->message, "'-find=OFF' had no effect: '-find=2' overrides it"));
    CHECK(unused[0]->reason == OPTDEF_UNUSED_OVERRIDDEN && unused[0]->argument.end == 9);
    CHECK(unused[1]->reason == OPTDEF_UNUSED_STAGE_DID_NOT_RUN);
    CHECK(unused[2]->reason == OPTDEF_UNUSED_NO_INPUT_FOLLOWS);
    optdef_free(options);
}

static bool path_is(const optdef_options *options, const optdef_build *build, const char *expected) {
    const char *path;
    CHECK_OK(optdef_dump_path(options, build, ".map", &path));
    const bool is_same = same(path, expected);
    optdef_path_free(path);
    return is_same;
}

static void the_table_says_what_to_dump(void) {
    optdef_options *options = audit_parse("-keep=symbols,map", 0);
    optdef_options *nowhere = audit_parse("-keep=map -keep-as=missing/a", 0);
    optdef_build *first, *second;
    const char *reason;
    CHECK_OK(optdef_build_new(NULL, 0, 0, &first));
    CHECK_OK(optdef_build_new(NULL, 0, OPTDEF_BUILD_ENCRYPTED, &second));
    CHECK(optdef_is_dump_flag_set(options, AUDIT_PART_SYMBOLS));
    CHECK(!optdef_is_dump_flag_set(nowhere, AUDIT_PART_SYMBOLS));
    CHECK(!optdef_is_dump_flag_set_for(options, second, AUDIT_PART_SYMBOLS));
    CHECK(optdef_is_dump_flag_set_for(options, second, AUDIT_PART_MAP));

    CHECK_OK(optdef_reserve_dumps(options, first, NULL));
    CHECK_OK(optdef_reserve_dumps(options, second, NULL));
    CHECK(path_is(options, first, "kept_0.map") && path_is(options, second, "kept_1.map"));
    CHECK(optdef_reserve_dumps(nowhere, first, &reason) == OPTDEF_ERROR_FILE);
    CHECK(strstr(reason, "missing/a_0") != NULL);
    optdef_text_free(reason);
    optdef_build_free(first);
    optdef_build_free(second);
    optdef_free(options);
    optdef_free(nowhere);
}

static void a_value_has_its_declared_number(void) {
    char *argv[] = {"audit", "-find=OFF", "-magic=elf"};
    optdef_options *options = audit_parse_main(3, argv, 0);
    optdef_options *same_way = optdef_table_parse_main(audit_table(), 0, NULL, 0);
    uint32_t number;
    CHECK(audit_get(options)->find == -1 && audit_get(same_way)->find == 2 && AUDIT_FIND_OTHER == 9);
    CHECK(audit_get(options)->magic == 0x7f454c460201 && AUDIT_MAGIC_LOWEST == INT64_MIN);
    CHECK(optdef_get_enum(options, AUDIT_ID_MAGIC, &number) == OPTDEF_ERROR_BAD_VALUE);
    optdef_free(options);
    optdef_free(same_way);
}

static void a_fork_links(void) {
    optdef_options *a = fork_parse("-DA -wgs=512 --unroll=2", 0);
    optdef_options *b = fork_parse("-DB -wgs=512 --unroll=2", 0);
    optdef_options *link = fork_parse("-cl-no-signed-zeros", OPTDEF_PARSE_MODE(FORK_MODE_LINK));
    optdef_build *build;
    optdef_argument define = {0};
    uint32_t size[3], registers;
    bool equal;
    CHECK_OK(optdef_build_new("gfx90a", 0, 0, &build));
    CHECK(optdef_work_group_size(a, build, size) == OPTDEF_OK && size[0] == 512);
    CHECK(optdef_available_registers(a, build, &registers) == OPTDEF_OK && registers == 32);
    CHECK(optdef_equal_ignoring_frontend(a, b, &equal) == OPTDEF_OK && equal);

    CHECK_OK(optdef_next_argument(a, &define));
    CHECK_OK(optdef_merge_link(a, link, OPTDEF_UNIT_OBJECT));
    CHECK_OK(optdef_merge_link(b, link, OPTDEF_UNIT_LIBRARY));
    CHECK(optdef_equal_ignoring_frontend(a, b, &equal) == OPTDEF_OK && !equal);
    CHECK(optdef_get_bool(a, FORK_ID_NO_SIGNED_ZEROS, &equal) == OPTDEF_OK && equal);
    CHECK(memcmp(define.text.data, "-DA", 3) == 0); /* It outlives the merge. */
    optdef_build_free(build);
    optdef_free(a);
    optdef_free(b);
    optdef_free(link);
}

static void a_generated_opencl_table_is_the_bundled_one(void) {
    optdef_options *generated = opencl_parse("-cl-std=CL2.0", 0);
    optdef_options *bundled = optdef_table_parse(optdef_opencl_table(), "-cl-std=CL2.0", 0);
    uint32_t version;
    bool equal;
    CHECK(optdef_equal(generated, bundled, &equal) == OPTDEF_OK && equal);
    CHECK(optdef_get_enum(generated, OPTDEF_OPENCL_ID_CL_STD, &version) == OPTDEF_ERROR_WRONG_TABLE);
    CHECK_OK(optdef_get_enum(bundled, OPTDEF_OPENCL_ID_CL_STD, &version));
    CHECK(version == OPTDEF_OPENCL_CL_STD_CL2_0);
    CHECK(memcmp(&opencl_get(generated)->has, &opencl_get(bundled)->has, sizeof opencl_get(0)->has) == 0);
    optdef_free(generated);
    optdef_free(bundled);
}

int main(void) {
    a_view_holds_only_what_its_stage_declares();
    a_trace_records_reads();
    inputs_have_their_state();
    files_and_unused_options_are_listed();
    the_table_says_what_to_dump();
    a_value_has_its_declared_number();
    a_fork_links();
    a_generated_opencl_table_is_the_bundled_one();
    puts("passed");
    return 0;
}
