/* wgpu-native 27 has no futures: a callback runs at once or inside wgpuDevicePoll. It aborts in
 * wgpuInstanceWaitAny, wgpuDeviceGetAdapterInfo, wgpuBufferGetMapState, the asynchronous pipeline
 * calls and on a scope for internal errors, so nothing here uses those. */
#include "runtime/webgpu/native.h"

#include "core/base/vendors.h"

#include <stdio.h>
#include <string.h>
#include <wgpu.h>

size_t pfx_wgpu_find_adapters(WGPUAdapter adapters[PFX_WGPU_MAX_ADAPTERS]) {
    WGPUInstanceExtras extras = {
        .chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
        /* OpenGL and Direct3D would list the same GPUs again, the former without subgroups. */
        .backends = WGPUInstanceBackend_Vulkan | WGPUInstanceBackend_Metal,
        /* Any flag replaces the default, which puts a checking dispatch before each indirect one.
         * Our kernels keep their indirect arguments within the limits themselves. */
        .flags = WGPUInstanceFlag_DiscardHalLabels,
    };
    WGPUInstance instance =
        wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    if (!instance)
        return 0;
    size_t count = wgpuInstanceEnumerateAdapters(instance, NULL, NULL);
    count = count <= PFX_WGPU_MAX_ADAPTERS ? wgpuInstanceEnumerateAdapters(instance, NULL, adapters)
                                           : 0;
    wgpuInstanceRelease(instance); /* Its adapters keep it alive. */
    return count;
}

bool pfx_wgpu_feature_name(uint32_t feature, WGPUFeatureName *name) {
    switch (feature) {
    case PFX_FEATURE_SUBGROUPS:
        *name = (WGPUFeatureName)WGPUNativeFeature_Subgroup;
        return true;
    case PFX_FEATURE_IMMEDIATES:
        *name = (WGPUFeatureName)WGPUNativeFeature_PushConstants;
        return true;
    case PFX_FEATURE_F16:
        *name = WGPUFeatureName_ShaderF16;
        return true;
    case PFX_FEATURE_TIMESTAMPS:
        *name = WGPUFeatureName_TimestampQuery;
        return true;
    default:
        return false;
    }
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

/* This header does not report the widths. NVIDIA has only ever had one; other vendors get all that
 * WebGPU allows. Either way, the runtime's probe checks the claim. */
void pfx_wgpu_subgroup_widths(const WGPUAdapterInfo *info, uint32_t *least, uint32_t *most) {
    *least = info->vendorID == PFX_VENDOR_NVIDIA ? 32 : 4;
    *most = info->vendorID == PFX_VENDOR_NVIDIA ? 32 : 128;
}

void pfx_wgpu_request_device(WGPUAdapter adapter, WGPUDeviceDescriptor desc,
                             uint32_t immediate_bytes, WGPURequestDeviceCallbackInfo callback) {
    WGPUNativeLimits native = {
        .chain.sType = (WGPUSType)WGPUSType_NativeLimits,
        .maxPushConstantSize = immediate_bytes,
        .maxNonSamplerBindings = WGPU_LIMIT_U32_UNDEFINED,
    };
    WGPULimits limits = *desc.requiredLimits;
    limits.nextInChain = &native.chain;
    desc.requiredLimits = &limits;
    wgpuAdapterRequestDevice(adapter, &desc, callback);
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

void pfx_wgpu_pop_scope(WGPUDevice device, WGPUPopErrorScopeCallbackInfo callback) {
    wgpuDevicePopErrorScope(device, callback);
}

/* Causes are the lines that start with a capital letter. The others quote source text, whose line
 * numbers would mean nothing to the caller. */
static bool states_cause(const char *line) {
    static const char *const headings[] = {"Validation Error", "Caused by:", "In wgpu"};
    for (size_t i = 0; i < PFX_COUNT(headings); i++)
        if (strncmp(line, headings[i], strlen(headings[i])) == 0)
            return false;
    return line[0] >= 'A' && line[0] <= 'Z';
}

void pfx_wgpu_copy_cause(char *to, size_t capacity, WGPUStringView message) {
    to[0] = '\0';
    for (size_t at = 0; at < message.length; at++) {
        char line[512];
        size_t length = 0;
        for (; at < message.length && message.data[at] != '\n'; at++)
            if (length + 1 < sizeof line && (length > 0 || message.data[at] != ' '))
                line[length++] = message.data[at];
        line[length] = '\0';
        size_t used = strlen(to);
        if (states_cause(line))
            (void)snprintf(to + used, capacity - used, "%s%s", used ? ": " : "", line);
    }
}

/* Exhaustion and loss mostly arrive as validation errors, told apart only by their last cause. */
static bool ends_with(const char *text, const char *end) {
    size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

pfx_code pfx_wgpu_error_code(WGPUErrorType type, const char *message) {
    if (type == WGPUErrorType_OutOfMemory || ends_with(message, "Not enough memory left."))
        return PFX_ERROR_MEMORY;
    return ends_with(message, "device is lost") ? PFX_ERROR_DEVICE_LOST : PFX_ERROR_DRIVER;
}

uint64_t pfx_wgpu_submit_commands(WGPUQueue queue, WGPUCommandBuffer commands) {
    return wgpuQueueSubmitForIndex(queue, 1, &commands);
}

void pfx_wgpu_wait(WGPUDevice device, uint64_t submission) {
    wgpuDevicePoll(device, true, submission ? &submission : NULL);
}

/* The standard's timestamps are nanoseconds. These are the GPU's own ticks. */
double pfx_wgpu_nanoseconds_per_tick(WGPUQueue queue) {
    return wgpuQueueGetTimestampPeriod(queue);
}
