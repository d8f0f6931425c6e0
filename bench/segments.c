/* Sums of u32s over segments of each shape, and run-length encoding. */
#include "bench/bench.h"
#include "bench/shapes.h"
#include "check/references/parallel.h"

#include <stdio.h>

typedef enum work { REDUCE, SCAN, RUN_LENGTH } work;

typedef struct segments_spec {
    work work;
    pfx_segments by;
    pfx_segment_shape shape;
} segments_spec;

enum { INPUT, OFFSETS, KEYS, OUTPUT, KEYS_OUT, COUNT_WORD };

typedef struct segments_data {
    const segments_spec *spec;
    uint64_t count, segments;
    uint32_t *offsets, *out, *keys_out;
    bool wrong[PFX_PIECES];
} segments_data;

/* ---- Input, made in the memory that later receives the output ---- */

static void generate_values(const pfx_piece *piece) {
    const segments_data *data = piece->context;
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++)
        data->out[i] = pfx_segment_value(i);
}

static void generate_keys(const pfx_piece *piece) {
    const segments_data *data = piece->context;
    for (uint64_t segment = piece->first; segment < piece->first + piece->count; segment++)
        for (uint64_t i = data->offsets[segment]; i < data->offsets[segment + 1]; i++)
            data->out[i] = pfx_segment_key(segment);
}

static pfx_status upload_input(pfx_bench *bench, segments_data *data, pfx_buffers *buffers) {
    bool by_keys = data->spec->by == PFX_BY_KEYS;
    uint64_t count = data->count, room = 4 * pfx_most_offsets(count);
    char name[32];
    (void)snprintf(name, sizeof name, "segments %d %d", data->spec->shape, by_keys);
    bool is_held = pfx_bench_held(bench, name) == count;
    pfx_bench_declare(bench, name, 0);
    PFX_TRY(pfx_bench_memory(bench, OFFSETS, room, (void **)&data->offsets));
    PFX_TRY(pfx_bench_memory(bench, OUTPUT, room, (void **)&data->out));
    data->segments = pfx_make_offsets(data->spec->shape, count, data->offsets);

    PFX_TRY(pfx_bench_buffer(bench, INPUT, 4 * count, &buffers->in));
    PFX_TRY(by_keys ? pfx_bench_buffer(bench, KEYS, 4 * count, &buffers->keys_in)
                    : pfx_bench_buffer(bench, OFFSETS, 4 * data->segments + 4, &buffers->offsets));
    if (!is_held) {
        pfx_in_parallel(count, generate_values, data);
        PFX_TRY(pfx_upload(bench->device, buffers->in, data->out));
        if (by_keys)
            pfx_in_parallel(data->segments, generate_keys, data);
        PFX_TRY(by_keys ? pfx_upload(bench->device, buffers->keys_in, data->out)
                        : pfx_upload(bench->device, buffers->offsets, data->offsets));
    }
    pfx_bench_declare(bench, name, count);
    return PFX_SUCCESS;
}

/* Leaves nothing in the outputs that could pass. */
static pfx_status arrange(pfx_bench *bench, segments_data *data, pfx_buffers *buffers) {
    PFX_TRY(upload_input(bench, data, buffers));
    PFX_TRY(pfx_bench_buffer(bench, OUTPUT, 4 * pfx_most_offsets(data->count), &buffers->out));
    PFX_TRY(pfx_bench_copy(bench, pfx_slice(buffers->out, 0, buffers->in.size), buffers->in, true));
    if (data->spec->by != PFX_BY_KEYS || data->spec->work == SCAN)
        return PFX_SUCCESS;
    PFX_TRY(pfx_bench_buffer(bench, KEYS_OUT, 4 * data->count, &buffers->keys_out));
    PFX_TRY(pfx_bench_copy(bench, buffers->keys_out, buffers->in, true));
    PFX_TRY(pfx_bench_buffer(bench, COUNT_WORD, 4, &buffers->count_out));
    return pfx_upload(bench->device, buffers->count_out, &(uint32_t){UINT32_MAX});
}

/* ---- Output ---- */

static void inspect(const pfx_piece *piece) {
    segments_data *data = piece->context;
    work kind = data->spec->work;
    bool wrong = false;
    for (uint64_t segment = piece->first; segment < piece->first + piece->count; segment++) {
        uint32_t sum = 0;
        for (uint64_t i = data->offsets[segment]; i < data->offsets[segment + 1]; i++) {
            sum += kind == RUN_LENGTH ? 1 : pfx_segment_value(i);
            wrong |= kind == SCAN && data->out[i] != sum;
        }
        wrong |= kind != SCAN && data->out[segment] != sum;
        wrong |= data->keys_out && data->keys_out[segment] != pfx_segment_key(segment);
    }
    data->wrong[piece->index] = wrong;
}

static uint64_t result_bytes(const segments_data *data) {
    return 4 * (data->spec->work == SCAN ? data->count : data->segments);
}

