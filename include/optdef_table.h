/* optdef for C99: all that works with any table. A generated header includes this file, and optdef.h
 * adds the bundled OpenCL and hiprtc tables.
 *
 *     optdef_options *options = toy_parse("-j4 a.c", OPTDEF_PARSE_MODE(TOY_MODE_LINK));
 *     fputs(optdef_log(options), stderr);
 *     if (optdef_ok(options)) run(toy_get(options)->jobs);
 *     optdef_free(options);
 *
 * Strings are terminated bytes, which need not be UTF-8. A null string is the empty string. The
 * library copies what it keeps.
 *
 * A handle owns the strings and arrays that it hands out. They stay valid and unchanged until it is
 * freed, even after a merge. A null pointer follows each array of pointers, and its count may be
 * null.
 *
 * Threads may share a handle for every call that takes it as const. A call that changes or frees it
 * needs it alone. There is nothing to set up or tear down. No thread may change the environment
 * during a call that reads it.
 *
 * A function that returns a status writes its results only if that is OPTDEF_OK. A function that
 * frees ignores null.
 */

#ifndef OPTDEF_TABLE_H
#define OPTDEF_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The version of the headers. The number is 10000 * major + 100 * minor + patch. */
#define OPTDEF_VERSION_MAJOR  0
#define OPTDEF_VERSION_MINOR  2
#define OPTDEF_VERSION_PATCH  0
#define OPTDEF_VERSION_NUMBER 200
#define OPTDEF_VERSION        "0.2.0"

/* On Windows, define OPTDEF_STATIC to link the static library. optdef::static does so. */
#if defined(_WIN32) && !defined(OPTDEF_STATIC)
#define OPTDEF_API __declspec(dllimport)
#else
#define OPTDEF_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library, in the form of OPTDEF_VERSION. The string is static. */
OPTDEF_API const char *optdef_version(void);

/* NAME_table() of generated sources, or a bundled table. The library loads it at its first use, from
 * any thread. Two with the same content are one table, whichever shared libraries hold them. */
typedef struct optdef_table optdef_table;

/* The result of a parse. A stage's view and an input's state have this type too. */
typedef struct optdef_options optdef_options;

/* These take the constants of a table's header. A constant of another table is an error. */
typedef uint32_t optdef_id;
typedef uint32_t optdef_mode;
typedef uint32_t optdef_sink;
typedef uint32_t optdef_stage;
typedef uint32_t optdef_family;
typedef uint32_t optdef_tag;

/* ---- Statuses -------------------------------------------------------------------------------- */

/* Errors are negative. A later version may have more of them. */
typedef int32_t optdef_status;

#define OPTDEF_OK                    0
#define OPTDEF_ABSENT                1     /* no error, and no value either */
#define OPTDEF_ERROR_NULL            (-1)  /* a handle, or the place for a result, is null */
#define OPTDEF_ERROR_REFUSED         (-2)  /* the parse failed; see optdef_log */
#define OPTDEF_ERROR_UNKNOWN_ID      (-3)  /* the table has no such constant or setting */
#define OPTDEF_ERROR_WRONG_TYPE      (-4)  /* the option has no variable of this type */
#define OPTDEF_ERROR_WRONG_TABLE     (-5)  /* the call is not for this table, or mixes two tables */
#define OPTDEF_ERROR_BAD_ARGUMENT    (-6)  /* a flag or another constant is unknown */
#define OPTDEF_ERROR_INTERNAL        (-7)  /* a fault in optdef, which went no further */
#define OPTDEF_ERROR_BAD_TABLE       (-8)  /* too new, or damaged; see optdef_table_error */
#define OPTDEF_ERROR_BAD_VALUE       (-9)  /* a value does not fit its setting, type or quoting */
#define OPTDEF_ERROR_UNDECLARED_READ (-10) /* a view or a state does not hold this */
#define OPTDEF_ERROR_CONFLICT        (-11) /* a merge failed; see optdef_log */
#define OPTDEF_ERROR_FILE            (-12) /* a file cannot be made */

/* A few words on any status. The string is static. */
OPTDEF_API const char *optdef_status_message(optdef_status status);

