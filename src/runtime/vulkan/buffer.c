/* Buffers and their memory. */
#include "runtime/vulkan/device.h"

#include "core/base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VISIBLE | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VISIBLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,

    COPY_FROM = VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
    COPY_TO = VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    BIND = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
           VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,

    SLAB_BYTES = 4 * PFX_SMALL_JOB_BUFFER,
};

_Static_assert(PFX_ALIGNMENT << (PFX_VK_SIZE_CLASSES - 1) == PFX_SMALL_JOB_BUFFER,
               "every small buffer has a size class");

typedef struct placement {
    VkBufferUsageFlags usage;
    VkMemoryPropertyFlags choices[4]; /* The best first, up to a zero. */
    bool is_optional;                 /* The lack of such memory is no error. */
} placement;

static const placement placements[] = {
    [PFX_USE_GENERAL] = {BIND | COPY_FROM | COPY_TO, .choices = {LOCAL}},
    [PFX_USE_UPLOAD] = {COPY_FROM, .choices = {CACHED | COHERENT, COHERENT}},
    [PFX_USE_DOWNLOAD] = {COPY_TO, .choices = {CACHED | COHERENT, CACHED, COHERENT}},
};

static const placement for_jobs[] = {
    [PFX_VK_LOCAL] = {BIND | COPY_FROM | COPY_TO, .choices = {LOCAL}},
    [PFX_VK_WINDOW] = {BIND, .choices = {LOCAL | COHERENT}, .is_optional = true},
    [PFX_VK_VISIBLE] = {BIND, .choices = {COHERENT}},
};

/* ---- Buffers with memory of their own ---- */

/* Vulkan lists memory types with the plainest and fastest first. */
static uint32_t find_memory_type(const pfx_vk_device *device, uint32_t allowed,
                                 VkMemoryPropertyFlags wanted) {
    const VkPhysicalDeviceMemoryProperties *memory = &device->adapter.memory;
    for (uint32_t i = 0; i < memory->memoryTypeCount; i++)
        if ((allowed >> i & 1) && (memory->memoryTypes[i].propertyFlags & wanted) == wanted)
            return i;
    return UINT32_MAX;
}

static pfx_status back_with_memory(const pfx_vk_device *device, const placement *where,
                                   pfx_vk_buffer *buffer) {
    const pfx_vk_api *vk = &device->vk;
    VkBuffer handle = pfx_vk_buffer_of(buffer->base.range);
    VkMemoryRequirements needs;
    vk->GetBufferMemoryRequirements(device->handle, handle, &needs);

    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkMemoryPropertyFlags chosen = 0;
    for (size_t i = 0; where->choices[i] && result == VK_ERROR_OUT_OF_DEVICE_MEMORY; i++) {
        chosen = where->choices[i];
        VkMemoryAllocateInfo info = {
            .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
            .allocationSize = needs.size,
            .memoryTypeIndex = find_memory_type(device, needs.memoryTypeBits, chosen),
        };
        if (info.memoryTypeIndex != UINT32_MAX)
            result = vk->AllocateMemory(device->handle, &info, NULL, &buffer->memory);
    }
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY && where->is_optional) {
        buffer->memory = VK_NULL_HANDLE;
        return PFX_SUCCESS;
    }
    PFX_VK_CREATE(result, buffer->memory, "allocate a buffer");
    PFX_VK_TRY(vk->BindBufferMemory(device->handle, handle, buffer->memory, 0),
               "allocate a buffer");
    if (chosen & VISIBLE) {
        void *mapped = NULL;
        PFX_VK_TRY(vk->MapMemory(device->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0, &mapped),
                   "map a buffer");
        buffer->mapped = mapped;
        buffer->needs_invalidating = (chosen & COHERENT) != COHERENT;
    }
    return PFX_SUCCESS;
}

static void destroy_whole(pfx_vk_buffer *buffer) {
    const pfx_vk_device *device = pfx_vk_device_of(buffer->base.device);
    device->vk.DestroyBuffer(device->handle, pfx_vk_buffer_of(buffer->base.range), NULL);
    device->vk.FreeMemory(device->handle, buffer->memory, NULL);
    free(buffer);
}

/* Gives NULL if it fails, and then sets `status` unless the memory was optional. */
static pfx_vk_buffer *create_whole(pfx_vk_device *device, const placement *where, uint64_t bytes,
                                   pfx_status *status) {
    pfx_vk_buffer *buffer = calloc(1, sizeof *buffer);
    if (!buffer) {
        *status = PFX_NO_MEMORY;
        return NULL;
    }
    buffer->base.device = &device->base;

    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = where->usage};
    VkBuffer handle = VK_NULL_HANDLE;
    VkResult result = device->vk.CreateBuffer(device->handle, &info, NULL, &handle);
    if (result == VK_SUCCESS) {
        buffer->base.range = pfx_vk_range(handle, 0, bytes);
        *status = back_with_memory(device, where, buffer);
    } else {
        *status = pfx_vk_error(result, "create a buffer");
    }
    if (status->code == PFX_OK && buffer->memory)
        return buffer;
    destroy_whole(buffer);
    return NULL;
}

