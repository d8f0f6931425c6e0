/* Merges of two arrays of the shape's length. */
#include "blocks/order/bench/sorted.h"
#include "check/references/parallel.h"
#include "core/base/numbers.h"

typedef struct merge {
    size_t length;
    const uint32_t *keys[2];
    uint32_t *values[2], *merged, *moved; /* Values may be NULL. */
} merge;

static void merge_stretches(const pfx_piece *piece) {
    const merge *m = piece->context;
    size_t first = piece->first * PFX_SORTED_STRETCH;
    size_t end = pfx_min(first + piece->count * PFX_SORTED_STRETCH, m->length);
    size_t next[] = {first, first};
    for (size_t i = 2 * first; i < 2 * end; i++) {
        int side = next[0] == end || (next[1] < end && m->keys[1][next[1]] < m->keys[0][next[0]]);
        if (m->moved)
            m->moved[i] = m->values[side][next[side]] = (uint32_t)pfx_random(1, i);
        m->merged[i] = m->keys[side][next[side]++];
    }
}

static pfx_status pose_merge(pfx_problem *problem) {
    uint64_t count = problem->count;
    merge m = {.length = count, .merged = pfx_expect(problem, PFX_ROLE_OUT, 4, 2 * count)};
    m.keys[0] = pfx_give_sorted(problem, PFX_ROLE_IN);
    m.keys[1] = pfx_give_sorted(problem, PFX_ROLE_SECOND_IN);
    if (!m.keys[0] || !m.keys[1] || !m.merged)
        return PFX_NO_MEMORY;
    if (((const pfx_merge_desc *)problem->desc)->value_bytes) {
        m.values[0] = pfx_give(problem, PFX_ROLE_VALUES_IN, 4, count);
        m.values[1] = pfx_give(problem, PFX_ROLE_SECOND_VALUES_IN, 4, count);
        m.moved = pfx_expect(problem, PFX_ROLE_VALUES_OUT, 4, 2 * count);
        if (!m.values[0] || !m.values[1] || !m.moved)
            return PFX_NO_MEMORY;
    }
    pfx_in_parallel(pfx_divide_up(count, PFX_SORTED_STRETCH), merge_stretches, &m);
    return PFX_SUCCESS;
}

#define MERGE(...) PFX_ROW_OF(merge, pfx_merge_desc, __VA_ARGS__), .pose = pose_merge

const pfx_bench_row pfx_merge_rows[] = {
    {"merge/u32", "2^15 2^19 2^23 2^27", MERGE(.key = PFX_U32)},
    {"merge/f32", "2^27", MERGE(.key = PFX_F32)},
    {"merge/pairs", "2^23 2^26", MERGE(.value_bytes = 4)},
    {0},
};
