/* Settings: a table's environment variables, typed, with overrides.
 *
 * A value comes from the first of these that has one: an override, the variable, its bit in a mask
 * variable, the default. The environment is read once, and never written. Threads may share
 * settings for every call but optdef_settings_free, and see each other's changes.
 *
 * A call with a name gives OPTDEF_ERROR_UNKNOWN_ID if no setting has it, and OPTDEF_ERROR_BAD_VALUE
 * for a value that does not fit. optdef_settings_explain has the message for either.
 */

#ifndef OPTDEF_SETTINGS_H
#define OPTDEF_SETTINGS_H

#include "optdef_table.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct optdef_settings optdef_settings;

/* A snapshot of the process environment. The log tells of any bad value. */
OPTDEF_API optdef_status optdef_settings_from_env(const optdef_table *table,
                                                  optdef_settings **settings);

/* A snapshot of these NAME=value strings. variables may be null if count is 0. */
OPTDEF_API optdef_status optdef_settings_from_vars(
    const optdef_table *table, const char *const *variables, size_t count,
    optdef_settings **settings);

/* Null is ignored. */
OPTDEF_API void optdef_settings_free(optdef_settings *settings);

/* The snapshot's bad values and misspelt names. It is empty or ends in a newline, and is never
 * null. */
OPTDEF_API const char *optdef_settings_log(const optdef_settings *settings);

/* The names of all settings, followed by a null pointer. count may be null. */
OPTDEF_API optdef_status optdef_settings_names(const optdef_settings *settings,
                                               const char *const **names, size_t *count);

/* Gives the parser the options that the settings hold now. They must be of the parser's table. */
OPTDEF_API optdef_status optdef_parser_set_environment(optdef_parser *parser,
                                                       const optdef_settings *settings);

/* ---- Reading --------------------------------------------------------------------------------- */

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

/* ---- Overriding ------------------------------------------------------------------------------ */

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

/* Null is ignored. */
OPTDEF_API void optdef_guard_free(optdef_guard *guard);

#ifdef __cplusplus
}
#endif

#endif /* OPTDEF_SETTINGS_H */
