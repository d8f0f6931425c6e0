/* Reduce, exclusive scan, and the copies that bound them. */
#include "bench/bench.h"
#include "check/references/parallel.h"
#include "core/base/numbers.h"

#include <string.h>

typedef struct fold_spec {
    pfx_type type;
    pfx_op op;
    const pfx_reference *custom;
    bool reduce, in_place, any_offset, gpu_count;
} fold_spec;

/* ---- Data ---- */

enum { INPUT, OUTPUT, EXPECTED, SHIFTED_INPUT, COUNT_WORD };

/* A shorter case uses the start of a longer one's data. `expected` is the exclusive scan with one
 * more element, so it also holds every reduction. */
typedef struct fold_data {
    pfx_reference reference;
    uint64_t count;
    void *in, *expected, *actual;
    pfx_range gpu_in, gpu_out;
} fold_data;

static pfx_status find_memory(pfx_bench *bench, fold_data *data) {
    const pfx_reference *reference = &data->reference;
    uint64_t out_bytes = data->count * reference->out.bytes;
    PFX_TRY(pfx_bench_buffer(bench, INPUT, data->count * reference->in.bytes, &data->gpu_in));
    PFX_TRY(pfx_bench_memory(bench, INPUT, data->gpu_in.size, &data->in));
    PFX_TRY(pfx_bench_memory(bench, EXPECTED, out_bytes + reference->out.bytes, &data->expected));
    return pfx_bench_memory(bench, OUTPUT, out_bytes, &data->actual);
}

static pfx_status prepare(pfx_bench *bench, const fold_spec *spec, uint64_t count,
                          fold_data *data) {
    *data = (fold_data){
        .reference = spec->custom ? *spec->custom : pfx_builtin_reference(spec->type, spec->op),
        .count = count,
    };
    const pfx_reference *reference = &data->reference;
    PFX_TRY(pfx_bench_buffer(bench, OUTPUT, (spec->reduce ? 1 : count) * reference->out.bytes,
                             &data->gpu_out));
    if (count <= pfx_bench_held(bench, reference->name))
        return find_memory(bench, data);

    pfx_bench_declare(bench, reference->name, 0);
    PFX_TRY(find_memory(bench, data));
    pfx_reference_generate_large(reference, 1, count, data->in);
    pfx_element total = reference->identity;
    pfx_reference_fold fold = {
        .in = data->in, .out = data->expected, .count = count, .exclusive = true};
    pfx_reference_run_large(reference, &fold, &total);
    pfx_reference_finish(reference, &total, 0,
                         (char *)data->expected + count * reference->out.bytes);
    PFX_TRY(pfx_upload(bench->device, data->gpu_in, data->in));
    pfx_bench_declare(bench, reference->name, count);
    return PFX_SUCCESS;
}

static pfx_status verify(const fold_spec *spec, const fold_data *data) {
    pfx_footprint shape = data->reference.out;
    if (spec->reduce)
        return pfx_compare("out", shape, data->actual,
                           (const char *)data->expected + data->count * shape.bytes, 1);
    return pfx_compare_large("out", shape, data->actual, data->expected, data->count);
}

/* ---- On the GPU ---- */

static pfx_status plan_fold(pfx_bench *bench, const fold_spec *spec, const fold_data *data,
                            pfx_plan **plan) {
    if (spec->reduce)
        return pfx_plan_reduce(bench->device,
                               &(pfx_reduce_desc){.type = spec->type,
                                                  .op = spec->op,
                                                  .wgsl = data->reference.wgsl,
                                                  .capacity = data->count,
                                                  .any_offset = spec->any_offset},
                               plan);
    return pfx_plan_scan(bench->device,
                         &(pfx_scan_desc){.type = spec->type,
                                          .op = spec->op,
                                          .wgsl = data->reference.wgsl,
                                          .exclusive = true,
                                          .capacity = data->count,
                                          .in_place = spec->in_place,
                                          .any_offset = spec->any_offset},
                         plan);
}

