/* The largest capacity that a plan states can be had: its scratch fits a buffer, and each of its
 * bindings fits the limit. No GPU is needed. */
#include "check/cases/pattern.h"
#include "recipes.h"

#include <inttypes.h>

static const char largest_monoid[] = "alias T = array<vec4u, 16>;\n"
                                     "fn identity() -> T { return T(); }\n"
                                     "fn combine(a: T, b: T) -> T { return b; }\n"
                                     "fn lift(x: u32, index: u32) -> T { return T(); }\n"
                                     "fn finish(x: T, index: u32) -> u32 { return 0u; }\n";

#define OF(name, ...)                                                                              \
    {                                                                                              \
#name " " #__VA_ARGS__, &pfx_##name##_declaration, .desc = &(pfx_##name##_desc) {          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
typedef pfx_segmented_desc pfx_segmented_reduce_desc, pfx_segmented_scan_desc;

/* These need the most scratch for their input. */
static const pfx_pattern hungry[] = {
    OF(sort, .key = PFX_U32),
    OF(sort, .key = PFX_U16, .end_bit = 8),
    OF(sort, .key = PFX_U64, .values = PFX_VALUES_64, .any_offset = true),
    OF(sort, .key = PFX_F64, .values = PFX_INDICES, .discard_keys = true),
    OF(sort, .wgsl = "fn less(a: vec2u, b: vec2u) -> bool { return a.x < b.x; }",
       .values = PFX_INDICES, .discard_keys = true, .in_place = true),
    OF(expand, .from_offsets = true, .out_capacity = 1 << 24),
    OF(group, .groups = 1 << 24),
    OF(group_reduce, .wgsl = largest_monoid, .groups = 1 << 20),
    OF(group_reduce, .wgsl = largest_monoid, .key = PFX_U8),
    OF(group_reduce, .type = PFX_U64, .key = PFX_U64, .groups = 1 << 22),
    OF(unique, .type = PFX_F64, .unsorted = true, .firsts = true, .inverse = true),
    OF(scan, .wgsl = largest_monoid, .in_place = true),
    OF(scan_down, .wgsl = largest_monoid, .any_offset = true),
    OF(fold_up, .wgsl = largest_monoid),
    OF(fold_up, .type = PFX_F16, .byte_events = true),
    OF(segmented_scan, .wgsl = largest_monoid),
    OF(segmented_reduce, .wgsl = largest_monoid),
    OF(segmented_reduce, .wgsl = largest_monoid, .by = PFX_BY_FLAGS),
    {0},
};

static pfx_status plan(const pfx_target *target, const pfx_pattern *pattern, uint64_t capacity,
                       pfx_recipe **recipe) {
    uint64_t desc[32];
    assert_in_range(pattern->primitive->desc_size, 1, sizeof desc);
    pfx_describe_pattern(pattern, capacity, desc);
    pfx_status status = make_recipe(target, pattern->primitive, desc, recipe);
    pfx_status named = pfx_during(status, "%s", pattern->name);
    named.code = status.code; /* The analyser cannot see that pfx_during keeps it. */
    return named;
}

static void assert_largest_fit(const pfx_target *target, const pfx_pattern *pattern) {
    for (; pattern->name; pattern++) {
        pfx_recipe *recipe = NULL;
        assert_ok(plan(target, pattern, 1, &recipe));
        uint64_t largest = recipe->largest[0];
        pfx_free_recipe(recipe);
        assert_status(plan(target, pattern, largest + 1, &recipe), PFX_ERROR_LIMIT, "largest");
        assert_ok(plan(target, pattern, largest, &recipe));
        if (recipe->scratch_bytes > target->granted.limits.buffer_bytes)
            fail_msg("%s: %" PRIu64 " elements take %" PRIu64 " bytes of scratch", pattern->name,
                     largest, recipe->scratch_bytes);
        assert_bindings_fit(target, recipe);
        pfx_free_recipe(recipe);
    }
}

static void the_largest_capacity_fits_the_device(void **state) {
    (void)state;
    pfx_target targets[] = {large, least, large, least};
    targets[2].granted.limits.buffer_bytes = 4 * GIB - (2 << 20);
    targets[3].granted.limits.buffer_bytes = least.granted.limits.binding_bytes;
    for (size_t i = 0; i < PFX_COUNT(targets); i++) {
#define X(name, desc) assert_largest_fit(&targets[i], pfx_##name##_patterns);
#include "primitives.inc"
#undef X
        assert_largest_fit(&targets[i], hungry);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_largest_capacity_fits_the_device)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
