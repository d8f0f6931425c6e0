/* Planning and binding sorts for imagined devices. No GPU is needed. */
#include "core/base/vendors.h"
#include "recipes.h"

static void bad_descriptors_are_refused(void **state) {
    (void)state;
    const char *key = "fn key(x: vec2u, index: u32) -> u32 { return x.y; }";
    const char *less = "fn less(a: u32, b: u32) -> bool { return a < b; }";
    const struct {
        pfx_code code;
        const char *words;
        const pfx_target *target;
        pfx_sort_desc desc;
    } rows[] = {
        {PFX_ERROR_ARGUMENT, "pfx_type", &least, {.key = 99}},
        {PFX_ERROR_ARGUMENT, "pfx_sort_values", &least, {.values = 4}},
        {PFX_ERROR_ARGUMENT, "ask for values or indices", &least, {.discard_keys = true}},
        {PFX_ERROR_ARGUMENT, "needs discard_keys", &least, {.lend_input = true}},
        {PFX_ERROR_ARGUMENT, "9 to end_bit 8", &least, {.begin_bit = 9, .end_bit = 8}},
        {PFX_ERROR_ARGUMENT, "32-bit key", &least, {.begin_bit = 33}},
        {PFX_ERROR_ARGUMENT, "16-bit key", &least, {.key = PFX_F16, .end_bit = 17}},
        {PFX_ERROR_ARGUMENT, "and not both", &least, {.values = PFX_INDICES, .value_bytes = 8}},
        {PFX_ERROR_ARGUMENT, "multiple of 4", &least, {.value_bytes = 6}},
        {PFX_ERROR_LIMIT, "the largest is 256", &least, {.value_bytes = 260}},
        {PFX_ERROR_ARGUMENT, "and not both", &least, {.length = 5, .by_offsets = true}},
        {PFX_ERROR_ARGUMENT, "by_offsets", &least, {.segment_capacity = 5}},
        {PFX_ERROR_UNSUPPORTED, "last axis", &least, {.wgsl = less, .length = 5, .inner = 2}},
        {PFX_ERROR_ARGUMENT, "leave out in_place", &least, {.wgsl = key, .in_place = true}},
        {PFX_ERROR_ARGUMENT, "cannot give a f16", &least, {.key = PFX_F16, .wgsl = key}},
        {PFX_ERROR_SHADER, "-> f32", &least, {.key = PFX_F32, .wgsl = key}},
        {PFX_ERROR_LIMIT, "is 33554432", &least, {.capacity = (1U << 25) + 1}},
        {PFX_ERROR_LIMIT, "is 16777216", &least, {.values = PFX_VALUES_64, .capacity = 1U << 25}},
        {PFX_ERROR_LIMIT, "is 1073741823", &large, {.capacity = 1U << 30}},
        {PFX_ERROR_LIMIT, "is 536870911", &large, {.key = PFX_U64, .capacity = UINT64_MAX}},
    };
    for (size_t i = 0; i < PFX_COUNT(rows); i++) {
        pfx_recipe *recipe = NULL;
        assert_status(make_recipe(rows[i].target, &pfx_sort_declaration, &rows[i].desc, &recipe),
                      rows[i].code, rows[i].words);
    }
}

static pfx_status bind(pfx_sort_desc desc, pfx_buffers buffers) {
    desc.capacity = 100;
    pfx_recipe *recipe = recipe_for(&least, &pfx_sort_declaration, &desc);
    pfx_schedule *schedule = NULL;
    pfx_status status = pfx_make_schedule(recipe, &buffers, &schedule);
    pfx_free_schedule(schedule);
    pfx_free_recipe(recipe);
    return status;
}

static void bad_buffers_are_refused(void **state) {
    (void)state;
    const pfx_range a = {1, 0, 800}, b = {2, 0, 800}, c = {3, 0, 800}, odd = {4, 4, 800};
    const struct {
        const char *words;
        pfx_sort_desc desc;
        pfx_buffers buffers;
    } rows[] = {
        {"plan with in_place", {0}, {.in = a, .out = a}},
        {"plan with any_offset", {0}, {.in = a, .out = odd}},
        {"multiple of 8", {.key = PFX_F64, .any_offset = true}, {.in = a, .out = odd}},
        {"needs the buffer 'values_out'", {.values = PFX_INDICES}, {.in = a, .out = b}},
        {"no use for the buffer 'values_in'",
         {.values = PFX_INDICES},
         {.in = a, .out = b, .values_in = c}},
        {"no use for the buffer 'out'",
         {.values = PFX_INDICES, .discard_keys = true},
         {.in = a, .out = b, .values_out = c}},
        {"overlaps", {.values = PFX_INDICES, .discard_keys = true}, {.in = a, .values_out = a}},
        {"'values_out' must be too",
         {.values = PFX_VALUES_32, .in_place = true},
         {.in = a, .out = a, .values_in = b, .values_out = c}},
    };
    for (size_t i = 0; i < PFX_COUNT(rows); i++)
        assert_status(bind(rows[i].desc, rows[i].buffers), PFX_ERROR_ARGUMENT, rows[i].words);
}

