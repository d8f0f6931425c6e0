/* Pipelines and their layouts. */
#include "runtime/vulkan/device.h"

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

pfx_status pfx_vk_create_handle(const pfx_vk_device *device, VkComputePipelineCreateInfo info,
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

static pfx_status load(pfx_vk_device *device, pfx_arena *arena, const pfx_kernel *kernel,
                       const VkComputePipelineCreateInfo *info, VkPipeline *handle) {
#ifdef PFX_HAS_COMPILER
    if (!device->profile)
        return pfx_vk_load_or_compile(device, arena, kernel, info, handle);
#endif
    pfx_bytes spirv;
    PFX_TRY(pfx_vk_unpack_kernel(device, arena, kernel, &spirv));
    return pfx_vk_create_handle(device, *info, spirv, device->pipeline_cache, handle);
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
    PFX_TRY(load(device, arena, kernel, &info, &pipeline->handle));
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
