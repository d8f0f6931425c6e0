/* The values at which hardware and prefixa.h might disagree. */
#include "blocks/monoid/check/fold.h"
#include "check/references/random.h"

#include <string.h>

/* The bits of one format. Integers go through them too: they are its extremes and their ties. */
typedef struct format {
    uint64_t sign, infinity, one, nan, other_nan;
} format;

static format format_of(size_t bytes) {
    /* A NaN's payload need not survive the trip through f32. */
    if (bytes == 2)
        return (format){0x8000, 0x7c00, 0x3c00, 0x7e00, 0x7e00};
    if (bytes == 4)
        return (format){0x80000000, 0x7f800000, 0x3f800000, 0x7fc00123, 0xff800001};
    return (format){UINT64_C(1) << 63, UINT64_C(0x7ff) << 52, UINT64_C(0x3ff) << 52,
                    UINT64_C(0x7ff8000000000123), UINT64_C(0xfff0000000000001)};
}

/* An input draws on `common`, and now and then on `rare`. */
typedef struct palette {
    const char *name;
    uint64_t common[2], rare[2];
} palette;

static pfx_status try_palettes(pfx_checker *checker, const pfx_fold_spec *spec, pfx_plan *plan,
                               const palette *palettes, size_t palette_count) {
    enum { COUNT = 2501 };
    size_t bytes = spec->reference.in.bytes;
    char *in = pfx_arena_alloc(&checker->arena, COUNT * bytes);
    if (!in)
        return PFX_NO_MEMORY;
    for (size_t p = 0; p < palette_count; p++) {
        for (size_t i = 0; i < COUNT; i++) {
            uint64_t bits = pfx_random(p, i);
            const uint64_t *pair = bits % 401 ? palettes[p].common : palettes[p].rare;
            memcpy(in + i * bytes, &pair[bits >> 63], bytes);
        }
        pfx_fold_job job = {.count = COUNT, .in = in, .with_total = true};
        PFX_TRY(pfx_during(pfx_try_fold(checker, spec, plan, &job), "%s", palettes[p].name));
    }
    return PFX_SUCCESS;
}

static palette only(const char *name, uint64_t first, uint64_t second) {
    return (palette){name, {first, second}, {first, second}};
}

pfx_status pfx_try_special_values(pfx_checker *checker, const pfx_fold_spec *spec, pfx_plan *plan) {
    pfx_type type = spec->reference.type;
    pfx_op op = spec->reference.op;
    format bits = format_of(spec->reference.in.bytes);
    uint64_t minus_infinity = bits.sign | bits.infinity;

    if (pfx_op_takes(PFX_XOR, type)) {
        const palette integers[] = {
            only("zeros", 0, 0),
            only("set bits", UINT64_MAX, UINT64_MAX),
            only("the least signed", bits.sign, bits.sign),
            only("the greatest signed", bits.sign - 1, bits.sign - 1),
            {"carries", {UINT32_MAX, 1}, {bits.sign, bits.sign - 1}},
        };
        return try_palettes(checker, spec, plan, integers, PFX_COUNT(integers));
    }
    if (op != PFX_ADD && op != PFX_MUL) {
        const palette floats[] = {
            only("+inf", bits.infinity, bits.infinity),
            only("-inf", minus_infinity, minus_infinity),
            only("NaNs", bits.nan, bits.other_nan),
            only("signed zeros", 0, bits.sign),
            {"rare NaNs", {bits.infinity, minus_infinity}, {bits.nan, bits.other_nan}},
            {"rare infinities", {bits.one, bits.sign | bits.one}, {bits.infinity, minus_infinity}},
            {"subnormals", {0, bits.sign}, {1, bits.sign | 1}},
        };
        return try_palettes(checker, spec, plan, floats, PFX_COUNT(floats));
    }
    if (type == PFX_F16 && op == PFX_ADD) {
        const palette halves[] = {
            only("subnormals", 1, 2),
            only("ties to even", bits.one, bits.one),
            only("overflow", 0x5400, 0x5c00),
        };
        return try_palettes(checker, spec, plan, halves, PFX_COUNT(halves));
    }
    return PFX_SUCCESS;
}
