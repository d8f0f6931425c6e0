/* What a back end provides, and what the runtime offers it in return.
 *
 * Arguments are validated before they get here. A function that fails leaves nothing behind, and
 * destructors never see NULL. A back end's device and buffer start with the structs below. */
#ifndef PFX_RUNTIME_EXECUTOR_H
#define PFX_RUNTIME_EXECUTOR_H

#include "runtime/links.h"
#include "runtime/runtime.h"

/* Each back end defines these for itself, and casts. */
typedef struct pfx_pipeline pfx_pipeline;
typedef struct pfx_bind_groups pfx_bind_groups;

typedef enum pfx_buffer_use {
    PFX_USE_GENERAL,  /* Storage, uniforms, indirect arguments, and both ends of a copy. */
    PFX_USE_JOB,      /* As in pfx_buffer_spec. It may be a part of a larger native buffer. */
    PFX_USE_UPLOAD,   /* Mapped for writing, and copied from. */
    PFX_USE_DOWNLOAD, /* Copied to, and mapped for reading. */
} pfx_buffer_use;

/* A back end makes jobs' buffers of up to this many bytes cheaply if it can. The runtime reuses
 * the larger ones. */
enum { PFX_SMALL_JOB_BUFFER = 1 << 18 };

struct pfx_buffer {
    pfx_device *device;
    pfx_range range; /* Of the size that was asked for. */

    /* A back end leaves these zero. For PFX_USE_GENERAL, the runtime puts a handle in front of the
     * back end's buffer. See handles.c. */
    pfx_buffer *memory; /* NULL once it is destroyed, or its device closed. */
    size_t holders;
};

/* In the order of their native buffers. */
typedef struct pfx_handles {
    pfx_buffer **list;
    size_t count, capacity;
} pfx_handles;

typedef enum pfx_queue_step_kind {
    PFX_STEP_UPLOAD,
    PFX_STEP_EXECUTE,
    PFX_STEP_DOWNLOAD
} pfx_queue_step_kind;

/* One part of a submission. It sees the writes of all earlier steps and submissions. */
typedef struct pfx_queue_step {
    pfx_queue_step_kind kind;

    /* A copy of all of `range`, which is not empty. Offsets and size are multiples of 4. */
    pfx_range range;
    pfx_buffer *staging; /* Not mapped. */
    uint64_t staging_offset;

    /* An execution. */
    const pfx_job *job;
    uint32_t count;
} pfx_queue_step;

/* `spans` pairs of timestamps in one submission, each around one execution of the job. Each waits
 * for the one before it. */
typedef struct pfx_timing {
    const pfx_job *job;
    uint32_t count;
    uint32_t spans; /* 1 to PFX_MAX_TIMED_SPANS. */
} pfx_timing;

typedef struct pfx_executor {
    /* Frees the device itself too. Everything that was made on it has been destroyed. */
    void (*close)(pfx_device *device);

    /* `spec->bytes` is a multiple of 4, from 4 to the limit. Only PFX_USE_JOB has contents, and
     * filling it waits for nothing. Sets the buffer's device and range. */
    pfx_status (*create_buffer)(pfx_device *device, pfx_buffer_use use, const pfx_buffer_spec *spec,
                                pfx_buffer **buffer);
    void (*destroy_buffer)(pfx_buffer *buffer); /* A staging buffer may still be mapped. */

    /* Waits for the submissions that use a staging buffer, and for no later ones where the API
     * allows. Then gives its first `bytes`, a multiple of 4 and not 0. It starts out unmapped. */
    pfx_status (*map)(pfx_buffer *staging, uint64_t bytes, void **memory);
    void (*unmap)(pfx_buffer *staging);

    /* For a back end that takes baked kernels, and NULL in any other. The first cuts the target and
     * the report down to what those were made for. */
    pfx_status (*fit_target)(pfx_device *device);
    pfx_status (*find_kernels)(pfx_device *device, const pfx_recipe *recipe, bool *are_at_hand);

    /* Keeps no pointer into `kernel`. */
    pfx_status (*create_pipeline)(pfx_device *device, const pfx_kernel *kernel,
                                  pfx_pipeline **pipeline);
    void (*destroy_pipeline)(pfx_device *device, pfx_pipeline *pipeline);

    /* Binds every dispatch of a job that is complete but for `bind_groups`. */
    pfx_status (*create_bind_groups)(const pfx_job *job, pfx_bind_groups **groups);
    void (*destroy_bind_groups)(pfx_device *device, pfx_bind_groups *groups);

    /* Returns without waiting for the steps. */
    pfx_status (*submit)(pfx_device *device, const pfx_queue_step *steps, size_t step_count);

    /* Waits for every submission. */
    pfx_status (*finish)(pfx_device *device);

    /* Submits, waits, and gives the length of each span. */
    pfx_status (*time)(const pfx_timing *timing, double *microseconds);
} pfx_executor;

