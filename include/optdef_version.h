/* The version of optdef. optdef.h includes this file. */

#ifndef OPTDEF_VERSION_H
#define OPTDEF_VERSION_H

/* That of the headers. The number is 10000 * major + 100 * minor + patch. */
#define OPTDEF_VERSION_MAJOR  0
#define OPTDEF_VERSION_MINOR  1
#define OPTDEF_VERSION_PATCH  0
#define OPTDEF_VERSION_NUMBER 200
#define OPTDEF_VERSION        "0.2.0"

#ifdef __cplusplus
extern "C" {
#endif

/* That of the library, in the form of OPTDEF_VERSION. The string is static. */
const char *optdef_version(void);

#ifdef __cplusplus
}
#endif

#endif /* OPTDEF_VERSION_H */
