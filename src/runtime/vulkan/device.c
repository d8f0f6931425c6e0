/* Opening, adopting and closing. */
#include "runtime/vulkan/device.h"

#include <stdlib.h>

static void close_device(pfx_device *base) {
    pfx_vk_device *device = pfx_vk_device_of(base);
    pfx_vk_destroy_queue(device);
    for (size_t i = 0; i < PFX_VK_JOB_MEMORIES; i++)
        pfx_vk_destroy_pool(&device->pools[i]);
#ifdef PFX_HAS_COMPILER
    pfx_stop_compiler(&device->compiler);
#endif
    if (device->instance.handle && device->handle && device->vk.DestroyDevice)
        device->vk.DestroyDevice(device->handle, NULL);
    pfx_vk_destroy_instance(&device->vk, &device->instance);
    free(device);
}

static const pfx_executor executor = {
    .close = close_device,
    .create_buffer = pfx_vk_create_buffer,
    .destroy_buffer = pfx_vk_destroy_buffer,
    .map = pfx_vk_map,
    .unmap = pfx_vk_unmap,
    .fit_target = pfx_vk_fit_target,
    .find_kernels = pfx_vk_find_kernels,
    .create_pipeline = pfx_vk_create_pipeline,
    .destroy_pipeline = pfx_vk_destroy_pipeline,
    .create_bind_groups = pfx_vk_create_bind_groups,
    .destroy_bind_groups = pfx_vk_destroy_bind_groups,
    .submit = pfx_vk_submit,
    .finish = pfx_vk_finish,
    .time = pfx_vk_time,
};

static pfx_vk_device *allocate_device(void) {
    pfx_vk_device *device = calloc(1, sizeof *device);
    if (device) {
        device->base.executor = &executor;
        device->base.dialect = PFX_DIALECT_GLSL;
    }
    return device;
}

/* Hands a device to the caller, or closes it if `prepared` or starting it failed. */
static pfx_status hand_over(pfx_vk_device *made, pfx_status prepared, const pfx_options *options,
                            pfx_device **device) {
    if (prepared.code != PFX_OK) {
        close_device(&made->base);
        return prepared;
    }
    /* MoltenVK has this extension. On any other driver that does, Metal's GLSL is as right. */
    made->compiler.desc =
        (pfx_compiler_desc){.for_metal = made->adapter.portability_subset,
                            .lacks_device_scope = made->enabled.lacks_device_scope,
                            .store = options->store};
    PFX_TRY(pfx_start_device(&made->base, options));
    *device = &made->base;
    return PFX_SUCCESS;
}

static pfx_status create_device(pfx_vk_device *device) {
    const pfx_vk_adapter *adapter = &device->adapter;
    pfx_vk_feature_chain features;
    pfx_vk_write_features(device->enabled, &features);

    const char *extensions[3];
    uint32_t extension_count = 0;
    if (device->enabled.f16)
        extensions[extension_count++] = "VK_KHR_shader_float16_int8";
    if (device->enabled.size_control || device->enabled.full_subgroups)
        extensions[extension_count++] = "VK_EXT_subgroup_size_control";
    if (adapter->portability_subset)
        extensions[extension_count++] = "VK_KHR_portability_subset";

    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = adapter->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features.head,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = extension_count,
                               .ppEnabledExtensionNames = extensions};
    PFX_VK_CREATE(device->vk.CreateDevice(adapter->handle, &info, NULL, &device->handle),
                  device->handle, "open the GPU");
    return pfx_vk_load_device(&device->vk, device->handle);
}

static pfx_status open_device(pfx_vk_device *device, const pfx_open_desc *desc,
                              const pfx_hooks *hooks) {
    PFX_TRY(pfx_vk_create_instance(&device->vk, hooks, &device->instance));
    PFX_TRY(pfx_vk_choose_adapter(&device->vk, device->instance.handle, desc->device,
                                  &device->adapter));
    device->base.has_queue = true;
    device->enabled = device->adapter.features;
    PFX_TRY(pfx_vk_grant(&device->adapter, device->enabled, device->base.has_queue, &desc->options,
                         &device->base.report));

    /* With a feature really off, validation notices any kernel that uses it. */
    uint32_t granted = device->base.report.granted.features;
    device->enabled.f16 = granted & PFX_FEATURE_F16;
    device->enabled.f64 = granted & PFX_FEATURE_F64;
    PFX_TRY(create_device(device));
    return pfx_vk_create_queue(device);
}

pfx_status pfx_vk_open(const pfx_open_desc *desc, const pfx_hooks *hooks, pfx_device **device) {
    pfx_vk_device *made = allocate_device();
    if (!made)
        return PFX_NO_MEMORY;
    return hand_over(made, open_device(made, desc, hooks), &desc->options, device);
}

static pfx_status adopt_device(pfx_vk_device *device, const pfx_vk_adopt_desc *desc) {
    device->handle = desc->device;
    device->pipeline_cache = desc->pipeline_cache;
    device->enabled = pfx_vk_read_features(desc->features);
    PFX_TRY(pfx_vk_load_instance(&device->vk, desc->get_instance_proc_addr, desc->instance,
                                 desc->debug_utils));
    PFX_TRY(pfx_vk_load_device(&device->vk, device->handle));
    PFX_TRY(pfx_vk_describe(&device->vk, desc->physical_device, &device->adapter));
    return pfx_vk_grant(&device->adapter, device->enabled, device->base.has_queue, &desc->options,
                        &device->base.report);
}

pfx_status pfx_vk_adopt(const pfx_vk_adopt_desc *desc, pfx_device **device) {
    if (device)
        *device = NULL;
    if (!device || !desc)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'desc' and 'device' must not be NULL");
    if (!desc->get_instance_proc_addr || !desc->instance || !desc->physical_device || !desc->device)
        return pfx_fail(PFX_ERROR_ARGUMENT, "adopting needs 'get_instance_proc_addr', 'instance', "
                                            "'physical_device' and 'device'");
    pfx_vk_device *made = allocate_device();
    if (!made)
        return PFX_NO_MEMORY;
    return hand_over(made, adopt_device(made, desc), &desc->options, device);
}