/* Frees a string that a call has given away. It must be unchanged. */
OPTDEF_API void optdef_text_free(const char *text);

/* ---- Parsing --------------------------------------------------------------------------------- */

/* Flags for a parse. 0 is the table's first mode, in a product build, without the environment. */
#define OPTDEF_PARSE_INTERNAL       0x02u /* an internal build: internal options, and every dump */
#define OPTDEF_PARSE_ENVIRONMENT    0x04u /* add the options in the table's variables */
#define OPTDEF_UNTRUSTED            0x10u /* for other people's strings: refuse what could act */
#define OPTDEF_PARSE_RESPONSE_FILES 0x20u /* replace each word @file by the words in that file */

/* The flag for one of the table's modes. */
#ifdef __cplusplus
#define OPTDEF_PARSE_MODE(mode) (static_cast<uint32_t>(mode) << 8 | 0x80u)
#else
#define OPTDEF_PARSE_MODE(mode) ((uint32_t)(mode) << 8 | 0x80u)
#endif

/* Parses a command string. NAME_parse of a generated header is this call with its table.
 *
 * The result is never null, and has to be freed even if it is a refusal. Unknown flags and an
 * unusable table give a refusal too. A refusal answers only optdef_ok, optdef_log and
 * optdef_diagnostics. */
OPTDEF_API optdef_options *optdef_table_parse(const optdef_table *table, const char *text,
                                              uint32_t flags);

/* Parses an array. No element is split or unquoted. args may be null if count is 0. */
OPTDEF_API optdef_options *optdef_table_parse_args(
    const optdef_table *table, const char *const *args, size_t count, uint32_t flags);

/* Parses the arguments of main, prints any warnings, and returns accepted options. For --help,
 * --version and --completions=<shell> it prints the answer and exits with 0, and for errors it prints
 * them and exits with 2. On Windows it reads the Unicode command line, as UTF-8. */
OPTDEF_API optdef_options *optdef_table_parse_main(const optdef_table *table, int argc,
                                                   const char *const *argv, uint32_t flags);

/* A copy with a life of its own. Null gives null. */
OPTDEF_API optdef_options *optdef_clone(const optdef_options *options);

/* Frees the handle and all that it has handed out. */
OPTDEF_API void optdef_free(optdef_options *options);

/* Whether the options were accepted. False for null. */
OPTDEF_API bool optdef_ok(const optdef_options *options);

/* The errors and the warnings. It is empty or ends in a newline, and is never null. */
OPTDEF_API const char *optdef_log(const optdef_options *options);

/* One error or warning. Only the library makes one, and a later version may add fields at the
 * end. */
typedef struct optdef_diagnostic {
    const char *code;       /* a name that never changes, such as "unknown-option" */
    const char *message;    /* the problem, in one line */
    const char *suggestion; /* what to write in place of the text at fault, or null */
    const char *help;       /* what is allowed, or how to go on; or null */
    const char *rendered;   /* all of it, as the log shows it */
    const char *source;     /* "options", "arguments", a variable or a file; null for no place */
    size_t start;           /* the bytes at fault; an array counts as joined by spaces */
    size_t end;
    size_t line;            /* from 1 */
    size_t column;
    bool is_error;          /* not a warning */
} optdef_diagnostic;

/* The errors and warnings of the log. */
OPTDEF_API optdef_status optdef_diagnostics(
    const optdef_options *options, const optdef_diagnostic *const **diagnostics, size_t *count);

/* ---- Parsers --------------------------------------------------------------------------------- */

/* The table and flags of a parse, kept for many, with what no flag can say. Threads may share a parser
 * once it is set up, and options outlive it. */
typedef struct optdef_parser optdef_parser;

/* With OPTDEF_PARSE_ENVIRONMENT it reads the environment now, and never again. */
OPTDEF_API optdef_status optdef_parser_new(const optdef_table *table, uint32_t flags,
                                           optdef_parser **parser);
OPTDEF_API void optdef_parser_free(optdef_parser *parser);

OPTDEF_API optdef_status optdef_parser_set_mode(optdef_parser *parser, optdef_mode mode);

