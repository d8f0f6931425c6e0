/* Turns WebGPU's error scopes into statuses. */
#include "core/base/numbers.h"
#include "runtime/webgpu/backend.h"

#include <stdio.h>

typedef struct caught_error {
    WGPUErrorType type;
    char message[1024];
} caught_error;

void pfx_wgpu_copy_string(char *to, size_t capacity, WGPUStringView text) {
    (void)snprintf(to, capacity, "%.*s", (int)pfx_min(text.length, capacity),
                   text.data ? text.data : "");
}

static void keep_error(WGPUPopErrorScopeStatus status, WGPUErrorType type, WGPUStringView message,
                       void *context, void *unused) {
    (void)unused;
    caught_error *error = context;
    if (status != WGPUPopErrorScopeStatus_Success || type == WGPUErrorType_NoError)
        return;
    error->type = type;
    pfx_wgpu_copy_cause(error->message, sizeof error->message, message);
}

/* Exhaustion is popped last, and so replaces the validation errors that it causes. */
static const WGPUErrorFilter filters[] = {WGPUErrorFilter_OutOfMemory, WGPUErrorFilter_Validation,
                                          WGPUErrorFilter_Internal};

/* A scope that cannot be waited for would only hide its errors from the device's owner. */
static size_t scope_count(const pfx_wgpu_device *device) {
    if (!device->base.has_queue)
        return 0;
    return pfx_wgpu_implementation.is_partial ? PFX_COUNT(filters) - 1 : PFX_COUNT(filters);
}

void pfx_wgpu_try(const pfx_wgpu_device *device) {
    for (size_t i = 0; i < scope_count(device); i++)
        wgpuDevicePushErrorScope(device->handle, filters[i]);
}

/* PFX_ERROR_DRIVER stands for failed validation. */
static pfx_code pop_scopes(const pfx_wgpu_device *device, caught_error *error) {
    error->type = WGPUErrorType_NoError;
    WGPUPopErrorScopeCallbackInfo callback = {
        .mode = WGPUCallbackMode_WaitAnyOnly,
        .callback = keep_error,
        .userdata1 = error,
    };
    for (size_t i = 0; i < scope_count(device); i++)
        pfx_wgpu_await(device->instance, wgpuDevicePopErrorScope(device->handle, callback));
    if (device->base.has_queue && pfx_wgpu_is_quietly_lost(device))
        return PFX_ERROR_DEVICE_LOST;
    return error->type == WGPUErrorType_NoError ? PFX_OK
                                                : pfx_wgpu_error_code(error->type, error->message);
}

static void try_reaching(const pfx_wgpu_device *device) {
    pfx_wgpu_try(device);
    wgpuBindGroupLayoutRelease(
        wgpuDeviceCreateBindGroupLayout(device->handle, &(WGPUBindGroupLayoutDescriptor){0}));
}

/* A device survives a buffer that cannot be allocated, but hardly any other lack of memory. */
static pfx_status out_of_memory(pfx_wgpu_device *device, const char *action) {
    caught_error error;
    try_reaching(device);
    if (pop_scopes(device, &error) == PFX_OK)
        return pfx_fail(PFX_ERROR_MEMORY,
                        "out of GPU memory: could not %s; free some buffers, or use less", action);
    device->exhausted = true;
    return pfx_fail(PFX_ERROR_DEVICE_LOST,
                    "the WebGPU device is lost, for lack of the memory to %s; close it and open or "
                    "adopt another",
                    action);
}

pfx_status pfx_wgpu_catch(pfx_wgpu_device *device, pfx_code invalid, const char *action) {
    caught_error error;
    pfx_code code = pop_scopes(device, &error);
    if (code == PFX_OK)
        return PFX_SUCCESS;
    if (code == PFX_ERROR_MEMORY)
        return out_of_memory(device, action);
    if (code == PFX_ERROR_DEVICE_LOST)
        return pfx_fail(code, "the WebGPU device is lost; close it and open or adopt another");
    if (invalid == PFX_ERROR_DRIVER && device->hooks.on_validation)
        device->hooks.on_validation(device->hooks.context, error.message);
    return pfx_fail(invalid, "WebGPU could not %s: %s", action, error.message);
}

pfx_status pfx_wgpu_check_alive(pfx_wgpu_device *device) {
    try_reaching(device);
    return pfx_wgpu_catch(device, PFX_ERROR_DRIVER, "reach the device");
}

pfx_status pfx_wgpu_unless_lost(pfx_wgpu_device *device, pfx_status status) {
    PFX_TRY(pfx_wgpu_check_alive(device));
    return status;
}
