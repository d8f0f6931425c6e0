/* A job is a schedule, its buffers and its bind groups. */
#include "runtime/internal.h"

#include "core/base/numbers.h"
#include "runtime/transfer_queue.h"

#include <stdlib.h>

static pfx_status need_device(const pfx_plan *plan) {
    if (!plan->device)
        return pfx_fail(PFX_ERROR_ARGUMENT, "the device was closed, so its plans and jobs can only "
                                            "be destroyed; plan again on an open device");
    return PFX_SUCCESS;
}

static pfx_status hold_handles(pfx_job *job, const pfx_buffers *buffers) {
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++) {
        const pfx_range *range = pfx_role_range((pfx_buffers *)buffers, role);
        pfx_buffer *handle = NULL;
        if (range->buffer)
            PFX_TRY(pfx_find_handle(job->plan->device, pfx_role_name(role), *range, &handle));
        if (handle) {
            handle->holders++;
            job->handles[job->handle_count++] = handle;
        }
    }
    return PFX_SUCCESS;
}

static pfx_status equip(pfx_job *job, const pfx_buffers *buffers) {
    pfx_device *device = job->plan->device;
    PFX_TRY(hold_handles(job, buffers));
    for (uint32_t i = 0; i < job->schedule->dispatch_count; i++)
        PFX_TRY(pfx_need_pipeline(job->plan, job->schedule->dispatches[i].kernel));
    for (uint32_t i = 0; i < job->schedule->buffer_count; i++)
        PFX_TRY(pfx_acquire_job_buffer(job->plan, job->schedule->buffers[i], &job->buffers[i]));
    pfx_bind_groups *groups = NULL;
    PFX_TRY(device->executor->create_bind_groups(job, &groups));
    job->bind_groups = groups;
    return PFX_SUCCESS;
}

/* `only_count` is NULL for a job that serves every count. */
static pfx_status make_job(pfx_plan *plan, const pfx_buffers *buffers, const uint64_t *only_count,
                           pfx_job **job) {
    PFX_NEED(job);
    *job = NULL;
    PFX_NEED(plan);
    PFX_NEED(buffers);
    PFX_TRY(need_device(plan));

    pfx_schedule *schedule = NULL;
    PFX_TRY(pfx_make_schedule(plan->recipe, buffers, &schedule));
    pfx_job *made = calloc(1, sizeof *made + schedule->buffer_count * sizeof(pfx_buffer *));
    if (!made) {
        pfx_free_schedule(schedule);
        return PFX_NO_MEMORY;
    }
    made->plan = plan;
    made->schedule = schedule;
    plan->holders++;
    pfx_enlist(&plan->device->jobs, &made->link);

    pfx_status status = only_count ? pfx_narrow_schedule(schedule, *only_count) : PFX_SUCCESS;
    if (status.code == PFX_OK)
        status = equip(made, buffers);
    if (status.code == PFX_OK)
        *job = made;
    else
        pfx_destroy_job(made);
    return status;
}

pfx_status pfx_bind(pfx_plan *plan, const pfx_buffers *buffers, pfx_job **job) {
    return make_job(plan, buffers, NULL, job);
}

pfx_status pfx_bind_for_count(pfx_plan *plan, const pfx_buffers *buffers, uint64_t count,
                              pfx_job **job) {
    return make_job(plan, buffers, &count, job);
}

void pfx_retire_job(pfx_job *job) {
    pfx_device *device = job->plan->device;
    if (job->bind_groups)
        device->executor->destroy_bind_groups(device, job->bind_groups);
    for (uint32_t i = 0; i < job->schedule->buffer_count; i++)
        pfx_release_job_buffer(job->plan, job->schedule->buffers[i], job->buffers[i]);
    pfx_delist(&job->link);
}

void pfx_destroy_job(pfx_job *job) {
    if (!job)
        return;
    if (job->plan->device)
        pfx_retire_job(job);
    for (uint32_t i = 0; i < job->handle_count; i++)
        pfx_release_handle(job->handles[i]);
    pfx_free_schedule(job->schedule);
    pfx_destroy_plan(job->plan);
    free(job);
}

