/* Values are indices, so an output can be judged without sorting on the host. */
#include "bench/bench.h"
#include "check/references/parallel.h"
#include "core/base/numbers.h"

static uint32_t key_bits(const pfx_sort_desc *desc) {
    return desc->end_bit ? desc->end_bit : 8 * pfx_type_bytes(desc->key);
}

static void number(const pfx_piece *piece) {
    for (size_t i = piece->first; i < piece->first + piece->count; i++)
        ((uint32_t *)piece->context)[i] = (uint32_t)i;
}

/* Their lengths are geometric around the row's `spec`, or without one follow Pareto's law, from 10
 * up with a shape of 1.1. */
static uint64_t segment_length(const pfx_problem *problem, uint64_t segment) {
    const uint32_t *mean = problem->row->spec;
    double chance = (double)((pfx_random(9, segment) >> 11) + 1) * 0x1p-53;
    return (uint64_t)(mean ? 0.5 - *mean * log(chance) : 10 * pow(chance, -1 / 1.1));
}

static pfx_status pose_lines(pfx_problem *problem) {
    pfx_sort_desc *desc = problem->desc;
    if (problem->shape.outer > 1)
        desc->length = (uint32_t)problem->shape.length;
    if (!desc->by_offsets)
        return PFX_SUCCESS;
    for (uint64_t end = 0; end < problem->count; desc->segment_capacity++)
        end += segment_length(problem, desc->segment_capacity);
    uint32_t *offsets = pfx_give(problem, PFX_ROLE_OFFSETS, 4, desc->segment_capacity + 1);
    if (!offsets)
        return PFX_NO_MEMORY;
    offsets[0] = 0;
    for (uint64_t i = 0; i < desc->segment_capacity; i++)
        offsets[i + 1] = pfx_min(offsets[i] + segment_length(problem, i), problem->count);
    return PFX_SUCCESS;
}

/* The outputs take the inputs' memory, or 2^28 pairs would not fit in WebAssembly's. */
static pfx_status pose_sort(pfx_problem *problem) {
    const pfx_sort_desc *desc = problem->desc;
    uint64_t count = problem->count;
    uint32_t bytes = pfx_type_bytes(desc->key);
    PFX_TRY(pose_lines(problem));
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

/* `start` is that of the index's line. */
static uint64_t output_key(const verdict *sort, uint64_t start, uint64_t index) {
    const pfx_problem_array *keys = &sort->problem->arrays[PFX_ROLE_OUT];
    const uint32_t *values = sort->problem->arrays[PFX_ROLE_VALUES_OUT].data;
    if (!keys->data)
        return input_key(sort, start + values[index]);
    uint64_t key = 0;
    memcpy(&key, (const char *)keys->data + index * keys->element_bytes, keys->element_bytes);
    return key;
}

static int64_t signed_rank(uint64_t key) {
    return key >> 31 ? -(int64_t)(key & INT32_MAX) : (int64_t)key;
}

static bool is_below(const verdict *sort, uint64_t left, uint64_t right) {
    return sort->problem->row->data == PFX_KEYS_NORMAL ? signed_rank(left) < signed_rank(right)
                                                       : left < right;
}

typedef struct line {
    uint64_t start, end;
} line;

static line line_of(const pfx_problem *problem, uint64_t index) {
    const uint32_t *offsets = problem->arrays[PFX_ROLE_OFFSETS].data;
    uint64_t length = problem->shape.length;
    if (!offsets)
        return (line){index - index % length, index - index % length + length};
    for (uint64_t left = problem->arrays[PFX_ROLE_OFFSETS].count - 1; left > 1; left -= left / 2)
        offsets += offsets[left / 2] <= index ? left / 2 : 0;
    return (line){offsets[0], offsets[1]};
}

/* Keys alone must ascend and have the input's sum of hashes. Pairs must be their line's, in
 * strictly ascending order of key and index, which proves them complete and stable. */
static void inspect(const pfx_piece *piece) {
    verdict *sort = piece->context;
    const uint32_t *values = sort->problem->arrays[PFX_ROLE_VALUES_OUT].data;
    uint64_t faults = 0, imbalance = 0;
    line in = {0};
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++) {
        in = i < in.end ? in : line_of(sort->problem, i);
        uint64_t key = output_key(sort, in.start, i);
        uint64_t previous = i > in.start ? output_key(sort, in.start, i - 1) : key;
        faults += is_below(sort, key, previous);
        if (values)
            faults +=
                values[i] >= in.end - in.start || key != input_key(sort, in.start + values[i]) ||
                (i > in.start && !is_below(sort, previous, key) && values[i - 1] >= values[i]);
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

#define PAIRS(type, keys) SORT(.key = (type), .values = PFX_VALUES_32), .data = PFX_KEYS_##keys
#define LINES(...) SORT(.key = PFX_F32, .values = PFX_INDICES, __VA_ARGS__), .data = PFX_KEYS_NORMAL
#define SEGMENTS(mean)                                                                             \
    LINES(.by_offsets = true), .spec = &(const uint32_t) {                                         \
        mean                                                                                       \
    }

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
    {"sort/few-pairs", "2^24 10000000", SORT(.values = PFX_VALUES_32), .data = PFX_KEYS_FEW},
    {"sort/normal-pairs", "3000000 100000000", PAIRS(PFX_F32, NORMAL)},
    {"sort/nanosecond-pairs", "10000000", PAIRS(PFX_U64, NANOSECONDS)},
    {"sort/sorted-pairs", "10000000", PAIRS(PFX_U32, SORTED)},
    {"sort/reversed-pairs", "10000000", PAIRS(PFX_U32, REVERSED)},
    {"sort/zipf-pairs", "10000000", PAIRS(PFX_U32, ZIPF)},
    {"sort/diagonal-pairs", "2^24 2^28", PAIRS(PFX_U32, DIAGONAL)},
    {"sort/rows", "2^19x32 65536x256 16384x1000 4096x4096 32x151936", LINES(.inner = 0)},
    {"sort/segments-8", "2^24", SEGMENTS(8)},
    {"sort/segments-100", "2^24", SEGMENTS(100)},
    {"sort/segments-2000", "2^24", SEGMENTS(2000)},
    {"sort/segments-pareto", "2^24", LINES(.by_offsets = true)},
    {"sort/splats-16", SPLATS, SPLAT_SORT(16)},
    {"sort/splats-20", SPLATS, SPLAT_SORT(20)},
    {"sort/splats-24", SPLATS, SPLAT_SORT(24)},
    {"sort/pairs/no-subgroups", "2^24", SORT(.values = PFX_VALUES_32),
     .disable = PFX_FEATURE_SUBGROUPS},
    {0},
};
