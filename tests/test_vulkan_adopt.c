/* Plays an engine that owns the VkDevice, its buffers and its command buffers. */
#include "watched_device.h"

#include "runtime/vulkan/device.h"

#include <pthread.h>

enum { COUNT = 20000, THREADS = 3 };

/* One buffer holds everything. */
typedef struct contents {
    _Alignas(256) uint32_t in[COUNT];
    _Alignas(256) uint32_t out[THREADS][COUNT + 32];
    uint32_t count;
} contents;

static struct {
    pfx_vk_api api;
    pfx_vk_instance instance;
    pfx_vk_adopt_desc desc;
    uint32_t queue_family;
    VkQueue queue;
    VkBuffer buffer;
    VkDeviceMemory memory;
    contents *mapped;
} engine;

static void create_buffer(void) {
    VkDevice device = engine.desc.device;
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = sizeof(contents),
                               .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    assert_int_equal(vkCreateBuffer(device, &info, NULL, &engine.buffer), VK_SUCCESS);
    VkMemoryRequirements needs;
    VkPhysicalDeviceMemoryProperties types;
    vkGetBufferMemoryRequirements(device, engine.buffer, &needs);
    vkGetPhysicalDeviceMemoryProperties(engine.desc.physical_device, &types);
    VkMemoryAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size};
    while (!(types.memoryTypes[allocation.memoryTypeIndex].propertyFlags &
             VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
        allocation.memoryTypeIndex++;
    assert_int_equal(vkAllocateMemory(device, &allocation, NULL, &engine.memory), VK_SUCCESS);
    assert_int_equal(vkBindBufferMemory(device, engine.buffer, engine.memory, 0), VK_SUCCESS);
    void *mapped = NULL;
    assert_int_equal(vkMapMemory(device, engine.memory, 0, VK_WHOLE_SIZE, 0, &mapped), VK_SUCCESS);
    engine.mapped = mapped;
    for (uint32_t i = 0; i < COUNT; i++)
        engine.mapped->in[i] = i * i + 1;
}

/* Either argument may be NULL. */
static void start_engine(const VkPhysicalDeviceFeatures2 *features, const char *extension) {
    pfx_vk_adapter adapter;
    assert_ok(pfx_vk_create_instance(&engine.api, &(pfx_hooks){.on_validation = complain},
                                     &engine.instance));
    assert_ok(pfx_vk_choose_adapter(&engine.api, engine.instance.handle, NULL, &adapter));
    engine.queue_family = adapter.queue_family;
    engine.desc = (pfx_vk_adopt_desc){.get_instance_proc_addr = vkGetInstanceProcAddr,
                                      .instance = engine.instance.handle,
                                      .physical_device = adapter.handle,
                                      .features = features,
                                      .debug_utils = true};
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = engine.queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = extension != NULL,
                               .ppEnabledExtensionNames = &extension};
    assert_int_equal(vkCreateDevice(adapter.handle, &info, NULL, &engine.desc.device), VK_SUCCESS);
    vkGetDeviceQueue(engine.desc.device, engine.queue_family, 0, &engine.queue);
    create_buffer();
}

static int start_plain_engine(void **state) {
    (void)state;
    start_engine(NULL, NULL);
    return 0;
}

static int start_engine_without_device_scope(void **state) {
    (void)state;
    static VkPhysicalDeviceVulkanMemoryModelFeatures model = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_MEMORY_MODEL_FEATURES,
        .vulkanMemoryModel = VK_TRUE};
    static const VkPhysicalDeviceFeatures2 features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &model};
    start_engine(&features, "VK_KHR_vulkan_memory_model");
    return 0;
}

static pfx_range range_of(const void *member, size_t size) {
    return pfx_vk_range(engine.buffer, (size_t)((const char *)member - (char *)engine.mapped),
                        size);
}

typedef struct recording {
    pfx_job *job;
    uint32_t count;
    VkCommandPool pool;
    VkCommandBuffer commands;
    pfx_status status;
} recording;

static void begin(recording *r) {
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = engine.queue_family};
    assert_int_equal(vkCreateCommandPool(engine.desc.device, &pool, NULL, &r->pool), VK_SUCCESS);
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = r->pool,
                                        .commandBufferCount = 1};
    assert_int_equal(vkAllocateCommandBuffers(engine.desc.device, &info, &r->commands), VK_SUCCESS);
    VkCommandBufferBeginInfo start = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    assert_int_equal(vkBeginCommandBuffer(r->commands, &start), VK_SUCCESS);
}

