/* Tables, and parsers that are set up once. optdef.h includes this file, and states the rules. */

#include "optdef.h"

#ifndef OPTDEF_PARSER_H
#define OPTDEF_PARSER_H

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Tables ---------------------------------------------------------------------------------- */

/* A table: NAME_table() of generated sources, or a bundled one. A generated table is loaded when it
 * is first used, from any thread, and stays in memory from then on. */
typedef struct optdef_table optdef_table;

/* The table for an OPTDEF_TABLE_..., or null. */
const optdef_table *optdef_bundled_table(uint32_t table);

/* Why this library cannot use the table, or null if it can. The string is static. */
const char *optdef_table_error(const optdef_table *table);

/* Like optdef_parse and optdef_parse_args, for any table. OPTDEF_PARSE_LINK picks the mode "link".
 * A table that the library cannot use gives a refusal, whose log says why. */
optdef_options *optdef_table_parse(const optdef_table *table, const char *text, uint32_t flags);
optdef_options *optdef_table_parse_args(const optdef_table *table, const char *const *args,
                                        size_t count, uint32_t flags);

/* Like optdef_table_ids, optdef_find_id and optdef_describe, for any table. */
optdef_status optdef_table_options(const optdef_table *table, const optdef_id **ids, size_t *count);
optdef_status optdef_table_find_id(const optdef_table *table, const char *name, optdef_id *id);
optdef_status optdef_table_describe(const optdef_table *table, optdef_id id,
                                    const optdef_descriptor **descriptor);

/* ---- Parsers --------------------------------------------------------------------------------- */

/* How to parse with one table. Threads may share it once it is set up. Options outlive it. */
typedef struct optdef_parser optdef_parser;

/* The flags are OPTDEF_PARSE_... With OPTDEF_PARSE_ENVIRONMENT it reads the environment now, and
 * never again. */
optdef_status optdef_parser_new(const optdef_table *table, uint32_t flags, optdef_parser **parser);

/* Null is ignored. */
void optdef_parser_free(optdef_parser *parser);

/* Takes only the options of this mode. A new parser is in the table's first. */
optdef_status optdef_parser_set_mode(optdef_parser *parser, optdef_mode mode);

/* How a command string is split into words. */
#define OPTDEF_QUOTING_OPENCL  1u /* as clBuildProgram does */
#define OPTDEF_QUOTING_GNU     2u /* as GCC reads response files */
#define OPTDEF_QUOTING_WINDOWS 3u /* as the Windows C runtime reads a command line */
#define OPTDEF_QUOTING_BLANKS  4u /* at blanks, with no quotes or escapes */

/* Splits command strings in this way, not in the table's. */
optdef_status optdef_parser_set_quoting(optdef_parser *parser, uint32_t quoting);

/* Adds the options of an application profile, as optdef_parse_with_profile does. */
optdef_status optdef_parser_set_profile(optdef_parser *parser, const char *profile);

/* Names the input in diagnostics, in place of "options" or "arguments". */
optdef_status optdef_parser_set_source_name(optdef_parser *parser, const char *name);

/* Like optdef_parse and optdef_parse_args. */
optdef_options *optdef_parser_parse(const optdef_parser *parser, const char *text);
optdef_options *optdef_parser_parse_args(const optdef_parser *parser, const char *const *args,
                                         size_t count);

/* ---- For generated sources ------------------------------------------------------------------- */

/* The newest format of generated sources that this library reads. It reads all earlier ones too. */
#define OPTDEF_GENERATED_FORMAT 1

/* A variable that is a list of strings. A null pointer follows the last item. */
typedef struct optdef_strings {
    const char *const *items;
    size_t count;
} optdef_strings;

/* What a field of a generated struct holds. */
#define OPTDEF_FIELD_PRESENT 1u /* whether the variable has a value */
#define OPTDEF_FIELD_NUMBER  2u /* a bool, integer, character, enum or mask */
#define OPTDEF_FIELD_TEXT    3u /* a string */
#define OPTDEF_FIELD_NUMBERS 4u /* a pointer to numbers, and their count */
#define OPTDEF_FIELD_TEXTS   5u /* an optdef_strings */

typedef struct optdef_field {
    optdef_id id;
    uint32_t form;   /* OPTDEF_FIELD_... */
    uint32_t offset; /* in the struct */
    uint32_t size;   /* of one value */
} optdef_field;

/* Only generated sources define one, and only the library reads it. */
struct optdef_table {
    uint32_t format;
    void *loaded;
    const unsigned char *image;
    size_t image_size;
    const optdef_field *fields; /* in the order of their options */
    size_t field_count;
    size_t variables_size;
};

/* What NAME_get returns. */
const void *optdef_variables(const optdef_options *options, const optdef_table *table);

#ifdef __cplusplus
}
#endif

#endif /* OPTDEF_PARSER_H */
