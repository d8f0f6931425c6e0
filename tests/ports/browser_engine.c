/* An engine in a browser, built with Emscripten and without Asyncify, so that nothing can block. It
 * hands over its device, records a sort and a scan of the sorted keys into one pass, and checks the
 * sums when they arrive. browser.js starts it. */
#include <prefixa/errors.h>
#include <prefixa/webgpu.h>

#include <emscripten.h>
#include <stdio.h>
#include <webgpu/webgpu.h>

#define EXPORT __attribute__((used, visibility("default")))

enum { COUNT = 70001, BYTES = 4 * COUNT };

static WGPUDevice device;
static WGPUBuffer readable;
static pfx_device *gpu;

/* The page waits for a line that starts with one of these two words. */
static void report(pfx_status status) {
    if (status.code == PFX_OK)
        printf("passed on %s\n", pfx_device_report(gpu)->name);
    else
        printf("failed: %s\n", status.message);
}

static pfx_status check_sums(const uint32_t *sums) {
    if (!sums)
        return pfx_fail(PFX_ERROR_DRIVER, "the sums could not be mapped");
    for (uint32_t i = 0, sum = 0; i < COUNT; sum += ++i)
        if (sums[i] != sum)
            return pfx_fail(PFX_ERROR_DRIVER, "sum %u is %u, not %u", i, sums[i], sum);
    return PFX_SUCCESS;
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *one, void *other) {
    (void)status, (void)message, (void)one, (void)other;
    report(check_sums(wgpuBufferGetConstMappedRange(readable, 0, BYTES)));
    pfx_close(gpu);
}

static WGPUBuffer create_buffer(WGPUBufferUsage usage) {
    return wgpuDeviceCreateBuffer(
        device, &(WGPUBufferDescriptor){.usage = usage | WGPUBufferUsage_CopyDst, .size = BYTES});
}

static pfx_status record(WGPUComputePassEncoder pass, WGPUBuffer keys, WGPUBuffer sums) {
    pfx_status opened = pfx_open(NULL, &gpu);
    if (opened.code != PFX_ERROR_UNSUPPORTED)
        return pfx_fail(PFX_ERROR_DRIVER, "opening was not refused: %s", opened.message);
    PFX_TRY(pfx_wgpu_adopt(&(pfx_wgpu_adopt_desc){.device = device}, &gpu));

    pfx_range unsorted = pfx_wgpu_range(keys, 0, WGPU_WHOLE_SIZE);
    pfx_range sorted = pfx_wgpu_range(create_buffer(WGPUBufferUsage_Storage), 0, WGPU_WHOLE_SIZE);
    pfx_plan *sort = NULL, *scan = NULL;
    pfx_job *sorting = NULL, *scanning = NULL;
    PFX_TRY(pfx_plan_sort(gpu, &(pfx_sort_desc){.capacity = COUNT}, &sort));
    PFX_TRY(pfx_plan_scan(gpu, &(pfx_scan_desc){.capacity = COUNT}, &scan));
    PFX_TRY(pfx_bind(sort, &(pfx_buffers){.in = unsorted, .out = sorted}, &sorting));
    PFX_TRY(pfx_bind(scan, &(pfx_buffers){.in = sorted, .out = pfx_wgpu_range(sums, 0, BYTES)},
                     &scanning));
    PFX_TRY(pfx_wgpu_record(sorting, pass, COUNT));
    return pfx_wgpu_record(scanning, pass, COUNT);
}

static pfx_status submit_frame(void) {
    static uint32_t shuffled[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        shuffled[i] = i * 7919 % COUNT;
    WGPUQueue queue = wgpuDeviceGetQueue(device);
    WGPUBuffer keys = create_buffer(WGPUBufferUsage_Storage);
    WGPUBuffer sums = create_buffer(WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    readable = create_buffer(WGPUBufferUsage_MapRead);
    wgpuQueueWriteBuffer(queue, keys, 0, shuffled, BYTES);

    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
    PFX_TRY(record(pass, keys, sums));
    wgpuComputePassEncoderEnd(pass);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, sums, 0, readable, 0, BYTES);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuQueueSubmit(queue, 1, &commands);
    WGPUBufferMapCallbackInfo next = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                      .callback = on_mapped};
    wgpuBufferMapAsync(readable, WGPUMapMode_Read, 0, BYTES, next);
    return PFX_SUCCESS;
}

static void on_device(WGPURequestDeviceStatus outcome, WGPUDevice made, WGPUStringView message,
                      void *one, void *other) {
    (void)outcome, (void)message, (void)one, (void)other;
    device = made;
    pfx_status status = made ? submit_frame() : pfx_fail(PFX_ERROR_NO_DEVICE, "no device");
    if (status.code != PFX_OK)
        report(status);
}

static void on_adapter(WGPURequestAdapterStatus outcome, WGPUAdapter adapter,
                       WGPUStringView message, void *one, void *other) {
    (void)outcome, (void)message, (void)one, (void)other;
    WGPURequestDeviceCallbackInfo next = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                          .callback = on_device};
    if (adapter)
        wgpuAdapterRequestDevice(adapter, NULL, next);
    else
        report(pfx_fail(PFX_ERROR_NO_DEVICE, "no adapter"));
}

/* `linking` is JavaScript that joins emdawnwebgpu to the runtime. */
EXPORT void start(const char *linking) {
    emscripten_run_script(linking);
    WGPURequestAdapterCallbackInfo next = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                           .callback = on_adapter};
    wgpuInstanceRequestAdapter(wgpuCreateInstance(NULL), NULL, next);
}
