/* Planning and binding select, unique and segments for imagined devices. No GPU is needed. */
#include "check/references/reference.h"
#include "recipes.h"

static const pfx_primitive *const reduce = &pfx_segmented_reduce_declaration;
static const pfx_primitive *const scan = &pfx_segmented_scan_declaration;

#define SELECT(...)                                                                                \
    &pfx_select_declaration, &(pfx_select_desc) {                                                  \
        __VA_ARGS__                                                                                \
    }
#define SEGMENTS(...)                                                                              \
    &(pfx_segmented_desc) {                                                                        \
        __VA_ARGS__                                                                                \
    }

static void bad_descriptors_are_refused(void **state) {
    (void)state;
    const char *keep = "fn keep(x: u32, index: u32) -> bool { return true; }";
    const refusal rows[] = {
        {PFX_ERROR_SHADER, "fn keep(x: In, index: u32) -> bool", SELECT(.wgsl = "const A = 1;")},
        {PFX_ERROR_SHADER,
         "1:32: ", SELECT(.wgsl = "fn keep(x: u32, index: u32) -> u32 { return x; }")},
        {PFX_ERROR_ARGUMENT, "go with flags", SELECT(.wgsl = keep, .byte_flags = true)},
        {PFX_ERROR_ARGUMENT, "multiple of 4", SELECT(.element_bytes = 6)},
        {PFX_ERROR_ARGUMENT, "up to 256", SELECT(.element_bytes = 260)},
        {PFX_ERROR_ARGUMENT, "pfx_type", SELECT(.type = 99)},
        {PFX_ERROR_LIMIT, "is 33554432", SELECT(.capacity = 1ULL << 32)},
        {PFX_ERROR_ARGUMENT, "pfx_type", &pfx_unique_declaration, &(pfx_unique_desc){.type = 99}},
        {PFX_ERROR_ARGUMENT, "pfx_segments", scan, SEGMENTS(.by = 4)},
        {PFX_ERROR_ARGUMENT, "pfx_type", scan, SEGMENTS(.by = PFX_BY_KEYS, .key = 99)},
        {PFX_ERROR_ARGUMENT, "for segments by rows", scan, SEGMENTS(.row_length = 4)},
        {PFX_ERROR_ARGUMENT, "row_length", scan, SEGMENTS(.by = PFX_BY_ROWS)},
        {PFX_ERROR_ARGUMENT, "in_stride is 3", reduce,
         SEGMENTS(.by = PFX_BY_ROWS, .row_length = 4, .in_stride = 3)},
        {PFX_ERROR_ARGUMENT, "one stride", scan,
         SEGMENTS(.by = PFX_BY_ROWS, .row_length = 4, .in_stride = 5, .in_place = true)},
        {PFX_ERROR_ARGUMENT, "for a segmented scan", reduce, SEGMENTS(.exclusive = true)},
        {PFX_ERROR_LIMIT, "is 33554431", scan, SEGMENTS(.segment_capacity = 1ULL << 32)},
        {PFX_ERROR_LIMIT, "is 2", reduce,
         SEGMENTS(.by = PFX_BY_ROWS, .row_length = 2, .in_stride = UINT32_MAX, .capacity = 3)},
    };
    assert_refusals(rows, PFX_COUNT(rows));
}

static void assert_alike(const pfx_primitive *primitive, const void *a, const void *b) {
    pfx_recipe *first = recipe_for(&least, primitive, a),
               *second = recipe_for(&least, primitive, b);
    assert_same_kernels(first, second);
    pfx_free_recipe(first);
    pfx_free_recipe(second);
}

static void sizes_compile_nothing(void **state) {
    (void)state;
    assert_alike(SELECT(.capacity = 1), &(pfx_select_desc){.capacity = 1 << 25});
    assert_alike(reduce, SEGMENTS(.capacity = 1),
                 SEGMENTS(.capacity = 1 << 25, .segment_capacity = (1 << 25) - 1));
    assert_alike(reduce, SEGMENTS(.by = PFX_BY_ROWS, .row_length = 1),
                 SEGMENTS(.by = PFX_BY_ROWS, .row_length = 1000, .out_stride = 7));
    assert_alike(scan, SEGMENTS(.by = PFX_BY_ROWS, .row_length = 1, .in_stride = 2),
                 SEGMENTS(.by = PFX_BY_ROWS, .row_length = 5, .in_stride = 4096));
}

