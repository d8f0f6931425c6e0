/* For benchmarks of selections, whose results can be judged without sorting on the host. */
#ifndef PFX_BLOCKS_SELECTION_BENCH_RANKS_H
#define PFX_BLOCKS_SELECTION_BENCH_RANKS_H

#include "bench/row.h"
#include "blocks/selection/check/ranking.h"
#include "core/wgsl/types.h"

/* The row's `data` is a pfx_spread that has no NaNs. */
static inline pfx_status pfx_give_spread(pfx_problem *problem, pfx_type type) {
    void *keys = pfx_give(problem, PFX_ROLE_IN, pfx_type_bytes(type), problem->count);
    if (!keys)
        return PFX_NO_MEMORY;
    pfx_spread_keys((pfx_key_source){type, problem->row->data, 1, problem->count}, keys);
    return PFX_SUCCESS;
}

static inline pfx_status pfx_leave_new(pfx_problem *problem, pfx_role role, uint32_t bytes,
                                       uint64_t count) {
    void *memory = pfx_problem_memory(problem, bytes * count);
    pfx_leave_to_judge(problem, role, bytes, count, memory);
    return memory ? PFX_SUCCESS : PFX_NO_MEMORY;
}

/* A number that rises with the key. */
static inline uint64_t pfx_rank_at(const pfx_problem_array *keys, pfx_type type, uint64_t index) {
    uint64_t key = 0, sign = UINT64_C(1) << (8 * keys->element_bytes - 1);
    memcpy(&key, (const char *)keys->data + index * keys->element_bytes, keys->element_bytes);
    if (pfx_type_infinity(type) && key >= sign)
        return sign - (key - sign);
    return pfx_type_is_signed(type) ? key ^ sign : key;
}

#endif
