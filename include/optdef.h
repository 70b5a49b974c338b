/* optdef for C99 and C++: the build options of OpenCL and hiprtc, and tables of your own.
 *
 *     optdef_options *options = optdef_parse("-cl-std=CL2.0 -save-temps", 0);
 *     if (!optdef_ok(options)) fputs(optdef_log(options), stderr);
 *     if (optdef_is_dump_flag_set(options, OPTDEF_DUMP_ISA)) dump_isa();
 *     optdef_free(options);
 *
 * Strings are terminated bytes. On Unix they need not be UTF-8. A null string is the empty string.
 * The library copies what it keeps.
 *
 * A handle owns the strings and arrays that it hands out. They stay valid and unchanged until it is
 * freed, even after a merge.
 *
 * Threads may share a handle for every call that takes it as const. A call that changes or frees it
 * needs it alone. There is nothing to set up or tear down. No thread may change the environment
 * during a call that reads it.
 *
 * A function that returns a status writes its results only if that is OPTDEF_OK.
 */

#ifndef OPTDEF_H
#define OPTDEF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "optdef_tables.h"
#include "optdef_version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The result of a parse. */
typedef struct optdef_options optdef_options;

/* These take the constants of optdef_tables.h, or of a generated header. Each belongs to one
 * table. */
typedef uint32_t optdef_id;    /* OPTDEF_OPENCL_ID_... or OPTDEF_HIP_ID_... */
typedef uint32_t optdef_mode;  /* OPTDEF_OPENCL_MODE_... */
typedef uint32_t optdef_sink;  /* OPTDEF_OPENCL_SINK_... or OPTDEF_HIP_SINK_... */
typedef uint32_t optdef_stage; /* OPTDEF_OPENCL_STAGE_... or OPTDEF_HIP_STAGE_... */

/* ---- Statuses -------------------------------------------------------------------------------- */

/* Errors are negative. A later version may have more of them. */
typedef int32_t optdef_status;

#define OPTDEF_OK                 0
#define OPTDEF_ABSENT             1    /* no error, and no value either */
#define OPTDEF_ERROR_NULL         (-1) /* a handle, or the place for a result, is null */
#define OPTDEF_ERROR_REFUSED      (-2) /* the parse failed; see optdef_log */
#define OPTDEF_ERROR_UNKNOWN_ID   (-3) /* the table has no such option, sink or stage */
#define OPTDEF_ERROR_WRONG_TYPE   (-4) /* the option has no variable of this type */
#define OPTDEF_ERROR_WRONG_TABLE  (-5) /* the call is not for this table, or mixes two tables */
#define OPTDEF_ERROR_BAD_ARGUMENT (-6) /* a flag, table or unit is unknown */
#define OPTDEF_ERROR_INTERNAL     (-7) /* a fault in optdef */
#define OPTDEF_ERROR_BAD_TABLE    (-8) /* a generated table is too new; see optdef_table_error */
#define OPTDEF_ERROR_BAD_VALUE    (-9) /* a value does not fit its setting, or its quoting */

/* A few words on any status. The string is static. */
const char *optdef_status_message(optdef_status status);

/* ---- Parsing --------------------------------------------------------------------------------- */

/* Flags for a parse. 0 is OpenCL's compile mode, in a product build, without the environment. */
#define OPTDEF_PARSE_LINK        0x1u /* the options of clLinkProgram */
#define OPTDEF_PARSE_INTERNAL    0x2u /* an internal build: internal options, and every dump */
#define OPTDEF_PARSE_ENVIRONMENT 0x4u /* add AMD_OCL_BUILD_OPTIONS and its kin, as they are now */
#define OPTDEF_PARSE_HIP         0x8u /* the options of hiprtc, which has no link mode */

/* For strings that other people wrote: refuses each option that can load code or write files. */
#define OPTDEF_UNTRUSTED 0x10u

/* Replaces each word @file by the words in that file. */
#define OPTDEF_PARSE_RESPONSE_FILES 0x20u

/* Parses a command string. The result is never null, and has to be freed even if it is a refusal.
 * Unknown flags give a refusal too. A refused handle answers only optdef_ok, optdef_log and
 * optdef_diagnostics. */
optdef_options *optdef_parse(const char *text, uint32_t flags);

/* The same, with the options of an application profile. They come after AMD_OCL_BUILD_OPTIONS and
 * before AMD_OCL_BUILD_OPTIONS_APPEND. -ignore-env in the text turns off all three, and
 * a link reads no profile. */
optdef_options *optdef_parse_with_profile(const char *text, const char *profile, uint32_t flags);

/* Parses an array, such as the one that hiprtcCompileProgram receives. No element is split or
 * unquoted. args may be null if count is 0. */
optdef_options *optdef_parse_args(const char *const *args, size_t count, uint32_t flags);

/* A copy with a life of its own. Null gives null. */
optdef_options *optdef_clone(const optdef_options *options);

