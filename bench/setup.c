#include "bench/setup.h"

#include <stdio.h>
#include <time.h>

#ifdef PFX_HAS_VULKAN
#include "runtime/vulkan/device.h"
#endif

enum {
    CAPACITY = 1 << 20,
    SCAN_CAPACITY = 1 << 25, /* Its jobs have the most persistent memory for binding to clear. */
    PLANS = 3,
};

/* A capacity of `less` below the usual one is a new shape with the same kernels. */
static pfx_status plan(pfx_device *device, uint32_t setup, uint32_t less, pfx_plan **made) {
    if (setup & PFX_SETUP_PAIRS)
        return pfx_plan_sort(
            device, &(pfx_sort_desc){.values = PFX_VALUES_32, .capacity = CAPACITY - less}, made);
    return pfx_plan_scan(device, &(pfx_scan_desc){.capacity = SCAN_CAPACITY - less}, made);
}

static double microseconds_since(double start) {
    return (pfx_bench_seconds() - start) * 1e6;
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
    double start = pfx_bench_seconds();
    PFX_TRY(pfx_plan_scan(device, &(pfx_scan_desc){.wgsl = wgsl, .capacity = CAPACITY}, &made));
    *microseconds = microseconds_since(start);
    pfx_destroy_plan(made);
    return PFX_SUCCESS;
}

static pfx_status measure_first_plan(pfx_bench *bench, pfx_problem *problem,
                                     pfx_measurement *measurement) {
    (void)problem;
    PFX_TRY(reopen(bench));
    return time_new_plan(bench->device, &measurement->microseconds);
}

static pfx_status measure_later_plan(pfx_bench *bench, pfx_problem *problem,
                                     pfx_measurement *measurement) {
    (void)problem;
    double times[1 + PLANS];
    for (size_t i = 0; i < PFX_COUNT(times); i++)
        PFX_TRY(time_new_plan(bench->device, &times[i]));
    measurement->microseconds = pfx_bench_median(times + 1, PLANS);
    return PFX_SUCCESS;
}

/* ---- Kernels that an earlier device compiled ---- */

static pfx_status time_start(pfx_bench *bench, uint32_t setup, double *microseconds) {
    pfx_bench_close(bench);
    double start = pfx_bench_seconds();
    PFX_TRY(reopen(bench));
    if (!(setup & PFX_SETUP_OPENING))
        start = pfx_bench_seconds();
    pfx_plan *made;
    PFX_TRY(plan(bench->device, setup, 0, &made));
    *microseconds = microseconds_since(start);
    pfx_destroy_plan(made);
    return PFX_SUCCESS;
}

pfx_status pfx_measure_start(pfx_bench *bench, pfx_problem *problem, pfx_measurement *measurement) {
    double times[1 + PLANS];
    for (size_t i = 0; i < PFX_COUNT(times); i++)
        PFX_TRY(time_start(bench, problem->row->data, &times[i]));
    measurement->microseconds = pfx_bench_median(times + 1, PLANS);
    return PFX_SUCCESS;
}

/* ---- With the kernels at hand ---- */

typedef struct work {
    pfx_device *device;
    uint32_t setup;
    uint32_t less, step; /* Each plan's capacity is `step` below the last one's. */
    pfx_plan *plan;
    pfx_buffers buffers;
    pfx_job *job;
} work;

static pfx_status plan_and_destroy(void *context) {
    work *wanted = context;
    pfx_plan *made;
    wanted->less += wanted->step;
    PFX_TRY(plan(wanted->device, wanted->setup, wanted->less, &made));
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

static pfx_status time_new_shapes(work *wanted, double *microseconds) {
    uint64_t compiled = pfx_pipelines_compiled(wanted->device);
    wanted->step = 4099;
    PFX_TRY(time_planning(wanted, microseconds));
    return pfx_pipelines_compiled(wanted->device) == compiled
               ? PFX_SUCCESS
               : pfx_fail(PFX_ERROR_DRIVER, "a new shape compiled a kernel");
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
} step_spec;

static pfx_status measure_step(pfx_bench *bench, pfx_problem *problem,
                               pfx_measurement *measurement) {
    const step_spec *spec = problem->row->spec;
    work wanted = {.device = bench->device, .setup = problem->row->data};
    const pfx_role roles[] = {PFX_ROLE_IN, PFX_ROLE_OUT, PFX_ROLE_VALUES_IN, PFX_ROLE_VALUES_OUT};
    for (size_t i = 0; i < (wanted.setup & PFX_SETUP_PAIRS ? 4U : 2U); i++)
        PFX_TRY(pfx_bench_buffer(bench, roles[i], CAPACITY * 4,
                                 pfx_role_range(&wanted.buffers, roles[i])));
    PFX_TRY(plan(bench->device, wanted.setup, 0, &wanted.plan));
    uint64_t scratch_bytes =
        wanted.setup & PFX_SETUP_OWN_SCRATCH ? 0 : pfx_plan_scratch_size(wanted.plan);
    pfx_status status = PFX_SUCCESS;
    if (scratch_bytes)
        status = pfx_bench_buffer(bench, PFX_ROLE_SCRATCH, scratch_bytes, &wanted.buffers.scratch);
    if (status.code == PFX_OK)
        status = spec->time(&wanted, &measurement->microseconds);
    pfx_destroy_job(wanted.job);
    pfx_destroy_plan(wanted.plan);
    return status;
}

#define STEP(time)                                                                                 \
    .measure = measure_step, .spec = &(const step_spec) {                                          \
        time                                                                                       \
    }

const pfx_bench_row pfx_setup_rows[] = {
    {"setup/first-plan", .measure = measure_first_plan},
    {"setup/later-plan", .measure = measure_later_plan},
    {"setup/plan/no-store", .measure = pfx_measure_start},
    {"setup/open-and-plan/no-store", .data = PFX_SETUP_OPENING, .measure = pfx_measure_start},
    {"setup/same-plan", STEP(time_planning)},
    {"setup/new-shape", STEP(time_new_shapes)},
    {"setup/new-shape/pairs", STEP(time_new_shapes), .data = PFX_SETUP_PAIRS},
    {"setup/bind", STEP(time_binding)},
    {"setup/bind/pairs", STEP(time_binding), .data = PFX_SETUP_PAIRS},
    {"setup/bind/pairs/own-scratch", STEP(time_binding),
     .data = PFX_SETUP_PAIRS | PFX_SETUP_OWN_SCRATCH},
    {"setup/record", STEP(time_recording)},
    {"setup/record/pairs", STEP(time_recording), .data = PFX_SETUP_PAIRS},
    {0},
};
