/* Plays an engine that owns a WebGPU device, for the tests that adopt one. */
#ifndef PFX_TESTS_WEBGPU_ENGINE_H
#define PFX_TESTS_WEBGPU_ENGINE_H

#include "watched_device.h"

#include <prefixa/webgpu.h>
#ifdef PFX_WGPU_NATIVE
#include <wgpu.h>
#else
#include <webgpu/webgpu.h>
#endif

typedef struct engine {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    size_t unsubmitted; /* Command buffers, which wgpu-native keeps even after their release. */
} engine;

#ifdef PFX_WGPU_NATIVE
enum { ON_DAWN = false };

#ifdef PFX_WGPU_27
#define WGPUNativeFeature_Immediates WGPUNativeFeature_PushConstants
#endif

static const WGPUFeatureName fast_features[] = {(WGPUFeatureName)WGPUNativeFeature_Subgroup,
                                                (WGPUFeatureName)WGPUNativeFeature_Immediates,
                                                WGPUFeatureName_TimestampQuery};

static inline WGPUInstance engine_instance(void) {
    WGPUInstanceExtras extras = {
        .chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
        .backends = WGPUInstanceBackend_Vulkan,
    };
    return wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
}

static inline void engine_await(const engine *owner, WGPUFuture future) {
    (void)owner, (void)future; /* Its callback has run already. */
}

static inline void assert_all_released(const engine *owner) {
    WGPUGlobalReport report;
    wgpuGenerateReport(owner->instance, &report);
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
#else
enum { ON_DAWN = true };

static const WGPUFeatureName fast_features[] = {WGPUFeatureName_Subgroups,
                                                WGPUFeatureName_TimestampQuery};

static inline WGPUInstance engine_instance(void) {
    WGPUInstanceFeatureName waiting = WGPUInstanceFeatureName_TimedWaitAny;
    return wgpuCreateInstance(
        &(WGPUInstanceDescriptor){.requiredFeatureCount = 1, .requiredFeatures = &waiting});
}

/* Dawn has an adapter or a device ready at once. */
static inline void engine_await(const engine *owner, WGPUFuture future) {
    WGPUFutureWaitInfo wanted = {.future = future};
    assert_int_equal(wgpuInstanceWaitAny(owner->instance, 1, &wanted, 0), WGPUWaitStatus_Success);
}

static inline void assert_all_released(const engine *owner) {
    (void)owner; /* Dawn's C API counts no objects. */
}
#endif

#define ENGINE_USAGE (WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst)

static inline void engine_keep_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter,
                                       WGPUStringView message, void *result, void *unused) {
    (void)status, (void)message, (void)unused;
    *(WGPUAdapter *)result = adapter;
}

static inline void engine_keep_device(WGPURequestDeviceStatus status, WGPUDevice device,
                                      WGPUStringView message, void *result, void *unused) {
    (void)status, (void)message, (void)unused;
    *(WGPUDevice *)result = device;
}

/* An error that escapes the library ends the test. */
static inline void engine_abort(const WGPUDevice *device, WGPUErrorType type,
                                WGPUStringView message, void *context, void *unused) {
    (void)device, (void)type, (void)context, (void)unused;
    print_error("%.*s\n", (int)message.length, message.data);
    abort();
}

/* Unless `fast`, the device has no optional feature. Dawn's adapters make one device each. */
static inline void engine_request_device(engine *owner, bool fast) {
    WGPURequestAdapterCallbackInfo found = {.mode = WGPUCallbackMode_WaitAnyOnly,
                                            .callback = engine_keep_adapter,
                                            .userdata1 = (void *)&owner->adapter};
    engine_await(owner, wgpuInstanceRequestAdapter(owner->instance, NULL, found));
    assert_non_null(owner->adapter);

    WGPULimits limits = {0};
#ifdef PFX_WGPU_27
    WGPUNativeLimits native = {.chain.sType = (WGPUSType)WGPUSType_NativeLimits};
    limits.nextInChain = &native.chain;
#endif
    wgpuAdapterGetLimits(owner->adapter, &limits);
    WGPUDeviceDescriptor desc = {.requiredFeatureCount = fast ? PFX_COUNT(fast_features) : 0,
                                 .requiredFeatures = fast_features,
                                 .requiredLimits = fast ? &limits : NULL,
                                 .uncapturedErrorCallbackInfo.callback = engine_abort};
    WGPURequestDeviceCallbackInfo made = {.mode = WGPUCallbackMode_WaitAnyOnly,
                                          .callback = engine_keep_device,
                                          .userdata1 = (void *)&owner->device};
    engine_await(owner, wgpuAdapterRequestDevice(owner->adapter, &desc, made));
    assert_non_null(owner->device);
    owner->queue = wgpuDeviceGetQueue(owner->device);
}

static inline void engine_release_device(const engine *owner) {
    wgpuQueueRelease(owner->queue);
    wgpuDeviceRelease(owner->device);
    wgpuAdapterRelease(owner->adapter);
}

static inline engine open_engine(bool fast) {
    engine made = {.instance = engine_instance()};
    engine_request_device(&made, fast);
    return made;
}

/* On wgpu-native, fails if anything that was made on the device has not been released. */
static inline void close_engine(const engine *owner) {
    engine_release_device(owner);
    assert_all_released(owner);
    wgpuInstanceRelease(owner->instance);
}

static inline pfx_status adopt_engine(const engine *owner, pfx_device **gpu) {
    pfx_wgpu_adopt_desc desc = {
        .instance = owner->instance, .adapter = owner->adapter, .device = owner->device};
    return pfx_wgpu_adopt(&desc, gpu);
}

static inline WGPUBuffer engine_buffer(const engine *owner, WGPUBufferUsage usage, uint64_t bytes) {
    return wgpuDeviceCreateBuffer(owner->device,
                                  &(WGPUBufferDescriptor){.usage = usage, .size = bytes});
}

static inline pfx_range whole(WGPUBuffer buffer) {
    return pfx_wgpu_range(buffer, 0, WGPU_WHOLE_SIZE);
}

#endif
