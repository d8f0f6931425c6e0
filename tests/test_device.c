/* Opening devices, and their buffers, pipelines and timing. */
#include "watched_device.h"

#include "runtime/executor.h"

#include <stdio.h>

static const pfx_options plain = {.disable = PFX_FEATURE_SUBGROUPS};

static void adapters_are_chosen_by_merit_index_or_name(void **state) {
    (void)state;
    const pfx_report adapters[] = {{.name = "llvmpipe", .kind = PFX_DEVICE_SOFTWARE},
                                   {.name = "AMD Radeon 780M", .kind = PFX_DEVICE_INTEGRATED},
                                   {.name = "GeForce RTX 4090", .kind = PFX_DEVICE_DISCRETE},
                                   {.name = "AMD Radeon RX 7600", .kind = PFX_DEVICE_DISCRETE}};
    const struct {
        const char *wanted;
        size_t index;
    } cases[] = {{NULL, 2},     {"0", 0},    {"3", 3},  {"LLVM", 0},
                 {"radeon", 3}, {"4090", 2}, {"780", 1}};
    size_t index = 0;
    for (size_t i = 0; i < PFX_COUNT(cases); i++) {
        assert_ok(pfx_choose_adapter(adapters, 4, cases[i].wanted, &index));
        assert_int_equal(index, cases[i].index);
    }
    assert_status(pfx_choose_adapter(adapters, 4, "4", &index), PFX_ERROR_NO_DEVICE, "0: llvmpipe");
    assert_status(pfx_choose_adapter(adapters, 4, "Mali", &index), PFX_ERROR_NO_DEVICE, "3: AMD");
    assert_status(pfx_choose_adapter(NULL, 0, NULL, &index), PFX_ERROR_NO_DEVICE, "install");
}

static void a_listed_device_opens_by_name(void **state) {
    (void)state;
    pfx_report first;
    size_t count = 0;
    assert_ok(pfx_list_devices(PFX_BACKEND_ANY, &first, 1, &count));
    assert_true(count >= 1);
    assert_int_equal(first.granted.features, 0);

    pfx_device *gpu = NULL;
    assert_status(pfx_open(&(pfx_open_desc){.device = "no such GPU"}, &gpu), PFX_ERROR_NO_DEVICE,
                  first.name);
    assert_null(gpu);
    assert_ok(pfx_open(&(pfx_open_desc){.device = first.name, .options = plain}, &gpu));
    const pfx_report *report = pfx_device_report(gpu);
    assert_string_equal(report->name, first.name);
    assert_int_equal(report->granted.features & PFX_FEATURE_SUBGROUPS, 0);
    assert_int_equal(report->granted.subgroup_max, 0);
    assert_true(report->subgroups_note[0]);
    pfx_close(gpu);
}

static void null_is_refused_or_ignored(void **state) {
    (void)state;
    pfx_plan *plan = NULL;
    pfx_job *job = NULL;
    char *source = NULL;
    assert_status(pfx_open(NULL, NULL), PFX_ERROR_ARGUMENT, "'device'");
    assert_status(pfx_plan_scan(NULL, &(pfx_scan_desc){0}, &plan), PFX_ERROR_ARGUMENT, "'device'");
    assert_status(pfx_bind(NULL, &(pfx_buffers){0}, &job), PFX_ERROR_ARGUMENT, "'plan'");
    assert_status(pfx_run(NULL, 1), PFX_ERROR_ARGUMENT, "'job'");
    assert_status(pfx_scan(NULL, NULL, NULL, NULL, 0), PFX_ERROR_ARGUMENT, "'device'");
    assert_status(pfx_collectives(NULL, NULL, &source), PFX_ERROR_ARGUMENT, "'device'");
    pfx_destroy_job(NULL);
    pfx_destroy_plan(NULL);
    pfx_destroy_buffer(NULL);
    pfx_close(NULL);
}

static void slices_stay_inside_their_range(void **state) {
    (void)state;
    pfx_range range = {7, 100, 50};
    pfx_range tail = pfx_slice(range, 40, UINT64_MAX), beyond = pfx_slice(range, UINT64_MAX, 4);
    assert_memory_equal(&tail, (&(pfx_range){7, 140, 10}), sizeof tail);
    assert_memory_equal(&beyond, (&(pfx_range){7, 150, 0}), sizeof beyond);
}

static void an_arena_refuses_a_size_that_would_wrap(void **state) {
    (void)state;
    pfx_arena arena = {0};
    assert_null(pfx_arena_alloc(&arena, SIZE_MAX));
    assert_true(arena.failed);
}

