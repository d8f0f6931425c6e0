/* Stands in for src/runtime under the cases of check/, and hands their calls to an executor in
 * another language: see js/check/executor.ts and rust/check. It knows no primitive, since those
 * read descriptors and buffers by their tables of fields.
 *
 * Cases look into recipes and schedules, so each is also made here. Those are never run. */
#include "check/check.h"
#include "check/filter.h"
#include "core/base/numbers.h"
#include "runtime/host/host.h"

#include <stdlib.h>
#include <string.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name)))
#define IMPORTED_AS(name) __attribute__((import_module("executor"), import_name(#name)))
#else
#define EXPORT(name)
#define IMPORTED_AS(name)
#endif

/* Calls the executor, which leaves any error in the status. */
#define IMPORT(name, ...) IMPORTED_AS(name) void executor_##name(pfx_status *status, __VA_ARGS__)
#define CALL(name, ...)                                                                            \
    __extension__({                                                                                \
        pfx_status answer = PFX_SUCCESS;                                                           \
        executor_##name(&answer, __VA_ARGS__);                                                     \
        answer;                                                                                    \
    })

/* The executor knows each plan, job and buffer by its address here. */
IMPORT(describeDevice, pfx_target *target);
IMPORT(tune, const char *tuning);
IMPORT(countPipelines, uint32_t *count);
IMPORT(collectives, const pfx_collectives_desc *desc, char **source);
IMPORT(createBuffer, const pfx_buffer *buffer, double bytes);
IMPORT(upload, const pfx_range *to, const void *from);
IMPORT(download, void *to, const pfx_range *from);
IMPORT(plan, const pfx_plan *plan, const char *primitive, const void *desc);
IMPORT(bind, const pfx_job *job, const pfx_plan *plan, const pfx_buffers *buffers);
IMPORT(destroy, const void *object);
IMPORT(run, const pfx_job *job, double count);
IMPORT(enqueue, const pfx_job *job, double count);
IMPORT(submit, const pfx_device *device);
IMPORT(finish, const pfx_device *device);
IMPORT(offerArray, const char *role, const void *data, double bytes);
IMPORT(callOnHost, const char *primitive, const void *desc, const uint64_t *extents);

/* ---- The device ---- */

const pfx_report *pfx_device_report(const pfx_device *device) {
    return &device->report;
}

const pfx_target *pfx_device_target(const pfx_device *device) {
    return &device->target;
}

/* For the little that is not freed when a case ends. */
static pfx_arena lasting;
static const char *tuning_of_all;

pfx_status pfx_set_tuning(pfx_device *device, const char *tuning) {
    device->target.tuning = pfx_format(&lasting, "%s%s%s", tuning_of_all, *tuning_of_all ? "," : "",
                                       tuning ? tuning : "");
    pfx_destroy_core(device->core);
    PFX_TRY(pfx_create_core(&device->target, &device->core));
    return CALL(tune, device->target.tuning);
}

uint64_t pfx_pipelines_compiled(const pfx_device *device) {
    (void)device;
    uint32_t count = 0;
    (void)CALL(countPipelines, &count);
    return count;
}

pfx_status pfx_collectives(const pfx_device *device, const pfx_collectives_desc *desc,
                           char **source) {
    (void)device;
    return CALL(collectives, desc, source);
}

EXPORT(allocate) void *pfx_bridge_allocate(size_t bytes) {
    return calloc(1, bytes);
}

static void destroy(void *object) {
    if (object)
        (void)CALL(destroy, object);
    free(object);
}

#ifndef __wasm__
/* A program must define all that its cases call. A module leaves out those that call these. */
pfx_status pfx_open(const pfx_open_desc *desc, pfx_device **device) {
    (void)desc, (void)device;
    return pfx_fail(PFX_ERROR_UNSUPPORTED, "the bridge has only one device");
}

void pfx_close(pfx_device *device) {
    (void)device;
}
#endif

/* ---- Buffers ---- */

pfx_status pfx_create_buffer(pfx_device *device, uint64_t bytes, pfx_buffer **buffer) {
    if (!(*buffer = malloc(sizeof **buffer)))
        return PFX_NO_MEMORY;
    pfx_range range = {.buffer = (uintptr_t)*buffer, .size = pfx_round_up(bytes, 4)};
    **buffer = (pfx_buffer){.device = device, .range = range};
    return CALL(createBuffer, *buffer, (double)bytes);
}

void pfx_destroy_buffer(pfx_buffer *buffer) {
    destroy(buffer);
}

pfx_range pfx_buffer_range(const pfx_buffer *buffer) {
    return buffer->range;
}

pfx_range pfx_slice(pfx_range range, uint64_t offset, uint64_t size) {
    offset = pfx_min(offset, range.size);
    return (pfx_range){range.buffer, range.offset + offset, pfx_min(size, range.size - offset)};
}

pfx_status pfx_upload(pfx_device *device, pfx_range to, const void *from) {
    (void)device;
    return CALL(upload, &to, from);
}

pfx_status pfx_download(pfx_device *device, void *to, pfx_range from) {
    (void)device;
    return CALL(download, to, &from);
}

/* ---- Plans and jobs ---- */

