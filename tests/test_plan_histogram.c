/* Plans of histograms, with no GPU.
 *
 * A compiler may regroup floats, and flush the smallest. Where that could spoil the guess of a bin,
 * the planner leaves it all to the search among edges. */
#include "primitives/histogram/even.h"
#include "recipes.h"

#include <float.h>

enum { BINS = 1023 };

static pfx_guide plan_guide(pfx_type type, double low, double high) {
    pfx_histogram_desc desc = {.type = type, .bins = BINS, .low = low, .high = high, .capacity = 1};
    pfx_recipe *recipe = NULL;
    pfx_guide guide;
    assert_ok(make_recipe(&large, &pfx_histogram_declaration, &desc, &recipe));
    assert_int_equal(pfx_program_of(recipe)->constant_count, 1);
    memcpy(&guide, pfx_program_of(recipe)->constants[0].contents.data, sizeof guide);
    pfx_free_recipe(recipe);
    return guide;
}

static bool only_searches(pfx_type type, double low, double high) {
    pfx_guide guide = plan_guide(type, low, high);
    return guide.doubtful == 0 && guide.widest > guide.last_bin;
}

static void extreme_ranges_are_searched(void **state) {
    (void)state;
    assert_true(only_searches(PFX_F32, -FLT_MAX, FLT_MAX));
    assert_true(only_searches(PFX_BF16, -FLT_MAX, FLT_MAX));
    assert_true(only_searches(PFX_F32, -DBL_MAX, DBL_MAX));
    assert_true(only_searches(PFX_F16, -DBL_MAX, DBL_MAX));
    assert_true(only_searches(PFX_F32, -0x1p-140, 0x1p-125));
    assert_true(only_searches(PFX_I64, -0x1p-100, 0x1p-100));
    assert_true(only_searches(PFX_F32, 1, 1 + 0x1p-22));
}

static void ordinary_ranges_are_guessed(void **state) {
    (void)state;
    const pfx_type types[] = {PFX_F32, PFX_F16, PFX_BF16, PFX_F64};
    const double ranges[][2] = {{0, 1}, {-4, 4}, {0.1, 0.7}, {-7, 0}, {100, 200}};
    for (size_t t = 0; t < PFX_COUNT(types); t++)
        for (size_t r = 0; r < PFX_COUNT(ranges); r++) {
            pfx_guide guide = plan_guide(types[t], ranges[r][0], ranges[r][1]);
            assert_int_equal(guide.widest, 2);
            assert_true(guide.doubtful > 0.99 * (1U << guide.fraction_bits));
        }
}

static void only_a_partition_takes_scratch(void **state) {
    (void)state;
    pfx_histogram_desc desc = {.bins = 256, .capacity = 1 << 24};
    pfx_recipe *few = recipe_for(&large, &pfx_histogram_declaration, &desc);
    desc.bins = 1 << 19;
    pfx_recipe *many = recipe_for(&large, &pfx_histogram_declaration, &desc);
    assert_same_kernels(few, many);
    assert_int_equal(few->scratch_bytes, 0);
    assert_in_range(many->scratch_bytes, 2 * desc.capacity, 9 * desc.capacity / 4);
    pfx_free_recipe(few);
    pfx_free_recipe(many);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(extreme_ranges_are_searched),
                                       cmocka_unit_test(ordinary_ranges_are_guessed),
                                       cmocka_unit_test(only_a_partition_takes_scratch)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