static void copies_of_many_batches_come_back_whole(void **state) {
    (void)state;
    enum { WORDS = (13 << 18) + 3 };
    pfx_device *gpu = open_watched(plain);
    uint32_t *sent = scrambled_words(WORDS), *received = scrambled_words(WORDS);
    pfx_buffer *buffer = NULL;
    assert_status(pfx_create_buffer(gpu, UINT64_MAX, &buffer), PFX_ERROR_LIMIT, "the largest is");
    assert_ok(pfx_create_buffer(gpu, sizeof *sent * WORDS, &buffer));
    pfx_range all = pfx_buffer_range(buffer);

    assert_ok(pfx_upload(gpu, all, sent));
    assert_ok(pfx_download(gpu, received, pfx_slice(all, 4, UINT64_MAX)));
    assert_memory_equal(received, sent + 1, sizeof *sent * (WORDS - 1));
    assert_int_equal(received[WORDS - 1], sent[WORDS - 1]);
    assert_ok(pfx_upload(gpu, pfx_slice(all, 0, 0), NULL));
    assert_status(pfx_upload(gpu, pfx_slice(all, 2, 4), sent), PFX_ERROR_ARGUMENT,
                  "multiples of 4");

    free(sent);
    free(received);
    pfx_destroy_buffer(buffer);
    close_watched(gpu);
}

static pfx_plan *plan_adder(pfx_device *gpu, int addend) {
    char wgsl[256];
    (void)snprintf(wgsl, sizeof wgsl,
                   "@group(0) @binding(1) var<storage, read_write> sums: array<u32>;\n"
                   "@compute @workgroup_size(1) fn main() { sums[0] += %du; }",
                   addend);
    pfx_plan *plan = NULL;
    assert_ok(pfx_plan_primitive(gpu, pfx_shader_primitive(), &(pfx_shader_desc){wgsl, 1}, &plan));
    return plan;
}

static void pipelines_are_shared_and_the_unused_are_bounded(void **state) {
    (void)state;
    pfx_device *gpu = open_watched(plain);
    pfx_plan *held = plan_adder(gpu, 0);
    for (int i = 0; i < 70; i++)
        pfx_destroy_plan(plan_adder(gpu, i));
    assert_int_equal(pfx_pipelines_compiled(gpu), 70);
    pfx_destroy_plan(plan_adder(gpu, 0));
    pfx_destroy_plan(plan_adder(gpu, 69));
    assert_int_equal(pfx_pipelines_compiled(gpu), 70);
    pfx_destroy_plan(plan_adder(gpu, 1));
    assert_int_equal(pfx_pipelines_compiled(gpu), 71);
    pfx_destroy_plan(held);
    close_watched(gpu);
}

static void timing_runs_the_job_as_often_as_asked(void **state) {
    (void)state;
    pfx_device *gpu = open_watched(plain);
    pfx_plan *plan = plan_adder(gpu, 1);
    pfx_buffer *buffer = NULL;
    pfx_job *job = NULL;
    uint32_t runs = 0;
    assert_ok(pfx_create_buffer(gpu, sizeof runs, &buffer));
    assert_ok(pfx_upload(gpu, pfx_buffer_range(buffer), &runs));
    assert_ok(pfx_bind(plan, &(pfx_buffers){.out = pfx_buffer_range(buffer)}, &job));

    double microseconds[3] = {0};
    assert_ok(pfx_run(job, 1));
    assert_ok(pfx_time(job, 1, microseconds, PFX_COUNT(microseconds)));
    for (size_t i = 0; i < PFX_COUNT(microseconds); i++)
        assert_true(microseconds[i] > 0);
    assert_ok(pfx_download(gpu, &runs, pfx_buffer_range(buffer)));
    assert_int_equal(runs, 4);

    pfx_destroy_job(job);
    pfx_destroy_buffer(buffer);
    pfx_destroy_plan(plan);
    close_watched(gpu);
}

static void source_past_the_limit_is_refused(void **state) {
    (void)state;
    static char wgsl[PFX_MAX_WGSL_BYTES + 2];
    memset(wgsl, ' ', PFX_MAX_WGSL_BYTES + 1);
    static const char classify[] = "fn classify(event: u32, index: u32) -> u32 { return event; }";
    memcpy(wgsl, classify, sizeof classify - 1);
    pfx_monoid_layout layout;
    assert_status(pfx_layout_monoid(PFX_U32, PFX_ADD, wgsl, &layout), PFX_ERROR_LIMIT, "262144");

    pfx_device *gpu = open_watched(plain);
    pfx_plan *plan = NULL;
    assert_status(pfx_plan_scan(gpu, &(pfx_scan_desc){.wgsl = wgsl}, &plan), PFX_ERROR_LIMIT,
                  "262144");
    close_watched(gpu);
}

