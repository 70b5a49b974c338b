/* Opens, uses and closes the plug-in argv[1], argv[2] times. */

#include <dlfcn.h>

#include "../check.h"

int main(int argc, char **argv) {
    CHECK(argc == 3);
    for (int round = atoi(argv[2]); round > 0; round--) {
        void *plugin = dlopen(argv[1], RTLD_NOW);
        unsigned (*unroll)(const char *);
        CHECK(plugin != NULL);
        *(void **)&unroll = dlsym(plugin, "library_unroll");
        CHECK(unroll("--unroll=8") == 8 && dlclose(plugin) == 0);
        /* A plug-in that stayed loaded would prove nothing. */
        CHECK(dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == NULL);
    }
    return 0;
}
