/* The buffers and parameters of the caller's WGSL: what is taken, and what is refused. */
#include "watched_device.h"

#define SUM                                                                                        \
    "alias T = u32; fn identity() -> T { return 0u; }\n"                                           \
    "fn combine(left: T, right: T) -> T { return left + right; }\n"
#define SIX                                                                                        \
    "var<storage> a: u32; var<storage> b: u32; var<storage> c: u32;\n"                             \
    "var<storage> d: u32; var<storage> e: u32; var<storage> f: u32;\n"                             \
    "fn lift(index: u32) -> T { return a + 2 * b + 4 * c + 8 * d + 16 * e + 32 * f; }\n"
#define TALLY "var<storage, read_write> tally: array<u32>;\n"

static pfx_status try_plan(pfx_device *gpu, const char *wgsl) {
    pfx_plan *plan = NULL;
    pfx_status status =
        pfx_plan_reduce(gpu, &(pfx_reduce_desc){.wgsl = wgsl, .capacity = 4}, &plan);
    pfx_destroy_plan(plan);
    return status;
}

static void six_buffers_work_where_there_are_bindings(void **state) {
    static const uint32_t digits[] = {1, 0, 1, 1, 0, 1};
    uint32_t sum = 0;
    pfx_arrays arrays = {.out = &sum};
    for (size_t i = 0; i < PFX_MAX_EXTRAS; i++)
        arrays.extra[i] = (pfx_bytes){&digits[i], sizeof digits[i]};
    assert_ok(pfx_reduce_arrays(*state, &(pfx_reduce_desc){.wgsl = SUM SIX}, &arrays, 10));
    assert_int_equal(sum, 450);
    assert_status(try_plan(*state, SUM SIX "var<storage> g: u32;"), PFX_ERROR_SHADER,
                  "6 var<storage>");

    pfx_device *least = open_watched((pfx_options){.min_limits = true});
    assert_status(try_plan(least, SUM SIX), PFX_ERROR_LIMIT, "declare fewer buffers");
    close_watched(least);
}

static void only_finish_uses_a_buffer_that_is_written(void **state) {
    assert_status(try_plan(*state,
                           SUM TALLY "fn bump(at: u32) { tally[at]++; }\n"
                                     "fn lift(x: u32, index: u32) -> T { bump(x); return x; }"),
                  PFX_ERROR_SHADER, "4:20: 'lift' may be called more than once");
    assert_status(try_plan(*state, SUM TALLY "fn lift(index: u32) -> T { return tally[index]; }\n"
                                             "fn finish(x: T, index: u32) { tally[0] = x; }"),
                  PFX_ERROR_SHADER, "cannot use 'tally'");
    /* WebGPU asks for read_write of a range in a buffer that the job writes elsewhere. */
    assert_ok(try_plan(*state, SUM TALLY "fn lift(x: u32, index: u32) -> T {\n"
                                         "    return x & tally[arrayLength(&tally) - 1u];\n"
                                         "}"));
}

static void params_may_be_a_value(void **state) {
    pfx_device *gpu = *state;
    pfx_scan_desc desc = {.wgsl = SUM "var<uniform> step: u32;\n"
                                      "fn lift(index: u32) -> T { return step; }",
                          .capacity = 3};
    uint32_t step = 7, sums[3];
    pfx_plan *plan = NULL;
    pfx_buffer *out = NULL;
    pfx_job *job = NULL;
    assert_ok(pfx_plan_scan(gpu, &desc, &plan));
    assert_ok(pfx_create_buffer(gpu, sizeof sums, &out));
    pfx_buffers buffers = {.out = pfx_buffer_range(out), .params_value = {&step, 2}};
    assert_status(pfx_bind(plan, &buffers, &job), PFX_ERROR_ARGUMENT, "has 2 bytes, and needs 4");
    buffers.params_value.size = sizeof step;
    assert_ok(pfx_bind(plan, &buffers, &job));
    step = 0;
    assert_ok(pfx_run(job, 3));
    assert_ok(pfx_download(gpu, sums, buffers.out));
    assert_memory_equal(sums, ((uint32_t[]){7, 14, 21}), sizeof sums);
    pfx_destroy_job(job);
    pfx_destroy_buffer(out);
    pfx_destroy_plan(plan);
}

static int open_gpu(void **state) {
    *state = open_watched((pfx_options){0});
    return 0;
}

static int close_gpu(void **state) {
    close_watched(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(six_buffers_work_where_there_are_bindings),
        cmocka_unit_test(only_finish_uses_a_buffer_that_is_written),
        cmocka_unit_test(params_may_be_a_value),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
