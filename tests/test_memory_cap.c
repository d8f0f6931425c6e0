/* From the caller's WGSL to SPIR-V, or through naga, with the address space capped ever more
 * loosely: each cap gives PFX_ERROR_MEMORY until one gives a result. The drivers' own compilers are
 * not run. The sources are the costliest known for their length.
 *
 *   test_memory_cap [--thorough]
 *
 * With --thorough the sources have the greatest length allowed. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for setrlimit */
#include "long_source.h"
#include "runtime/executor.h"
#include "watched_device.h"

#ifdef PFX_HAS_VULKAN
#include "runtime/vulkan/device.h"
#endif
#ifdef PFX_HAS_WEBGPU
#include "runtime/webgpu/backend.h"
#endif

#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t source_bytes = 24 << 10;

#define TIMES_4(text) text text text text
#define TIMES_32(text) TIMES_4(TIMES_4(text text))
#define MONOID                                                                                     \
    "alias T = u32; fn identity() -> T { return 0u; } fn combine(a: T, b: T) -> T { var x = a;"

static const long_source sources[] = {
    {MONOID, "", "return x + b; }"},
    {MONOID, "x++;", "return x; }"},
    {MONOID, "x=x" TIMES_32("+x") ";", "return x; }"},
    {MONOID "var v = vec2u(a);", "v=v" TIMES_32(".yx") ";", "return v.x; }"},
    /* Short, but glslang copies a buffer scalar by scalar. */
    {"struct S { a: array<array<array<u32, 1>, 1>, 512> } @group(0) @binding(0) var<storage> k: "
     "S;" MONOID "var s = k;" TIMES_32(TIMES_4("s = k;")),
     "", "return s.a[x][0][0]; }"},
};

static pfx_status compile(pfx_device *gpu, const pfx_kernel *kernel) {
    pfx_status status = PFX_SUCCESS;
#ifdef PFX_HAS_VULKAN
    if (gpu->report.backend == PFX_BACKEND_VULKAN) {
        pfx_arena arena = {0};
        status = pfx_make_spirv(&pfx_vk_device_of(gpu)->compiler, &arena, kernel, &(pfx_bytes){0});
        pfx_arena_release(&arena);
    }
#endif
#ifdef PFX_HAS_WEBGPU
    if (gpu->report.backend == PFX_BACKEND_WEBGPU) {
        WGPUShaderModule module = NULL;
        status = pfx_wgpu_create_module(pfx_wgpu_device_of(gpu), kernel, &module);
        if (module)
            wgpuShaderModuleRelease(module);
    }
#endif
    return status;
}

static pfx_status plan_and_compile(pfx_device *gpu, const char *wgsl) {
    pfx_recipe *recipe = NULL;
    PFX_TRY(pfx_make_recipe(gpu->core, &pfx_reduce_declaration,
                            &(pfx_reduce_desc){.wgsl = wgsl, .capacity = 1}, &recipe));
    pfx_status status = PFX_SUCCESS;
    for (uint32_t i = 0; i < recipe->kernel_count && status.code == PFX_OK; i++)
        status = compile(gpu, recipe->kernels[i]);
    pfx_free_recipe(recipe);
    return status;
}

static size_t address_space_in_use(void) {
    char pages[32];
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(pages, sizeof pages, file) || fclose(file) != 0)
        abort();
    return strtoul(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

static bool loosen_until_it_compiles(pfx_device *gpu, const char *wgsl) {
    size_t used = address_space_in_use(), refusals = 0;
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) != 0)
        return false;
    for (size_t spare = 1 << 20; spare < 2U << 30; spare += spare / 3, refusals++) {
        cap.rlim_cur = used + spare;
        if (setrlimit(RLIMIT_AS, &cap) != 0)
            return false;
        pfx_status status = plan_and_compile(gpu, wgsl);
        if (status.code != PFX_OK && status.code != PFX_ERROR_MEMORY)
            print_error("%s\n", status.message);
        if (status.code != PFX_ERROR_MEMORY)
            return status.code == PFX_OK && refusals > 0;
    }
    return false;
}

/* Each source has a process of its own, whose heap holds no room that another has left. */
static void every_cap_gives_a_status(void **state) {
    for (size_t i = 0; i < PFX_COUNT(sources); i++) {
        pid_t child = fork();
        if (child == 0) {
            pfx_open_desc desc = {*(pfx_backend *)*state, .options.disable = PFX_FEATURE_SUBGROUPS};
            pfx_device *gpu = NULL;
            _exit(pfx_open(&desc, &gpu).code != PFX_OK ||
                  !loosen_until_it_compiles(gpu, spell_out(sources[i], source_bytes)));
        }
        int ending = 0;
        assert_int_equal(waitpid(child, &ending, 0), child);
        if (ending != 0)
            fail_msg("source %zu ended its process with %d", i, ending);
    }
}

int main(int count, char **arguments) {
    if (count > 1 && strcmp(arguments[1], "--thorough") == 0)
        source_bytes = PFX_MAX_WGSL_BYTES;
    /* Another thread's arena would be a reserve that the cap does not see. */
    mallopt(M_ARENA_MAX, 1);
    const struct CMUnitTest tests[] = {
#ifdef PFX_HAS_VULKAN
        cmocka_unit_test_prestate(every_cap_gives_a_status, &(pfx_backend){PFX_BACKEND_VULKAN}),
#endif
#ifdef PFX_HAS_WEBGPU
        cmocka_unit_test_prestate(every_cap_gives_a_status, &(pfx_backend){PFX_BACKEND_WEBGPU}),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
