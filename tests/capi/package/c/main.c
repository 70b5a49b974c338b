#include <stdio.h>

#include "hip_options.h"
#include "pack_options.h"

int main(void) {
    optdef_options *pack = pack_parse("a b", 0);
    optdef_options *hip = hip_parse("--offload-arch=gfx90a", 0);
    const pack_variables *variables = pack_get(pack);
    printf("level %u, %s, %s\n", (unsigned)variables->level, variables->inputs.items[1],
           hip_get(hip)->offload_arch);
    optdef_free(pack);
    optdef_free(hip);
    return 0;
}
