/* Values are indices, so an output can be judged without sorting on the host. */
#include "bench/bench.h"
#include "check/references/parallel.h"

static uint32_t key_bits(const pfx_sort_desc *desc) {
    return desc->end_bit ? desc->end_bit : 8 * pfx_type_bytes(desc->key);
}

static void number(const pfx_piece *piece) {
    for (size_t i = piece->first; i < piece->first + piece->count; i++)
        ((uint32_t *)piece->context)[i] = (uint32_t)i;
}

/* The outputs take the inputs' memory, or 2^28 pairs would not fit in WebAssembly's. */
static pfx_status pose_sort(pfx_problem *problem) {
    const pfx_sort_desc *desc = problem->desc;
    uint64_t count = problem->count;
    uint32_t bytes = pfx_type_bytes(desc->key);
    void *keys =
        pfx_give_keys(problem, PFX_ROLE_IN, problem->row->data, key_bits(desc), bytes, count);
    if (!keys)
        return PFX_NO_MEMORY;
    if (!desc->discard_keys)
        pfx_leave_to_judge(problem, PFX_ROLE_OUT, bytes, count, keys);
    if (desc->values == PFX_NO_VALUES)
        return PFX_SUCCESS;

    void *values = desc->values == PFX_INDICES ? pfx_problem_memory(problem, 4 * count)
                                               : pfx_give(problem, PFX_ROLE_VALUES_IN, 4, count);
    if (!values)
        return PFX_NO_MEMORY;
    pfx_in_parallel(count, number, values);
    pfx_leave_to_judge(problem, PFX_ROLE_VALUES_OUT, 4, count, values);
    return PFX_SUCCESS;
}

typedef struct verdict {
    const pfx_problem *problem;
    uint32_t bits;
    uint64_t faults[PFX_PIECES], imbalance[PFX_PIECES];
} verdict;

static uint64_t input_key(const verdict *sort, uint64_t index) {
    return pfx_key(sort->problem->row->data, sort->bits, index, sort->problem->count);
}

static uint64_t output_key(const verdict *sort, uint64_t index) {
    const pfx_problem_array *keys = &sort->problem->arrays[PFX_ROLE_OUT];
    const uint32_t *values = sort->problem->arrays[PFX_ROLE_VALUES_OUT].data;
    if (!keys->data)
        return input_key(sort, values[index]);
    uint64_t key = 0;
    memcpy(&key, (const char *)keys->data + index * keys->element_bytes, keys->element_bytes);
    return key;
}

/* Keys alone must ascend and have the input's sum of hashes. Pairs must be the input's, in strictly
 * ascending order of key and index, which proves them complete and stable. */
static void inspect(const pfx_piece *piece) {
    verdict *sort = piece->context;
    const uint32_t *values = sort->problem->arrays[PFX_ROLE_VALUES_OUT].data;
    uint64_t faults = 0, imbalance = 0;
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++) {
        uint64_t key = output_key(sort, i), previous = i ? output_key(sort, i - 1) : 0;
        faults += previous > key;
        if (values)
            faults += values[i] >= sort->problem->count || key != input_key(sort, values[i]) ||
                      (i && previous == key && values[i - 1] >= values[i]);
        else
            imbalance += pfx_random(7, key) - pfx_random(7, input_key(sort, i));
    }
    sort->faults[piece->index] = faults;
    sort->imbalance[piece->index] = imbalance;
}

static bool judge_sort(pfx_problem *problem) {
    verdict sort = {.problem = problem, .bits = key_bits(problem->desc)};
    pfx_in_parallel(problem->count, inspect, &sort);
    uint64_t faults = 0, imbalance = 0;
    for (size_t i = 0; i < PFX_PIECES; i++) {
        faults += sort.faults[i];
        imbalance += sort.imbalance[i];
    }
    return !faults && !imbalance;
}

#define SORT(...)                                                                                  \
    PFX_ROW_OF(sort, pfx_sort_desc, __VA_ARGS__), .pose = pose_sort, .judge = judge_sort

/* A splat renderer has its count on the GPU, and wants only the order. */
#define SPLAT_SORT(bits)                                                                           \
    SORT(.values = PFX_INDICES, .end_bit = (bits), .discard_keys = true), .gpu_count = true

#define LENGTHS "2^10 2^13 2^16 2^18 2^20 2^22 2^24 2^26 2^28 50021 1000003 10000019 200000033"
#define LARGE "2^24 2^28 10000019"
#define SPLATS "1000000 3000000 10000000"

const pfx_bench_row pfx_sort_rows[] = {
    {"sort/u32", LENGTHS " 1 " PFX_BENCH_RAGGED " 2^28-3", SORT(.key = PFX_U32)},
    {"sort/pairs", LENGTHS, SORT(.values = PFX_VALUES_32)},
    {"sort/u64", "2^16 2^20 2^24 2^27 10000019", SORT(.key = PFX_U64)},
    {"sort/u64-clusters", "2^24 2^27", SORT(.key = PFX_U64), .data = PFX_KEYS_CLUSTERS},
    {"sort/u16", "2^24", SORT(.key = PFX_U16)},
    {"sort/i16", "2^24", SORT(.key = PFX_I16), .data = PFX_KEYS_POSITIVE},
    {"sort/f16", "2^24", SORT(.key = PFX_F16), .data = PFX_KEYS_POSITIVE},
    {"sort/i32", "2^24", SORT(.key = PFX_I32), .data = PFX_KEYS_POSITIVE},
    {"sort/i64", "2^24", SORT(.key = PFX_I64), .data = PFX_KEYS_POSITIVE},
    {"sort/f64", "2^24", SORT(.key = PFX_F64), .data = PFX_KEYS_POSITIVE},
    {"sort/low-16", LARGE, SORT(.key = PFX_U32), .data = PFX_KEYS_LOW_16},
    {"sort/depths", LARGE, SORT(.key = PFX_F32), .data = PFX_KEYS_DEPTHS},
    {"sort/few", LARGE, SORT(.key = PFX_U32), .data = PFX_KEYS_FEW},
    {"sort/sorted", LARGE, SORT(.key = PFX_U32), .data = PFX_KEYS_SORTED},
    {"sort/equal", LARGE, SORT(.key = PFX_U32), .data = PFX_KEYS_EQUAL},
    {"sort/depth-pairs", "2^24", SORT(.key = PFX_F32, .values = PFX_VALUES_32),
     .data = PFX_KEYS_DEPTHS},
    {"sort/few-pairs", "2^24", SORT(.values = PFX_VALUES_32), .data = PFX_KEYS_FEW},
    {"sort/splats-16", SPLATS, SPLAT_SORT(16)},
    {"sort/splats-20", SPLATS, SPLAT_SORT(20)},
    {"sort/splats-24", SPLATS, SPLAT_SORT(24)},
    {"sort/pairs/no-subgroups", "2^24", SORT(.values = PFX_VALUES_32),
     .disable = PFX_FEATURE_SUBGROUPS},
    {0},
};
