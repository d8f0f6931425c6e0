/* On a driver that cuts loops short, every primitive is right or says so. On any other it is right.
 *
 * The caller's WGSL here has both extra buffers, which leaves most kernels no binding to spare. */
#include "watched_device.h"

enum { COUNT = 5000, LONG_TRIPS = 9000 };

/* `spin` gives 0, unless its loop was cut. */
#define SPIN                                                                                       \
    "var<uniform> trips: u32;\n"                                                                   \
    "var<storage, read> up: array<u32>;\n"                                                         \
    "var<storage, read> down: array<u32>;\n"                                                       \
    "fn spin() -> u32 {\n"                                                                         \
    "    var sum = 0u;\n"                                                                          \
    "    for (var trip = 0u; trip < trips; trip++) { sum += up[0]; }\n"                            \
    "    return sum - trips * down[0];\n"                                                          \
    "}\n"

static const char sums[] = SPIN "alias T = u32;\n"
                                "fn identity() -> T { return 0u; }\n"
                                "fn combine(a: T, b: T) -> T { return a + b + spin(); }\n";
static const char odds[] =
    SPIN "fn keep(x: u32, index: u32) -> bool { return x % 2u == 1u && spin() == 0u; }\n";

static const uint32_t step = 3;
static uint32_t in[COUNT], marks[COUNT], out[COUNT], expected[COUNT];

typedef pfx_status (*host_call)(pfx_device *gpu, pfx_arrays arrays);

static pfx_status reduce(pfx_device *gpu, pfx_arrays arrays) {
    return pfx_reduce_arrays(gpu, &(pfx_reduce_desc){.wgsl = sums}, &arrays, COUNT);
}

static pfx_status scan(pfx_device *gpu, pfx_arrays arrays) {
    return pfx_scan_arrays(gpu, &(pfx_scan_desc){.wgsl = sums}, &arrays, COUNT);
}

static pfx_status partition(pfx_device *gpu, pfx_arrays arrays) {
    static uint32_t rejected[COUNT], kept;
    arrays.rejected = rejected;
    arrays.count_out = &kept;
    return pfx_select_arrays(gpu, &(pfx_select_desc){odds, .partition = true}, &arrays, COUNT);
}

static pfx_status reduce_by_key(pfx_device *gpu, pfx_arrays arrays) {
    static uint32_t keys[COUNT], runs;
    arrays.keys_in = marks;
    arrays.keys_out = keys;
    arrays.count_out = &runs;
    pfx_segmented_desc desc = {.wgsl = sums, .by = PFX_BY_KEYS};
    return pfx_segmented_reduce_arrays(gpu, &desc, &arrays, COUNT);
}

static pfx_status scan_by_offsets(pfx_device *gpu, pfx_arrays arrays) {
    arrays.offsets = (const uint32_t[]){0, 7, COUNT};
    arrays.segment_count = 2;
    return pfx_segmented_scan_arrays(gpu, &(pfx_segmented_desc){.wgsl = sums}, &arrays, COUNT);
}

static pfx_status scan_down(pfx_device *gpu, pfx_arrays arrays) {
    arrays.events = marks;
    return pfx_scan_down_arrays(gpu, &(pfx_scan_down_desc){.wgsl = sums}, &arrays, COUNT);
}

static pfx_status call_with(host_call call, pfx_device *gpu, uint32_t trips) {
    memset(out, 0, sizeof out);
    return call(gpu, (pfx_arrays){.in = in,
                                  .out = out,
                                  .params = {&trips, sizeof trips},
                                  .extra = {{&step, sizeof step}, {&step, sizeof step}}});
}

/* The same job runs three times, so the last shows whether a cut run left anything behind. */
static void try_host_call(pfx_device *gpu, host_call call) {
    assert_ok(call_with(call, gpu, 0));
    memcpy(expected, out, sizeof out);
    pfx_status status = call_with(call, gpu, LONG_TRIPS);
    if (status.code == PFX_OK)
        assert_memory_equal(out, expected, sizeof out);
    else
        assert_status(status, PFX_ERROR_DRIVER, "limit on loops");
    assert_ok(call_with(call, gpu, 1));
    assert_memory_equal(out, expected, sizeof out);
}

