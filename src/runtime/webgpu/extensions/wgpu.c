/* wgpu-native has no futures: a callback runs at once or inside wgpuDevicePoll. It also aborts in
 * wgpuBufferGetMapState and the asynchronous pipeline calls, so the back end uses none of those. */
#include "core/base/vendors.h"
#include "runtime/webgpu/backend.h"

#include <stdio.h>
#include <string.h>
#include <wgpu.h>

/* It reports no widths. NVIDIA has only ever had one; other vendors get all that WebGPU allows.
 * Either way, the runtime's probe checks the claim. */
static void assume_widths(uint32_t vendor, pfx_capabilities *found) {
    if (!(found->features & PFX_FEATURE_SUBGROUPS) || found->subgroup_min)
        return;
    found->subgroup_min = vendor == PFX_VENDOR_NVIDIA ? 32 : 4;
    found->subgroup_max = vendor == PFX_VENDOR_NVIDIA ? 32 : 128;
}

static void amend(const WGPUAdapterInfo *info, pfx_report *report) {
    assume_widths(info->vendorID, &report->offered);
    assume_widths(info->vendorID, &report->granted);
}

const pfx_wgpu_traits pfx_wgpu_implementation = {
#ifdef PFX_WGPU_27
    .dialect = PFX_DIALECT_NAGA,
    .immediates = (WGPUFeatureName)WGPUNativeFeature_PushConstants,
#else
    .dialect = PFX_DIALECT_NAGA_28,
    .immediates = (WGPUFeatureName)WGPUNativeFeature_Immediates,
#endif
    .subgroups = (WGPUFeatureName)WGPUNativeFeature_Subgroup,
    .is_partial = true,
    .amend = amend,
};

WGPUInstance pfx_wgpu_create_instance(void) {
    WGPUInstanceExtras extras = {
        .chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
        /* OpenGL and Direct3D would list the same GPUs again, the former without subgroups. */
        .backends = WGPUInstanceBackend_Vulkan | WGPUInstanceBackend_Metal,
        /* Any flag replaces the default, which puts a checking dispatch before each indirect one.
         * Our kernels keep their indirect arguments within the limits themselves. */
        .flags = WGPUInstanceFlag_DiscardHalLabels,
    };
    return wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
}

size_t pfx_wgpu_find_adapters(WGPUInstance instance, WGPUAdapter adapters[PFX_WGPU_MAX_ADAPTERS]) {
    if (wgpuInstanceEnumerateAdapters(instance, NULL, NULL) > PFX_WGPU_MAX_ADAPTERS)
        return 0;
    return wgpuInstanceEnumerateAdapters(instance, NULL, adapters);
}

/* ---- Waiting ---- */

bool pfx_wgpu_can_wait(WGPUInstance instance, WGPUDevice device) {
    (void)instance, (void)device;
    return true;
}

void pfx_wgpu_await(WGPUInstance instance, WGPUFuture future) {
    (void)instance, (void)future;
}

void pfx_wgpu_wait(const pfx_wgpu_device *device, uint64_t submission) {
    wgpuDevicePoll(device->handle, true, submission ? &submission : NULL);
}

pfx_status pfx_wgpu_submit_commands(pfx_wgpu_device *device, WGPUCommandBuffer commands,
                                    uint64_t *submission) {
    *submission = wgpuQueueSubmitForIndex(device->queue, 1, &commands);
    return PFX_SUCCESS;
}

/* The standard's timestamps are nanoseconds. These are the GPU's own ticks. */
double pfx_wgpu_nanoseconds_per_tick(WGPUQueue queue) {
    return wgpuQueueGetTimestampPeriod(queue);
}

/* ---- Errors ---- */

bool pfx_wgpu_is_quietly_lost(const pfx_wgpu_device *device) {
    (void)device;
    return false;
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
