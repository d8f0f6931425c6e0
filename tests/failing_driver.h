/* A Vulkan driver that fails at the Nth call, played by wrapping the real one. A test puts
 * wrapped_GetDeviceProcAddr in the place of the loader's. */
#ifndef PFX_TESTS_FAILING_DRIVER_H
#define PFX_TESTS_FAILING_DRIVER_H

#include <stdbool.h>
#include <string.h>
#include <vulkan/vulkan.h>

static struct driver {
    size_t calls, failing_call; /* Counted from 1. */
    VkResult failure;
    const char *failed;                   /* The function that was struck. */
    bool (*spares)(const char *function); /* If so, the call passes uncounted. May be NULL. */
    size_t submissions, devices_destroyed;
    bool drops_work;
} driver;

static inline bool driver_strikes(const char *function) {
    if ((driver.spares && driver.spares(function)) || ++driver.calls != driver.failing_call)
        return false;
    driver.failed = function;
    return true;
}

static inline bool driver_is_lost(void) {
    return driver.failed && driver.failure == VK_ERROR_DEVICE_LOST;
}

/* clang-format off */
#define CREATOR(X, name, info, object) \
    X(name, (VkDevice a, const info *b, const VkAllocationCallbacks *c, object d), (a, b, c, d))
#define MAKERS(X) \
    CREATOR(X, AllocateMemory, VkMemoryAllocateInfo, VkDeviceMemory *) \
    CREATOR(X, CreateBuffer, VkBufferCreateInfo, VkBuffer *) \
    CREATOR(X, CreateCommandPool, VkCommandPoolCreateInfo, VkCommandPool *) \
    CREATOR(X, CreateDescriptorPool, VkDescriptorPoolCreateInfo, VkDescriptorPool *) \
    CREATOR(X, CreateDescriptorSetLayout, VkDescriptorSetLayoutCreateInfo, VkDescriptorSetLayout *) \
    CREATOR(X, CreateFence, VkFenceCreateInfo, VkFence *) \
    CREATOR(X, CreatePipelineLayout, VkPipelineLayoutCreateInfo, VkPipelineLayout *) \
    CREATOR(X, CreateQueryPool, VkQueryPoolCreateInfo, VkQueryPool *) \
    CREATOR(X, CreateShaderModule, VkShaderModuleCreateInfo, VkShaderModule *) \
    X(AllocateCommandBuffers, \
      (VkDevice a, const VkCommandBufferAllocateInfo *b, VkCommandBuffer *c), (a, b, c)) \
    X(AllocateDescriptorSets, \
      (VkDevice a, const VkDescriptorSetAllocateInfo *b, VkDescriptorSet *c), (a, b, c)) \
    X(BindBufferMemory, (VkDevice a, VkBuffer b, VkDeviceMemory c, VkDeviceSize d), (a, b, c, d)) \
    X(CreateComputePipelines, \
      (VkDevice a, VkPipelineCache b, uint32_t c, const VkComputePipelineCreateInfo *d, \
       const VkAllocationCallbacks *e, VkPipeline *f), (a, b, c, d, e, f)) \
    X(MapMemory, \
      (VkDevice a, VkDeviceMemory b, VkDeviceSize c, VkDeviceSize d, VkFlags e, void **f), \
      (a, b, c, d, e, f)) \
    X(BeginCommandBuffer, (VkCommandBuffer a, const VkCommandBufferBeginInfo *b), (a, b)) \
    X(EndCommandBuffer, (VkCommandBuffer a), (a))
#define WAITERS(X) \
    X(WaitForFences, \
      (VkDevice a, uint32_t b, const VkFence *c, VkBool32 d, uint64_t e), (a, b, c, d, e)) \
    X(WaitSemaphores, (VkDevice a, const VkSemaphoreWaitInfo *b, uint64_t c), (a, b, c)) \
    X(GetSemaphoreCounterValue, (VkDevice a, VkSemaphore b, uint64_t *c), (a, b, c))
/* clang-format on */

#define WRAP_MAKER(name, parameters, arguments)                                                    \
    static VKAPI_ATTR VkResult VKAPI_CALL wrapped_##name parameters {                              \
        return driver_strikes(#name) ? driver.failure : vk##name arguments;                        \
    }
MAKERS(WRAP_MAKER)

/* The real device is not lost, so its work has to end before anything is destroyed. */
#define WRAP_WAITER(name, parameters, arguments)                                                   \
    static VKAPI_ATTR VkResult VKAPI_CALL wrapped_##name parameters {                              \
        bool struck = driver_strikes(#name);                                                       \
        if (driver_is_lost())                                                                      \
            (void)vkDeviceWaitIdle(a);                                                             \
        return struck || driver_is_lost() ? driver.failure : vk##name arguments;                   \
    }
WAITERS(WRAP_WAITER)

static VKAPI_ATTR VkResult VKAPI_CALL wrapped_QueueSubmit(VkQueue queue, uint32_t count,
                                                          const VkSubmitInfo *work, VkFence fence) {
    if (driver_strikes("QueueSubmit") || driver_is_lost())
        return driver.failure;
    driver.submissions++;
    return vkQueueSubmit(queue, driver.drops_work ? 0 : count, work, fence);
}

static VKAPI_ATTR void VKAPI_CALL wrapped_DestroyDevice(VkDevice device,
                                                        const VkAllocationCallbacks *allocator) {
    driver.devices_destroyed++;
    vkDestroyDevice(device, allocator);
}

#define OFFER(name, ...)                                                                           \
    if (strcmp(wanted, "vk" #name) == 0)                                                           \
        return (PFN_vkVoidFunction)wrapped_##name;

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL wrapped_GetDeviceProcAddr(VkDevice device,
                                                                          const char *wanted) {
    MAKERS(OFFER)
    WAITERS(OFFER)
    OFFER(QueueSubmit, )
    OFFER(DestroyDevice, )
    return vkGetDeviceProcAddr(device, wanted);
}

#endif