/* Frees the handle and all that it has handed out. Null is ignored. */
void optdef_free(optdef_options *options);

/* Whether the options were accepted. False for null. */
bool optdef_ok(const optdef_options *options);

/* The errors, the warnings, and the help that -h asks for. It is empty or ends in a newline, and is
 * never null. */
const char *optdef_log(const optdef_options *options);

/* The caller's string, as CL_PROGRAM_BUILD_OPTIONS returns it. An array is joined by spaces. */
optdef_status optdef_raw(const optdef_options *options, const char **text);

/* ---- Options, by id -------------------------------------------------------------------------- */

/* Whether the option was written, set by another, or merged in. */
optdef_status optdef_is_seen(const optdef_options *options, optdef_id id, bool *seen);

/* Whether the option itself was written. */
optdef_status optdef_is_written(const optdef_options *options, optdef_id id, bool *written);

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

/* Only generated tables have these. Read them from the table's struct. */
#define OPTDEF_TYPE_BOOL_LIST   9u
#define OPTDEF_TYPE_INT_LIST    10u
#define OPTDEF_TYPE_STRING_LIST 11u
#define OPTDEF_TYPE_ENUM_LIST   12u
#define OPTDEF_TYPE_MASK_LIST   13u
#define OPTDEF_TYPE_CHAR_LIST   14u

/* A getter returns OPTDEF_ABSENT for a variable that has no default and was not set. */
optdef_status optdef_get_bool(const optdef_options *options, optdef_id id, bool *value);
optdef_status optdef_get_int(const optdef_options *options, optdef_id id, int64_t *value);
optdef_status optdef_get_uint(const optdef_options *options, optdef_id id, uint64_t *value);
optdef_status optdef_get_string(const optdef_options *options, optdef_id id, const char **value);

/* Gives a constant such as OPTDEF_OPENCL_CL_STD_CL2_0. Compare it only for equality. */
optdef_status optdef_get_enum(const optdef_options *options, optdef_id id, uint32_t *value);

/* Copies at most capacity items, and counts them all. items may be null if capacity is 0. */
optdef_status optdef_get_uint_list(const optdef_options *options, optdef_id id, uint64_t *items,
                                   size_t capacity, size_t *count);

/* ---- Sinks and cache keys -------------------------------------------------------------------- */

/* The arguments for a later tool, followed by a null pointer. count may be null. */
optdef_status optdef_sink_args(const optdef_options *options, optdef_sink sink,
                               const char *const **args, size_t *count);

#define OPTDEF_CACHE_KEY_SIZE 32

/* The SHA-256 of all that the stage and those before it may read. It covers options only: add your
 * sources, target and compiler. */
optdef_status optdef_cache_key(const optdef_options *options, optdef_stage stage,
                               uint8_t key[OPTDEF_CACHE_KEY_SIZE]);

/* ---- Builds and dumps ------------------------------------------------------------------------ */

/* Whether any of the OPTDEF_DUMP_... flags is asked for. False for a null or refused handle. For a
 * program that may be encrypted, use optdef_is_dump_flag_set_for. */
bool optdef_is_dump_flag_set(const optdef_options *options, uint32_t dump_flags);

/* One build for one device. It is apart from the options, so that many builds can share them. */
typedef struct optdef_build optdef_build;

/* Flags for a build. 0 is a GPU, and a program that is not encrypted. */
#define OPTDEF_BUILD_CPU       0x1u
#define OPTDEF_BUILD_ENCRYPTED 0x2u

/* target is an id such as "gfx90a:xnack+". The number keeps the dumps of two builds apart. */
optdef_status optdef_build_new(const char *target, uint32_t number, uint32_t flags,
                               optdef_build **build);
optdef_status optdef_build_set_number(optdef_build *build, uint32_t number);

/* Names the kernel that is being worked on, for the names of dumps. An empty name means none. */
optdef_status optdef_build_set_kernel(optdef_build *build, const char *kernel);

/* Null is ignored. */
void optdef_build_free(optdef_build *build);

/* Whether this build dumps any of the flags. An encrypted one dumps only OPTDEF_DUMP_ENCRYPTED.
 * False for a null or refused handle. */
bool optdef_is_dump_flag_set_for(const optdef_options *options, const optdef_build *build,
                                 uint32_t dump_flags);

/* <prefix>_<number>_<target>[_<kernel>]<suffix>. Give it back, unchanged, to optdef_path_free. */
optdef_status optdef_dump_path(const optdef_options *options, const optdef_build *build,
                               const char *suffix, const char **path);

/* Null is ignored. */
void optdef_path_free(const char *path);

/* The size from -wgs. Without it, a GPU has 256, 1, 1 and a CPU OPTDEF_ABSENT. OpenCL only. */
optdef_status optdef_work_group_size(const optdef_options *options, const optdef_build *build,
                                     uint32_t size[3]);

/* An estimate of the vector registers for each work-item; OPTDEF_ABSENT for a CPU. OpenCL only. */
optdef_status optdef_available_registers(const optdef_options *options, const optdef_build *build,
                                         uint32_t *registers);