typedef struct pfx_spare {
    const pfx_plan *plan;
    uint64_t bytes; /* As in the schedule, before padding. */
    pfx_buffer *buffer;
} pfx_spare;

/* Buffers that destroyed jobs have left, the oldest first. */
typedef struct pfx_spares {
    pfx_spare list[64];
    size_t count;
    uint64_t bytes;
} pfx_spares;

struct pfx_device {
    /* The back end zeroes the struct and sets these. */
    const pfx_executor *executor;
    pfx_report report; /* `subgroups_note` may be left empty; the runtime then fills it. */
    pfx_dialect dialect;
    bool has_queue; /* If not, `map`, `submit`, `finish` and `time` are never called. */

    /* The runtime's own. */
    bool was_opened; /* So the caller can have no buffers on it but the library's. */
    pfx_options options;
    pfx_target target;
    char *tuning; /* Of the core. May be NULL. */
    pfx_core *core;
    uint64_t found_kernels[64]; /* Some of the core's, by id, that `find_kernels` has found. */
    pfx_handles handles;
    pfx_link *plans, *jobs;
    pfx_buffer *buffers[PFX_DEVICE_BUFFERS];
    struct pfx_cached_pipeline *pipelines;
    uint64_t pipelines_compiled;
    pfx_spares spares;
    struct pfx_transfer_queue *transfer_queue;

    /* What calls on host arrays remember. They lie above the runtime, so they set both of these,
     * and the runtime calls the second to drop the first. */
    struct pfx_host *host;
    void (*destroy_host)(pfx_device *device);
};

struct pfx_plan {
    pfx_link link;
    pfx_device *device; /* NULL once it is closed. */
    size_t holders;     /* The caller, and the plan's jobs. */
    pfx_recipe *recipe;
    pfx_pipeline *pipelines[PFX_MAX_KERNELS]; /* For each kernel that has been compiled. */
};

struct pfx_job {
    pfx_link link;
    pfx_plan *plan;
    uint32_t handle_count;
    pfx_buffer *handles[PFX_ROLE_END]; /* The library's buffers among those that it was bound to. */
    pfx_schedule *schedule;
    pfx_bind_groups *bind_groups;
    pfx_buffer *buffers[]; /* One for each buffer of the schedule. */
};

/* ---- For back ends ---- */

/* The last step of opening or adopting. If it fails, it closes the device. */
pfx_status pfx_start_device(pfx_device *device, const pfx_options *options);

/* Picks an adapter as `pfx_open_desc.device` describes. An error lists the adapters. */
pfx_status pfx_choose_adapter(const pfx_report *adapters, size_t count, const char *wanted,
                              size_t *index);

/* The native buffer and bytes of a binding, whoever owns it. */
pfx_range pfx_resolve_binding(const pfx_job *job, const pfx_binding *binding);

/* Refuses a range that does not lie in a buffer of `bytes`. `what` names it. */
pfx_status pfx_check_bounds(const char *what, pfx_range range, uint64_t bytes);

/* What a public recording function calls first. It checks the job, its back end and the count. */
pfx_status pfx_check_recording(const pfx_job *job, pfx_backend backend, uint64_t count);

/* ---- From back ends, which are built under PFX_HAS_VULKAN and PFX_HAS_WEBGPU ----
 *
 * No pointer is NULL, but for `reports` at a capacity of 0. Opening ends in pfx_start_device. */

pfx_status pfx_vk_open(const pfx_open_desc *desc, const pfx_hooks *hooks, pfx_device **device);
pfx_status pfx_vk_list(pfx_report *reports, size_t capacity, size_t *count);

pfx_status pfx_wgpu_open(const pfx_open_desc *desc, const pfx_hooks *hooks, pfx_device **device);
pfx_status pfx_wgpu_list(pfx_report *reports, size_t capacity, size_t *count);

#endif
