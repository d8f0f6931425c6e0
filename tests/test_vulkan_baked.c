/* Baked kernels: their packing, their profiles, and devices that run from them. */
#include "check/cases/pattern.h"
#include "check/references/random.h"
#include "compiler/baked.h"
#include "compiler/deflate.h"
#include "compiler/shrink.h"
#include "core/base/inflate.h"
#include "core/base/vendors.h"
#include "recipes.h"

#include <prefixa/compiler.h>
#include <prefixa/vulkan.h>

/* ---- Packing ---- */

static void deflating_loses_nothing_and_a_cut_is_noticed(void **state) {
    (void)state;
    static uint8_t plain[100000];
    /* Noise, runs, and repeats from near and from beyond the window. */
    for (size_t i = 0; i < sizeof plain; i++) {
        size_t distance = (size_t)1 << pfx_random(1, i / 300) % 17;
        plain[i] = distance <= i && pfx_random(2, i) % 200 ? plain[i - distance] : pfx_random(3, i);
    }
    for (size_t size = 0; size <= sizeof plain; size = 3 * size + 1) {
        pfx_arena arena = {0};
        pfx_bytes packed = pfx_deflate(&arena, (pfx_bytes){plain, size});
        const void *back = pfx_inflate(&arena, packed, size);
        assert_non_null(back);
        assert_memory_equal(back, plain, size);
        assert_null(pfx_inflate(&arena, packed, size + 1));
        assert_null(pfx_inflate(&arena, (pfx_bytes){packed.data, packed.size - 1}, size));
        pfx_arena_release(&arena);
    }
}

static void noise_does_not_inflate(void **state) {
    (void)state;
    pfx_arena arena = {0};
    for (uint64_t seed = 0; seed < 2000; seed++) {
        const uint64_t noise[] = {pfx_random(seed, 0), pfx_random(seed, 1), pfx_random(seed, 2)};
        assert_null(pfx_inflate(&arena, (pfx_bytes){noise, sizeof noise}, 3000));
    }
    const uint8_t stored[] = {1, 2, 0, 0xFD, 0xFF, 'o', 'k'};
    assert_string_equal(pfx_inflate(&arena, (pfx_bytes){stored, sizeof stored}, 2), "ok");
    pfx_arena_release(&arena);
}

static void shrinking_drops_only_names(void **state) {
    (void)state;
    pfx_recipe *recipe =
        recipe_for(&large, &pfx_scan_declaration, &(pfx_scan_desc){.type = PFX_F32, .capacity = 9});
    pfx_compiler *compiler = NULL;
    pfx_spirv spirv;
    assert_ok(pfx_create_compiler(NULL, &compiler));
    assert_ok(pfx_compile_kernel(compiler, recipe->kernels[1], &spirv));
    pfx_arena arena = {0};
    pfx_bytes shrunk = pfx_shrink_spirv(&arena, (pfx_bytes){spirv.words, spirv.bytes});
    assert_in_range(pfx_deflate(&arena, shrunk).size, 1, spirv.bytes / 5);

    pfx_bytes restored = pfx_restore_spirv(&arena, shrunk);
    const uint32_t *back = restored.data;
    for (size_t at = 0, length; at < spirv.bytes / 4; at += length) {
        uint32_t opcode = spirv.words[at] & 0xFFFF;
        length = at ? spirv.words[at] >> 16 : 5;
        if (at && opcode >= 4 && opcode <= 6)
            continue;
        assert_memory_equal(back, spirv.words + at, 4 * length);
        back += length;
    }
    assert_ptr_equal(back, (const char *)restored.data + restored.size);
    pfx_arena_release(&arena);
    pfx_free(spirv.words);
    pfx_destroy_compiler(compiler);
    pfx_free_recipe(recipe);
}

/* ---- Profiles ---- */

