/* The main job: the prefix sums and the sum of a large array, from the host and on the GPU. */
#include "demo.h"
#include "file.h"
#include "progress.h"

#include <stdlib.h>
#include <sys/param.h>

enum { TIMINGS = 5 };

typedef struct sums {
    pfx_device *device;
    size_t count;
    uint32_t *in, *out;
    pfx_buffer *gpu_in, *gpu_out;
} sums;

/* A scan gives all `count` prefix sums, and a reduce only the last. */
static pfx_status check(const sums *demo, bool is_scan) {
    uint32_t sum = 0;
    for (size_t i = 0; i < demo->count; i++) {
        sum += demo->in[i];
        if ((is_scan || i + 1 == demo->count) && demo->out[is_scan ? i : 0] != sum)
            return pfx_fail(PFX_CLI_FAILED, "the %s is wrong at element %zu; run 'prefixa check'",
                            is_scan ? "scan" : "reduce", i);
    }
    return PFX_SUCCESS;
}

static pfx_status call_on_host(const sums *demo, bool is_scan) {
    if (is_scan)
        return pfx_scan(demo->device, &(pfx_scan_desc){.type = PFX_U32}, demo->in, demo->out,
                        demo->count);
    return pfx_reduce(demo->device, &(pfx_reduce_desc){.type = PFX_U32}, demo->in, demo->out,
                      demo->count);
}

static pfx_status time_on_gpu(const sums *demo, bool is_scan, double microseconds[TIMINGS]) {
    pfx_plan *plan;
    if (is_scan)
        PFX_TRY(pfx_plan_scan(demo->device, &(pfx_scan_desc){.capacity = demo->count}, &plan));
    else
        PFX_TRY(pfx_plan_reduce(demo->device, &(pfx_reduce_desc){.capacity = demo->count}, &plan));
    pfx_buffers buffers = {
        .in = pfx_buffer_range(demo->gpu_in),
        .out = pfx_slice(pfx_buffer_range(demo->gpu_out), 0,
                         (is_scan ? demo->count : 1) * sizeof *demo->out),
    };
    pfx_job *job = NULL;
    pfx_status status = pfx_bind(plan, &buffers, &job);
    if (status.code == PFX_OK)
        status = pfx_time(job, demo->count, microseconds, TIMINGS);
    pfx_destroy_job(job);
    pfx_destroy_plan(plan);
    PFX_TRY(status);
    return pfx_download(demo->device, demo->out, buffers.out);
}

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static pfx_status show(const sums *demo, bool is_scan, FILE *out) {
    pfx_cli_progress(is_scan ? "Scanning" : "Reducing", 0, 0);
    double start = pfx_cli_seconds();
    PFX_TRY(call_on_host(demo, is_scan));
    double call_seconds = pfx_cli_seconds() - start;
    PFX_TRY(check(demo, is_scan));

    char gpu_time[64] = "no GPU time: the device has no timestamps";
    if (pfx_device_report(demo->device)->granted.features & PFX_FEATURE_TIMESTAMPS) {
        double microseconds[TIMINGS];
        PFX_TRY(time_on_gpu(demo, is_scan, microseconds));
        PFX_TRY(check(demo, is_scan));
        qsort(microseconds, TIMINGS, sizeof *microseconds, compare_times);
        double median = microseconds[TIMINGS / 2];
        double bytes_moved = (double)(demo->count * sizeof *demo->in) * (is_scan ? 2 : 1);
        snprintf(gpu_time, sizeof gpu_time, "GPU time %.3f ms, %.2f GB/s", median / 1e3,
                 bytes_moved / median / 1e3);
    }
    pfx_cli_end_progress();

    const uint32_t *sum = demo->out;
    if (is_scan)
        fprintf(out, "  scan    %u %u %u %u ... %u\n", sum[0], sum[1], sum[2], sum[3],
                sum[demo->count - 1]);
    else
        fprintf(out, "  reduce  %u\n", sum[0]);
    fprintf(out, "          %s; %.0f ms from the host, with compiling and copying\n", gpu_time,
            call_seconds * 1e3);
    return PFX_SUCCESS;
}

static pfx_status show_both(sums *demo, FILE *out) {
    size_t bytes = demo->count * sizeof *demo->in;
    uint32_t state = 1, *in = demo->in;
    for (size_t i = 0; i < demo->count; i++) {
        state = state * 747796405 + 2891336453;
        in[i] = (state >> 16) % 10;
    }
    PFX_TRY(pfx_create_buffer(demo->device, bytes, &demo->gpu_in));
    PFX_TRY(pfx_create_buffer(demo->device, bytes, &demo->gpu_out));
    PFX_TRY(pfx_upload(demo->device, pfx_buffer_range(demo->gpu_in), in));

    fprintf(out, "\nSums of %zu u32 (%zu MiB)\n  input   %u %u %u %u ... %u\n", demo->count,
            bytes >> 20, in[0], in[1], in[2], in[3], in[demo->count - 1]);
    PFX_TRY(show(demo, true, out));
    return show(demo, false, out);
}

pfx_status pfx_cli_demo_sums(pfx_device *device, FILE *out) {
    const pfx_report *report = pfx_device_report(device);
    uint64_t bytes = MIN(report->kind == PFX_DEVICE_SOFTWARE ? 4 << 20 : 256 << 20,
                         report->granted.limits.binding_bytes);
    sums demo = {.device = device, .count = bytes / sizeof(uint32_t)};
    demo.in = pfx_cli_allocate(demo.count, sizeof *demo.in);
    demo.out = pfx_cli_allocate(demo.count, sizeof *demo.out);
    pfx_status status = demo.in && demo.out ? show_both(&demo, out) : PFX_NO_MEMORY;
    pfx_destroy_buffer(demo.gpu_in);
    pfx_destroy_buffer(demo.gpu_out);
    free(demo.in);
    free(demo.out);
    return status;
}
