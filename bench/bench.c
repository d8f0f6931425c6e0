#include "bench/bench.h"

#include "bench/turn.h"
#include "core/base/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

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
    pfx_destroy_plan(bench->copy);
    pfx_destroy_plan(bench->spoil);
    bench->copy = bench->spoil = NULL;
    for (size_t i = 0; i < PFX_COUNT(bench->buffers); i++) {
        pfx_destroy_buffer(bench->buffers[i]);
        bench->buffers[i] = NULL;
    }
    pfx_close(bench->device);
    bench->device = NULL;
    bench->last_busy = 0;
}

pfx_status pfx_bench_buffer(pfx_bench *bench, pfx_role role, uint64_t bytes, pfx_range *range) {
    uint64_t limit = pfx_device_report(bench->device)->granted.limits.binding_bytes;
    if (bytes > limit)
        return pfx_fail(PFX_ERROR_LIMIT, "it needs %" PRIu64 " bytes, and a binding holds %" PRIu64,
                        bytes, limit);
    pfx_buffer **buffer = &bench->buffers[role];
    if (!*buffer || pfx_buffer_range(*buffer).size < bytes) {
        pfx_destroy_buffer(*buffer);
        *buffer = NULL;
        PFX_TRY(pfx_create_buffer(bench->device, pfx_round_up(bytes, sizeof(uint32_t[4])), buffer));
    }
    *range = pfx_slice(pfx_buffer_range(*buffer), 0, pfx_round_up(bytes, 4));
    return PFX_SUCCESS;
}

/* ---- Time ---- */

double pfx_bench_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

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
    /* While this contender waited for its turn, others kept the GPU busy. */
    bool takes_turns = pfx_take_turn(PFX_TURN_ALONE);
    double start = pfx_bench_seconds();
    double pause = bench->last_busy > 0 ? start - bench->last_busy : INFINITY;
    double warm_at = start + (takes_turns ? 0.004 : fmin(0.02 + pause / 4, waking_seconds));
    for (bool warm = false; !warm;) {
        warm = pfx_bench_seconds() >= warm_at;
        PFX_TRY(pfx_time(job, count, spans, PFX_COUNT(spans)));
    }
    bench->last_busy = pfx_bench_seconds();
    *microseconds = pfx_bench_median(spans, PFX_COUNT(spans));
    return PFX_SUCCESS;
}

pfx_status pfx_bench_time_calls(pfx_status (*call)(void *context), void *context, size_t runs,
                                double *microseconds) {
    double times[PFX_BENCH_MAX_RUNS];
    for (size_t i = 0; i < runs; i++) {
        double start = pfx_bench_seconds();
        PFX_TRY(call(context));
        times[i] = (pfx_bench_seconds() - start) * 1e6;
    }
    *microseconds = pfx_bench_median(times, runs);
    return PFX_SUCCESS;
}
