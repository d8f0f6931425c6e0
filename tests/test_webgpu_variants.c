/* Naga, wgpu-native's WGSL compiler, accepts the variants of every kernel. No pipeline is made.
 *
 *   test_webgpu_variants [--thorough]
 *
 * Without --thorough it changes one option at a time.
 */
#include "check/gpu_tiles.h"
#include "core/base/vendors.h"
#include "runtime/webgpu/backend.h"
#include "variants.h"

#include <stdio.h>

static bool thorough;

static void compile(void *gpu, const pfx_kernel *kernel, const char *variant) {
    WGPUShaderModule module = NULL;
    pfx_status status = pfx_wgpu_create_module(pfx_wgpu_device_of(gpu), kernel, &module);
    if (status.code != PFX_OK) {
        (void)fputs(kernel->wgsl, stderr);
        fail_msg("%s, in %s: %s", kernel->label, variant, status.message);
    }
    wgpuShaderModuleRelease(module);
}

static void compile_all(pfx_options options, bool as_large_gpu) {
    pfx_device *gpu = NULL;
    assert_ok(pfx_open(&(pfx_open_desc){.backend = PFX_BACKEND_WEBGPU, .options = options}, &gpu));
    if (as_large_gpu) {
        pfx_use_gpu_tiles(gpu);
        gpu->target.vendor = PFX_VENDOR_NVIDIA;
        gpu->target.granted.subgroup_min = gpu->target.granted.subgroup_max = 32;
    }
    sweep_variants(
        (sweep){.target = gpu->target, .visit = compile, .context = gpu, .is_brief = !thorough},
        NULL);
    pfx_close(gpu);
}

static void with_subgroups_and_immediates(void **state) {
    (void)state;
    compile_all((pfx_options){.require = PFX_FEATURE_SUBGROUPS | PFX_FEATURE_IMMEDIATES}, true);
}

static void with_no_optional_feature(void **state) {
    (void)state;
    compile_all((pfx_options){.disable = UINT32_MAX, .min_limits = true}, false);
}

int main(int count, char **arguments) {
    thorough = count > 1 && strcmp(arguments[1], "--thorough") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_subgroups_and_immediates),
        cmocka_unit_test(with_no_optional_feature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
