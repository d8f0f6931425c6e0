/* Exhaustion and loss beneath wgpu-native, at each point in turn. This program steps in front of
 * some functions of the system and of wgpu-native, and so puts the latter on a failing driver. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */
#include "failing_driver.h"
#include "runtime/webgpu/backend.h"
#include "webgpu_engine.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COUNT = 100 };

/* ---- In front of the system and wgpu-native ---- */

#define DECLARE_NEXT(function)                                                                     \
    __typeof__(function) *next;                                                                    \
    *(void **)&next = dlsym(RTLD_NEXT, #function)

/* wgpu-native gets this program in place of Vulkan's loader. */
void *dlopen(const char *file, int mode) {
    DECLARE_NEXT(dlopen);
    return next(file && strcmp(file, "libvulkan.so.1") == 0 ? NULL : file, mode);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL vkGetInstanceProcAddr(VkInstance instance,
                                                               const char *pName) {
    DECLARE_NEXT(vkGetInstanceProcAddr);
    return strcmp(pName, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)wrapped_GetDeviceProcAddr
                                                     : next(instance, pName);
}

static bool is_submitting;
static unsigned scopes_until_destruction; /* Strikes on reaching 0. */
static size_t finished, submitted;        /* Command buffers. */

WGPUCommandBuffer wgpuCommandEncoderFinish(WGPUCommandEncoder commandEncoder,
                                           const WGPUCommandBufferDescriptor *descriptor) {
    DECLARE_NEXT(wgpuCommandEncoderFinish);
    finished++;
    return next(commandEncoder, descriptor);
}

WGPUSubmissionIndex wgpuQueueSubmitForIndex(WGPUQueue queue, size_t commandCount,
                                            const WGPUCommandBuffer *commands) {
    DECLARE_NEXT(wgpuQueueSubmitForIndex);
    submitted++;
    is_submitting = true;
    WGPUSubmissionIndex index = next(queue, commandCount, commands);
    is_submitting = false;
    return index;
}

/* Every call of ours that can fail stands in a scope. */
void wgpuDevicePushErrorScope(WGPUDevice device, WGPUErrorFilter filter) {
    DECLARE_NEXT(wgpuDevicePushErrorScope);
    next(device, filter);
    if (filter == WGPUErrorFilter_Validation && scopes_until_destruction > 0 &&
        --scopes_until_destruction == 0)
        wgpuDeviceDestroy(device);
}

/* Where wgpu-native panics on any failure, before its caller can hear of it. */
static bool is_fatal(const char *function) {
    return is_submitting || strstr(function, "Semaphore") ||
           strcmp(function, "AllocateCommandBuffers") == 0 ||
           strcmp(function, "BeginCommandBuffer") == 0;
}

/* ---- The work ---- */

/* Sums a host array, and then times a sum. Whatever succeeds must be right. */
static pfx_status work(pfx_device *gpu) {
    uint32_t in[COUNT], sum = 0;
    for (uint32_t i = 0; i < COUNT; i++)
        in[i] = i + 1;
    pfx_reduce_desc desc = {.capacity = COUNT};
    pfx_status status = pfx_reduce(gpu, &desc, in, &sum, COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        assert_int_equal(in[i], i + 1);
    if (status.code != PFX_OK)
        return status;
    assert_int_equal(sum, COUNT * (COUNT + 1) / 2);

    pfx_buffer *buffers[2] = {NULL};
    pfx_plan *plan = NULL;
    pfx_job *job = NULL;
    double microseconds = 0;
    for (size_t i = 0; i < 2 && status.code == PFX_OK; i++)
        status = pfx_create_buffer(gpu, sizeof in, &buffers[i]);
    if (status.code == PFX_OK)
        status = pfx_plan_reduce(gpu, &desc, &plan);
    if (status.code == PFX_OK) {
        pfx_buffers ranges = {.in = pfx_buffer_range(buffers[0]),
                              .out = pfx_buffer_range(buffers[1])};
        status = pfx_bind(plan, &ranges, &job);
    }
    if (status.code == PFX_OK)
        status = pfx_time(job, COUNT, &microseconds, 1);
    pfx_destroy_job(job);
    pfx_destroy_plan(plan);
    pfx_destroy_buffer(buffers[0]);
    pfx_destroy_buffer(buffers[1]);
    return status;
}

static pfx_status open_gpu(pfx_device **gpu) {
    return pfx_open(&(pfx_open_desc){.backend = PFX_BACKEND_WEBGPU}, gpu);
}

/* After a lack of memory the device works. After a loss it stays lost. */
static void assert_keeps_its_word(pfx_device *gpu, pfx_status status) {
    if (status.code != PFX_OK && status.code != PFX_ERROR_MEMORY)
        assert_status(status, PFX_ERROR_DEVICE_LOST, "lost");
    if (gpu && status.code != PFX_OK)
        assert_status(work(gpu), status.code == PFX_ERROR_MEMORY ? PFX_OK : status.code, "");
}

static void close_struck_engine(engine *owner) {
    owner->unsubmitted = finished - submitted;
    assert_in_range(owner->unsubmitted, 0, 1);
    close_engine(owner);
}

/* ---- Tests ---- */

static void a_destroyed_device_gives_a_status(void **state) {
    (void)state;
    unsigned scope = 0;
    do {
        engine owner = open_engine(true);
        finished = submitted = 0;
        scopes_until_destruction = ++scope;
        pfx_device *gpu = NULL;
        pfx_status status = adopt_engine(&owner, &gpu);
        if (gpu)
            status = work(gpu);
        /* A loss after the last result has been read shows in the next call. */
        if (status.code == PFX_OK && scopes_until_destruction == 0)
            status = pfx_reduce(gpu, &(pfx_reduce_desc){0}, &scope, &(uint32_t){0}, 1);
        assert_status(status, scopes_until_destruction ? PFX_OK : PFX_ERROR_DEVICE_LOST, "");
        assert_keeps_its_word(gpu, status);
        pfx_close(gpu);
        close_struck_engine(&owner);
    } while (scopes_until_destruction == 0);
    scopes_until_destruction = 0;
    assert_in_range(scope, 20, UINT32_MAX);
}

static void run_out_of_memory_everywhere(bool adopts) {
    size_t call = 0, survived = 0;
    do {
        engine owner = adopts ? open_engine(true) : (engine){0};
        finished = submitted = 0;
        driver = (struct driver){
            .failing_call = ++call, .failure = VK_ERROR_OUT_OF_DEVICE_MEMORY, .spares = is_fatal};
        pfx_device *gpu = NULL;
        pfx_status status = adopts ? adopt_engine(&owner, &gpu) : open_gpu(&gpu);
        if (gpu)
            status = work(gpu);
        assert_true(driver.failed || status.code == PFX_OK);
        assert_keeps_its_word(gpu, status);
        survived += gpu && status.code == PFX_ERROR_MEMORY;
        pfx_close(gpu);
        if (adopts)
            close_struck_engine(&owner);
        /* wgpu-native 29 may keep the driver's device when it fails to make its own. */
        if (!strstr(status.message, "could not open the device"))
            assert_int_equal(driver.devices_destroyed, 1);
    } while (driver.failed);
    driver = (struct driver){0};
    assert_in_range(survived, 10, SIZE_MAX);
}

static void an_opened_device_runs_out_of_memory(void **state) {
    (void)state;
    run_out_of_memory_everywhere(false);
}

static void an_adopted_device_runs_out_of_memory(void **state) {
    (void)state;
    run_out_of_memory_everywhere(true);
}

/* wgpu-native also panics if a pool of descriptors reports a loss, which Vulkan does not allow. */
static bool is_fatal_when_lost(const char *function) {
    return is_fatal(function) || strcmp(function, "CreateDescriptorPool") == 0 ||
           strcmp(function, "AllocateDescriptorSets") == 0;
}

/* From then on the driver fails every submission and wait, so Prefixa must try none. */
static void a_loss_that_is_reported_in_time_gives_a_status(void **state) {
    (void)state;
    size_t call = 0;
    for (bool struck = true; struck;) {
        pfx_device *gpu = NULL;
        assert_ok(open_gpu(&gpu));
        WGPUDevice handle = pfx_wgpu_device_of(gpu)->handle;
        driver = (struct driver){
            .failing_call = ++call, .failure = VK_ERROR_DEVICE_LOST, .spares = is_fatal_when_lost};
        pfx_status status = work(gpu);
        assert_status(status, driver.failed ? PFX_ERROR_DEVICE_LOST : PFX_OK, "");
        assert_keeps_its_word(gpu, status);
        pfx_close(gpu);

        struck = driver.failed;
        driver = (struct driver){0};
        if (struck)
            wgpuDeviceRelease(handle);
    }
    assert_in_range(call, 20, SIZE_MAX);
}

static const char *only_function;

static bool is_another_function(const char *function) {
    return strcmp(function, only_function) != 0;
}

/* The exception that the docs state. When a release of wgpu-native fails this, take it out. */
static void wgpu_native_aborts_in_a_submit_or_a_wait(void **state) {
    (void)state;
    static const char *const functions[] = {"BeginCommandBuffer", "QueueSubmit", "WaitSemaphores"};
    for (size_t i = 0; i < PFX_COUNT(functions); i++) {
        pid_t child = fork();
        if (child == 0) {
            (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0});
            (void)fclose(stderr);
            only_function = functions[i];
            driver = (struct driver){.failing_call = 1,
                                     .failure = VK_ERROR_OUT_OF_DEVICE_MEMORY,
                                     .spares = is_another_function};
            pfx_device *gpu = NULL;
            _exit(open_gpu(&gpu).code);
        }
        int ending = 0;
        assert_int_equal(waitpid(child, &ending, 0), child);
        assert_true(WIFSIGNALED(ending) && WTERMSIG(ending) == SIGABRT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wgpu_native_aborts_in_a_submit_or_a_wait), /* Forks before any thread. */
        cmocka_unit_test(a_destroyed_device_gives_a_status),
        cmocka_unit_test(an_opened_device_runs_out_of_memory),
        cmocka_unit_test(an_adopted_device_runs_out_of_memory),
        cmocka_unit_test(a_loss_that_is_reported_in_time_gives_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
