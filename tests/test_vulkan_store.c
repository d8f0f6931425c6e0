/* The caller's store of compiled kernels: warm, stale, damaged, and failing. */
#include "watched_device.h"

#include "runtime/vulkan/device.h"

#include <stdio.h>

enum { SHELF_ENTRIES = 8, ENTRY_BYTES = 1 << 20 };

typedef struct entry {
    char name[32];
    size_t bytes;
    char data[ENTRY_BYTES];
} entry;

static struct {
    entry entries[SHELF_ENTRIES];
    size_t count, puts;
    size_t seeded_bytes; /* Of the last pipeline cache that the driver was asked for. */
    uint32_t driver_updates;
    bool withholds_data;
} shelf;

static entry *find(const char *name) {
    for (size_t i = 0; i < shelf.count; i++)
        if (strcmp(shelf.entries[i].name, name) == 0)
            return &shelf.entries[i];
    return NULL;
}

static size_t get(void *context, const char *name, void *to, size_t capacity) {
    assert_ptr_equal(context, &shelf);
    const entry *found = find(name);
    if (found && capacity > 0 && found->bytes <= capacity)
        memcpy(to, found->data, found->bytes);
    return found ? found->bytes : 0;
}

static void put(void *context, const char *name, const void *data, size_t bytes) {
    assert_ptr_equal(context, &shelf);
    assert_true(bytes < ENTRY_BYTES && shelf.count < SHELF_ENTRIES);
    entry *place = find(name);
    if (!place)
        place = &shelf.entries[shelf.count++];
    (void)snprintf(place->name, sizeof place->name, "%s", name);
    memcpy(place->data, data, place->bytes = bytes);
    shelf.puts++;
}

static const pfx_store store = {get, put, &shelf};

static int empty_shelf(void **state) {
    (void)state;
    shelf.count = shelf.puts = 0;
    return 0;
}

