/* Plans collectives::workgroup. Our kernels use no subgroups; the caller's get both layers. */
#ifndef PFX_BLOCKS_COLLECTIVES_COLLECTIVES_H
#define PFX_BLOCKS_COLLECTIVES_COLLECTIVES_H

#include "core/plan/builder.h"

void pfx_add_collectives(pfx_builder *kernel);

/* Of workgroup memory, for a T of this size. */
uint32_t pfx_collectives_bytes(uint32_t threads, uint32_t value_bytes);

static inline const char *pfx_collectives_prefix(const pfx_collectives_desc *desc) {
    return desc->prefix ? desc->prefix : "pfx_";
}

/* The WGSL for pfx_collectives. If GLSL is wanted, it has the marks that the translator reads. */
pfx_status pfx_write_collectives(pfx_arena *arena, const pfx_target *target,
                                 const pfx_collectives_desc *desc, const char **wgsl);

#endif
