#include "blocks/order/bench/sorted.h"

#include "check/references/parallel.h"
#include "core/base/numbers.h"

typedef struct rising {
    uint32_t *keys;
    uint64_t seed, length, row_stretches;
} rising;

/* The product of two uniform numbers gives steps about as uneven as those of a random sample. */
static void make_stretches(const pfx_piece *piece) {
    const rising *r = piece->context;
    uint64_t share = (1U << 30) / r->row_stretches;
    for (size_t stretch = piece->first; stretch < piece->first + piece->count; stretch++) {
        uint64_t start = stretch % r->row_stretches * PFX_SORTED_STRETCH;
        uint64_t size = pfx_min(r->length - start, PFX_SORTED_STRETCH);
        uint32_t *keys = r->keys + stretch / r->row_stretches * r->length + start, sum = 0;
        for (size_t i = 0; i < size; i++) {
            uint64_t noise = pfx_random(r->seed, stretch * PFX_SORTED_STRETCH + i);
            keys[i] = sum += (noise & 0xFF) * (noise >> 56);
        }
        uint64_t lowest = stretch % r->row_stretches * share, scale = (share << 32) / (sum + 1);
        for (size_t i = 0; i < size; i++)
            keys[i] = (uint32_t)(lowest + (keys[i] * scale >> 32));
    }
}

uint32_t *pfx_give_sorted(pfx_problem *problem, pfx_role role) {
    uint64_t length = problem->shape.length;
    rising r = {pfx_give(problem, role, 4, problem->count), role, length,
                pfx_divide_up(length, PFX_SORTED_STRETCH)};
    if (r.keys)
        pfx_in_parallel(problem->shape.outer * r.row_stretches, make_stretches, &r);
    return r.keys;
}
