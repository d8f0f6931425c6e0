/* The life of a device, once a back end has made it. */
#include "runtime/internal.h"

#include "base/strings.h"
#include "runtime/conveyor.h"

#include <stdio.h>
#include <stdlib.h>

static pfx_status create_device_buffers(pfx_device *device) {
    pfx_arena arena = {0};
    pfx_buffer_spec specs[PFX_DEVICE_BUFFERS];
    pfx_status status = pfx_device_buffers(&arena, specs);
    for (size_t i = 0; i < PFX_DEVICE_BUFFERS && status.code == PFX_OK; i++)
        status = pfx_make_buffer(device, PFX_USE_JOB, specs[i], &device->buffers[i]);
    pfx_arena_release(&arena);
    return status;
}

pfx_status pfx_start_device(pfx_device *device, const pfx_options *options) {
    pfx_report *report = &device->report;
    if (!(report->granted.features & PFX_FEATURE_SUBGROUPS) && !report->subgroups_note[0])
        (void)snprintf(report->subgroups_note, sizeof report->subgroups_note, "%s",
                       options->disable & PFX_FEATURE_SUBGROUPS ? "turned off by an option"
                                                                : "not offered by the device");
    device->target = (pfx_target){.dialect = device->dialect,
                                  .kind = report->kind,
                                  .vendor = report->vendor,
                                  .granted = report->granted};
    pfx_status status = create_device_buffers(device);
    if (status.code != PFX_OK)
        pfx_close(device);
    return status;
}

void pfx_close(pfx_device *device) {
    if (!device)
        return;
    pfx_destroy_host(device);
    while (device->jobs)
        pfx_retire_job((pfx_job *)device->jobs);
    while (device->plans)
        pfx_retire_plan((pfx_plan *)device->plans);
    pfx_empty_all_handles(device);
    pfx_destroy_conveyor(device->conveyor);
    pfx_destroy_pipelines(device);
    for (size_t i = 0; i < PFX_DEVICE_BUFFERS; i++)
        pfx_destroy_buffer(device->buffers[i]);
    free((char *)device->target.tuning);
    device->executor->close(device);
}

const pfx_report *pfx_device_report(const pfx_device *device) {
    return device ? &device->report : NULL;
}

const pfx_target *pfx_device_target(const pfx_device *device) {
    return &device->target;
}

pfx_status pfx_set_tuning(pfx_device *device, const char *tuning) {
    char *copy = tuning ? pfx_copy_string(tuning) : NULL;
    if (tuning && !copy)
        return PFX_NO_MEMORY;
    pfx_destroy_host(device);
    free((char *)device->target.tuning);
    device->target.tuning = copy;
    return PFX_SUCCESS;
}

pfx_status pfx_need_queue(const pfx_device *device) {
    if (!device->has_queue)
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "this call needs a queue, and Prefixa leaves an adopted device's queues "
                        "alone; record the job with pfx_vk_record, or use a device from pfx_open");
    return PFX_SUCCESS;
}
