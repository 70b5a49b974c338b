/* A runtime's whole job, for the size of a program: with the bundled OpenCL table, or with the same
 * table as generated sources. */

#include <stdio.h>

#ifdef GENERATED
#include "opencl_options.h"
#define PARSE opencl_parse
#else
#include "optdef.h"
#define PARSE optdef_parse
#endif

int main(int argc, char **argv) {
    optdef_options *options = PARSE(argc > 1 ? argv[1] : "", OPTDEF_PARSE_ENVIRONMENT);
    const char *const *args;
    fputs(optdef_log(options), stderr);
    if (optdef_sink_args(options, OPTDEF_OPENCL_SINK_CLANG, &args, NULL) == OPTDEF_OK) {
        for (; *args != NULL; args++) printf("%s ", *args);
    }
    puts(optdef_is_dump_flag_set(options, OPTDEF_DUMP_ISA) ? "dump" : "no dump");
    optdef_free(options);
    return 0;
}
