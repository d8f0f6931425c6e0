/* A software device is tuned to compile quickly, so it runs other kernels than a GPU does. */
#ifndef PFX_CHECK_GPU_TILES_H
#define PFX_CHECK_GPU_TILES_H

#include "runtime/executor.h"

/* Plans from now on get a GPU's tuning, within the device's own limits. The device still reports
 * what it is, so the cases keep their inputs short. */
static inline void pfx_use_gpu_tiles(pfx_device *device) {
    if (device->target.kind == PFX_DEVICE_SOFTWARE)
        device->target.kind = PFX_DEVICE_DISCRETE;
}

#endif
