#include "primitives/histogram/check/reference.h"

#include "check/references/reference.h"
#include "core/wgsl/types.h"

#include <math.h>
#include <string.h>

/* A value of any type is the sum of two doubles, and of two such sums the larger has the larger
 * first part, or else the larger second. */
typedef struct value {
    double major, minor;
} value;

static value value_of(pfx_type type, uint64_t stored) {
    if (!pfx_type_infinity(type)) {
        uint64_t sign = (uint64_t)pfx_type_is_signed(type) << (8 * pfx_type_bytes(type) - 1);
        uint64_t wide = (stored ^ sign) - sign;
        double top = sign ? (double)(int32_t)(wide >> 32) : (double)(wide >> 32);
        return (value){top * 0x1p32, (uint32_t)wide};
    }
    value read = {0};
    pfx_reference_convert((pfx_conversion){.from = type, .to = PFX_F64}, &stored, &read.major);
    return read;
}

/* ---- A sum of doubles times counts, in digits of 8 bits that carry only at the end ---- */

enum { DIGITS = 272 };

typedef struct sum {
    int64_t digits[DIGITS];
    int lowest, end;
} sum;

static void add_product(sum *s, double number, int64_t times) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    int exponent = (int)(bits >> 52 & 0x7FF);
    uint64_t significand = (bits << 12 >> 12 | (uint64_t)(exponent > 0) << 52)
                           << (exponent | !exponent) % 8;
    for (int digit = exponent / 8; significand; significand >>= 8, digit++) {
        s->digits[digit] += (int64_t)(significand & 0xFF) * (bits >> 63 ? -times : times);
        s->lowest = digit < s->lowest ? digit : s->lowest;
        s->end = digit >= s->end ? digit + 1 : s->end;
    }
}

static int sign_of(const sum *s) {
    int64_t carry = 0;
    bool has_rest = false;
    for (int digit = s->lowest; digit < s->end; digit++) {
        carry += s->digits[digit];
        has_rest |= (carry & 0xFF) != 0;
        carry = (carry - (carry & 0xFF)) / 256;
    }
    return carry < 0 ? -1 : carry > 0 || has_rest;
}

/* ---- Bins ---- */

/* The sign of the value less the edge. */
static int compare(const pfx_histogram_desc *desc, const void *edges, value x, uint32_t edge) {
    if (edges) {
        uint64_t stored = 0;
        size_t bytes = pfx_type_bytes(desc->type);
        memcpy(&stored, (const char *)edges + edge * bytes, bytes);
        value e = value_of(desc->type, stored);
        return x.major != e.major ? (x.major > e.major) - (x.major < e.major)
                                  : (x.minor > e.minor) - (x.minor < e.minor);
    }
    if (isinf(x.major))
        return x.major > 0 ? 1 : -1;
    sum s = {.lowest = DIGITS};
    add_product(&s, x.major, desc->bins);
    add_product(&s, x.minor, desc->bins);
    add_product(&s, -desc->low, desc->bins - edge);
    add_product(&s, -desc->low_rest, desc->bins - edge);
    add_product(&s, -desc->high, edge);
    add_product(&s, -desc->high_rest, edge);
    return sign_of(&s);
}

bool pfx_reference_reaches(const pfx_histogram_desc *desc, uint64_t stored, uint32_t edge) {
    return compare(desc, NULL, value_of(desc->type, stored), edge) >= 0;
}

uint32_t pfx_reference_bin(const pfx_histogram_desc *desc, const void *edges, uint64_t stored) {
    value x = value_of(desc->type, stored);
    if (!edges && desc->low == 0 && desc->high == 0) {
        double number = x.major + x.minor;
        return number >= 0 && number < desc->bins ? (uint32_t)number : desc->bins;
    }
    if (isnan(x.major) || compare(desc, edges, x, 0) < 0 || compare(desc, edges, x, desc->bins) > 0)
        return desc->bins;
    uint32_t first = 0, last = desc->bins - 1;
    while (first < last) {
        uint32_t middle = last - (last - first) / 2;
        if (compare(desc, edges, x, middle) >= 0)
            first = middle;
        else
            last = middle - 1;
    }
    return first;
}