static void each_device_has_a_profile(void **state) {
    (void)state;
    const struct {
        const char *profile;
        uint32_t vendor, min, max, kibibytes, threads, bindings;
        bool is_metal, is_software;
    } devices[] = {
        {"nvidia", PFX_VENDOR_NVIDIA, 32, 32, 48, 1024, .bindings = 1 << 20},
        {"narrow", PFX_VENDOR_NVIDIA, 0, 0, 48, 1024, .bindings = 1 << 20},
        {"amd", PFX_VENDOR_AMD, 32, 64, 32, 1024, .bindings = 64},
        {"amd", PFX_VENDOR_AMD, 64, 64, 64, 1024, .bindings = 64},
        {"narrow", PFX_VENDOR_AMD, 64, 64, 64, 1024, 31, .is_metal = true},
        {"wide", 0, 64, 128, 32, 1024, .bindings = 24},
        {"narrow", 0, 8, 32, 64, 1024, .bindings = 200},
        {"least", 0, 32, 32, 16, 1024, .bindings = 16},
        {"least", 0, 4, 4, 16, 128, 8, .is_metal = true},
        {"software", 0, 32, 32, 32, 1024, 32, .is_software = true},
        {"software", 0, 0, 0, 16, 128, 8, .is_software = true},
    };
    for (size_t i = 0; i < PFX_COUNT(devices); i++) {
        pfx_report report = {
            .kind = devices[i].is_software ? PFX_DEVICE_SOFTWARE : PFX_DEVICE_INTEGRATED,
            .vendor = devices[i].vendor,
            .granted = {PFX_FEATURE_IMMEDIATES | (devices[i].min ? PFX_FEATURE_SUBGROUPS : 0),
                        {.workgroup_bytes = devices[i].kibibytes << 10,
                         .workgroup_threads = devices[i].threads,
                         .storage_bindings = devices[i].bindings},
                        .subgroup_min = devices[i].min,
                        devices[i].max}};
        uint32_t best = 0;
        while (pfx_profile_at(best) &&
               !pfx_profile_suits(pfx_profile_at(best), &report, devices[i].is_metal))
            best++;
        assert_non_null(pfx_profile_name(best));
        assert_string_equal(pfx_profile_name(best), devices[i].profile);
    }
}

static pfx_core *core_for(const pfx_profile *profile, pfx_capabilities device) {
    pfx_target target = pfx_profile_target(profile, device);
    pfx_core *core = NULL;
    assert_ok(pfx_create_core(&target, &core));
    return core;
}

static void assert_among(const pfx_recipe *recipe, const pfx_recipe *baked, const char *name) {
    for (uint32_t i = 0; i < recipe->kernel_count; i++) {
        uint32_t j = 0;
        while (j < baked->kernel_count &&
               strcmp(baked->kernels[j]->wgsl, recipe->kernels[i]->wgsl) != 0)
            j++;
        if (j == baked->kernel_count)
            fail_msg("the kernel '%s' of %s follows the device or the capacity",
                     recipe->kernels[i]->label, name);
    }
}

/* Else a device could need a kernel that the baker never saw. */
static void kernels_follow_the_profile_and_nothing_else(void **state) {
    (void)state;
    const uint32_t features = PFX_FEATURE_SUBGROUPS | PFX_FEATURE_IMMEDIATES;
    const pfx_capabilities ample = {features | PFX_FEATURE_F16,
                                    {64 * GIB, 4 * GIB, .workgroups = INT32_MAX},
                                    .offset_alignment = 256};
    const pfx_capabilities scant = {features | PFX_FEATURE_TIMESTAMPS, least.granted.limits,
                                    .offset_alignment = 4};
    for (uint32_t i = 0; pfx_profile_at(i); i++) {
        pfx_core *cores[] = {core_for(pfx_profile_at(i), ample),
                             core_for(pfx_profile_at(i), scant)};
        for (const pfx_pattern *pattern = NULL; (pattern = pfx_next_pattern(pattern));) {
            uint64_t desc[64];
            pfx_recipe *baked = NULL, *recipe = NULL;
            assert_in_range(pattern->primitive->desc_size, 1, sizeof desc);
            pfx_describe_pattern(pattern, 1, desc);
            assert_ok(pfx_make_recipe(cores[0], pattern->primitive, desc, &baked));
            for (uint64_t capacity = 1; capacity <= baked->largest[0]; capacity *= 3) {
                pfx_describe_pattern(pattern, capacity, desc);
                assert_ok(
                    pfx_make_recipe(cores[capacity < 100000], pattern->primitive, desc, &recipe));
                assert_among(recipe, baked, pattern->name);
                pfx_free_recipe(recipe);
            }
            pfx_free_recipe(baked);
        }
        pfx_destroy_core(cores[0]);
        pfx_destroy_core(cores[1]);
    }
}