/* ---- Comparing and merging ------------------------------------------------------------------- */

/* Whether the variables and the sinks are equal. Options of two tables never are. */
optdef_status optdef_equal(const optdef_options *a, const optdef_options *b, bool *equal);

/* The same without the sinks of the front ends, as a link compares its inputs. OpenCL only. */
optdef_status optdef_equal_ignoring_frontend(const optdef_options *a, const optdef_options *b,
                                             bool *equal);

/* Copies the variables that other has seen. The raw text and the sinks stay as they are. Merging a
 * handle with itself changes nothing. */
optdef_status optdef_merge(optdef_options *options, const optdef_options *other);

/* The kinds of input to a link. */
#define OPTDEF_UNIT_OBJECT  1u
#define OPTDEF_UNIT_LIBRARY 2u

/* Merges the options of a link into those of one of its inputs. A library takes them only if it was
 * made with -enable-link-options. OpenCL only. */
optdef_status optdef_merge_link(optdef_options *options, const optdef_options *link, uint32_t unit);

/* ---- Descriptors ----------------------------------------------------------------------------- */

#define OPTDEF_TABLE_OPENCL 1u
#define OPTDEF_TABLE_HIP    2u

/* The ids of a table's options, in its order. The array is static. count may be null. */
optdef_status optdef_table_ids(uint32_t table, const optdef_id **ids, size_t *count);

/* The id of the option with this name in the table, such as "cl_std". */
optdef_status optdef_find_id(uint32_t table, const char *name, optdef_id *id);

#define OPTDEF_STANDING_CURRENT     0u
#define OPTDEF_STANDING_DISCOURAGED 1u /* it works, and draws a warning */
#define OPTDEF_STANDING_DEPRECATED  2u /* likewise, and the ordinary help leaves it out */
#define OPTDEF_STANDING_IGNORED     3u /* it is accepted, and does nothing */

/* What a table says about an option. Only the library makes one, and a later version may add fields
 * at the end. Each list ends with a null pointer. */
typedef struct optdef_descriptor {
    optdef_id id;
    uint32_t info;               /* the info word; see OPTDEF_INFO_... */
    uint32_t type;               /* OPTDEF_TYPE_... */
    uint32_t standing;           /* OPTDEF_STANDING_... */
    const char *name;            /* "cl_std" */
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
optdef_status optdef_describe(optdef_id id, const optdef_descriptor **descriptor);

/* Null is ignored. */
void optdef_descriptor_free(const optdef_descriptor *descriptor);

/* The info word, in clr's bit positions. Test a field as (info & ..._MASK) == value. */
#define OPTDEF_INFO_TYPE_MASK             0x0003fu
#define OPTDEF_INFO_TYPE_BOOL             0x00000u
#define OPTDEF_INFO_TYPE_I32              0x00001u
#define OPTDEF_INFO_TYPE_U32              0x00002u
#define OPTDEF_INFO_TYPE_STRING           0x00003u
#define OPTDEF_INFO_TYPE_CHAR             0x00004u
#define OPTDEF_INFO_VALUE_MASK            0x000c0u
#define OPTDEF_INFO_VALUE_OPTIONAL        0x00000u
#define OPTDEF_INFO_VALUE_REQUIRED        0x00040u
#define OPTDEF_INFO_VALUE_DISALLOWED      0x00080u
#define OPTDEF_INFO_FORM_MASK             0x00300u
#define OPTDEF_INFO_FORM_PLAIN            0x00000u
#define OPTDEF_INFO_FORM_F                0x00100u
#define OPTDEF_INFO_FORM_M                0x00200u
#define OPTDEF_INFO_FORM_W                0x00300u
#define OPTDEF_INFO_VISIBILITY_MASK       0x60000u
#define OPTDEF_INFO_VISIBILITY_PUBLIC     0x00000u
#define OPTDEF_INFO_VISIBILITY_SUPPORT    0x20000u
#define OPTDEF_INFO_VISIBILITY_INTERNAL   0x40000u

/* These are single bits. */
#define OPTDEF_INFO_GROUP_RUNTIME         0x00400u
#define OPTDEF_INFO_GROUP_FRONT_END       0x00800u
#define OPTDEF_INFO_GROUP_LINK_EXECUTABLE 0x01000u
#define OPTDEF_INFO_GROUP_LINK_LIBRARY    0x02000u
#define OPTDEF_INFO_SEPARATOR_NONE        0x04000u
#define OPTDEF_INFO_SEPARATOR_EQUALS      0x08000u
#define OPTDEF_INFO_SEPARATOR_SPACE       0x10000u
#define OPTDEF_INFO_ALIAS                 0x80000u

#ifdef __cplusplus
}
#endif

#include "optdef_arguments.h"
#include "optdef_parser.h"
#include "optdef_settings.h"
#include "optdef_text.h"

#endif /* OPTDEF_H */
