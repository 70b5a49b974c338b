/* Generated tables from C99. With queries.c, it calls each function that ../program.c does not. */

#define _POSIX_C_SOURCE 200809L

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <string.h>

#include "../check.h"
#include "empty_options.h"
#include "opencl_options.h"
#include "table_2_awkward_options.h"
#include "toy_options.h"

#define CHECK_TEXT(text, expected) CHECK((text) != NULL && strcmp(text, expected) == 0)
#define CHECK_HAS(text, part) CHECK(strstr(text, part) != NULL)

static void *parse_on_a_thread(void *unused) {
    optdef_options *options = toy_parse("-j7", 0);
    CHECK(toy_get(options)->jobs == 7);
    optdef_free(options);
    return unused;
}

static void the_first_use_may_come_from_many_threads(void) {
    pthread_t threads[4];
    for (int at = 0; at < 4; at++) {
        CHECK(!pthread_create(&threads[at], NULL, parse_on_a_thread, NULL));
    }
    for (int at = 0; at < 4; at++) CHECK(!pthread_join(threads[at], NULL));
}

static void the_defaults_are_in_the_struct(void) {
    optdef_options *options = toy_parse(NULL, 0);
    const toy_variables *v = toy_get(options);
    CHECK(v->jobs == 1 && v->fuse && v->output == NULL && v->level == TOY_LEVEL_SLOW);
    CHECK(v->offset == -5 && v->mark == '#' && v->dumps == 0 && v->wide == 0);
    CHECK(!v->has.bias && !v->has.colour && !v->has.next && v->next == 0 && v->bias == 0);
    CHECK_TEXT(v->name, "toy");
    CHECK(v->inputs.count == 0 && v->inputs.items[0] == NULL && v->grid.count == 0);
    CHECK(v->levels.count == 1 && v->levels.items[0] == TOY_LEVEL_FAST);
    CHECK(toy_get(options) == v);
    optdef_free(options);
}

static void every_type_is_filled(void) {
    optdef_options *options = toy_parse(
        "-j13 -fno-fuse a.c -o 'my out' -quick -next=c++ -bias=-3 -seed=0xffffffffffffffff "
        "-mark=\303\251 -fno-colour -dump=ir -wide=high -sizes=1,-2 -grid=8,4 -levels=slow,c++ "
        "-marks=a,b b.c",
        0);
    const toy_variables *v = toy_get(options);
    CHECK(v->jobs == 13 && !v->fuse && v->level == TOY_LEVEL_FAST);
    CHECK_TEXT(v->output, "my out");
    CHECK_TEXT(v->name, "unlucky"); /* A rule sets it, so it is changed and not seen. */
    CHECK(v->has.next && v->next == TOY_LEVEL_CPP && v->has.bias && v->bias == -3);
    CHECK(v->RandomSeed == UINT64_MAX && v->mark == 0xe9 && v->has.colour && !v->colour);
    CHECK(v->dumps == TOY_DUMPS_IR && v->wide == TOY_WIDE_HIGH);
    CHECK(v->sizes.count == 2 && v->sizes.items[0] == 1 && v->sizes.items[1] == -2);
    CHECK(v->grid.count == 3 && v->grid.items[1] == 4 && v->grid.items[2] == 1);
    CHECK(v->levels.count == 2 && v->levels.items[1] == TOY_LEVEL_CPP);
    CHECK(v->marks.count == 2 && v->marks.items[1] == 'b');
    CHECK(v->inputs.count == 2 && v->inputs.items[2] == NULL);
    CHECK_TEXT(v->inputs.items[1], "b.c");

    uint32_t level = 0;
    uint64_t code = 0;
    size_t count = 0;
    CHECK_OK(optdef_get_enum(options, TOY_ID_LEVEL, &level));
    CHECK_OK(optdef_get_uint(options, TOY_ID_MARK, &code));
    CHECK(level == TOY_LEVEL_FAST && code == 0xe9);
    CHECK(optdef_get_uint_list(options, TOY_ID_SIZES, NULL, 0, &count) == OPTDEF_ERROR_WRONG_TYPE);
    optdef_free(options);
}

