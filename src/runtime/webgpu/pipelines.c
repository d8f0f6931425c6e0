/* Kernels become pipelines, and dispatches become bind groups. */
#include "core/base/headroom.h"
#include "runtime/webgpu/backend.h"
#include "runtime/webgpu/metal.h"

#include <stdlib.h>
#include <string.h>

/* Bounds on naga's memory. Parsing alone takes up to 170 bytes for each byte of WGSL. */
enum { BYTES_AT_LEAST = 16 << 20, BYTES_PER_BYTE = 768 };

static bool is_uniform(pfx_binding_kind kind) {
    return kind == PFX_BINDING_UNIFORM || kind == PFX_BINDING_DYNAMIC_UNIFORM;
}

/* Explicit, because a derived layout would leave out the bindings that the text does not use. */
static WGPUBindGroupLayout create_group_layout(WGPUDevice device, const pfx_kernel *kernel) {
    WGPUBindGroupLayoutEntry entries[PFX_MAX_BINDINGS];
    for (uint32_t i = 0; i < kernel->binding_count; i++) {
        pfx_binding_kind kind = kernel->bindings[i];
        WGPUBufferBindingType storage = kind == PFX_BINDING_READ
                                            ? WGPUBufferBindingType_ReadOnlyStorage
                                            : WGPUBufferBindingType_Storage;
        entries[i] = (WGPUBindGroupLayoutEntry){
            .binding = i,
            .visibility = WGPUShaderStage_Compute,
            .buffer.type = is_uniform(kind) ? WGPUBufferBindingType_Uniform : storage,
            .buffer.hasDynamicOffset = kind == PFX_BINDING_DYNAMIC_UNIFORM,
        };
    }
    WGPUBindGroupLayoutDescriptor desc = {
        .label = pfx_wgpu_string(kernel->label),
        .entryCount = kernel->binding_count,
        .entries = entries,
    };
    return wgpuDeviceCreateBindGroupLayout(device, &desc);
}

static pfx_status compile(pfx_wgpu_device *device, const char *label, const char *wgsl,
                          WGPUShaderModule *module) {
    PFX_TRY(pfx_need_headroom(BYTES_AT_LEAST + BYTES_PER_BYTE * (uint64_t)strlen(wgsl), label));
    WGPUShaderSourceWGSL source = {
        .chain.sType = WGPUSType_ShaderSourceWGSL,
        .code = pfx_wgpu_string(wgsl),
    };
    WGPUShaderModuleDescriptor desc = {
        .nextInChain = &source.chain,
        .label = pfx_wgpu_string(label),
    };
    pfx_wgpu_try(device);
    WGPUShaderModule created = wgpuDeviceCreateShaderModule(device->handle, &desc);
    pfx_status status = pfx_wgpu_catch(device, PFX_ERROR_SHADER, "compile a kernel");
    if (status.code == PFX_OK)
        *module = created;
    else
        wgpuShaderModuleRelease(created);
    return status;
}

pfx_status pfx_wgpu_create_module(pfx_wgpu_device *device, const pfx_kernel *kernel,
                                  WGPUShaderModule *module) {
    pfx_arena arena = {0};
    const char *wgsl = NULL;
    pfx_status status = pfx_wgpu_guard_for_metal(&arena, &device->base.target, kernel->wgsl, &wgsl);
    if (status.code == PFX_OK)
        status = compile(device, kernel->label, wgsl, module);
    pfx_arena_release(&arena);
    return status;
}

static pfx_status build_pipeline(pfx_wgpu_device *device, const pfx_kernel *kernel,
                                 pfx_wgpu_pipeline *pipeline) {
    WGPUShaderModule module = NULL;
    PFX_TRY(pfx_wgpu_create_module(device, kernel, &module));

    pfx_wgpu_try(device);
    pipeline->immediate_bytes = kernel->immediate_bytes;
    pipeline->group_layout = create_group_layout(device->handle, kernel);
    WGPUComputePipelineDescriptor desc = {
        .label = pfx_wgpu_string(kernel->label),
        .layout =
            pfx_wgpu_create_layout(device->handle, pipeline->group_layout, kernel->immediate_bytes),
        .compute = {.module = module, .entryPoint = pfx_wgpu_string("main")},
    };
    pipeline->handle = wgpuDeviceCreateComputePipeline(device->handle, &desc);
    wgpuPipelineLayoutRelease(desc.layout);
    wgpuShaderModuleRelease(module);
    return pfx_wgpu_catch(device, PFX_ERROR_DRIVER, "create a pipeline");
}