/* How a command string is split into words. */
#define OPTDEF_QUOTING_OPENCL  1u /* as quoting = "opencl" does */
#define OPTDEF_QUOTING_GNU     2u /* as GCC reads response files */
#define OPTDEF_QUOTING_WINDOWS 3u /* as the Windows C runtime reads a command line */
#define OPTDEF_QUOTING_BLANKS  4u /* at blanks, with no quotes or escapes */

/* Splits command strings in this way, not in the table's. */
OPTDEF_API optdef_status optdef_parser_set_quoting(optdef_parser *parser, uint32_t quoting);

/* Adds the options of an application profile. They apply in the first mode, and count as part of the
 * environment: after the variables whose place is "after", and before those of "last". */
OPTDEF_API optdef_status optdef_parser_set_profile(optdef_parser *parser, const char *profile);

/* Names the input in diagnostics, in place of "options" or "arguments". */
OPTDEF_API optdef_status optdef_parser_set_source_name(optdef_parser *parser, const char *name);

/* Like optdef_table_parse and optdef_table_parse_args. */
OPTDEF_API optdef_options *optdef_parser_parse(const optdef_parser *parser, const char *text);
OPTDEF_API optdef_options *optdef_parser_parse_args(const optdef_parser *parser,
                                                    const char *const *args, size_t count);

/* ---- Options, by id -------------------------------------------------------------------------- */

/* Whether the option was written, or set by another. */
OPTDEF_API optdef_status optdef_is_seen(const optdef_options *options, optdef_id id, bool *seen);

/* Whether the option itself was written. */
OPTDEF_API optdef_status optdef_is_written(const optdef_options *options, optdef_id id,
                                           bool *written);

/* The types of variables, with the getters that read them. */
#define OPTDEF_TYPE_NONE      0u /* the option has no variable */
#define OPTDEF_TYPE_BOOL      1u /* optdef_get_bool */
#define OPTDEF_TYPE_INT       2u /* optdef_get_int */
#define OPTDEF_TYPE_UINT      3u /* optdef_get_uint */
#define OPTDEF_TYPE_STRING    4u /* optdef_get_string */
#define OPTDEF_TYPE_ENUM      5u /* optdef_get_enum, or optdef_get_string for the value's name */
#define OPTDEF_TYPE_MASK      6u /* optdef_get_uint */
#define OPTDEF_TYPE_UINT_LIST 7u /* optdef_get_uint_list */
#define OPTDEF_TYPE_CHAR      8u /* optdef_get_uint, for its code */

/* These have no getter. Read them from the table's struct. */
#define OPTDEF_TYPE_BOOL_LIST   9u
#define OPTDEF_TYPE_INT_LIST    10u
#define OPTDEF_TYPE_STRING_LIST 11u
#define OPTDEF_TYPE_ENUM_LIST   12u
#define OPTDEF_TYPE_MASK_LIST   13u
#define OPTDEF_TYPE_CHAR_LIST   14u

/* A getter returns OPTDEF_ABSENT for a variable that has no default and was not set. */
OPTDEF_API optdef_status optdef_get_bool(const optdef_options *options, optdef_id id, bool *value);
OPTDEF_API optdef_status optdef_get_int(const optdef_options *options, optdef_id id,
                                        int64_t *value);
OPTDEF_API optdef_status optdef_get_uint(const optdef_options *options, optdef_id id,
                                         uint64_t *value);
OPTDEF_API optdef_status optdef_get_string(const optdef_options *options, optdef_id id,
                                           const char **value);

/* The value's constant in the table's header. A generated table with the name of a bundled one gives
 * OPTDEF_ERROR_WRONG_TABLE, since two headers then have constants for its ids: read its struct. */
OPTDEF_API optdef_status optdef_get_enum(const optdef_options *options, optdef_id id,
                                         uint32_t *value);

/* Copies at most capacity items, and counts them all. items may be null if capacity is 0. */
OPTDEF_API optdef_status optdef_get_uint_list(const optdef_options *options, optdef_id id,
                                              uint64_t *items, size_t capacity, size_t *count);

/* ---- Options as text ------------------------------------------------------------------------- */

/* The caller's string, unchanged. An array is joined by spaces. */
OPTDEF_API optdef_status optdef_raw(const optdef_options *options, const char **text);

