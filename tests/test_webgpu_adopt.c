/* Opening and adopting WebGPU devices, recording into the caller's pass, and bad ranges. */
#include "webgpu_engine.h"

#include <malloc.h>
#include <pthread.h>

enum { CAPACITY = 70001, BYTES = 4 * CAPACITY };

/* An adopted device with a sum scan bound from `in`, which holds ones, to `out`. */
typedef struct scene {
    engine owner;
    pfx_device *gpu;
    pfx_plan *plan;
    pfx_job *job;
    WGPUBuffer in, out;
    uint32_t words[CAPACITY];
} scene;

static int set_up(void **state, bool fast) {
    scene *s = test_calloc(1, sizeof *s);
    s->owner = open_engine(fast);
    assert_ok(adopt_engine(&s->owner, &s->gpu));
    s->in = engine_buffer(&s->owner, ENGINE_USAGE, BYTES);
    s->out = engine_buffer(&s->owner, ENGINE_USAGE, BYTES);
    for (size_t i = 0; i < CAPACITY; i++)
        s->words[i] = 1;
    wgpuQueueWriteBuffer(s->owner.queue, s->in, 0, s->words, BYTES);
    assert_ok(pfx_plan_scan(s->gpu, &(pfx_scan_desc){.capacity = CAPACITY}, &s->plan));
    assert_ok(pfx_bind(s->plan, &(pfx_buffers){.in = whole(s->in), .out = whole(s->out)}, &s->job));
    *state = s;
    return 0;
}

static int set_up_fast(void **state) {
    return set_up(state, true);
}

static int set_up_plain(void **state) {
    return set_up(state, false);
}

static int tear_down(void **state) {
    scene *s = *state;
    pfx_destroy_job(s->job);
    pfx_destroy_plan(s->plan);
    pfx_close(s->gpu);
    wgpuBufferRelease(s->in);
    wgpuBufferRelease(s->out);
    close_engine(&s->owner);
    test_free(s);
    return 0;
}

typedef struct frame {
    WGPUCommandEncoder encoder;
    WGPUComputePassEncoder pass;
} frame;

static frame begin_frame(const engine *owner) {
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(owner->device, NULL);
    return (frame){encoder, wgpuCommandEncoderBeginComputePass(encoder, NULL)};
}