pfx_status pfx_wgpu_create_pipeline(pfx_device *device, const pfx_kernel *kernel,
                                    pfx_pipeline **pipeline) {
    pfx_wgpu_pipeline *created = calloc(1, sizeof *created);
    if (!created)
        return PFX_NO_MEMORY;
    pfx_status status = build_pipeline(pfx_wgpu_device_of(device), kernel, created);
    if (status.code == PFX_OK)
        *pipeline = (pfx_pipeline *)created;
    else
        pfx_wgpu_destroy_pipeline(device, (pfx_pipeline *)created);
    return status;
}

void pfx_wgpu_destroy_pipeline(pfx_device *device, pfx_pipeline *pipeline) {
    (void)device;
    pfx_wgpu_pipeline *owned = (pfx_wgpu_pipeline *)pipeline;
    if (owned->handle)
        wgpuComputePipelineRelease(owned->handle);
    if (owned->group_layout)
        wgpuBindGroupLayoutRelease(owned->group_layout);
    free(owned);
}

static pfx_status bind_dispatch(const pfx_job *job, const pfx_dispatch *dispatch,
                                struct pfx_wgpu_bind_group *group) {
    pfx_wgpu_device *device = pfx_wgpu_device_of(job->plan->device);
    const pfx_kernel *kernel = job->plan->recipe->kernels[dispatch->kernel];
    WGPUBindGroupEntry entries[PFX_MAX_BINDINGS];
    for (uint32_t i = 0; i < kernel->binding_count; i++) {
        pfx_range range = pfx_resolve_binding(job, &dispatch->bindings[i]);
        WGPUBuffer buffer = pfx_wgpu_handle_of(range);
        if (dispatch->bindings[i].owner == PFX_OWNER_CALLER) {
            PFX_TRY(pfx_wgpu_check_range(range, is_uniform(kernel->bindings[i])
                                                    ? WGPUBufferUsage_Uniform
                                                    : WGPUBufferUsage_Storage));
            wgpuBufferAddRef(buffer);
            group->callers_buffers[i] = buffer;
        }
        entries[i] = (WGPUBindGroupEntry){
            .binding = i, .buffer = buffer, .offset = range.offset, .size = range.size};
    }
    WGPUBindGroupDescriptor desc = {
        .label = pfx_wgpu_string(kernel->label),
        .layout = ((pfx_wgpu_pipeline *)job->plan->pipelines[dispatch->kernel])->group_layout,
        .entryCount = kernel->binding_count,
        .entries = entries,
    };
    pfx_wgpu_try(device);
    group->handle = wgpuDeviceCreateBindGroup(device->handle, &desc);
    return pfx_wgpu_catch(device, PFX_ERROR_ARGUMENT, "bind the buffers");
}

pfx_status pfx_wgpu_create_bind_groups(const pfx_job *job, pfx_bind_groups **groups) {
    uint32_t count = job->schedule->dispatch_count;
    pfx_wgpu_bind_groups *created = calloc(1, sizeof *created + count * sizeof created->groups[0]);
    if (!created)
        return PFX_NO_MEMORY;
    created->count = count;
    for (uint32_t i = 0; i < count; i++) {
        pfx_status status = bind_dispatch(job, &job->schedule->dispatches[i], &created->groups[i]);
        if (status.code != PFX_OK) {
            pfx_wgpu_destroy_bind_groups(job->plan->device, (pfx_bind_groups *)created);
            return status;
        }
    }
    *groups = (pfx_bind_groups *)created;
    return PFX_SUCCESS;
}

void pfx_wgpu_destroy_bind_groups(pfx_device *device, pfx_bind_groups *groups) {
    (void)device;
    pfx_wgpu_bind_groups *owned = (pfx_wgpu_bind_groups *)groups;
    for (uint32_t i = 0; i < owned->count; i++) {
        const struct pfx_wgpu_bind_group *group = &owned->groups[i];
        if (group->handle)
            wgpuBindGroupRelease(group->handle);
        for (size_t binding = 0; binding < PFX_MAX_BINDINGS; binding++)
            if (group->callers_buffers[binding])
                wgpuBufferRelease(group->callers_buffers[binding]);
    }
    free(owned);
}
