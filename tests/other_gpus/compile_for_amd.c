/* AMD's shader compiler takes the variants of every kernel, and spills no register to memory.
 *
 *   compile_for_amd FAMILY [PRIMITIVE [TUNING]]
 *
 * Mesa's driver RADV plays a GPU of a family such as navi21, with no hardware. It can compile but
 * has no memory, so this sets up only the part of a pfx_device that makes pipelines. */
#include "../variants.h"
#include "core/base/numbers.h"
#include "runtime/vulkan/device.h"

#include <inttypes.h>

static pfx_vk_device amd;
static const char *only, *tuning;
static uint64_t spilling_kernels, most_registers, most_parked;

static VKAPI_ATTR VkResult VKAPI_CALL create_with_statistics(
    VkDevice device, VkPipelineCache cache, uint32_t count, const VkComputePipelineCreateInfo *info,
    const VkAllocationCallbacks *allocator, VkPipeline *pipeline) {
    assert_int_equal(count, 1);
    VkComputePipelineCreateInfo watched = *info;
    watched.flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    return vkCreateComputePipelines(device, cache, count, &watched, allocator, pipeline);
}

static void create_device(void) {
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .pipelineExecutableInfo = VK_TRUE};
    pfx_vk_feature_chain features;
    pfx_vk_write_features(amd.enabled, &features);
    pfx_vk_chain(&features.head, &statistics);
    const char *extensions[] = {"VK_KHR_shader_float16_int8", "VK_EXT_subgroup_size_control",
                                "VK_KHR_pipeline_executable_properties"};
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = amd.adapter.queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features.head,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = PFX_COUNT(extensions),
                               .ppEnabledExtensionNames = extensions};
    assert_int_equal(vkCreateDevice(amd.adapter.handle, &info, NULL, &amd.handle), VK_SUCCESS);
    assert_ok(pfx_vk_load_device(&amd.vk, amd.handle));
    amd.vk.CreateComputePipelines = create_with_statistics;
}

static pfx_target open_amd(void) {
    pfx_report *report = &amd.base.report;
    assert_ok(pfx_vk_create_instance(&amd.vk, &(pfx_hooks){0}, &amd.instance));
    assert_ok(pfx_vk_choose_adapter(&amd.vk, amd.instance.handle, "Null hardware", &amd.adapter));
    amd.enabled = amd.adapter.features;
    assert_ok(pfx_vk_grant(&amd.adapter, amd.enabled, false, &(pfx_options){0}, report));
    create_device();
    print_message("%s, %s, %u lanes\n", report->name, report->driver, report->granted.subgroup_min);

    pfx_target target = {.dialect = PFX_DIALECT_GLSL,
                         .kind = PFX_DEVICE_DISCRETE,
                         .vendor = report->vendor,
                         .granted = report->granted,
                         .tuning = tuning};
    target.granted.limits.buffer_bytes = target.granted.limits.binding_bytes = 1U << 31;
    return target;
}

static uint64_t statistic(const pfx_pipeline *pipeline, const char *name) {
    VkPipelineExecutableInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                        .pipeline = ((const pfx_vk_pipeline *)pipeline)->handle};
    VkPipelineExecutableStatisticKHR all[64];
    uint32_t count = PFX_COUNT(all);
    for (uint32_t i = 0; i < count; i++)
        all[i] = (VkPipelineExecutableStatisticKHR){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
    PFN_vkGetPipelineExecutableStatisticsKHR get =
        (PFN_vkGetPipelineExecutableStatisticsKHR)vkGetDeviceProcAddr(
            amd.handle, "vkGetPipelineExecutableStatisticsKHR");
    assert_int_equal(get(amd.handle, &info, &count, all), VK_SUCCESS);
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(all[i].name, name) == 0)
            return all[i].value.u64;
    fail_msg("RADV has no statistic \"%s\"", name);
    return 0;
}

/* Scratch is a thread's private memory. It holds both spilled registers and arrays that never got
 * any. Scalar registers that run out are parked in the lanes of vector registers, and one of those
 * may go to that. */
static void compile(void *context, const pfx_kernel *kernel, const char *variant) {
    (void)context;
    pfx_pipeline *pipeline = NULL;
    pfx_status status = pfx_vk_create_pipeline(&amd.base, kernel, &pipeline);
    if (status.code != PFX_OK)
        fail_msg("%s, in %s: %s", kernel->label, variant, status.message);
    uint64_t spilled = statistic(pipeline, "Spilled VGPRs");
    uint64_t scratch = statistic(pipeline, "Scratch size");
    uint64_t parked = statistic(pipeline, "Spilled SGPRs");
    if (spilled || scratch || parked > amd.base.report.granted.subgroup_min) {
        print_error("%s, in %s: spills %" PRIu64 " vector and %" PRIu64
                    " scalar registers, and has %" PRIu64 " bytes of scratch\n",
                    kernel->label, variant, spilled, parked, scratch);
        spilling_kernels++;
    }
    most_parked = pfx_max(most_parked, parked);
    most_registers = pfx_max(most_registers, statistic(pipeline, "VGPRs"));
    pfx_vk_destroy_pipeline(&amd.base, pipeline);
}

static void no_kernel_spills(void **state) {
    (void)state;
    sweep_variants((sweep){.target = open_amd(), .visit = compile}, only);
    print_message("At most %" PRIu64 " vector registers, and %" PRIu64 " scalar ones parked.\n",
                  most_registers, most_parked);
    pfx_stop_compiler(&amd.compiler);
    vkDestroyDevice(amd.handle, NULL);
    pfx_vk_destroy_instance(&amd.vk, &amd.instance);
    assert_int_equal(spilling_kernels, 0);
}

int main(int count, char **arguments) {
    if (count < 2 || setenv("RADV_FORCE_FAMILY", arguments[1], 1) != 0 ||
        setenv("RADV_DEBUG", "nocache", 1) != 0)
        return 2;
    only = arguments[2];
    tuning = only ? arguments[3] : NULL;
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_kernel_spills)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
