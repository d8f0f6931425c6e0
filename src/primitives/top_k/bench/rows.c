#include "blocks/selection/bench/ranks.h"
#include "check/references/parallel.h"
#include "core/base/numbers.h"

static pfx_status pose_top_k(pfx_problem *problem) {
    pfx_top_k_desc *desc = problem->desc;
    pfx_bench_shape shape = problem->shape;
    if (shape.outer * shape.inner > 1) {
        desc->length = shape.length;
        desc->inner = shape.inner;
    }
    desc->k = pfx_min(desc->k, shape.length);
    uint64_t results = shape.outer * desc->k * shape.inner;
    PFX_TRY(pfx_give_spread(problem, desc->key));
    PFX_TRY(pfx_leave_new(problem, PFX_ROLE_OUT, pfx_type_bytes(desc->key), results));
    return pfx_leave_new(problem, PFX_ROLE_VALUES_OUT, 4, results);
}

typedef struct verdict {
    const pfx_problem *problem;
    uint64_t faults[PFX_PIECES], imbalance[PFX_PIECES];
} verdict;

static uint64_t rank_at(const verdict *top, pfx_role role, uint64_t index) {
    const pfx_top_k_desc *desc = top->problem->desc;
    return pfx_rank_at(&top->problem->arrays[role], desc->key, index);
}

/* Results must be the input's, in strict order of key and index. As many of them as of the input
 * must be larger than their line's last. Peers may settle a tie for the last place in any way. */
static void inspect(const pfx_piece *piece) {
    verdict *top = piece->context;
    const uint32_t *indices = top->problem->arrays[PFX_ROLE_VALUES_OUT].data;
    uint64_t k = ((const pfx_top_k_desc *)top->problem->desc)->k;
    uint64_t length = top->problem->shape.length, inner = top->problem->shape.inner;
    uint64_t faults = 0, imbalance = 0;
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++) {
        uint64_t block = i / (length * inner), nth = i / inner % length, column = i % inner;
        uint64_t last = rank_at(top, PFX_ROLE_OUT, (block * k + k - 1) * inner + column);
        uint64_t weight = 2 * (block * inner + column) + 1, at = (block * k + nth) * inner + column;
        imbalance += rank_at(top, PFX_ROLE_IN, i) > last ? weight : 0;
        if (nth >= k)
            continue;
        uint64_t key = rank_at(top, PFX_ROLE_OUT, at);
        uint64_t previous = nth ? rank_at(top, PFX_ROLE_OUT, at - inner) : UINT64_MAX;
        imbalance -= key > last ? weight : 0;
        faults +=
            indices[at] >= length ||
            key != rank_at(top, PFX_ROLE_IN, (block * length + indices[at]) * inner + column) ||
            previous < key || (nth && previous == key && indices[at - inner] >= indices[at]);
    }
    top->faults[piece->index] = faults;
    top->imbalance[piece->index] = imbalance;
}

static bool judge_top_k(pfx_problem *problem) {
    verdict top = {.problem = problem};
    pfx_in_parallel(problem->count, inspect, &top);
    uint64_t faults = 0, imbalance = 0;
    for (size_t i = 0; i < PFX_PIECES; i++) {
        faults += top.faults[i];
        imbalance += top.imbalance[i];
    }
    return !faults && !imbalance;
}

#define TOP(type, how_many)                                                                        \
    PFX_ROW_OF(top_k, pfx_top_k_desc, .key = (type), .k = (how_many)), .pose = pose_top_k,         \
                                                                       .judge = judge_top_k
#define MISLEADING(name, spread)                                                                   \
    {"top_k/" name "/k-1024", "2^24", TOP(PFX_F32, 1024), .data = (spread)}, {                     \
        "top_k/" name "/k-64", "4096x4096", TOP(PFX_F32, 64), .data = (spread)                     \
    }

const pfx_bench_row pfx_top_k_rows[] = {
    {"top_k/f32/k-1", "2^24 2^28 32x151936", TOP(PFX_F32, 1)},
    {"top_k/f32/k-8", "16384x256 65536x64 64x256x1024", TOP(PFX_F32, 8)},
    {"top_k/f32/k-50", "151936 32x151936 1024x32000 2^24", TOP(PFX_F32, 50)},
    {"top_k/f32/k-64", "4096x4096 16384x1000", TOP(PFX_F32, 64)},
    {"top_k/f32/k-256", "4096x4096 32x151936", TOP(PFX_F32, 256)},
    {"top_k/f32/k-1024", "2^16 2^20 2^24 2^28 10000019 32x151936", TOP(PFX_F32, 1024)},
    {"top_k/f32/k-2051", "33x54822", TOP(PFX_F32, 2051)},
    {"top_k/f32/k-10000", "2^24 2^28 32x151936", TOP(PFX_F32, 10000)},
    {"top_k/bf16/k-50", "8x50257 32x151936 2^24", TOP(PFX_BF16, 50)},
    {"top_k/f64/k-1024", "2^24", TOP(PFX_F64, 1024)},
    {"top_k/i32/k-1024", "2^24", TOP(PFX_I32, 1024), .data = PFX_SPREAD_BITS},
    {"top_k/u8/k-1024", "2^24", TOP(PFX_U8, 1024), .data = PFX_SPREAD_BITS},
    MISLEADING("sorted", PFX_SPREAD_RISING),
    MISLEADING("periodic", PFX_SPREAD_PERIODIC),
    MISLEADING("two-values", PFX_SPREAD_TWO_VALUES),
    MISLEADING("equal", PFX_SPREAD_EQUAL),
    MISLEADING("outlier", PFX_SPREAD_OUTLIER),
    {0},
};
