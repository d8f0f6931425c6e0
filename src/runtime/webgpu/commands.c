/* Recording, submitting and timing. WebGPU puts in every barrier itself. */
#include "runtime/webgpu/backend.h"

static void record(const pfx_job *job, WGPUComputePassEncoder pass, uint32_t count) {
    const pfx_wgpu_bind_groups *bound = (const pfx_wgpu_bind_groups *)job->bind_groups;
    for (uint32_t i = 0; i < job->schedule->dispatch_count; i++) {
        pfx_launch launch;
        if (!pfx_make_launch(job->schedule, i, count, &launch))
            continue;
        const pfx_dispatch *dispatch = &job->schedule->dispatches[i];
        const pfx_wgpu_pipeline *pipeline =
            (const pfx_wgpu_pipeline *)job->plan->pipelines[dispatch->kernel];
        wgpuComputePassEncoderSetPipeline(pass, pipeline->handle);
        wgpuComputePassEncoderSetBindGroup(pass, 0, bound->groups[i].handle,
                                           launch.dynamic_offset_count, launch.dynamic_offsets);
        if (pipeline->immediate_bytes)
            pfx_wgpu_set_immediates(pass, launch.immediates, pipeline->immediate_bytes);
        if (dispatch->indirect) {
            pfx_range arguments = pfx_resolve_binding(job, &dispatch->arguments);
            wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass, pfx_wgpu_handle_of(arguments),
                                                             arguments.offset);
        } else {
            wgpuComputePassEncoderDispatchWorkgroups(pass, launch.groups[0], launch.groups[1],
                                                     launch.groups[2]);
        }
    }
}

pfx_status pfx_wgpu_record(const pfx_job *job, WGPUComputePassEncoder pass, uint64_t count) {
    PFX_TRY(pfx_check_recording(job, PFX_BACKEND_WEBGPU, count));
    if (!pass)
        return pfx_fail(PFX_ERROR_ARGUMENT, "the compute pass is NULL; begin one first");
    record(job, pass, (uint32_t)count);
    return PFX_SUCCESS;
}

static void record_pass(WGPUCommandEncoder encoder, const pfx_job *job, uint32_t count,
                        const WGPUPassTimestampWrites *timestamps) {
    WGPUComputePassDescriptor desc = {
        .label = pfx_wgpu_string(job->plan->recipe->primitive->name),
        .timestampWrites = timestamps,
    };
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, &desc);
    record(job, pass, count);
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
}

/* Creating an encoder on a lost device calls the owner's callback, whose default aborts. */
static pfx_status begin_commands(pfx_wgpu_device *device, WGPUCommandEncoder *encoder) {
    PFX_TRY(pfx_wgpu_check_alive(device));
    pfx_wgpu_try(device);
    *encoder = wgpuDeviceCreateCommandEncoder(device->handle, NULL);
    return PFX_SUCCESS;
}

/* Finishing fails on a lost device too, so whatever passes it is safe to submit. */
static pfx_status finish_and_submit(pfx_wgpu_device *device, WGPUCommandEncoder encoder,
                                    uint64_t *submission) {
    pfx_wgpu_try(device);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    pfx_status status = pfx_wgpu_catch(device, PFX_ERROR_DRIVER, "finish a command buffer");
    if (status.code == PFX_OK) {
        status = pfx_wgpu_submit_commands(device, commands, submission);
        device->waiting_writes = 0;
    }
    wgpuCommandBufferRelease(commands);
    return status;
}

/* wgpu-native never frees a command buffer that was not submitted, so none is made in vain. */
static pfx_status end_commands(pfx_wgpu_device *device, WGPUCommandEncoder encoder,
                               uint64_t *submission) {
    pfx_status status = pfx_wgpu_catch(device, PFX_ERROR_DRIVER, "record commands");
    status = pfx_wgpu_unless_lost(device, status);
    if (status.code == PFX_OK)
        status = finish_and_submit(device, encoder, submission);
    wgpuCommandEncoderRelease(encoder);
    return status;
}

/* Only the owner of an adopted device can have destroyed a buffer since it was bound. */
static pfx_status check_job(pfx_wgpu_device *device, const pfx_job *job) {
    const pfx_wgpu_bind_groups *bound = (const pfx_wgpu_bind_groups *)job->bind_groups;
    for (uint32_t i = 0; device->adopted && i < bound->count; i++)
        for (size_t binding = 0; binding < PFX_MAX_BINDINGS; binding++)
            if (bound->groups[i].callers_buffers[binding])
                PFX_TRY(pfx_wgpu_check_buffer(device, bound->groups[i].callers_buffers[binding]));
    return PFX_SUCCESS;
}

static pfx_status check_step(pfx_wgpu_device *device, const pfx_queue_step *step) {
    if (step->kind == PFX_STEP_EXECUTE)
        return check_job(device, step->job);
    bool upload = step->kind == PFX_STEP_UPLOAD;
    PFX_TRY(pfx_wgpu_check_range(step->range,
                                 upload ? WGPUBufferUsage_CopyDst : WGPUBufferUsage_CopySrc));
    return pfx_wgpu_check_buffer(device, pfx_wgpu_handle_of(step->range));
}