pfx_range pfx_resolve_binding(const pfx_job *job, const pfx_binding *binding) {
    pfx_range range = binding->range;
    if (binding->owner == PFX_OWNER_CALLER)
        return range;
    pfx_buffer *const *buffers =
        binding->owner == PFX_OWNER_JOB ? job->buffers : job->plan->device->buffers;
    return pfx_slice(buffers[range.buffer]->range, range.offset, range.size);
}

static pfx_status check_usable(const pfx_job *job) {
    PFX_NEED(job);
    PFX_TRY(need_device(job->plan));
    for (uint32_t i = 0; i < job->handle_count; i++)
        if (!job->handles[i]->memory)
            return pfx_fail(PFX_ERROR_ARGUMENT,
                            "one of this job's buffers was destroyed; bind another job");
    return PFX_SUCCESS;
}

pfx_status pfx_check_recording(const pfx_job *job, pfx_backend backend, uint64_t count) {
    PFX_TRY(check_usable(job));
    if (job->plan->device->report.backend != backend)
        return pfx_fail(PFX_ERROR_ARGUMENT, "this job is for another back end; record it with %s",
                        backend == PFX_BACKEND_VULKAN ? "pfx_wgpu_record" : "pfx_vk_record");
    return pfx_check_count(job->schedule, count);
}

static pfx_status check_execution(const pfx_job *job, uint64_t count) {
    PFX_TRY(check_usable(job));
    PFX_TRY(pfx_need_queue(job->plan->device));
    return pfx_check_count(job->schedule, count);
}

pfx_status pfx_run(pfx_job *job, uint64_t count) {
    PFX_TRY(check_execution(job, count));
    PFX_TRY(pfx_enqueue(job->plan->device, job, (uint32_t)count));
    return pfx_drain(job->plan->device);
}

static pfx_status check_listed(const pfx_execution *executions, size_t index) {
    const pfx_job *job = executions[index].job;
    PFX_TRY(check_execution(job, executions[index].count));
    if (job->plan->device != executions[0].job->plan->device)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "its job is on another device than the first; make a list for each device");
    return PFX_SUCCESS;
}

pfx_status pfx_run_jobs(const pfx_execution *executions, size_t execution_count) {
    if (execution_count == 0)
        return PFX_SUCCESS;
    PFX_NEED(executions);
    for (size_t i = 0; i < execution_count; i++) {
        pfx_status status = check_listed(executions, i);
        if (status.code != PFX_OK)
            return pfx_fail(status.code, "executions[%zu]: %s", i, status.message);
    }
    pfx_device *device = executions[0].job->plan->device;
    for (size_t i = 0; i < execution_count; i++)
        PFX_TRY(pfx_enqueue(device, executions[i].job, (uint32_t)executions[i].count));
    return pfx_drain(device);
}

pfx_status pfx_time(pfx_job *job, uint64_t count, double *microseconds, size_t executions) {
    PFX_TRY(check_execution(job, count));
    if (executions > 0)
        PFX_NEED(microseconds);
    pfx_device *device = job->plan->device;
    if (!(device->report.granted.features & PFX_FEATURE_TIMESTAMPS))
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "timing needs timestamps, which this device was not granted");

    /* An alarm tells only of the last execution. */
    uint32_t most_spans = job->schedule->alarm.range.size ? 1 : PFX_MAX_TIMED_SPANS;
    pfx_timing timing = {.job = job, .count = (uint32_t)count};
    for (size_t done = 0; done < executions; done += timing.spans) {
        timing.spans = (uint32_t)pfx_min(executions - done, most_spans);
        PFX_TRY(device->executor->time(&timing, microseconds + done));
        PFX_TRY(pfx_watch_alarm(device, job));
        PFX_TRY(pfx_drain(device));
    }
    return PFX_SUCCESS;
}