static pfx_status verify(pfx_bench *bench, segments_data *data, const pfx_buffers *buffers) {
    uint64_t bytes = result_bytes(data);
    uint32_t counted = data->segments;
    PFX_TRY(pfx_download(bench->device, data->out, pfx_slice(buffers->out, 0, bytes)));
    if (buffers->keys_out.buffer) {
        PFX_TRY(pfx_bench_memory(bench, KEYS_OUT, bytes, (void **)&data->keys_out));
        PFX_TRY(
            pfx_download(bench->device, data->keys_out, pfx_slice(buffers->keys_out, 0, bytes)));
        PFX_TRY(pfx_download(bench->device, &counted, buffers->count_out));
    }
    pfx_in_parallel(data->segments, inspect, data);
    bool wrong = counted != data->segments;
    for (size_t i = 0; i < PFX_PIECES; i++)
        wrong |= data->wrong[i];
    return wrong ? pfx_fail(PFX_ERROR_DRIVER, "a segment's result is wrong") : PFX_SUCCESS;
}

/* ---- Timing ---- */

/* Unique has other names for the arrays of a reduce by key, and reads no values. */
static pfx_status make_plan(pfx_device *device, const segments_data *data, pfx_buffers *buffers,
                            pfx_plan **plan) {
    if (data->spec->work == RUN_LENGTH) {
        *buffers = (pfx_buffers){.in = buffers->keys_in,
                                 .out = buffers->keys_out,
                                 .lengths = buffers->out,
                                 .count_out = buffers->count_out};
        return pfx_plan_unique(device, &(pfx_unique_desc){.capacity = data->count}, plan);
    }
    pfx_segmented_desc desc = {.by = data->spec->by,
                               .capacity = data->count,
                               .segment_capacity = buffers->offsets.buffer ? data->segments : 0};
    return data->spec->work == SCAN ? pfx_plan_segmented_scan(device, &desc, plan)
                                    : pfx_plan_segmented_reduce(device, &desc, plan);
}

static pfx_status measure_segments(pfx_bench *bench, const void *spec, uint64_t count,
                                   pfx_measurement *measurement) {
    segments_data data = {.spec = spec, .count = count};
    pfx_buffers buffers = {0};
    PFX_TRY(arrange(bench, &data, &buffers));
    pfx_buffers bound = buffers;
    pfx_plan *plan;
    PFX_TRY(make_plan(bench->device, &data, &bound, &plan));
    pfx_status status = pfx_bench_time_plan(bench, plan, &bound, count, &measurement->microseconds);
    pfx_destroy_plan(plan);
    PFX_TRY(status);
    measurement->bytes = bound.in.size + bound.offsets.size + bound.keys_in.size +
                         result_bytes(&data) * (buffers.keys_out.buffer ? 2 : 1);
    return verify(bench, &data, &buffers);
}

#define ROW(name, lengths, kind, by, shape)                                                        \
    { name, lengths, measure_segments, &(const segments_spec){kind, PFX_BY_##by, PFX_##shape}, 0 }
#define BY_KEYS(name, lengths, shape)                                                              \
    ROW("segments/scan/keys/" name, lengths, SCAN, KEYS, shape),                                   \
        ROW("segments/reduce/keys/" name, lengths, REDUCE, KEYS, shape),                           \
        ROW("segments/run-length/" name, lengths, RUN_LENGTH, KEYS, shape)

const pfx_bench_row pfx_segment_rows[] = {
    ROW("segments/reduce/offsets/length-1", "2^24 2^28", REDUCE, OFFSETS, LENGTH_1),
    ROW("segments/reduce/offsets/mean-8", "1 " PFX_BENCH_RAGGED " 2^10 2^16 2^20 2^24 2^28", REDUCE,
        OFFSETS, MEAN_8),
    ROW("segments/scan/offsets/mean-8", "2^28", SCAN, OFFSETS, MEAN_8),
    ROW("segments/reduce/offsets/mean-1000", "2^24 2^28", REDUCE, OFFSETS, MEAN_1000),
    ROW("segments/reduce/offsets/heavy-tail", "2^24 2^28", REDUCE, OFFSETS, HEAVY_TAIL),
    ROW("segments/reduce/offsets/mostly-empty", "2^24 2^28", REDUCE, OFFSETS, MOSTLY_EMPTY),
    ROW("segments/reduce/offsets/giant", "2^24 2^28", REDUCE, OFFSETS, ONE_GIANT),
    BY_KEYS("length-1", "2^28", LENGTH_1),
    BY_KEYS("mean-2", "2^28", MEAN_2),
    BY_KEYS("mean-8", "2^16 2^20 2^24 2^28", MEAN_8),
    BY_KEYS("mean-1000", "2^28", MEAN_1000),
    BY_KEYS("heavy-tail", "2^28", HEAVY_TAIL),
    BY_KEYS("giant", "2^28", ONE_GIANT),
    {0},
};
