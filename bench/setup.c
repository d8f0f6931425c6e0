/* What comes before the first run, by the host's clock: opening, planning, binding, recording. */
#include "bench/bench.h"
#include "cli/progress.h"
#include "cli/store.h"

#include <stdio.h>
#include <time.h>

#ifdef PFX_HAS_VULKAN
#include "runtime/vulkan/device.h"
#endif

enum {
    CAPACITY = 1 << 20,
    SCAN_CAPACITY = 1 << 25, /* Its jobs keep the longest chain, which binding must clear. */
    PLANS = 3,
};

typedef struct setup_spec {
    bool sort; /* Of pairs. Otherwise it is a scan. */
    bool with_store;
    bool times_opening;
} setup_spec;

static pfx_status plan(pfx_device *device, const setup_spec *spec, pfx_plan **made) {
    if (spec->sort)
        return pfx_plan_sort(device,
                             &(pfx_sort_desc){.values = PFX_VALUES_32, .capacity = CAPACITY}, made);
    return pfx_plan_scan(device, &(pfx_scan_desc){.capacity = SCAN_CAPACITY}, made);
}

static double microseconds_since(double start) {
    return (pfx_cli_seconds() - start) * 1e6;
}

static pfx_status reopen(pfx_bench *bench) {
    pfx_bench_close(bench);
    return pfx_bench_open(bench, bench->disabled, bench->tuning);
}

/* ---- Kernels that nothing has compiled before ---- */

/* Drivers keep shaders on disk, so each of these scans has a constant that is new to the driver. */
static pfx_status time_new_plan(pfx_device *device, double *microseconds) {
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    char wgsl[256];
    (void)snprintf(wgsl, sizeof wgsl,
                   "alias T = u32;\n"
                   "fn lift(x: u32, index: u32) -> T { return x ^ %ldu; }\n"
                   "fn identity() -> T { return 0u; }\n"
                   "fn combine(left: T, right: T) -> T { return left + right; }\n",
                   now.tv_nsec);
    pfx_plan *made;
    double start = pfx_cli_seconds();
    PFX_TRY(pfx_plan_scan(device, &(pfx_scan_desc){.wgsl = wgsl, .capacity = CAPACITY}, &made));
    *microseconds = microseconds_since(start);
    pfx_destroy_plan(made);
    return PFX_SUCCESS;
}

static pfx_status measure_first_plan(pfx_bench *bench, const void *spec, uint64_t count,
                                     pfx_measurement *measurement) {
    (void)spec, (void)count;
    PFX_TRY(reopen(bench));
    return time_new_plan(bench->device, &measurement->microseconds);
}

static pfx_status measure_later_plan(pfx_bench *bench, const void *spec, uint64_t count,
                                     pfx_measurement *measurement) {
    (void)spec, (void)count;
    double times[1 + PLANS];
    for (size_t i = 0; i < PFX_COUNT(times); i++)
        PFX_TRY(time_new_plan(bench->device, &times[i]));
    measurement->microseconds = pfx_bench_median(times + 1, PLANS);
    return PFX_SUCCESS;
}

/* ---- Kernels that an earlier device compiled ---- */

static pfx_status time_start(pfx_bench *bench, const setup_spec *spec, double *microseconds) {
    pfx_bench_close(bench);
    double start = pfx_cli_seconds();
    PFX_TRY(reopen(bench));
    if (!spec->times_opening)
        start = pfx_cli_seconds();
    pfx_plan *made;
    PFX_TRY(plan(bench->device, spec, &made));
    *microseconds = microseconds_since(start);
    pfx_destroy_plan(made);
    return PFX_SUCCESS;
}

static pfx_status measure_warm_start(pfx_bench *bench, const void *setup, uint64_t count,
                                     pfx_measurement *measurement) {
    (void)count;
    const setup_spec *spec = setup;
    if (spec->with_store) {
        if (pfx_device_report(bench->device)->backend != PFX_BACKEND_VULKAN)
            return pfx_fail(PFX_ERROR_UNSUPPORTED, "only Vulkan uses a store");
        PFX_TRY(pfx_bench_make_folder(bench));
        bench->open.options.store = pfx_cli_folder_store(bench->folder);
    }
    double times[1 + PLANS] = {0};
    pfx_status status = PFX_SUCCESS;
    for (size_t i = 0; i < PFX_COUNT(times) && status.code == PFX_OK; i++)
        status = time_start(bench, spec, &times[i]);
    measurement->microseconds = pfx_bench_median(times + 1, PLANS);
    if (spec->with_store) {
        bench->open.options.store = (pfx_store){0};
        pfx_bench_close(bench);
    }
    return status;
}

/* ---- With the kernels at hand ---- */

typedef struct work {
    pfx_device *device;
    const setup_spec *spec;
    pfx_plan *plan;
    pfx_buffers buffers;
    pfx_job *job;
} work;

static pfx_status plan_and_destroy(void *context) {
    const work *wanted = context;
    pfx_plan *made;
    PFX_TRY(plan(wanted->device, wanted->spec, &made));
    pfx_destroy_plan(made);
    return PFX_SUCCESS;
}

