/* Planning top-k for imagined devices. No GPU is needed. */
#include "recipes.h"

static pfx_recipe *plan(const pfx_target *target, pfx_top_k_desc desc) {
    return recipe_for(target, &pfx_top_k_declaration, &desc);
}

static void plan_alike(const pfx_top_k_desc *descs, size_t count) {
    pfx_recipe *first = plan(&large, descs[0]);
    for (size_t i = 1; i < count; i++) {
        pfx_recipe *other = plan(&large, descs[i]);
        assert_same_kernels(first, other);
        pfx_free_recipe(other);
    }
    pfx_free_recipe(first);
}

static void only_a_large_k_adds_kernels(void **state) {
    (void)state;
    const pfx_top_k_desc flat[] = {
        {.k = 0},
        {.k = 1, .capacity = 10},
        {.k = 1024, .capacity = 1 << 28, .skip_nans = true},
    };
    const pfx_top_k_desc sorted[] = {
        {.k = 5000, .capacity = 10},
        {.k = 5000, .capacity = 1 << 24},
        {.k = 1 << 20, .capacity = 1 << 20},
    };
    const pfx_top_k_desc along_an_axis[] = {
        {.k = 0, .outer = 3},
        {.k = 8, .outer = 16384, .length = 256},
        {.k = 2051, .outer = 33, .length = 54822, .inner = 3},
    };
    const pfx_top_k_desc sorted_along_an_axis[] = {
        {.k = 5000, .outer = 2, .length = 5000},
        {.k = 3000, .outer = 5, .length = 70000, .inner = 2},
    };
    plan_alike(flat, PFX_COUNT(flat));
    plan_alike(along_an_axis, PFX_COUNT(along_an_axis));
    plan_alike(sorted, PFX_COUNT(sorted));
    plan_alike(sorted_along_an_axis, PFX_COUNT(sorted_along_an_axis));

    pfx_recipe *picking = plan(&large, flat[2]);
    for (uint32_t i = 0; i < picking->kernel_count; i++)
        assert_null(strstr(picking->kernels[i]->label, "sort"));
    pfx_free_recipe(picking);
}

/* A k that needs a sort shows in the scratch. docs/top_k.md gives these numbers. */
static void workgroup_memory_sets_the_largest_k_without_a_sort(void **state) {
    (void)state;
    const struct {
        uint32_t workgroup_bytes, threads;
        pfx_type key;
        uint32_t k;
    } rows[] = {
        {48 << 10, 1024, PFX_F32, 2728}, {48 << 10, 1024, PFX_F64, 2115},
        {32 << 10, 1024, PFX_F32, 2086}, {32 << 10, 1024, PFX_F64, 1550},
        {16 << 10, 256, PFX_F32, 1037},  {16 << 10, 256, PFX_F64, 771},
    };
    for (size_t i = 0; i < PFX_COUNT(rows); i++) {
        pfx_target target = large;
        target.granted.limits.workgroup_bytes = rows[i].workgroup_bytes;
        target.granted.limits.workgroup_threads = rows[i].threads;
        for (uint32_t more = 0; more < 2; more++) {
            pfx_recipe *recipe = plan(
                &target, (pfx_top_k_desc){rows[i].key, .k = rows[i].k + more, .capacity = 16000});
            assert_int_equal(recipe->scratch_bytes > 16000, more);
            pfx_free_recipe(recipe);
        }
    }
}

static void a_long_array_needs_little_scratch(void **state) {
    (void)state;
    const uint32_t ks[] = {1, 1024, 100000};
    for (size_t i = 0; i < PFX_COUNT(ks); i++) {
        pfx_recipe *recipe = plan(&large, (pfx_top_k_desc){.k = ks[i], .capacity = 1 << 28});
        assert_true(recipe->scratch_bytes < (4U << 28) / 7);
        pfx_free_recipe(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_large_k_adds_kernels),
        cmocka_unit_test(workgroup_memory_sets_the_largest_k_without_a_sort),
        cmocka_unit_test(a_long_array_needs_little_scratch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
