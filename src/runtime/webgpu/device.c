/* Listing adapters, and opening, adopting and closing devices. */
#include "core/base/numbers.h"
#include "runtime/internal.h"
#include "runtime/webgpu/backend.h"

#include <stdlib.h>
#include <string.h>

enum { IMMEDIATE_BYTES = 4 * PFX_MAX_ARGS, FEATURE_BITS = 32 };

/* 0 if WebGPU has no name for this pfx_feature. */
static WGPUFeatureName feature_name(uint32_t feature) {
    switch (feature) {
    case PFX_FEATURE_SUBGROUPS:
        return pfx_wgpu_implementation.subgroups;
    case PFX_FEATURE_IMMEDIATES:
        return pfx_wgpu_implementation.immediates;
    case PFX_FEATURE_F16:
        return WGPUFeatureName_ShaderF16;
    case PFX_FEATURE_TIMESTAMPS:
        return WGPUFeatureName_TimestampQuery;
    default:
        return 0;
    }
}

/* Those of `device` or, if that is NULL, of `adapter`. */
static pfx_capabilities read_capabilities(WGPUAdapter adapter, WGPUDevice device,
                                          const WGPUAdapterInfo *info) {
    WGPULimits limits;
    uint32_t immediate_bytes = pfx_wgpu_read_limits(adapter, device, &limits);
    pfx_capabilities found = {
        .features = feature_name(PFX_FEATURE_IMMEDIATES) ? 0 : PFX_FEATURE_IMMEDIATES,
        .limits.buffer_bytes = pfx_round_down(limits.maxBufferSize, 4),
        .limits.binding_bytes =
            pfx_round_down(pfx_min(limits.maxStorageBufferBindingSize, limits.maxBufferSize), 4),
        .limits.workgroup_bytes = limits.maxComputeWorkgroupStorageSize,
        .limits.workgroup_threads = (uint32_t)pfx_min(limits.maxComputeInvocationsPerWorkgroup,
                                                      limits.maxComputeWorkgroupSizeX),
        .limits.workgroups = limits.maxComputeWorkgroupsPerDimension,
        .limits.storage_bindings = limits.maxStorageBuffersPerShaderStage,
        .offset_alignment = (uint32_t)pfx_max(limits.minStorageBufferOffsetAlignment,
                                              limits.minUniformBufferOffsetAlignment),
    };
    for (uint32_t bit = 0; bit < FEATURE_BITS; bit++) {
        WGPUFeatureName name = feature_name(1U << bit);
        if (name &&
            (device ? wgpuDeviceHasFeature(device, name) : wgpuAdapterHasFeature(adapter, name)))
            found.features |= 1U << bit;
    }
    if (immediate_bytes < IMMEDIATE_BYTES)
        found.features &= ~(uint32_t)PFX_FEATURE_IMMEDIATES;
    if (found.features & PFX_FEATURE_SUBGROUPS)
        pfx_wgpu_subgroup_widths(info, &found.subgroup_min, &found.subgroup_max);
    return found;
}

static pfx_device_kind kind_of(WGPUAdapterType type) {
    switch (type) {
    case WGPUAdapterType_DiscreteGPU:
        return PFX_DEVICE_DISCRETE;
    case WGPUAdapterType_IntegratedGPU:
        return PFX_DEVICE_INTEGRATED;
    case WGPUAdapterType_CPU:
        return PFX_DEVICE_SOFTWARE;
    default:
        return PFX_DEVICE_OTHER;
    }
}

/* With a `device`, `granted` is all that it was created with, and `adapter` may be NULL. */
static pfx_report describe(WGPUAdapter adapter, WGPUDevice device) {
    WGPUAdapterInfo info = {0};
    pfx_wgpu_read_info(adapter, device, &info);
    pfx_report report = {
        .backend = PFX_BACKEND_WEBGPU,
        .kind = kind_of(info.adapterType),
        .vendor = info.vendorID,
        .offered = read_capabilities(adapter, adapter ? NULL : device, &info),
    };
    if (device)
        report.granted = read_capabilities(adapter, device, &info);
    pfx_wgpu_copy_string(report.name, sizeof report.name, info.device);
    pfx_wgpu_copy_string(report.driver, sizeof report.driver, info.description);
    if (pfx_wgpu_implementation.amend)
        pfx_wgpu_implementation.amend(&info, &report);
    wgpuAdapterInfoFreeMembers(info);
    return report;
}

static pfx_status create_instance(WGPUInstance *instance) {
    *instance = pfx_wgpu_create_instance();
    if (!*instance)
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "WebGPU gave no instance that can wait, as in Emscripten without "
                        "-sASYNCIFY or -sJSPI; hand over a device with pfx_wgpu_adopt");
    return PFX_SUCCESS;
}