/* Records two counts, with just the barriers that the header asks for. */
static void *record(void *argument) {
    recording *r = argument;
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_SHADER_READ_BIT |
                                                VK_ACCESS_SHADER_WRITE_BIT |
                                                VK_ACCESS_HOST_READ_BIT};
    const uint32_t counts[] = {r->count, 10};
    for (size_t i = 0; i < PFX_COUNT(counts) && r->status.code == PFX_OK; i++) {
        r->status = pfx_vk_record(r->job, r->commands, counts[i]);
        vkCmdPipelineBarrier(r->commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                             VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0,
                             1, &barrier, 0, NULL, 0, NULL);
    }
    return NULL;
}

static void submit(const recording *r) {
    assert_ok(r->status);
    assert_int_equal(vkEndCommandBuffer(r->commands), VK_SUCCESS);
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &r->commands};
    assert_int_equal(vkQueueSubmit(engine.queue, 1, &info, VK_NULL_HANDLE), VK_SUCCESS);
    assert_int_equal(vkQueueWaitIdle(engine.queue), VK_SUCCESS);
    vkDestroyCommandPool(engine.desc.device, r->pool, NULL);
}

/* The last job takes its count from the buffer. */
static void record_from_threads(pfx_options options) {
    pfx_vk_adopt_desc desc = engine.desc;
    desc.options = options;
    pfx_device *gpu = NULL;
    pfx_plan *plan = NULL;
    assert_ok(pfx_vk_adopt(&desc, &gpu));
    assert_ok(pfx_plan_scan(gpu, &(pfx_scan_desc){.capacity = COUNT}, &plan));
    contents *data = engine.mapped;
    memset(data->out, 0, sizeof data->out);

    const uint32_t lengths[THREADS] = {COUNT, 77, 12345};
    data->count = lengths[THREADS - 1];
    recording recordings[THREADS] = {{.count = COUNT}, {.count = lengths[1]}, {.count = COUNT}};
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        pfx_buffers buffers = {.in = range_of(data->in, sizeof data->in),
                               .out = range_of(data->out[i], sizeof data->in)};
        if (i == THREADS - 1)
            buffers.count_in = range_of(&data->count, sizeof data->count);
        assert_ok(pfx_bind(plan, &buffers, &recordings[i].job));
        begin(&recordings[i]);
        assert_int_not_equal(
            pfx_vk_record(recordings[i].job, recordings[i].commands, COUNT + 1).code, PFX_OK);
        assert_int_equal(pthread_create(&threads[i], NULL, record, &recordings[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (size_t i = 0; i < THREADS; i++) {
        submit(&recordings[i]);
        assert_sums(data->in, data->out[i], lengths[i], 0);
        assert_int_equal(data->out[i][lengths[i]], 0);
        assert_status(pfx_run(recordings[i].job, 1), PFX_ERROR_UNSUPPORTED, "pfx_vk_record");
        pfx_destroy_job(recordings[i].job);
    }
    pfx_destroy_plan(plan);
    close_watched(gpu);
}

static void threads_record_with_push_constants(void **state) {
    (void)state;
    record_from_threads((pfx_options){0});
}

static void threads_record_with_dynamic_uniforms(void **state) {
    (void)state;
    record_from_threads((pfx_options){.disable = PFX_FEATURE_IMMEDIATES});
}

static void baked_kernels_need_the_scope_of_the_queue(void **state) {
    (void)state;
    for (int has_scope = 0; has_scope < 2; has_scope++) {
        pfx_baker *baker = NULL;
        pfx_vk_adopt_desc desc = engine.desc;
        pfx_bake_desc scan = {&pfx_scan_declaration, .desc = &(pfx_scan_desc){.capacity = 1}};
        assert_ok(pfx_create_baker(&(pfx_baker_desc){.with_queue_scope = has_scope}, &baker));
        assert_ok(pfx_bake_plan(baker, &scan, &(uint32_t){0}));
        assert_ok(pfx_gather_baked(baker, &desc.options.baked));
        if (has_scope)
            record_from_threads(desc.options);
        else
            assert_status(pfx_vk_adopt(&desc, &(pfx_device *){NULL}), PFX_ERROR_UNSUPPORTED,
                          "--queue-scope");
        pfx_destroy_baker(baker);
    }
}

/* They update storage atomically in more ways than a scan does. */
static void the_kernels_of_a_sort_are_valid(void **state) {
    (void)state;
    pfx_device *gpu = NULL;
    pfx_plan *plan = NULL;
    assert_ok(pfx_vk_adopt(&engine.desc, &gpu));
    assert_ok(pfx_plan_sort(gpu, &(pfx_sort_desc){.capacity = COUNT}, &plan));
    close_watched(gpu);
    pfx_destroy_plan(plan);
}

static void only_what_the_engine_enabled_is_granted(void **state) {
    (void)state;
    pfx_device *gpu = NULL;
    assert_status(pfx_vk_adopt(&(pfx_vk_adopt_desc){0}, &gpu), PFX_ERROR_ARGUMENT, "'instance'");
    assert_ok(pfx_vk_adopt(&engine.desc, &gpu));
    assert_int_equal(pfx_device_report(gpu)->granted.features &
                         (PFX_FEATURE_F16 | PFX_FEATURE_F64 | PFX_FEATURE_TIMESTAMPS),
                     0);
    uint32_t word = 0;
    assert_status(pfx_scan(gpu, &(pfx_scan_desc){0}, &word, &word, 1), PFX_ERROR_UNSUPPORTED,
                  "needs a queue");
    assert_status(pfx_upload(gpu, range_of(engine.mapped, 4), &word), PFX_ERROR_UNSUPPORTED,
                  "needs a queue");
    close_watched(gpu);

    pfx_vk_adopt_desc demanding = engine.desc;
    demanding.options.require = PFX_FEATURE_F64;
    assert_status(pfx_vk_adopt(&demanding, &gpu), PFX_ERROR_UNSUPPORTED, "f64");
}

static void features_are_read_from_the_structures_of_later_versions(void **state) {
    (void)state;
    VkPhysicalDeviceVulkan13Features v13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .subgroupSizeControl = 1};
    VkPhysicalDeviceVulkan12Features v12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .pNext = &v13,
        .shaderFloat16 = 1,
        .vulkanMemoryModel = 1};
    VkPhysicalDeviceVulkan11Features v11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
        .pNext = &v12,
        .storageBuffer16BitAccess = 1,
        .uniformAndStorageBuffer16BitAccess = 1};
    pfx_vk_features found = pfx_vk_read_features(&(VkPhysicalDeviceFeatures2){
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v11});
    assert_true(found.f16 && found.size_control && !found.f64 && !found.full_subgroups);
    assert_true(found.lacks_device_scope);
}

