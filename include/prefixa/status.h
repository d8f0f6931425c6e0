/* Errors, and the mark that every public function has. */
#ifndef PREFIXA_STATUS_H
#define PREFIXA_STATUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define PFX_LINKAGE extern "C"
#else
#define PFX_LINKAGE
#endif

#if defined(_WIN32) && defined(PFX_BUILDING)
#define PFX_API PFX_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define PFX_API PFX_LINKAGE __attribute__((visibility("default")))
#else
#define PFX_API PFX_LINKAGE
#endif

typedef enum pfx_code {
    PFX_OK,
    PFX_ERROR_ARGUMENT,    /* The call is wrong on any device. */
    PFX_ERROR_SHADER,      /* The caller's WGSL is wrong. The message starts "line:column: ". */
    PFX_ERROR_UNSUPPORTED, /* This device or build lacks something that the call needs. */
    PFX_ERROR_LIMIT,       /* Too large. The message names the largest that fits. */
    PFX_ERROR_NO_DEVICE,
    PFX_ERROR_MEMORY, /* Out of host or GPU memory. The device stays usable. */
    PFX_ERROR_DEVICE_LOST,
    PFX_ERROR_DRIVER,
} pfx_code;

/* Returned by value, so that errors need no allocation and no state shared between threads. */
typedef struct pfx_status {
    pfx_code code;
    char message[508]; /* The cause and the fix. Empty for PFX_OK. */
} pfx_status;

#endif
