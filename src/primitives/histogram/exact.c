#include "primitives/histogram/exact.h"

#include "core/base/numbers.h"
#include "core/wgsl/types.h"

#include <string.h>

enum {
    GUARD_BITS = 96, /* Below the terms: a quotient that is not 0 then has more bits than an f64. */
    SPARE_BITS = 40, /* Above them: for sums, a factor and the sign. */
};

/* ---- Types ---- */

typedef struct format {
    uint64_t sign;     /* Its bit. */
    uint64_t infinity; /* 0 for an integer. */
    int fraction_bits;
    int least_exponent; /* Of the lowest bit of a denormal. */
} format;

static format format_of(pfx_type type) {
    uint32_t bits = 8 * pfx_type_bytes(type);
    format f = {.sign = UINT64_C(1) << (bits - 1),
                .infinity = (uint64_t)pfx_type_infinity(type) << (bits == 64 ? 32 : 0)};
    if (f.infinity) {
        f.fraction_bits = (int)pfx_log2(f.infinity & -f.infinity);
        f.least_exponent = 1 - (int)(f.infinity >> f.fraction_bits) / 2 - f.fraction_bits;
    }
    return f;
}

pfx_binary pfx_binary_of(pfx_type type, uint64_t stored) {
    format f = format_of(type);
    bool is_negative = pfx_type_is_signed(type) && stored & f.sign;
    if (!f.infinity)
        return (pfx_binary){is_negative, is_negative ? -stored & (2 * f.sign - 1) : stored, 0};
    uint64_t steps = pfx_max((stored & ~f.sign) >> f.fraction_bits, 1) - 1;
    return (pfx_binary){is_negative, (stored & ~f.sign) - (steps << f.fraction_bits),
                        f.least_exponent + (int)steps};
}

/* ---- Arithmetic ---- */

pfx_exact pfx_exact_zero(const pfx_binary *terms, size_t term_count) {
    int lowest = 0, highest = 0;
    for (const pfx_binary *term = terms; term < terms + term_count; term++) {
        int top = term->exponent + (int)pfx_log2(term->magnitude);
        if (term->magnitude && term->exponent < lowest)
            lowest = term->exponent;
        if (term->magnitude && top > highest)
            highest = top;
    }
    return (pfx_exact){.unit = lowest - GUARD_BITS,
                       .length = pfx_divide_up(GUARD_BITS + highest - lowest + SPARE_BITS, 32)};
}

static bool is_negative(const pfx_exact *number) {
    return number->limbs[number->length - 1] >> 31;
}

static void negate(pfx_exact *number) {
    uint64_t carry = 1;
    for (uint32_t i = 0; i < number->length; i++, carry >>= 32)
        number->limbs[i] = (uint32_t)(carry += (uint32_t)~number->limbs[i]);
}

void pfx_exact_add(pfx_exact *sum, const pfx_exact *other) {
    uint64_t carry = 0;
    for (uint32_t i = 0; i < sum->length; i++, carry >>= 32)
        sum->limbs[i] = (uint32_t)(carry += (uint64_t)sum->limbs[i] + other->limbs[i]);
}

void pfx_exact_add_term(pfx_exact *sum, pfx_binary term) {
    pfx_exact added = {.length = sum->length};
    for (int bit = 0; bit < 64; bit++) {
        int place = term.exponent + bit - sum->unit;
        if (term.magnitude >> bit & 1)
            added.limbs[place / 32] |= 1U << place % 32;
    }
    if (term.is_negative)
        negate(&added);
    pfx_exact_add(sum, &added);
}

void pfx_exact_multiply(pfx_exact *product, uint32_t factor) {
    uint64_t carry = 0;
    for (uint32_t i = 0; i < product->length; i++, carry >>= 32)
        product->limbs[i] = (uint32_t)(carry += (uint64_t)product->limbs[i] * factor);
}

/* ---- Reading a magnitude ---- */

static int bit_length(const pfx_exact *number) {
    for (uint32_t i = number->length; i-- > 0;)
        if (number->limbs[i])
            return (int)(32 * i + pfx_log2(number->limbs[i]) + 1);
    return 0;
}

static uint64_t limb_at(const pfx_exact *number, uint32_t index) {
    return index < number->length ? number->limbs[index] : 0;
}

static uint64_t bits_from(const pfx_exact *number, uint32_t place) {
    uint32_t limb = place / 32, shift = place % 32;
    return (limb_at(number, limb) | limb_at(number, limb + 1) << 32) >> shift |
           limb_at(number, limb + 2) << 32 << (32 - shift);
}

static bool has_bits_below(const pfx_exact *number, uint32_t place) {
    for (uint32_t i = 0; i < place / 32; i++)
        if (limb_at(number, i))
            return true;
    return limb_at(number, place / 32) & ((1U << place % 32) - 1);
}

bool pfx_exact_is_positive(const pfx_exact *number) {
    return !is_negative(number) && bit_length(number) > 0;
}

double pfx_exact_estimate(const pfx_exact *number, int exponent) {
    enum { FARTHEST = 900, BIAS = 1023, FRACTION_BITS = 52 };
    int place = (int)pfx_max(bit_length(number), 64) - 64, power = number->unit + place - exponent;
    power = power < -FARTHEST ? -FARTHEST : power > FARTHEST ? FARTHEST : power;
    uint64_t bits = (uint64_t)(power + BIAS) << FRACTION_BITS;
    double scale;
    memcpy(&scale, &bits, sizeof scale);
    return (double)bits_from(number, place) * scale;
}

/* ---- Rounding ---- */

/* Gives the remainder. */
static uint32_t divide(pfx_exact *number, uint32_t divisor) {
    uint64_t rest = 0;
    for (uint32_t i = number->length; i-- > 0; rest %= divisor) {
        rest = rest << 32 | number->limbs[i];
        number->limbs[i] = (uint32_t)(rest / divisor);
    }
    return (uint32_t)rest;
}

/* As it is stored, without its sign. */
static uint64_t largest_magnitude(pfx_type type, format f, bool is_negative) {
    if (f.infinity)
        return f.infinity - 1;
    if (pfx_type_is_signed(type))
        return f.sign - !is_negative;
    return is_negative ? 0 : 2 * f.sign - 1;
}

bool pfx_exact_round(const pfx_exact *dividend, uint32_t divisor, pfx_type type, bool down,
                     uint64_t *stored) {
    pfx_exact quotient = *dividend;
    bool has_sign = is_negative(dividend);
    if (has_sign)
        negate(&quotient);
    bool is_inexact = divide(&quotient, divisor) != 0;

    /* Each binade past the denormals' adds one to the stored exponent. */
    format f = format_of(type);
    int length = bit_length(&quotient), place = f.least_exponent - quotient.unit, steps = 0;
    if (f.infinity && length > 0 && length - 1 - f.fraction_bits > place)
        steps = length - 1 - f.fraction_bits - place;
    place = length > 0 ? place + steps : 0;
    is_inexact |= has_bits_below(&quotient, place);
    uint64_t magnitude = bits_from(&quotient, place) + ((uint64_t)steps << f.fraction_bits);

    uint64_t largest = largest_magnitude(type, f, has_sign);
    bool is_beyond = length - place > 64 || magnitude > largest, is_outward = has_sign == down;
    if (is_outward && (is_beyond || (is_inexact && magnitude == largest)))
        return false;
    magnitude = is_beyond ? largest : magnitude + (is_outward && is_inexact);
    *stored = !has_sign    ? magnitude
              : f.infinity ? f.sign | magnitude
                           : -magnitude & (2 * f.sign - 1);
    return true;
}