static void a_range_of_widths_is_narrowed_only_if_it_can_be_pinned(void **state) {
    (void)state;
    const struct {
        uint32_t offered_min, offered_max;
        bool size_control;
        uint32_t min, max;
    } cases[] = {{8, 32, true, 32, 32}, {32, 64, true, 32, 32}, {64, 128, true, 64, 64},
                 {1, 16, true, 16, 16}, {8, 32, false, 8, 32},  {1, 16, false, 0, 0}};
    pfx_vk_adapter adapter;
    assert_ok(pfx_vk_describe(&engine.api, engine.desc.physical_device, &adapter));
    adapter.can_pin = true;
    adapter.max_pinned_subgroups = 16;
    for (size_t i = 0; i < PFX_COUNT(cases); i++) {
        adapter.report.offered.subgroup_min = cases[i].offered_min;
        adapter.report.offered.subgroup_max = cases[i].offered_max;
        pfx_report report;
        assert_ok(pfx_vk_grant(&adapter, (pfx_vk_features){.size_control = cases[i].size_control},
                               false, &(pfx_options){0}, &report));
        assert_int_equal(report.granted.subgroup_min, cases[i].min);
        assert_int_equal(report.granted.subgroup_max, cases[i].max);
        if (cases[i].size_control)
            assert_true(report.granted.limits.workgroup_threads <= 16 * cases[i].min);
    }
}

static void the_engine_finds_no_leak_as_it_stops(void **state) {
    (void)state;
    vkDestroyBuffer(engine.desc.device, engine.buffer, NULL);
    vkFreeMemory(engine.desc.device, engine.memory, NULL);
    vkDestroyDevice(engine.desc.device, NULL);
    pfx_vk_destroy_instance(&engine.api, &engine.instance);
    assert_no_complaints();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_record_with_push_constants),
        cmocka_unit_test(threads_record_with_dynamic_uniforms),
        cmocka_unit_test(only_what_the_engine_enabled_is_granted),
        cmocka_unit_test(features_are_read_from_the_structures_of_later_versions),
        cmocka_unit_test(a_range_of_widths_is_narrowed_only_if_it_can_be_pinned),
        cmocka_unit_test(the_engine_finds_no_leak_as_it_stops),
    };
    const struct CMUnitTest without_device_scope[] = {
        cmocka_unit_test(threads_record_with_push_constants),
        cmocka_unit_test(the_kernels_of_a_sort_are_valid),
        cmocka_unit_test(baked_kernels_need_the_scope_of_the_queue),
        cmocka_unit_test(the_engine_finds_no_leak_as_it_stops),
    };
    int failures = cmocka_run_group_tests(tests, start_plain_engine, NULL);
    return failures +
           cmocka_run_group_tests(without_device_scope, start_engine_without_device_scope, NULL);
}
