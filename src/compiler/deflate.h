/* The other half of core/base/inflate.h. */
#ifndef PFX_COMPILER_DEFLATE_H
#define PFX_COMPILER_DEFLATE_H

#include "core/base/arena.h"

/* Check the arena afterwards. */
pfx_bytes pfx_deflate(pfx_arena *arena, pfx_bytes plain);

#endif
