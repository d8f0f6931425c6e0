/* Entries of the caller's store of compiled kernels.
 *
 * An entry holds in full the subject that it was made from, and a checksum. Its name is only a hash
 * of the subject, so a clash of names, like any stale or damaged entry, is just a miss. */
#include "runtime/vulkan/device.h"

#include "core/base/strings.h"

#include <glslang/build_info.h>
#include <inttypes.h>
#include <string.h>

enum { USUAL_ENTRY_BYTES = 1 << 18, MAX_ENTRY_BYTES = 1 << 26 };

/* The SPIR-V, the driver's data and the subject follow. */
typedef struct header {
    uint64_t checksum; /* Of all that comes after it. */
    uint32_t spirv_bytes, driver_bytes;
} header;

static uint64_t checksum(const char *entry, size_t bytes) {
    return pfx_hash(entry + sizeof(uint64_t), bytes - sizeof(uint64_t));
}

pfx_vk_entry pfx_vk_name_entry(const pfx_vk_device *device, pfx_arena *arena, const char *wgsl,
                               const VkPipelineShaderStageCreateInfo *stage) {
    VkPhysicalDeviceProperties gpu;
    device->vk.GetPhysicalDeviceProperties(device->adapter.handle, &gpu);
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *pin = stage->pNext;

    pfx_text subject = {.arena = arena};
    pfx_text_printf(&subject, "prefixa %s, glslang %d.%d.%d, driver %x %x %x ",
                    PFX_COMPILER_FINGERPRINT, GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR,
                    GLSLANG_VERSION_PATCH, gpu.vendorID, gpu.deviceID, gpu.driverVersion);
    for (size_t i = 0; i < VK_UUID_SIZE; i++)
        pfx_text_printf(&subject, "%02x", gpu.pipelineCacheUUID[i]);
    pfx_text_printf(&subject, ", flags %x, lanes %u, %s scope, %s cache\n", stage->flags,
                    pin ? pin->requiredSubgroupSize : 0,
                    device->enabled.lacks_device_scope ? "queue" : "device",
                    device->pipeline_cache ? "their" : "our");
    pfx_text_add(&subject, wgsl);

    const char *text = pfx_text_string(&subject);
    size_t length = strlen(text);
    return (pfx_vk_entry){.name = pfx_format(arena, "%016" PRIx64, pfx_hash(text, length)),
                          .subject = {text, length}};
}

/* Most entries take one call, which may be a trip to a slow disk. */
static pfx_bytes fetch(const pfx_store *store, pfx_arena *arena, const char *name) {
    size_t capacity = USUAL_ENTRY_BYTES;
    for (int attempt = 0; attempt < 2 && store->get && capacity <= MAX_ENTRY_BYTES; attempt++) {
        void *data = pfx_arena_alloc(arena, capacity);
        size_t bytes = data ? store->get(store->context, name, data, capacity) : 0;
        if (bytes <= capacity)
            return (pfx_bytes){data, bytes};
        capacity = bytes;
    }
    return (pfx_bytes){0};
}

bool pfx_vk_load_entry(const pfx_store *store, pfx_arena *arena, pfx_vk_entry *entry) {
    pfx_bytes fetched = fetch(store, arena, entry->name);
    const char *data = fetched.data;
    size_t bytes = fetched.size;
    if (bytes < sizeof(header))
        return false;

    header head;
    memcpy(&head, data, sizeof head);
    uint64_t subject_offset = (uint64_t)sizeof head + head.spirv_bytes + head.driver_bytes;
    if (head.checksum != checksum(data, bytes) || subject_offset + entry->subject.size != bytes ||
        memcmp(data + subject_offset, entry->subject.data, entry->subject.size) != 0)
        return false;
    entry->spirv = (pfx_bytes){data + sizeof head, head.spirv_bytes};
    entry->driver_data = (pfx_bytes){data + sizeof head + head.spirv_bytes, head.driver_bytes};
    return true;
}

void pfx_vk_save_entry(const pfx_store *store, pfx_arena *arena, const pfx_vk_entry *entry) {
    size_t bytes =
        sizeof(header) + entry->spirv.size + entry->driver_data.size + entry->subject.size;
    char *data = store->put && bytes <= MAX_ENTRY_BYTES ? pfx_arena_alloc(arena, bytes) : NULL;
    if (!data)
        return;

    header head = {0, (uint32_t)entry->spirv.size, (uint32_t)entry->driver_data.size};
    const pfx_bytes parts[] = {
        {&head, sizeof head}, entry->spirv, entry->driver_data, entry->subject};
    for (size_t i = 0, used = 0; i < PFX_COUNT(parts); used += parts[i++].size)
        if (parts[i].size)
            memcpy(data + used, parts[i].data, parts[i].size);
    head.checksum = checksum(data, bytes);
    memcpy(data, &head, sizeof head);
    store->put(store->context, entry->name, data, bytes);
}