static void submit_frame(const engine *owner, frame recorded) {
    wgpuComputePassEncoderEnd(recorded.pass);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(recorded.encoder, NULL);
    wgpuQueueSubmit(owner->queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuComputePassEncoderRelease(recorded.pass);
    wgpuCommandEncoderRelease(recorded.encoder);
}

/* `out` counts up from 1 for `count` words, and the rest of it is still zero. */
static void assert_counting(scene *s, uint32_t count) {
    assert_ok(pfx_download(s->gpu, s->words, whole(s->out)));
    for (uint32_t i = 0; i < CAPACITY; i++)
        assert_int_equal(s->words[i], i < count ? i + 1 : 0);
}

static void reads_what_the_device_has(void **state) {
    const pfx_report *report = pfx_device_report(((scene *)*state)->gpu);
    assert_int_equal(report->backend, PFX_BACKEND_WEBGPU);
    assert_int_equal(report->granted.features,
                     PFX_FEATURE_SUBGROUPS | PFX_FEATURE_IMMEDIATES | PFX_FEATURE_TIMESTAMPS);
    assert_int_equal(report->granted.limits.workgroup_threads,
                     report->offered.limits.workgroup_threads);
}

static void reads_what_the_device_lacks(void **state) {
    scene *s = *state;
    const pfx_report *report = pfx_device_report(s->gpu);
    assert_int_equal(report->granted.features, ON_DAWN ? PFX_FEATURE_IMMEDIATES : 0);
    assert_true(report->offered.features & PFX_FEATURE_SUBGROUPS);
    assert_non_null(strstr(report->subgroups_note, "created without"));
    assert_int_equal(report->granted.limits.workgroup_threads, 256);
    assert_int_equal(report->granted.offset_alignment, 256);

    pfx_device *other = NULL;
    pfx_wgpu_adopt_desc desc = {
        .adapter = s->owner.adapter, .device = s->owner.device, .options.require = PFX_FEATURE_F16};
    assert_status(pfx_wgpu_adopt(&desc, &other), PFX_ERROR_UNSUPPORTED, "f16");
    assert_status(pfx_wgpu_adopt(NULL, &other), PFX_ERROR_ARGUMENT, "device");
    assert_null(other);
}

/* The second job reads what the first wrote, and the first runs again with another length. */
static void records_several_lengths_in_one_pass(void **state) {
    enum { LONG = 66000, SHORT = 259 };
    scene *s = *state;
    pfx_job *back = NULL;
    assert_ok(pfx_bind(s->plan, &(pfx_buffers){.in = whole(s->out), .out = whole(s->in)}, &back));
    frame recorded = begin_frame(&s->owner);
    assert_ok(pfx_wgpu_record(s->job, recorded.pass, LONG));
    assert_ok(pfx_wgpu_record(back, recorded.pass, SHORT));
    assert_ok(pfx_wgpu_record(s->job, recorded.pass, 0));
    assert_ok(pfx_wgpu_record(s->job, recorded.pass, SHORT));
    submit_frame(&s->owner, recorded);

    assert_ok(pfx_download(s->gpu, s->words, whole(s->out)));
    for (uint32_t i = 0; i < CAPACITY; i++) {
        uint32_t once = i < LONG ? i + 1 : 0;
        assert_int_equal(s->words[i], i < SHORT ? (i + 1) * (i + 2) * (i + 3) / 6 : once);
    }
    pfx_destroy_job(back);
}

/* An engine in a browser has only its device, and cannot block. wgpu-native needs the adapter. */
static void records_on_a_device_alone(void **state) {
    scene *s = *state;
    pfx_device *gpu = NULL;
    pfx_wgpu_adopt_desc desc = {.device = s->owner.device};
    if (!ON_DAWN) {
        assert_status(pfx_wgpu_adopt(&desc, &gpu), PFX_ERROR_ARGUMENT, "adapter");
        return;
    }
    for (uint32_t count = 30001; count < CAPACITY; count += 30000) {
        assert_ok(pfx_wgpu_adopt(&desc, &gpu));
        const pfx_report *report = pfx_device_report(gpu);
        assert_string_equal(report->name, pfx_device_report(s->gpu)->name);
        assert_int_equal(report->granted.features & PFX_FEATURE_SUBGROUPS, desc.options.require);
        assert_true(desc.options.require || strstr(report->subgroups_note, "require"));

        pfx_plan *plan = NULL;
        pfx_job *job = NULL;
        assert_ok(pfx_plan_scan(gpu, &(pfx_scan_desc){.capacity = CAPACITY}, &plan));
        assert_ok(pfx_bind(plan, &(pfx_buffers){.in = whole(s->in), .out = whole(s->out)}, &job));
        assert_status(pfx_run(job, count), PFX_ERROR_UNSUPPORTED, "instance");
        assert_status(pfx_download(gpu, s->words, whole(s->out)), PFX_ERROR_UNSUPPORTED,
                      "instance");
        frame recorded = begin_frame(&s->owner);
        assert_ok(pfx_wgpu_record(job, recorded.pass, count));
        submit_frame(&s->owner, recorded);
        pfx_destroy_job(job);
        pfx_destroy_plan(plan);
        pfx_close(gpu);
        assert_counting(s, count);
        desc.options.require = PFX_FEATURE_SUBGROUPS;
    }

    engine impatient = {.instance = wgpuCreateInstance(NULL)};
    engine_request_device(&impatient, false);
    assert_status(adopt_engine(&impatient, &gpu), PFX_ERROR_ARGUMENT, "TimedWaitAny");
    close_engine(&impatient);
}

typedef struct recorder {
    const pfx_job *job;
    frame recorded;
    uint32_t count;
    pfx_status status;
} recorder;

static void *record_often(void *context) {
    recorder *self = context;
    for (int i = 0; i < 20 && self->status.code == PFX_OK; i++)
        self->status = pfx_wgpu_record(self->job, self->recorded.pass, self->count);
    return NULL;
}

/* Each frame is longer than the one before, so each leaves its own count behind. */
static void threads_record_one_job_at_once(void **state) {
    scene *s = *state;
    recorder recorders[4];
    pthread_t threads[PFX_COUNT(recorders)];
    for (uint32_t i = 0; i < PFX_COUNT(recorders); i++) {
        recorders[i] = (recorder){s->job, begin_frame(&s->owner), .count = 7 + 9001 * i};
        assert_int_equal(pthread_create(&threads[i], NULL, record_often, &recorders[i]), 0);
    }
    for (size_t i = 0; i < PFX_COUNT(recorders); i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (size_t i = 0; i < PFX_COUNT(recorders); i++) {
        assert_ok(recorders[i].status);
        submit_frame(&s->owner, recorders[i].recorded);
        assert_counting(s, recorders[i].count);
    }
}

static void takes_its_count_from_the_gpu(void **state) {
    scene *s = *state;
    uint32_t count = 40003;
    WGPUBuffer counts = engine_buffer(&s->owner, ENGINE_USAGE, 16);
    pfx_buffers buffers = {
        .in = whole(s->in), .out = whole(s->out), .count_in = pfx_wgpu_range(counts, 12, 4)};
    pfx_job *job = NULL;
    assert_ok(pfx_bind(s->plan, &buffers, &job));
    frame recorded = begin_frame(&s->owner);
    assert_ok(pfx_wgpu_record(job, recorded.pass, CAPACITY));
    wgpuQueueWriteBuffer(s->owner.queue, counts, 12, &count, 4);
    submit_frame(&s->owner, recorded);
    assert_counting(s, count);
    pfx_destroy_job(job);
    wgpuBufferRelease(counts);
}

static void a_refused_recording_leaves_the_pass_valid(void **state) {
    scene *s = *state;
    frame recorded = begin_frame(&s->owner);
    assert_int_not_equal(pfx_wgpu_record(s->job, recorded.pass, CAPACITY + 1).code, PFX_OK);
    assert_status(pfx_wgpu_record(NULL, recorded.pass, 1), PFX_ERROR_ARGUMENT, "job");
    assert_status(pfx_wgpu_record(s->job, NULL, 1), PFX_ERROR_ARGUMENT, "pass");
    assert_ok(pfx_wgpu_record(s->job, recorded.pass, 5));
    submit_frame(&s->owner, recorded);
    assert_counting(s, 5);
}

/* Binding, uploading and downloading must each refuse `range`, with `words` in the message. */
static void assert_refused(scene *s, pfx_range range, const char *words) {
    pfx_job *job = NULL;
    assert_status(pfx_bind(s->plan, &(pfx_buffers){.in = whole(s->in), .out = range}, &job),
                  PFX_ERROR_ARGUMENT, words);
    assert_status(pfx_upload(s->gpu, range, s->words), PFX_ERROR_ARGUMENT, words);
    assert_status(pfx_download(s->gpu, s->words, range), PFX_ERROR_ARGUMENT, words);
    assert_null(job);
}

static void refuses_bad_ranges(void **state) {
    scene *s = *state;
    assert_refused(s, pfx_wgpu_range(s->out, 256, BYTES), "past the end");
    assert_refused(s, pfx_wgpu_range(s->out, 1ULL << 40, 256), "past the end");

    WGPUBuffer vertices = engine_buffer(&s->owner, WGPUBufferUsage_Vertex, BYTES);
    assert_refused(s, whole(vertices), "WGPUBufferUsage_");
    wgpuBufferRelease(vertices);

    WGPUBuffer destroyed = engine_buffer(&s->owner, ENGINE_USAGE, BYTES);
    wgpuBufferDestroy(destroyed);
    if (ON_DAWN) { /* As the standard has it, only a submission finds that out. */
        assert_status(pfx_upload(s->gpu, whole(destroyed), s->words), PFX_ERROR_ARGUMENT,
                      "destroyed");
        assert_status(pfx_download(s->gpu, s->words, whole(destroyed)), PFX_ERROR_ARGUMENT,
                      "destroyed");
    } else {
        assert_refused(s, whole(destroyed), "destroyed");
    }
    wgpuBufferRelease(destroyed);

    assert_ok(pfx_run(s->job, CAPACITY));
    assert_counting(s, CAPACITY);
}

/* Within one instance, WebGPU's own validation tells. */
static void refuses_a_buffer_of_another_device(void **state) {
    scene *s = *state;
    engine other = s->owner;
    engine_request_device(&other, false);
    WGPUBuffer buffer = engine_buffer(&other, ENGINE_USAGE, BYTES);
    assert_refused(s, whole(buffer), "Device");
    assert_counting(s, 0);
    wgpuBufferRelease(buffer);
    engine_release_device(&other);
}

/* A software driver's buffers are among these. */
static size_t allocated_bytes(void) {
#ifdef __GLIBC__
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

/* A count on the GPU gives each job constants to upload. */
static void binding_without_submitting_does_not_grow_the_process(void **state) {
    scene *s = *state;
    pfx_buffers buffers = {.in = whole(s->in), .out = whole(s->out), .count_in = whole(s->in)};
    size_t settled = allocated_bytes();
    if (settled < BYTES) {
        print_message("Left out: the allocator is not glibc's, or a sanitizer has replaced it.\n");
        skip();
    }
    for (size_t i = 0; i < 12000; i++) {
        if (i == 2000)
            settled = allocated_bytes();
        pfx_job *job = NULL;
        assert_ok(pfx_bind(s->plan, &buffers, &job));
        pfx_destroy_job(job);
    }
    assert_in_range(allocated_bytes(), 0, settled + (8 << 20));
}

static void refuses_a_buffer_destroyed_after_binding(void **state) {
    scene *s = *state;
    double microseconds = 0;
    wgpuBufferDestroy(s->in);
    assert_status(pfx_run(s->job, 10), PFX_ERROR_ARGUMENT, "destroyed");
    assert_status(pfx_time(s->job, 10, &microseconds, 1), PFX_ERROR_ARGUMENT, "destroyed");
    assert_counting(s, 0);
}

/* Only a submission needs it unmapped, so an engine may bind first and fill it afterwards. */
static void binding_leaves_a_buffer_mapped(void **state) {
    scene *s = *state;
    WGPUBufferDescriptor desc = {.usage = ENGINE_USAGE, .size = BYTES, .mappedAtCreation = true};
    WGPUBuffer in = wgpuDeviceCreateBuffer(s->owner.device, &desc);
    pfx_job *job = NULL;
    assert_ok(pfx_bind(s->plan, &(pfx_buffers){.in = whole(in), .out = whole(s->out)}, &job));
    memcpy(wgpuBufferGetMappedRange(in, 0, BYTES), s->words, BYTES);
    wgpuBufferUnmap(in);
    assert_ok(pfx_run(job, 10));
    assert_counting(s, 10);
    pfx_destroy_job(job);
    wgpuBufferRelease(in);
}

static void times_each_execution(void **state) {
    scene *s = *state;
    double microseconds[3] = {0};
    assert_ok(pfx_time(s->job, CAPACITY, microseconds, 3));
    for (size_t i = 0; i < 3; i++)
        assert_true(microseconds[i] > 0);
    assert_counting(s, CAPACITY);
}

static void reports_a_lost_device(void **state) {
    scene *s = *state;
    wgpuDeviceDestroy(s->owner.device);
    pfx_device *again = NULL;
    pfx_buffer *buffer = NULL;
    pfx_plan *plan = NULL;
    pfx_job *job = NULL;
    pfx_status statuses[] = {
        pfx_run(s->job, 10),
        pfx_upload(s->gpu, whole(s->in), s->words),
        pfx_download(s->gpu, s->words, whole(s->out)),
        pfx_create_buffer(s->gpu, 4, &buffer),
        pfx_plan_reduce(s->gpu, &(pfx_reduce_desc){.op = PFX_XOR, .capacity = 10}, &plan),
        pfx_bind(s->plan, &(pfx_buffers){.in = whole(s->in), .out = whole(s->out)}, &job),
        pfx_scan(s->gpu, &(pfx_scan_desc){0}, s->words, s->words, 10),
        adopt_engine(&s->owner, &again),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof statuses[0]; i++)
        assert_status(statuses[i], PFX_ERROR_DEVICE_LOST, "lost");
}

static void opens_with_all_that_is_offered(void **state) {
    (void)state;
    pfx_report listed;
    size_t count = 0;
    assert_ok(pfx_list_devices(PFX_BACKEND_WEBGPU, &listed, 1, &count));
    assert_true(count > 0);

    pfx_device *gpu = NULL;
    pfx_open_desc desc = {.backend = PFX_BACKEND_WEBGPU, .device = listed.name};
    assert_ok(pfx_open(&desc, &gpu));
    const pfx_report *report = pfx_device_report(gpu);
    assert_string_equal(report->name, listed.name);
    assert_int_equal(report->granted.features, listed.offered.features);
    assert_false(report->granted.features & PFX_FEATURE_F64);
    assert_memory_equal(&report->granted.limits, &listed.offered.limits, sizeof(pfx_limits));
    pfx_close(gpu);

    desc.device = "no such adapter";
    assert_status(pfx_open(&desc, &gpu), PFX_ERROR_NO_DEVICE, listed.name);
    desc = (pfx_open_desc){.backend = PFX_BACKEND_WEBGPU, .options.require = PFX_FEATURE_F64};
    assert_status(pfx_open(&desc, &gpu), PFX_ERROR_UNSUPPORTED, "f64");
}

#define ON(kind, test)                                                                             \
    { #test " (" #kind ")", test, set_up_##kind, tear_down, NULL }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opens_with_all_that_is_offered),
        ON(fast, reads_what_the_device_has),
        ON(plain, reads_what_the_device_lacks),
        ON(fast, records_several_lengths_in_one_pass),
        ON(plain, records_several_lengths_in_one_pass),
        ON(fast, records_on_a_device_alone),
        ON(fast, threads_record_one_job_at_once),
        ON(plain, threads_record_one_job_at_once),
        ON(fast, takes_its_count_from_the_gpu),
        ON(plain, takes_its_count_from_the_gpu),
        ON(fast, a_refused_recording_leaves_the_pass_valid),
        ON(plain, refuses_bad_ranges),
        ON(plain, refuses_a_buffer_of_another_device),
        ON(fast, refuses_a_buffer_destroyed_after_binding),
        ON(fast, binding_leaves_a_buffer_mapped),
        ON(plain, binding_without_submitting_does_not_grow_the_process),
        ON(fast, times_each_execution),
        ON(plain, reports_a_lost_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
