/* What select, unique and segments share: the parts in kernels/marks, which pick out elements, and
 * those in kernels/select, which pack what was picked. */
#ifndef PFX_PRIMITIVES_MARKS_H
#define PFX_PRIMITIVES_MARKS_H

#include "plan/chain.h"

enum { PFX_MAX_MARKED_ITEMS = 32 }; /* A run's marks are one word. */

/* Begins a tile kernel that has masks and, unless it is NULL, the chain. */
pfx_builder *pfx_begin_marked_kernel(pfx_planner *planner, const char *label, const pfx_tile *tile,
                                     const pfx_chain *chain);

/* `find_marks`, from the port `flags` or from keys at `place`. Each takes one view. */
void pfx_add_flag_marks(pfx_builder *kernel, pfx_view_kind kind);
void pfx_add_key_marks(pfx_builder *kernel, pfx_view_kind kind, pfx_place place, pfx_type key);

/* Declares an array of results as long as `count_out` says, and `count_out` itself. */
void pfx_add_counted_port(pfx_planner *planner, pfx_role role, uint32_t bytes, bool optional);

/* The view through which single elements of this size can be stored. */
pfx_view_kind pfx_element_view(uint32_t element_bytes);

/* The view `keys_out`, and kernels/select/keys_out.wgsl to fill it. */
void pfx_add_keys_out(pfx_builder *kernel, pfx_role role);

#endif