/* ---- Devices ---- */

static pfx_baker *baker;
static pfx_baked baked; /* A sum, for every profile. */

static pfx_baked bake_sum(pfx_baker *with) {
    pfx_bake_desc sum = {&pfx_reduce_declaration, .desc = &(pfx_reduce_desc){.capacity = 1}};
    uint32_t refusing = UINT32_MAX;
    pfx_baked made;
    assert_ok(pfx_bake_plan(with, &sum, &refusing));
    assert_int_equal(refusing, 0);
    assert_ok(pfx_gather_baked(with, &made));
    return made;
}

static int start_baker(void **state) {
    (void)state;
    assert_ok(pfx_create_baker(NULL, &baker));
    baked = bake_sum(baker);
    return 0;
}

static int stop_baker(void **state) {
    (void)state;
    pfx_destroy_baker(baker);
    return 0;
}

static void assert_adds_up(pfx_device *gpu) {
    enum { COUNT = 100003 };
    uint32_t *words = scrambled_words(COUNT), sum = 0, expected = 0;
    for (size_t i = 0; i < COUNT; i++)
        expected += words[i];
    assert_ok(pfx_reduce(gpu, &(pfx_reduce_desc){0}, words, &sum, COUNT));
    assert_int_equal(sum, expected);
    free(words);
}

static void a_plan_that_was_not_baked_gives_its_line(void **state) {
    (void)state;
    pfx_device *gpu = open_watched((pfx_options){.baked = baked});
    assert_adds_up(gpu);
    pfx_plan *plan = NULL;
    pfx_scan_desc scan = {PFX_F32, PFX_MAX, .exclusive = true, .length = 7, .capacity = 70};
    pfx_status status = pfx_plan_scan(gpu, &scan, &plan);
    assert_status(status, PFX_ERROR_UNSUPPORTED, "was not baked");
    assert_string_equal(strrchr(status.message, ':'),
                        ": scan type=f32 op=max exclusive=true length=7");
    assert_null(plan);
    assert_int_equal(pfx_device_report(gpu)->granted.limits.workgroup_threads, 128);
    close_watched(gpu);
}

static void assert_refused(pfx_options options, pfx_code code, const char *words) {
    pfx_device *gpu = NULL;
    assert_status(pfx_open(&(pfx_open_desc){.options = options}, &gpu), code, words);
    assert_null(gpu);
}

static void foreign_and_damaged_kernels_are_refused(void **state) {
    (void)state;
    const struct {
        size_t offset;
        pfx_code code;
        const char *words;
    } flips[] = {
        {offsetof(pfx_baked_header, magic), PFX_ERROR_ARGUMENT, "does not hold kernels"},
        {offsetof(pfx_baked_header, version), PFX_ERROR_UNSUPPORTED, "were baked by Prefixa"},
        {offsetof(pfx_baked_header, edition), PFX_ERROR_UNSUPPORTED, "the same sources"},
        {offsetof(pfx_baked_header, entry_count), PFX_ERROR_ARGUMENT, "damaged"},
        {baked.size - 1, PFX_ERROR_ARGUMENT, "damaged"},
    };
    char *bytes = test_malloc(baked.size + 1), *unaligned = bytes + 1;
    for (size_t i = 0; i < PFX_COUNT(flips); i++) {
        memcpy(unaligned, baked.data, baked.size);
        unaligned[flips[i].offset] ^= 1;
        assert_refused((pfx_options){.baked = {unaligned, baked.size}}, flips[i].code,
                       flips[i].words);
    }
    test_free(bytes);
    assert_refused((pfx_options){.baked = {baked.data, baked.size / 2}}, PFX_ERROR_ARGUMENT, "cut");
    assert_refused((pfx_options){.baked = {NULL, baked.size}}, PFX_ERROR_ARGUMENT, "does not hold");
}

