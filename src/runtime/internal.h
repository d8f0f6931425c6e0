/* What the runtime's files share with one another, and with host/. */
#ifndef PFX_RUNTIME_INTERNAL_H
#define PFX_RUNTIME_INTERNAL_H

#include "runtime/executor.h"

/* Makes the target and the core anew, after a change to what the report grants. */
pfx_status pfx_renew_target(pfx_device *device);

/* Tells the caller's log of a plan, and refuses one whose kernels cannot be had. */
pfx_status pfx_review_plan(pfx_device *device, const pfx_recipe *recipe, const void *desc);

pfx_status pfx_need_queue(const pfx_device *device);

/* Turns subgroups off if they do not behave as the device reports. */
pfx_status pfx_probe_subgroups(pfx_device *device, const pfx_options *options);

/* Pads the size to what an executor takes, and checks it against the device's limit. If memory runs
 * out, it destroys the spares and tries again. */
pfx_status pfx_make_buffer(pfx_device *device, pfx_buffer_use use, pfx_buffer_spec spec,
                           pfx_buffer **buffer);

/* Replaces a buffer that is NULL or too small, losing its contents. Small ones get room to grow. */
pfx_status pfx_reserve_buffer(pfx_device *device, pfx_buffer_use use, uint64_t bytes,
                              pfx_buffer **buffer);

/* Takes over `memory`, even if it fails. */
pfx_status pfx_make_handle(pfx_buffer *memory, pfx_buffer **handle);
void pfx_empty_handle(pfx_buffer *handle);
void pfx_empty_all_handles(pfx_device *device);
void pfx_release_handle(pfx_buffer *handle);

/* Checks a range that has a buffer. Gives NULL if that is the caller's own. */
pfx_status pfx_find_handle(const pfx_device *device, const char *what, pfx_range range,
                           pfx_buffer **handle);

/* For calls on host arrays, which compile only what they run. Such a job serves the counts of
 * pfx_narrow_schedule, and binding it compiles the kernels that those need. */
pfx_status pfx_plan_uncompiled(pfx_device *device, const pfx_primitive *primitive, const void *desc,
                               pfx_plan **plan);
pfx_status pfx_need_pipeline(pfx_plan *plan, uint32_t kernel);
pfx_status pfx_bind_for_count(pfx_plan *plan, const pfx_buffers *buffers, uint64_t count,
                              pfx_job **job);

/* These give back all that a job or a plan has of its device, and take it off the device's list. */
void pfx_retire_job(pfx_job *job);
void pfx_retire_plan(pfx_plan *plan);

/* A job's large buffers outlast it as spares, for the next jobs of its plan. */
pfx_status pfx_acquire_job_buffer(const pfx_plan *plan, pfx_buffer_spec spec, pfx_buffer **buffer);
void pfx_release_job_buffer(const pfx_plan *plan, pfx_buffer_spec spec, pfx_buffer *buffer);
void pfx_destroy_spares_of(const pfx_plan *plan);
void pfx_destroy_all_spares(pfx_device *device);

/* Plans share pipelines, and a few outlast their last plan. */
pfx_status pfx_acquire_pipeline(pfx_device *device, const pfx_kernel *kernel,
                                pfx_pipeline **pipeline);
void pfx_release_pipeline(pfx_device *device, const pfx_pipeline *pipeline);
void pfx_forget_kernel_ids(pfx_device *device); /* For a new core. */
void pfx_destroy_pipelines(pfx_device *device);

#endif