static void the_handle_works_with_the_library(void) {
    const char *const words[] = {"-D", "N=4 5", "--jobs=2"};
    optdef_options *options = toy_parse_args(words, 3, 0);
    optdef_options *other = optdef_table_parse(toy_table(), "'-DN=4 5' -j9", 0);
    const char *const *args;
    size_t count;
    bool yes = false;
    CHECK_OK(optdef_is_seen(options, TOY_ID_JOBS, &yes));
    CHECK(yes);
    CHECK_OK(optdef_sink_args(options, TOY_SINK_CC, &args, &count));
    CHECK(count == 2 && args[2] == NULL);
    CHECK_TEXT(args[1], "-DN=4 5");
    CHECK_OK(optdef_sink_args(options, TOY_SINK_LD, &args, &count));
    CHECK(count == 0 && args[0] == NULL);

    uint8_t key[OPTDEF_CACHE_KEY_SIZE], other_key[OPTDEF_CACHE_KEY_SIZE];
    CHECK_OK(optdef_cache_key(options, TOY_STAGE_BACK, key));
    CHECK_OK(optdef_cache_key(other, TOY_STAGE_BACK, other_key));
    CHECK(memcmp(key, other_key, sizeof key) == 0);

    const toy_variables *before = toy_get(options);
    CHECK_OK(optdef_merge(options, other));
    CHECK(before->jobs == 2 && toy_get(options)->jobs == 9);
    /* A merge adds the other's arguments, so the sink now has the macro twice. */
    CHECK(optdef_equal(options, other, &yes) == OPTDEF_OK && !yes);
    CHECK(optdef_sink_args(options, TOY_SINK_CC, &args, &count) == OPTDEF_OK && count == 3);
    CHECK_TEXT(args[2], "-DN=4 5");
    optdef_free(options);
    optdef_free(other);
}

static void tables_stay_apart(void) {
    const char *const words[] = {"-int=1", "-class", "-has=3", "-std=-", "-*/"};
    optdef_options *awkward = optdef_table_parse_args(table_2_awkward_table(), words, 5, 0);
    optdef_options *toy = toy_parse("", 0), *empty = empty_parse("", 0);
    const table_2_awkward_variables *v = table_2_awkward_get(awkward);
    CHECK(v->int_2 == 1 && v->int_ == 2 && v->class_ && v->has.has_ && v->has_ == 3 && v->Struct);
    CHECK(v->std == TABLE_2_AWKWARD_TABLE_DASH);
    CHECK_TEXT(v->errno_, "*/\"\\");

    bool yes = true;
    CHECK(toy_get(awkward) == NULL && optdef_variables(toy, empty_table()) == NULL);
    CHECK(empty_get(empty) != NULL && toy_get(NULL) == NULL);
    CHECK(optdef_is_seen(awkward, TOY_ID_JOBS, &yes) == OPTDEF_ERROR_UNKNOWN_ID);
    CHECK(optdef_merge(toy, awkward) == OPTDEF_ERROR_WRONG_TABLE);
    CHECK_OK(optdef_equal(toy, empty, &yes));
    CHECK(!yes && !optdef_is_dump_flag_set(toy, OPTDEF_DUMP_ISA));
    optdef_free(awkward);
    optdef_free(toy);
    optdef_free(empty);
}

static void a_generated_opencl_table_has_dumps_and_help(void) {
    optdef_options *options = opencl_parse("-save-temps=out -h", 0);
    optdef_build *build;
    const char *path;
    CHECK(OPENCL_ID_CL_STD == OPTDEF_OPENCL_ID_CL_STD);
    CHECK(optdef_is_dump_flag_set(options, OPTDEF_DUMP_ISA));
    CHECK_HAS(optdef_log(options), "-cl-std=<version>");
    CHECK_OK(optdef_build_new("gfx90a", 3, 0, &build));
    CHECK_OK(optdef_dump_path(options, build, ".s", &path));
    CHECK_TEXT(path, "out_3_gfx90a.s");
    optdef_path_free(path);
    optdef_build_free(build);
    optdef_free(options);
}

static void is_refused(optdef_options *options, const char *code, const char *words) {
    const optdef_diagnostic *const *all;
    CHECK(!optdef_ok(options) && toy_get(options) == NULL);
    CHECK_HAS(optdef_log(options), words);
    CHECK_OK(optdef_diagnostics(options, &all, NULL));
    CHECK(all[0]->is_error);
    CHECK_TEXT(all[0]->code, code);
    optdef_free(options);
}

static void is_accepted(optdef_options *options) {
    CHECK(optdef_ok(options));
    optdef_free(options);
}

