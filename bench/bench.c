#include "bench/bench.h"

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/store.h"
#include "core/base/numbers.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- The device ---- */

pfx_status pfx_bench_open(pfx_bench *bench, uint32_t disable, const char *tuning) {
    if (disable != bench->disabled)
        pfx_bench_close(bench);
    bench->disabled = disable;
    bench->tuning = tuning;
    if (!bench->device) {
        pfx_open_desc desc = bench->open;
        desc.options.disable |= disable;
        desc.options.require |= PFX_FEATURE_TIMESTAMPS;
        PFX_TRY(pfx_open(&desc, &bench->device));
    }
    return pfx_set_tuning(bench->device, tuning);
}

void pfx_bench_close(pfx_bench *bench) {
    for (size_t i = 0; i < PFX_COUNT(bench->copies); i++) {
        pfx_destroy_plan(bench->copies[i]);
        bench->copies[i] = NULL;
    }
    for (size_t i = 0; i < PFX_BENCH_SLOTS; i++) {
        pfx_destroy_buffer(bench->slots[i].buffer);
        bench->slots[i].buffer = NULL;
    }
    pfx_close(bench->device);
    bench->device = NULL;
    bench->held_count = 0;
    bench->last_busy = 0;
}

void pfx_bench_release(pfx_bench *bench) {
    pfx_bench_close(bench);
    for (size_t i = 0; i < PFX_BENCH_SLOTS; i++)
        free(bench->slots[i].memory);
    if (*bench->folder) {
        pfx_cli_trim_store(bench->folder, 0);
        (void)remove(bench->folder);
    }
}

/* ---- Data ---- */

enum { VECTOR_BYTES = 16 };

pfx_status pfx_bench_memory(pfx_bench *bench, size_t slot, uint64_t bytes, void **memory) {
    bytes = pfx_round_up(bytes, VECTOR_BYTES);
    if (bench->slots[slot].bytes < bytes) {
        free(bench->slots[slot].memory);
        bench->slots[slot].memory = calloc(bytes, 1);
        bench->slots[slot].bytes = bench->slots[slot].memory ? bytes : 0;
    }
    *memory = bench->slots[slot].memory;
    return *memory ? PFX_SUCCESS : PFX_NO_MEMORY;
}

pfx_status pfx_bench_buffer(pfx_bench *bench, size_t slot, uint64_t bytes, pfx_range *range) {
    uint64_t limit = pfx_device_report(bench->device)->granted.limits.binding_bytes;
    if (bytes > limit)
        return pfx_fail(PFX_ERROR_LIMIT, "it needs %" PRIu64 " bytes, and a binding holds %" PRIu64,
                        bytes, limit);
    pfx_buffer **buffer = &bench->slots[slot].buffer;
    if (!*buffer || pfx_buffer_range(*buffer).size < bytes) {
        pfx_destroy_buffer(*buffer);
        *buffer = NULL;
        PFX_TRY(pfx_create_buffer(bench->device, pfx_round_up(bytes, VECTOR_BYTES), buffer));
    }
    *range = pfx_slice(pfx_buffer_range(*buffer), 0, pfx_round_up(bytes, 4));
    return PFX_SUCCESS;
}

pfx_status pfx_bench_make_folder(pfx_bench *bench) {
    if (*bench->folder)
        return PFX_SUCCESS;
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    (void)snprintf(bench->folder, sizeof bench->folder, "%s/prefixa-XXXXXX", parent);
    if (mkdtemp(bench->folder))
        return PFX_SUCCESS;
    *bench->folder = '\0';
    return pfx_fail(PFX_CLI_FAILED, "cannot make a folder in %s: %s; set TMPDIR", parent,
                    strerror(errno));
}

uint64_t pfx_bench_held(const pfx_bench *bench, const char *key) {
    return strcmp(bench->held, key) == 0 ? bench->held_count : 0;
}

void pfx_bench_declare(pfx_bench *bench, const char *key, uint64_t count) {
    (void)snprintf(bench->held, sizeof bench->held, "%s", key);
    bench->held_count = count;
}

enum { COPY_THREADS = 128, COPY_TILE = 2 * COPY_THREADS };