/* Leaves in the output the input, for work in place, and otherwise nothing that could pass. */
static pfx_status arrange(pfx_bench *bench, const fold_spec *spec, const fold_data *data,
                          pfx_buffers *buffers) {
    enum { IN_SHIFT = 4, OUT_SHIFT = 12 };
    *buffers = (pfx_buffers){.in = data->gpu_in, .out = data->gpu_out};
    if (spec->any_offset) {
        PFX_TRY(pfx_bench_buffer(bench, SHIFTED_INPUT, data->gpu_in.size + IN_SHIFT, &buffers->in));
        PFX_TRY(pfx_bench_buffer(bench, OUTPUT, data->gpu_out.size + OUT_SHIFT, &buffers->out));
    }
    PFX_TRY(pfx_bench_copy(bench, buffers->out, data->gpu_in, !spec->in_place));
    if (spec->any_offset) {
        buffers->in = pfx_slice(buffers->in, IN_SHIFT, data->gpu_in.size);
        buffers->out = pfx_slice(buffers->out, OUT_SHIFT, data->gpu_out.size);
        PFX_TRY(pfx_upload(bench->device, buffers->in, data->in));
    }
    if (spec->in_place)
        buffers->in = buffers->out;
    if (spec->gpu_count) {
        PFX_TRY(pfx_bench_buffer(bench, COUNT_WORD, 4, &buffers->count_in));
        PFX_TRY(pfx_upload(bench->device, buffers->count_in, &(uint32_t){(uint32_t)data->count}));
    }
    return PFX_SUCCESS;
}

/* Work in place eats its input, so only its first run can be checked. */
static pfx_status time_fold(pfx_bench *bench, const fold_spec *spec, const fold_data *data,
                            pfx_job *job, pfx_range out, double *microseconds) {
    PFX_TRY(spec->in_place ? pfx_run(job, data->count)
                           : pfx_bench_time(bench, job, data->count, microseconds));
    PFX_TRY(pfx_download(bench->device, data->actual, out));
    PFX_TRY(verify(spec, data));
    return spec->in_place ? pfx_bench_time(bench, job, data->count, microseconds) : PFX_SUCCESS;
}

static pfx_status measure_fold(pfx_bench *bench, const void *fold, uint64_t count,
                               pfx_measurement *measurement) {
    const fold_spec *spec = fold;
    fold_data data;
    pfx_buffers buffers;
    pfx_plan *plan;
    pfx_job *job = NULL;
    PFX_TRY(prepare(bench, spec, count, &data));
    PFX_TRY(arrange(bench, spec, &data, &buffers));
    PFX_TRY(plan_fold(bench, spec, &data, &plan));
    pfx_status status = pfx_bind(plan, &buffers, &job);
    if (status.code == PFX_OK)
        status = time_fold(bench, spec, &data, job, buffers.out, &measurement->microseconds);
    measurement->bytes = buffers.in.size + buffers.out.size;
    measurement->scratch_share = (double)pfx_plan_scratch_size(plan) / (double)buffers.in.size;
    pfx_destroy_job(job);
    pfx_destroy_plan(plan);
    return status;
}

static pfx_status measure_copy(pfx_bench *bench, const void *spec, uint64_t count,
                               pfx_measurement *measurement) {
    fold_data data;
    pfx_plan *plan;
    PFX_TRY(prepare(bench, spec, count, &data));
    PFX_TRY(pfx_bench_copy(bench, data.gpu_out, data.gpu_in, true));
    PFX_TRY(pfx_bench_plan_copy(bench, false, &plan));
    PFX_TRY(pfx_bench_time_plan(bench, plan, &(pfx_buffers){.in = data.gpu_in, .out = data.gpu_out},
                                pfx_bench_copy_groups(bench, data.gpu_in.size),
                                &measurement->microseconds));
    measurement->bytes = 2 * data.gpu_in.size;
    PFX_TRY(pfx_download(bench->device, data.actual, data.gpu_out));
    return pfx_compare_large("out", data.reference.in, data.actual, data.in, count);
}

pfx_status pfx_measure_copy(pfx_bench *bench, uint64_t words, pfx_measurement *measurement) {
    return measure_copy(bench, &(fold_spec){.type = PFX_U32}, words, measurement);
}

/* ---- On host arrays, by the host's clock ---- */

typedef struct host_call {
    pfx_device *device;
    const fold_spec *spec;
    fold_data data;
} host_call;

static pfx_status call_fold(void *context) {
    const host_call *call = context;
    const fold_data *data = &call->data;
    if (call->spec->reduce)
        return pfx_reduce(call->device, &(pfx_reduce_desc){0}, data->in, data->actual, data->count);
    return pfx_scan(call->device, &(pfx_scan_desc){.exclusive = true}, data->in, data->actual,
                    data->count);
}

static pfx_status call_transfers(void *context) {
    const host_call *call = context;
    PFX_TRY(pfx_upload(call->device, call->data.gpu_out, call->data.in));
    return pfx_download(call->device, call->data.actual, call->data.gpu_out);
}