static VKAPI_ATTR void VKAPI_CALL get_properties(VkPhysicalDevice adapter,
                                                 VkPhysicalDeviceProperties *properties) {
    vkGetPhysicalDeviceProperties(adapter, properties);
    properties->driverVersion += shelf.driver_updates;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_cache(VkDevice device,
                                                   const VkPipelineCacheCreateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkPipelineCache *cache) {
    shelf.seeded_bytes = info->initialDataSize;
    return vkCreatePipelineCache(device, info, allocator, cache);
}

static VKAPI_ATTR VkResult VKAPI_CALL read_cache(VkDevice device, VkPipelineCache cache,
                                                 size_t *bytes, void *data) {
    return shelf.withholds_data ? VK_ERROR_OUT_OF_HOST_MEMORY
                                : vkGetPipelineCacheData(device, cache, bytes, data);
}

/* Runs a kernel that writes `number`, on a new device. True if that took the compiler. */
static bool compiles(pfx_store with, uint32_t number) {
    pfx_device *gpu = open_watched((pfx_options){.disable = PFX_FEATURE_SUBGROUPS, .store = with});
    pfx_vk_device_of(gpu)->vk.GetPhysicalDeviceProperties = get_properties;
    pfx_vk_device_of(gpu)->vk.CreatePipelineCache = create_cache;
    pfx_vk_device_of(gpu)->vk.GetPipelineCacheData = read_cache;
    char wgsl[256];
    (void)snprintf(wgsl, sizeof wgsl,
                   "@group(0) @binding(1) var<storage, read_write> out: u32;\n"
                   "@compute @workgroup_size(1) fn main() { out = %uu; }",
                   number);
    pfx_plan *plan;
    pfx_buffer *out;
    pfx_job *job;
    uint32_t written = 0;
    assert_ok(pfx_plan_primitive(gpu, pfx_shader_primitive(), &(pfx_shader_desc){wgsl, 1}, &plan));
    assert_ok(pfx_create_buffer(gpu, sizeof written, &out));
    assert_ok(pfx_bind(plan, &(pfx_buffers){.out = pfx_buffer_range(out)}, &job));
    assert_ok(pfx_run(job, 1));
    assert_ok(pfx_download(gpu, &written, pfx_buffer_range(out)));
    assert_int_equal(written, number);

    bool compiled = pfx_vk_device_of(gpu)->compiler.is_started;
    pfx_destroy_job(job);
    pfx_destroy_buffer(out);
    pfx_destroy_plan(plan);
    close_watched(gpu);
    return compiled;
}

static void opening_and_scanning_start_no_compiler_when_warm(void **state) {
    (void)state;
    for (int warm = 0; warm < 2; warm++) {
        pfx_device *gpu = open_watched((pfx_options){.store = store});
        uint32_t in[] = {3, 1, 4}, out[3];
        assert_ok(pfx_scan(gpu, &(pfx_scan_desc){0}, in, out, 3));
        assert_sums(in, out, 3, 0);
        assert_int_equal(pfx_vk_device_of(gpu)->compiler.is_started, !warm);
        assert_int_equal(shelf.puts, pfx_pipelines_compiled(gpu));
        close_watched(gpu);
    }
}

static void the_driver_gets_its_own_data_back(void **state) {
    (void)state;
    assert_true(compiles(store, 1));
    assert_int_equal(shelf.seeded_bytes, 0);
    assert_false(compiles(store, 1));
    assert_true(shelf.seeded_bytes >= sizeof(VkPipelineCacheHeaderVersionOne));
}

static void an_entry_gains_the_data_that_the_driver_withheld(void **state) {
    (void)state;
    shelf.withholds_data = true;
    assert_true(compiles(store, 1));
    shelf.withholds_data = false;
    assert_false(compiles(store, 1));
    assert_int_equal(shelf.seeded_bytes, 0);
    assert_false(compiles(store, 1));
    assert_true(shelf.seeded_bytes >= sizeof(VkPipelineCacheHeaderVersionOne));
    assert_int_equal(shelf.puts, 2);
}

static void a_damaged_entry_is_rebuilt(void **state) {
    (void)state;
    assert_true(compiles(store, 1));
    entry *only = &shelf.entries[0];
    const size_t bytes = only->bytes;
    const size_t flips[] = {0, 8, 15, 16, bytes / 2, bytes - 1};
    for (size_t i = 0; i < PFX_COUNT(flips); i++) {
        only->data[flips[i]] ^= 0x40;
        assert_true(compiles(store, 1));
    }
    const size_t lengths[] = {1, 16, bytes - 1, bytes + 1, ENTRY_BYTES, SIZE_MAX};
    for (size_t i = 0; i < PFX_COUNT(lengths); i++) {
        only->bytes = lengths[i];
        assert_true(compiles(store, 1));
    }
    assert_false(compiles(store, 1));
}

static void a_stale_entry_is_rebuilt(void **state) {
    (void)state;
    assert_true(compiles(store, 1));
    assert_true(compiles(store, 2));
    memcpy(shelf.entries[1].data, shelf.entries[0].data, ENTRY_BYTES);
    shelf.entries[1].bytes = shelf.entries[0].bytes;
    assert_true(compiles(store, 2));

    shelf.driver_updates++;
    assert_true(compiles(store, 1));
    assert_false(compiles(store, 1));
}

static void a_long_entry_is_fetched_whole(void **state) {
    (void)state;
    static char wgsl[ENTRY_BYTES / 2];
    (void)snprintf(wgsl, sizeof wgsl, "@compute @workgroup_size(1) fn main() {%*s}", 300000, "");
    for (int warm = 0; warm < 2; warm++) {
        pfx_device *gpu = open_watched((pfx_options){.store = store});
        pfx_plan *plan;
        assert_ok(
            pfx_plan_primitive(gpu, pfx_shader_primitive(), &(pfx_shader_desc){wgsl, 1}, &plan));
        assert_int_equal(pfx_vk_device_of(gpu)->compiler.is_started, !warm);
        pfx_destroy_plan(plan);
        close_watched(gpu);
    }
    assert_true(shelf.entries[shelf.count - 1].bytes > 300000);
}

static void either_callback_may_be_absent(void **state) {
    (void)state;
    assert_true(compiles((pfx_store){.get = get, .context = &shelf}, 1));
    assert_true(compiles((pfx_store){.put = put, .context = &shelf}, 1));
    assert_false(compiles((pfx_store){.get = get, .context = &shelf}, 1));
}

static void an_adopted_device_uses_the_store_beside_its_pipeline_cache(void **state) {
    (void)state;
    pfx_device *owner = open_watched((pfx_options){0});
    const pfx_vk_device *engine = pfx_vk_device_of(owner);
    pfx_vk_adopt_desc desc = {.get_instance_proc_addr = vkGetInstanceProcAddr,
                              .instance = engine->instance.handle,
                              .physical_device = engine->adapter.handle,
                              .device = engine->handle,
                              .options.store = store};
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    assert_int_equal(vkCreatePipelineCache(desc.device, &info, NULL, &desc.pipeline_cache), 0);
    for (int warm = 0; warm < 2; warm++) {
        pfx_device *gpu;
        pfx_plan *plan;
        assert_ok(pfx_vk_adopt(&desc, &gpu));
        pfx_vk_device_of(gpu)->vk.CreatePipelineCache = NULL;
        assert_ok(pfx_plan_reduce(gpu, &(pfx_reduce_desc){.capacity = 1}, &plan));
        assert_int_equal(pfx_vk_device_of(gpu)->compiler.is_started, !warm);
        pfx_destroy_plan(plan);
        close_watched(gpu);
    }
    vkDestroyPipelineCache(desc.device, desc.pipeline_cache, NULL);
    close_watched(owner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(opening_and_scanning_start_no_compiler_when_warm, empty_shelf),
        cmocka_unit_test_setup(the_driver_gets_its_own_data_back, empty_shelf),
        cmocka_unit_test_setup(an_entry_gains_the_data_that_the_driver_withheld, empty_shelf),
        cmocka_unit_test_setup(a_damaged_entry_is_rebuilt, empty_shelf),
        cmocka_unit_test_setup(a_stale_entry_is_rebuilt, empty_shelf),
        cmocka_unit_test_setup(a_long_entry_is_fetched_whole, empty_shelf),
        cmocka_unit_test_setup(either_callback_may_be_absent, empty_shelf),
        cmocka_unit_test_setup(an_adopted_device_uses_the_store_beside_its_pipeline_cache,
                               empty_shelf),
    };
    /* An open device keeps the driver and the compiler loaded, which saves most of the time. */
    pfx_device *other = NULL;
    (void)pfx_open(NULL, &other);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    pfx_close(other);
    return failures;
}
