/* Everything in which wgpu-native 27 differs from the standard webgpu.h. The other files here keep
 * to what the two share, so another implementation or release needs only another native.c. */
#ifndef PFX_WEBGPU_NATIVE_H
#define PFX_WEBGPU_NATIVE_H

#include "core/base/arena.h"
#include <prefixa/core.h>

#include <webgpu.h>

#define PFX_WGPU_DIALECT PFX_DIALECT_NAGA

/* The standard calls this WGPUPassTimestampWrites. */
typedef WGPUComputePassTimestampWrites pfx_wgpu_timestamp_writes;

/* Fills `adapters`, which the caller releases, and gives their number. */
enum { PFX_WGPU_MAX_ADAPTERS = 64 };
size_t pfx_wgpu_find_adapters(WGPUAdapter adapters[PFX_WGPU_MAX_ADAPTERS]);

/* False if WebGPU has nothing for this pfx_feature. */
bool pfx_wgpu_feature_name(uint32_t feature, WGPUFeatureName *name);

/* Reads the limits of `device` or, if that is NULL, of `adapter`. Gives the bytes of immediates. */
uint32_t pfx_wgpu_read_limits(WGPUAdapter adapter, WGPUDevice device, WGPULimits *limits);

/* The widths that subgroups may have on an adapter. */
void pfx_wgpu_subgroup_widths(const WGPUAdapterInfo *info, uint32_t *least, uint32_t *most);

/* Returns once the callback has been called. */
void pfx_wgpu_request_device(WGPUAdapter adapter, WGPUDeviceDescriptor desc,
                             uint32_t immediate_bytes, WGPURequestDeviceCallbackInfo callback);

WGPUPipelineLayout pfx_wgpu_create_layout(WGPUDevice device, WGPUBindGroupLayout group,
                                          uint32_t immediate_bytes);
void pfx_wgpu_set_immediates(WGPUComputePassEncoder pass, const uint32_t *words, uint32_t bytes);

/* Pops a scope, and returns once the callback has been called. */
void pfx_wgpu_pop_scope(WGPUDevice device, WGPUPopErrorScopeCallbackInfo callback);

/* Copies what an error message says of its cause, as one line, cut to fit. */
void pfx_wgpu_copy_cause(char *to, size_t capacity, WGPUStringView message);

/* The code for an error and its cause. PFX_ERROR_DRIVER stands for failed validation. */
pfx_code pfx_wgpu_error_code(WGPUErrorType type, const char *message);

/* `commands` must be valid, and the device not lost. Gives a number for pfx_wgpu_wait, never 0. */
uint64_t pfx_wgpu_submit_commands(WGPUQueue queue, WGPUCommandBuffer commands);

/* Waits for one submission or, given 0, for all, and calls the callbacks that are then due. The
 * device must not be lost. */
void pfx_wgpu_wait(WGPUDevice device, uint64_t submission);

double pfx_wgpu_nanoseconds_per_tick(WGPUQueue queue);

#endif
