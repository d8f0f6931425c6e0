/* What a physical device offers, and what of that Prefixa may use. */
#ifndef PFX_VULKAN_ADAPTER_H
#define PFX_VULKAN_ADAPTER_H

#include "runtime/vulkan/api.h"

/* The optional features that Prefixa has a use for. */
typedef struct pfx_vk_features {
    bool f16, f64;
    bool size_control, full_subgroups;
    bool lacks_device_scope; /* vulkanMemoryModel is on, and vulkanMemoryModelDeviceScope is not. */
} pfx_vk_features;

/* The same in Vulkan's terms, for asking about them and for enabling them. */
typedef struct pfx_vk_feature_chain {
    VkPhysicalDeviceFeatures2 head;
    VkPhysicalDevice16BitStorageFeatures storage16;
    VkPhysicalDeviceShaderFloat16Int8Features float16;
    VkPhysicalDeviceSubgroupSizeControlFeaturesEXT subgroups;
} pfx_vk_feature_chain;

typedef struct pfx_vk_adapter {
    VkPhysicalDevice handle;
    pfx_report report;
    uint32_t version;
    VkPhysicalDeviceMemoryProperties memory;

    pfx_vk_features features; /* Those that have an extension to enable them with. */
    bool portability_subset;

    bool can_pin; /* Given `size_control`. */
    uint32_t max_pinned_subgroups;

    uint32_t queue_family; /* UINT32_MAX if none can compute. */
    uint32_t timestamp_bits;
    double nanoseconds_per_tick;
} pfx_vk_adapter;

/* Before Vulkan 1.1, an adapter has a name and offers nothing. */
pfx_status pfx_vk_describe(const pfx_vk_api *vk, VkPhysicalDevice handle, pfx_vk_adapter *adapter);

/* Fills in a report for a device that has `enabled`. */
pfx_status pfx_vk_grant(const pfx_vk_adapter *adapter, pfx_vk_features enabled, bool has_queue,
                        const pfx_options *options, pfx_report *report);

/* Links and sets the members for `features`. */
void pfx_vk_write_features(pfx_vk_features features, pfx_vk_feature_chain *chain);
pfx_vk_features pfx_vk_read_features(const VkPhysicalDeviceFeatures2 *head);

#endif
