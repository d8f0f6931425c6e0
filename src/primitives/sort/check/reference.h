/* The sort's reference: a comparison sort that knows nothing of digits. */
#ifndef PFX_PRIMITIVES_SORT_CHECK_REFERENCE_H
#define PFX_PRIMITIVES_SORT_CHECK_REFERENCE_H

#include "core/base/status.h"

/* The bits of a float type's infinity, or 0 for an integer type. */
uint64_t pfx_infinity_bits(pfx_type type);

/* Gives, for each place in the result, the index of the key that goes there. */
pfx_status pfx_reference_sort(const pfx_sort_desc *desc, const void *keys, uint32_t count,
                              uint32_t *order);

#endif
