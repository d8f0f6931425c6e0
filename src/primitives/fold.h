/* What reduce and scan share: a monoid, its input, and the initial and total values. */
#ifndef PFX_PRIMITIVES_FOLD_H
#define PFX_PRIMITIVES_FOLD_H

#include "plan/tile.h"

#define PFX_FOLD_FIELDS(desc)                                                                      \
    PFX_ENUM_FIELD(desc, type, pfx_name_type), PFX_ENUM_FIELD(desc, op, pfx_name_op),              \
        PFX_FIELD(desc, wgsl, WGSL), PFX_FIELD(desc, initial, VALUE),                              \
        PFX_FIELD(desc, capacity, U64), PFX_FIELD(desc, any_offset, BOOL),                         \
        PFX_FIELD(desc, shared_buffer, BOOL)

/* Declares the port `initial`, and keeps the descriptor's value, which may be NULL. */
void pfx_add_initial(pfx_planner *planner, const void *initial, uint32_t bytes);

/* Declares `in`, `initial` and `total`. `initial` may be NULL. */
void pfx_add_fold_ports(pfx_planner *planner, const pfx_monoid *monoid, const void *initial);

/* The view `initial`, and the conversions of kernels/operators/stored.wgsl. */
void pfx_add_initial_view(pfx_builder *kernel, const pfx_monoid *monoid);

/* The monoid as T, with kernels/tile/ends.wgsl. Takes two bindings and the caller's own. */
void pfx_add_fold(pfx_builder *kernel, const pfx_monoid *monoid);

#endif
