/* A typed reader of WGSL, with no optimiser. It checks the caller's text for every dialect, and
 * rewrites it for naga and Tint. It also words each declaration in GLSL as it goes, for
 * compiler/glsl.h to print. It takes each declaration for the caller's, and so clamps its indices,
 * unless the composer marked it `@library`. */
#ifndef PFX_CORE_TRANSLATOR_TRANSLATE_H
#define PFX_CORE_TRANSLATOR_TRANSLATE_H

#include "core/base/arena.h"

/* Checks the caller's own WGSL, alone, so that an error has their line, column and names.
 * Resource variables need no @group or @binding. `features` are the device's pfx_feature bits. */
pfx_status pfx_check_wgsl(const char *wgsl, uint32_t features);

typedef struct pfx_portability {
    const char *prefix; /* Starts each name in the text. */
    const char *entry;  /* The function that every invocation runs first. */
    bool hides_zeros;   /* From SwiftShader's optimiser, in the library's functions too. */
} pfx_portability;

/* The same WGSL, with the caller's declarations written so that naga and Tint give them the meaning
 * that they have in our GLSL. */
pfx_status pfx_portable_wgsl(pfx_arena *arena, const char *wgsl, const pfx_portability *how,
                             const char **portable);

#endif