static void record_step(WGPUCommandEncoder encoder, const pfx_queue_step *step) {
    if (step->kind == PFX_STEP_EXECUTE) {
        record_pass(encoder, step->job, step->count, NULL);
        return;
    }
    pfx_range staged = {.buffer = step->staging->range.buffer, .offset = step->staging_offset};
    pfx_range from = step->kind == PFX_STEP_UPLOAD ? staged : step->range;
    pfx_range to = step->kind == PFX_STEP_UPLOAD ? step->range : staged;
    wgpuCommandEncoderCopyBufferToBuffer(encoder, pfx_wgpu_handle_of(from), from.offset,
                                         pfx_wgpu_handle_of(to), to.offset, step->range.size);
}

pfx_status pfx_wgpu_submit(pfx_device *device, const pfx_queue_step *steps, size_t step_count) {
    pfx_wgpu_device *gpu = pfx_wgpu_device_of(device);
    for (size_t i = 0; i < step_count; i++)
        PFX_TRY(check_step(gpu, &steps[i]));

    WGPUCommandEncoder encoder = NULL;
    PFX_TRY(begin_commands(gpu, &encoder));
    for (size_t i = 0; i < step_count; i++)
        record_step(encoder, &steps[i]);
    uint64_t submission = 0;
    PFX_TRY(end_commands(gpu, encoder, &submission));

    for (size_t i = 0; i < step_count; i++)
        if (steps[i].kind != PFX_STEP_EXECUTE)
            ((pfx_wgpu_buffer *)steps[i].staging)->last_submission = submission;
    return PFX_SUCCESS;
}

pfx_status pfx_wgpu_finish(pfx_device *device) {
    pfx_wgpu_device *gpu = pfx_wgpu_device_of(device);
    PFX_TRY(pfx_wgpu_check_alive(gpu));
    pfx_wgpu_wait(gpu, 0);
    return pfx_wgpu_check_alive(gpu);
}

/* Each span is a pass of its own, with a timestamp at either end. After the last, all the
 * timestamps go to `resolved`, and from there to `staging`. */
static pfx_status submit_spans(pfx_wgpu_device *device, const pfx_timing *timing,
                               WGPUBuffer resolved, pfx_wgpu_buffer *staging) {
    WGPUCommandEncoder encoder = NULL;
    PFX_TRY(begin_commands(device, &encoder));
    WGPUQuerySetDescriptor desc = {.type = WGPUQueryType_Timestamp, .count = 2 * timing->spans};
    WGPUQuerySet queries = wgpuDeviceCreateQuerySet(device->handle, &desc);
    for (uint32_t span = 0; span < timing->spans; span++) {
        WGPUPassTimestampWrites timestamps = {
            .querySet = queries,
            .beginningOfPassWriteIndex = 2 * span,
            .endOfPassWriteIndex = 2 * span + 1,
        };
        record_pass(encoder, timing->job, timing->count, &timestamps);
    }
    wgpuCommandEncoderResolveQuerySet(encoder, queries, 0, desc.count, resolved, 0);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, resolved, 0, staging->handle, 0,
                                         staging->base.range.size);
    pfx_status status = end_commands(device, encoder, &staging->last_submission);
    wgpuQuerySetRelease(queries);
    return status;
}

static pfx_status measure(pfx_wgpu_device *device, const pfx_timing *timing, pfx_buffer *staging,
                          double *microseconds) {
    uint64_t bytes = staging->range.size;
    WGPUBuffer resolved = NULL;
    PFX_TRY(pfx_wgpu_create_handle(device, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc,
                                   bytes, &resolved));
    pfx_status status = submit_spans(device, timing, resolved, (pfx_wgpu_buffer *)staging);
    wgpuBufferRelease(resolved);
    PFX_TRY(status);

    void *memory = NULL;
    PFX_TRY(pfx_wgpu_map(staging, bytes, &memory));
    const uint64_t(*ticks)[2] = (const uint64_t(*)[2])memory;
    double tick = pfx_wgpu_nanoseconds_per_tick(device->queue) / 1000;
    for (uint32_t span = 0; span < timing->spans; span++) {
        /* WebGPU lets the counter be reset between two timestamps. */
        uint64_t begin = ticks[span][0], end = ticks[span][1];
        microseconds[span] = end > begin ? (double)(end - begin) * tick : 0;
    }
    return PFX_SUCCESS;
}

pfx_status pfx_wgpu_time(const pfx_timing *timing, double *microseconds) {
    pfx_device *device = timing->job->plan->device;
    PFX_TRY(check_job(pfx_wgpu_device_of(device), timing->job));
    pfx_buffer_spec spec = {.bytes = 2 * sizeof(uint64_t) * timing->spans};
    pfx_buffer *staging = NULL;
    PFX_TRY(pfx_wgpu_create_buffer(device, PFX_USE_DOWNLOAD, &spec, &staging));
    pfx_status status = measure(pfx_wgpu_device_of(device), timing, staging, microseconds);
    pfx_wgpu_destroy_buffer(staging);
    return status;
}
