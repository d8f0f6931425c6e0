/* SPIR-V as a stream of bytes that is a third of its size, and that deflates well. */
#ifndef PFX_COMPILER_SHRINK_H
#define PFX_COMPILER_SHRINK_H

#include "core/base/arena.h"

/* Leaves out the names, which are only for debuggers. Check the arena afterwards. */
pfx_bytes pfx_shrink_spirv(pfx_arena *arena, pfx_bytes spirv);

/* Empty if memory runs out, or if the stream is cut short. */
pfx_bytes pfx_restore_spirv(pfx_arena *arena, pfx_bytes shrunk);

#endif