pfx_status pfx_plan_primitive(pfx_device *device, const pfx_primitive *primitive, const void *desc,
                              pfx_plan **plan) {
    pfx_plan *made = calloc(1, sizeof *made);
    if (!made)
        return PFX_NO_MEMORY;
    made->device = device;
    pfx_status status = CALL(plan, made, primitive->name, desc);
    if (status.code == PFX_OK)
        status = pfx_make_recipe(device->core, primitive, desc, &made->recipe);
    if (status.code != PFX_OK)
        pfx_destroy_plan(made);
    *plan = status.code == PFX_OK ? made : NULL;
    return status;
}

void pfx_destroy_plan(pfx_plan *plan) {
    if (plan)
        pfx_free_recipe(plan->recipe);
    destroy(plan);
}

const pfx_recipe *pfx_plan_recipe(const pfx_plan *plan) {
    return plan->recipe;
}

uint64_t pfx_plan_scratch_size(const pfx_plan *plan) {
    return plan->recipe->scratch_bytes;
}

pfx_status pfx_bind(pfx_plan *plan, const pfx_buffers *buffers, pfx_job **job) {
    if (!(*job = calloc(1, sizeof **job)))
        return PFX_NO_MEMORY;
    (*job)->plan = plan;
    PFX_TRY(CALL(bind, *job, plan, buffers));
    return pfx_make_schedule(plan->recipe, buffers, &(*job)->schedule);
}

void pfx_destroy_job(pfx_job *job) {
    if (job)
        pfx_free_schedule(job->schedule);
    destroy(job);
}

pfx_status pfx_run(pfx_job *job, uint64_t count) {
    return CALL(run, job, (double)count);
}

static pfx_status submit(pfx_device *device, const pfx_queue_step *steps, size_t step_count) {
    for (const pfx_queue_step *step = steps; step < steps + step_count; step++) {
        if (step->kind != PFX_STEP_EXECUTE)
            return pfx_fail(PFX_ERROR_UNSUPPORTED, "the bridge has no staging buffers");
        PFX_TRY(CALL(enqueue, step->job, step->count));
    }
    return CALL(submit, device);
}

static pfx_status finish(pfx_device *device) {
    return CALL(finish, device);
}

pfx_status pfx_run_jobs(const pfx_execution *executions, size_t execution_count) {
    for (size_t i = 0; i < execution_count; i++)
        PFX_TRY(CALL(enqueue, executions[i].job, (double)executions[i].count));
    PFX_TRY(CALL(submit, NULL));
    return finish(NULL);
}

/* ---- Host arrays ---- */

/* C's pointers have no lengths, so a recipe gives them theirs. */
static pfx_status hand_over(const pfx_host_call *call, const void *desc, const pfx_plan *plan) {
    pfx_host_memory memory;
    PFX_TRY(pfx_find_host_memory(plan->device->core, call, plan->recipe, &memory));
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_passage *passage = &memory.call.passages[role];
        if (memory.data[role] || (passage->port.kind != PFX_PORT_UNUSED && !passage->port.optional))
            PFX_TRY(
                CALL(offerArray, pfx_role_name(role), memory.data[role], (double)passage->bytes));
    }
    return CALL(callOnHost, call->primitive->name, desc, memory.call.extents);
}

pfx_status pfx_call_on_host(pfx_device *device, const pfx_host_call *call) {
    void *desc;
    pfx_plan *plan;
    PFX_TRY(pfx_copy_description(&lasting, call->primitive, call->desc, &desc));
    PFX_TRY(pfx_plan_primitive(device, call->primitive, desc, &plan));
    pfx_status status = hand_over(call, desc, plan);
    pfx_destroy_plan(plan);
    return status;
}

/* ---- The list ---- */

static pfx_case_list list;
static pfx_device device;

EXPORT(listCases) size_t pfx_bridge_list_cases(const char *filter, uint32_t seeds) {
    list = (pfx_case_list){.filter = filter, .seeds = seeds};
    return pfx_list_cases(&list).code == PFX_OK ? list.count : 0;
}

EXPORT(caseName) const char *pfx_bridge_case_name(size_t index) {
    return list.cases[index].name;
}

EXPORT(isStructural) bool pfx_bridge_is_structural(size_t index) {
    return list.cases[index].scope == PFX_SCOPE_EVERY_DEVICE;
}

EXPORT(selects) bool pfx_bridge_selects(const char *filter, size_t index) {
    return pfx_filter_selects(filter, list.cases[index].name);
}

/* Gives why the case cannot run on the device, or NULL. */
EXPORT(prepare) const char *pfx_bridge_prepare(size_t index, const char *tuning) {
    static const pfx_executor executor = {.submit = submit, .finish = finish};
    tuning_of_all = tuning;
    (void)CALL(describeDevice, &device.target);
    device.executor = &executor;
    /* JavaScript has only one dialect, and does not name it. */
    if (device.target.dialect == PFX_DIALECT_GLSL)
        device.target.dialect = PFX_DIALECT_TINT;
    device.report = (pfx_report){.backend = PFX_BACKEND_WEBGPU,
                                 .kind = device.target.kind,
                                 .vendor = device.target.vendor,
                                 .offered = device.target.granted,
                                 .granted = device.target.granted};
    return pfx_case_obstacle(&list.cases[index], &device);
}

EXPORT(runCase) const pfx_status *pfx_bridge_run_case(size_t index) {
    static pfx_status status;
    status = pfx_run_case(&list.cases[index], &device);
    return &status;
}
