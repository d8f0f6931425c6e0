/* The judges of the other tests: references against known answers, and that comparisons can fail.
 */
#include "check/filter.h"
#include "check/references/parallel.h"
#include "watched_device.h"

#include <math.h>

static void halves_round_to_nearest_even(void **state) {
    (void)state;
    assert_true(pfx_float_from_half(0x3c00) == 1);
    assert_true(pfx_float_from_half(0xfbff) == -65504);
    assert_true(pfx_float_from_half(1) == 0x1p-24F);
    assert_int_equal(pfx_half_from_float(65520), 0x7c00);
    for (uint16_t half = 0; half < 0x7bff; half++) {
        float middle = (pfx_float_from_half(half) + pfx_float_from_half(half + 1)) / 2;
        assert_int_equal(pfx_half_from_float(nextafterf(middle, 0)), half);
        assert_int_equal(pfx_half_from_float(middle), half + half % 2);
        assert_int_equal(pfx_half_from_float(nextafterf(middle, INFINITY)), half + 1);
    }
}

static void the_first_nan_or_tie_wins(void **state) {
    (void)state;
    const float in[] = {INFINITY, 0.0F, -0.0F, -1, NAN, -INFINITY, NAN};
    const uint32_t winners[] = {0, 1, 1, 3, 4, 4, 4};
    uint32_t out[PFX_COUNT(in)][2];
    pfx_reference reference = pfx_builtin_reference(PFX_F32, PFX_ARGMIN);
    pfx_element running = reference.identity;
    pfx_reference_run(
        &reference, &(pfx_reference_fold){.in = in, .out = out, .count = PFX_COUNT(in)}, &running);
    for (size_t i = 0; i < PFX_COUNT(in); i++)
        assert_int_equal(out[i][1], winners[i]);
}

static void threads_change_nothing_and_miss_nothing(void **state) {
    (void)state;
    enum { COUNT = (1 << 21) + 3 };
    const pfx_reference *reference = &pfx_fused_reference;
    pfx_arena arena = {0};
    void *in = pfx_arena_alloc(&arena, COUNT * reference->in.bytes);
    uint32_t *alone = pfx_arena_alloc(&arena, COUNT * reference->out.bytes);
    uint32_t *shared = pfx_arena_alloc(&arena, COUNT * reference->out.bytes);
    assert_false(arena.failed);
    pfx_element totals[2] = {reference->identity, reference->identity};
    pfx_reference_generate(reference, 5, 0, COUNT, in);
    pfx_reference_run(reference, &(pfx_reference_fold){in, alone, COUNT, true, .first_index = 9},
                      &totals[0]);
    pfx_reference_generate_large(reference, 5, COUNT, in);
    pfx_reference_run_large(
        reference, &(pfx_reference_fold){in, shared, COUNT, true, .first_index = 9}, &totals[1]);
    assert_memory_equal(&totals[0], &totals[1], reference->value.bytes);
    assert_ok(pfx_compare_large("out", reference->out, shared, alone, COUNT));

    shared[3 * COUNT - 1] ^= 1;
    assert_status(pfx_compare_large("out", reference->out, shared, alone, COUNT), PFX_ERROR_DRIVER,
                  "out[2097154] of 2097155, word 2");
    assert_ok(pfx_compare_large("out", (pfx_footprint){12, 1 << 2}, shared, alone, COUNT));
    pfx_arena_release(&arena);
}

static void filters_take_parts_and_globs(void **state) {
    (void)state;
    assert_true(pfx_filter_selects(NULL, "scan/u32/2^28"));
    assert_true(pfx_filter_selects("copy,u32/2^2", "scan/u32/2^28"));
    assert_true(pfx_filter_selects("scan/*/2^2[48]", "scan/u32/2^28"));
    assert_false(pfx_filter_selects("scan/*,,reduce", "host/scan/u32/2^28"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halves_round_to_nearest_even),
        cmocka_unit_test(the_first_nan_or_tie_wins),
        cmocka_unit_test(threads_change_nothing_and_miss_nothing),
        cmocka_unit_test(filters_take_parts_and_globs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
