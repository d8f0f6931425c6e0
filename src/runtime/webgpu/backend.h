/* What the files of the WebGPU executor share. */
#ifndef PFX_WEBGPU_BACKEND_H
#define PFX_WEBGPU_BACKEND_H

#include "runtime/executor.h"
#include "runtime/webgpu/implementation.h"

#include <prefixa/webgpu.h>

/* `base.has_queue` says whether Prefixa can wait. If not, it pushes no error scope either. */
struct pfx_wgpu_device {
    pfx_device base;
    WGPUInstance instance; /* NULL if the device was adopted without it. */
    WGPUDevice handle;
    WGPUQueue queue;
    bool adopted;
    bool exhausted; /* WebGPU gave the device up for lack of memory. Its driver still works. */
    uint32_t waiting_writes; /* To the queue, since the last submission of ours. */
    pfx_hooks hooks;
};

typedef struct pfx_wgpu_buffer {
    pfx_buffer base;
    WGPUBuffer handle;
    WGPUMapMode map_mode;
    uint64_t last_submission; /* Of a staging buffer, for pfx_wgpu_wait. */
} pfx_wgpu_buffer;

typedef struct pfx_wgpu_pipeline {
    WGPUBindGroupLayout group_layout;
    WGPUComputePipeline handle;
    uint32_t immediate_bytes;
} pfx_wgpu_pipeline;

typedef struct pfx_wgpu_bind_groups {
    uint32_t count;
    struct pfx_wgpu_bind_group {
        WGPUBindGroup handle;
        WGPUBuffer callers_buffers[PFX_MAX_BINDINGS]; /* Held, to be checked when submitting. */
    } groups[];                                       /* One for each dispatch. */
} pfx_wgpu_bind_groups;

static inline pfx_wgpu_device *pfx_wgpu_device_of(pfx_device *device) {
    return (pfx_wgpu_device *)device;
}

static inline WGPUBuffer pfx_wgpu_handle_of(pfx_range range) {
    return (WGPUBuffer)(uintptr_t)range.buffer; /* NOLINT(performance-no-int-to-ptr) */
}

static inline WGPUStringView pfx_wgpu_string(const char *text) {
    return (WGPUStringView){text, WGPU_STRLEN};
}

/* ---- errors.c ----
 *
 * WebGPU returns an object even from a call that failed, and wgpu-native aborts on some uses of
 * one. So every call that can fail stands between pfx_wgpu_try and pfx_wgpu_catch. */

void pfx_wgpu_try(const pfx_wgpu_device *device);

/* `invalid` is the code for a validation error. `action` completes "could not...". */
pfx_status pfx_wgpu_catch(pfx_wgpu_device *device, pfx_code invalid, const char *action);

/* Most calls seem to succeed on a lost device. This one does not. */
pfx_status pfx_wgpu_check_alive(pfx_wgpu_device *device);

/* Gives `status`, or the loss that may lie behind it. */
pfx_status pfx_wgpu_unless_lost(pfx_wgpu_device *device, pfx_status status);

/* Copies `text`, cut to fit. */
void pfx_wgpu_copy_string(char *to, size_t capacity, WGPUStringView text);

/* ---- buffers.c ---- */

pfx_status pfx_wgpu_create_buffer(pfx_device *device, pfx_buffer_use use,
                                  const pfx_buffer_spec *spec, pfx_buffer **buffer);
void pfx_wgpu_destroy_buffer(pfx_buffer *buffer);
pfx_status pfx_wgpu_map(pfx_buffer *staging, uint64_t bytes, void **memory);
void pfx_wgpu_unmap(pfx_buffer *staging);

pfx_status pfx_wgpu_create_handle(pfx_wgpu_device *device, WGPUBufferUsage usage, uint64_t bytes,
                                  WGPUBuffer *handle);

/* Refuses a range that does not lie in its buffer, or whose buffer lacks the one `usage`. */
pfx_status pfx_wgpu_check_range(pfx_range range, WGPUBufferUsage usage);

/* Refuses a buffer that is invalid, destroyed or another device's. */
pfx_status pfx_wgpu_check_buffer(pfx_wgpu_device *device, WGPUBuffer buffer);

/* ---- pipelines.c ---- */

pfx_status pfx_wgpu_create_module(pfx_wgpu_device *device, const pfx_kernel *kernel,
                                  WGPUShaderModule *module);
pfx_status pfx_wgpu_create_pipeline(pfx_device *device, const pfx_kernel *kernel,
                                    pfx_pipeline **pipeline);
void pfx_wgpu_destroy_pipeline(pfx_device *device, pfx_pipeline *pipeline);
pfx_status pfx_wgpu_create_bind_groups(const pfx_job *job, pfx_bind_groups **groups);
void pfx_wgpu_destroy_bind_groups(pfx_device *device, pfx_bind_groups *groups);

/* ---- commands.c ---- */

pfx_status pfx_wgpu_submit(pfx_device *device, const pfx_queue_step *steps, size_t step_count);
pfx_status pfx_wgpu_finish(pfx_device *device);
pfx_status pfx_wgpu_time(const pfx_timing *timing, double *microseconds);

#endif
