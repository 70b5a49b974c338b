/* The ordered arguments and the queries, from C99. */

#include <string.h>

#include "../check.h"
#include "driver_options.h"
#include "optdef.h"

static bool is(optdef_span span, const char *text) {
    return span.size == strlen(text) && memcmp(span.data, text, span.size) == 0;
}

static optdef_options *parse(void) {
    return driver_parse("-O2 -I 'a b' -Wl,-z,now x.c --include-directory=c -Os -lm -fno-common", 0);
}

static void arguments_come_in_order(void) {
    optdef_options *options = parse();
    optdef_argument argument;
    argument.position = 0;
    CHECK_OK(optdef_next_argument(options, &argument));
    CHECK(argument.id == DRIVER_ID_O2 && argument.value_count == 0 && is(argument.value, ""));
    CHECK_OK(optdef_next_argument(options, &argument));
    CHECK(is(argument.name, "-I") && is(argument.value, "a b") && is(argument.text, "-I 'a b'"));
    CHECK(is(argument.source, "options") && argument.start == 4 && argument.end == 12);

    const char *const *strings;
    size_t count;
    CHECK_OK(optdef_argument_strings(options, &argument, OPTDEF_STRINGS_WORDS, &strings, &count));
    CHECK(count == 2 && strcmp(strings[1], "a b") == 0 && strings[2] == NULL);
    CHECK_OK(optdef_argument_strings(options, &argument, OPTDEF_STRINGS_RENDERED, &strings, NULL));
    CHECK(strcmp(strings[0], "-Ia b") == 0);

    optdef_span values[2];
    CHECK_OK(optdef_next_argument(options, &argument));
    CHECK_OK(optdef_argument_values(options, &argument, values, 2));
    CHECK(argument.value_count == 2 && is(values[0], "-z") && is(values[1], "now"));
    CHECK_OK(optdef_argument_strings(options, &argument, OPTDEF_STRINGS_VALUES, &strings, NULL));
    CHECK(strcmp(strings[0], "-z") == 0);

    for (count = 3; optdef_next_argument(options, &argument) == OPTDEF_OK;) count++;
    CHECK(count == 8 && argument.id == DRIVER_ID_COMMON && argument.is_negated);
    optdef_free(options);
}

static void queries_take_ids_families_and_tags(void) {
    const optdef_key levels[] = {DRIVER_ID_PIC, DRIVER_FAMILY_OPTIMIZE};
    const optdef_key linker = DRIVER_TAG_LINKER;
    const optdef_key include = DRIVER_ID_INCLUDE, alias = DRIVER_ID_LONG;
    optdef_options *options = parse();
    optdef_argument argument;
    bool yes = false;
    CHECK_OK(optdef_last(options, levels, 2, &argument));
    CHECK(argument.id == DRIVER_ID_OS && argument.alias == 0);
    CHECK(optdef_argument_is(options, &argument, levels, 2, &yes) == OPTDEF_OK && yes);
    CHECK(optdef_argument_is(options, &argument, &linker, 1, &yes) == OPTDEF_OK && !yes);
    CHECK(optdef_last(options, levels, 1, &argument) == OPTDEF_ABSENT);
    CHECK(optdef_last(options, NULL, 0, &argument) == OPTDEF_ABSENT);

    CHECK(optdef_last(options, &alias, 1, &argument) == OPTDEF_ABSENT);
    CHECK_OK(optdef_last(options, &include, 1, &argument));
    CHECK(argument.id == include && argument.alias == alias && is(argument.value, "c"));

    optdef_span values[2];
    size_t total;
    CHECK_OK(optdef_values(options, &linker, 1, values, 2, &total));
    CHECK(total == 3 && is(values[1], "now"));

    CHECK(optdef_flag(options, DRIVER_ID_PIC, DRIVER_ID_NO_PIC, &yes) == OPTDEF_ABSENT);
    CHECK(optdef_flag(options, DRIVER_FAMILY_FOR_SIZE, DRIVER_ID_O2, &yes) == OPTDEF_OK && yes);
    CHECK(optdef_flag(options, DRIVER_ID_COMMON, DRIVER_ID_PIC, &yes) == OPTDEF_OK && !yes);

    /* No query has claimed anything. */
    argument.position = 0;
    CHECK(optdef_unclaimed(options, &argument) == OPTDEF_OK && argument.id == DRIVER_ID_O2);
    const optdef_key dealt_with[] = {DRIVER_FAMILY_OPTIMIZE, include, linker, DRIVER_ID_COMMON};
    CHECK_OK(optdef_claim(options, dealt_with, 4));
    argument.position = 0;
    CHECK(optdef_unclaimed(options, &argument) == OPTDEF_OK && is(argument.value, "x.c"));
    CHECK_OK(optdef_argument_claim(options, &argument));
    argument.position = 0;
    CHECK(optdef_unclaimed(options, &argument) == OPTDEF_ABSENT);
    CHECK_OK(optdef_next_of(options, &linker, 1, &argument));
    CHECK(argument.id == DRIVER_ID_WL);
    CHECK(optdef_next_of(options, &linker, 1, &argument) == OPTDEF_OK && is(argument.value, "m"));
    optdef_free(options);
}

static void mistakes_are_errors(void) {
    const optdef_key foreign = OPTDEF_OPENCL_ID_DEFINE;
    optdef_options *options = parse(), *opencl = optdef_parse("-D A", 0);
    optdef_argument argument;
    size_t total;
    CHECK(optdef_last(options, &foreign, 1, &argument) == OPTDEF_ERROR_UNKNOWN_ID);
    CHECK(optdef_last(opencl, &foreign, 1, &argument) == OPTDEF_OK && is(argument.value, "A"));
    CHECK(optdef_last(options, NULL, 1, &argument) == OPTDEF_ERROR_NULL);
    CHECK(optdef_values(opencl, &foreign, 1, NULL, 1, &total) == OPTDEF_ERROR_NULL);
    argument.position = 0;
    CHECK(optdef_argument_claim(options, &argument) == OPTDEF_ERROR_BAD_ARGUMENT);
    argument.position = 1000;
    CHECK(optdef_argument_claim(options, &argument) == OPTDEF_ERROR_BAD_ARGUMENT);
    optdef_free(options);
    optdef_free(opencl);
}

static void a_descriptor_has_its_alias_family_and_tags(void) {
    const optdef_descriptor *alias, *os, *wl;
    CHECK_OK(optdef_table_describe(driver_table(), DRIVER_ID_LONG, &alias));
    CHECK_OK(optdef_table_describe(driver_table(), DRIVER_ID_OS, &os));
    CHECK_OK(optdef_table_describe(driver_table(), DRIVER_ID_WL, &wl));
    CHECK(alias->alias_of == DRIVER_ID_INCLUDE && os->alias_of == 0);
    CHECK(os->family == DRIVER_FAMILY_FOR_SIZE && wl->family == 0);
    CHECK(strcmp(wl->tags[0], "linker") == 0 && os->tags[0] == NULL);
    optdef_descriptor_free(alias);
    optdef_descriptor_free(os);
    optdef_descriptor_free(wl);
}

int main(void) {
    arguments_come_in_order();
    queries_take_ids_families_and_tags();
    mistakes_are_errors();
    a_descriptor_has_its_alias_family_and_tags();
    puts("passed");
    return 0;
}
