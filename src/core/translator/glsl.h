/* A typed translator from WGSL to GLSL, or to plainer WGSL, with no optimiser. It takes each
 * declaration for the caller's, and so clamps its indices, unless the composer marked it
 * `@library`. */
#ifndef PFX_GLSL_GLSL_H
#define PFX_GLSL_GLSL_H

#include "core/base/arena.h"

/* Checks the caller's own WGSL, alone, so that an error has their line, column and names.
 * Resource variables need no @group or @binding. `features` are the device's pfx_feature bits. */
pfx_status pfx_check_wgsl(const char *wgsl, uint32_t features);

typedef struct pfx_glsl {
    const char *text;
    /* The scalars and members in the values that it names. Compilers take values apart, so their
     * work grows with this, and not only with the text. */
    uint64_t bulk;
} pfx_glsl;

/* A whole Vulkan 1.1 compute shader: the one @compute function and what it reaches. */
pfx_status pfx_glsl_kernel(pfx_arena *arena, const char *wgsl, pfx_glsl *glsl);

/* The same for a driver that goes on to Metal, and a grid of one workgroup along z. */
pfx_status pfx_glsl_kernel_for_metal(pfx_arena *arena, const char *wgsl, pfx_glsl *glsl);

/* Every declaration under its own name, to paste after the caller's #version line. `prefix`
 * starts each name in `wgsl`. */
pfx_status pfx_glsl_library(pfx_arena *arena, const char *wgsl, const char *prefix,
                            const char **glsl);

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