/* The fused reference has all three resources, and so needs the most bindings. */
static void every_way_fits_the_least_limits(void **state) {
    (void)state;
    const char *const monoids[] = {pfx_fused_reference.wgsl,
                                   "alias T = array<vec4u, 16>; fn identity() -> T { return T(); }"
                                   "fn combine(left: T, right: T) -> T { return left; }"};
    for (size_t i = 0; i < 4 * PFX_COUNT(monoids); i++) {
        pfx_segmented_desc desc = {.wgsl = monoids[i / 4], .by = i % 4, .capacity = 1000};
        desc.row_length = desc.by == PFX_BY_ROWS;
        pfx_free_recipe(recipe_for(&least, reduce, &desc));
        pfx_free_recipe(recipe_for(&least, scan, &desc));
    }
    pfx_free_recipe(recipe_for(&least, SELECT(.element_bytes = 256, .capacity = 1000)));
}

static void the_largest_offsets_are_launched_in_full(void **state) {
    (void)state;
    const uint32_t count = UINT32_MAX / 4, segments = count - 1;
    pfx_recipe *recipe = recipe_for(&large, reduce, SEGMENTS(.capacity = count));
    assert_true(recipe->scratch_bytes < count / 100);
    pfx_buffers buffers = {
        .in = {1, 0, 4ULL * count}, .offsets = {2, 0, 4ULL * count}, .out = {3, 0, 4ULL * count}};
    pfx_schedule *schedule = NULL;
    assert_ok(pfx_make_schedule(recipe, &buffers, &schedule));
    const uint32_t counts[] = {0, count};
    for (uint32_t i = 0; i < 2 * schedule->dispatch_count; i++) {
        pfx_grid grid = launcher_of(schedule, &schedule->dispatches[i / 2])->grid;
        pfx_launch launch;
        assert_true(pfx_make_launch(schedule, i / 2, counts[i % 2], &launch));
        assert_in_range(launch.groups[0], 1, large.granted.limits.workgroups);
        if (grid.second_per_group)
            assert_true(launch.groups[0] * launch.groups[1] >
                        counts[i % 2] / grid.per_group + segments / grid.second_per_group);
    }
    pfx_free_schedule(schedule);
    pfx_free_recipe(recipe);
}

static pfx_status bind(const pfx_segmented_desc *desc, pfx_buffers buffers, uint64_t *max_count) {
    pfx_recipe *recipe = recipe_for(&least, reduce, desc);
    pfx_schedule *schedule = NULL;
    pfx_status status = pfx_make_schedule(recipe, &buffers, &schedule);
    *max_count = schedule ? schedule->max_count : 0;
    pfx_free_schedule(schedule);
    pfx_free_recipe(recipe);
    return status;
}

static void binding_counts_segments_and_rows(void **state) {
    (void)state;
    uint64_t count;
    pfx_buffers buffers = {.in = {1, 0, 400}, .offsets = {2, 0, 44}, .out = {3, 0, 36}};
    assert_status(bind(SEGMENTS(.capacity = 100), buffers, &count), PFX_ERROR_ARGUMENT,
                  "needs 40 for 10 segments");
    assert_status(bind(SEGMENTS(.capacity = 9), buffers, &count), PFX_ERROR_LIMIT,
                  "segment_capacity");
    buffers.offsets.size = 0;
    assert_status(bind(SEGMENTS(.capacity = 100), buffers, &count), PFX_ERROR_ARGUMENT, "offsets");

    /* The input holds 14 rows of 3 and one of 2, and the output 9 results, or 5 if 2 apart. */
    buffers.offsets = (pfx_range){0};
    pfx_segmented_desc rows = {.by = PFX_BY_ROWS, .row_length = 3, .in_stride = 7, .capacity = 99};
    assert_ok(bind(&rows, buffers, &count));
    assert_int_equal(count, 27);
    rows.out_stride = 2;
    assert_ok(bind(&rows, buffers, &count));
    assert_int_equal(count, 15);
    buffers.out.size = 400;
    assert_ok(bind(&rows, buffers, &count));
    assert_int_equal(count, 44);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_descriptors_are_refused),
        cmocka_unit_test(sizes_compile_nothing),
        cmocka_unit_test(every_way_fits_the_least_limits),
        cmocka_unit_test(the_largest_offsets_are_launched_in_full),
        cmocka_unit_test(binding_counts_segments_and_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
