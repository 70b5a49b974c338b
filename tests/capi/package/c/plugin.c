unsigned pack_level(const char *text);

/* MinGW is left to export what it finds, to show that optdef's symbols are not among it. */
#ifdef _MSC_VER
__declspec(dllexport)
#endif
unsigned plugin_level(const char *text) {
    return pack_level(text);
}
