/* Planning and binding reduce and scan along an axis, for imagined devices. No GPU is needed. */
#include "recipes.h"

#define REDUCE(...) &pfx_reduce_declaration, (&(pfx_reduce_desc){__VA_ARGS__})
#define SCAN(...) &pfx_scan_declaration, (&(pfx_scan_desc){__VA_ARGS__})

static void bad_descriptors_are_refused(void **state) {
    (void)state;
    const refusal rows[] = {
        {PFX_ERROR_ARGUMENT, "give outer too", REDUCE(.inner = 3)},
        {PFX_ERROR_ARGUMENT, "is for an axis", REDUCE(.in_outer_stride = 3)},
        {PFX_ERROR_ARGUMENT, "at least 4", REDUCE(.length = 4, .in_outer_stride = 3)},
        {PFX_ERROR_ARGUMENT, "out_length_stride is 4",
         SCAN(.length = 4, .inner = 3, .out_length_stride = 4, .out_inner_stride = 2)},
        {PFX_ERROR_ARGUMENT, "same strides",
         SCAN(.length = 4, .in_outer_stride = 5, .in_place = true)},
        {PFX_ERROR_ARGUMENT, "last_of_tie is for argmin", REDUCE(.op = PFX_MAX, .last_of_tie = 1)},
        {PFX_ERROR_ARGUMENT, "bare_indices is for argmin", SCAN(.bare_indices = true)},
        {PFX_ERROR_LIMIT, "length * inner", SCAN(.length = 1 << 16, .inner = 1 << 16)},
        {PFX_ERROR_LIMIT, "outer * inner", REDUCE(.outer = 1 << 16, .inner = 1 << 16)},
        {PFX_ERROR_LIMIT, "lines (outer * inner) are too many",
         REDUCE(.outer = 1 << 13, .inner = 1 << 13)},
        {PFX_ERROR_LIMIT, "would be", REDUCE(.length = 1 << 16, .in_length_stride = 1 << 16)},
        {PFX_ERROR_LIMIT, "is 33554432", SCAN(.outer = 1 << 13, .length = 1 << 13)},
        {PFX_ERROR_LIMIT, "these strides, is 2",
         REDUCE(.outer = 2, .length = 2, .in_outer_stride = UINT32_MAX)},
    };
    assert_refusals(rows, PFX_COUNT(rows));
}

static const uint32_t shapes[][3] = {{1, 1, 1},        {7, 0, 9},        {1 << 25, 1, 1},
                                     {1, 1 << 25, 1},  {1, 1, 1 << 25},  {1, 1 << 23, 4},
                                     {1, 1 << 20, 31}, {8, 2047, 2049},  {33, 1000003, 1},
                                     {1 << 20, 5, 3},  {1, 17, 1 << 20}, {300, 3389, 33}};

static void shapes_compile_nothing_and_fit_the_least_limits(void **state) {
    (void)state;
    pfx_recipe *first[2] = {0};
    for (size_t i = 0; i < PFX_COUNT(shapes); i++) {
#define SHAPE .outer = shapes[i][0], .length = shapes[i][1], .inner = shapes[i][2]
        pfx_recipe *recipes[] = {recipe_for(&least, REDUCE(SHAPE)),
                                 recipe_for(&least, SCAN(SHAPE, .in_place = true))};
        for (size_t kind = 0; kind < PFX_COUNT(recipes); kind++) {
            assert_bindings_fit(&least, recipes[kind]);
            if (i == 0) {
                first[kind] = recipes[kind];
                continue;
            }
            assert_same_kernels(first[kind], recipes[kind]);
            pfx_free_recipe(recipes[kind]);
        }
    }
    pfx_free_recipe(first[0]);
    pfx_free_recipe(first[1]);
}

/* Gaps, narrow elements at any byte, and a product's conversions each take args of their own. */
static void the_most_args_fit(void **state) {
    (void)state;
#define DEMANDING                                                                                  \
    .type = PFX_F16, .outer = 2, .length = 1 << 20, .in_inner_stride = 2, .any_offset = true
    for (pfx_op op = PFX_MUL; op <= PFX_ARGMAX; op += PFX_ARGMAX - PFX_MUL) {
        pfx_free_recipe(recipe_for(&least, REDUCE(DEMANDING, .op = op)));
        pfx_free_recipe(recipe_for(&least, SCAN(DEMANDING, .op = op, .out_inner_stride = 3)));
    }
}

static uint64_t largest_count(const pfx_recipe *recipe, pfx_buffers buffers) {
    pfx_schedule *schedule = NULL;
    assert_ok(pfx_make_schedule(recipe, &buffers, &schedule));
    uint64_t count = schedule->max_count;
    pfx_free_schedule(schedule);
    return count;
}

static void the_shortest_array_bounds_the_count(void **state) {
    (void)state;
    pfx_recipe *recipe = recipe_for(&least, REDUCE(.outer = 9, .length = 5, .inner = 3,
                                                   .in_inner_stride = 2, .in_outer_stride = 40));
    const pfx_range in = {1, 0, 4000}, out = {2, 0, 4000};
    assert_int_equal(largest_count(recipe, (pfx_buffers){.in = in, .out = out}), 9 * 15);
    /* A block, a row of the next, and two elements with the gap between them. */
    assert_int_equal(largest_count(recipe, (pfx_buffers){.in = {1, 0, 196}, .out = out}), 20);
    /* Room for the lines of two blocks, and for one more that has a single element. */
    assert_int_equal(largest_count(recipe, (pfx_buffers){.in = in, .out = {2, 0, 28}}), 31);
    assert_int_equal(
        largest_count(recipe, (pfx_buffers){.in = in, .out = out, .initial = {3, 0, 12}}), 15);
    assert_int_equal(
        largest_count(recipe, (pfx_buffers){.in = in, .out = out, .initial = {3, 0, 4}}), 9 * 15);
    pfx_free_recipe(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_descriptors_are_refused),
        cmocka_unit_test(shapes_compile_nothing_and_fit_the_least_limits),
        cmocka_unit_test(the_most_args_fit),
        cmocka_unit_test(the_shortest_array_bounds_the_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
