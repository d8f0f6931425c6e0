/* A driver that fails, is lost or misreports, played by wrapping the real one. */
#include "failing_driver.h"
#include "watched_device.h"

#include <prefixa/vulkan.h>

static uint32_t false_lanes; /* Reported in place of the truth, unless 0. */

static VKAPI_ATTR void VKAPI_CALL wrapped_GetPhysicalDeviceProperties2(
    VkPhysicalDevice adapter, VkPhysicalDeviceProperties2 *properties) {
    vkGetPhysicalDeviceProperties2(adapter, properties);
    VkBaseOutStructure base;
    for (void *link = properties; link && false_lanes; link = base.pNext) {
        memcpy(&base, link, sizeof base);
        if (base.sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES) {
            VkPhysicalDeviceSubgroupSizeControlProperties *sizes = link;
            sizes->minSubgroupSize = false_lanes;
            sizes->maxSubgroupSize = false_lanes;
            sizes->requiredSubgroupSizeStages = 0;
        }
    }
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_function(VkInstance instance,
                                                             const char *wanted) {
    OFFER(GetDeviceProcAddr, )
    OFFER(GetPhysicalDeviceProperties2, )
    return vkGetInstanceProcAddr(instance, wanted);
}

static pfx_status open_wrapped(pfx_options options, pfx_device **gpu) {
    pfx_hooks hooks = {.on_validation = complain,
                       .vk_get_instance_proc_addr = (void (*)(void))get_function};
    return pfx_open_with_hooks(&(pfx_open_desc){PFX_BACKEND_VULKAN, NULL, options}, &hooks, gpu);
}

static const pfx_options plain = {.disable = PFX_FEATURE_SUBGROUPS};

/* In three pieces. */
static pfx_status add_up(pfx_device *gpu) {
    uint32_t sum = 0;
    PFX_TRY(pfx_set_tuning(gpu, "host.piece=2"));
    PFX_TRY(pfx_reduce(gpu, &(pfx_reduce_desc){0}, (uint32_t[]){1, 2, 4, 8, 16}, &sum, 5));
    assert_int_equal(sum, 31);
    return PFX_SUCCESS;
}

/* A total of nothing, which is all that it takes to go through the calls. */
static pfx_status time_a_job(pfx_device *gpu) {
    pfx_buffer *words = NULL;
    pfx_plan *plan = NULL;
    pfx_job *job = NULL;
    pfx_status status = pfx_create_buffer(gpu, 512, &words);
    if (status.code == PFX_OK)
        status =
            pfx_plan_reduce(gpu, &(pfx_reduce_desc){.capacity = 1, .shared_buffer = true}, &plan);
    pfx_range range = pfx_buffer_range(words);
    if (status.code == PFX_OK)
        status = pfx_bind(
            plan, &(pfx_buffers){.in = pfx_slice(range, 0, 4), .out = pfx_slice(range, 256, 4)},
            &job);
    if (status.code == PFX_OK)
        status = pfx_time(job, 0, &(double){0}, 1);
    pfx_destroy_job(job);
    pfx_destroy_plan(plan);
    pfx_destroy_buffer(words);
    return status;
}

static pfx_status work(pfx_device *gpu) {
    PFX_TRY(add_up(gpu));
    return time_a_job(gpu);
}

static bool cannot_report_loss(const char *function) {
    return strcmp(function, "QueueSubmit") != 0 && strcmp(function, "WaitForFences") != 0;
}

static void every_failed_call_gives_a_status_and_leaks_nothing(void **state) {
    VkResult failure = *(VkResult *)*state;
    bool loses = failure == VK_ERROR_DEVICE_LOST;
    /* A second device keeps the driver and the compiler loaded, which saves most of the time. */
    pfx_device *other = open_watched((pfx_options){0});
    size_t failing = 0;
    do {
        driver = (struct driver){.failing_call = ++failing,
                                 .failure = failure,
                                 .spares = loses ? cannot_report_loss : NULL};
        pfx_device *gpu = NULL;
        pfx_status status = open_wrapped(plain, &gpu);
        if (gpu)
            status = work(gpu);
        if (!driver.failed)
            assert_ok(status);
        else if (loses)
            assert_status(status, PFX_ERROR_DEVICE_LOST, "lost");
        else
            assert_status(status, PFX_ERROR_MEMORY, "out of host memory");

        if (gpu && driver.failed)
            assert_status(work(gpu), loses ? PFX_ERROR_DEVICE_LOST : PFX_OK, "");
        close_watched(gpu);
    } while (driver.failed);
    assert_in_range(failing, loses ? 6 : 30, SIZE_MAX);
    close_watched(other);
}

static void a_lost_device_stays_lost(void **state) {
    (void)state;
    for (int silently = 0; silently < 2; silently++) {
        driver = (struct driver){.failure = VK_ERROR_DEVICE_LOST};
        pfx_device *gpu = NULL;
        assert_ok(open_wrapped(plain, &gpu));
        assert_ok(add_up(gpu));

        uint32_t words[] = {1, 2};
        assert_ok(pfx_reduce(gpu, &(pfx_reduce_desc){0}, words, words, 2));
        driver.drops_work = silently;
        driver.failing_call = silently ? 0 : driver.calls + 3; /* The submission. */
        assert_status(pfx_reduce(gpu, &(pfx_reduce_desc){0}, words, words, 2),
                      PFX_ERROR_DEVICE_LOST, "open it again");
        assert_int_equal(words[0], 3);
        driver.drops_work = false;
        assert_status(add_up(gpu), PFX_ERROR_DEVICE_LOST, "lost");
        close_watched(gpu);
    }
}

static void a_warm_call_is_one_submission_and_creates_nothing(void **state) {
    (void)state;
    driver = (struct driver){0};
    pfx_device *gpu = NULL;
    assert_ok(open_wrapped(plain, &gpu));
    uint32_t *words = scrambled_words(1000);
    for (uint32_t round = 0; round < 2; round++) {
        driver = (struct driver){0};
        assert_ok(pfx_scan(gpu, &(pfx_scan_desc){.initial = &round}, words, words, 999 + round));
    }
    assert_int_equal(driver.submissions, 1);
    assert_int_equal(driver.calls, 4); /* Begin and end the commands, submit, wait. */
    free(words);
    close_watched(gpu);
}

static void a_false_subgroup_width_is_found_out(void **state) {
    (void)state;
    driver = (struct driver){0};
    pfx_device *gpu = NULL;
    assert_ok(open_wrapped((pfx_options){.require = PFX_FEATURE_SUBGROUPS}, &gpu));
    uint32_t false_width = 2 * pfx_device_report(gpu)->offered.subgroup_max;
    close_watched(gpu);

    false_lanes = false_width;
    assert_status(open_wrapped((pfx_options){.require = PFX_FEATURE_SUBGROUPS}, &gpu),
                  PFX_ERROR_UNSUPPORTED, "test kernel");
    assert_ok(open_wrapped((pfx_options){0}, &gpu));
    const pfx_report *report = pfx_device_report(gpu);
    assert_int_equal(report->granted.features & PFX_FEATURE_SUBGROUPS, 0);
    assert_non_null(strstr(report->subgroups_note, "it saw"));
    false_lanes = 0;
    assert_ok(add_up(gpu));
    close_watched(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_failed_call_gives_a_status_and_leaks_nothing,
                                  &(VkResult){VK_ERROR_OUT_OF_HOST_MEMORY}),
        cmocka_unit_test_prestate(every_failed_call_gives_a_status_and_leaks_nothing,
                                  &(VkResult){VK_ERROR_DEVICE_LOST}),
        cmocka_unit_test(a_lost_device_stays_lost),
        cmocka_unit_test(a_warm_call_is_one_submission_and_creates_nothing),
        cmocka_unit_test(a_false_subgroup_width_is_found_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
