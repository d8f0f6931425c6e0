/* The large buffers of destroyed jobs, saved for their plans' next jobs. Allocating one takes a
 * hundred times as long as the rest of binding, and an engine may bind every frame. */
#include "runtime/internal.h"

#include <string.h>

enum { MAX_SPARE_BYTES = 1 << 28 };

static bool is_worth_saving(pfx_buffer_spec spec) {
    return !spec.contents && spec.bytes > PFX_SMALL_JOB_BUFFER && spec.bytes <= MAX_SPARE_BYTES;
}

static pfx_buffer *take(pfx_spares *spares, size_t index) {
    pfx_spare *spare = &spares->list[index];
    pfx_buffer *buffer = spare->buffer;
    memmove(spare, spare + 1, (--spares->count - index) * sizeof *spare);
    spares->bytes -= buffer->range.size;
    return buffer;
}

pfx_status pfx_acquire_job_buffer(const pfx_plan *plan, pfx_buffer_spec spec, pfx_buffer **buffer) {
    pfx_spares *spares = &plan->device->spares;
    for (size_t i = 0; is_worth_saving(spec) && i < spares->count; i++) {
        if (spares->list[i].plan == plan && spares->list[i].bytes == spec.bytes) {
            *buffer = take(spares, i);
            return PFX_SUCCESS;
        }
    }
    return pfx_make_buffer(plan->device, PFX_USE_JOB, spec, buffer);
}

void pfx_release_job_buffer(const pfx_plan *plan, pfx_buffer_spec spec, pfx_buffer *buffer) {
    if (!buffer || !is_worth_saving(spec)) {
        pfx_destroy_buffer(buffer);
        return;
    }
    pfx_spares *spares = &plan->device->spares;
    while (spares->count == PFX_COUNT(spares->list) ||
           spares->bytes + buffer->range.size > MAX_SPARE_BYTES)
        pfx_destroy_buffer(take(spares, 0));
    spares->list[spares->count++] = (pfx_spare){plan, spec.bytes, buffer};
    spares->bytes += buffer->range.size;
}

void pfx_destroy_spares_of(const pfx_plan *plan) {
    pfx_spares *spares = &plan->device->spares;
    for (size_t i = spares->count; i-- > 0;)
        if (spares->list[i].plan == plan)
            pfx_destroy_buffer(take(spares, i));
}

void pfx_destroy_all_spares(pfx_device *device) {
    while (device->spares.count > 0)
        pfx_destroy_buffer(take(&device->spares, 0));
}