static void scratch_is_little_more_than_the_copies(void **state) {
    (void)state;
    const struct {
        uint32_t bytes; /* For each key. */
        pfx_sort_desc desc;
    } rows[] = {
        {4, {0}},
        {8, {.values = PFX_VALUES_32, .in_place = true}},
        {16, {.key = PFX_F64, .values = PFX_VALUES_64}},
        {8, {.values = PFX_INDICES, .discard_keys = true, .end_bit = 16}},
        {12, {.values = PFX_INDICES, .discard_keys = true}},
        {8, {.values = PFX_INDICES, .discard_keys = true, .lend_input = true}},
    };
    for (size_t i = 0; i < PFX_COUNT(rows); i++) {
        pfx_sort_desc desc = rows[i].desc;
        desc.capacity = 1 << 24;
        uint64_t copies = desc.capacity * rows[i].bytes;
        pfx_recipe *recipe = recipe_for(&large, &pfx_sort_declaration, &desc);
        assert_in_range(recipe->scratch_bytes, copies, copies + copies / 10);
        pfx_free_recipe(recipe);
    }
}

static const pfx_kernel *large_pass(const pfx_recipe *recipe) {
    uint32_t index = recipe->kernel_count - 1;
    while (strcmp(recipe->kernels[index]->label, "sort pass") != 0)
        index--;
    return recipe->kernels[index];
}

/* Apple reports 4 to 128 lanes, and wgpu-native tells nothing, which comes to the same. */
static void narrow_subgroups_keep_the_whole_workgroup(void **state) {
    (void)state;
    const struct {
        uint32_t workgroup_bytes, least_lanes;
        uint32_t threads, row; /* Of a pass. */
    } rows[] = {
        {32 << 10, 4, 256, 32},  {32 << 10, 8, 256, 32},  {32 << 10, 16, 256, 16},
        {32 << 10, 32, 256, 32}, {16 << 10, 4, 128, 32},  {16 << 10, 16, 128, 16},
        {64 << 10, 4, 512, 32},  {64 << 10, 64, 512, 32},
    };
    for (size_t i = 0; i < PFX_COUNT(rows); i++) {
        pfx_target target = large;
        target.granted.limits.workgroup_bytes = rows[i].workgroup_bytes;
        target.granted.subgroup_min = rows[i].least_lanes;
        target.granted.subgroup_max = 128;
        pfx_recipe *recipe =
            recipe_for(&target, &pfx_sort_declaration, &(pfx_sort_desc){.capacity = 1 << 24});
        const pfx_kernel *pass = large_pass(recipe);
        assert_int_equal(pass->threads, rows[i].threads);
        assert_int_equal(
            strtoul(strstr(pass->wgsl, "const ROW = ") + strlen("const ROW = "), NULL, 10),
            rows[i].row);
        bool takes_barriers = strstr(pass->wgsl, "const ROW_IS_SUBGROUP = false;");
        assert_int_equal(takes_barriers, rows[i].row > rows[i].least_lanes);
        pfx_free_recipe(recipe);
    }
}

/* other_gpus/compile_for_amd.c shows why. */
static void amd_alone_gets_shorter_strips(void **state) {
    (void)state;
    const struct {
        uint32_t vendor;
        const char *tuning, *items;
    } rows[] = {
        {PFX_VENDOR_NVIDIA, NULL, "const SORT_ITEMS = 22u;"},
        {PFX_VENDOR_AMD, NULL, "const SORT_ITEMS = 16u;"},
        {PFX_VENDOR_AMD, "sort.words=20", "const SORT_ITEMS = 20u;"},
    };
    for (size_t i = 0; i < PFX_COUNT(rows); i++) {
        pfx_target target = large;
        target.vendor = rows[i].vendor;
        target.tuning = rows[i].tuning;
        pfx_recipe *recipe = recipe_for(&target, &pfx_sort_declaration, &(pfx_sort_desc){0});
        assert_non_null(strstr(large_pass(recipe)->wgsl, rows[i].items));
        pfx_free_recipe(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_descriptors_are_refused),
        cmocka_unit_test(bad_buffers_are_refused),
        cmocka_unit_test(scratch_is_little_more_than_the_copies),
        cmocka_unit_test(narrow_subgroups_keep_the_whole_workgroup),
        cmocka_unit_test(amd_alone_gets_shorter_strips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
