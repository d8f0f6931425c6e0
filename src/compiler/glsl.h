/* GLSL for text from the composer. This much of the compiler needs no glslang. */
#ifndef PFX_COMPILER_GLSL_H
#define PFX_COMPILER_GLSL_H

#include "core/base/arena.h"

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

#endif
