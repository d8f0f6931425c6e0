/* The conversions of f16, on each of its 65,536 values. */
#include "check/check.h"
#include "check/references/random.h"
#include "check/references/reference.h"
#include "core/base/numbers.h"

#include <math.h>

enum { HALVES = 1 << 16, SIGN = 0x8000, EXPONENT_BITS = 0x7c00, FRACTION_BITS = 0x3ff };

static pfx_status reduce_rows(pfx_checker *checker, pfx_op op, uint32_t row_length,
                              pfx_arrays arrays) {
    pfx_segmented_desc rows = {PFX_F16, op, .by = PFX_BY_ROWS, .row_length = row_length};
    return pfx_segmented_reduce_arrays(checker->device, &rows, &arrays,
                                       (uint64_t)HALVES * row_length);
}

/* An argmax gives its value as an f32, so in rows of one it only widens. */
static pfx_status check_widening(pfx_checker *checker, const void *unused) {
    (void)unused;
    uint16_t *in = pfx_arena_alloc(&checker->arena, HALVES * sizeof *in);
    struct {
        float value;
        uint32_t index;
    } *out = pfx_arena_alloc(&checker->arena, HALVES * sizeof *out);
    if (!in || !out)
        return PFX_NO_MEMORY;
    for (uint32_t half = 0; half < HALVES; half++)
        in[half] = half;
    PFX_TRY(reduce_rows(checker, PFX_ARGMAX, 1, (pfx_arrays){.in = in, .out = out}));

    for (uint32_t half = 0; half < HALVES; half++) {
        float got = out[half].value, wanted = pfx_float_from_half(half);
        bool is_same = isnan(wanted) ? isnan(got) : got == wanted;
        if (!is_same || !signbit(got) != !(half & SIGN))
            return pfx_fail(PFX_ERROR_DRIVER, "%#x became %a, not %a", half, got, wanted);
    }
    return PFX_SUCCESS;
}

/* Its exponent is at most 11 lower, so that the sum is exact in f32 and rounds only once. */
static uint16_t partner_of(uint16_t half) {
    uint64_t bits = pfx_random(3, half);
    uint32_t exponent = (half & EXPONENT_BITS) >> 10;
    exponent -= pfx_min((bits >> 16) % 12, exponent);
    return (bits & (SIGN | FRACTION_BITS)) | exponent << 10;
}

/* Sums of two fall between halves, on ties, among the subnormals and past the largest. */
static pfx_status check_narrowing(pfx_checker *checker, const void *unused) {
    (void)unused;
    uint16_t(*in)[2] = pfx_arena_alloc(&checker->arena, HALVES * sizeof *in);
    uint16_t *out = pfx_arena_alloc(&checker->arena, HALVES * sizeof *out);
    uint16_t *wanted = pfx_arena_alloc(&checker->arena, HALVES * sizeof *wanted);
    if (!in || !out || !wanted)
        return PFX_NO_MEMORY;
    for (uint32_t half = 0; half < HALVES; half++) {
        if (!isnormal(pfx_float_from_half(half)))
            continue; /* WGSL may drop the sign of a zero, infinities and NaNs. */
        in[half][0] = half;
        in[half][1] = partner_of(half);
        wanted[half] =
            pfx_half_from_float(pfx_float_from_half(half) + pfx_float_from_half(in[half][1]));
    }
    PFX_TRY(reduce_rows(checker, PFX_ADD, 2, (pfx_arrays){.in = in, .out = out}));
    return pfx_compare("out", (pfx_footprint){.bytes = 2}, out, wanted, HALVES);
}

void pfx_add_half_cases(pfx_case_list *list) {
    pfx_add_case(list, (pfx_case){.run = check_widening, .scope = PFX_SCOPE_ONE_DEVICE},
                 "segments/reduce/rows/f16-argmax/every-half");
    pfx_add_case(list, (pfx_case){.run = check_narrowing, .scope = PFX_SCOPE_ONE_DEVICE},
                 "segments/reduce/rows/f16-add/every-half");
}