/* It strides over the tiles, which may outnumber the workgroups of one dimension. */
#define COPY_WGSL                                                                                  \
    "@group(0) @binding(0) var<storage, read> source: array<vec4u>;\n"                             \
    "@group(0) @binding(1) var<storage, read_write> sink: array<vec4u>;\n"                         \
    "const THREADS = %du;\n"                                                                       \
    "const FLIP = vec4u(%uu);\n"                                                                   \
    "@compute @workgroup_size(THREADS)\n"                                                          \
    "fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,\n"       \
    "        @builtin(local_invocation_index) thread: u32) {\n"                                    \
    "    let end = arrayLength(&sink);\n"                                                          \
    "    for (var i = 2u * THREADS * group.x + thread; i < end; i += 2u * THREADS * groups.x) {\n" \
    "        let j = min(i + THREADS, end - 1u);\n"                                                \
    "        let first = source[i];\n"                                                             \
    "        let second = source[j];\n"                                                            \
    "        sink[i] = first ^ FLIP;\n"                                                            \
    "        if j == i + THREADS { sink[j] = second ^ FLIP; }\n"                                   \
    "    }\n"                                                                                      \
    "}\n"

pfx_status pfx_bench_plan_copy(pfx_bench *bench, bool invert, pfx_plan **plan) {
    if (!bench->copies[invert]) {
        char wgsl[sizeof COPY_WGSL + 32];
        (void)snprintf(wgsl, sizeof wgsl, COPY_WGSL, COPY_THREADS, invert ? UINT32_MAX : 0);
        PFX_TRY(pfx_plan_primitive(bench->device, pfx_shader_primitive(),
                                   &(pfx_shader_desc){wgsl, COPY_THREADS}, &bench->copies[invert]));
    }
    *plan = bench->copies[invert];
    return PFX_SUCCESS;
}

uint64_t pfx_bench_copy_groups(const pfx_bench *bench, uint64_t bytes) {
    return pfx_min(pfx_divide_up(bytes, COPY_TILE * VECTOR_BYTES),
                   pfx_device_report(bench->device)->granted.limits.workgroups);
}

pfx_status pfx_bench_copy(pfx_bench *bench, pfx_range to, pfx_range from, bool invert) {
    to.size = from.size = pfx_round_up(pfx_min(to.size, from.size), VECTOR_BYTES);
    pfx_plan *plan;
    pfx_job *job;
    PFX_TRY(pfx_bench_plan_copy(bench, invert, &plan));
    PFX_TRY(pfx_bind(plan, &(pfx_buffers){.in = from, .out = to}, &job));
    pfx_status status = pfx_run(job, pfx_bench_copy_groups(bench, to.size));
    pfx_destroy_job(job);
    return status;
}

/* ---- Time ---- */

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double pfx_bench_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}

/* An idle GPU lowers its clocks, and takes about this long to raise them. */
static const double waking_seconds = 0.3;

pfx_status pfx_bench_time(pfx_bench *bench, pfx_job *job, uint64_t count, double *microseconds) {
    double spans[21];
    if (pfx_device_report(bench->device)->kind == PFX_DEVICE_SOFTWARE) {
        PFX_TRY(pfx_time(job, count, spans, 3));
        *microseconds = pfx_bench_median(spans, 3);
        return PFX_SUCCESS;
    }
    double start = pfx_cli_seconds();
    double pause = bench->last_busy > 0 ? start - bench->last_busy : INFINITY;
    double warm_at = start + fmin(0.02 + pause / 4, waking_seconds);
    for (bool warm = false; !warm;) {
        warm = pfx_cli_seconds() >= warm_at;
        PFX_TRY(pfx_time(job, count, spans, PFX_COUNT(spans)));
    }
    bench->last_busy = pfx_cli_seconds();
    *microseconds = pfx_bench_median(spans, PFX_COUNT(spans));
    return PFX_SUCCESS;
}

pfx_status pfx_bench_time_plan(pfx_bench *bench, pfx_plan *plan, const pfx_buffers *buffers,
                               uint64_t count, double *microseconds) {
    pfx_job *job;
    PFX_TRY(pfx_bind(plan, buffers, &job));
    pfx_status status = pfx_bench_time(bench, job, count, microseconds);
    pfx_destroy_job(job);
    return status;
}

pfx_status pfx_bench_time_calls(pfx_status (*call)(void *context), void *context, size_t runs,
                                double *microseconds) {
    double times[PFX_BENCH_MAX_RUNS];
    for (size_t i = 0; i < runs; i++) {
        double start = pfx_cli_seconds();
        PFX_TRY(call(context));
        times[i] = (pfx_cli_seconds() - start) * 1e6;
    }
    *microseconds = pfx_bench_median(times, runs);
    return PFX_SUCCESS;
}
