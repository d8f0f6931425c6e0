/* The guard against Metal's stale reads. other_gpus/translate.c looks for it in Metal's text. */
#include "core/base/vendors.h"
#include "imagined_devices.h"
#include "runtime/webgpu/metal.h"
#include "watched_device.h"

static const char kernel[] = "var<workgroup> word: vec2<u32>;\n"
                             "var<workgroup> count: atomic<u32>;\n"
                             "var<workgroup> stage: array<u32, 64>;\n"
                             "var<workgroup> unused: u32;\n"
                             "fn work() { stage[0] = word.x + atomicLoad(&count); }\n"
                             "@compute @workgroup_size(64)\n"
                             "fn main(@builtin(local_invocation_index) lane: u32) { work(); }\n";

static void one_thread_zeroes_the_plain_variables_first(void **state) {
    (void)state;
    pfx_arena arena = {0};
    const char *guarded = NULL;
    assert_ok(pfx_wgpu_guard_for_metal(&arena, &apple, kernel, &guarded));
    assert_string_equal(strstr(guarded, "lane: u32"),
                        "lane: u32) { guard_for_metal(lane); work(); }\n\n"
                        "fn guard_for_metal(invocation: u32) {\n"
                        "    if invocation == 0u {\n"
                        "        word = vec2<u32>();\n"
                        "    }\n"
                        "    workgroupBarrier();\n"
                        "}\n");
    pfx_arena_release(&arena);
}

static void other_texts_stay_as_they_are(void **state) {
    (void)state;
    const pfx_target nvidia = {.kind = PFX_DEVICE_DISCRETE, .vendor = PFX_VENDOR_NVIDIA};
    const char *only_arrays_and_atomics = strchr(kernel, '\n'), *guarded = NULL;
    pfx_arena arena = {0};
    assert_ok(pfx_wgpu_guard_for_metal(&arena, &nvidia, kernel, &guarded));
    assert_ptr_equal(guarded, kernel);
    assert_ok(pfx_wgpu_guard_for_metal(&arena, &apple, only_arrays_and_atomics, &guarded));
    assert_ptr_equal(guarded, only_arrays_and_atomics);
    pfx_arena_release(&arena);
}

static void a_kernel_that_cannot_be_guarded_is_refused(void **state) {
    (void)state;
    pfx_arena arena = {0};
    assert_status(pfx_wgpu_guard_for_metal(&arena, &apple,
                                           "var<workgroup> word: u32; fn main() { word = 1; }",
                                           &(const char *){NULL}),
                  PFX_ERROR_SHADER, "takes local_invocation_index");
    pfx_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_thread_zeroes_the_plain_variables_first),
        cmocka_unit_test(other_texts_stay_as_they_are),
        cmocka_unit_test(a_kernel_that_cannot_be_guarded_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
