/* Where a job's memory lies on a discrete GPU, whose memory types are played on top of the real
 * driver's one. */
#include "watched_device.h"

#include "runtime/vulkan/device.h"

#include <vulkan/vulkan.h>

enum { COUNT = 5000, JOBS = 20 };

/* The types, in the order that drivers list them. */
enum { LOCAL, ACROSS_THE_BUS, WINDOW, TYPES };

typedef struct board {
    bool has_window;
    size_t window_allocations; /* That succeed. */
} board;

static struct {
    board board;
    size_t refusals, fills;
    uint32_t last_type;
    size_t buffer_count;
    struct {
        VkBuffer handle;
        uint32_t type;
    } buffers[64];
} played;

static VKAPI_ATTR void VKAPI_CALL played_GetPhysicalDeviceMemoryProperties(
    VkPhysicalDevice adapter, VkPhysicalDeviceMemoryProperties *memory) {
    vkGetPhysicalDeviceMemoryProperties(adapter, memory);
    VkMemoryPropertyFlags all = memory->memoryTypes[0].propertyFlags;
    VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    memory->memoryTypes[LOCAL] = (VkMemoryType){local, 0};
    memory->memoryTypes[ACROSS_THE_BUS] = (VkMemoryType){all & ~local, 0};
    memory->memoryTypes[WINDOW] = (VkMemoryType){all, 0};
    memory->memoryTypeCount = played.board.has_window ? TYPES : WINDOW;
}

static VKAPI_ATTR void VKAPI_CALL played_GetBufferMemoryRequirements(VkDevice device,
                                                                     VkBuffer buffer,
                                                                     VkMemoryRequirements *needs) {
    vkGetBufferMemoryRequirements(device, buffer, needs);
    needs->memoryTypeBits = (1U << TYPES) - 1;
}

