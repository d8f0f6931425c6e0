/* Some drivers report one subgroup width and run another, so an opened device is tried out. */
#include "runtime/internal.h"

#include "runtime/transfer_queue.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct probe {
    pfx_shader_desc desc;
    pfx_plan *plan;
    pfx_buffer *out;
    pfx_job *job;
} probe;

/* `verdict` goes to the GPU first, so that a kernel which writes nothing leaves it as it was. */
static pfx_status run_probe(pfx_device *device, probe *p, uint32_t *verdict) {
    PFX_TRY(pfx_compose_probe(&device->target, &p->desc));
    PFX_TRY(pfx_plan_primitive(device, pfx_shader_primitive(), &p->desc, &p->plan));
    PFX_TRY(pfx_create_buffer(device, PFX_ALIGNMENT, &p->out));
    PFX_TRY(pfx_bind(p->plan, &(pfx_buffers){.out = p->out->range}, &p->job));
    PFX_TRY(pfx_send(device, p->out->range, verdict, sizeof *verdict));
    PFX_TRY(pfx_enqueue(device, p->job, 1));
    PFX_TRY(pfx_receive(device, verdict, p->out->range, sizeof *verdict));
    return pfx_drain(device);
}

pfx_status pfx_probe_subgroups(pfx_device *device, const pfx_options *options) {
    pfx_report *report = &device->report;
    if (!(report->granted.features & PFX_FEATURE_SUBGROUPS))
        return PFX_SUCCESS;

    probe p = {0};
    uint32_t width = UINT32_MAX;
    pfx_status status = run_probe(device, &p, &width);
    pfx_destroy_job(p.job);
    pfx_destroy_buffer(p.out);
    pfx_destroy_plan(p.plan);
    pfx_free((char *)p.desc.wgsl);
    if (status.code == PFX_ERROR_MEMORY || status.code == PFX_ERROR_DEVICE_LOST)
        return status;
    if (status.code == PFX_OK && width == 0)
        return PFX_SUCCESS;

    char *note = report->subgroups_note;
    size_t room = sizeof report->subgroups_note;
    if (status.code != PFX_OK)
        (void)snprintf(note, room, "a test kernel failed: %.100s", status.message);
    else if (width == UINT32_MAX)
        (void)snprintf(note, room, "a test kernel wrote nothing");
    else
        (void)snprintf(note, room,
                       "a test kernel went wrong: it saw %" PRIu32
                       " lanes, and the driver reports %" PRIu32 " to %" PRIu32,
                       width, report->granted.subgroup_min, report->granted.subgroup_max);
    if (options->require & PFX_FEATURE_SUBGROUPS)
        return pfx_fail(PFX_ERROR_UNSUPPORTED, "subgroups are required, but %s", note);

    report->granted.features &= ~(uint32_t)PFX_FEATURE_SUBGROUPS;
    report->granted.subgroup_min = report->granted.subgroup_max = 0;
    return pfx_renew_target(device);
}