static void flags_apply(void) {
    is_refused(toy_parse("-lm", 0), "wrong-mode", "-l");
    is_accepted(toy_parse("-lm -secret", OPTDEF_PARSE_MODE(TOY_MODE_LINK) | OPTDEF_PARSE_INTERNAL));
    is_refused(toy_parse("-secret", 0), "internal-option", "-secret");
    is_accepted(toy_parse("-secret -plugin=p", OPTDEF_PARSE_INTERNAL));
    is_refused(toy_parse("-plugin=p", OPTDEF_UNTRUSTED), "privileged-option", "-plugin");
    is_accepted(toy_parse("@missing", 0));
    is_refused(toy_parse("@missing", OPTDEF_PARSE_RESPONSE_FILES), "unreadable-file", "missing");
    is_refused(toy_parse("", OPTDEF_PARSE_HIP), "invalid-call", "unknown parse flags 0x8");
    is_refused(empty_parse("", OPTDEF_PARSE_LINK), "invalid-call", "'link'");
    is_refused(optdef_table_parse(NULL, "", 0), "invalid-call", "null");
    is_refused(toy_parse_args(NULL, 1, 0), "invalid-call", "null");
}

static void the_environment_is_read_when_asked_for(void) {
    const char *text;
    const char *const *args;
    size_t count;
    CHECK(!setenv("TOY_FLAGS", "--jobs=3", 1));
    CHECK(!setenv("TOY_FLAG", "", 1));
    optdef_options *options = toy_parse("-D 'A B'", OPTDEF_PARSE_ENVIRONMENT);
    CHECK(toy_get(options)->jobs == 3);
    CHECK_HAS(optdef_log(options), "did you mean 'TOY_FLAGS'");
    CHECK_OK(optdef_effective_args(options, &args, &count));
    CHECK(count == 2);
    CHECK_TEXT(args[1], "-j3");
    CHECK(optdef_effective_string(options, OPTDEF_QUOTING_BLANKS, &text) == OPTDEF_ERROR_BAD_VALUE);
    CHECK(optdef_effective_string(options, 5, &text) == OPTDEF_ERROR_BAD_ARGUMENT);
    CHECK_OK(optdef_effective_string(options, 0, &text));

    bool is_equal = false;
    optdef_options *stored = toy_parse(text, 0);
    CHECK_OK(optdef_equal(options, stored, &is_equal));
    CHECK(is_equal);
    optdef_free(stored);
    optdef_free(options);

    optdef_settings *settings;
    CHECK_OK(optdef_settings_from_env(toy_table(), &settings));
    CHECK_HAS(optdef_settings_log(settings), "'TOY_FLAG'");
    optdef_settings_free(settings);
    CHECK(!unsetenv("TOY_FLAGS") && !unsetenv("TOY_FLAG"));
}

static void a_parser_is_set_up_once(void) {
    const char *const variables[] = {"TOY_FLAGS=-j5"};
    optdef_parser *parser;
    optdef_settings *settings;
    CHECK_OK(optdef_parser_new(toy_table(), 0, &parser));
    CHECK_OK(optdef_settings_from_vars(toy_table(), variables, 1, &settings));
    CHECK_OK(optdef_parser_set_environment(parser, settings));
    CHECK_OK(optdef_parser_set_profile(parser, "-bias=2"));
    CHECK_OK(optdef_parser_set_quoting(parser, OPTDEF_QUOTING_WINDOWS));
    CHECK_OK(optdef_parser_set_source_name(parser, "CFLAGS"));
    CHECK(optdef_parser_set_mode(parser, TOY_SINK_CC) == OPTDEF_ERROR_UNKNOWN_ID);
    CHECK(optdef_parser_set_quoting(parser, 0) == OPTDEF_ERROR_BAD_ARGUMENT);

    optdef_options *options = optdef_parser_parse(parser, "c:\\a.c");
    CHECK_OK(optdef_parser_set_mode(parser, TOY_MODE_LINK));
    const char *const words[] = {"-lm", "-ffuse"};
    is_accepted(optdef_parser_parse_args(parser, words, 1));
    is_refused(optdef_parser_parse_args(parser, words, 2), "wrong-mode", "CFLAGS:1:5");
    optdef_parser_free(parser);
    CHECK(toy_get(options)->jobs == 5 && toy_get(options)->bias == 2);
    CHECK_TEXT(toy_get(options)->inputs.items[0], "c:\\a.c");
    optdef_free(options);

    CHECK(optdef_bundled_table(3) == NULL);
    CHECK_OK(optdef_parser_new(optdef_bundled_table(OPTDEF_TABLE_OPENCL), 0, &parser));
    CHECK(optdef_parser_set_environment(parser, settings) == OPTDEF_ERROR_WRONG_TABLE);
    CHECK_OK(optdef_parser_set_mode(parser, OPTDEF_OPENCL_MODE_LINK));
    is_refused(optdef_parser_parse(parser, "-g"), "wrong-mode", "link");
    is_refused(optdef_parser_parse(NULL, ""), "invalid-call", "null");
    optdef_parser_free(parser);
    optdef_settings_free(settings);
}

