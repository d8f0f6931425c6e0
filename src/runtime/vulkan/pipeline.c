/* Pipelines, from the caller's store or from the compiler. */
#include "runtime/vulkan/device.h"

#include "compiler/store.h"

#include <stdlib.h>

static pfx_status create_layouts(const pfx_vk_device *device, const pfx_kernel *kernel,
                                 pfx_vk_pipeline *pipeline) {
    static const VkDescriptorType types[] = {
        [PFX_BINDING_READ] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        [PFX_BINDING_WRITE] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        [PFX_BINDING_UNIFORM] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        [PFX_BINDING_DYNAMIC_UNIFORM] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
    };
    pipeline->immediate_bytes = kernel->immediate_bytes;
    pipeline->binding_count = kernel->binding_count;
    VkDescriptorSetLayoutBinding bindings[PFX_MAX_BINDINGS];
    for (uint32_t i = 0; i < kernel->binding_count; i++) {
        pipeline->types[i] = types[kernel->bindings[i]];
        bindings[i] = (VkDescriptorSetLayoutBinding){.binding = i,
                                                     .descriptorType = pipeline->types[i],
                                                     .descriptorCount = 1,
                                                     .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT};
    }
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = kernel->binding_count,
        .pBindings = bindings,
    };
    PFX_VK_CREATE(
        device->vk.CreateDescriptorSetLayout(device->handle, &set, NULL, &pipeline->set_layout),
        pipeline->set_layout, "create a descriptor set layout");

    VkPushConstantRange immediates = {VK_SHADER_STAGE_COMPUTE_BIT, 0, kernel->immediate_bytes};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &pipeline->set_layout,
                                         .pushConstantRangeCount = kernel->immediate_bytes > 0,
                                         .pPushConstantRanges = &immediates};
    PFX_VK_CREATE(device->vk.CreatePipelineLayout(device->handle, &layout, NULL, &pipeline->layout),
                  pipeline->layout, "create a pipeline layout");
    return PFX_SUCCESS;
}

static void control_subgroups(const pfx_vk_device *device, uint32_t threads,
                              VkPipelineShaderStageCreateInfo *stage,
                              VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *pin) {
    const pfx_capabilities *granted = &device->base.report.granted;
    if (!(granted->features & PFX_FEATURE_SUBGROUPS))
        return;
    *pin = (VkPipelineShaderStageRequiredSubgroupSizeCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = granted->subgroup_min,
    };
    if (device->enabled.size_control && device->adapter.can_pin &&
        threads <= (uint64_t)granted->subgroup_min * device->adapter.max_pinned_subgroups)
        stage->pNext = pin;
    if (device->enabled.full_subgroups && threads % granted->subgroup_max == 0)
        stage->flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
}

static void name_pipeline(const pfx_vk_device *device, VkPipeline handle, const char *label) {
    VkDebugUtilsObjectNameInfoEXT name = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = VK_OBJECT_TYPE_PIPELINE,
        .objectHandle = (uint64_t)handle,
        .pObjectName = label,
    };
    if (device->vk.SetDebugUtilsObjectNameEXT)
        (void)device->vk.SetDebugUtilsObjectNameEXT(device->handle, &name);
}

static pfx_status create_handle(const pfx_vk_device *device, VkComputePipelineCreateInfo info,
                                pfx_bytes spirv, VkPipelineCache cache, VkPipeline *handle) {
    const pfx_vk_api *vk = &device->vk;
    VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = spirv.size,
                                       .pCode = spirv.data};
    PFX_VK_TRY(vk->CreateShaderModule(device->handle, &module, NULL, &info.stage.module),
               "load a kernel");
    VkResult result = vk->CreateComputePipelines(device->handle, cache, 1, &info, NULL, handle);
    vk->DestroyShaderModule(device->handle, info.stage.module, NULL);
    PFX_VK_CREATE(result, *handle, "compile a kernel");
    return PFX_SUCCESS;
}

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
    pfx_status status = create_handle(device, *info, entry->spirv, cache, handle);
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

static pfx_status load_or_compile(pfx_vk_device *device, pfx_arena *arena, const pfx_kernel *kernel,
                                  const VkComputePipelineCreateInfo *info, VkPipeline *handle) {
    pfx_compiled entry;
    PFX_TRY(pfx_load_or_compile(&device->compiler, arena, kernel,
                                describe_driver(device, arena, &info->stage), &entry));
    size_t stored_driver_bytes = entry.driver_data.size;
    if ((entry.was_stored || device->compiler.desc.store.put) && !device->pipeline_cache)
        PFX_TRY(create_with_own_cache(device, arena, info, &entry, handle));
    else
        PFX_TRY(create_handle(device, *info, entry.spirv, device->pipeline_cache, handle));
    /* An entry that was saved without the driver's data would leave every later start slow. */
    if (!entry.was_stored || entry.driver_data.size > stored_driver_bytes)
        pfx_save_compiled(&device->compiler, arena, &entry);
    return PFX_SUCCESS;
}

static pfx_status build(pfx_vk_device *device, pfx_arena *arena, const pfx_kernel *kernel,
                        pfx_vk_pipeline *pipeline) {
    PFX_TRY(create_layouts(device, kernel, pipeline));

    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = "main"},
        .layout = pipeline->layout,
    };
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo pin;
    control_subgroups(device, kernel->threads, &info.stage, &pin);
    PFX_TRY(load_or_compile(device, arena, kernel, &info, &pipeline->handle));
    name_pipeline(device, pipeline->handle, kernel->label);
    return PFX_SUCCESS;
}

pfx_status pfx_vk_create_pipeline(pfx_device *device, const pfx_kernel *kernel,
                                  pfx_pipeline **pipeline) {
    pfx_vk_pipeline *made = calloc(1, sizeof *made);
    if (!made)
        return PFX_NO_MEMORY;
    pfx_arena arena = {0};
    pfx_status status = build(pfx_vk_device_of(device), &arena, kernel, made);
    pfx_arena_release(&arena);
    if (status.code == PFX_OK)
        *pipeline = (pfx_pipeline *)made;
    else
        pfx_vk_destroy_pipeline(device, (pfx_pipeline *)made);
    return status;
}

void pfx_vk_destroy_pipeline(pfx_device *device, pfx_pipeline *pipeline) {
    const pfx_vk_device *owner = pfx_vk_device_of(device);
    pfx_vk_pipeline *own = (pfx_vk_pipeline *)pipeline;
    pfx_vk_destroy_sets(owner, own);
    owner->vk.DestroyPipeline(owner->handle, own->handle, NULL);
    owner->vk.DestroyPipelineLayout(owner->handle, own->layout, NULL);
    owner->vk.DestroyDescriptorSetLayout(owner->handle, own->set_layout, NULL);
    free(own);
}
