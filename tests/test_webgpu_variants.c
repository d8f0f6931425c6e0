/* Naga, wgpu-native's WGSL compiler, accepts the variants of every kernel. A variant is one value
 * of each flag, enumeration and number in a primitive's descriptor. No pipeline is made.
 *
 *   test_webgpu_variants [--thorough]
 */
#include "webgpu/backend.h"
#include "webgpu_engine.h"

#include <stdio.h>

enum { ALL = 64 };

/* The product of all fields is too large for some primitives. So `changes` is how many of them may
 * differ from their defaults at once, and --thorough adds one. */
static const struct {
    const pfx_primitive *primitive;
    unsigned changes;
    size_t variants; /* The least number that must plan. */
} primitives[] = {
    {&pfx_reduce_primitive, ALL, 208},       {&pfx_scan_primitive, ALL, 720},
    {&pfx_sort_primitive, 2, 120},           {&pfx_match_primitive, ALL, 8},
    {&pfx_scan_down_primitive, 2, 110},      {&pfx_clip_primitive, ALL, 16},
    {&pfx_fold_up_primitive, 2, 90},         {&pfx_select_primitive, 2, 70},
    {&pfx_unique_primitive, ALL, 36},        {&pfx_segmented_reduce_primitive, 2, 80},
    {&pfx_segmented_scan_primitive, 2, 110},
};

static bool thorough;

typedef struct sweep {
    pfx_device *gpu;
    pfx_target target;
    const pfx_primitive *primitive;
    char *desc;
    size_t planned;
    pfx_arena arena;
    struct accepted {
        const char *wgsl;
        struct accepted *next;
    } * accepted;
} sweep;

static void compile_once(sweep *s, const pfx_kernel *kernel) {
    for (const struct accepted *seen = s->accepted; seen; seen = seen->next)
        if (strcmp(seen->wgsl, kernel->wgsl) == 0)
            return;
    WGPUShaderModule module = NULL;
    pfx_status status = pfx_wgpu_create_module(pfx_wgpu_device_of(s->gpu), kernel, &module);
    if (status.code != PFX_OK) {
        (void)fputs(kernel->wgsl, stderr);
        fail_msg("%s: %s", kernel->label, status.message);
    }
    wgpuShaderModuleRelease(module);
    struct accepted *entry = pfx_arena_alloc(&s->arena, sizeof *entry);
    assert_non_null(entry);
    *entry = (struct accepted){pfx_format(&s->arena, "%s", kernel->wgsl), s->accepted};
    s->accepted = entry;
}

static void compile_variant(sweep *s) {
    pfx_recipe *recipe = NULL;
    pfx_status status = pfx_make_recipe(&s->target, s->primitive, s->desc, &recipe);
    if (status.code == PFX_ERROR_ARGUMENT || status.code == PFX_ERROR_UNSUPPORTED)
        return; /* Such as XOR of floats, or f64 arithmetic. */
    assert_ok(status);
    for (uint32_t i = 0; i < recipe->kernel_count; i++)
        compile_once(s, &recipe->kernels[i]);
    pfx_free_recipe(recipe);
    s->planned++;
}

/* Gives a field its value number `choice`, where 0 is the default. False past the last. */
static bool choose(char *desc, const pfx_field *field, uint32_t choice) {
    char *member = desc + field->offset;
    switch (field->kind) {
    case PFX_FIELD_BOOL:
        memcpy(member, &(bool){choice}, sizeof(bool));
        return choice < 2;
    case PFX_FIELD_ENUM:
        memcpy(member, &choice, sizeof choice);
        return field->value_name(choice);
    case PFX_FIELD_U32: /* 12 will do for a size in bytes, a stride or a bit. */
        memcpy(member, &(uint32_t){12 * choice}, sizeof(uint32_t));
        return choice < 2;
    case PFX_FIELD_U64: /* A capacity. */
        memcpy(member, &(uint64_t){1 << 20}, sizeof(uint64_t));
        return choice < 1;
    default:
        return choice < 1;
    }
}

/* Tries the values of `field` and of those after it. */
static void vary(sweep *s, const pfx_field *field, unsigned changes) {
    if (!field->name) {
        compile_variant(s);
        return;
    }
    for (uint32_t choice = 0; (choice == 0 || changes > 0) && choose(s->desc, field, choice);
         choice++)
        vary(s, field + 1, changes - (choice > 0));
}

static void compile_all(pfx_options options, bool as_large_gpu) {
    pfx_device *gpu = NULL;
    assert_ok(pfx_open(&(pfx_open_desc){.backend = PFX_BACKEND_WEBGPU, .options = options}, &gpu));
    pfx_target target = *pfx_device_target(gpu);
    if (as_large_gpu) {
        target.kind = PFX_DEVICE_DISCRETE;
        target.vendor = 0x10de;
        target.granted.subgroup_min = target.granted.subgroup_max = 32;
    }
    for (size_t i = 0; i < PFX_COUNT(primitives); i++) {
        sweep s = {.gpu = gpu, .target = target, .primitive = primitives[i].primitive};
        s.desc = pfx_arena_alloc(&s.arena, s.primitive->desc_size);
        assert_non_null(s.desc);
        vary(&s, s.primitive->fields, primitives[i].changes + thorough);
        print_message("%s: %zu variants\n", s.primitive->name, s.planned);
        assert_in_range(s.planned, primitives[i].variants, SIZE_MAX);
        pfx_arena_release(&s.arena);
    }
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
