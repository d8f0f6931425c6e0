/* The Vulkan executor's state, and what its files call in one another. */
#ifndef PFX_VULKAN_DEVICE_H
#define PFX_VULKAN_DEVICE_H

#include "compiler/spirv.h"
#include "runtime/executor.h"
#include "runtime/vulkan/adapter.h"

/* ---- Instances ---- */

typedef struct pfx_vk_instance {
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    pfx_hooks hooks; /* The messenger points here. */
} pfx_vk_instance;

/* Destroy the instance even if this fails. */
pfx_status pfx_vk_create_instance(pfx_vk_api *vk, const pfx_hooks *hooks,
                                  pfx_vk_instance *instance);
void pfx_vk_destroy_instance(const pfx_vk_api *vk, const pfx_vk_instance *instance);

pfx_status pfx_vk_choose_adapter(const pfx_vk_api *vk, VkInstance instance, const char *wanted,
                                 pfx_vk_adapter *adapter);

/* ---- Devices ---- */

typedef struct pfx_vk_buffer {
    pfx_buffer base;
    VkDeviceMemory memory;      /* Unless the buffer is cut from a slab. */
    char *mapped;               /* If the host uses it. */
    bool needs_invalidating;    /* Before the host reads it. */
    uint64_t last_submission;   /* That copies to or from this staging buffer. */
    struct pfx_vk_buffer **bin; /* Where a buffer that is cut from a slab waits for reuse. */
    struct pfx_vk_buffer *next; /* In its bin, or among slabs. */
} pfx_vk_buffer;

enum { PFX_VK_SIZE_CLASSES = 11, PFX_VK_SUBMISSIONS = 3 };

/* Where a job's buffer may lie. */
typedef enum pfx_vk_job_memory {
    PFX_VK_LOCAL,   /* On the GPU. */
    PFX_VK_WINDOW,  /* On the GPU, and the host can write it. It may be small, or missing. */
    PFX_VK_VISIBLE, /* The host can write it, and it may lie across the bus. */
    PFX_VK_JOB_MEMORIES,
} pfx_vk_job_memory;

/* Jobs' small buffers are cut from slabs in powers of two, so binding rarely calls the driver. */
typedef struct pfx_vk_pool {
    pfx_vk_buffer *slabs; /* The newest first. */
    uint64_t used;        /* Of the newest slab. */
    pfx_vk_buffer *bins[PFX_VK_SIZE_CLASSES];
    bool is_full; /* It could not grow when another could. Asking at each bind would be slow. */
} pfx_vk_pool;

/* Submissions count from 1, and take the command buffers and fences in turn. */
typedef struct pfx_vk_queue {
    VkQueue handle;
    VkCommandPool pool;
    VkCommandBuffer commands[PFX_VK_SUBMISSIONS];
    VkFence fences[PFX_VK_SUBMISSIONS];
    pfx_buffer *receipts;
    uint64_t submitted, completed;
    bool lost;
} pfx_vk_queue;

typedef struct pfx_vk_device {
    pfx_device base;
    pfx_vk_api vk;
    pfx_vk_instance instance; /* Zero if the device was adopted. */
    pfx_vk_adapter adapter;
    VkDevice handle;
    pfx_vk_features enabled;
    VkPipelineCache pipeline_cache; /* The caller's, if any. */
    pfx_compiler compiler;
    const struct pfx_profile *profile; /* NULL unless its kernels are baked. */
    pfx_vk_pool pools[PFX_VK_JOB_MEMORIES];
    pfx_vk_queue queue;
} pfx_vk_device;

static inline pfx_vk_device *pfx_vk_device_of(pfx_device *device) {
    return (pfx_vk_device *)device;
}

/* ---- Buffers ---- */

pfx_status pfx_vk_create_buffer(pfx_device *device, pfx_buffer_use use, const pfx_buffer_spec *spec,
                                pfx_buffer **buffer);
void pfx_vk_destroy_buffer(pfx_buffer *buffer);
void pfx_vk_destroy_pool(pfx_vk_pool *pool);

