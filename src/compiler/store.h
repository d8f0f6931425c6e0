/* Entries of the caller's store of compiled kernels.
 *
 * An entry holds in full the subject that it was made from, and a checksum. Its name is only a hash
 * of the subject, so a clash of names, like any stale or damaged entry, is just a miss. */
#ifndef PFX_COMPILER_STORE_H
#define PFX_COMPILER_STORE_H

#include "compiler/spirv.h"

typedef struct pfx_compiled {
    const char *name;
    pfx_bytes subject; /* All that the rest was made from. */
    pfx_bytes spirv;
    pfx_bytes driver_data; /* Of a VkPipelineCache with this one pipeline. May be empty. */
    bool was_stored;
} pfx_compiled;

/* Takes the kernel from the compiler's store, or else compiles it. `driver` is text that names all
 * that `driver_data` depends on. */
pfx_status pfx_load_or_compile(pfx_compiler *compiler, pfx_arena *arena, const pfx_kernel *kernel,
                               const char *driver, pfx_compiled *entry);

/* A failure costs only time, and is not reported. */
void pfx_save_compiled(const pfx_compiler *compiler, pfx_arena *arena, const pfx_compiled *entry);

/* Both of those, where there is no driver. */
pfx_status pfx_need_spirv(pfx_compiler *compiler, pfx_arena *arena, const pfx_kernel *kernel,
                          pfx_bytes *spirv);

#endif
