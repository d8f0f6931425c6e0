/* Works around a fault of Metal's compiler.
 *
 * Naga passes each workgroup variable to a Metal kernel as a reference, and the compiler may then
 * overlook that other threads write it: after one thread's store and a barrier, as in
 * workgroupUniformLoad, the others can read a stale value. The reports (gfx-rs/wgpu 3181 and 4500)
 * find it gone when one thread zeroes the variable first. The Rust API of wgpu does so by default,
 * and wgpu-native does not. */
#ifndef PFX_WEBGPU_METAL_H
#define PFX_WEBGPU_METAL_H

#include "core/base/arena.h"
#include <prefixa/core.h>

/* Gives `wgsl` itself unless Metal may compile it. Otherwise its `main` begins by zeroing every
 * workgroup variable that it uses, but for atomics and those declared as arrays. */
pfx_status pfx_wgpu_guard_for_metal(pfx_arena *arena, const pfx_target *target, const char *wgsl,
                                    const char **guarded);

#endif
