/* A device's pipelines, known by the text of their kernels, or more quickly by their ids. */
#include "runtime/internal.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_UNUSED_PIPELINES = 64 };

/* Among unused entries, the most recently released comes first. */
typedef struct pfx_cached_pipeline {
    struct pfx_cached_pipeline *next;
    pfx_pipeline *pipeline;
    size_t users;
    uint64_t id; /* Of the last kernel that had this text. */
    size_t length;
    char wgsl[];
} entry;

pfx_status pfx_acquire_pipeline(pfx_device *device, const pfx_kernel *kernel,
                                pfx_pipeline **pipeline) {
    entry *found = device->pipelines;
    while (found && found->id != kernel->id)
        found = found->next;
    size_t length = found ? found->length : strlen(kernel->wgsl);
    for (entry *other = device->pipelines; other && !found; other = other->next)
        if (other->length == length && memcmp(other->wgsl, kernel->wgsl, length) == 0)
            found = other;

    if (!found) {
        found = malloc(sizeof *found + length);
        if (!found)
            return PFX_NO_MEMORY;
        pfx_status status = device->executor->create_pipeline(device, kernel, &found->pipeline);
        if (status.code != PFX_OK) {
            free(found);
            return status;
        }
        found->next = device->pipelines;
        found->users = 0;
        found->length = length;
        memcpy(found->wgsl, kernel->wgsl, length);
        device->pipelines = found;
        device->pipelines_compiled++;
    }
    found->id = kernel->id;
    found->users++;
    *pipeline = found->pipeline;
    return PFX_SUCCESS;
}

static void destroy_entry(pfx_device *device, entry **link) {
    entry *destroyed = *link;
    *link = destroyed->next;
    device->executor->destroy_pipeline(device, destroyed->pipeline);
    free(destroyed);
}

void pfx_release_pipeline(pfx_device *device, const pfx_pipeline *pipeline) {
    entry **link = &device->pipelines;
    while ((*link)->pipeline != pipeline)
        link = &(*link)->next;
    entry *released = *link;
    if (--released->users > 0)
        return;
    *link = released->next;
    released->next = device->pipelines;
    device->pipelines = released;

    size_t unused = 0;
    for (link = &device->pipelines; *link;) {
        if ((*link)->users == 0 && ++unused > MAX_UNUSED_PIPELINES)
            destroy_entry(device, link);
        else
            link = &(*link)->next;
    }
}

void pfx_forget_kernel_ids(pfx_device *device) {
    for (entry *known = device->pipelines; known; known = known->next)
        known->id = 0;
}

void pfx_destroy_pipelines(pfx_device *device) {
    while (device->pipelines)
        destroy_entry(device, &device->pipelines);
}

uint64_t pfx_pipelines_compiled(const pfx_device *device) {
    return device->pipelines_compiled;
}
