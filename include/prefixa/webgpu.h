/* Prefixa on the caller's WebGPU device: adopt it, name ranges of its buffers, and record jobs into
 * its compute passes. The library is built for one implementation of webgpu.h: wgpu-native, Dawn or
 * Emscripten's. */
#ifndef PREFIXA_WEBGPU_H
#define PREFIXA_WEBGPU_H

#include <prefixa/prefixa.h>

/* As in webgpu.h, which may come before or after this header, from wherever it is installed. */
typedef struct WGPUAdapterImpl *WGPUAdapter;
typedef struct WGPUBufferImpl *WGPUBuffer;
typedef struct WGPUComputePassEncoderImpl *WGPUComputePassEncoder;
typedef struct WGPUDeviceImpl *WGPUDevice;
typedef struct WGPUInstanceImpl *WGPUInstance;

typedef struct pfx_wgpu_adopt_desc {
    WGPUAdapter adapter; /* The one that made `device`. Only wgpu-native needs it. */
    WGPUDevice device;
    pfx_options options;

    /* Optional: the device's instance, created with WGPUInstanceFeatureName_TimedWaitAny. It lets
     * Prefixa wait, which on wgpu-native it always can. Otherwise no call blocks: those that would,
     * such as pfx_run, are refused, WebGPU's errors go to your own scopes and callback, and
     * subgroups are used only if `options` requires them. */
    WGPUInstance instance;
} pfx_wgpu_adopt_desc;

/* Uses the features and limits that the device was created with, and holds a reference to it until
 * pfx_close. For full speed, create it with subgroups and with 64 bytes of immediates.
 *
 * If Prefixa can wait, adopting checks subgroups with one small dispatch, and every function but
 * pfx_wgpu_range and pfx_wgpu_record pushes and pops error scopes. wgpu-native shares those between
 * threads: no other thread may use the device during those calls. */
PFX_API pfx_status pfx_wgpu_adopt(const pfx_wgpu_adopt_desc *desc, pfx_device **device);

/* `size` bytes of `buffer` from `offset`, or all the rest for WGPU_WHOLE_SIZE. A NULL buffer gives
 * no range. A call that uses the range refuses it if it runs past the end of the buffer, if the
 * buffer has been destroyed (which Dawn finds only when submitting), or if it lacks a usage:
 *
 *   pfx_buffers.params        Uniform
 *   the rest of pfx_buffers   Storage
 *   pfx_upload                CopyDst, and Storage or Uniform
 *   pfx_download              CopySrc, and Storage or Uniform
 *
 * The buffer must come from the WGPUInstance of the adopted device, and must not be mapped during a
 * submission that uses it. WebGPU has no safe way to check either, and wgpu-native may abort. */
PFX_API pfx_range pfx_wgpu_range(WGPUBuffer buffer, uint64_t offset, uint64_t size);

/* Records the job over `count` elements, or nothing if it fails. It creates, writes and waits for
 * nothing, and may be repeated, with any counts, in one pass. WebGPU orders the job against the
 * dispatches around it. It replaces the pass's pipeline, bind group 0 and immediates.
 * The pass must belong to the adopted device, which is not checked. */
PFX_API pfx_status pfx_wgpu_record(const pfx_job *job, WGPUComputePassEncoder pass, uint64_t count);

#endif
