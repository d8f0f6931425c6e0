/* The buffers of pfx_create_buffer. A device knows them all, so it can check the ranges that it is
 * given, and free their memory when it closes. A handle outlasts its memory until the caller and
 * every job bound to it have let go. */
#include "runtime/internal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Stands for the native buffer once there is none. 0 would pass for a range left out on purpose. */
#define GONE UINT64_MAX

/* Where the handle of this native buffer is, or would be. */
static size_t position_of(const pfx_handles *handles, uint64_t native) {
    size_t low = 0, high = handles->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (handles->list[middle]->range.buffer < native)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool make_room(pfx_handles *handles) {
    if (handles->count < handles->capacity)
        return true;
    size_t capacity = 2 * handles->capacity + 32;
    pfx_buffer **list = (pfx_buffer **)malloc(capacity * sizeof(pfx_buffer *));
    if (!list)
        return false;
    if (handles->list)
        memcpy((void *)list, (void *)handles->list, handles->count * sizeof(pfx_buffer *));
    free((void *)handles->list);
    handles->list = list;
    handles->capacity = capacity;
    return true;
}

pfx_status pfx_make_handle(pfx_buffer *memory, pfx_buffer **handle) {
    pfx_handles *handles = &memory->device->handles;
    pfx_buffer *made = make_room(handles) ? malloc(sizeof *made) : NULL;
    if (!made) {
        pfx_destroy_buffer(memory);
        return PFX_NO_MEMORY;
    }
    *made = (pfx_buffer){memory->device, memory->range, memory, .holders = 1};
    size_t at = position_of(handles, made->range.buffer);
    memmove((void *)&handles->list[at + 1], (void *)&handles->list[at],
            (handles->count++ - at) * sizeof(pfx_buffer *));
    handles->list[at] = made;
    *handle = made;
    return PFX_SUCCESS;
}

void pfx_empty_handle(pfx_buffer *handle) {
    if (!handle->memory)
        return;
    pfx_handles *handles = &handle->device->handles;
    size_t at = position_of(handles, handle->range.buffer);
    memmove((void *)&handles->list[at], (void *)&handles->list[at + 1],
            (--handles->count - at) * sizeof(pfx_buffer *));
    handle->device->executor->destroy_buffer(handle->memory);
    handle->device = NULL;
    handle->memory = NULL;
    handle->range.buffer = GONE;
}

void pfx_empty_all_handles(pfx_device *device) {
    pfx_handles *handles = &device->handles;
    for (size_t i = handles->count; i-- > 0;)
        pfx_empty_handle(handles->list[i]);
    free((void *)handles->list);
}

void pfx_release_handle(pfx_buffer *handle) {
    if (--handle->holders == 0)
        free(handle);
}

pfx_status pfx_check_bounds(const char *what, pfx_range range, uint64_t bytes) {
    if (range.offset <= bytes && range.size <= bytes - range.offset)
        return PFX_SUCCESS;
    return pfx_fail(PFX_ERROR_ARGUMENT,
                    "%s: %" PRIu64 " bytes from offset %" PRIu64
                    " run past the end of a buffer of %" PRIu64
                    " bytes; shorten the range or enlarge the buffer",
                    what, range.size, range.offset, bytes);
}

pfx_status pfx_find_handle(const pfx_device *device, const char *what, pfx_range range,
                           pfx_buffer **handle) {
    const pfx_handles *handles = &device->handles;
    size_t at = position_of(handles, range.buffer);
    bool is_ours = at < handles->count && handles->list[at]->range.buffer == range.buffer;
    *handle = is_ours ? handles->list[at] : NULL;
    if (is_ours)
        return pfx_check_bounds(what, range, (*handle)->range.size);
    if (range.buffer == GONE || device->was_opened)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "'%s' lies in a buffer that was destroyed, or that belongs to another "
                        "device; create one on this device",
                        what);
    return PFX_SUCCESS;
}
