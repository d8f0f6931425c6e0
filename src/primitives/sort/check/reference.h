/* The sort's reference: a comparison sort that knows nothing of digits. */
#ifndef PFX_PRIMITIVES_SORT_CHECK_REFERENCE_H
#define PFX_PRIMITIVES_SORT_CHECK_REFERENCE_H

#include "core/base/status.h"

/* The bits of a float type's infinity, or 0 for an integer type. */
uint64_t pfx_infinity_bits(pfx_type type);

/* Gives, for each place in the result, the index of the key that goes there. */
pfx_status pfx_reference_sort(const pfx_sort_desc *desc, const void *keys, uint32_t count,
                              uint32_t *order);

/* Each has room for an entry for each element. */
typedef struct pfx_sorted {
    uint32_t *order; /* The index in the array that each result comes from. */
    uint32_t *nths;  /* How far along its line or segment each element lies. */
} pfx_sorted;

/* The same, heeding the axis or the offsets. */
pfx_status pfx_reference_sort_lines(const pfx_sort_desc *desc, const pfx_arrays *input,
                                    uint32_t count, pfx_sorted sorted);

#endif