static pfx_status time_host(pfx_bench *bench, pfx_status (*function)(void *context),
                            host_call *call, uint64_t count, pfx_measurement *measurement) {
    PFX_TRY(prepare(bench, call->spec, count, &call->data));
    PFX_TRY(function(call));
    memset(call->data.actual, 0xa5, call->data.gpu_out.size);
    measurement->bytes = call->data.gpu_in.size + call->data.gpu_out.size;
    return pfx_bench_time_calls(function, call, count < 1 << 20 ? PFX_BENCH_MAX_RUNS : 3,
                                &measurement->microseconds);
}

static pfx_status measure_host_fold(pfx_bench *bench, const void *spec, uint64_t count,
                                    pfx_measurement *measurement) {
    host_call call = {.device = bench->device, .spec = spec};
    PFX_TRY(time_host(bench, call_fold, &call, count, measurement));
    return verify(spec, &call.data);
}

static pfx_status measure_transfers(pfx_bench *bench, const void *spec, uint64_t count,
                                    pfx_measurement *measurement) {
    host_call call = {.device = bench->device, .spec = spec};
    PFX_TRY(time_host(bench, call_transfers, &call, count, measurement));
    return pfx_compare_large("out", call.data.reference.in, call.data.actual, call.data.in, count);
}

/* ---- The table, in which rows with the same data are neighbours ---- */

#define ROW(row_name, row_lengths, function, ...)                                                  \
    .name = (row_name), .lengths = (row_lengths), .measure = (function),                           \
    .spec = &(const fold_spec) {                                                                   \
        __VA_ARGS__                                                                                \
    }
#define SCAN(name, lengths, ...) ROW("scan/" name, lengths, measure_fold, __VA_ARGS__)
#define REDUCE(name, lengths, ...)                                                                 \
    ROW("reduce/" name, lengths, measure_fold, .reduce = true, __VA_ARGS__)

#define POWERS "2^10 2^12 2^14 2^16 2^18 2^20 2^22 2^24 2^26 2^28"
#define ODD "1 " PFX_BENCH_RAGGED " 2^28-3 50021 1000003 10000019 200000033"

const pfx_bench_row pfx_fold_rows[] = {
    {ROW("copy/u32", POWERS, measure_copy, .type = PFX_U32)},
    {REDUCE("u32", POWERS " " ODD, .type = PFX_U32)},
    {SCAN("u32", POWERS " " ODD, .type = PFX_U32)},
    {SCAN("u32/in-place", "2^16 2^24 2^28", .in_place = true)},
    {REDUCE("u32/any-offset", "2^28", .any_offset = true)},
    {SCAN("u32/any-offset", "2^28", .any_offset = true)},
    {REDUCE("u32/gpu-count", "2^16 2^28", .gpu_count = true)},
    {SCAN("u32/gpu-count", "2^16 2^28", .gpu_count = true)},
    {ROW("host/copy/u32", "1 1000 1000003 2^28", measure_transfers, .type = PFX_U32)},
    {ROW("host/reduce/u32", "1 1000 1000003 2^28", measure_host_fold, .reduce = true)},
    {ROW("host/scan/u32", "1 1000 1000003 2^28", measure_host_fold, .type = PFX_U32)},
    {REDUCE("f32", "2^24 2^28", .type = PFX_F32)},
    {SCAN("f32", "2^24 2^28", .type = PFX_F32)},
    {REDUCE("f16", "2^28", .type = PFX_F16)},
    {SCAN("f16", "2^28", .type = PFX_F16)},
    {REDUCE("u64", "2^27", .type = PFX_U64)},
    {SCAN("u64", "2^27", .type = PFX_U64)},
    {REDUCE("i32", "2^24", .type = PFX_I32)},
    {SCAN("i32", "2^24", .type = PFX_I32)},
    {REDUCE("i64", "2^24", .type = PFX_I64)},
    {SCAN("i64", "2^24", .type = PFX_I64)},
    {REDUCE("f64", "2^24", .type = PFX_F64)},
    {SCAN("f64", "2^24", .type = PFX_F64)},
    {REDUCE("f32-min", "2^28", .type = PFX_F32, .op = PFX_MIN)},
    {SCAN("f32-min", "2^28", .type = PFX_F32, .op = PFX_MIN)},
    {REDUCE("f32-argmin", "2^28", .type = PFX_F32, .op = PFX_ARGMIN)},
    {REDUCE("matrix", "2^26", .custom = &pfx_matrix_reference)},
    {SCAN("matrix", "2^26", .custom = &pfx_matrix_reference)},
    {REDUCE("u32/no-subgroups", "2^24 2^28", .type = PFX_U32), .disable = PFX_FEATURE_SUBGROUPS},
    {SCAN("u32/no-subgroups", "2^24 2^28", .type = PFX_U32), .disable = PFX_FEATURE_SUBGROUPS},
    {0},
};
