/* The sort. Values are indices, so an output can be checked without sorting on the host. */
#include "bench/bench.h"
#include "bench/keys.h"
#include "check/references/parallel.h"

#include <stdio.h>

typedef struct sort_spec {
    pfx_type key;
    pfx_keys keys;
    pfx_sort_values values;
    uint32_t bits; /* Of a splat renderer's keys, whose count is on the GPU and order is all. */
} sort_spec;

enum { KEYS_IN, KEYS_OUT, VALUES_IN, VALUES_OUT, COUNT_WORD };

typedef struct sort_data {
    const sort_spec *spec;
    uint64_t count;
    uint32_t key_bytes;
    void *keys, *values; /* The input and then, in the same memory, the output. */
    uint64_t faults[PFX_PIECES], imbalance[PFX_PIECES];
} sort_data;

static uint64_t input_key(const sort_data *data, uint64_t index) {
    uint32_t bits = data->spec->bits ? data->spec->bits : 8 * data->key_bytes;
    return pfx_key(data->spec->keys, bits, index, data->count);
}

static uint64_t output_key(const sort_data *data, uint64_t index) {
    if (data->spec->bits)
        return input_key(data, ((const uint32_t *)data->values)[index]);
    uint64_t key = 0;
    memcpy(&key, (const char *)data->keys + index * data->key_bytes, data->key_bytes);
    return key;
}

static void generate(const pfx_piece *piece) {
    const sort_data *data = piece->context;
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++) {
        memcpy((char *)data->keys + i * data->key_bytes, &(uint64_t){input_key(data, i)},
               data->key_bytes);
        if (data->values)
            ((uint32_t *)data->values)[i] = (uint32_t)i;
    }
}

/* Keys alone must ascend and have the input's sum of hashes. Pairs must be the input's, in strictly
 * ascending order of key and index, which proves them complete and stable. */
static void inspect(const pfx_piece *piece) {
    sort_data *data = piece->context;
    const uint32_t *values = data->values;
    uint64_t faults = 0, imbalance = 0;
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++) {
        uint64_t key = output_key(data, i), previous = i ? output_key(data, i - 1) : 0;
        faults += previous > key;
        if (values)
            faults += values[i] >= data->count || key != input_key(data, values[i]) ||
                      (i && previous == key && values[i - 1] >= values[i]);
        else
            imbalance += pfx_random(7, key) - pfx_random(7, input_key(data, i));
    }
    data->faults[piece->index] = faults;
    data->imbalance[piece->index] = imbalance;
}

static pfx_status verify(pfx_bench *bench, sort_data *data, const pfx_buffers *buffers) {
    if (buffers->out.buffer)
        PFX_TRY(pfx_download(bench->device, data->keys, buffers->out));
    if (data->values)
        PFX_TRY(pfx_download(bench->device, data->values, buffers->values_out));
    pfx_in_parallel(data->count, inspect, data);
    uint64_t faults = 0, imbalance = 0;
    for (size_t i = 0; i < PFX_PIECES; i++) {
        faults += data->faults[i];
        imbalance += data->imbalance[i];
    }
    return faults || imbalance ? pfx_fail(PFX_ERROR_DRIVER, "the output is not the sorted input")
                               : PFX_SUCCESS;
}

static pfx_status upload_input(pfx_bench *bench, sort_data *data, pfx_buffers *buffers) {
    const sort_spec *spec = data->spec;
    char name[64];
    (void)snprintf(name, sizeof name, "sort %d %d %d %u", spec->key, spec->keys, spec->values,
                   spec->bits);
    bool is_held = pfx_bench_held(bench, name) == data->count;
    pfx_bench_declare(bench, name, 0);
    PFX_TRY(pfx_bench_buffer(bench, KEYS_IN, data->count * data->key_bytes, &buffers->in));
    PFX_TRY(pfx_bench_memory(bench, KEYS_IN, buffers->in.size, &data->keys));
    if (spec->values != PFX_NO_VALUES)
        PFX_TRY(pfx_bench_memory(bench, KEYS_OUT, 4 * data->count, &data->values));
    if (spec->values == PFX_VALUES_32)
        PFX_TRY(pfx_bench_buffer(bench, VALUES_IN, 4 * data->count, &buffers->values_in));
    if (!is_held) {
        pfx_in_parallel(data->count, generate, data);
        PFX_TRY(pfx_upload(bench->device, buffers->in, data->keys));
        if (buffers->values_in.buffer)
            PFX_TRY(pfx_upload(bench->device, buffers->values_in, data->values));
    }
    pfx_bench_declare(bench, name, data->count);
    return PFX_SUCCESS;
}