/* All the options in their canonical form, with those from the environment, a profile and response
 * files. It is the string to store in a binary: parsed alone, it gives an equal result.
 *
 * quoting is an OPTDEF_QUOTING_..., or 0 for the table's. Options that cannot be written so give
 * OPTDEF_ERROR_BAD_VALUE. */
OPTDEF_API optdef_status optdef_effective_string(const optdef_options *options, uint32_t quoting,
                                                 const char **text);
OPTDEF_API optdef_status optdef_effective_args(const optdef_options *options,
                                               const char *const **args, size_t *count);

/* The arguments for a later tool. */
OPTDEF_API optdef_status optdef_sink_args(const optdef_options *options, optdef_sink sink,
                                          const char *const **args, size_t *count);

/* The same as one string, which splits into them again in the quoting: GNU, WINDOWS or BLANKS. */
OPTDEF_API optdef_status optdef_sink_string(const optdef_options *options, optdef_sink sink,
                                            uint32_t quoting, const char **text);

/* ---- Comparing and merging ------------------------------------------------------------------- */

/* Whether a program cannot tell the two apart. Options of two tables are never equal. */
OPTDEF_API optdef_status optdef_equal(const optdef_options *a, const optdef_options *b,
                                      bool *equal);

/* Adds the arguments of other after those of options, whose raw text stays. If the two conflict, only
 * the log changes. Merging a handle with itself changes nothing. */
OPTDEF_API optdef_status optdef_merge(optdef_options *options, const optdef_options *other);

/* ---- Arguments, in order --------------------------------------------------------------------- */

/* Only optdef_argument_strings allocates here. A call that finds nothing returns OPTDEF_ABSENT.
 * Arguments from the environment and from response files are among the others. */

/* What a query asks for: an optdef_id, an optdef_family or an optdef_tag. An argument that was
 * written as a true alias counts as its target. */
typedef uint32_t optdef_key;

/* Bytes that live as long as the options. They are NOT terminated, and data is never null. */
typedef struct optdef_span {
    const char *data;
    size_t size;
} optdef_span;

/* One option as it was written. The caller owns the struct. */
typedef struct optdef_argument {
    size_t position;    /* higher for a later argument, and never 0 */
    optdef_id id;
    optdef_id alias;    /* the true alias that it was written as, or 0 */
    optdef_span name;   /* "-fno-inline"; empty for an input */
    optdef_span value;  /* its first value, without quotes; empty if it has none */
    size_t value_count; /* a comma list counts as its items */
    optdef_span text;   /* as it stands in its source, quotes included */
    optdef_span source; /* "options", "arguments", "profile", a variable or a file */
    size_t start;       /* its bytes in that source; an array counts as joined by spaces */
    size_t end;
    bool is_negated;    /* whether it was written with no- */
} optdef_argument;

/* Each moves the struct on to the next argument. Set its position to 0 to start:
 *
 *     optdef_argument argument = {0};
 *     while (optdef_next_argument(options, &argument) == OPTDEF_OK) use(&argument);
 */
OPTDEF_API optdef_status optdef_next_argument(const optdef_options *options,
                                              optdef_argument *argument);

/* The next of the wanted ones. */
OPTDEF_API optdef_status optdef_next_of(const optdef_options *options, const optdef_key *wanted,
                                        size_t count, optdef_argument *argument);

/* The last of the wanted arguments. */
OPTDEF_API optdef_status optdef_last(const optdef_options *options, const optdef_key *wanted,
                                     size_t count, optdef_argument *argument);

/* Every value of the wanted arguments, in order. It copies at most capacity spans, and counts them
 * all. items may be null if capacity is 0. */
OPTDEF_API optdef_status optdef_values(
    const optdef_options *options, const optdef_key *wanted, size_t count, optdef_span *items,
    size_t capacity, size_t *total);

/* Which of the two came last. A use with no- gives the opposite. If neither was written, is_on
 * keeps its value, so it can hold the default. */
OPTDEF_API optdef_status optdef_flag(const optdef_options *options, optdef_key on, optdef_key off,
                                     bool *is_on);

/* These take an argument that has come from the same options. */
OPTDEF_API optdef_status optdef_argument_is(
    const optdef_options *options, const optdef_argument *argument, const optdef_key *wanted,
    size_t count, bool *is_wanted);

