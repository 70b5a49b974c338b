/* Diagnostics as data, the effective options, and help. optdef.h includes this file. */

#include "optdef.h"

#ifndef OPTDEF_TEXT_H
#define OPTDEF_TEXT_H

#ifdef __cplusplus
extern "C" {
#endif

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

/* The diagnostics of the log, followed by a null pointer. A refused handle answers this too. count
 * may be null. */
optdef_status optdef_diagnostics(const optdef_options *options,
                                 const optdef_diagnostic *const **diagnostics, size_t *count);

/* All the options in their canonical form, with those from the environment, a profile and response
 * files. It is the string to store in a binary: parsed alone, it gives an equal result. A merge
 * does not change it.
 *
 * quoting is an OPTDEF_QUOTING_..., or 0 for the table's. If it cannot say one of the values, the
 * result is OPTDEF_ERROR_BAD_VALUE. */
optdef_status optdef_effective_string(const optdef_options *options, uint32_t quoting,
                                      const char **text);

/* The same as an array, followed by a null pointer. count may be null. */
optdef_status optdef_effective_args(const optdef_options *options, const char *const **args,
                                    size_t *count);

/* Which options the help lists. Each audience has those of the one before, too. */
#define OPTDEF_AUDIENCE_PUBLIC   0u /* the public options that are in use */
#define OPTDEF_AUDIENCE_SUPPORT  1u /* the support options */
#define OPTDEF_AUDIENCE_PRODUCT  2u /* deprecated and ignored options */
#define OPTDEF_AUDIENCE_INTERNAL 3u /* the internal options */

/* The help for a terminal of so many columns. Give it back to optdef_text_free. */
optdef_status optdef_help(const optdef_table *table, uint32_t audience, size_t columns,
                          const char **text);

/* Frees a string that a call has given away, a dump path included. It must be unchanged.
 * Null is ignored. */
void optdef_text_free(const char *text);

#ifdef __cplusplus
}
#endif

#endif /* OPTDEF_TEXT_H */
