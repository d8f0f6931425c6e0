/* Immediates, the widths of subgroups and a device's adapter info, which came to webgpu.h after the
 * copy that wgpu-native 27 has. */
#include "runtime/webgpu/implementation.h"

void pfx_wgpu_read_info(WGPUAdapter adapter, WGPUDevice device, WGPUAdapterInfo *info) {
    if (adapter)
        wgpuAdapterGetInfo(adapter, info);
    else
        wgpuDeviceGetAdapterInfo(device, info);
}

uint32_t pfx_wgpu_read_limits(WGPUAdapter adapter, WGPUDevice device, WGPULimits *limits) {
    *limits = (WGPULimits){0};
    if (device)
        wgpuDeviceGetLimits(device, limits);
    else
        wgpuAdapterGetLimits(adapter, limits);
    return limits->maxImmediateSize;
}

void pfx_wgpu_subgroup_widths(const WGPUAdapterInfo *info, uint32_t *least, uint32_t *most) {
    *least = info->subgroupMinSize;
    *most = info->subgroupMaxSize;
}

WGPUFuture pfx_wgpu_request_device(WGPUAdapter adapter, WGPUDeviceDescriptor desc,
                                   uint32_t immediate_bytes,
                                   WGPURequestDeviceCallbackInfo callback) {
    WGPULimits limits = *desc.requiredLimits;
    limits.maxImmediateSize = immediate_bytes;
    desc.requiredLimits = &limits;
    return wgpuAdapterRequestDevice(adapter, &desc, callback);
}

WGPUPipelineLayout pfx_wgpu_create_layout(WGPUDevice device, WGPUBindGroupLayout group,
                                          uint32_t immediate_bytes) {
    WGPUPipelineLayoutDescriptor desc = {
        .bindGroupLayoutCount = 1,
        .bindGroupLayouts = &group,
        .immediateSize = immediate_bytes,
    };
    return wgpuDeviceCreatePipelineLayout(device, &desc);
}

void pfx_wgpu_set_immediates(WGPUComputePassEncoder pass, const uint32_t *words, uint32_t bytes) {
    wgpuComputePassEncoderSetImmediates(pass, 0, words, bytes);
}
