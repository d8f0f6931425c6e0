/* Finding and opening a GPU, and learning what it can do. */
#ifndef PREFIXA_DEVICE_H
#define PREFIXA_DEVICE_H

#include <prefixa/status.h>

typedef struct pfx_device pfx_device;

typedef enum pfx_backend {
    PFX_BACKEND_ANY, /* Vulkan if it was built, else WebGPU. */
    PFX_BACKEND_VULKAN,
    PFX_BACKEND_WEBGPU,
} pfx_backend;

typedef enum pfx_feature {
    PFX_FEATURE_SUBGROUPS = 1 << 0, /* With ballots and shuffles. */
    PFX_FEATURE_F16 = 1 << 1,       /* f16 arithmetic in WGSL. PFX_F16 arrays do not need it. */
    PFX_FEATURE_F64 = 1 << 2,       /* f64 in WGSL. PFX_F64 arrays do not need it. */
    PFX_FEATURE_TIMESTAMPS = 1 << 3,
    PFX_FEATURE_IMMEDIATES = 1 << 4, /* Push constants. */
} pfx_feature;

typedef struct pfx_limits {
    uint64_t buffer_bytes;
    uint64_t binding_bytes;
    uint32_t workgroup_bytes;
    uint32_t workgroup_threads;
    uint32_t workgroups; /* In one dimension of a dispatch. */
    uint32_t storage_bindings;
} pfx_limits;

typedef struct pfx_capabilities {
    uint32_t features; /* pfx_feature bits. */
    pfx_limits limits;
    uint32_t offset_alignment;           /* Of storage and uniform bindings. */
    uint32_t subgroup_min, subgroup_max; /* Lanes; 0 without subgroups. */
} pfx_capabilities;

typedef enum pfx_device_kind {
    PFX_DEVICE_OTHER,
    PFX_DEVICE_DISCRETE,
    PFX_DEVICE_INTEGRATED,
    PFX_DEVICE_SOFTWARE,
} pfx_device_kind;

typedef struct pfx_report {
    char name[256];
    char driver[256];
    pfx_backend backend;
    pfx_device_kind kind;
    uint32_t vendor;          /* PCI vendor id. */
    pfx_capabilities offered; /* What the adapter can do. */
    pfx_capabilities granted; /* What Prefixa uses. */
    char subgroups_note[128]; /* Why subgroups were not granted. Empty if they were. */
    char profile[16];         /* Of baked kernels, which `granted` then keeps to. Else empty. */
} pfx_report;

/* Keeps compiled kernels from one start of a program to the next, on Vulkan. A name has 16
 * hexadecimal digits. An entry that is missing, stale or damaged is compiled again. Either function
 * may be NULL. They are called while opening and planning, until pfx_close. */
typedef struct pfx_store {
    /* Gives the entry's size, or 0 if there is none, and copies it to `to` if it fits. */
    size_t (*get)(void *context, const char *name, void *to, size_t capacity);
    /* Adds or replaces an entry. `data` lasts only for the call. */
    void (*put)(void *context, const char *name, const void *data, size_t size);
    void *context;
} pfx_store;

/* Kernels that `prefixa bake` has compiled ahead of time, for Vulkan. A device that is given them
 * compiles no WGSL, and refuses a plan that is not among them. They must last until pfx_close. */
typedef struct pfx_baked {
    const void *data;
    size_t size;
} pfx_baked;

/* Hears of each plan that is made, as a line of a list for `prefixa bake`. `wgsl` is the plan's
 * own, or NULL, and the line leaves it out. Both last only for the call. */
typedef struct pfx_plan_log {
    void (*add)(void *context, const char *line, const char *wgsl);
    void *context;
} pfx_plan_log;

typedef struct pfx_options {
    uint32_t require;          /* pfx_feature bits whose absence is an error. */
    pfx_limits require_limits; /* Each limit must be at least this. */
    uint32_t disable;          /* pfx_feature bits to leave unused. */
    bool min_limits;           /* Keep to the least that Vulkan and WebGPU promise. */
    pfx_store store;
    pfx_baked baked;
    pfx_plan_log plan_log;

    /* The threads, the caller's among them, that copy host memory during a transfer of over 16 MiB.
     * Default: half the processors. At most 8 are used, and on Windows 1. None outlives the call.
     */
    uint32_t copy_threads;
} pfx_options;

typedef struct pfx_open_desc {
    pfx_backend backend;
    const char *device; /* An index such as "1", or part of a name. NULL picks the best GPU. */
    pfx_options options;
} pfx_open_desc;

/* Opens a GPU with every feature and limit that it offers. `desc` may be NULL. */
PFX_API pfx_status pfx_open(const pfx_open_desc *desc, pfx_device **device);

/* Frees every GPU object of the library's, once the submissions that use them have finished. Jobs,
 * plans and buffers may be destroyed before or after, in any order, but after this they can only be
 * destroyed. Every destructor accepts NULL. */
PFX_API void pfx_close(pfx_device *device);

PFX_API const pfx_report *pfx_device_report(const pfx_device *device);

/* What the device's kernels are made for, as prefixa/core.h describes. It lasts until pfx_close. */
PFX_API const struct pfx_target *pfx_device_target(const pfx_device *device);

/* Describes up to `capacity` adapters in index order, leaving `granted` zero, and counts all. */
PFX_API pfx_status pfx_list_devices(pfx_backend backend, pfx_report *reports, size_t capacity,
                                    size_t *count);

#endif
