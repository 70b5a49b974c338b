/* system.def.toml after the system's headers, as C and as C++. It is only compiled. */

#ifdef _WIN32
#include <winsock2.h>

#include <windows.h>
#else
#include <net/if.h>
#include <signal.h>
#include <sys/sysmacros.h>
#include <termios.h>
#endif

/* As X11 defines them. */
#define None 0L
#define Always 2
#define Success 0
#define Status int

#ifdef __cplusplus
#include "system_options.hpp"

bool in_cpp(const system_options::Options &options) {
    return options.is_seen(system_options::Id::B0_).value() && options.variables().near_();
}
#endif

#include "system_options.c"

/* The macros are back, and the names that the generator knows of can be written. */
Status uses(const system_variables *v) {
    return v->sa_handler_ && v->si_pid_ && v->interface_ && v->pascal_ ? Always : Success;
}
