#include "runtime/vulkan/api.h"

#include <string.h>

_Static_assert(sizeof(VkBuffer) == sizeof(uint64_t), "a range holds a VkBuffer");

typedef struct function {
    const char *name;
    size_t offset;
} function;

#define FUNCTION(name) {"vk" #name, offsetof(pfx_vk_api, name)},
static const function instance_functions[] = {PFX_VK_INSTANCE_FUNCTIONS(FUNCTION)};
static const function debug_functions[] = {PFX_VK_DEBUG_FUNCTIONS(FUNCTION)};
static const function device_functions[] = {PFX_VK_DEVICE_FUNCTIONS(FUNCTION)};

static void store(pfx_vk_api *vk, const function *f, PFN_vkVoidFunction address,
                  pfx_status *status) {
    memcpy((char *)vk + f->offset, (const void *)&address, sizeof address);
    if (!address)
        *status = pfx_fail(PFX_ERROR_UNSUPPORTED, "%s is missing; Prefixa needs Vulkan 1.1%s",
                           f->name, strstr(f->name, "EXT") ? ", and its extension to be on" : "");
}

pfx_status pfx_vk_load_instance(pfx_vk_api *vk, PFN_vkGetInstanceProcAddr get, VkInstance instance,
                                bool debug_utils) {
    pfx_status status = PFX_SUCCESS;
    for (size_t i = 0; i < PFX_COUNT(instance_functions); i++)
        store(vk, &instance_functions[i], get(instance, instance_functions[i].name), &status);
    for (size_t i = 0; debug_utils && i < PFX_COUNT(debug_functions); i++)
        store(vk, &debug_functions[i], get(instance, debug_functions[i].name), &status);
    return status;
}

pfx_status pfx_vk_load_device(pfx_vk_api *vk, VkDevice device) {
    pfx_status status = PFX_SUCCESS;
    for (size_t i = 0; i < PFX_COUNT(device_functions); i++)
        store(vk, &device_functions[i], vk->GetDeviceProcAddr(device, device_functions[i].name),
              &status);
    return status;
}

pfx_status pfx_vk_error(VkResult result, const char *action) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return pfx_fail(PFX_ERROR_MEMORY, "could not %s: out of host memory", action);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_OUT_OF_POOL_MEMORY:
    case VK_ERROR_FRAGMENTED_POOL:
    case VK_ERROR_TOO_MANY_OBJECTS:
    case VK_ERROR_MEMORY_MAP_FAILED:
        return pfx_fail(PFX_ERROR_MEMORY,
                        "could not %s: out of GPU memory; free some and try again", action);
    case VK_ERROR_DEVICE_LOST:
        return pfx_fail(PFX_ERROR_DEVICE_LOST,
                        "could not %s: the GPU was lost; close the device and open it again",
                        action);
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return pfx_fail(PFX_ERROR_NO_DEVICE,
                        "could not %s: there is no Vulkan 1.1 driver; install your GPU's, or "
                        "Mesa's lavapipe to run on the CPU",
                        action);
    case VK_ERROR_LAYER_NOT_PRESENT:
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "could not %s: a layer is missing; install the Vulkan validation layers",
                        action);
    default:
        return pfx_fail(PFX_ERROR_DRIVER, "could not %s: the driver gave VkResult %d", action,
                        (int)result);
    }
}

bool pfx_vk_has_extension(const VkExtensionProperties *extensions, uint32_t count,
                          const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(extensions[i].extensionName, name) == 0)
            return true;
    return false;
}

void pfx_vk_chain(void *head, void *structure) {
    /* Copied as bytes, since the structures' real types may not alias VkBaseOutStructure. */
    size_t next = offsetof(VkBaseOutStructure, pNext);
    memcpy((char *)structure + next, (char *)head + next, sizeof structure);
    memcpy((char *)head + next, (const void *)&structure, sizeof structure);
}

pfx_range pfx_vk_range(VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size) {
    pfx_range range = {.offset = offset, .size = size};
    memcpy(&range.buffer, (const void *)&buffer, sizeof range.buffer);
    return range;
}

VkBuffer pfx_vk_buffer_of(pfx_range range) {
    VkBuffer buffer;
    memcpy((void *)&buffer, &range.buffer, sizeof range.buffer);
    return buffer;
}
