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

typedef struct line {
    uint64_t start, end, stride;
} line;

/* `keys` and `order` are room to work in. */
static pfx_status sort_line(const pfx_sort_desc *desc, const char *in, line at, char *keys,
                            uint32_t *order, pfx_sorted sorted) {
    size_t bytes = pfx_type_bytes(desc->key);
    uint32_t length = 0;
    for (uint64_t i = at.start; i < at.end; i += at.stride) {
        sorted.nths[i] = length;
        memcpy(keys + length++ * bytes, in + i * bytes, bytes);
    }
    PFX_TRY(pfx_reference_sort(desc, keys, length, order));
    for (uint32_t i = 0; i < length; i++)
        sorted.order[at.start + i * at.stride] = at.start + order[i] * at.stride;
    return PFX_SUCCESS;
}

/* Past the last, a line starts at the count or later. */
static line line_at(const pfx_sort_desc *desc, const pfx_arrays *input, uint32_t count,
                    uint64_t nth) {
    if (desc->by_offsets && nth <= input->segment_count + 1)
        return (line){nth ? input->offsets[nth - 1] : 0,
                      nth <= input->segment_count ? input->offsets[nth] : count, 1};
    if (!desc->length)
        return (line){nth ? count : 0, count, 1};
    uint64_t inner = desc->inner ? desc->inner : 1, block = desc->length * inner;
    uint64_t end = (nth / inner + 1) * block;
    return (line){end - block + nth % inner, end < count ? end : count, inner};
}

pfx_status pfx_reference_sort_lines(const pfx_sort_desc *desc, const pfx_arrays *input,
                                    uint32_t count, pfx_sorted sorted) {
    char *keys = calloc((size_t)count + 1, pfx_type_bytes(desc->key));
    uint32_t *order = calloc((size_t)count + 1, sizeof *order);
    pfx_status status = keys && order ? PFX_SUCCESS : PFX_NO_MEMORY;
    for (uint64_t nth = 0; status.code == PFX_OK; nth++) {
        line at = line_at(desc, input, count, nth);
        if (at.start >= count)
            break;
        status = sort_line(desc, input->in, at, keys, order, sorted);
    }
    free(keys);
    free(order);
    return status;
}
