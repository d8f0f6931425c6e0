#include "runtime/vulkan/adapter.h"

#include "core/base/arena.h"
#include "core/base/numbers.h"
#include <prefixa/core.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_LANES = 4, PREFERRED_LANES = 32, MAX_QUEUE_FAMILIES = 32 };

/* ---- Features ---- */

void pfx_vk_write_features(pfx_vk_features features, pfx_vk_feature_chain *chain) {
    *chain = (pfx_vk_feature_chain){
        .head = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                 .features.shaderFloat64 = features.f64},
        .storage16 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES,
                      .storageBuffer16BitAccess = VK_TRUE,
                      .uniformAndStorageBuffer16BitAccess = VK_TRUE},
        .float16 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES,
                    .shaderFloat16 = VK_TRUE},
        .subgroups = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES_EXT,
                      .subgroupSizeControl = features.size_control,
                      .computeFullSubgroups = features.full_subgroups},
    };
    if (features.f16) {
        pfx_vk_chain(&chain->head, &chain->storage16);
        pfx_vk_chain(&chain->head, &chain->float16);
    }
    if (features.size_control || features.full_subgroups)
        pfx_vk_chain(&chain->head, &chain->subgroups);
}

/* Each feature has a structure of its own, and a place in that of the version that took it in. */
pfx_vk_features pfx_vk_read_features(const VkPhysicalDeviceFeatures2 *head) {
    pfx_vk_features features = {.f64 = head && head->features.shaderFloat64};
    bool storage16 = false, float16 = false;
    VkBaseInStructure base;
    for (const void *link = head; link; link = base.pNext) {
        memcpy(&base, link, sizeof base);
        if (base.sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES) {
            const VkPhysicalDevice16BitStorageFeatures *f = link;
            storage16 = f->storageBuffer16BitAccess && f->uniformAndStorageBuffer16BitAccess;
        } else if (base.sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES) {
            const VkPhysicalDeviceVulkan11Features *f = link;
            storage16 = f->storageBuffer16BitAccess && f->uniformAndStorageBuffer16BitAccess;
        } else if (base.sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES) {
            float16 = ((const VkPhysicalDeviceShaderFloat16Int8Features *)link)->shaderFloat16;
        } else if (base.sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES) {
            const VkPhysicalDeviceVulkan12Features *f = link;
            float16 = f->shaderFloat16;
            features.lacks_device_scope = f->vulkanMemoryModel && !f->vulkanMemoryModelDeviceScope;
        } else if (base.sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_MEMORY_MODEL_FEATURES) {
            const VkPhysicalDeviceVulkanMemoryModelFeatures *f = link;
            features.lacks_device_scope = f->vulkanMemoryModel && !f->vulkanMemoryModelDeviceScope;
        } else if (base.sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES) {
            const VkPhysicalDeviceSubgroupSizeControlFeatures *f = link;
            features.size_control = f->subgroupSizeControl;
            features.full_subgroups = f->computeFullSubgroups;
        } else if (base.sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES) {
            const VkPhysicalDeviceVulkan13Features *f = link;
            features.size_control = f->subgroupSizeControl;
            features.full_subgroups = f->computeFullSubgroups;
        }
    }
    features.f16 = storage16 && float16;
    return features;
}

/* ---- Describing ---- */

typedef struct extensions {
    bool float16, size_control, driver_properties, maintenance4, portability_subset;
} extensions;

static pfx_status find_extensions(const pfx_vk_api *vk, VkPhysicalDevice handle, extensions *has) {
    uint32_t count = 0;
    PFX_VK_TRY(vk->EnumerateDeviceExtensionProperties(handle, NULL, &count, NULL),
               "list a GPU's extensions");
    VkExtensionProperties *all = calloc(count + 1, sizeof *all);
    if (!all)
        return PFX_NO_MEMORY;
    VkResult result = vk->EnumerateDeviceExtensionProperties(handle, NULL, &count, all);
    if (result >= VK_SUCCESS)
        *has = (extensions){
            .float16 = pfx_vk_has_extension(all, count, "VK_KHR_shader_float16_int8"),
            .size_control = pfx_vk_has_extension(all, count, "VK_EXT_subgroup_size_control"),
            .driver_properties = pfx_vk_has_extension(all, count, "VK_KHR_driver_properties"),
            .maintenance4 = pfx_vk_has_extension(all, count, "VK_KHR_maintenance4"),
            .portability_subset = pfx_vk_has_extension(all, count, "VK_KHR_portability_subset"),
        };
    free(all);
    PFX_VK_TRY(result, "list a GPU's extensions");
    return PFX_SUCCESS;
}