/* Leaves nothing in the outputs that could pass. */
static pfx_status arrange(pfx_bench *bench, sort_data *data, pfx_buffers *buffers) {
    PFX_TRY(upload_input(bench, data, buffers));
    if (data->values) {
        PFX_TRY(pfx_bench_buffer(bench, VALUES_OUT, 4 * data->count, &buffers->values_out));
        PFX_TRY(pfx_bench_copy(bench, buffers->values_out, buffers->in, true));
    }
    if (data->spec->bits) {
        PFX_TRY(pfx_bench_buffer(bench, COUNT_WORD, 4, &buffers->count_in));
        return pfx_upload(bench->device, buffers->count_in, &(uint32_t){(uint32_t)data->count});
    }
    PFX_TRY(pfx_bench_buffer(bench, KEYS_OUT, buffers->in.size, &buffers->out));
    return pfx_bench_copy(bench, buffers->out, buffers->in, true);
}

static pfx_status measure_sort(pfx_bench *bench, const void *sort, uint64_t count,
                               pfx_measurement *measurement) {
    const sort_spec *spec = sort;
    sort_data data = {.spec = spec, .count = count, .key_bytes = pfx_type_bytes(spec->key)};
    pfx_buffers buffers = {0};
    pfx_plan *plan;
    PFX_TRY(arrange(bench, &data, &buffers));
    PFX_TRY(pfx_plan_sort(bench->device,
                          &(pfx_sort_desc){.key = spec->key,
                                           .values = spec->values,
                                           .end_bit = spec->bits,
                                           .discard_keys = spec->bits != 0,
                                           .capacity = count},
                          &plan));
    pfx_status status =
        pfx_bench_time_plan(bench, plan, &buffers, count, &measurement->microseconds);
    uint64_t one_copy = buffers.in.size + buffers.values_out.size;
    measurement->bytes =
        buffers.in.size + buffers.out.size + buffers.values_in.size + buffers.values_out.size;
    measurement->scratch_share = (double)pfx_plan_scratch_size(plan) / (double)one_copy;
    pfx_destroy_plan(plan);
    PFX_TRY(status);
    return verify(bench, &data, &buffers);
}

#define SORT(row_name, row_lengths, ...)                                                           \
    .name = "sort/" row_name, .lengths = (row_lengths), .measure = measure_sort,                   \
    .spec = &(const sort_spec) {                                                                   \
        __VA_ARGS__                                                                                \
    }

#define LENGTHS "2^10 2^13 2^16 2^18 2^20 2^22 2^24 2^26 2^28 50021 1000003 10000019 200000033"
#define LARGE "2^24 2^28 10000019"
#define SPLATS "1000000 3000000 10000000"

const pfx_bench_row pfx_sort_rows[] = {
    {SORT("u32", LENGTHS " 1 " PFX_BENCH_RAGGED " 2^28-3", .key = PFX_U32)},
    {SORT("pairs", LENGTHS, .values = PFX_VALUES_32)},
    {SORT("u64", "2^16 2^20 2^24 2^27 10000019", .key = PFX_U64)},
    {SORT("u64-clusters", "2^24 2^27", PFX_U64, .keys = PFX_KEYS_CLUSTERS)},
    {SORT("u16", "2^24", .key = PFX_U16)},
    {SORT("i16", "2^24", PFX_I16, .keys = PFX_KEYS_POSITIVE)},
    {SORT("f16", "2^24", PFX_F16, .keys = PFX_KEYS_POSITIVE)},
    {SORT("i32", "2^24", PFX_I32, .keys = PFX_KEYS_POSITIVE)},
    {SORT("i64", "2^24", PFX_I64, .keys = PFX_KEYS_POSITIVE)},
    {SORT("f64", "2^24", PFX_F64, .keys = PFX_KEYS_POSITIVE)},
    {SORT("low-16", LARGE, .keys = PFX_KEYS_LOW_16)},
    {SORT("depths", LARGE, .key = PFX_F32, .keys = PFX_KEYS_DEPTHS)},
    {SORT("few", LARGE, .keys = PFX_KEYS_FEW)},
    {SORT("sorted", LARGE, .keys = PFX_KEYS_SORTED)},
    {SORT("equal", LARGE, .keys = PFX_KEYS_EQUAL)},
    {SORT("depth-pairs", "2^24", PFX_F32, PFX_KEYS_DEPTHS, .values = PFX_VALUES_32)},
    {SORT("few-pairs", "2^24", .keys = PFX_KEYS_FEW, .values = PFX_VALUES_32)},
    {SORT("splats-16", SPLATS, .values = PFX_INDICES, .bits = 16)},
    {SORT("splats-20", SPLATS, .values = PFX_INDICES, .bits = 20)},
    {SORT("splats-24", SPLATS, .values = PFX_INDICES, .bits = 24)},
    {SORT("pairs/no-subgroups", "2^24", .values = PFX_VALUES_32), .disable = PFX_FEATURE_SUBGROUPS},
    {0},
};
