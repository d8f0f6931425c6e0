/* Submitting, waiting and timing, on a device that Prefixa opened.
 *
 * A wait on a lost device may seem to succeed. So each submission ends by writing its number as a
 * receipt, and a wait that finds no receipt reports the loss. */
#include "runtime/vulkan/device.h"

#include <stdlib.h>
#include <string.h>

static const pfx_vk_scope all_writes = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                        VK_ACCESS_MEMORY_WRITE_BIT};
static const pfx_vk_scope all_access = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
static const pfx_vk_scope host_reads = {VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};

pfx_status pfx_vk_create_queue(pfx_vk_device *device) {
    const pfx_vk_api *vk = &device->vk;
    pfx_vk_queue *queue = &device->queue;
    vk->GetDeviceQueue(device->handle, device->adapter.queue_family, 0, &queue->handle);

    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = device->adapter.queue_family};
    PFX_VK_CREATE(vk->CreateCommandPool(device->handle, &pool, NULL, &queue->pool), queue->pool,
                  "create a command pool");
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = queue->pool,
                                            .commandBufferCount = PFX_VK_SUBMISSIONS};
    PFX_VK_TRY(vk->AllocateCommandBuffers(device->handle, &commands, queue->commands),
               "allocate command buffers");
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    for (size_t i = 0; i < PFX_VK_SUBMISSIONS; i++)
        PFX_VK_CREATE(vk->CreateFence(device->handle, &fence, NULL, &queue->fences[i]),
                      queue->fences[i], "create a fence");

    pfx_buffer_spec receipts = {.bytes = PFX_VK_SUBMISSIONS * sizeof(uint32_t)};
    return pfx_vk_create_buffer(&device->base, PFX_USE_DOWNLOAD, &receipts, &queue->receipts);
}

void pfx_vk_destroy_queue(pfx_vk_device *device) {
    const pfx_vk_queue *queue = &device->queue;
    if (!queue->handle)
        return;
    (void)device->vk.QueueWaitIdle(queue->handle);
    pfx_destroy_buffer(queue->receipts);
    for (size_t i = 0; i < PFX_VK_SUBMISSIONS; i++)
        device->vk.DestroyFence(device->handle, queue->fences[i], NULL);
    device->vk.DestroyCommandPool(device->handle, queue->pool, NULL);
}

/* ---- Waiting ---- */

/* Leaves the queue idle, so that the caller may destroy what its submissions use. */
static pfx_status give_up(pfx_vk_device *device, VkResult result, const char *action) {
    VkResult idle = device->vk.QueueWaitIdle(device->queue.handle);
    device->queue.lost = result == VK_ERROR_DEVICE_LOST || idle == VK_ERROR_DEVICE_LOST;
    return pfx_vk_error(device->queue.lost ? VK_ERROR_DEVICE_LOST : result, action);
}

static pfx_status wait_for(pfx_vk_device *device, uint64_t submission) {
    pfx_vk_queue *queue = &device->queue;
    if (queue->lost)
        return pfx_vk_error(VK_ERROR_DEVICE_LOST, "use the GPU");
    for (; queue->completed < submission; queue->completed++) {
        size_t turn = queue->completed % PFX_VK_SUBMISSIONS;
        VkResult result =
            device->vk.WaitForFences(device->handle, 1, &queue->fences[turn], VK_TRUE, UINT64_MAX);
        if (result != VK_SUCCESS)
            return give_up(device, result, "wait for the GPU");

        const pfx_vk_buffer *receipts = (const pfx_vk_buffer *)queue->receipts;
        PFX_TRY(pfx_vk_invalidate(receipts));
        uint32_t receipt = 0;
        memcpy(&receipt, receipts->mapped + turn * sizeof receipt, sizeof receipt);
        if (receipt != (uint32_t)(queue->completed + 1))
            return give_up(device, VK_ERROR_DEVICE_LOST, "finish the work");
    }
    return PFX_SUCCESS;
}

pfx_status pfx_vk_finish(pfx_device *device) {
    pfx_vk_device *own = pfx_vk_device_of(device);
    return wait_for(own, own->queue.submitted);
}

pfx_status pfx_vk_map(pfx_buffer *staging, uint64_t bytes, void **memory) {
    (void)bytes;
    const pfx_vk_buffer *own = (const pfx_vk_buffer *)staging;
    PFX_TRY(wait_for(pfx_vk_device_of(staging->device), own->last_submission));
    *memory = own->mapped;
    return pfx_vk_invalidate(own);
}

/* Staging memory stays mapped, and what the host writes to is coherent. */
void pfx_vk_unmap(pfx_buffer *staging) {
    (void)staging;
}

/* ---- Submitting ---- */

static pfx_status begin_submission(pfx_vk_device *device, VkCommandBuffer *commands) {
    const pfx_vk_queue *queue = &device->queue;
    uint64_t next = queue->submitted + 1;
    PFX_TRY(wait_for(device, next > PFX_VK_SUBMISSIONS ? next - PFX_VK_SUBMISSIONS : 0));
    *commands = queue->commands[queue->submitted % PFX_VK_SUBMISSIONS];
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    /* Beginning would reset it too, but not if a failure left it recording. */
    PFX_VK_TRY(device->vk.ResetCommandBuffer(*commands, 0), "record commands");
    PFX_VK_TRY(device->vk.BeginCommandBuffer(*commands, &info), "record commands");
    return PFX_SUCCESS;
}

