/* Sorted inputs for benchmarks. */
#ifndef PFX_BLOCKS_ORDER_BENCH_SORTED_H
#define PFX_BLOCKS_ORDER_BENCH_SORTED_H

#include "bench/bench.h"

/* Gives rows of `length` words that rise by random steps, to about 2^30. They are in order as
 * integers and as floats. Each role has other words. */
static inline uint32_t *pfx_give_sorted(pfx_problem *problem, pfx_role role, uint64_t length,
                                        uint64_t count) {
    uint32_t *keys = pfx_give(problem, role, 4, count);
    for (uint64_t first = 0; keys && first < count; first += length) {
        uint64_t sum = 0, mean_step = (UINT64_C(1) << 46) / length;
        for (uint64_t i = first; i < first + length; i++) {
            /* The product of two uniform numbers gives gaps as uneven as those of a sample. */
            uint64_t noise = pfx_random(role, i);
            sum += ((noise & 0xFF) * (noise >> 56)) * mean_step >> 14;
            keys[i] = (uint32_t)(sum >> 16);
        }
    }
    return keys;
}

#endif