static pfx_range filled(pfx_device *gpu, const void *data, size_t bytes, pfx_buffer **buffer) {
    assert_ok(pfx_create_buffer(gpu, bytes, buffer));
    assert_ok(pfx_upload(gpu, pfx_buffer_range(*buffer), data));
    return pfx_buffer_range(*buffer);
}

/* The count is clamped too, to show that the two bits go together. */
static void try_job(pfx_device *gpu) {
    const uint32_t too_many = COUNT + 1;
    pfx_buffer *owned[6];
    pfx_buffers buffers = {.in = filled(gpu, in, sizeof in, &owned[0]),
                           .out = filled(gpu, in, sizeof in, &owned[1]),
                           .count_in = filled(gpu, &too_many, 4, &owned[2]),
                           .status = filled(gpu, in, 4, &owned[3]),
                           .params = filled(gpu, in, 4, &owned[4])};
    buffers.extra[0] = buffers.extra[1] = filled(gpu, &step, 4, &owned[5]);
    pfx_plan *plan = NULL;
    pfx_job *job = NULL;
    assert_ok(pfx_plan_scan(gpu, &(pfx_scan_desc){.wgsl = sums, .capacity = COUNT}, &plan));
    assert_ok(pfx_bind(plan, &buffers, &job));

    const uint32_t trips[] = {LONG_TRIPS, 1};
    for (size_t i = 0; i < PFX_COUNT(trips); i++) {
        uint32_t word = 0;
        double microseconds[2];
        assert_ok(pfx_upload(gpu, buffers.params, &trips[i]));
        pfx_status ran = pfx_run(job, COUNT);
        assert_ok(pfx_download(gpu, &word, buffers.status));
        assert_ok(pfx_download(gpu, out, buffers.out));
        bool was_cut = trips[i] == LONG_TRIPS && ran.code != PFX_OK;
        assert_status(ran, was_cut ? PFX_ERROR_DRIVER : PFX_OK, was_cut ? "limit on loops" : "");
        assert_int_equal(word, PFX_STATUS_COUNT_CLAMPED | (was_cut ? PFX_STATUS_LOOP_LIMIT : 0));
        if (!was_cut)
            assert_sums(in, out, COUNT, 0);
        assert_status(pfx_time(job, COUNT, microseconds, 2), ran.code, ran.message);
    }
    pfx_destroy_job(job);
    pfx_destroy_plan(plan);
    for (size_t i = 0; i < PFX_COUNT(owned); i++)
        pfx_destroy_buffer(owned[i]);
}

static void try_backend(pfx_backend backend, const host_call *calls, size_t count) {
    pfx_device *gpu = NULL;
    pfx_open_desc desc = {backend,
                          .options = {.disable = PFX_FEATURE_SUBGROUPS, .min_limits = true}};
    pfx_status opened = pfx_open_with_hooks(&desc, &(pfx_hooks){.on_validation = complain}, &gpu);
    if (strstr(opened.message, "was built without"))
        skip();
    assert_ok(opened);
    for (uint32_t i = 0; i < COUNT; i++) {
        in[i] = i * i + i / 3;
        marks[i] = i % 100 < 60 ? PFX_OPEN : PFX_CLOSE;
    }
    for (size_t i = 0; i < count; i++)
        try_host_call(gpu, calls[i]);
    try_job(gpu);
    close_watched(gpu);
}

static void cut_loops_are_reported_on_vulkan(void **state) {
    (void)state;
    const host_call calls[] = {reduce, scan, partition, reduce_by_key, scan_by_offsets, scan_down};
    try_backend(PFX_BACKEND_VULKAN, calls, PFX_COUNT(calls));
}

static void cut_loops_are_reported_on_webgpu(void **state) {
    (void)state;
    const host_call calls[] = {scan};
    try_backend(PFX_BACKEND_WEBGPU, calls, PFX_COUNT(calls));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cut_loops_are_reported_on_vulkan),
        cmocka_unit_test(cut_loops_are_reported_on_webgpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