/* Copies the spans of its values, but at most capacity of them. */
OPTDEF_API optdef_status optdef_argument_values(
    const optdef_options *options, const optdef_argument *argument, optdef_span *items,
    size_t capacity);

#define OPTDEF_STRINGS_VALUES   1u /* its values */
#define OPTDEF_STRINGS_WORDS    2u /* its words as they were written, without their quotes */
#define OPTDEF_STRINGS_RENDERED 3u /* its words for another tool: an alias as its target */

/* Its strings of one of those kinds, terminated. */
OPTDEF_API optdef_status optdef_argument_strings(
    const optdef_options *options, const optdef_argument *argument, uint32_t which,
    const char *const **strings, size_t *count);

/* Only these two claim arguments, which notes that the program has dealt with them. */
OPTDEF_API optdef_status optdef_claim(const optdef_options *options, const optdef_key *wanted,
                                      size_t count);
OPTDEF_API optdef_status optdef_argument_claim(const optdef_options *options,
                                               const optdef_argument *argument);

/* Like optdef_next_argument, for those that nobody has claimed. An argument that the table stores,
 * forwards or ignores needs no claim. */
OPTDEF_API optdef_status optdef_unclaimed(const optdef_options *options, optdef_argument *argument);

/* An input, or a use of an option that has neither a variable nor a sink. Only the library makes one. */
typedef struct optdef_use {
    optdef_id id;
    bool is_input;
    bool is_negated;
    const char *const *values; /* the first is an input's file or name */
    size_t value_count;
    /* At an input, the variables with position = "state", for the getters. Otherwise null. */
    const optdef_options *state;
} optdef_use;

/* The inputs in order. A view gives those that its stage reads. */
OPTDEF_API optdef_status optdef_inputs(const optdef_options *options,
                                       const optdef_use *const **inputs, size_t *count);

/* ---- Stages ---------------------------------------------------------------------------------- */

/* Records the reads through any number of views, from any thread. It may be freed before them. */
typedef struct optdef_trace optdef_trace;

OPTDEF_API optdef_status optdef_trace_new(const optdef_table *table, optdef_trace **trace);
OPTDEF_API void optdef_trace_free(optdef_trace *trace);

/* What the table lets a stage read. The view belongs to the options, and trace may be null.
 *
 * A view answers the getters, the calls for sinks and dumps, optdef_inputs and optdef_uses, with only
 * its stage's options. Any other read gives OPTDEF_ERROR_UNDECLARED_READ, so a stage that has only its
 * view cannot depend on an option that its cache key lacks. */
OPTDEF_API optdef_status optdef_view(const optdef_options *options, optdef_stage stage,
                                     const optdef_trace *trace, const optdef_options **view);

/* In order, a view's inputs and its uses of options that have neither a variable nor a sink. */
OPTDEF_API optdef_status optdef_uses(const optdef_options *view, const optdef_use *const **uses,
                                     size_t *count);

typedef struct optdef_read {
    optdef_stage stage;
    optdef_id id;
} optdef_read;

/* The declared reads that have happened, or else those that have not. It copies at most capacity of
 * them, and counts them all. */
OPTDEF_API optdef_status optdef_trace_reads(const optdef_trace *trace, bool happened,
                                            optdef_read *items, size_t capacity, size_t *total);

#define OPTDEF_CACHE_KEY_SIZE 32

/* The SHA-256 of all that the stage and those before it may read. It covers options only: add your
 * sources, target and compiler, and the contents of optdef_files. */
OPTDEF_API optdef_status optdef_cache_key(const optdef_options *options, optdef_stage stage,
                                          uint8_t key[OPTDEF_CACHE_KEY_SIZE]);

/* The files that the stage or an earlier one reads because an option names them, each once. */
OPTDEF_API optdef_status optdef_files(const optdef_options *options, optdef_stage stage,
                                      const char *const **files, size_t *count);

#define OPTDEF_UNUSED_OVERRIDDEN        1u /* another option or a rule won over it */
#define OPTDEF_UNUSED_STAGE_DID_NOT_RUN 2u
#define OPTDEF_UNUSED_READ_BY_NONE      3u
#define OPTDEF_UNUSED_NO_INPUT_FOLLOWS  4u

