/* Conversions to and from binary16, which C11 has no type for. */
#include "check/references/reference.h"

#include "core/base/numbers.h"

#include <math.h>
#include <string.h>

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_SMALLEST_NORMAL = 0x400,
    EXTRA_FRACTION_BITS = 13,
    EXTRA_BIAS = (127 - 15) << 23,
};

uint16_t pfx_half_from_float(float value) {
    uint16_t sign = signbit(value) ? HALF_SIGN : 0;
    float size = fabsf(value);
    if (isnan(value))
        return sign | HALF_NAN;
    if (size < 0x1p-14F)
        return sign | (uint16_t)nearbyintf(size * 0x1p24F);
    uint32_t bits;
    memcpy(&bits, &size, sizeof bits);
    uint32_t odd = bits >> EXTRA_FRACTION_BITS & 1;
    uint32_t rounded = (bits - EXTRA_BIAS + 0xfff + odd) >> EXTRA_FRACTION_BITS;
    return sign | (uint16_t)pfx_min(rounded, HALF_INFINITY);
}

float pfx_float_from_half(uint16_t half) {
    uint32_t magnitude = half % HALF_SIGN;
    uint32_t bits = (magnitude << EXTRA_FRACTION_BITS) + EXTRA_BIAS;
    float size;
    memcpy(&size, &bits, sizeof size);
    if (magnitude < HALF_SMALLEST_NORMAL)
        size = (float)magnitude * 0x1p-24F;
    else if (magnitude >= HALF_INFINITY)
        size = magnitude == HALF_INFINITY ? INFINITY : NAN;
    return half & HALF_SIGN ? -size : size;
}
