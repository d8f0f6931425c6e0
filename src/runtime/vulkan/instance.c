/* An instance of our own, and the adapters that it finds. */
#include "runtime/vulkan/device.h"

#include <stdlib.h>

enum { MAX_ADAPTERS = 64 };

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT types,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *context) {
    (void)severity;
    (void)types;
    const pfx_hooks *hooks = context;
    hooks->on_validation(hooks->context, data->pMessage);
    return VK_FALSE;
}

static pfx_status find_extensions(PFN_vkGetInstanceProcAddr get, bool *debug_utils,
                                  bool *portability) {
    PFN_vkEnumerateInstanceExtensionProperties enumerate =
        (PFN_vkEnumerateInstanceExtensionProperties)get(NULL,
                                                        "vkEnumerateInstanceExtensionProperties");
    uint32_t count = 0;
    PFX_VK_TRY(enumerate(NULL, &count, NULL), "list Vulkan's extensions");
    VkExtensionProperties *all = calloc(count + 1, sizeof *all);
    if (!all)
        return PFX_NO_MEMORY;
    VkResult result = enumerate(NULL, &count, all);
    if (result >= VK_SUCCESS) {
        *debug_utils = pfx_vk_has_extension(all, count, "VK_EXT_debug_utils");
        *portability = pfx_vk_has_extension(all, count, "VK_KHR_portability_enumeration");
    }
    free(all);
    PFX_VK_TRY(result, "list Vulkan's extensions");
    return PFX_SUCCESS;
}

pfx_status pfx_vk_create_instance(pfx_vk_api *vk, const pfx_hooks *hooks,
                                  pfx_vk_instance *instance) {
    instance->hooks = *hooks;
    PFN_vkGetInstanceProcAddr get =
        hooks->vk_get_instance_proc_addr
            ? (PFN_vkGetInstanceProcAddr)hooks->vk_get_instance_proc_addr
            : vkGetInstanceProcAddr;
    bool debug_utils = false, portability = false;
    PFX_TRY(find_extensions(get, &debug_utils, &portability));

    const char *extensions[3];
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pEngineName = "Prefixa",
                                                 .apiVersion = VK_API_VERSION_1_1},
        .ppEnabledExtensionNames = extensions,
    };
    if (portability) {
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
        extensions[info.enabledExtensionCount++] = "VK_KHR_portability_enumeration";
    }

    const char *layer = "VK_LAYER_KHRONOS_validation";
    VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT validation = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                          .enabledValidationFeatureCount = 1,
                                          .pEnabledValidationFeatures = &synchronisation};
    if (hooks->on_validation) {
        info.pNext = &validation;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
        extensions[info.enabledExtensionCount++] = "VK_EXT_validation_features";
        debug_utils = true;
    }
    if (debug_utils)
        extensions[info.enabledExtensionCount++] = "VK_EXT_debug_utils";

    PFN_vkCreateInstance create = (PFN_vkCreateInstance)get(NULL, "vkCreateInstance");
    PFX_VK_CREATE(create(&info, NULL, &instance->handle), instance->handle, "start Vulkan");
    PFX_TRY(pfx_vk_load_instance(vk, get, instance->handle, debug_utils));
    if (!hooks->on_validation)
        return PFX_SUCCESS;

    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message,
        .pUserData = &instance->hooks,
    };
    PFX_VK_CREATE(
        vk->CreateDebugUtilsMessengerEXT(instance->handle, &messenger, NULL, &instance->messenger),
        instance->messenger, "listen to validation");
    return PFX_SUCCESS;
}

void pfx_vk_destroy_instance(const pfx_vk_api *vk, const pfx_vk_instance *instance) {
    if (instance->messenger && vk->DestroyDebugUtilsMessengerEXT)
        vk->DestroyDebugUtilsMessengerEXT(instance->handle, instance->messenger, NULL);
    if (instance->handle && vk->DestroyInstance)
        vk->DestroyInstance(instance->handle, NULL);
}

static pfx_status enumerate(const pfx_vk_api *vk, VkInstance instance,
                            VkPhysicalDevice handles[MAX_ADAPTERS], uint32_t *count) {
    *count = MAX_ADAPTERS;
    VkResult result = vk->EnumeratePhysicalDevices(instance, count, handles);
    /* The loader's answer when drivers are installed but none finds its hardware. */
    if (result == VK_ERROR_INITIALIZATION_FAILED)
        *count = 0;
    else
        PFX_VK_TRY(result, "list the GPUs");
    return PFX_SUCCESS;
}

static pfx_status describe(const pfx_vk_api *vk, const VkPhysicalDevice *handles, size_t count,
                           pfx_report *reports) {
    for (size_t i = 0; i < count; i++) {
        pfx_vk_adapter adapter;
        PFX_TRY(pfx_vk_describe(vk, handles[i], &adapter));
        reports[i] = adapter.report;
    }
    return PFX_SUCCESS;
}

pfx_status pfx_vk_choose_adapter(const pfx_vk_api *vk, VkInstance instance, const char *wanted,
                                 pfx_vk_adapter *adapter) {
    VkPhysicalDevice handles[MAX_ADAPTERS];
    uint32_t count = 0;
    PFX_TRY(enumerate(vk, instance, handles, &count));
    pfx_report *reports = calloc(count + 1, sizeof *reports);
    if (!reports)
        return PFX_NO_MEMORY;
    size_t index = 0;
    pfx_status status = describe(vk, handles, count, reports);
    if (status.code == PFX_OK)
        status = pfx_choose_adapter(reports, count, wanted, &index);
    free(reports);
    return status.code == PFX_OK ? pfx_vk_describe(vk, handles[index], adapter) : status;
}

pfx_status pfx_vk_list(pfx_report *reports, size_t capacity, size_t *count) {
    pfx_vk_api vk = {0};
    pfx_vk_instance instance = {0};
    VkPhysicalDevice handles[MAX_ADAPTERS];
    uint32_t found = 0;
    pfx_status status = pfx_vk_create_instance(&vk, &(pfx_hooks){0}, &instance);
    if (status.code == PFX_OK && instance.handle)
        status = enumerate(&vk, instance.handle, handles, &found);
    if (status.code == PFX_OK)
        status = describe(&vk, handles, found < capacity ? found : capacity, reports);
    if (status.code == PFX_OK)
        *count = found;
    pfx_vk_destroy_instance(&vk, &instance);
    return status;
}
