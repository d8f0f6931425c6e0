/* Devices, plans, buffers and jobs may go in any order, and the library knows its own buffers. */
#include "watched_device.h"

#include <prefixa/webgpu.h>
#ifdef PFX_HAS_VULKAN
#include <prefixa/vulkan.h>
#endif

enum { COUNT = 3000, BYTES = 4 * COUNT };

typedef enum object { DEVICE, PLAN, BUFFER, JOB, OBJECTS } object;

/* Each is NULL once it is destroyed. */
typedef struct scene {
    pfx_device *gpu;
    pfx_plan *plan;
    pfx_buffer *buffer;
    pfx_job *job;
} scene;

static pfx_device *open_on(void **state) {
    pfx_device *gpu = NULL;
    pfx_open_desc desc = {*(pfx_backend *)*state, .options.disable = PFX_FEATURE_SUBGROUPS};
    pfx_status opened = pfx_open_with_hooks(&desc, &(pfx_hooks){.on_validation = complain}, &gpu);
    if (strstr(opened.message, "was built without"))
        skip();
    assert_ok(opened);
    return gpu;
}

/* A shader of one line compiles quickly enough to be planned on many devices. */
static scene set_scene(void **state) {
    static const pfx_shader_desc adder = {
        "@group(0) @binding(1) var<storage, read_write> sums: array<u32>;\n"
        "@compute @workgroup_size(1) fn main() { sums[0] += 1u; }",
        1};
    scene s = {.gpu = open_on(state)};
    assert_ok(pfx_plan_primitive(s.gpu, pfx_shader_primitive(), &adder, &s.plan));
    assert_ok(pfx_create_buffer(s.gpu, BYTES, &s.buffer));
    assert_ok(pfx_bind(s.plan, &(pfx_buffers){.out = pfx_buffer_range(s.buffer)}, &s.job));
    return s;
}

static void destroy(scene *s, object which) {
    if (which == DEVICE) {
        close_watched(s->gpu);
        s->gpu = NULL;
    } else if (which == PLAN) {
        pfx_destroy_plan(s->plan);
        s->plan = NULL;
    } else if (which == BUFFER) {
        pfx_destroy_buffer(s->buffer);
        s->buffer = NULL;
    } else {
        pfx_destroy_job(s->job);
        s->job = NULL;
    }
}

static void use_what_is_left(const scene *s) {
    pfx_job *another = NULL;
    if (s->plan && !s->gpu)
        assert_status(pfx_bind(s->plan, &(pfx_buffers){0}, &another), PFX_ERROR_ARGUMENT, "closed");
    if (!s->job)
        return;
    if (s->gpu && s->buffer) {
        assert_ok(pfx_run(s->job, 1));
        return;
    }
    const char *cause = s->gpu ? "buffers was destroyed" : "closed";
    assert_status(pfx_run(s->job, 1), PFX_ERROR_ARGUMENT, cause);
    assert_status(pfx_time(s->job, 1, &(double){0}, 1), PFX_ERROR_ARGUMENT, cause);
#ifdef PFX_HAS_VULKAN
    assert_status(pfx_vk_record(s->job, NULL, 1), PFX_ERROR_ARGUMENT, cause);
#endif
#ifdef PFX_HAS_WEBGPU
    assert_status(pfx_wgpu_record(s->job, NULL, 1), PFX_ERROR_ARGUMENT, cause);
#endif
}

static void every_order_of_destruction_is_safe(void **state) {
    pfx_device *other = open_on(state); /* Keeps the driver and the compiler loaded. */
    for (size_t order = 0; order < 24; order++) {
        scene s = set_scene(state);
        object left[] = {DEVICE, PLAN, BUFFER, JOB};
        for (size_t count = OBJECTS, rest = order; count > 0; rest /= count--) {
            destroy(&s, left[rest % count]);
            left[rest % count] = left[count - 1];
            use_what_is_left(&s);
        }
    }
    close_watched(other);
}

/* This job has scratch and constants of its own. */
static void a_job_outlives_its_plan_and_closing_frees_all_that_it_has(void **state) {
    scene s = {.gpu = open_on(state)};
    uint32_t *in = scrambled_words(COUNT), out[COUNT], initial = 7;
    pfx_scan_desc desc = {.initial = &initial, .capacity = 1 << 24, .in_place = true};
    assert_ok(pfx_plan_scan(s.gpu, &desc, &s.plan));
    assert_ok(pfx_create_buffer(s.gpu, BYTES, &s.buffer));
    pfx_range all = pfx_buffer_range(s.buffer);
    assert_ok(pfx_bind(s.plan, &(pfx_buffers){.in = all, .out = all}, &s.job));
    destroy(&s, PLAN);
    assert_ok(pfx_upload(s.gpu, all, in));
    assert_ok(pfx_run(s.job, COUNT));
    assert_ok(pfx_download(s.gpu, out, all));
    assert_sums(in, out, COUNT, initial);
    destroy(&s, DEVICE);
    destroy(&s, JOB);
    destroy(&s, BUFFER);
    free(in);
}

static void assert_refused(const scene *s, pfx_range range, const char *words) {
    static uint32_t memory[COUNT + 1];
    pfx_job *job = NULL;
    assert_status(pfx_bind(s->plan, &(pfx_buffers){.out = range}, &job), PFX_ERROR_ARGUMENT, words);
    assert_status(pfx_upload(s->gpu, range, memory), PFX_ERROR_ARGUMENT, words);
    assert_status(pfx_download(s->gpu, memory, range), PFX_ERROR_ARGUMENT, words);
    assert_null(job);
}

static void a_range_must_lie_in_a_live_buffer_of_the_device(void **state) {
    scene s = set_scene(state), other = set_scene(state);
    pfx_buffer *many[100];
    for (size_t i = 0; i < PFX_COUNT(many); i++)
        assert_ok(pfx_create_buffer(s.gpu, 4 * (i + 1), &many[i]));
    for (size_t i = 0; i < PFX_COUNT(many); i++) {
        pfx_range range = pfx_buffer_range(many[i]);
        assert_ok(pfx_upload(s.gpu, pfx_slice(range, 4 * i, 4), &(uint32_t){0}));
        assert_refused(&s, (pfx_range){range.buffer, 0, range.size + 4}, "past the end");
        pfx_destroy_buffer(many[i]);
        assert_refused(&s, range, "destroyed");
    }
    uint64_t native = pfx_buffer_range(s.buffer).buffer;
    assert_refused(&s, (pfx_range){native, 256, BYTES}, "past the end");
    assert_refused(&s, (pfx_range){native, UINT64_C(1) << 40, 4}, "past the end");

    assert_refused(&s, pfx_buffer_range(other.buffer), "another device");
    destroy(&other, DEVICE);
    assert_refused(&s, pfx_buffer_range(other.buffer), "destroyed");
    for (object which = DEVICE; which < OBJECTS; which++) {
        destroy(&s, which);
        destroy(&other, which);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(every_order_of_destruction_is_safe),
        ON_BOTH(a_job_outlives_its_plan_and_closing_frees_all_that_it_has),
        ON_BOTH(a_range_must_lie_in_a_live_buffer_of_the_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