typedef struct properties {
    VkPhysicalDeviceProperties2 head;
    VkPhysicalDeviceSubgroupProperties subgroups;
    VkPhysicalDeviceSubgroupSizeControlProperties sizes;
    VkPhysicalDeviceMaintenance3Properties allocations;
    VkPhysicalDeviceMaintenance4Properties buffers;
    VkPhysicalDeviceDriverProperties driver;
} properties;

static void read_properties(const pfx_vk_api *vk, VkPhysicalDevice handle, const extensions *has,
                            properties *p) {
    *p = (properties){
        .head.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
        .subgroups.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES,
        .sizes.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES,
        .allocations.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES,
        .buffers = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES,
                    .maxBufferSize = UINT64_MAX},
        .driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES,
                   .driverName = "unknown"},
    };
    pfx_vk_chain(&p->head, &p->subgroups);
    pfx_vk_chain(&p->head, &p->allocations);
    if (has->size_control)
        pfx_vk_chain(&p->head, &p->sizes);
    if (has->maintenance4)
        pfx_vk_chain(&p->head, &p->buffers);
    if (has->driver_properties)
        pfx_vk_chain(&p->head, &p->driver);
    vk->GetPhysicalDeviceProperties2(handle, &p->head);
    if (!has->size_control)
        p->sizes.minSubgroupSize = p->sizes.maxSubgroupSize = p->subgroups.subgroupSize;
}

static void describe_limits(const properties *p, pfx_vk_adapter *adapter) {
    uint64_t largest_heap = 0;
    for (uint32_t i = 0; i < adapter->memory.memoryHeapCount; i++)
        if (adapter->memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            largest_heap = pfx_max(largest_heap, adapter->memory.memoryHeaps[i].size);
    uint64_t buffer_bytes = pfx_min(
        largest_heap, pfx_min(p->allocations.maxMemoryAllocationSize, p->buffers.maxBufferSize));

    const VkPhysicalDeviceLimits *limits = &p->head.properties.limits;
    adapter->report.offered.limits = (pfx_limits){
        .buffer_bytes = buffer_bytes,
        .binding_bytes = pfx_min(limits->maxStorageBufferRange, buffer_bytes),
        .workgroup_bytes = limits->maxComputeSharedMemorySize,
        .workgroup_threads = (uint32_t)pfx_min(limits->maxComputeWorkGroupInvocations,
                                               limits->maxComputeWorkGroupSize[0]),
        /* The second dimension may allow less, but never less than what spills over into it. */
        .workgroups = limits->maxComputeWorkGroupCount[0],
        .storage_bindings = (uint32_t)pfx_min(limits->maxPerStageDescriptorStorageBuffers,
                                              limits->maxDescriptorSetStorageBuffers),
    };
    adapter->report.offered.offset_alignment =
        (uint32_t)pfx_max(4, pfx_max(limits->minStorageBufferOffsetAlignment,
                                     limits->minUniformBufferOffsetAlignment));
    adapter->nanoseconds_per_tick = limits->timestampPeriod;
}

static void describe_subgroups(const properties *p, pfx_vk_adapter *adapter) {
    const VkSubgroupFeatureFlags needed =
        VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_VOTE_BIT |
        VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT |
        VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
    pfx_report *report = &adapter->report;
    if (!(p->subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT) ||
        (p->subgroups.supportedOperations & needed) != needed) {
        (void)snprintf(report->subgroups_note, sizeof report->subgroups_note,
                       "the device lacks subgroup votes, ballots, shuffles or arithmetic");
    } else if (p->sizes.maxSubgroupSize < FEWEST_LANES) {
        (void)snprintf(report->subgroups_note, sizeof report->subgroups_note,
                       "the device's subgroups have fewer than %d lanes", FEWEST_LANES);
    } else {
        report->offered.features |= PFX_FEATURE_SUBGROUPS;
        report->offered.subgroup_min = p->sizes.minSubgroupSize;
        report->offered.subgroup_max = p->sizes.maxSubgroupSize;
        adapter->can_pin = p->sizes.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT;
        adapter->max_pinned_subgroups = p->sizes.maxComputeWorkgroupSubgroups;
    }
}

static void choose_queue_family(const pfx_vk_api *vk, pfx_vk_adapter *adapter) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vk->GetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) {
            adapter->queue_family = i;
            adapter->timestamp_bits = families[i].timestampValidBits;
            return;
        }
    }
}

static pfx_device_kind kind_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return PFX_DEVICE_DISCRETE;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return PFX_DEVICE_INTEGRATED;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return PFX_DEVICE_SOFTWARE;
    default:
        return PFX_DEVICE_OTHER;
    }
}

