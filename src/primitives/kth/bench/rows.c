#include "blocks/selection/bench/ranks.h"
#include "check/references/parallel.h"

static pfx_status pose_median(pfx_problem *problem) {
    const pfx_kth_desc *desc = problem->desc;
    PFX_TRY(pfx_give_spread(problem, desc->key));
    PFX_TRY(pfx_leave_new(problem, PFX_ROLE_OUT, pfx_type_bytes(desc->key), 1));
    return pfx_leave_new(problem, PFX_ROLE_VALUES_OUT, 4, 1);
}

typedef struct verdict {
    const pfx_problem_array *keys;
    pfx_type type;
    uint64_t median, below[PFX_PIECES], above[PFX_PIECES];
} verdict;

static void count_sides(const pfx_piece *piece) {
    verdict *sides = piece->context;
    uint64_t below = 0, above = 0;
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++) {
        uint64_t key = pfx_rank_at(sides->keys, sides->type, i);
        below += key < sides->median;
        above += key > sides->median;
    }
    sides->below[piece->index] = below;
    sides->above[piece->index] = above;
}

/* A peer may give the index of any equal key. */
static bool judge_median(pfx_problem *problem) {
    pfx_type type = ((const pfx_kth_desc *)problem->desc)->key;
    uint32_t index = *(const uint32_t *)problem->arrays[PFX_ROLE_VALUES_OUT].data;
    verdict sides = {&problem->arrays[PFX_ROLE_IN], type,
                     .median = pfx_rank_at(&problem->arrays[PFX_ROLE_OUT], type, 0)};
    pfx_in_parallel(problem->count, count_sides, &sides);
    uint64_t below = 0, above = 0;
    for (size_t i = 0; i < PFX_PIECES; i++) {
        below += sides.below[i];
        above += sides.above[i];
    }
    return index < problem->count && pfx_rank_at(sides.keys, type, index) == sides.median &&
           below <= (problem->count - 1) / 2 && above <= problem->count / 2;
}

#define MEDIAN(type)                                                                               \
    PFX_ROW_OF(kth, pfx_kth_desc, .key = (type), .k = 1, .parts = 2), .pose = pose_median,         \
                                                                      .judge = judge_median

const pfx_bench_row pfx_kth_rows[] = {
    {"kth/f32", "2^16 2^20 2^24 2^28", MEDIAN(PFX_F32)},
    {"kth/f64", "2^24", MEDIAN(PFX_F64)},
    {"kth/bf16", "2^24", MEDIAN(PFX_BF16)},
    {"kth/sorted", "2^24", MEDIAN(PFX_F32), .data = PFX_SPREAD_RISING},
    {"kth/equal", "2^24", MEDIAN(PFX_F32), .data = PFX_SPREAD_EQUAL},
    {0},
};
