/* Prefixa on a VkDevice of your own: adopt it, bind your buffers, record into your commands. */
#ifndef PREFIXA_VULKAN_H
#define PREFIXA_VULKAN_H

#include <prefixa/prefixa.h>
#include <vulkan/vulkan_core.h>

/* The handles must outlive the pfx_device. The instance and the device need Vulkan 1.1. */
typedef struct pfx_vk_adopt_desc {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;

    /* The chain of features that the device was created with, or NULL for none. Prefixa uses
     *   subgroupSizeControl, computeFullSubgroups  to pin the width of subgroups,
     *   shaderFloat64                              for PFX_FEATURE_F64,
     *   shaderFloat16, storageBuffer16BitAccess,
     *   uniformAndStorageBuffer16BitAccess         for PFX_FEATURE_F16.
     * It must also see vulkanMemoryModel, if that is on without vulkanMemoryModelDeviceScope. */
    const VkPhysicalDeviceFeatures2 *features;

    bool debug_utils; /* The instance has VK_EXT_debug_utils on, so work can be labelled. */

    /* Optional. With it, `options.store` holds only SPIR-V, and saving this cache is up to you. */
    VkPipelineCache pipeline_cache;
    pfx_options options;
} pfx_vk_adopt_desc;

/* Prefixa never touches the device's queues, so pfx_run, pfx_run_jobs, pfx_time, pfx_upload,
 * pfx_download and calls on host arrays give PFX_ERROR_UNSUPPORTED. pfx_close leaves the handles
 * alone. */
PFX_API pfx_status pfx_vk_adopt(const pfx_vk_adopt_desc *desc, pfx_device **device);

/* `buffer` needs VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT for `params`, and STORAGE_BUFFER_BIT for all
 * else. `size` is a number of bytes, never VK_WHOLE_SIZE. */
PFX_API pfx_range pfx_vk_range(VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size);

/* Records a job over `count` elements, outside a render pass. It allocates, compiles and waits for
 * nothing, and after an error it has recorded nothing.
 *
 * It overwrites the bound compute pipeline, compute descriptor sets and push constants.
 *
 * You owe a VkMemoryBarrier before and one after: the job works in
 * VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT with VK_ACCESS_SHADER_READ_BIT and SHADER_WRITE_BIT, and
 * reads `params` with UNIFORM_READ_BIT. Barriers on your buffers alone are not enough, since two
 * executions of one job share buffers of the job's own. Keep a job on one queue family. */
PFX_API pfx_status pfx_vk_record(const pfx_job *job, VkCommandBuffer commands, uint64_t count);

#endif
