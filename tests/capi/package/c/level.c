#include "pack_options.h"

unsigned pack_level(const char *text) {
    optdef_options *options = pack_parse(text, 0);
    const unsigned level = pack_get(options)->level;
    optdef_free(options);
    return level;
}
