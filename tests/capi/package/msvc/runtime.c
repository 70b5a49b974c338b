/* The little of Microsoft's C runtime that is not in a DLL, and that Rust and the test programs
 * need. With this and MinGW's import libraries, code that was compiled for MSVC links and runs. */

#pragma comment(lib, "msvcrt-imports.lib")
#pragma comment(lib, "ntdll-imports.lib")

int _fltused;

/* Only the address of this is used, in the type of a panic. */
const void *type_info_vftable;
#pragma comment(linker, "/alternatename:??_7type_info@@6B@=type_info_vftable")

/* Thread-local storage, as the PE format lays it out. */
#pragma section(".tls", read, write)
#pragma section(".tls$ZZZ", read, write)
#pragma section(".CRT$XLA", read)
#pragma section(".CRT$XLZ", read)
__declspec(allocate(".tls")) char tls_start;
__declspec(allocate(".tls$ZZZ")) char tls_end;
__declspec(allocate(".CRT$XLA")) const void *const before_callbacks = 0;
__declspec(allocate(".CRT$XLZ")) const void *const after_callbacks = 0;
unsigned long _tls_index;
const struct {
    const void *start, *end, *index, *callbacks;
    unsigned long zero_fill, characteristics;
} _tls_used = {&tls_start, &tls_end, &_tls_index, &before_callbacks + 1, 0, 0};

int _DllMainCRTStartup(void) { return 1; }

int main(int argc, char **argv);
void exit(int status);
int __getmainargs(int *argc, char ***argv, char ***environment, int expand, int *mode);

/* A DLL has no main. */
#pragma comment(linker, "/alternatename:main=_DllMainCRTStartup")

void mainCRTStartup(void) {
    int argc, mode = 0;
    char **argv, **environment;
    __getmainargs(&argc, &argv, &environment, 0, &mode);
    exit(main(argc, argv));
}
