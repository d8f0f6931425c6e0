/* Finding adapters, waiting and hearing of errors, as the standard has them: by futures, on an
 * instance that allows timed waits. */
#include "runtime/webgpu/backend.h"

#include <string.h>

WGPUInstance pfx_wgpu_create_instance(void) {
    WGPUInstanceFeatureName waiting = WGPUInstanceFeatureName_TimedWaitAny;
    return wgpuCreateInstance(
        &(WGPUInstanceDescriptor){.requiredFeatureCount = 1, .requiredFeatures = &waiting});
}

static WGPUWaitStatus wait_for(WGPUInstance instance, WGPUFuture future, uint64_t nanoseconds) {
    return wgpuInstanceWaitAny(instance, 1, &(WGPUFutureWaitInfo){.future = future}, nanoseconds);
}

/* No call tells what an instance was created with, so this tries the shortest of timed waits. */
bool pfx_wgpu_can_wait(WGPUInstance instance, WGPUDevice device) {
    return instance &&
           wait_for(instance, wgpuDeviceGetLostFuture(device), 1) != WGPUWaitStatus_Error;
}

void pfx_wgpu_await(WGPUInstance instance, WGPUFuture future) {
    while (wait_for(instance, future, UINT64_MAX) == WGPUWaitStatus_TimedOut)
        continue;
}

bool pfx_wgpu_is_quietly_lost(const pfx_wgpu_device *device) {
    WGPUFuture lost = wgpuDeviceGetLostFuture(device->handle);
    return wait_for(device->instance, lost, 0) == WGPUWaitStatus_Success;
}

/* ---- Adapters ---- */

static void keep_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter,
                         WGPUStringView message, void *result, void *unused) {
    (void)message, (void)unused;
    if (status == WGPURequestAdapterStatus_Success)
        *(WGPUAdapter *)result = adapter;
}

/* 0 for an adapter that only pretends to run shaders. */
static uint64_t identify(WGPUAdapter adapter) {
    WGPUAdapterInfo info = {0};
    wgpuAdapterGetInfo(adapter, &info);
    uint64_t identity =
        ((uint64_t)info.adapterType << 60) ^ ((uint64_t)info.vendorID << 32) ^ info.deviceID;
    bool pretends = info.backendType == WGPUBackendType_Null;
    wgpuAdapterInfoFreeMembers(info);
    return pretends ? 0 : identity;
}

/* The standard lists no adapters. It answers requests, and several may get the same one. */
size_t pfx_wgpu_find_adapters(WGPUInstance instance, WGPUAdapter adapters[PFX_WGPU_MAX_ADAPTERS]) {
    static const WGPURequestAdapterOptions requests[] = {
        {.powerPreference = WGPUPowerPreference_HighPerformance},
        {.powerPreference = WGPUPowerPreference_LowPower},
        {.forceFallbackAdapter = true},
    };
    uint64_t identities[PFX_COUNT(requests)];
    size_t count = 0;
    for (size_t i = 0; i < PFX_COUNT(requests); i++) {
        WGPUAdapter adapter = NULL;
        WGPURequestAdapterCallbackInfo callback = {.mode = WGPUCallbackMode_WaitAnyOnly,
                                                   .callback = keep_adapter,
                                                   .userdata1 = (void *)&adapter};
        pfx_wgpu_await(instance, wgpuInstanceRequestAdapter(instance, &requests[i], callback));
        if (!adapter)
            continue;
        identities[count] = identify(adapter);
        bool is_new = identities[count] != 0;
        for (size_t earlier = 0; earlier < count; earlier++)
            is_new = is_new && identities[earlier] != identities[count];
        if (is_new)
            adapters[count++] = adapter;
        else
            wgpuAdapterRelease(adapter);
    }
    return count;
}

/* ---- The queue ---- */

/* Submitting is where the standard finds a buffer destroyed or mapped. Submissions have no numbers,
 * since a mapping's future waits for just those that use its buffer. */
pfx_status pfx_wgpu_submit_commands(pfx_wgpu_device *device, WGPUCommandBuffer commands,
                                    uint64_t *submission) {
    *submission = 0;
    pfx_wgpu_try(device);
    wgpuQueueSubmit(device->queue, 1, &commands);
    return pfx_wgpu_catch(device, device->adopted ? PFX_ERROR_ARGUMENT : PFX_ERROR_DRIVER,
                          "submit commands");
}

static void on_done(WGPUQueueWorkDoneStatus status, WGPUStringView message, void *context,
                    void *unused) {
    (void)status, (void)message, (void)context, (void)unused;
}

void pfx_wgpu_wait(const pfx_wgpu_device *device, uint64_t submission) {
    (void)submission;
    WGPUQueueWorkDoneCallbackInfo callback = {.mode = WGPUCallbackMode_WaitAnyOnly,
                                              .callback = on_done};
    pfx_wgpu_await(device->instance, wgpuQueueOnSubmittedWorkDone(device->queue, callback));
}

double pfx_wgpu_nanoseconds_per_tick(WGPUQueue queue) {
    (void)queue;
    return 1;
}

/* ---- Errors ---- */

/* Later lines quote source text, or name the calls that led there. */
void pfx_wgpu_copy_cause(char *to, size_t capacity, WGPUStringView message) {
    pfx_wgpu_copy_string(to, capacity, message);
    to[strcspn(to, "\n")] = '\0';
}

pfx_code pfx_wgpu_error_code(WGPUErrorType type, const char *message) {
    (void)message;
    return type == WGPUErrorType_OutOfMemory ? PFX_ERROR_MEMORY : PFX_ERROR_DRIVER;
}
