/* The version of these headers, and that of the library which a program has loaded. Before 1.0, the
 * two work together only if their major and minor numbers are the same. */
#ifndef PREFIXA_VERSION_H
#define PREFIXA_VERSION_H

#include <prefixa/status.h>

/* The build reads these three lines. */
#define PFX_VERSION_MAJOR 0
#define PFX_VERSION_MINOR 1
#define PFX_VERSION_PATCH 0

/* One number that rises with each release: #if PFX_VERSION >= PFX_MAKE_VERSION(0, 1, 0) */
#define PFX_MAKE_VERSION(major, minor, patch) (1000000 * (major) + 1000 * (minor) + (patch))
#define PFX_VERSION PFX_MAKE_VERSION(PFX_VERSION_MAJOR, PFX_VERSION_MINOR, PFX_VERSION_PATCH)

/* The library's own PFX_VERSION, and the same as "MAJOR.MINOR.PATCH". */
PFX_API uint32_t pfx_version(void);
PFX_API const char *pfx_version_string(void);

#endif