pfx_status pfx_vk_describe(const pfx_vk_api *vk, VkPhysicalDevice handle, pfx_vk_adapter *adapter) {
    VkPhysicalDeviceProperties basics;
    vk->GetPhysicalDeviceProperties(handle, &basics);
    *adapter = (pfx_vk_adapter){
        .handle = handle, .version = basics.apiVersion, .queue_family = UINT32_MAX};
    pfx_report *report = &adapter->report;
    report->backend = PFX_BACKEND_VULKAN;
    report->kind = kind_of(basics.deviceType);
    report->vendor = basics.vendorID;
    (void)snprintf(report->name, sizeof report->name, "%s", basics.deviceName);
    if (adapter->version < VK_API_VERSION_1_1)
        return PFX_SUCCESS;

    extensions has = {0};
    PFX_TRY(find_extensions(vk, handle, &has));
    adapter->portability_subset = has.portability_subset;

    pfx_vk_feature_chain chain;
    pfx_vk_write_features((pfx_vk_features){.f16 = has.float16, .size_control = has.size_control},
                          &chain);
    vk->GetPhysicalDeviceFeatures2(handle, &chain.head);
    adapter->features = pfx_vk_read_features(&chain.head);

    properties p;
    read_properties(vk, handle, &has, &p);
    vk->GetPhysicalDeviceMemoryProperties(handle, &adapter->memory);
    choose_queue_family(vk, adapter);
    (void)snprintf(report->driver, sizeof report->driver, "%.100s %.150s", p.driver.driverName,
                   p.driver.driverInfo);
    report->offered.features = PFX_FEATURE_IMMEDIATES |
                               (adapter->features.f16 ? PFX_FEATURE_F16 : 0) |
                               (adapter->features.f64 ? PFX_FEATURE_F64 : 0) |
                               (adapter->timestamp_bits ? PFX_FEATURE_TIMESTAMPS : 0);
    describe_limits(&p, adapter);
    describe_subgroups(&p, adapter);
    return PFX_SUCCESS;
}

/* ---- Granting ---- */

static void choose_width(const pfx_vk_adapter *adapter, bool size_control, pfx_capabilities *usable,
                         pfx_report *report) {
    if (usable->subgroup_min == usable->subgroup_max)
        return;
    if (size_control && adapter->can_pin) {
        uint64_t width =
            pfx_min(pfx_max(PREFERRED_LANES, usable->subgroup_min), usable->subgroup_max);
        usable->subgroup_min = usable->subgroup_max = (uint32_t)width;
        /* A larger workgroup could not be pinned. */
        usable->limits.workgroup_threads = (uint32_t)pfx_min(usable->limits.workgroup_threads,
                                                             width * adapter->max_pinned_subgroups);
    } else if (usable->subgroup_min < FEWEST_LANES) {
        usable->features &= ~(uint32_t)PFX_FEATURE_SUBGROUPS;
        usable->subgroup_min = usable->subgroup_max = 0;
        (void)snprintf(report->subgroups_note, sizeof report->subgroups_note,
                       "subgroups may have fewer than %d lanes, and their width cannot be pinned",
                       FEWEST_LANES);
    }
}

pfx_status pfx_vk_grant(const pfx_vk_adapter *adapter, pfx_vk_features enabled, bool has_queue,
                        const pfx_options *options, pfx_report *report) {
    if (adapter->version < VK_API_VERSION_1_1 || adapter->queue_family == UINT32_MAX)
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "%s lacks Vulkan 1.1 with compute; update its driver or choose another",
                        adapter->report.name);
    *report = adapter->report;
    pfx_capabilities usable = report->offered;
    uint32_t left_off = (enabled.f16 ? 0 : PFX_FEATURE_F16) | (enabled.f64 ? 0 : PFX_FEATURE_F64) |
                        (has_queue ? 0 : PFX_FEATURE_TIMESTAMPS);
    uint32_t missed = options->require & usable.features & left_off;
    if (missed)
        return pfx_fail(PFX_ERROR_UNSUPPORTED, "the feature %s is required, but %s",
                        pfx_feature_name(pfx_log2(missed)),
                        missed & PFX_FEATURE_TIMESTAMPS
                            ? "it needs a queue; use a device from pfx_open"
                            : "is off; enable it on the VkDevice, and pass it in 'features'");
    usable.features &= ~left_off;
    if (!(options->disable & PFX_FEATURE_SUBGROUPS))
        choose_width(adapter, enabled.size_control, &usable, report);
    return pfx_grant(&usable, options, &report->granted);
}