/* A written option that had no effect. Only the library makes one. */
typedef struct optdef_unused_option {
    optdef_argument argument;
    uint32_t reason;     /* OPTDEF_UNUSED_... */
    const char *message; /* "'-O1' had no effect: '-O2' overrides it" */
} optdef_unused_option;

/* The written options that had no effect, given the stages that ran. */
OPTDEF_API optdef_status optdef_unused(
    const optdef_options *options, const optdef_stage *ran, size_t ran_count,
    const optdef_unused_option *const **unused, size_t *count);

/* ---- Dumps ----------------------------------------------------------------------------------- */

/* Whether any of these bits of the table's mask of dumps is asked for. False for a null or refused
 * handle, and without [dumps]. For a program that may be encrypted, use the call with a build. */
OPTDEF_API bool optdef_is_dump_flag_set(const optdef_options *options, uint64_t dump_flags);

/* One build for one device. It is apart from the options, so that many builds can share them. */
typedef struct optdef_build optdef_build;

/* Flags for a build. 0 is a GPU, and a program that is not encrypted. */
#define OPTDEF_BUILD_CPU       0x1u
#define OPTDEF_BUILD_ENCRYPTED 0x2u

/* target is an id such as "gfx90a:xnack+", or empty. It and the number go into the names of dumps. */
OPTDEF_API optdef_status optdef_build_new(const char *target, uint32_t number, uint32_t flags,
                                          optdef_build **build);
OPTDEF_API optdef_status optdef_build_set_number(optdef_build *build, uint32_t number);

/* Names the kernel that is being worked on, for the names of dumps. An empty name means none. */
OPTDEF_API optdef_status optdef_build_set_kernel(optdef_build *build, const char *kernel);

OPTDEF_API void optdef_build_free(optdef_build *build);

/* Whether this build dumps any of the flags. An encrypted one dumps only what the table allows it. */
OPTDEF_API bool optdef_is_dump_flag_set_for(const optdef_options *options,
                                            const optdef_build *build, uint64_t dump_flags);

/* Gives the build the first number, from its own on, that no other build has reserved, in this process
 * or another. The empty file <prefix>_<number>.reserved marks it, unless the build dumps nothing.
 *
 * On OPTDEF_ERROR_FILE it writes the reason, if that is not null. Give it to optdef_text_free. */
OPTDEF_API optdef_status optdef_reserve_dumps(const optdef_options *options, optdef_build *build,
                                              const char **reason);

/* <prefix>_<number>[_<target>][_<kernel>]<suffix>. Give it back, unchanged, to optdef_path_free. */
OPTDEF_API optdef_status optdef_dump_path(const optdef_options *options, const optdef_build *build,
                                          const char *suffix, const char **path);
OPTDEF_API void optdef_path_free(const char *path);

/* ---- Settings -------------------------------------------------------------------------------- */

/* A table's environment variables, typed, with overrides.
 *
 * A value comes from the first of these that has one: an override, the variable, its bit in a mask
 * variable, the default. The environment is read once, and never written. Threads may share
 * settings for every call but optdef_settings_free, and see each other's changes.
 *
 * A call with a name gives OPTDEF_ERROR_UNKNOWN_ID if no setting has it, and OPTDEF_ERROR_BAD_VALUE
 * for a value that does not fit. optdef_settings_explain has the message for either.
 */
typedef struct optdef_settings optdef_settings;

/* A snapshot of the process environment. The log tells of any bad value. */
OPTDEF_API optdef_status optdef_settings_from_env(const optdef_table *table,
                                                  optdef_settings **settings);

/* A snapshot of these NAME=value strings. variables may be null if count is 0. */
OPTDEF_API optdef_status optdef_settings_from_vars(
    const optdef_table *table, const char *const *variables, size_t count,
    optdef_settings **settings);

OPTDEF_API void optdef_settings_free(optdef_settings *settings);

/* The snapshot's bad values and misspelt names. It is empty or ends in a newline, and is never
 * null. */
OPTDEF_API const char *optdef_settings_log(const optdef_settings *settings);

