/* Ranges of GPU memory, and buffers for callers who have none. */
#ifndef PREFIXA_BUFFER_H
#define PREFIXA_BUFFER_H

#include <prefixa/device.h>

/* Bytes of a GPU buffer. Make one with pfx_buffer_range, pfx_vk_range or pfx_wgpu_range. */
typedef struct pfx_range {
    uint64_t buffer; /* The native handle. 0 means that there is no range. */
    uint64_t offset;
    uint64_t size;
} pfx_range;

/* GPU memory that the library owns, for callers with no engine of their own. A call refuses a range
 * that runs past the end of one. Destroy it once the submissions that use it have finished. */
typedef struct pfx_buffer pfx_buffer;

PFX_API pfx_status pfx_create_buffer(pfx_device *device, uint64_t bytes, pfx_buffer **buffer);
PFX_API void pfx_destroy_buffer(pfx_buffer *buffer);
PFX_API pfx_range pfx_buffer_range(const pfx_buffer *buffer);

/* `size` bytes from `offset` into `range`, cut short where `range` ends. */
PFX_API pfx_range pfx_slice(pfx_range range, uint64_t offset, uint64_t size);

/* These copy the whole range and wait. Its offset and size are multiples of 4. */
PFX_API pfx_status pfx_upload(pfx_device *device, pfx_range to, const void *from);
PFX_API pfx_status pfx_download(pfx_device *device, void *to, pfx_range from);

#endif
