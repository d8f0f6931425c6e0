/* For primitives that end in a reduce of segments. */
#ifndef PFX_PRIMITIVES_SEGMENTED_REDUCE_SEGMENTED_REDUCE_H
#define PFX_PRIMITIVES_SEGMENTED_REDUCE_SEGMENTED_REDUCE_H

#include "core/plan/declare.h"

/* A part that takes a pfx_segmented_desc, but whose element i is that of `in` at `indices[i]`, and
 * has that index. The marks of the segments are not read through the indices, and cannot be rows.
 */
extern const pfx_primitive pfx_reduce_through_indices;

#endif
