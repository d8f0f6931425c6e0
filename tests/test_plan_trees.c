/* Plans of the tree primitives for imagined devices. No GPU is needed. */
#include "recipes.h"

#include <inttypes.h>
#include <stdio.h>

enum { MATCH, CLIP, FOLD_UP, KINDS };

static const char largest_monoid[] = "alias T = array<vec4u, 16>;\n"
                                     "fn identity() -> T { return T(); }\n"
                                     "fn combine(a: T, b: T) -> T { return b; }\n";

static pfx_status plan(const pfx_target *target, int kind, uint64_t capacity, pfx_recipe **recipe) {
    pfx_match_desc match = {.byte_events = true, .capacity = capacity};
    pfx_clip_desc clip = {.type = PFX_F32, .capacity = capacity, .any_offset = true};
    pfx_fold_up_desc fold_up = {.type = PFX_F16, .capacity = capacity};
    const void *const descs[] = {&match, &clip, &fold_up};
    const pfx_primitive *const primitives[] = {&pfx_match_declaration, &pfx_clip_declaration,
                                               &pfx_fold_up_declaration};
    return make_recipe(target, primitives[kind], descs[kind], recipe);
}

static void assert_largest_capacity(const pfx_target *target, int kind) {
    pfx_recipe *first = NULL, *last = NULL, *refused = NULL;
    assert_ok(plan(target, kind, 1, &first));
    uint64_t largest = first->largest[0];
    uint64_t room = pfx_min(target->granted.limits.binding_bytes, UINT32_MAX);
    assert_in_range(largest * (kind == CLIP ? 16 : 4), room / 10 * 9, room);

    assert_ok(plan(target, kind, largest, &last));
    assert_bindings_fit(target, last);
    assert_in_range(last->scratch_bytes, 1, target->granted.limits.buffer_bytes);
    assert_same_kernels(first, last);
    pfx_free_recipe(first);
    pfx_free_recipe(last);

    char named[32];
    (void)snprintf(named, sizeof named, "is %" PRIu64, largest);
    const uint64_t too_many[] = {largest + 1, 2 * GIB, 4 * GIB, UINT64_MAX};
    for (size_t i = 0; i < PFX_COUNT(too_many); i++)
        assert_status(plan(target, kind, too_many[i], &refused), PFX_ERROR_LIMIT, named);
}

static void the_largest_capacity_fills_a_binding_and_compiles_nothing_new(void **state) {
    (void)state;
    for (int kind = 0; kind < KINDS; kind++) {
        assert_largest_capacity(&large, kind);
        assert_largest_capacity(&least, kind);
    }
}

static void scratch_is_little_more_than_a_value_for_each_event(void **state) {
    (void)state;
    for (int kind = 0; kind < KINDS; kind++) {
        for (uint64_t count = 10000; count <= 100000000; count *= 10) {
            pfx_recipe *recipe = NULL;
            assert_ok(plan(&large, kind, count, &recipe));
            assert_in_range(recipe->scratch_bytes, 1, count * (kind == CLIP ? 16 : 4) * 6 / 5);
            pfx_free_recipe(recipe);
        }
    }
}

static void the_largest_elements_fit_the_least_device(void **state) {
    (void)state;
    pfx_fold_up_desc desc = {.wgsl = largest_monoid, .capacity = 1000};
    pfx_recipe *recipe = recipe_for(&least, &pfx_fold_up_declaration, &desc);
    assert_bindings_fit(&least, recipe);
    pfx_free_recipe(recipe);
}

static void bad_descriptors_are_refused(void **state) {
    (void)state;
    pfx_recipe *recipe = NULL;
    assert_status(make_recipe(&large, &pfx_clip_declaration, &(pfx_clip_desc){0}, &recipe),
                  PFX_ERROR_ARGUMENT, "f32 or i32");
    pfx_match_desc match = {.wgsl = largest_monoid};
    assert_status(make_recipe(&large, &pfx_match_declaration, &match, &recipe), PFX_ERROR_SHADER,
                  "classify");

    pfx_scan_down_desc down = {.wgsl = "\nfn classify(e: f32, i: u32) -> u32 { return 0; }",
                               .byte_events = true};
    assert_status(make_recipe(&large, &pfx_scan_down_declaration, &down, &recipe), PFX_ERROR_SHADER,
                  "2:16: 'classify' must have the form 'fn classify(byte: u32");
    down.wgsl = "fn classify(e: u32, i: u32) -> u32 { return e; }\n"
                "fn combine(a: u32, b: u32) -> u32 { return a; }";
    assert_status(make_recipe(&large, &pfx_scan_down_declaration, &down, &recipe), PFX_ERROR_SHADER,
                  "'alias T = ...' is missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_capacity_fills_a_binding_and_compiles_nothing_new),
        cmocka_unit_test(scratch_is_little_more_than_a_value_for_each_event),
        cmocka_unit_test(the_largest_elements_fit_the_least_device),
        cmocka_unit_test(bad_descriptors_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
