/* Vulkan's functions, in tables that each instance and device loads for itself. */
#ifndef PFX_VULKAN_API_H
#define PFX_VULKAN_API_H

#include "core/base/status.h"

#include <prefixa/vulkan.h>

/* clang-format off */
#define PFX_VK_INSTANCE_FUNCTIONS(X) \
    X(DestroyInstance) X(EnumeratePhysicalDevices) X(EnumerateDeviceExtensionProperties) \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceFeatures2) \
    X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceQueueFamilyProperties) \
    X(CreateDevice) X(GetDeviceProcAddr)

#define PFX_VK_DEBUG_FUNCTIONS(X) \
    X(CreateDebugUtilsMessengerEXT) X(DestroyDebugUtilsMessengerEXT) \
    X(SetDebugUtilsObjectNameEXT) X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT)

#define PFX_VK_DEVICE_FUNCTIONS(X) \
    X(DestroyDevice) X(GetDeviceQueue) X(QueueSubmit) X(QueueWaitIdle) \
    X(CreateFence) X(DestroyFence) X(ResetFences) X(WaitForFences) \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory) \
    X(AllocateMemory) X(FreeMemory) X(MapMemory) X(InvalidateMappedMemoryRanges) \
    X(CreateShaderModule) X(DestroyShaderModule) X(CreateComputePipelines) X(DestroyPipeline) \
    X(CreatePipelineCache) X(DestroyPipelineCache) X(GetPipelineCacheData) \
    X(CreatePipelineLayout) X(DestroyPipelineLayout) \
    X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) \
    X(CreateDescriptorPool) X(DestroyDescriptorPool) \
    X(AllocateDescriptorSets) X(UpdateDescriptorSets) \
    X(CreateQueryPool) X(DestroyQueryPool) X(GetQueryPoolResults) \
    X(CreateCommandPool) X(DestroyCommandPool) X(AllocateCommandBuffers) \
    X(BeginCommandBuffer) X(EndCommandBuffer) X(ResetCommandBuffer) \
    X(CmdBindPipeline) X(CmdBindDescriptorSets) X(CmdPushConstants) X(CmdPipelineBarrier) \
    X(CmdDispatch) X(CmdDispatchIndirect) X(CmdCopyBuffer) X(CmdFillBuffer) \
    X(CmdResetQueryPool) X(CmdWriteTimestamp)
/* clang-format on */

#define PFX_VK_MEMBER(name) PFN_vk##name name;
typedef struct pfx_vk_api {
    PFX_VK_INSTANCE_FUNCTIONS(PFX_VK_MEMBER)
    PFX_VK_DEBUG_FUNCTIONS(PFX_VK_MEMBER) /* NULL without VK_EXT_debug_utils. */
    PFX_VK_DEVICE_FUNCTIONS(PFX_VK_MEMBER)
} pfx_vk_api;
#undef PFX_VK_MEMBER

/* A function that is missing is an error, but the others are still loaded. */
pfx_status pfx_vk_load_instance(pfx_vk_api *vk, PFN_vkGetInstanceProcAddr get, VkInstance instance,
                                bool debug_utils);
pfx_status pfx_vk_load_device(pfx_vk_api *vk, VkDevice device);

/* 'action' completes "could not ...". */
pfx_status pfx_vk_error(VkResult result, const char *action);

#define PFX_VK_TRY(call, action)                                                                   \
    do {                                                                                           \
        VkResult vk_result = (call);                                                               \
        if (vk_result < VK_SUCCESS)                                                                \
            return pfx_vk_error(vk_result, action);                                                \
    } while (0)

/* A failed call leaves its output undefined, so this clears `handle`, which can then be destroyed
 * like any other. */
#define PFX_VK_CREATE(call, handle, action)                                                        \
    do {                                                                                           \
        VkResult vk_result = (call);                                                               \
        if (vk_result != VK_SUCCESS) {                                                             \
            (handle) = VK_NULL_HANDLE;                                                             \
            return pfx_vk_error(vk_result, action);                                                \
        }                                                                                          \
    } while (0)

bool pfx_vk_has_extension(const VkExtensionProperties *extensions, uint32_t count,
                          const char *name);

/* Puts a structure into the pNext chain of `head`. */
void pfx_vk_chain(void *head, void *structure);

VkBuffer pfx_vk_buffer_of(pfx_range range);

#endif
