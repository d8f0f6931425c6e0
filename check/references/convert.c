/* Conversions between the pfx_types, as prefixa/map.h words them. */
#include "check/references/reference.h"
#include "core/base/numbers.h"
#include "core/wgsl/types.h"

#include <math.h>
#include <string.h>

static uint64_t all_bits(pfx_type type) {
    return UINT64_MAX >> (64 - 8 * pfx_type_bytes(type));
}

static uint64_t sign_bit(pfx_type type) {
    return pfx_type_is_signed(type) ? all_bits(type) / 2 + 1 : 0;
}

/* ---- Floats ---- */

enum { DOUBLE_FRACTION_BITS = 52 };

typedef struct format {
    int fraction_bits, bias;
    uint64_t infinity;
} format;

static format format_of(pfx_type type) {
    int fraction_bits = type == PFX_F64 ? 52 : type == PFX_F32 ? 23 : type == PFX_F16 ? 10 : 7;
    uint64_t top_exponent = all_bits(type) / 2 >> fraction_bits;
    return (format){fraction_bits, (int)(top_exponent / 2), top_exponent << fraction_bits};
}

/* ldexp would slow the benchmarks' gigabytes. */
static double two_to(int power) {
    double result;
    memcpy(&result, &(uint64_t){(uint64_t)(1023 + power) << DOUBLE_FRACTION_BITS}, sizeof result);
    return result;
}

/* These two take magnitudes that are not NaNs. */
static double decode(format from, uint64_t bits) {
    double size;
    memcpy(&size, &bits, sizeof size);
    if (from.fraction_bits == DOUBLE_FRACTION_BITS)
        return size;
    uint64_t exponent = pfx_max(bits >> from.fraction_bits, 1);
    size = (double)(bits - ((exponent - 1) << from.fraction_bits));
    return bits == from.infinity ? INFINITY
                                 : size * two_to((int)exponent - from.bias - from.fraction_bits);
}

static uint64_t encode(format to, double size) {
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    if (to.fraction_bits == DOUBLE_FRACTION_BITS)
        return bits;
    if (size >= two_to(to.bias + 1))
        return to.infinity;
    int power = (int)(bits >> DOUBLE_FRACTION_BITS) - 1023;
    int exponent = power + to.bias < 1 ? 1 : power + to.bias;
    double significand = rint(size * two_to(to.fraction_bits + to.bias - exponent));
    return ((uint64_t)(exponent - 1) << to.fraction_bits) + (uint64_t)significand;
}

static uint64_t float_to_float(format from, format to, uint64_t bits) {
    if (bits <= from.infinity)
        return encode(to, decode(from, bits));
    uint64_t payload = bits << (64 - from.fraction_bits) >> (64 - to.fraction_bits);
    return to.infinity | (payload ? payload : UINT64_C(1) << (to.fraction_bits - 1));
}

/* ---- Any two types ---- */

static uint64_t saturated(pfx_type to, bool is_negative, uint64_t size) {
    return is_negative ? -pfx_min(size, sign_bit(to)) : pfx_min(size, all_bits(to) - sign_bit(to));
}

static uint64_t convert(pfx_conversion how, uint64_t bits) {
    bool is_negative = bits & sign_bit(how.from);
    uint64_t sign = is_negative ? sign_bit(how.to) : 0;
    if (!pfx_type_infinity(how.from)) {
        uint64_t size = is_negative ? -bits & all_bits(how.from) : bits;
        if (pfx_type_infinity(how.to))
            return sign | encode(format_of(how.to), (float)size);
        return how.saturates ? saturated(how.to, is_negative, size) : is_negative ? -size : size;
    }
    format from = format_of(how.from);
    bits &= ~sign_bit(how.from);
    if (pfx_type_infinity(how.to))
        return sign | float_to_float(from, format_of(how.to), bits);
    double size = bits > from.infinity ? 0 : fmin(decode(from, bits), 0x1p32);
    return saturated(how.to, is_negative, (uint64_t)size);
}

void pfx_reference_convert(pfx_conversion how, const void *in, void *out) {
    uint64_t bits = 0;
    memcpy(&bits, in, pfx_type_bytes(how.from));
    if (how.from != how.to)
        bits = convert(how, bits);
    memcpy(out, &bits, pfx_type_bytes(how.to));
}
