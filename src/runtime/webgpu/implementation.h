/* Where implementations of webgpu.h differ. The files beside this one use only what all of them
 * share, and cmake/webgpu.cmake adds one row of these:
 *
 *                     Traits                    Capabilities              Instance and queue
 *   wgpu-native 27    extensions/wgpu.c         extensions/wgpu_27.c      extensions/wgpu.c
 *   later releases    extensions/wgpu.c         standard/capabilities.c   extensions/wgpu.c
 *   Dawn              extensions/dawn.c         standard/capabilities.c   standard/instance.c
 *   Emscripten        extensions/emscripten.c   standard/capabilities.c   standard/instance.c
 */
#ifndef PFX_WEBGPU_IMPLEMENTATION_H
#define PFX_WEBGPU_IMPLEMENTATION_H

#include "core/base/arena.h"
#include <prefixa/core.h>

#ifdef PFX_WGPU_NATIVE
#include <webgpu.h>
#else
#include <webgpu/webgpu.h>
#endif

#ifdef PFX_WGPU_27
typedef WGPUComputePassTimestampWrites WGPUPassTimestampWrites;
#endif

typedef struct pfx_wgpu_device pfx_wgpu_device;

/* ---- Traits ---- */

typedef struct pfx_wgpu_traits {
    pfx_dialect dialect;
    WGPUFeatureName subgroups;
    WGPUFeatureName immediates; /* 0 if, as in the standard, the limit alone tells. */

    /* Futures, scopes for internal errors, a device's own adapter info, and releasing a device that
     * its driver has lost are all missing, and end the process. It waits by extensions. */
    bool is_partial;

    const WGPUChainedStruct *device_extension; /* For the devices that pfx_open creates, or NULL. */

    /* Corrects what the standard calls reported. It may be NULL. */
    void (*amend)(const WGPUAdapterInfo *info, pfx_report *report);
} pfx_wgpu_traits;

extern const pfx_wgpu_traits pfx_wgpu_implementation;

/* ---- Capabilities ---- */

/* Of `adapter` or, if that is NULL, of `device`. */
void pfx_wgpu_read_info(WGPUAdapter adapter, WGPUDevice device, WGPUAdapterInfo *info);

/* Reads the limits of `device` or, if that is NULL, of `adapter`. Gives the bytes of immediates. */
uint32_t pfx_wgpu_read_limits(WGPUAdapter adapter, WGPUDevice device, WGPULimits *limits);

/* The widths that subgroups may have on an adapter, or 0 if it does not say. */
void pfx_wgpu_subgroup_widths(const WGPUAdapterInfo *info, uint32_t *least, uint32_t *most);

WGPUFuture pfx_wgpu_request_device(WGPUAdapter adapter, WGPUDeviceDescriptor desc,
                                   uint32_t immediate_bytes,
                                   WGPURequestDeviceCallbackInfo callback);

WGPUPipelineLayout pfx_wgpu_create_layout(WGPUDevice device, WGPUBindGroupLayout group,
                                          uint32_t immediate_bytes);
void pfx_wgpu_set_immediates(WGPUComputePassEncoder pass, const uint32_t *words, uint32_t bytes);

/* ---- Instance and queue ---- */

/* One that can wait, or NULL. */
WGPUInstance pfx_wgpu_create_instance(void);

/* Fills `adapters`, which the caller releases, and gives their number. */
enum { PFX_WGPU_MAX_ADAPTERS = 64 };
size_t pfx_wgpu_find_adapters(WGPUInstance instance, WGPUAdapter adapters[PFX_WGPU_MAX_ADAPTERS]);

/* Whether the three functions below may be called for `device`. `instance` may be NULL. */
bool pfx_wgpu_can_wait(WGPUInstance instance, WGPUDevice device);

/* Returns once the future's callback has been called. That of a mapping may need pfx_wgpu_wait. */
void pfx_wgpu_await(WGPUInstance instance, WGPUFuture future);

/* Waits for one submission or, given 0, for all. The device must not be lost. */
void pfx_wgpu_wait(const pfx_wgpu_device *device, uint64_t submission);

/* True if the device is lost and its error scopes do not say so. */
bool pfx_wgpu_is_quietly_lost(const pfx_wgpu_device *device);

/* `commands` must be valid, and the device not lost. Gives a number for pfx_wgpu_wait. */
pfx_status pfx_wgpu_submit_commands(pfx_wgpu_device *device, WGPUCommandBuffer commands,
                                    uint64_t *submission);

/* Copies what an error message says of its cause, as one line, cut to fit. */
void pfx_wgpu_copy_cause(char *to, size_t capacity, WGPUStringView message);

/* The code for an error and its cause. PFX_ERROR_DRIVER stands for failed validation. */
pfx_code pfx_wgpu_error_code(WGPUErrorType type, const char *message);

double pfx_wgpu_nanoseconds_per_tick(WGPUQueue queue);

#endif