static void diagnostics_are_data(void) {
    optdef_options *options = toy_parse("-old\n --job=2", 0);
    const optdef_diagnostic *const *all;
    size_t count;
    CHECK_OK(optdef_diagnostics(options, &all, &count));
    CHECK(count == 2 && all[2] == NULL && all[0]->is_error != all[1]->is_error);
    const optdef_diagnostic *error = all[all[1]->is_error], *warning = all[all[0]->is_error];
    CHECK_TEXT(error->message, "unknown option '--job=2'");
    CHECK_TEXT(error->suggestion, "--jobs=2");
    CHECK_TEXT(error->source, "options");
    CHECK(error->start == 6 && error->end == 13 && error->line == 2 && error->column == 2);
    CHECK_HAS(optdef_log(options), error->rendered);
    CHECK_TEXT(warning->code, "deprecated-option");
    CHECK_TEXT(warning->help, "Leave it out.");
    CHECK(warning->suggestion == NULL);
    optdef_free(options);
}

static void a_table_describes_itself(void) {
    const optdef_id *ids;
    const optdef_descriptor *option;
    const char *help;
    optdef_id id;
    size_t count;
    CHECK(optdef_table_error(toy_table()) == NULL && strcmp(optdef_version(), OPTDEF_VERSION) == 0);
    CHECK_OK(optdef_table_options(toy_table(), &ids, &count));
    CHECK(ids[0] == TOY_ID_JOBS && ids[count - 1] == TOY_ID_INPUTS);
    CHECK_OK(optdef_table_find_id(toy_table(), "seed", &id));
    CHECK_OK(optdef_table_describe(toy_table(), id, &option));
    CHECK(option->id == TOY_ID_SEED && option->type == OPTDEF_TYPE_UINT && !option->is_privileged);
    CHECK((option->info & OPTDEF_INFO_VALUE_MASK) == OPTDEF_INFO_VALUE_REQUIRED);
    CHECK_TEXT(option->c_name, "RandomSeed");
    optdef_descriptor_free(option);
    CHECK_OK(optdef_table_describe(toy_table(), TOY_ID_LEVELS, &option));
    CHECK(option->type == OPTDEF_TYPE_ENUM_LIST);
    optdef_descriptor_free(option);

    CHECK_OK(optdef_help(toy_table(), OPTDEF_AUDIENCE_PUBLIC, 80, &help));
    CHECK(strstr(help, "--jobs=<n>") != NULL && strstr(help, "-secret") == NULL);
    optdef_text_free(help);
    CHECK_OK(optdef_help(toy_table(), OPTDEF_AUDIENCE_INTERNAL, 80, &help));
    CHECK_HAS(help, "-secret");
    optdef_text_free(help);
}

static void a_table_of_a_later_format_is_refused(void) {
    static optdef_table later;
    optdef_parser *parser;
    later.format = OPTDEF_GENERATED_FORMAT + 1;
    is_refused(optdef_table_parse(&later, "", 0), "invalid-call", "use a newer library");
    CHECK_HAS(optdef_table_error(&later), "use a newer library");
    CHECK(optdef_parser_new(&later, 0, &parser) == OPTDEF_ERROR_BAD_TABLE);
}

static optdef_settings *some_settings(void) {
    const char *const variables[] = {"TOY_DUMPS=ast", "TOY_BIAS=much", "TOY_CACHE=a=b"};
    optdef_settings *settings;
    CHECK_OK(optdef_settings_from_vars(toy_table(), variables, 3, &settings));
    return settings;
}

