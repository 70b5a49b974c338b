/* Answers a script with a generated table in C; script.rs describes both. keys.h lists its keys. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "keys.h"

/* A script's lines are far shorter than this, and so have fewer fields and values. */
#define MOST 4096

static void print_span(optdef_span span) { printf("<%.*s>", (int)span.size, span.data); }

static const char *name_of(optdef_id id) {
    const optdef_descriptor *descriptor;
    return optdef_table_describe(tool_table(), id, &descriptor) == OPTDEF_OK ? descriptor->c_name : "";
}

static void print_argument(const optdef_options *options, const optdef_argument *argument) {
    static optdef_span values[MOST];
    const char *const *word;
    size_t at;
    printf("%s:%s:", name_of(argument->id), name_of(argument->alias));
    optdef_argument_values(options, argument, values, MOST);
    for (at = 0; at < argument->value_count; ++at) print_span(values[at]);
    printf(":");
    optdef_argument_strings(options, argument, OPTDEF_STRINGS_RENDERED, &word, NULL);
    for (; *word; ++word) printf("<%s>", *word);
    printf(" ");
}

static optdef_key key(const char *field) {
    const optdef_key *keys = *field == 'm' ? modes : *field == 'o' ? ids : *field == 'f' ? families : tags;
    return keys[atoi(field + 1)];
}

static void answer(const optdef_options *options, const char *step, const optdef_key wanted[2]) {
    optdef_argument it = {0};
    bool is_on;
    /* These claim in LLVM. The others walk the arguments, and claim none. */
    if (strcmp(step, "last") == 0 || strcmp(step, "flag") == 0) optdef_claim(options, wanted, 2);
    if (strncmp(step, "value", 5) == 0) optdef_claim(options, wanted, 1);
    if (strcmp(step, "parse") == 0) {
        while (optdef_next_argument(options, &it) == OPTDEF_OK) print_argument(options, &it);
    } else if (strcmp(step, "all") == 0 || strcmp(step, "tagged") == 0) {
        while (optdef_next_of(options, wanted, 2, &it) == OPTDEF_OK) print_argument(options, &it);
    } else if (strcmp(step, "unclaimed") == 0) {
        while (optdef_unclaimed(options, &it) == OPTDEF_OK) print_argument(options, &it);
    } else if (strcmp(step, "last") == 0) {
        if (optdef_last(options, wanted, 2, &it) == OPTDEF_OK) print_argument(options, &it);
    } else if (strcmp(step, "value") == 0) {
        if (optdef_last(options, wanted, 1, &it) == OPTDEF_OK) {
            printf("%.*s", (int)it.value.size, it.value.data);
        }
    } else if (strcmp(step, "values") == 0) {
        static optdef_span values[MOST];
        size_t at, total = 0;
        optdef_values(options, wanted, 1, values, MOST, &total);
        for (at = 0; at < total; ++at) print_span(values[at]);
    } else if (optdef_flag(options, wanted[0], wanted[1], &is_on) == OPTDEF_OK) {
        printf("%s", is_on ? "on" : "off");
    }
}

static size_t split(char *line, const char **fields) {
    size_t count = 0;
    for (; *line; *line++ = '\0') {
        fields[count++] = line;
        line += strcspn(line, "\t\n");
    }
    return count;
}

int main(void) {
    static char line[MOST];
    static const char *fields[MOST];
    optdef_options *options = NULL;
    optdef_parser *parser;
    if (optdef_parser_new(tool_table(), 0, &parser) != OPTDEF_OK) return 1;

    while (fgets(line, MOST, stdin)) {
        const size_t count = split(line, fields);
        optdef_key wanted[2];
        wanted[0] = wanted[1] = key(fields[1]);
        if (strcmp(fields[0], "parse") == 0) {
            optdef_free(options);
            optdef_parser_set_mode(parser, wanted[0]);
            options = optdef_parser_parse_args(parser, fields + 2, count - 2);
        } else {
            wanted[1] = key(fields[2]);
        }
        if (optdef_ok(options)) {
            answer(options, fields[0], wanted);
        } else {
            printf("%s", strstr(optdef_log(options), "error[missing-value]") ? "missing" : "refused");
        }
        printf("\n");
    }
    optdef_free(options);
    optdef_parser_free(parser);
    return 0;
}
