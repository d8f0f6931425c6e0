/* Plans sortable::sortable, which says how keys rank. */
#ifndef PFX_BLOCKS_SORTABLE_SORTABLE_H
#define PFX_BLOCKS_SORTABLE_SORTABLE_H

#include "core/plan/builder.h"

/* `key` has been checked. Steps of a kernel that calls `sortable_in_range` set the args `begin_bit`
 * and `end_bit`. */
void pfx_add_sortable(pfx_builder *kernel, pfx_type key, bool descending);

#endif