/* The names of all settings. */
OPTDEF_API optdef_status optdef_settings_names(const optdef_settings *settings,
                                               const char *const **names, size_t *count);

/* Gives the parser the options that the settings hold now. They must be of the parser's table. */
OPTDEF_API optdef_status optdef_parser_set_environment(optdef_parser *parser,
                                                       const optdef_settings *settings);

/* ---- Reading settings ------------------------------------------------------------------------ */

/* The value, or the default while it is unset; OPTDEF_ABSENT if there is neither. Each reads the
 * same types as the getter of that name for options. For a bad variable the status is
 * OPTDEF_ERROR_BAD_VALUE, and the value is the default, if there is one. */
OPTDEF_API optdef_status optdef_settings_get_bool(const optdef_settings *settings, const char *name,
                                                  bool *value);
OPTDEF_API optdef_status optdef_settings_get_int(const optdef_settings *settings, const char *name,
                                                 int64_t *value);
OPTDEF_API optdef_status optdef_settings_get_uint(const optdef_settings *settings, const char *name,
                                                  uint64_t *value);
OPTDEF_API optdef_status optdef_settings_get_enum(const optdef_settings *settings, const char *name,
                                                  uint32_t *value);

/* The string is a copy, since the value may change. Whenever one is written, give it back to
 * optdef_text_free. */
OPTDEF_API optdef_status optdef_settings_get_string(const optdef_settings *settings,
                                                    const char *name, const char **value);

/* The normal text of a value of any type, such as "true" for ON; OPTDEF_ABSENT while it is unset.
 * Give it back to optdef_text_free. */
OPTDEF_API optdef_status optdef_settings_get_text(const optdef_settings *settings, const char *name,
                                                  const char **text);

#define OPTDEF_ORIGIN_DEFAULT     0u /* it is unset */
#define OPTDEF_ORIGIN_ENVIRONMENT 1u /* its own variable in the snapshot */
#define OPTDEF_ORIGIN_MASK_BIT    2u /* its bit in a mask variable */
#define OPTDEF_ORIGIN_OVERRIDE    3u /* the program set it */

/* Where the value comes from. */
OPTDEF_API optdef_status optdef_settings_origin(const optdef_settings *settings, const char *name,
                                                uint32_t *origin);

typedef struct optdef_setting_value {
    uint64_t number;  /* any value but a string or a path; cast it to the setting's type */
    const char *text; /* a copy of a string or a path, for optdef_text_free; otherwise null */
    uint32_t origin;
    bool has_value;
} optdef_setting_value;

/* The read for a hot path: it takes the setting's position among the names, and needs no search.
 * Unless the value is a text, it takes no lock either. The statuses are those of the getters. */
OPTDEF_API optdef_status optdef_settings_read(const optdef_settings *settings, size_t position,
                                              optdef_setting_value *value);

/* Why the name, or the text as its value, is refused. With a null text, why its present value is.
 * OPTDEF_ABSENT if nothing is wrong. Give the message back to optdef_text_free. */
OPTDEF_API optdef_status optdef_settings_explain(const optdef_settings *settings, const char *name,
                                                 const char *text, const char **message);

/* ---- Overriding settings --------------------------------------------------------------------- */

/* Overrides the value with the text, read as if from the environment. A bad one changes nothing. */
OPTDEF_API optdef_status optdef_settings_update(const optdef_settings *settings, const char *name,
                                                const char *text);

/* Makes the variable unset, whatever the snapshot holds. */
OPTDEF_API optdef_status optdef_settings_clear(const optdef_settings *settings, const char *name);

/* Goes back to what the snapshot holds. */
OPTDEF_API optdef_status optdef_settings_reset(const optdef_settings *settings, const char *name);

/* Ends every override, also those of living guards. Call it between tests that share settings. */
OPTDEF_API optdef_status optdef_settings_reset_all(const optdef_settings *settings);

/* Holds an override in place until it is freed. The newest living guard of a setting decides its
 * value. Guards and their settings may be freed in any order. */
typedef struct optdef_guard optdef_guard;

/* Like optdef_settings_update and optdef_settings_clear, until the guard is freed. */
OPTDEF_API optdef_status optdef_settings_scoped_update(
    const optdef_settings *settings, const char *name, const char *text, optdef_guard **guard);
