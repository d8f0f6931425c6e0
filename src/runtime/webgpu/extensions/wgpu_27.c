/* The header of wgpu-native 27 is older than immediates. Its push constants do their work. */
#include "runtime/webgpu/implementation.h"

#include <wgpu.h>

void pfx_wgpu_read_info(WGPUAdapter adapter, WGPUDevice device, WGPUAdapterInfo *info) {
    (void)device;
    wgpuAdapterGetInfo(adapter, info);
}

uint32_t pfx_wgpu_read_limits(WGPUAdapter adapter, WGPUDevice device, WGPULimits *limits) {
    WGPUNativeLimits native = {.chain.sType = (WGPUSType)WGPUSType_NativeLimits};
    *limits = (WGPULimits){.nextInChain = &native.chain};
    if (device)
        wgpuDeviceGetLimits(device, limits);
    else
        wgpuAdapterGetLimits(adapter, limits);
    limits->nextInChain = NULL;
    return native.maxPushConstantSize;
}

void pfx_wgpu_subgroup_widths(const WGPUAdapterInfo *info, uint32_t *least, uint32_t *most) {
    (void)info;
    *least = *most = 0;
}

WGPUFuture pfx_wgpu_request_device(WGPUAdapter adapter, WGPUDeviceDescriptor desc,
                                   uint32_t immediate_bytes,
                                   WGPURequestDeviceCallbackInfo callback) {
    WGPUNativeLimits native = {
        .chain.sType = (WGPUSType)WGPUSType_NativeLimits,
        .maxPushConstantSize = immediate_bytes,
        .maxNonSamplerBindings = WGPU_LIMIT_U32_UNDEFINED,
    };
    WGPULimits limits = *desc.requiredLimits;
    limits.nextInChain = &native.chain;
    desc.requiredLimits = &limits;
    return wgpuAdapterRequestDevice(adapter, &desc, callback);
}

WGPUPipelineLayout pfx_wgpu_create_layout(WGPUDevice device, WGPUBindGroupLayout group,
                                          uint32_t immediate_bytes) {
    WGPUPushConstantRange range = {.stages = WGPUShaderStage_Compute, .end = immediate_bytes};
    WGPUPipelineLayoutExtras extras = {
        .chain.sType = (WGPUSType)WGPUSType_PipelineLayoutExtras,
        .pushConstantRangeCount = 1,
        .pushConstantRanges = &range,
    };
    WGPUPipelineLayoutDescriptor desc = {
        .nextInChain = immediate_bytes ? &extras.chain : NULL,
        .bindGroupLayoutCount = 1,
        .bindGroupLayouts = &group,
    };
    return wgpuDeviceCreatePipelineLayout(device, &desc);
}

void pfx_wgpu_set_immediates(WGPUComputePassEncoder pass, const uint32_t *words, uint32_t bytes) {
    wgpuComputePassEncoderSetPushConstants(pass, 0, bytes, words);
}
