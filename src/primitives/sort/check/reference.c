#include "primitives/sort/check/reference.h"

#include "core/wgsl/types.h"

#include <stdlib.h>
#include <string.h>

typedef struct ranked {
    uint64_t rank;
    uint32_t index;
} ranked;

uint64_t pfx_infinity_bits(pfx_type type) {
    static const uint64_t infinities[] = {[PFX_BF16] = 0x7F80,
                                          [PFX_F16] = 0x7C00,
                                          [PFX_F32] = 0x7F800000,
                                          [PFX_F64] = UINT64_C(0x7FF) << 52};
    return infinities[type];
}

/* Zero ranks in the middle, and a signed key or a float as far from it as its magnitude. */
static uint64_t rank_of(pfx_type type, uint64_t key) {
    uint64_t middle = UINT64_C(1) << (8 * pfx_type_bytes(type) - 1);
    if (pfx_type_is_signed(type) && !pfx_infinity_bits(type))
        return middle + key;
    if (!pfx_infinity_bits(type))
        return key;
    uint64_t magnitude = key % middle;
    if (magnitude > pfx_infinity_bits(type))
        return UINT64_MAX;
    return key > middle ? middle - 1 - magnitude : middle + magnitude;
}

static int compare(const void *left, const void *right) {
    const ranked *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

pfx_status pfx_reference_sort(const pfx_sort_desc *desc, const void *keys, uint32_t count,
                              uint32_t *order) {
    ranked *all = calloc((size_t)count + 1, sizeof *all);
    if (!all)
        return PFX_NO_MEMORY;
    size_t bytes = pfx_type_bytes(desc->key);
    uint64_t looked_at = 0;
    for (size_t bit = desc->begin_bit; bit < (desc->end_bit ? desc->end_bit : 8 * bytes); bit++)
        looked_at |= UINT64_C(1) << bit;

    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = 0;
        memcpy(&key, (const char *)keys + i * bytes, bytes);
        uint64_t rank = rank_of(desc->key, key) & looked_at;
        all[i] = (ranked){desc->descending ? UINT64_MAX - rank : rank, i};
    }
    qsort(all, count, sizeof *all, compare);
    for (uint32_t i = 0; i < count; i++)
        order[i] = all[i].index;
    free(all);
    return PFX_SUCCESS;
}