/* Fresh memory holds anything, and here it looks like filled slots. */
static VKAPI_ATTR VkResult VKAPI_CALL played_AllocateMemory(VkDevice device,
                                                            const VkMemoryAllocateInfo *info,
                                                            const VkAllocationCallbacks *allocator,
                                                            VkDeviceMemory *memory) {
    played.last_type = info->memoryTypeIndex;
    if (played.last_type == WINDOW && played.board.window_allocations == 0) {
        played.refusals++;
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    played.board.window_allocations -= played.last_type == WINDOW;
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = 0;
    void *mapped = NULL;
    assert_int_equal(vkAllocateMemory(device, &real, allocator, memory), VK_SUCCESS);
    assert_int_equal(vkMapMemory(device, *memory, 0, VK_WHOLE_SIZE, 0, &mapped), VK_SUCCESS);
    memset(mapped, 0x80, info->allocationSize);
    vkUnmapMemory(device, *memory);
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL played_BindBufferMemory(VkDevice device, VkBuffer buffer,
                                                              VkDeviceMemory memory,
                                                              VkDeviceSize offset) {
    assert_in_range(played.buffer_count, 0, PFX_COUNT(played.buffers) - 1);
    played.buffers[played.buffer_count].handle = buffer;
    played.buffers[played.buffer_count++].type = played.last_type;
    return vkBindBufferMemory(device, buffer, memory, offset);
}

static VKAPI_ATTR void VKAPI_CALL played_CmdFillBuffer(VkCommandBuffer commands, VkBuffer buffer,
                                                       VkDeviceSize offset, VkDeviceSize size,
                                                       uint32_t word) {
    played.fills += word == 0; /* The others are receipts. */
    vkCmdFillBuffer(commands, buffer, offset, size, word);
}

#define PLAY(name)                                                                                 \
    if (strcmp(wanted, "vk" #name) == 0)                                                           \
        return (PFN_vkVoidFunction)played_##name;

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL played_GetDeviceProcAddr(VkDevice device,
                                                                         const char *wanted) {
    PLAY(GetBufferMemoryRequirements)
    PLAY(AllocateMemory)
    PLAY(BindBufferMemory)
    PLAY(CmdFillBuffer)
    return vkGetDeviceProcAddr(device, wanted);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_function(VkInstance instance,
                                                             const char *wanted) {
    PLAY(GetDeviceProcAddr)
    PLAY(GetPhysicalDeviceMemoryProperties)
    return vkGetInstanceProcAddr(instance, wanted);
}

static uint32_t type_of_persistent(const pfx_job *job) {
    for (uint32_t i = 0; i < job->schedule->buffer_count; i++)
        for (size_t known = played.buffer_count;
             job->schedule->buffers[i].is_persistent && known-- > 0;)
            if (played.buffers[known].handle == pfx_vk_buffer_of(job->buffers[i]->range))
                return played.buffers[known].type;
    return TYPES;
}

/* The jobs fill more than one slab. Neither binding nor recording uses the queue, so an adopted
 * device does just the same. */
static void try_board(board played_board, uint32_t first_type, uint32_t last_type) {
    memset(&played, 0, sizeof played);
    played.board = played_board;
    pfx_device *gpu = NULL;
    pfx_hooks hooks = {complain, .vk_get_instance_proc_addr = (void (*)(void))get_function};
    pfx_open_desc desc = {PFX_BACKEND_VULKAN, "llvmpipe", {.disable = PFX_FEATURE_SUBGROUPS}};
    assert_ok(pfx_open_with_hooks(&desc, &hooks, &gpu));
    /* As much persists as on a GPU. Tiles that publish nothing expose what their slots held. */
    assert_ok(pfx_set_tuning(
        gpu, "look_back.persistent_bytes=73728,look_back.persistent_words=8,look_back.withhold=2"));

    uint32_t *in = scrambled_words(COUNT), out[COUNT], initial = 5;
    pfx_buffer *from = NULL, *to = NULL;
    pfx_plan *plan = NULL;
    pfx_job *jobs[JOBS];
    assert_ok(pfx_create_buffer(gpu, sizeof out, &from));
    assert_ok(pfx_create_buffer(gpu, sizeof out, &to));
    assert_ok(pfx_upload(gpu, from->range, in));
    assert_ok(
        pfx_plan_scan(gpu, &(pfx_scan_desc){.initial = &initial, .capacity = 1 << 22}, &plan));
    for (size_t i = 0; i < JOBS; i++)
        assert_ok(pfx_bind(plan, &(pfx_buffers){.in = from->range, .out = to->range}, &jobs[i]));
    assert_int_equal(type_of_persistent(jobs[0]), first_type);
    assert_int_equal(type_of_persistent(jobs[JOBS - 1]), last_type);
    assert_in_range(played.refusals, 0, 1);

    for (size_t round = 0; round < 3; round++) {
        assert_ok(pfx_run(jobs[JOBS - 1], COUNT - round));
        assert_ok(pfx_download(gpu, out, to->range));
        assert_sums(in, out, COUNT - round, initial);
    }
    assert_int_equal(played.fills, last_type == LOCAL ? 3 : 0);

    close_watched(gpu);
    for (size_t i = 0; i < JOBS; i++)
        pfx_destroy_job(jobs[i]);
    pfx_destroy_plan(plan);
    pfx_destroy_buffer(from);
    pfx_destroy_buffer(to);
    free(in);
}

static void with_a_large_window_no_run_clears_what_a_job_keeps(void **state) {
    (void)state;
    try_board((board){true, SIZE_MAX}, WINDOW, WINDOW);
}

static void when_the_window_fills_up_it_stays_on_the_gpu(void **state) {
    (void)state;
    try_board((board){true, 1}, WINDOW, LOCAL);
}

static void without_a_window_it_stays_on_the_gpu(void **state) {
    (void)state;
    try_board((board){false, 0}, LOCAL, LOCAL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_a_large_window_no_run_clears_what_a_job_keeps),
        cmocka_unit_test(when_the_window_fills_up_it_stays_on_the_gpu),
        cmocka_unit_test(without_a_window_it_stays_on_the_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