pfx_status pfx_wgpu_list(pfx_report *reports, size_t capacity, size_t *count) {
    WGPUInstance instance = NULL;
    PFX_TRY(create_instance(&instance));
    WGPUAdapter adapters[PFX_WGPU_MAX_ADAPTERS];
    *count = pfx_wgpu_find_adapters(instance, adapters);
    for (size_t i = 0; i < *count; i++) {
        if (i < capacity)
            reports[i] = describe(adapters[i], NULL);
        wgpuAdapterRelease(adapters[i]);
    }
    wgpuInstanceRelease(instance);
    return PFX_SUCCESS;
}

/* wgpu-native waits in the last release of a device, and aborts if its driver has lost it. Such a
 * device is left behind. The last release of an adopted one is up to its owner. */
static void close_device(pfx_device *device) {
    pfx_wgpu_device *gpu = pfx_wgpu_device_of(device);
    wgpuQueueRelease(gpu->queue);
    if (gpu->adopted || !pfx_wgpu_implementation.is_partial ||
        pfx_wgpu_check_alive(gpu).code == PFX_OK || gpu->exhausted)
        wgpuDeviceRelease(gpu->handle);
    if (gpu->instance)
        wgpuInstanceRelease(gpu->instance);
    free(gpu);
}

static const pfx_executor executor = {
    .close = close_device,
    .create_buffer = pfx_wgpu_create_buffer,
    .destroy_buffer = pfx_wgpu_destroy_buffer,
    .map = pfx_wgpu_map,
    .unmap = pfx_wgpu_unmap,
    .create_pipeline = pfx_wgpu_create_pipeline,
    .destroy_pipeline = pfx_wgpu_destroy_pipeline,
    .create_bind_groups = pfx_wgpu_create_bind_groups,
    .destroy_bind_groups = pfx_wgpu_destroy_bind_groups,
    .submit = pfx_wgpu_submit,
    .finish = pfx_wgpu_finish,
    .time = pfx_wgpu_time,
};

/* Takes over `gpu`, which has its handles, its report and `has_queue`. */
static pfx_status start(pfx_wgpu_device *gpu, const pfx_options *options, pfx_device **device) {
    gpu->base.executor = &executor;
    gpu->base.dialect = pfx_wgpu_implementation.dialect;
    gpu->queue = wgpuDeviceGetQueue(gpu->handle);
    PFX_TRY(pfx_start_device(&gpu->base, options));
    *device = &gpu->base;
    return PFX_SUCCESS;
}

/* Scopes catch every error of ours. These callbacks replace defaults that abort. */
static void on_uncaptured_error(const WGPUDevice *device, WGPUErrorType type,
                                WGPUStringView message, void *context, void *unused) {
    (void)device, (void)type, (void)unused;
    const pfx_hooks *hooks = context;
    char text[1024];
    pfx_wgpu_copy_cause(text, sizeof text, message);
    if (hooks->on_validation)
        hooks->on_validation(hooks->context, text);
}

static void on_lost(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                    void *context, void *unused) {
    (void)device, (void)reason, (void)message, (void)context, (void)unused;
}

static void keep_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                        void *handle, void *result) {
    if (status == WGPURequestDeviceStatus_Success) {
        *(WGPUDevice *)handle = device;
        return;
    }
    char text[400];
    pfx_wgpu_copy_cause(text, sizeof text, message);
    *(pfx_status *)result = pfx_fail(pfx_wgpu_error_code(WGPUErrorType_Unknown, text),
                                     "WebGPU could not open the device: %s", text);
}

/* Asks for just what was granted, so that WebGPU's validation holds the kernels to it. */
static pfx_status request_device(WGPUAdapter adapter, pfx_wgpu_device *gpu) {
    const pfx_capabilities *granted = &gpu->base.report.granted;
    WGPUFeatureName features[FEATURE_BITS];
    size_t feature_count = 0;
    for (uint32_t bit = 0; bit < FEATURE_BITS; bit++)
        if (feature_name(granted->features & (1U << bit)))
            features[feature_count++] = feature_name(1U << bit);

    WGPULimits limits;
    memset(&limits, 0xff, sizeof limits); /* Every limit undefined, which means the default. */
    limits.nextInChain = NULL;
    limits.maxBufferSize = granted->limits.buffer_bytes;
    limits.maxStorageBufferBindingSize = granted->limits.binding_bytes;
    limits.maxComputeWorkgroupStorageSize = granted->limits.workgroup_bytes;
    limits.maxComputeInvocationsPerWorkgroup = granted->limits.workgroup_threads;
    limits.maxComputeWorkgroupSizeX = granted->limits.workgroup_threads;
    limits.maxComputeWorkgroupsPerDimension = granted->limits.workgroups;
    limits.maxStorageBuffersPerShaderStage = granted->limits.storage_bindings;
    limits.minStorageBufferOffsetAlignment = granted->offset_alignment;
    limits.minUniformBufferOffsetAlignment = granted->offset_alignment;

    WGPUDeviceDescriptor desc = {
        .nextInChain = (WGPUChainedStruct *)pfx_wgpu_implementation.device_extension,
        .label = pfx_wgpu_string("prefixa"),
        .requiredFeatureCount = feature_count,
        .requiredFeatures = features,
        .requiredLimits = &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_lost},
        .uncapturedErrorCallbackInfo = {.callback = on_uncaptured_error, .userdata1 = &gpu->hooks},
    };
    pfx_status status = PFX_SUCCESS;
    WGPURequestDeviceCallbackInfo callback = {
        .mode = WGPUCallbackMode_WaitAnyOnly,
        .callback = keep_device,
        .userdata1 = &gpu->handle,
        .userdata2 = &status,
    };
    uint32_t immediate_bytes = granted->features & PFX_FEATURE_IMMEDIATES ? IMMEDIATE_BYTES : 0;
    pfx_wgpu_await(gpu->instance,
                   pfx_wgpu_request_device(adapter, desc, immediate_bytes, callback));
    return status;
}