static void settings_are_typed(void) {
    optdef_settings *settings = some_settings();
    const char *const *names;
    const char *text;
    bool tree = false;
    int64_t bias;
    uint64_t threads;
    uint32_t level, origin;
    CHECK_OK(optdef_settings_names(settings, &names, NULL));
    CHECK_TEXT(names[0], TOY_SETTING_TOY_FLAGS);
    CHECK_OK(optdef_settings_get_bool(settings, "TOY_TREE", &tree));
    CHECK_OK(optdef_settings_origin(settings, "TOY_TREE", &origin));
    CHECK_OK(optdef_settings_get_uint(settings, "TOY_THREADS", &threads));
    CHECK_OK(optdef_settings_get_enum(settings, "TOY_LEVEL", &level));
    CHECK(tree && origin == OPTDEF_ORIGIN_MASK_BIT && threads == 4 && level == TOY_LEVEL_FAST);
    CHECK_OK(optdef_settings_get_string(settings, "TOY_CACHE", &text));
    CHECK_TEXT(text, "a=b");
    optdef_text_free(text);

    CHECK(optdef_settings_get_text(settings, "TOY_THREADS", &text) == OPTDEF_ABSENT);
    CHECK(optdef_settings_get_int(settings, "TOY_THREADS", &bias) == OPTDEF_ERROR_WRONG_TYPE);
    CHECK(optdef_settings_get_int(settings, "TOY_BIAS", &bias) == OPTDEF_ERROR_BAD_VALUE);
    CHECK(optdef_settings_get_int(settings, "BIAS", &bias) == OPTDEF_ERROR_UNKNOWN_ID);
    CHECK_HAS(optdef_settings_log(settings), "'much'");
    CHECK_OK(optdef_settings_explain(settings, "BIAS", NULL, &text));
    CHECK_HAS(text, "did you mean 'TOY_BIAS'");
    optdef_text_free(text);
    CHECK(optdef_settings_explain(settings, "TOY_BIAS", "1", &text) == OPTDEF_ABSENT);
    optdef_settings_free(settings);
}

static void settings_take_overrides(void) {
    optdef_settings *settings = some_settings();
    optdef_guard *first, *second;
    int64_t bias;
    CHECK_OK(optdef_settings_update(settings, "TOY_BIAS", " -0x10 "));
    CHECK(optdef_settings_update(settings, "TOY_BIAS", "1x") == OPTDEF_ERROR_BAD_VALUE);
    CHECK_OK(optdef_settings_scoped_update(settings, "TOY_BIAS", "2", &first));
    CHECK_OK(optdef_settings_scoped_clear(settings, "TOY_BIAS", &second));
    CHECK(optdef_settings_get_int(settings, "TOY_BIAS", &bias) == OPTDEF_ABSENT);
    optdef_guard_free(second);
    CHECK(optdef_settings_get_int(settings, "TOY_BIAS", &bias) == OPTDEF_OK && bias == 2);
    optdef_guard_free(first);
    CHECK(optdef_settings_get_int(settings, "TOY_BIAS", &bias) == OPTDEF_OK && bias == -16);
    CHECK_OK(optdef_settings_clear(settings, "TOY_BIAS"));
    CHECK(optdef_settings_get_int(settings, "TOY_BIAS", &bias) == OPTDEF_ABSENT);
    CHECK_OK(optdef_settings_reset(settings, "TOY_BIAS"));
    CHECK(optdef_settings_get_int(settings, "TOY_BIAS", &bias) == OPTDEF_ERROR_BAD_VALUE);

    CHECK_OK(optdef_settings_scoped_update(settings, "TOY_BIAS", "3", &first));
    const size_t position_of_bias = 4;
    optdef_setting_value read;
    CHECK_OK(optdef_settings_read(settings, position_of_bias, &read));
    CHECK(read.has_value && read.number == 3 && read.origin == OPTDEF_ORIGIN_OVERRIDE);
    CHECK_OK(optdef_settings_reset_all(settings));
    CHECK(optdef_settings_read(settings, position_of_bias, &read) == OPTDEF_ERROR_BAD_VALUE);
    CHECK(!read.has_value && optdef_settings_read(settings, 99, &read) == OPTDEF_ERROR_UNKNOWN_ID);
    optdef_settings_free(settings);
    optdef_guard_free(first);
}

int main(void) {
    the_first_use_may_come_from_many_threads();
    the_defaults_are_in_the_struct();
    every_type_is_filled();
    the_handle_works_with_the_library();
    tables_stay_apart();
    a_generated_opencl_table_has_dumps_and_help();
    flags_apply();
    the_environment_is_read_when_asked_for();
    a_parser_is_set_up_once();
    diagnostics_are_data();
    a_table_describes_itself();
    a_table_of_a_later_format_is_refused();
    settings_are_typed();
    settings_take_overrides();
    puts("passed");
    return 0;
}