/* Makes the finished writes of the GPU visible at `mapped`. */
pfx_status pfx_vk_invalidate(const pfx_vk_buffer *buffer);

/* ---- Pipelines ---- */

/* Descriptor sets belong to their pipeline, which lends them to jobs. */
typedef struct pfx_vk_set {
    VkDescriptorSet handle;
    struct pfx_vk_pipeline *pipeline;
    struct pfx_vk_set *next_free;
} pfx_vk_set;

typedef struct pfx_vk_pipeline {
    VkPipeline handle;
    VkPipelineLayout layout;
    VkDescriptorSetLayout set_layout;
    uint32_t immediate_bytes;
    uint32_t binding_count;
    VkDescriptorType types[PFX_MAX_BINDINGS];
    struct pfx_vk_set_pool *set_pools;
    pfx_vk_set *free_sets;
} pfx_vk_pipeline;

pfx_status pfx_vk_borrow_set(const pfx_vk_device *device, pfx_vk_pipeline *pipeline,
                             pfx_vk_set **set);
void pfx_vk_return_set(pfx_vk_set *set);
void pfx_vk_destroy_sets(const pfx_vk_device *device, pfx_vk_pipeline *pipeline);

pfx_status pfx_vk_create_pipeline(pfx_device *device, const pfx_kernel *kernel,
                                  pfx_pipeline **pipeline);
void pfx_vk_destroy_pipeline(pfx_device *device, pfx_pipeline *pipeline);

/* Fills in the module of `info`. */
pfx_status pfx_vk_create_handle(const pfx_vk_device *device, VkComputePipelineCreateInfo info,
                                pfx_bytes spirv, VkPipelineCache cache, VkPipeline *handle);

/* ---- Where SPIR-V comes from ---- */

#ifdef PFX_HAS_COMPILER
enum { PFX_VK_CAN_COMPILE = true };
#else
enum { PFX_VK_CAN_COMPILE = false };
#endif

/* From the caller's store or from the compiler, in a build that has one. */
pfx_status pfx_vk_load_or_compile(pfx_vk_device *device, pfx_arena *arena, const pfx_kernel *kernel,
                                  const VkComputePipelineCreateInfo *info, VkPipeline *handle);

pfx_status pfx_vk_fit_target(pfx_device *base);
pfx_status pfx_vk_find_kernels(pfx_device *base, const pfx_recipe *recipe, bool *are_at_hand);
pfx_status pfx_vk_unpack_kernel(const pfx_vk_device *device, pfx_arena *arena,
                                const pfx_kernel *kernel, pfx_bytes *spirv);

/* ---- Jobs ---- */

pfx_status pfx_vk_create_bind_groups(const pfx_job *job, pfx_bind_groups **groups);
void pfx_vk_destroy_bind_groups(pfx_device *device, pfx_bind_groups *groups);

/* One side of a barrier. */
typedef struct pfx_vk_scope {
    VkPipelineStageFlags stages;
    VkAccessFlags access;
} pfx_vk_scope;

void pfx_vk_barrier(const pfx_vk_api *vk, VkCommandBuffer commands, pfx_vk_scope before,
                    pfx_vk_scope after);

/* pfx_vk_record, less the checks and the label. */
void pfx_vk_record_execution(const pfx_job *job, VkCommandBuffer commands, uint32_t count);

/* ---- The queue of an opened device ---- */

/* Destroy the queue even if this fails. */
pfx_status pfx_vk_create_queue(pfx_vk_device *device);
void pfx_vk_destroy_queue(pfx_vk_device *device);

pfx_status pfx_vk_map(pfx_buffer *staging, uint64_t bytes, void **memory);
void pfx_vk_unmap(pfx_buffer *staging);
pfx_status pfx_vk_submit(pfx_device *device, const pfx_queue_step *steps, size_t step_count);
pfx_status pfx_vk_finish(pfx_device *device);
pfx_status pfx_vk_time(const pfx_timing *timing, double *microseconds);

#endif
