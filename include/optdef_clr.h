/* What the options.cpp of `optdef generate --lang clr` calls. Other programs have no use for it.
 *
 * clr keeps its options in strings and vectors of its own, so a parse hands each result straight to
 * them and keeps nothing. */

#ifndef OPTDEF_CLR_H
#define OPTDEF_CLR_H

#include "optdef_table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Bytes with no terminator, lent for one call. bytes is null for an absent string. */
typedef struct optdef_clr_text {
    const char *bytes;
    size_t size;
} optdef_clr_text;

/* An option that was seen, or whose variable has changed. */
typedef struct optdef_clr_option {
    size_t position;      /* in the table */
    bool is_seen;
    uint64_t number;      /* for a field that is not a string */
    optdef_clr_text text; /* for one that is */
} optdef_clr_option;

#define OPTDEF_CLR_SINK_CLANG     0u
#define OPTDEF_CLR_SINK_CLC       1u
#define OPTDEF_CLR_SINK_LLVM      2u
#define OPTDEF_CLR_SINK_FINALIZER 3u

/* Takes the results of a parse. No function may be null, or throw. */
typedef struct optdef_clr_receiver {
    void (*option)(void *context, const optdef_clr_option *option);
    /* The three sizes of -wgs, if it was seen. */
    void (*work_group_size)(void *context, const int32_t *sizes);
    /* The next arguments of a sink. A long sink takes several calls, and an empty one none. */
    void (*arguments)(void *context, uint32_t sink, const optdef_clr_text *items, size_t count);
    /* The errors, or else the warnings and the help. An empty log takes no call. */
    void (*log)(void *context, const optdef_clr_text *log);
} optdef_clr_receiver;

/* Parses the size bytes at text in the mode "compile" or "link", and returns whether they were
 * accepted. A refusal gives the receiver only the log. */
OPTDEF_API bool optdef_clr_parse(const optdef_table *table, const char *text, size_t size,
                                 bool is_link, const optdef_clr_receiver *receiver, void *context);

/* Like optdef_clr_parse, but the log of an accepted string is not written, which is most of the
 * work if it has a warning. *has_log tells whether optdef_clr_parse could give one. */
OPTDEF_API bool optdef_clr_parse_deferring_log(const optdef_table *table, const char *text,
                                               size_t size, bool is_link,
                                               const optdef_clr_receiver *receiver, void *context,
                                               bool *has_log);

/* Like optdef_dump_path, from its parts. An empty target or kernel is left out. */
OPTDEF_API optdef_status optdef_clr_dump_path(
    const char *prefix, uint32_t number, const char *target, const char *kernel, const char *suffix,
    const char **path);

#ifdef __cplusplus
}
#endif

#endif /* OPTDEF_CLR_H */