static void a_device_that_no_profile_suits_is_refused(void **state) {
    (void)state;
    pfx_baker *other = NULL;
    assert_status(pfx_create_baker(&(pfx_baker_desc){.profiles = 1 << 20}, &other),
                  PFX_ERROR_ARGUMENT, "no profile's");
    assert_ok(pfx_create_baker(&(pfx_baker_desc){.profiles = 1}, &other));
    assert_refused((pfx_options){.baked = bake_sum(other)}, PFX_ERROR_UNSUPPORTED,
                   "--profile software");
    pfx_destroy_baker(other);
    assert_refused((pfx_options){.baked = baked, .disable = PFX_FEATURE_IMMEDIATES},
                   PFX_ERROR_UNSUPPORTED, "immediates");
    assert_refused((pfx_options){.baked = baked, .require_limits.workgroup_threads = 256},
                   PFX_ERROR_UNSUPPORTED, "require less");
}

/* The software device plays a GPU that reports 32 lanes, and runs fewer. */
static VKAPI_ATTR void VKAPI_CALL false_basics(VkPhysicalDevice adapter,
                                               VkPhysicalDeviceProperties *basics) {
    vkGetPhysicalDeviceProperties(adapter, basics);
    basics->deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
}

static VKAPI_ATTR void VKAPI_CALL false_lanes(VkPhysicalDevice adapter,
                                              VkPhysicalDeviceProperties2 *properties) {
    vkGetPhysicalDeviceProperties2(adapter, properties);
    VkBaseOutStructure base;
    for (void *link = properties; link; link = base.pNext) {
        memcpy(&base, link, sizeof base);
        if (base.sType != VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES)
            continue;
        VkPhysicalDeviceSubgroupSizeControlProperties *sizes = link;
        sizes->minSubgroupSize = sizes->maxSubgroupSize = 32;
        sizes->requiredSubgroupSizeStages = 0;
    }
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_function(VkInstance instance,
                                                             const char *name) {
    if (strcmp(name, "vkGetPhysicalDeviceProperties") == 0)
        return (PFN_vkVoidFunction)false_basics;
    if (strcmp(name, "vkGetPhysicalDeviceProperties2") == 0)
        return (PFN_vkVoidFunction)false_lanes;
    return vkGetInstanceProcAddr(instance, name);
}

static void a_gpu_that_fails_the_baked_probe_takes_the_next_profile(void **state) {
    (void)state;
    for (int is_least = 0; is_least < 2; is_least++) {
        pfx_device *gpu = NULL;
        pfx_open_desc desc = {.device = "llvmpipe",
                              .options = {.baked = baked, .min_limits = is_least}};
        pfx_hooks hooks = {complain, .vk_get_instance_proc_addr = (void (*)(void))get_function};
        assert_ok(pfx_open_with_hooks(&desc, &hooks, &gpu));
        const pfx_report *report = pfx_device_report(gpu);
        assert_string_equal(report->profile, is_least ? "least" : "narrow");
        assert_non_null(strstr(report->subgroups_note, is_least ? "does not use" : "went wrong"));
        assert_adds_up(gpu);
        close_watched(gpu);
    }
}

static void a_second_plan_with_the_same_kernels_adds_nothing(void **state) {
    (void)state;
    assert_int_equal(bake_sum(baker).size, baked.size);

    /* The kernel for support tasks has no floats, so Metal's wording of it is the usual one. */
    pfx_baked_header header;
    assert_ok(pfx_read_baked(baked, &header));
    const pfx_baked_entry *entries = (const void *)((const char *)baked.data + sizeof header);
    size_t shared = 0;
    for (size_t i = 1; i < header.entry_count; i++)
        shared += entries[i].offset <= entries[i - 1].offset;
    assert_int_not_equal(shared, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deflating_loses_nothing_and_a_cut_is_noticed),
        cmocka_unit_test(noise_does_not_inflate),
        cmocka_unit_test(shrinking_drops_only_names),
        cmocka_unit_test(each_device_has_a_profile),
        cmocka_unit_test(kernels_follow_the_profile_and_nothing_else),
        cmocka_unit_test(a_plan_that_was_not_baked_gives_its_line),
        cmocka_unit_test(foreign_and_damaged_kernels_are_refused),
        cmocka_unit_test(a_device_that_no_profile_suits_is_refused),
        cmocka_unit_test(a_gpu_that_fails_the_baked_probe_takes_the_next_profile),
        cmocka_unit_test(a_second_plan_with_the_same_kernels_adds_nothing),
    };
    return cmocka_run_group_tests(tests, start_baker, stop_baker);
}