OPTDEF_API optdef_status optdef_settings_scoped_clear(const optdef_settings *settings,
                                                      const char *name, optdef_guard **guard);

OPTDEF_API void optdef_guard_free(optdef_guard *guard);

/* ---- What a table says ----------------------------------------------------------------------- */

/* Why this library cannot use the table, or null if it can. The string is static. */
OPTDEF_API const char *optdef_table_error(const optdef_table *table);

/* The ids of the table's options, in its order. */
OPTDEF_API optdef_status optdef_table_options(const optdef_table *table, const optdef_id **ids,
                                              size_t *count);

/* The id of the option with this name in the table, such as "opt_level". */
OPTDEF_API optdef_status optdef_table_find_id(const optdef_table *table, const char *name,
                                              optdef_id *id);

#define OPTDEF_STANDING_CURRENT     0u
#define OPTDEF_STANDING_DISCOURAGED 1u /* it works, and draws a warning */
#define OPTDEF_STANDING_DEPRECATED  2u /* likewise, and the ordinary help leaves it out */
#define OPTDEF_STANDING_IGNORED     3u /* it is accepted, and does nothing */

/* What a table says about an option. Only the library makes one, and a later version may add fields
 * at the end. Each list ends with a null pointer. */
typedef struct optdef_descriptor {
    optdef_id id;
    uint32_t info;               /* clr's info word; optdef.h has its fields */
    uint32_t type;               /* OPTDEF_TYPE_... */
    uint32_t standing;           /* OPTDEF_STANDING_... */
    const char *name;            /* "opt_level" */
    const char *help;            /* may be empty */
    const char *default_value;   /* as text; null if there is none */
    const char *bare_value;      /* what it stores when written without a value; null if nothing */
    const char *const *patterns; /* as a manual shows it: "-f[no-]inline" */
    const char *const *names;    /* what it answers to: "-finline", "-fno-inline" */
    const char *const *values;   /* the values of an enum, or the bits of a mask */
    const char *const *modes;    /* where it may be written: "compile", "link", "library" */
    const char *const *stages;   /* the stages that read it */
    int64_t min;                 /* the bounds of an integer; 0 for other types */
    uint64_t max;
    bool is_cached;              /* whether it counts in the cache keys of those stages */
    bool is_privileged;          /* whether OPTDEF_UNTRUSTED refuses it */
    const char *c_name;          /* its name in generated sources */
    optdef_id alias_of;          /* the target of a true alias, or 0 */
    uint32_t family;             /* the innermost optdef_family that it belongs to, or 0 */
    const char *const *tags;     /* the names of its tags */
} optdef_descriptor;

/* Give the result back to optdef_descriptor_free. */
OPTDEF_API optdef_status optdef_table_describe(const optdef_table *table, optdef_id id,
                                               const optdef_descriptor **descriptor);
OPTDEF_API void optdef_descriptor_free(const optdef_descriptor *descriptor);

/* Which options the help lists. Each audience has those of the one before, too. */
#define OPTDEF_AUDIENCE_PUBLIC   0u /* the public options that are in use */
#define OPTDEF_AUDIENCE_SUPPORT  1u /* the support options */
#define OPTDEF_AUDIENCE_PRODUCT  2u /* deprecated and ignored options */
#define OPTDEF_AUDIENCE_INTERNAL 3u /* the internal options */

/* The help for a terminal of so many columns. Give it back to optdef_text_free. */
OPTDEF_API optdef_status optdef_help(const optdef_table *table, uint32_t audience, size_t columns,
                                     const char **text);

/* ---- For generated sources ------------------------------------------------------------------- */

/* The newest format of generated sources that this library reads. It reads all earlier ones too. */
#define OPTDEF_GENERATED_FORMAT 2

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
OPTDEF_API const void *optdef_variables(const optdef_options *options, const optdef_table *table);

/* The same for an accessor of a view or a state, if that may read the variable of this id. */
OPTDEF_API optdef_status optdef_variables_to_read(
    const optdef_options *options, const optdef_table *table, optdef_id id, const void **variables);

#ifdef __cplusplus
}
#endif

#endif /* OPTDEF_TABLE_H */