static pfx_status open_best(const WGPUAdapter *adapters, size_t count, const pfx_open_desc *desc,
                            pfx_wgpu_device *gpu) {
    pfx_report *reports = calloc(pfx_max(count, 1), sizeof *reports);
    if (!reports)
        return PFX_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        reports[i] = describe(adapters[i], NULL);
    size_t chosen = 0;
    pfx_status status = pfx_choose_adapter(reports, count, desc->device, &chosen);
    if (status.code == PFX_OK)
        gpu->base.report = reports[chosen];
    free(reports);
    PFX_TRY(status);
    PFX_TRY(pfx_grant(&gpu->base.report.offered, &desc->options, &gpu->base.report.granted));
    return request_device(adapters[chosen], gpu);
}

pfx_status pfx_wgpu_open(const pfx_open_desc *desc, const pfx_hooks *hooks, pfx_device **device) {
    WGPUInstance instance = NULL;
    PFX_TRY(create_instance(&instance));
    pfx_wgpu_device *gpu = calloc(1, sizeof *gpu);
    pfx_status status = PFX_NO_MEMORY;
    if (gpu) {
        *gpu = (pfx_wgpu_device){.base.has_queue = true, .instance = instance, .hooks = *hooks};
        WGPUAdapter adapters[PFX_WGPU_MAX_ADAPTERS];
        size_t count = pfx_wgpu_find_adapters(instance, adapters);
        status = open_best(adapters, count, desc, gpu);
        for (size_t i = 0; i < count; i++)
            wgpuAdapterRelease(adapters[i]);
    }
    if (status.code == PFX_OK)
        return start(gpu, &desc->options, device);
    wgpuInstanceRelease(instance);
    free(gpu);
    return status;
}

/* Subgroups that no test kernel can check are used only on the caller's word. */
static pfx_status grant_adopted(const pfx_wgpu_adopt_desc *desc, bool can_wait,
                                pfx_report *report) {
    *report = describe(desc->adapter, desc->device);
    pfx_capabilities enabled = report->granted;
    pfx_options options = desc->options;
    const char *note = NULL;
    if (report->offered.features & ~enabled.features & PFX_FEATURE_SUBGROUPS) {
        note = "the adopted device was created without them";
    } else if (!can_wait &&
               enabled.features & ~(options.require | options.disable) & PFX_FEATURE_SUBGROUPS) {
        note = "no test kernel can check them without `instance`; require them to use them anyway";
        options.disable |= PFX_FEATURE_SUBGROUPS;
    }
    if (note)
        pfx_wgpu_copy_string(report->subgroups_note, sizeof report->subgroups_note,
                             pfx_wgpu_string(note));
    return pfx_grant(&enabled, &options, &report->granted);
}

pfx_status pfx_wgpu_adopt(const pfx_wgpu_adopt_desc *desc, pfx_device **device) {
    PFX_NEED(device);
    *device = NULL;
    if (!desc || !desc->device)
        return pfx_fail(PFX_ERROR_ARGUMENT, "adopting needs a `device`");
    if (!desc->adapter && pfx_wgpu_implementation.is_partial)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "on wgpu-native, adopting needs the `adapter` that made the device");
    bool can_wait = pfx_wgpu_can_wait(desc->instance, desc->device);
    if (desc->instance && !can_wait)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "`instance` cannot wait; create it with "
                        "WGPUInstanceFeatureName_TimedWaitAny, or leave it out and only record");
    pfx_report report;
    PFX_TRY(grant_adopted(desc, can_wait, &report));

    pfx_wgpu_device *gpu = calloc(1, sizeof *gpu);
    if (!gpu)
        return PFX_NO_MEMORY;
    *gpu = (pfx_wgpu_device){.base = {.report = report, .has_queue = can_wait},
                             .instance = desc->instance,
                             .handle = desc->device,
                             .adopted = true};
    wgpuDeviceAddRef(gpu->handle);
    if (gpu->instance)
        wgpuInstanceAddRef(gpu->instance);
    PFX_TRY(start(gpu, &desc->options, device));
    pfx_status status = can_wait ? pfx_probe_subgroups(*device, &desc->options) : PFX_SUCCESS;
    if (status.code != PFX_OK) {
        pfx_close(*device);
        *device = NULL;
    }
    return status;
}
