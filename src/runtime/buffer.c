/* Buffers that the library owns, and ranges of any buffer. */
#include "runtime/internal.h"

#include "core/base/numbers.h"

#include <inttypes.h>

enum { SMALLEST_RESERVE = 1 << 16, LARGEST_ROUNDED_RESERVE = 1 << 24 };

pfx_status pfx_make_buffer(pfx_device *device, pfx_buffer_use use, pfx_buffer_spec spec,
                           pfx_buffer **buffer) {
    uint64_t largest = pfx_round_down(device->report.granted.limits.buffer_bytes, 4);
    if (spec.bytes > largest)
        return pfx_fail(PFX_ERROR_LIMIT,
                        "a buffer of %" PRIu64 " bytes is too large for this device; the largest "
                        "is %" PRIu64,
                        spec.bytes, largest);
    uint64_t size = pfx_round_up(spec.bytes, 4);
    spec.bytes = pfx_max(size, 4);
    pfx_buffer *created = NULL;
    pfx_status status = device->executor->create_buffer(device, use, &spec, &created);
    if (status.code == PFX_ERROR_MEMORY && device->spares.count > 0) {
        pfx_destroy_all_spares(device);
        status = device->executor->create_buffer(device, use, &spec, &created);
    }
    PFX_TRY(status);
    created->range.size = size;
    if (use == PFX_USE_GENERAL)
        return pfx_make_handle(created, buffer);
    *buffer = created;
    return PFX_SUCCESS;
}

pfx_status pfx_reserve_buffer(pfx_device *device, pfx_buffer_use use, uint64_t bytes,
                              pfx_buffer **buffer) {
    if (*buffer && (*buffer)->range.size >= bytes)
        return PFX_SUCCESS;
    pfx_destroy_buffer(*buffer);
    *buffer = NULL;
    if (bytes <= LARGEST_ROUNDED_RESERVE)
        bytes = UINT64_C(2) << pfx_log2(pfx_max(bytes, SMALLEST_RESERVE) - 1);
    return pfx_make_buffer(device, use, (pfx_buffer_spec){.bytes = bytes}, buffer);
}

pfx_status pfx_create_buffer(pfx_device *device, uint64_t bytes, pfx_buffer **buffer) {
    PFX_NEED(buffer);
    *buffer = NULL;
    PFX_NEED(device);
    return pfx_make_buffer(device, PFX_USE_GENERAL, (pfx_buffer_spec){.bytes = bytes}, buffer);
}

void pfx_destroy_buffer(pfx_buffer *buffer) {
    if (buffer && buffer->holders > 0) {
        pfx_empty_handle(buffer);
        pfx_release_handle(buffer);
    } else if (buffer) {
        buffer->device->executor->destroy_buffer(buffer);
    }
}

pfx_range pfx_buffer_range(const pfx_buffer *buffer) {
    return buffer ? buffer->range : (pfx_range){0};
}

pfx_range pfx_slice(pfx_range range, uint64_t offset, uint64_t size) {
    offset = pfx_min(offset, range.size);
    return (pfx_range){range.buffer, range.offset + offset, pfx_min(size, range.size - offset)};
}