static pfx_status bind_and_destroy(void *context) {
    const work *wanted = context;
    pfx_job *job;
    PFX_TRY(pfx_bind(wanted->plan, &wanted->buffers, &job));
    pfx_destroy_job(job);
    return PFX_SUCCESS;
}

static pfx_status time_planning(work *wanted, double *microseconds) {
    return pfx_bench_time_calls(plan_and_destroy, wanted, PFX_BENCH_MAX_RUNS, microseconds);
}

static pfx_status time_binding(work *wanted, double *microseconds) {
    return pfx_bench_time_calls(bind_and_destroy, wanted, PFX_BENCH_MAX_RUNS, microseconds);
}

#ifdef PFX_HAS_VULKAN
static pfx_status record(void *context) {
    const work *wanted = context;
    return pfx_vk_record(wanted->job, pfx_vk_device_of(wanted->device)->queue.commands[0],
                         CAPACITY);
}

/* It borrows a command buffer of the idle queue, which resets it before its next use. */
static pfx_status time_vulkan_recording(work *wanted, double *microseconds) {
    const pfx_vk_device *device = pfx_vk_device_of(wanted->device);
    VkCommandBuffer commands = device->queue.commands[0];
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    PFX_VK_TRY(device->vk.BeginCommandBuffer(commands, &info), "record commands");
    pfx_status status = pfx_bench_time_calls(record, wanted, PFX_BENCH_MAX_RUNS, microseconds);
    PFX_VK_TRY(device->vk.ResetCommandBuffer(commands, 0), "record commands");
    return status;
}
#endif

static pfx_status time_recording(work *wanted, double *microseconds) {
    *microseconds = 0;
    PFX_TRY(pfx_bind(wanted->plan, &wanted->buffers, &wanted->job));
#ifdef PFX_HAS_VULKAN
    if (pfx_device_report(wanted->device)->backend == PFX_BACKEND_VULKAN)
        return time_vulkan_recording(wanted, microseconds);
#endif
    return pfx_fail(PFX_ERROR_UNSUPPORTED, "wgpu-native puts off the work of recording");
}

typedef struct step_spec {
    pfx_status (*time)(work *wanted, double *microseconds);
    setup_spec setup;
    bool own_scratch; /* The job allocates it. Otherwise it is the caller's. */
} step_spec;

static pfx_status measure_step(pfx_bench *bench, const void *step, uint64_t count,
                               pfx_measurement *measurement) {
    (void)count;
    const step_spec *spec = step;
    work wanted = {.device = bench->device, .spec = &spec->setup};
    pfx_range *ranges[] = {&wanted.buffers.in, &wanted.buffers.out, &wanted.buffers.values_in,
                           &wanted.buffers.values_out};
    pfx_bench_declare(bench, "", 0);
    for (size_t slot = 0; slot < (spec->setup.sort ? 4U : 2U); slot++)
        PFX_TRY(pfx_bench_buffer(bench, slot, CAPACITY * 4, ranges[slot]));
    PFX_TRY(plan(bench->device, &spec->setup, &wanted.plan));
    uint64_t scratch_bytes = spec->own_scratch ? 0 : pfx_plan_scratch_size(wanted.plan);
    pfx_status status = PFX_SUCCESS;
    if (scratch_bytes)
        status = pfx_bench_buffer(bench, PFX_COUNT(ranges), scratch_bytes, &wanted.buffers.scratch);
    if (status.code == PFX_OK)
        status = spec->time(&wanted, &measurement->microseconds);
    pfx_destroy_job(wanted.job);
    pfx_destroy_plan(wanted.plan);
    return status;
}

#define WARM(row_name, ...)                                                                        \
    {                                                                                              \
        .name = "setup/" row_name, .measure = measure_warm_start, .spec = &(const setup_spec) {    \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define STEP(row_name, ...)                                                                        \
    {                                                                                              \
        .name = "setup/" row_name, .measure = measure_step, .spec = &(const step_spec) {           \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

const pfx_bench_row pfx_setup_rows[] = {
    {.name = "setup/first-plan", .measure = measure_first_plan},
    {.name = "setup/later-plan", .measure = measure_later_plan},
    WARM("plan/no-store", .with_store = false),
    WARM("plan/warm-store", .with_store = true),
    WARM("plan/warm-store/pairs", .with_store = true, .sort = true),
    WARM("open-and-plan/no-store", .times_opening = true),
    WARM("open-and-plan/warm-store", .times_opening = true, .with_store = true),
    STEP("same-plan", .time = time_planning),
    STEP("bind", .time = time_binding),
    STEP("bind/pairs", .time = time_binding, .setup.sort = true),
    STEP("bind/pairs/own-scratch", .time = time_binding, .setup.sort = true, .own_scratch = true),
    STEP("record", .time = time_recording),
    STEP("record/pairs", .time = time_recording, .setup.sort = true),
    {0},
};
