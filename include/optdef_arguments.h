/* The options as they were written, in order, and a driver's queries. optdef.h includes this file.
 *
 *     const optdef_key levels[] = {TOY_ID_O0, TOY_FAMILY_OPTIMIZE};
 *     optdef_argument last;
 *     if (optdef_last(options, levels, 2, &last) == OPTDEF_OK) use(last.id, last.value);
 *
 * No call here allocates, apart from optdef_argument_strings. One that finds nothing returns
 * OPTDEF_ABSENT. Arguments from the environment and from response files are among the others.
 */

#include "optdef.h"

#ifndef OPTDEF_ARGUMENTS_H
#define OPTDEF_ARGUMENTS_H

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t optdef_family;
typedef uint32_t optdef_tag;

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

/* ---- In order -------------------------------------------------------------------------------- */

/* Each moves the struct on to the next argument. Set its position to 0 to start:
 *
 *     optdef_argument argument = {0};
 *     while (optdef_next_argument(options, &argument) == OPTDEF_OK) use(&argument);
 */
optdef_status optdef_next_argument(const optdef_options *options, optdef_argument *argument);

/* The next of the wanted ones. This claims none. */
optdef_status optdef_next_of(const optdef_options *options, const optdef_key *wanted, size_t count,
                             optdef_argument *argument);

/* The next that nobody has claimed. One that the table stores, forwards or ignores needs no
 * claim. */
optdef_status optdef_next_unclaimed(const optdef_options *options, optdef_argument *argument);

/* ---- Queries that claim all the arguments that they are asked about -------------------------- */

/* The last of the wanted arguments. */
optdef_status optdef_last(const optdef_options *options, const optdef_key *wanted, size_t count,
                          optdef_argument *argument);

/* Every value of the wanted arguments, in order. It copies at most capacity spans, and counts them
 * all. items may be null if capacity is 0. */
optdef_status optdef_values(const optdef_options *options, const optdef_key *wanted, size_t count,
                            optdef_span *items, size_t capacity, size_t *total);

/* Which of the two came last. A use with no- gives the opposite. If neither was written, is_on
 * keeps its value, so it can hold the default. */
optdef_status optdef_flag(const optdef_options *options, optdef_key on, optdef_key off,
                          bool *is_on);

/* ---- One argument, which must come from these options ---------------------------------------- */

/* Whether it is one of the wanted. This claims nothing. */
optdef_status optdef_argument_is(const optdef_options *options, const optdef_argument *argument,
                                 const optdef_key *wanted, size_t count, bool *is_wanted);

/* Notes that the program has dealt with it. */
optdef_status optdef_argument_claim(const optdef_options *options, const optdef_argument *argument);

/* Copies the spans of its values, but at most capacity of them. */
optdef_status optdef_argument_values(const optdef_options *options, const optdef_argument *argument,
                                     optdef_span *items, size_t capacity);

#define OPTDEF_STRINGS_VALUES   1u /* its values */
#define OPTDEF_STRINGS_WORDS    2u /* its words as they were written, without their quotes */
#define OPTDEF_STRINGS_RENDERED 3u /* its words for another tool: an alias as its target */

/* Terminated strings, followed by a null pointer. count may be null. */
optdef_status optdef_argument_strings(const optdef_options *options,
                                      const optdef_argument *argument, uint32_t which,
                                      const char *const **strings, size_t *count);

#ifdef __cplusplus
}
#endif

#endif /* OPTDEF_ARGUMENTS_H */
