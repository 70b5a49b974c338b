/* Each way in which text enters and leaves the library, with a name in code page 1252. */

#include <string.h>

#include "../check.h"
#include "optdef.h"
#include "toy_options.h"

#define NAME "Ren\xe9"
#define SAME(a, b) (strcmp(a, b) == 0)
#define SPANS(span, expected) \
    ((span).size == strlen(expected) && memcmp((span).data, expected, (span).size) == 0)

static void check_results(optdef_options *options) {
    const char *text;
    const char *const *args;
    optdef_argument argument = {0};

    CHECK(optdef_ok(options));
    CHECK(SAME(toy_get(options)->output, NAME ".exe"));
    CHECK(SAME(toy_get(options)->inputs.items[0], "\xff\xc3\xa9.c"));
    CHECK_OK(optdef_get_string(options, TOY_ID_OUTPUT, &text));
    CHECK(SAME(text, NAME ".exe"));
    CHECK_OK(optdef_sink_args(options, TOY_SINK_CC, &args, NULL));
    CHECK(SAME(args[0], "-I" NAME));
    CHECK_OK(optdef_effective_string(options, 0, &text));
    CHECK(SAME(text, "-I" NAME " -o " NAME ".exe \xff\xc3\xa9.c"));

    CHECK_OK(optdef_next_argument(options, &argument));
    CHECK(SPANS(argument.value, NAME) && SPANS(argument.text, "-I" NAME));
    CHECK_OK(optdef_next_argument(options, &argument));
    CHECK_OK(optdef_argument_strings(options, &argument, OPTDEF_STRINGS_WORDS, &args, NULL));
    CHECK(SAME(args[1], NAME ".exe"));
    CHECK(argument.start == 7 && argument.end == 18);
    optdef_free(options);
}

/* The file that the library makes is the one that C opens under the same bytes. */
static void check_reserving(void) {
    optdef_options *options = optdef_parse("-save-temps=" NAME, 0);
    optdef_build *build;
    FILE *mark;

    CHECK_OK(optdef_build_new("", 0, 0, &build));
    CHECK_OK(optdef_reserve_dumps(options, build, NULL));
    optdef_build_free(build);
    mark = fopen(NAME "_0.reserved", "rb");
    CHECK(mark != NULL && fclose(mark) == 0);
    optdef_free(options);
}

int main(void) {
    static const char line[] = "-I" NAME " -o " NAME ".exe \xff\xc3\xa9.c";
    static const char *const words[] = {"-I" NAME, "-o", NAME ".exe", "\xff\xc3\xa9.c"};
    static const char *const response[] = {"@" NAME ".rsp"};
    static const char *const after_input[] = {NAME, "@" NAME ".rsp"};
    optdef_argument argument = {0};
    const optdef_diagnostic *const *diagnostics;
    const char *raw;
    optdef_options *options = toy_parse(line, 0);
    FILE *file = fopen(response[0] + 1, "wb");

    CHECK_OK(optdef_raw(options, &raw));
    CHECK(SAME(raw, line));
    check_results(options);
    check_results(optdef_table_parse_args(toy_table(), words, 4, 0));

    CHECK(file != NULL && fputs(line, file) >= 0 && fclose(file) == 0);
    check_results(optdef_table_parse_args(toy_table(), response, 1, OPTDEF_PARSE_RESPONSE_FILES));

    options = toy_parse(NAME " -x" NAME, 0);
    CHECK_OK(optdef_diagnostics(options, &diagnostics, NULL));
    CHECK(diagnostics[0]->start == 5 && diagnostics[0]->end == 11);
    CHECK(SAME(diagnostics[0]->message, "unknown option '-xRen\\xe9'"));
    optdef_free(options);

    /* Places count from the start of their own source, whatever bytes the others hold. */
    options = optdef_table_parse_args(toy_table(), after_input, 2, OPTDEF_PARSE_RESPONSE_FILES);
    while (argument.id != TOY_ID_OUTPUT) CHECK_OK(optdef_next_argument(options, &argument));
    CHECK(argument.start == 7 && argument.end == 18);
    optdef_free(options);

    check_reserving();
    puts("done");
    return 0;
}
