/* Plays an engine that owns a wgpu-native device, for the tests that adopt one. */
#ifndef PFX_TESTS_WEBGPU_ENGINE_H
#define PFX_TESTS_WEBGPU_ENGINE_H

#include "watched_device.h"

#include <prefixa/webgpu.h>
#include <wgpu.h>

typedef struct engine {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    size_t unsubmitted; /* Command buffers, which wgpu-native keeps even after their release. */
} engine;

#define ENGINE_USAGE (WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst)

static inline void engine_keep_device(WGPURequestDeviceStatus status, WGPUDevice device,
                                      WGPUStringView message, void *result, void *unused) {
    (void)status, (void)message, (void)unused;
    *(WGPUDevice *)result = device;
}

static inline void engine_request_device(engine *owner, const WGPUDeviceDescriptor *desc) {
    WGPURequestDeviceCallbackInfo callback = {.callback = engine_keep_device,
                                              .userdata1 = &owner->device};
    wgpuAdapterRequestDevice(owner->adapter, desc, callback);
    assert_non_null(owner->device);
    owner->queue = wgpuDeviceGetQueue(owner->device);
}

/* The device has wgpu-native's default instance flags and its default error handlers, which abort:
 * an error that escapes the library ends the test. Unless `fast`, it has no optional feature. */
static inline engine open_engine(bool fast) {
    WGPUInstanceExtras extras = {
        .chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
        .backends = WGPUInstanceBackend_Primary,
    };
    engine made = {.instance =
                       wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain})};
    WGPUAdapter adapters[16];
    size_t count = wgpuInstanceEnumerateAdapters(made.instance, NULL, NULL);
    assert_in_range(count, 1, 16);
    wgpuInstanceEnumerateAdapters(made.instance, NULL, adapters);
    made.adapter = adapters[0];
    for (size_t i = 1; i < count; i++)
        wgpuAdapterRelease(adapters[i]);

    WGPUFeatureName features[] = {(WGPUFeatureName)WGPUNativeFeature_Subgroup,
                                  (WGPUFeatureName)WGPUNativeFeature_PushConstants,
                                  WGPUFeatureName_TimestampQuery};
    WGPUNativeLimits native = {.chain.sType = (WGPUSType)WGPUSType_NativeLimits};
    WGPULimits limits = {.nextInChain = &native.chain};
    wgpuAdapterGetLimits(made.adapter, &limits);
    WGPUDeviceDescriptor desc = {
        .requiredFeatureCount = 3, .requiredFeatures = features, .requiredLimits = &limits};
    engine_request_device(&made, fast ? &desc : NULL);
    return made;
}

/* Fails if anything that was made on the device has not been released. */
static inline void close_engine(engine *owner) {
    wgpuQueueRelease(owner->queue);
    wgpuDeviceRelease(owner->device);
    wgpuAdapterRelease(owner->adapter);
    WGPUGlobalReport report;
    wgpuGenerateReport(owner->instance, &report);
    wgpuInstanceRelease(owner->instance);
    assert_int_equal(report.hub.adapters.numKeptFromUser, 0);
    assert_int_equal(report.hub.devices.numKeptFromUser, 0);
    assert_int_equal(report.hub.queues.numKeptFromUser, 0);
    assert_int_equal(report.hub.buffers.numKeptFromUser, 0);
    assert_int_equal(report.hub.shaderModules.numKeptFromUser, 0);
    assert_int_equal(report.hub.bindGroupLayouts.numKeptFromUser, 0);
    assert_int_equal(report.hub.pipelineLayouts.numKeptFromUser, 0);
    assert_int_equal(report.hub.computePipelines.numKeptFromUser, 0);
    assert_int_equal(report.hub.bindGroups.numKeptFromUser, 0);
    assert_int_equal(report.hub.commandBuffers.numKeptFromUser, owner->unsubmitted);
    assert_int_equal(report.hub.querySets.numKeptFromUser, 0);
}

static inline pfx_status adopt_engine(const engine *owner, pfx_device **gpu) {
    return pfx_wgpu_adopt(
        &(pfx_wgpu_adopt_desc){.adapter = owner->adapter, .device = owner->device}, gpu);
}

static inline WGPUBuffer engine_buffer(const engine *owner, WGPUBufferUsage usage, uint64_t bytes) {
    return wgpuDeviceCreateBuffer(owner->device,
                                  &(WGPUBufferDescriptor){.usage = usage, .size = bytes});
}

static inline pfx_range whole(WGPUBuffer buffer) {
    return pfx_wgpu_range(buffer, 0, WGPU_WHOLE_SIZE);
}

#endif