/* The barrier here also stands between this submission and the next. */
static pfx_status end_submission(pfx_vk_device *device, VkCommandBuffer commands) {
    const pfx_vk_api *vk = &device->vk;
    pfx_vk_queue *queue = &device->queue;
    size_t turn = queue->submitted % PFX_VK_SUBMISSIONS;
    pfx_vk_barrier(vk, commands, all_writes, all_access);
    vk->CmdFillBuffer(commands, pfx_vk_buffer_of(queue->receipts->range), turn * sizeof(uint32_t),
                      sizeof(uint32_t), (uint32_t)(queue->submitted + 1));
    pfx_vk_barrier(vk, commands, all_writes, host_reads);
    PFX_VK_TRY(vk->EndCommandBuffer(commands), "record commands");

    PFX_VK_TRY(vk->ResetFences(device->handle, 1, &queue->fences[turn]), "submit work");
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &commands};
    VkResult result = vk->QueueSubmit(queue->handle, 1, &info, queue->fences[turn]);
    if (result != VK_SUCCESS)
        return give_up(device, result, "submit work");
    queue->submitted++;
    return PFX_SUCCESS;
}

static void record_copy(const pfx_vk_api *vk, VkCommandBuffer commands,
                        const pfx_queue_step *step) {
    pfx_range staged = pfx_slice(step->staging->range, step->staging_offset, step->range.size);
    pfx_range from = step->kind == PFX_STEP_UPLOAD ? staged : step->range;
    pfx_range to = step->kind == PFX_STEP_UPLOAD ? step->range : staged;
    VkBufferCopy region = {from.offset, to.offset, step->range.size};
    vk->CmdCopyBuffer(commands, pfx_vk_buffer_of(from), pfx_vk_buffer_of(to), 1, &region);
}

pfx_status pfx_vk_submit(pfx_device *device, const pfx_queue_step *steps, size_t step_count) {
    pfx_vk_device *own = pfx_vk_device_of(device);
    VkCommandBuffer commands = VK_NULL_HANDLE;
    PFX_TRY(begin_submission(own, &commands));
    for (size_t i = 0; i < step_count; i++) {
        if (i > 0)
            pfx_vk_barrier(&own->vk, commands, all_writes, all_access);
        if (steps[i].kind == PFX_STEP_EXECUTE)
            PFX_TRY(pfx_vk_record(steps[i].job, commands, steps[i].count));
        else
            record_copy(&own->vk, commands, &steps[i]);
    }
    PFX_TRY(end_submission(own, commands));
    for (size_t i = 0; i < step_count; i++)
        if (steps[i].kind != PFX_STEP_EXECUTE)
            ((pfx_vk_buffer *)steps[i].staging)->last_submission = own->queue.submitted;
    return PFX_SUCCESS;
}

/* ---- Timing ---- */

static pfx_status run_timed(const pfx_timing *timing, VkQueryPool queries, uint64_t *ticks,
                            double *microseconds) {
    pfx_vk_device *device = pfx_vk_device_of(timing->job->plan->device);
    const pfx_vk_api *vk = &device->vk;
    VkCommandBuffer commands = VK_NULL_HANDLE;
    PFX_TRY(begin_submission(device, &commands));
    vk->CmdResetQueryPool(commands, queries, 0, 2 * timing->spans);
    for (uint32_t i = 0; i < timing->spans; i++) {
        pfx_vk_barrier(vk, commands, all_writes, all_access);
        vk->CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, queries, 2 * i);
        pfx_vk_record_execution(timing->job, commands, timing->count);
        vk->CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries, 2 * i + 1);
    }
    PFX_TRY(end_submission(device, commands));
    PFX_TRY(pfx_vk_finish(&device->base));

    PFX_VK_TRY(vk->GetQueryPoolResults(device->handle, queries, 0, 2 * timing->spans,
                                       2 * sizeof *ticks * timing->spans, ticks, sizeof *ticks,
                                       VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
               "read timestamps");
    uint64_t valid = UINT64_MAX >> (64 - device->adapter.timestamp_bits);
    for (size_t i = 0; i < timing->spans; i++)
        microseconds[i] = (double)((ticks[2 * i + 1] - ticks[2 * i]) & valid) *
                          device->adapter.nanoseconds_per_tick / 1000;
    return PFX_SUCCESS;
}

pfx_status pfx_vk_time(const pfx_timing *timing, double *microseconds) {
    const pfx_vk_device *device = pfx_vk_device_of(timing->job->plan->device);
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = 2 * timing->spans};
    VkQueryPool queries = VK_NULL_HANDLE;
    PFX_VK_TRY(device->vk.CreateQueryPool(device->handle, &info, NULL, &queries),
               "create timestamp queries");
    uint64_t *ticks = calloc(info.queryCount, sizeof *ticks);
    pfx_status status = ticks ? run_timed(timing, queries, ticks, microseconds) : PFX_NO_MEMORY;
    free(ticks);
    device->vk.DestroyQueryPool(device->handle, queries, NULL);
    return status;
}