/* ---- Buffers cut from slabs ---- */

static pfx_vk_buffer *cut(pfx_vk_device *device, pfx_vk_job_memory memory, uint64_t bytes,
                          pfx_status *status) {
    const placement *where = &for_jobs[memory];
    if (bytes > PFX_SMALL_JOB_BUFFER)
        return create_whole(device, where, bytes, status);
    pfx_vk_pool *pool = &device->pools[memory];
    uint32_t size_class = pfx_log2(2 * pfx_divide_up(bytes, PFX_ALIGNMENT) - 1);
    uint64_t room = (uint64_t)PFX_ALIGNMENT << size_class;

    pfx_vk_buffer **bin = &pool->bins[size_class], *buffer = *bin;
    if (buffer) {
        *bin = buffer->next;
        buffer->base.range.size = bytes;
        return buffer;
    }

    if (!pool->slabs || pool->used + room > SLAB_BYTES) {
        pfx_vk_buffer *slab =
            pool->is_full ? NULL : create_whole(device, where, SLAB_BYTES, status);
        if (!slab)
            return NULL;
        slab->next = pool->slabs;
        pool->slabs = slab;
        pool->used = 0;
    }
    buffer = malloc(sizeof *buffer);
    if (!buffer) {
        *status = PFX_NO_MEMORY;
        return NULL;
    }
    const pfx_vk_buffer *slab = pool->slabs;
    *buffer = (pfx_vk_buffer){
        .base = {.device = &device->base, .range = pfx_slice(slab->base.range, pool->used, bytes)},
        .mapped = slab->mapped ? slab->mapped + pool->used : NULL,
        .bin = bin,
    };
    pool->used += room;
    return buffer;
}

void pfx_vk_destroy_pool(pfx_vk_pool *pool) {
    for (size_t i = 0; i < PFX_VK_SIZE_CLASSES; i++) {
        while (pool->bins[i]) {
            pfx_vk_buffer *buffer = pool->bins[i];
            pool->bins[i] = buffer->next;
            free(buffer);
        }
    }
    while (pool->slabs) {
        pfx_vk_buffer *slab = pool->slabs;
        pool->slabs = slab->next;
        destroy_whole(slab);
    }
}

/* ---- Either kind ---- */

/* An adopted device has no queue to copy with, so the host writes contents in place. Where it
 * cannot reach the GPU's memory, constants go across the bus, but what a job keeps is polled too
 * often for that. It stays on the GPU unwritten, and each execution clears it. */
static pfx_vk_buffer *create_for_job(pfx_vk_device *device, const pfx_buffer_spec *spec,
                                     pfx_status *status) {
    pfx_vk_buffer *made =
        cut(device, spec->contents ? PFX_VK_WINDOW : PFX_VK_LOCAL, spec->bytes, status);
    if (made || status->code != PFX_OK)
        return made;
    made = cut(device, spec->is_persistent ? PFX_VK_LOCAL : PFX_VK_VISIBLE, spec->bytes, status);
    if (made)
        device->pools[PFX_VK_WINDOW].is_full = true;
    return made;
}

pfx_status pfx_vk_create_buffer(pfx_device *device, pfx_buffer_use use, const pfx_buffer_spec *spec,
                                pfx_buffer **buffer) {
    pfx_vk_device *own = pfx_vk_device_of(device);
    pfx_status status = PFX_SUCCESS;
    pfx_vk_buffer *made = use == PFX_USE_JOB
                              ? create_for_job(own, spec, &status)
                              : create_whole(own, &placements[use], spec->bytes, &status);
    if (!made)
        return status;
    if (spec->contents && made->mapped)
        memcpy(made->mapped, spec->contents, spec->bytes);
    *buffer = &made->base;
    return PFX_SUCCESS;
}

void pfx_vk_destroy_buffer(pfx_buffer *buffer) {
    pfx_vk_buffer *own = (pfx_vk_buffer *)buffer;
    if (own->bin) {
        own->next = *own->bin;
        *own->bin = own;
    } else {
        destroy_whole(own);
    }
}

pfx_status pfx_vk_invalidate(const pfx_vk_buffer *buffer) {
    const pfx_vk_device *device = pfx_vk_device_of(buffer->base.device);
    VkMappedMemoryRange all = {.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                               .memory = buffer->memory,
                               .size = VK_WHOLE_SIZE};
    if (buffer->needs_invalidating)
        PFX_VK_TRY(device->vk.InvalidateMappedMemoryRanges(device->handle, 1, &all),
                   "read a buffer");
    return PFX_SUCCESS;
}
