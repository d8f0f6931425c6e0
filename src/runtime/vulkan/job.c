/* Binding and recording. */
#include "runtime/vulkan/device.h"

#include <stdlib.h>

/* One set for each dispatch. */
typedef struct bind_groups {
    uint32_t count;
    pfx_vk_set *sets[];
} bind_groups;

static void write_set(const pfx_job *job, const pfx_dispatch *dispatch, const pfx_vk_set *set) {
    const pfx_vk_device *device = pfx_vk_device_of(job->plan->device);
    VkDescriptorBufferInfo buffers[PFX_MAX_BINDINGS];
    VkWriteDescriptorSet writes[PFX_MAX_BINDINGS];
    for (uint32_t i = 0; i < set->pipeline->binding_count; i++) {
        pfx_range range = pfx_resolve_binding(job, &dispatch->bindings[i]);
        buffers[i] = (VkDescriptorBufferInfo){pfx_vk_buffer_of(range), range.offset, range.size};
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = set->handle,
                                           .dstBinding = i,
                                           .descriptorCount = 1,
                                           .descriptorType = set->pipeline->types[i],
                                           .pBufferInfo = &buffers[i]};
    }
    device->vk.UpdateDescriptorSets(device->handle, set->pipeline->binding_count, writes, 0, NULL);
}

pfx_status pfx_vk_create_bind_groups(const pfx_job *job, pfx_bind_groups **groups) {
    const pfx_schedule *schedule = job->schedule;
    bind_groups *made = calloc(1, sizeof *made + schedule->dispatch_count * sizeof(pfx_vk_set *));
    if (!made)
        return PFX_NO_MEMORY;
    for (; made->count < schedule->dispatch_count; made->count++) {
        const pfx_dispatch *dispatch = &schedule->dispatches[made->count];
        pfx_vk_pipeline *pipeline = (pfx_vk_pipeline *)job->plan->pipelines[dispatch->kernel];
        pfx_vk_set **set = &made->sets[made->count];
        pfx_status status = pfx_vk_borrow_set(pfx_vk_device_of(job->plan->device), pipeline, set);
        if (status.code != PFX_OK) {
            pfx_vk_destroy_bind_groups(job->plan->device, (pfx_bind_groups *)made);
            return status;
        }
        write_set(job, dispatch, *set);
    }
    *groups = (pfx_bind_groups *)made;
    return PFX_SUCCESS;
}

void pfx_vk_destroy_bind_groups(pfx_device *device, pfx_bind_groups *groups) {
    (void)device;
    bind_groups *own = (bind_groups *)groups;
    for (uint32_t i = 0; i < own->count; i++)
        pfx_vk_return_set(own->sets[i]);
    free(own);
}

void pfx_vk_barrier(const pfx_vk_api *vk, VkCommandBuffer commands, pfx_vk_scope before,
                    pfx_vk_scope after) {
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = before.access,
                               .dstAccessMask = after.access};
    vk->CmdPipelineBarrier(commands, before.stages, after.stages, 0, 1, &barrier, 0, NULL, 0, NULL);
}

/* `previous` is NULL before the first dispatch, where the caller owes the barrier. The caller
 * cannot know of indirect arguments, though, which an earlier execution may still be reading. */
static void separate(const pfx_vk_api *vk, VkCommandBuffer commands, const pfx_dispatch *previous,
                     const pfx_dispatch *next, bool has_indirect) {
    pfx_vk_scope before = {0}, after = {.stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT};
    if (previous) {
        before = (pfx_vk_scope){VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT};
        after.access = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT;
    }
    if (previous && previous->writes_arguments)
        after.access |= VK_ACCESS_UNIFORM_READ_BIT;
    if (previous && previous->writes_arguments && has_indirect) {
        after.stages |= VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
        after.access |= VK_ACCESS_INDIRECT_COMMAND_READ_BIT;
    }
    if (next->writes_arguments && has_indirect)
        before.stages |= VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    if (before.stages)
        pfx_vk_barrier(vk, commands, before, after);
}

static void record_dispatch(const pfx_job *job, VkCommandBuffer commands, uint32_t index,
                            const pfx_launch *launch) {
    const pfx_vk_api *vk = &pfx_vk_device_of(job->plan->device)->vk;
    const pfx_dispatch *dispatch = &job->schedule->dispatches[index];
    const pfx_vk_set *set = ((const bind_groups *)job->bind_groups)->sets[index];
    const pfx_vk_pipeline *pipeline = set->pipeline;

    vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->handle);
    vk->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->layout, 0, 1,
                              &set->handle, launch->dynamic_offset_count, launch->dynamic_offsets);
    if (pipeline->immediate_bytes)
        vk->CmdPushConstants(commands, pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                             pipeline->immediate_bytes, launch->immediates);
    if (dispatch->indirect) {
        pfx_range arguments = pfx_resolve_binding(job, &dispatch->arguments);
        vk->CmdDispatchIndirect(commands, pfx_vk_buffer_of(arguments), arguments.offset);
    } else {
        vk->CmdDispatch(commands, launch->groups[0], launch->groups[1], launch->groups[2]);
    }
}

/* See create_for_job in buffer.c. No execution can know that it is the first to be submitted. */
static void clear_unwritten(const pfx_vk_api *vk, const pfx_job *job, VkCommandBuffer commands) {
    const pfx_vk_scope kernels = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                  VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    const pfx_vk_scope filling = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    for (uint32_t i = 0; i < job->schedule->buffer_count; i++) {
        if (!job->schedule->buffers[i].is_persistent ||
            ((const pfx_vk_buffer *)job->buffers[i])->mapped)
            continue;
        pfx_range persistent = job->buffers[i]->range;
        pfx_vk_barrier(vk, commands, kernels, filling);
        vk->CmdFillBuffer(commands, pfx_vk_buffer_of(persistent), persistent.offset,
                          persistent.size, 0);
        pfx_vk_barrier(vk, commands, filling, kernels);
    }
}

void pfx_vk_record_execution(const pfx_job *job, VkCommandBuffer commands, uint32_t count) {
    const pfx_vk_api *vk = &pfx_vk_device_of(job->plan->device)->vk;
    const pfx_schedule *schedule = job->schedule;
    const pfx_dispatch *previous = NULL;
    clear_unwritten(vk, job, commands);
    for (uint32_t i = 0; i < schedule->dispatch_count; i++) {
        pfx_launch launch;
        if (!pfx_make_launch(schedule, i, count, &launch))
            continue;
        separate(vk, commands, previous, &schedule->dispatches[i], schedule->has_indirect);
        record_dispatch(job, commands, i, &launch);
        previous = &schedule->dispatches[i];
    }
}

pfx_status pfx_vk_record(const pfx_job *job, VkCommandBuffer commands, uint64_t count) {
    PFX_TRY(pfx_check_recording(job, PFX_BACKEND_VULKAN, count));
    if (!commands)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'commands' must not be NULL");
    const pfx_vk_api *vk = &pfx_vk_device_of(job->plan->device)->vk;
    VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                  .pLabelName = job->plan->recipe->primitive->name};
    if (vk->CmdBeginDebugUtilsLabelEXT)
        vk->CmdBeginDebugUtilsLabelEXT(commands, &label);
    pfx_vk_record_execution(job, commands, (uint32_t)count);
    if (vk->CmdEndDebugUtilsLabelEXT)
        vk->CmdEndDebugUtilsLabelEXT(commands);
    return PFX_SUCCESS;
}
