/* The plans, jobs and buffers that make a second call cheap. */
#include "runtime/host/host.h"

#include "core/base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_KEPT_BUFFER = 1 << 25 };

static void destroy_jobs(pfx_host_plan *cached) {
    for (size_t i = 0; i < PFX_COUNT(cached->jobs); i++) {
        pfx_destroy_job(cached->jobs[i].job);
        cached->jobs[i].job = NULL;
    }
}

static void forget(pfx_host_plan *cached) {
    destroy_jobs(cached);
    pfx_destroy_plan(cached->plan);
    pfx_arena_release(&cached->arena);
    *cached = (pfx_host_plan){0};
}

/* ---- Plans ---- */

static pfx_status plan_anew(pfx_device *device, pfx_host_plan *cached, const uint64_t *capacities) {
    const pfx_primitive *primitive = cached->primitive;
    for (uint32_t i = 0; primitive->extents[i].name; i++) {
        const pfx_option *option = pfx_find_option(primitive, primitive->extents[i].option);
        if (option && capacities[i])
            memcpy((char *)cached->desc + option->offset, &capacities[i], sizeof *capacities);
    }
    pfx_plan *plan = NULL;
    PFX_TRY(pfx_plan_uncompiled(device, primitive, cached->desc, &plan));
    destroy_jobs(cached);
    pfx_destroy_plan(cached->plan);
    cached->plan = plan;
    return PFX_SUCCESS;
}

/* A plan that is larger than need be is kept, unless its scratch would burden a short call. */
pfx_status pfx_fit_host_plan(pfx_device *device, pfx_host_plan *cached, const pfx_call *call) {
    for (uint32_t i = 0; i < PFX_MAX_EXTENTS; i++) {
        uint64_t needed = call->capacities[i], planned = cached->plan->recipe->capacities[i];
        if (needed && (planned < needed || planned > pfx_max(needed, call->piece_length)))
            return plan_anew(device, cached, call->capacities);
    }
    return PFX_SUCCESS;
}

static pfx_status make_plan(pfx_device *device, const pfx_host_call *call, pfx_host_plan *made) {
    made->primitive = call->primitive;
    PFX_TRY(pfx_copy_description(&made->arena, call->primitive, call->desc, &made->desc));
    return plan_anew(device, made, (uint64_t[PFX_MAX_EXTENTS]){0});
}

pfx_status pfx_find_host_plan(pfx_device *device, const pfx_host_call *call,
                              pfx_host_plan **found) {
    if (!device->host)
        device->host = calloc(1, sizeof *device->host);
    device->destroy_host = pfx_destroy_host;
    pfx_host *host = device->host;
    if (!host)
        return PFX_NO_MEMORY;

    pfx_host_plan *oldest = host->plans;
    for (pfx_host_plan *cached = host->plans; cached < host->plans + PFX_HOST_PLANS; cached++) {
        if (cached->primitive == call->primitive &&
            pfx_describes_same_plan(call->primitive, cached->desc, call->desc)) {
            cached->last_call = ++host->calls;
            *found = cached;
            return PFX_SUCCESS;
        }
        if (cached->last_call < oldest->last_call)
            oldest = cached;
    }

    pfx_host_plan made = {.last_call = ++host->calls};
    pfx_status status = make_plan(device, call, &made);
    if (status.code != PFX_OK) {
        forget(&made);
        return status;
    }
    forget(oldest);
    *oldest = made;
    *found = oldest;
    return PFX_SUCCESS;
}

/* ---- Buffers ---- */

/* Any job may be bound to the buffer, and a new buffer may get the old one's handle. */
static void destroy_buffer(pfx_host *host, pfx_role role) {
    for (size_t i = 0; i < PFX_HOST_PLANS; i++)
        destroy_jobs(&host->plans[i]);
    pfx_destroy_buffer(host->buffers[role]);
    host->buffers[role] = NULL;
}

pfx_status pfx_reserve_host_buffer(pfx_device *device, pfx_role role, uint64_t bytes) {
    pfx_host *host = device->host;
    if (host->buffers[role] && host->buffers[role]->range.size < bytes)
        destroy_buffer(host, role);
    return pfx_reserve_buffer(device, PFX_USE_GENERAL, bytes, &host->buffers[role]);
}

void pfx_trim_host(pfx_device *device) {
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (pfx_buffer_range(device->host->buffers[role]).size > LARGEST_KEPT_BUFFER)
            destroy_buffer(device->host, role);
}

void pfx_destroy_host(pfx_device *device) {
    pfx_host *host = device->host;
    if (!host)
        return;
    for (size_t i = 0; i < PFX_HOST_PLANS; i++)
        forget(&host->plans[i]);
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        pfx_destroy_buffer(host->buffers[role]);
    free(host);
    device->host = NULL;
}
