/* Pipelines from the caller's store or from the compiler. A build without that leaves this out. */
#include "runtime/vulkan/device.h"

#include "compiler/store.h"

/* Empty after any failure, which costs only time. */
static pfx_bytes read_cache(const pfx_vk_device *device, pfx_arena *arena, VkPipelineCache cache) {
    size_t bytes = 0;
    if (device->vk.GetPipelineCacheData(device->handle, cache, &bytes, NULL) != VK_SUCCESS)
        return (pfx_bytes){0};
    void *data = pfx_arena_alloc(arena, bytes);
    if (!data || device->vk.GetPipelineCacheData(device->handle, cache, &bytes, data) != VK_SUCCESS)
        return (pfx_bytes){0};
    return (pfx_bytes){data, bytes};
}

/* A cache for each pipeline keeps entries small, and lets processes share a store unmerged. */
static pfx_status create_with_own_cache(const pfx_vk_device *device, pfx_arena *arena,
                                        const VkComputePipelineCreateInfo *info,
                                        pfx_compiled *entry, VkPipeline *handle) {
    VkPipelineCacheCreateInfo seed = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                      .initialDataSize = entry->driver_data.size,
                                      .pInitialData = entry->driver_data.data};
    VkPipelineCache cache = VK_NULL_HANDLE;
    PFX_VK_TRY(device->vk.CreatePipelineCache(device->handle, &seed, NULL, &cache),
               "create a pipeline cache");
    pfx_status status = pfx_vk_create_handle(device, *info, entry->spirv, cache, handle);
    if (status.code == PFX_OK && !entry->driver_data.size)
        entry->driver_data = read_cache(device, arena, cache);
    device->vk.DestroyPipelineCache(device->handle, cache, NULL);
    return status;
}

/* All that the driver's data for a pipeline depends on, beside its SPIR-V. */
static const char *describe_driver(const pfx_vk_device *device, pfx_arena *arena,
                                   const VkPipelineShaderStageCreateInfo *stage) {
    VkPhysicalDeviceProperties gpu;
    device->vk.GetPhysicalDeviceProperties(device->adapter.handle, &gpu);
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *pin = stage->pNext;

    pfx_text text = {.arena = arena};
    pfx_text_printf(&text, "driver %x %x %x ", gpu.vendorID, gpu.deviceID, gpu.driverVersion);
    for (size_t i = 0; i < VK_UUID_SIZE; i++)
        pfx_text_printf(&text, "%02x", gpu.pipelineCacheUUID[i]);
    pfx_text_printf(&text, ", flags %x, lanes %u, %s cache", stage->flags,
                    pin ? pin->requiredSubgroupSize : 0, device->pipeline_cache ? "their" : "our");
    return pfx_text_string(&text);
}

pfx_status pfx_vk_load_or_compile(pfx_vk_device *device, pfx_arena *arena, const pfx_kernel *kernel,
                                  const VkComputePipelineCreateInfo *info, VkPipeline *handle) {
    pfx_compiled entry;
    PFX_TRY(pfx_load_or_compile(&device->compiler, arena, kernel,
                                describe_driver(device, arena, &info->stage), &entry));
    size_t stored_driver_bytes = entry.driver_data.size;
    if ((entry.was_stored || device->compiler.desc.store.put) && !device->pipeline_cache)
        PFX_TRY(create_with_own_cache(device, arena, info, &entry, handle));
    else
        PFX_TRY(pfx_vk_create_handle(device, *info, entry.spirv, device->pipeline_cache, handle));
    /* An entry that was saved without the driver's data would leave every later start slow. */
    if (!entry.was_stored || entry.driver_data.size > stored_driver_bytes)
        pfx_save_compiled(&device->compiler, arena, &entry);
    return PFX_SUCCESS;
}
