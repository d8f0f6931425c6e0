/* The life of a device, once a back end has made it. */
#include "runtime/internal.h"

#include "core/base/strings.h"
#include "runtime/transfer_queue.h"

#include <stdio.h>
#include <stdlib.h>

static void drop_host(pfx_device *device) {
    if (device->host)
        device->destroy_host(device);
}

static pfx_status create_device_buffers(pfx_device *device) {
    pfx_buffer_spec specs[PFX_DEVICE_BUFFERS];
    PFX_TRY(pfx_renew_target(device));
    pfx_device_buffers(device->core, specs);
    for (size_t i = 0; i < PFX_DEVICE_BUFFERS; i++)
        PFX_TRY(pfx_make_buffer(device, PFX_USE_JOB, specs[i], &device->buffers[i]));
    return PFX_SUCCESS;
}

/* After a change to the target. */
static pfx_status renew_core(pfx_device *device) {
    pfx_core *core = NULL;
    PFX_TRY(pfx_create_core(&device->target, &core));
    drop_host(device);
    pfx_forget_kernel_ids(device);
    pfx_destroy_core(device->core);
    device->core = core;
    memset(device->found_kernels, 0, sizeof device->found_kernels);
    return PFX_SUCCESS;
}

pfx_status pfx_renew_target(pfx_device *device) {
    const pfx_report *report = &device->report;
    device->target = (pfx_target){.dialect = device->dialect,
                                  .kind = report->kind,
                                  .vendor = report->vendor,
                                  .granted = report->granted};
    if (device->executor->fit_target)
        PFX_TRY(device->executor->fit_target(device));
    return renew_core(device);
}

pfx_status pfx_start_device(pfx_device *device, const pfx_options *options) {
    pfx_report *report = &device->report;
    if (!(report->granted.features & PFX_FEATURE_SUBGROUPS) && !report->subgroups_note[0])
        (void)snprintf(report->subgroups_note, sizeof report->subgroups_note, "%s",
                       options->disable & PFX_FEATURE_SUBGROUPS ? "turned off by an option"
                                                                : "not offered by the device");
    device->options = *options;
    pfx_status status = create_device_buffers(device);
    if (status.code != PFX_OK)
        pfx_close(device);
    return status;
}

void pfx_close(pfx_device *device) {
    if (!device)
        return;
    drop_host(device);
    while (device->jobs)
        pfx_retire_job((pfx_job *)device->jobs);
    while (device->plans)
        pfx_retire_plan((pfx_plan *)device->plans);
    pfx_empty_all_handles(device);
    pfx_destroy_transfer_queue(device->transfer_queue);
    pfx_destroy_pipelines(device);
    for (size_t i = 0; i < PFX_DEVICE_BUFFERS; i++)
        pfx_destroy_buffer(device->buffers[i]);
    pfx_destroy_core(device->core);
    free(device->tuning);
    device->executor->close(device);
}

const pfx_report *pfx_device_report(const pfx_device *device) {
    return device ? &device->report : NULL;
}

const pfx_target *pfx_device_target(const pfx_device *device) {
    return device ? &device->target : NULL;
}

pfx_status pfx_set_tuning(pfx_device *device, const char *tuning) {
    char *copy = tuning ? pfx_copy_string(tuning) : NULL;
    if (tuning && !copy)
        return PFX_NO_MEMORY;
    device->target.tuning = tuning;
    pfx_status status = renew_core(device);
    device->target.tuning = NULL;
    free(status.code == PFX_OK ? device->tuning : copy);
    if (status.code == PFX_OK)
        device->tuning = copy;
    return status;
}

pfx_status pfx_need_queue(const pfx_device *device) {
    if (!device->has_queue && device->report.backend == PFX_BACKEND_WEBGPU)
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "this call waits, and the device was adopted without its `instance`; give "
                        "that, or record the job with pfx_wgpu_record");
    if (!device->has_queue)
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "this call needs a queue, and Prefixa leaves an adopted device's queues "
                        "alone; record the job with pfx_vk_record, or use a device from pfx_open");
    return PFX_SUCCESS;
}
