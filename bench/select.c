/* Select and partition of u32s, of which those below a threshold are kept. */
#include "bench/bench.h"
#include "bench/shapes.h"
#include "check/references/parallel.h"

typedef struct select_spec {
    uint32_t below;
    bool by_flags, indices, partition;
} select_spec;

enum { INPUT, FLAGS, OUTPUT, REJECTED, PARAMS, COUNT_WORD };

static const char predicate[] = "var<uniform> below: u32;\n"
                                "fn keep(x: u32, index: u32) -> bool { return x < below; }\n";

typedef struct select_data {
    const select_spec *spec;
    uint32_t *in, *out, *rejected;
    uint8_t *flags;
    uint64_t kept_before[PFX_PIECES + 1];
    bool wrong[PFX_PIECES];
} select_data;

static void generate(const pfx_piece *piece) {
    select_data *data = piece->context;
    uint64_t kept = 0;
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++) {
        data->in[i] = pfx_segment_value(i);
        data->flags[i] = data->in[i] < data->spec->below;
        kept += data->flags[i];
    }
    data->kept_before[piece->index + 1] = kept;
}

static void inspect(const pfx_piece *piece) {
    select_data *data = piece->context;
    uint64_t kept = data->kept_before[piece->index];
    bool wrong = false;
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++) {
        uint32_t expected = data->spec->indices ? (uint32_t)i : data->in[i];
        if (data->flags[i])
            wrong |= data->out[kept++] != expected;
        else if (data->spec->partition)
            wrong |= data->rejected[i - kept] != expected;
    }
    data->wrong[piece->index] = wrong;
}

/* Leaves nothing in the outputs that could pass. */
static pfx_status arrange(pfx_bench *bench, select_data *data, uint64_t count,
                          pfx_buffers *buffers) {
    const select_spec *spec = data->spec;
    bool is_held = pfx_bench_held(bench, "select") == count;
    pfx_bench_declare(bench, "select", 0);
    PFX_TRY(pfx_bench_memory(bench, INPUT, 4 * count, (void **)&data->in));
    PFX_TRY(pfx_bench_memory(bench, FLAGS, count + 4, (void **)&data->flags));
    pfx_in_parallel(count, generate, data);
    for (size_t i = 0; i < PFX_PIECES; i++)
        data->kept_before[i + 1] += data->kept_before[i];
    PFX_TRY(pfx_bench_buffer(bench, INPUT, 4 * count, &buffers->in));
    if (!is_held)
        PFX_TRY(pfx_upload(bench->device, buffers->in, data->in));
    pfx_bench_declare(bench, "select", count);

    PFX_TRY(pfx_bench_buffer(bench, OUTPUT, 4 * count, &buffers->out));
    PFX_TRY(pfx_bench_copy(bench, buffers->out, buffers->in, true));
    if (spec->partition) {
        PFX_TRY(pfx_bench_buffer(bench, REJECTED, 4 * count, &buffers->rejected));
        PFX_TRY(pfx_bench_copy(bench, buffers->rejected, buffers->in, true));
    }
    PFX_TRY(pfx_bench_buffer(bench, COUNT_WORD, 4, &buffers->count_out));
    PFX_TRY(pfx_upload(bench->device, buffers->count_out, &(uint32_t){UINT32_MAX}));
    if (spec->by_flags) {
        PFX_TRY(pfx_bench_buffer(bench, FLAGS, count, &buffers->flags));
        return pfx_upload(bench->device, buffers->flags, data->flags);
    }
    PFX_TRY(pfx_bench_buffer(bench, PARAMS, 4, &buffers->params));
    return pfx_upload(bench->device, buffers->params, &spec->below);
}

static pfx_status verify(pfx_bench *bench, select_data *data, uint64_t count,
                         const pfx_buffers *buffers) {
    uint64_t kept = data->kept_before[PFX_PIECES];
    uint32_t counted = 0;
    PFX_TRY(pfx_download(bench->device, &counted, buffers->count_out));
    PFX_TRY(pfx_bench_memory(bench, OUTPUT, 4 * count, (void **)&data->out));
    PFX_TRY(pfx_download(bench->device, data->out, pfx_slice(buffers->out, 0, 4 * kept)));
    data->rejected = data->out + kept;
    if (data->spec->partition)
        PFX_TRY(pfx_download(bench->device, data->rejected,
                             pfx_slice(buffers->rejected, 0, 4 * (count - kept))));
    pfx_in_parallel(count, inspect, data);
    bool wrong = counted != kept;
    for (size_t i = 0; i < PFX_PIECES; i++)
        wrong |= data->wrong[i];
    return wrong ? pfx_fail(PFX_ERROR_DRIVER, "the output is not the selection") : PFX_SUCCESS;
}

static pfx_status measure_select(pfx_bench *bench, const void *select, uint64_t count,
                                 pfx_measurement *measurement) {
    const select_spec *spec = select;
    select_data data = {.spec = spec};
    pfx_buffers buffers = {0};
    PFX_TRY(arrange(bench, &data, count, &buffers));
    pfx_select_desc desc = {.wgsl = spec->by_flags ? NULL : predicate,
                            .byte_flags = spec->by_flags,
                            .indices = spec->indices,
                            .partition = spec->partition,
                            .capacity = count};
    pfx_plan *plan;
    PFX_TRY(pfx_plan_select(bench->device, &desc, &plan));
    pfx_status status =
        pfx_bench_time_plan(bench, plan, &buffers, count, &measurement->microseconds);
    pfx_destroy_plan(plan);
    PFX_TRY(status);
    measurement->bytes = buffers.in.size + buffers.flags.size +
                         4 * (spec->partition ? count : data.kept_before[PFX_PIECES]);
    return verify(bench, &data, count, &buffers);
}

#define ROW(row_name, row_lengths, ...)                                                            \
    .name = (row_name), .lengths = (row_lengths), .measure = measure_select,                       \
    .spec = &(const select_spec) {                                                                 \
        __VA_ARGS__                                                                                \
    }

#define HALF (1U << 31)

const pfx_bench_row pfx_select_rows[] = {
    {ROW("select/half", "1 " PFX_BENCH_RAGGED " 2^10 2^16 2^20 2^24 200000033 2^28",
         .below = HALF)},
    {ROW("select/few", "2^28", .below = HALF / 32)},
    {ROW("select/all", "2^28", .below = UINT32_MAX)},
    {ROW("select/half/indices", "2^28", .below = HALF, .indices = true)},
    {ROW("select/half/flags", "2^28", .below = HALF, .by_flags = true)},
    {ROW("select/half/partition", "2^28", .below = HALF, .partition = true)},
    {ROW("select/half/no-subgroups", "2^28", .below = HALF), .disable = PFX_FEATURE_SUBGROUPS},
    {0},
};
