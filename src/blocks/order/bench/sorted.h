/* Sorted inputs for benchmarks. */
#ifndef PFX_BLOCKS_ORDER_BENCH_SORTED_H
#define PFX_BLOCKS_ORDER_BENCH_SORTED_H

#include "bench/bench.h"

/* Each stretch of so many keys has an equal share of the range, so that it can be made, or merged
 * with its like, by itself. */
enum { PFX_SORTED_STRETCH = 4096 };

/* Gives the shape's rows of words that rise by random steps, to below 2^30, and so are in order as
 * floats too. Each role has other words. A row's last stretch may be short. */
uint32_t *pfx_give_sorted(pfx_problem *problem, pfx_role role);

#endif
