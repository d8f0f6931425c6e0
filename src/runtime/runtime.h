/* What tests, checks and benchmarks need beyond the public API. */
#ifndef PFX_RUNTIME_RUNTIME_H
#define PFX_RUNTIME_RUNTIME_H

#include "blocks/monoid/monoid.h"
#include "core/base/arena.h"
#include "core/wgsl/types.h"
#include "primitives/primitives.h"

/* WebGPU allows 4,096 queries in a set. */
enum { PFX_MAX_TIMED_SPANS = 2048 };

/* Ways for tests to watch a device and to interfere with it. */
typedef struct pfx_hooks {
    /* Receives each warning and error of the API's validation, until pfx_close returns. On Vulkan
     * it turns on VK_LAYER_KHRONOS_validation, which must be installed, with synchronisation
     * validation. */
    void (*on_validation)(void *context, const char *message);
    void *context;

    /* A PFN_vkGetInstanceProcAddr to use in place of the loader's, for injecting faults. */
    void (*vk_get_instance_proc_addr)(void);
} pfx_hooks;

/* pfx_open, with hooks. They are copied, and may be NULL. */
pfx_status pfx_open_with_hooks(const pfx_open_desc *desc, const pfx_hooks *hooks,
                               pfx_device **device);

/* Applies `tuning`, which may be NULL, and any change of the target to later plans, and drops the
 * plans that calls on host arrays have cached. "host.piece=N" cuts host arrays into pieces of N
 * elements. */
pfx_status pfx_set_tuning(pfx_device *device, const char *tuning);

/* Since the device was opened. */
uint64_t pfx_pipelines_compiled(const pfx_device *device);

const pfx_recipe *pfx_plan_recipe(const pfx_plan *plan);

#endif
