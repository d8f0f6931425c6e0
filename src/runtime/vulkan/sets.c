/* The descriptor sets that pipelines lend to jobs. */
#include "runtime/vulkan/device.h"

#include <stdlib.h>

enum { SETS_PER_POOL = 16 };

/* All sets of a pool have one layout and are never freed, so pools cannot fragment. */
typedef struct pfx_vk_set_pool {
    struct pfx_vk_set_pool *next;
    VkDescriptorPool handle;
    pfx_vk_set sets[SETS_PER_POOL];
} set_pool;

static void destroy_set_pool(const pfx_vk_device *device, set_pool *pool) {
    device->vk.DestroyDescriptorPool(device->handle, pool->handle, NULL);
    free(pool);
}

static pfx_status fill_set_pool(const pfx_vk_device *device, pfx_vk_pipeline *pipeline,
                                set_pool *pool) {
    /* Sizes of one type add up. The first is there because a pool may not be empty. */
    VkDescriptorPoolSize sizes[PFX_MAX_BINDINGS + 1] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1}};
    for (uint32_t i = 0; i < pipeline->binding_count; i++)
        sizes[i + 1] = (VkDescriptorPoolSize){pipeline->types[i], SETS_PER_POOL};
    VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = SETS_PER_POOL,
                                       .poolSizeCount = pipeline->binding_count + 1,
                                       .pPoolSizes = sizes};
    PFX_VK_CREATE(device->vk.CreateDescriptorPool(device->handle, &info, NULL, &pool->handle),
                  pool->handle, "create a descriptor pool");

    VkDescriptorSetLayout layouts[SETS_PER_POOL];
    for (size_t i = 0; i < SETS_PER_POOL; i++)
        layouts[i] = pipeline->set_layout;
    VkDescriptorSetAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool->handle,
        .descriptorSetCount = SETS_PER_POOL,
        .pSetLayouts = layouts,
    };
    VkDescriptorSet handles[SETS_PER_POOL];
    PFX_VK_TRY(device->vk.AllocateDescriptorSets(device->handle, &allocation, handles),
               "allocate descriptor sets");
    for (size_t i = 0; i < SETS_PER_POOL; i++) {
        pool->sets[i] = (pfx_vk_set){.handle = handles[i], .pipeline = pipeline};
        pfx_vk_return_set(&pool->sets[i]);
    }
    return PFX_SUCCESS;
}

pfx_status pfx_vk_borrow_set(const pfx_vk_device *device, pfx_vk_pipeline *pipeline,
                             pfx_vk_set **set) {
    if (!pipeline->free_sets) {
        set_pool *pool = calloc(1, sizeof *pool);
        if (!pool)
            return PFX_NO_MEMORY;
        pfx_status status = fill_set_pool(device, pipeline, pool);
        if (!pipeline->free_sets) {
            destroy_set_pool(device, pool);
            return status;
        }
        pool->next = pipeline->set_pools;
        pipeline->set_pools = pool;
    }
    *set = pipeline->free_sets;
    pipeline->free_sets = (*set)->next_free;
    return PFX_SUCCESS;
}

void pfx_vk_return_set(pfx_vk_set *set) {
    set->next_free = set->pipeline->free_sets;
    set->pipeline->free_sets = set;
}

void pfx_vk_destroy_sets(const pfx_vk_device *device, pfx_vk_pipeline *pipeline) {
    while (pipeline->set_pools) {
        set_pool *pool = pipeline->set_pools;
        pipeline->set_pools = pool->next;
        destroy_set_pool(device, pool);
    }
}