/* ---- Memory that is counted, and can run out ---- */

static struct {
    const pfx_executor *real;
    pfx_executor counting;
    size_t large_buffers_made;
    uint64_t bytes, most_bytes;
} heap;

static pfx_status create_counted(pfx_device *gpu, pfx_buffer_use use, const pfx_buffer_spec *spec,
                                 pfx_buffer **buffer) {
    uint64_t bytes = spec->bytes > PFX_SMALL_JOB_BUFFER ? spec->bytes : 0;
    if (heap.bytes + bytes > heap.most_bytes)
        return pfx_fail(PFX_ERROR_MEMORY, "the heap is full");
    heap.bytes += bytes;
    heap.large_buffers_made += bytes > 0;
    return heap.real->create_buffer(gpu, use, spec, buffer);
}

static void destroy_counted(pfx_buffer *buffer) {
    heap.bytes -= buffer->range.size > PFX_SMALL_JOB_BUFFER ? buffer->range.size : 0;
    heap.real->destroy_buffer(buffer);
}

static pfx_device *open_counted(void) {
    pfx_device *gpu = open_watched(plain);
    heap.real = gpu->executor;
    heap.counting = *heap.real;
    heap.counting.create_buffer = create_counted;
    heap.counting.destroy_buffer = destroy_counted;
    heap.most_bytes = UINT64_MAX;
    gpu->executor = &heap.counting;
    return gpu;
}

/* Binds this many jobs at once, and destroys them all. */
static void churn(pfx_plan *plan, const pfx_buffers *buffers, size_t count) {
    pfx_job *jobs[80];
    for (size_t i = 0; i < count; i++)
        assert_ok(pfx_bind(plan, buffers, &jobs[i]));
    for (size_t i = 0; i < count; i++)
        pfx_destroy_job(jobs[i]);
}

static void scratch_is_reused_within_bounds_and_given_up(void **state) {
    (void)state;
    pfx_device *gpu = open_counted();
    pfx_buffer *keys = NULL, *other = NULL;
    assert_ok(pfx_create_buffer(gpu, 64, &keys));
    const pfx_buffers buffers = {.in = keys->range, .out = keys->range};
    pfx_plan *small = NULL, *large = NULL;
    assert_ok(pfx_plan_sort(gpu, &(pfx_sort_desc){.capacity = 1 << 17, .in_place = true}, &small));
    assert_ok(pfx_plan_sort(gpu, &(pfx_sort_desc){.capacity = 1 << 24, .in_place = true}, &large));
    uint64_t small_bytes = pfx_plan_scratch_size(small);

    for (int frame = 0; frame < 5; frame++)
        churn(small, &buffers, 2);
    assert_int_equal(heap.large_buffers_made, 2);
    churn(small, &buffers, 80);
    assert_int_equal(heap.bytes, 64 * small_bytes);
    churn(large, &buffers, 5);
    assert_in_range(heap.bytes, pfx_plan_scratch_size(large), 256 << 20);

    churn(small, &buffers, 1);
    pfx_destroy_plan(large);
    assert_int_equal(heap.bytes, small_bytes);
    heap.most_bytes = small_bytes;
    assert_ok(pfx_create_buffer(gpu, small_bytes, &other));
    pfx_job *job = NULL;
    assert_status(pfx_bind(small, &buffers, &job), PFX_ERROR_MEMORY, "the heap is full");

    pfx_destroy_buffer(other);
    pfx_destroy_buffer(keys);
    pfx_destroy_plan(small);
    assert_int_equal(heap.bytes, 0);
    close_watched(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adapters_are_chosen_by_merit_index_or_name),
        cmocka_unit_test(a_listed_device_opens_by_name),
        cmocka_unit_test(null_is_refused_or_ignored),
        cmocka_unit_test(slices_stay_inside_their_range),
        cmocka_unit_test(an_arena_refuses_a_size_that_would_wrap),
        cmocka_unit_test(copies_of_many_batches_come_back_whole),
        cmocka_unit_test(pipelines_are_shared_and_the_unused_are_bounded),
        cmocka_unit_test(timing_runs_the_job_as_often_as_asked),
        cmocka_unit_test(scratch_is_reused_within_bounds_and_given_up),
        cmocka_unit_test(source_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
