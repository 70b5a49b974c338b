#include <stdio.h>

unsigned plugin_level(const char *text);

int main(void) {
    printf("level %u\n", plugin_level("-l3"));
    return 0;
}
