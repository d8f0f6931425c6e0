/* The library's own buffers, and checks on the caller's. */
#include "core/base/numbers.h"
#include "runtime/webgpu/backend.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_WAITING_WRITES = 256 };

pfx_status pfx_wgpu_create_handle(pfx_wgpu_device *device, WGPUBufferUsage usage, uint64_t bytes,
                                  WGPUBuffer *handle) {
    WGPUBufferDescriptor desc = {
        .label = pfx_wgpu_string("prefixa"), .usage = usage, .size = bytes};
    pfx_wgpu_try(device);
    WGPUBuffer created = wgpuDeviceCreateBuffer(device->handle, &desc);
    pfx_status status = pfx_wgpu_catch(device, PFX_ERROR_DRIVER, "create a buffer");
    if (status.code == PFX_OK)
        *handle = created;
    else if (created)
        wgpuBufferRelease(created);
    return status;
}

static WGPUBufferUsage usage_for(pfx_buffer_use use) {
    if (use == PFX_USE_UPLOAD)
        return WGPUBufferUsage_MapWrite | WGPUBufferUsage_CopySrc;
    if (use == PFX_USE_DOWNLOAD)
        return WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst;
    return WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform | WGPUBufferUsage_Indirect |
           WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
}

/* The write lands before the next submission, and so before any that uses the buffer. Until then
 * WebGPU holds the buffer and a copy of the bytes, so writes must not pile up without one. */
static pfx_status fill(pfx_wgpu_device *gpu, WGPUBuffer buffer, const pfx_buffer_spec *spec) {
    if (gpu->waiting_writes >= MAX_WAITING_WRITES)
        PFX_TRY(pfx_wgpu_submit(&gpu->base, NULL, 0));
    gpu->waiting_writes++;
    pfx_wgpu_try(gpu);
    wgpuQueueWriteBuffer(gpu->queue, buffer, 0, spec->contents, spec->bytes);
    return pfx_wgpu_catch(gpu, PFX_ERROR_DRIVER, "fill a buffer");
}

pfx_status pfx_wgpu_create_buffer(pfx_device *device, pfx_buffer_use use,
                                  const pfx_buffer_spec *spec, pfx_buffer **buffer) {
    pfx_wgpu_device *gpu = pfx_wgpu_device_of(device);
    pfx_wgpu_buffer *created = calloc(1, sizeof *created);
    if (!created)
        return PFX_NO_MEMORY;
    pfx_status status = pfx_wgpu_create_handle(gpu, usage_for(use), spec->bytes, &created->handle);
    if (status.code == PFX_OK && spec->contents &&
        !spec->is_persistent) /* WebGPU gives zeros itself. */
        status = fill(gpu, created->handle, spec);
    if (status.code != PFX_OK) {
        pfx_wgpu_destroy_buffer(&created->base);
        return status;
    }
    created->base =
        (pfx_buffer){.device = device, .range = pfx_wgpu_range(created->handle, 0, spec->bytes)};
    created->map_mode = use == PFX_USE_UPLOAD ? WGPUMapMode_Write : WGPUMapMode_Read;
    *buffer = &created->base;
    return PFX_SUCCESS;
}

/* Releasing frees the memory once no command needs it. Destroying would spoil those commands. */
void pfx_wgpu_destroy_buffer(pfx_buffer *buffer) {
    pfx_wgpu_buffer *owned = (pfx_wgpu_buffer *)buffer;
    if (owned->handle)
        wgpuBufferRelease(owned->handle);
    free(owned);
}

static void keep_map_status(WGPUMapAsyncStatus status, WGPUStringView message, void *context,
                            void *unused) {
    (void)message, (void)unused;
    *(WGPUMapAsyncStatus *)context = status;
}

