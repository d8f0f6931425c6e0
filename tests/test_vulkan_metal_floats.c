/* For MoltenVK, float arithmetic keeps its written order without `precise`. Any driver can play
 * MoltenVK here, since only the GLSL differs. */
#include "compiler/glsl.h"
#include "runtime/vulkan/device.h"
#include "watched_device.h"

static void f32_operators_are_not_precise(void **state) {
    (void)state;
    pfx_arena arena = {0};
    pfx_glsl glsl;
    assert_ok(pfx_glsl_kernel_for_metal(
        &arena,
        "@group(0) @binding(0) var<storage, read_write> v: vec2f;\n"
        "@compute @workgroup_size(1) fn main() { v = v * v.x + (v.x - v.y); }",
        &glsl));
    assert_null(strstr(glsl.text, "precise"));
    pfx_arena_release(&arena);
}

/* Fusing the product, or cancelling the large number, would change the result. */
static void each_operation_rounds(void **state) {
    (void)state;
    pfx_reduce_desc desc = {.wgsl = "alias T = f32;\n"
                                    "fn identity() -> T { return 0.0; }\n"
                                    "fn combine(left: T, right: T) -> T { return left + right; }\n"
                                    "fn finish(x: T, index: u32) -> vec2f { return vec2((x + "
                                    "0x1p23) - 0x1p23, x * x - 1.0); }\n"};
    pfx_device *gpu;
    assert_ok(pfx_open(&(pfx_open_desc){.backend = PFX_BACKEND_VULKAN}, &gpu));
    pfx_vk_device_of(gpu)->compiler.desc.for_metal = true;
    const float in[] = {1, 0x1p-13F}, expected[] = {1, 0x1p-12F};
    float out[2];
    assert_ok(pfx_reduce(gpu, &desc, in, out, PFX_COUNT(in)));
    assert_memory_equal(out, expected, sizeof out);
    pfx_close(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(f32_operators_are_not_precise),
                                       cmocka_unit_test(each_operation_rounds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