pfx_status pfx_wgpu_map(pfx_buffer *staging, uint64_t bytes, void **memory) {
    const pfx_wgpu_buffer *buffer = (pfx_wgpu_buffer *)staging;
    pfx_wgpu_device *gpu = pfx_wgpu_device_of(staging->device);
    WGPUMapAsyncStatus mapped = 0;
    WGPUBufferMapCallbackInfo callback = {
        .mode = WGPUCallbackMode_WaitAnyOnly,
        .callback = keep_map_status,
        .userdata1 = &mapped,
    };
    pfx_wgpu_try(gpu);
    pfx_wgpu_await(gpu->instance,
                   wgpuBufferMapAsync(buffer->handle, buffer->map_mode, 0, bytes, callback));
    if (!mapped)
        pfx_wgpu_wait(gpu, buffer->last_submission);
    while (!mapped)
        pfx_wgpu_wait(gpu, 0);
    pfx_status status = pfx_wgpu_catch(gpu, PFX_ERROR_DRIVER, "map a buffer");
    status = pfx_wgpu_unless_lost(gpu, status); /* What a lost device left is no result. */
    if (status.code != PFX_OK && mapped == WGPUMapAsyncStatus_Success)
        pfx_wgpu_unmap(staging);
    PFX_TRY(status);
    if (mapped != WGPUMapAsyncStatus_Success)
        return pfx_fail(PFX_ERROR_MEMORY, "out of address space: could not map a buffer");
    *memory = buffer->map_mode == WGPUMapMode_Write
                  ? wgpuBufferGetMappedRange(buffer->handle, 0, bytes)
                  : (void *)wgpuBufferGetConstMappedRange(buffer->handle, 0, bytes);
    return PFX_SUCCESS;
}

/* Only a lost device fails here, and the next submission reports that. */
void pfx_wgpu_unmap(pfx_buffer *staging) {
    pfx_wgpu_device *gpu = pfx_wgpu_device_of(staging->device);
    pfx_wgpu_try(gpu);
    wgpuBufferUnmap(((pfx_wgpu_buffer *)staging)->handle);
    (void)pfx_wgpu_catch(gpu, PFX_ERROR_DEVICE_LOST, "unmap a buffer");
}

pfx_range pfx_wgpu_range(WGPUBuffer buffer, uint64_t offset, uint64_t size) {
    if (!buffer)
        return (pfx_range){0};
    if (size == WGPU_WHOLE_SIZE) {
        uint64_t bytes = wgpuBufferGetSize(buffer);
        size = bytes - pfx_min(offset, bytes);
    }
    return (pfx_range){.buffer = (uintptr_t)buffer, .offset = offset, .size = size};
}

static const char *usage_name(WGPUBufferUsage usage) {
    if (usage == WGPUBufferUsage_Storage)
        return "Storage";
    if (usage == WGPUBufferUsage_Uniform)
        return "Uniform";
    return usage == WGPUBufferUsage_CopySrc ? "CopySrc" : "CopyDst";
}

pfx_status pfx_wgpu_check_range(pfx_range range, WGPUBufferUsage usage) {
    WGPUBuffer buffer = pfx_wgpu_handle_of(range);
    uint64_t bytes = wgpuBufferGetSize(buffer);
    PFX_TRY(pfx_check_bounds("a range", range, bytes));
    if (!(wgpuBufferGetUsage(buffer) & usage))
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "a buffer of %" PRIu64 " bytes lacks a usage; create it with "
                        "WGPUBufferUsage_%s",
                        bytes, usage_name(usage));
    return PFX_SUCCESS;
}

/* A command that uses a destroyed buffer passes validation, and then aborts wgpu-native when it is
 * submitted. Binding the buffer finds it out in time. */
pfx_status pfx_wgpu_check_buffer(pfx_wgpu_device *device, WGPUBuffer buffer) {
    bool uniform = wgpuBufferGetUsage(buffer) & WGPUBufferUsage_Uniform;
    PFX_TRY(pfx_wgpu_check_range(pfx_wgpu_range(buffer, 0, 4),
                                 uniform ? WGPUBufferUsage_Uniform : WGPUBufferUsage_Storage));
    WGPUBindGroupLayoutEntry slot = {
        .visibility = WGPUShaderStage_Compute,
        .buffer.type = uniform ? WGPUBufferBindingType_Uniform : WGPUBufferBindingType_Storage,
    };
    WGPUBindGroupEntry entry = {.buffer = buffer, .size = 4};
    pfx_wgpu_try(device);
    WGPUBindGroupLayout layout = wgpuDeviceCreateBindGroupLayout(
        device->handle, &(WGPUBindGroupLayoutDescriptor){.entryCount = 1, .entries = &slot});
    wgpuBindGroupRelease(wgpuDeviceCreateBindGroup(
        device->handle,
        &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = 1, .entries = &entry}));
    wgpuBindGroupLayoutRelease(layout);
    return pfx_wgpu_catch(device, PFX_ERROR_ARGUMENT, "use a buffer");
}
