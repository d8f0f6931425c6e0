#include "scalar.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

pfx_cli_format pfx_cli_format_of(pfx_type type) {
    static const pfx_cli_format formats[] = {
        [PFX_U32] = {'u', 4, false}, [PFX_I32] = {'i', 4, false}, [PFX_F32] = {'f', 4, false},
        [PFX_U64] = {'u', 8, false}, [PFX_I64] = {'i', 8, false}, [PFX_F16] = {'f', 2, false},
        [PFX_F64] = {'f', 8, false}, [PFX_U16] = {'u', 2, false}, [PFX_I16] = {'i', 2, false},
        [PFX_U8] = {'u', 1, false},  [PFX_I8] = {'i', 1, false},  [PFX_BF16] = {'f', 2, true},
    };
    return formats[type ? type : PFX_U32];
}

/* ---- Memory ---- */

/* _Float16 is missing from too many compilers. */
enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7C00, HALF_NAN = 0x7E00, HALF_ONE_UP = 0x400 };

static double from_half(uint16_t bits) {
    int exponent = (bits & HALF_INFINITY) / HALF_ONE_UP, fraction = bits % HALF_ONE_UP;
    double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(HALF_ONE_UP + fraction, exponent - 25);
    return bits & HALF_SIGN ? -size : size;
}

static uint16_t to_half(double value) {
    unsigned sign = signbit(value) ? HALF_SIGN : 0;
    double size = fabs(value);
    if (isnan(value) || size >= 0x1p16)
        return (uint16_t)(sign | (isnan(value) ? HALF_NAN : HALF_INFINITY));
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    /* The leading one, and any carry from rounding, add themselves to the exponent. */
    int bits = (exponent + 14) * HALF_ONE_UP + (int)rint(ldexp(size, 10 - exponent));
    return (uint16_t)(sign | (unsigned)bits);
}

static double from_bf16(uint16_t bits) {
    uint32_t widened = (uint32_t)bits << 16;
    float value;
    memcpy(&value, &widened, sizeof value);
    return value;
}

/* Rounding to the 8 bits first leaves an f32 nothing to round again. */
static uint16_t to_bf16(double value) {
    if (isfinite(value) && value != 0) {
        int last_bit = (fabs(value) < FLT_MIN ? FLT_MIN_EXP - 1 : ilogb(value)) - 7;
        value = ldexp(rint(ldexp(value, -last_bit)), last_bit);
    }
    float rounded = (float)value;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return (uint16_t)(bits >> 16);
}

typedef union any_scalar {
    uint64_t bits;
    uint16_t f16;
    float f32;
    double f64;
} any_scalar;

static double real_value(any_scalar scalar, pfx_cli_format format) {
    if (format.bytes == 2)
        return format.is_bf16 ? from_bf16(scalar.f16) : from_half(scalar.f16);
    return format.bytes == 4 ? scalar.f32 : scalar.f64;
}

static uint64_t all_ones(unsigned bytes) {
    return UINT64_MAX >> (64 - 8 * bytes);
}

pfx_cli_number pfx_cli_load_number(pfx_cli_format format, const void *from) {
    any_scalar scalar = {0};
    memcpy(&scalar, from, format.bytes);
    if (format.kind == 'f')
        return (pfx_cli_number){.is_real = true, .real = real_value(scalar, format)};
    uint64_t ones = all_ones(format.bytes);
    bool negative = format.kind == 'i' && scalar.bits > ones / 2;
    return (pfx_cli_number){.negative = negative,
                            .magnitude = negative ? -scalar.bits & ones : scalar.bits};
}

static bool store_real(pfx_cli_format format, double value, void *to) {
    any_scalar scalar = {.f64 = value};
    if (format.bytes == 2)
        scalar.f16 = format.is_bf16 ? to_bf16(value) : to_half(value);
    else if (format.bytes == 4)
        scalar.f32 = (float)value;
    memcpy(to, &scalar, format.bytes);
    double stored = real_value(scalar, format);
    return stored == value || (stored != 0 && !isinf(stored));
}

bool pfx_cli_store_number(pfx_cli_format format, pfx_cli_number number, void *to) {
    if (format.kind == 'f') {
        double whole = number.negative ? -(double)number.magnitude : (double)number.magnitude;
        return store_real(format, number.is_real ? number.real : whole, to);
    }
    if (number.is_real) {
        if (number.real != trunc(number.real) || fabs(number.real) >= 0x1p64)
            return false;
        number.negative = number.real < 0;
        number.magnitude = (uint64_t)fabs(number.real);
    }
    uint64_t ones = all_ones(format.bytes);
    uint64_t largest = format.kind == 'i' ? ones / 2 + number.negative : number.negative ? 0 : ones;
    uint64_t bits = number.negative ? -number.magnitude : number.magnitude;
    memcpy(to, &bits, format.bytes);
    return number.magnitude <= largest;
}

/* ---- Reading text ---- */

/* False unless the token is a sign and digits that fit 64 bits. */
static bool parse_integer(const char *token, size_t length, pfx_cli_number *number) {
    size_t start = *token == '-' || *token == '+';
    uint64_t magnitude = 0;
    for (size_t i = start; i < length; i++) {
        unsigned digit = (unsigned)token[i] - '0';
        if (digit > 9 || __builtin_mul_overflow(magnitude, 10, &magnitude) ||
            __builtin_add_overflow(magnitude, digit, &magnitude))
            return false;
    }
    *number = (pfx_cli_number){.negative = *token == '-', .magnitude = magnitude};
    return length > start;
}

/* False unless the token is a sign and up to 15 digits around a point. A double holds those digits
 * and their power of ten exactly, so one division rounds as strtod does, in far less time. */
static bool parse_short_f64(const char *token, size_t length, void *to) {
    size_t start = *token == '-' || *token == '+', digit_count = 0;
    uint64_t digits = 0, scale = 0;
    for (size_t i = start; i < length; i++) {
        if (token[i] == '.' && scale == 0) {
            scale = 1;
            continue;
        }
        if (token[i] < '0' || token[i] > '9' || ++digit_count > DBL_DIG)
            return false;
        digits = digits * 10 + (unsigned)(token[i] - '0');
        scale *= 10;
    }
    double value = copysign((double)digits / (double)(scale ? scale : 1), *token == '-' ? -1 : 1);
    memcpy(to, &value, sizeof value);
    return digit_count > 0 && FLT_EVAL_METHOD == 0;
}

pfx_cli_parsed pfx_cli_parse_scalar(pfx_cli_format format, const char *token, size_t length,
                                    void *to) {
    if (length == 0)
        return PFX_CLI_NOT_A_NUMBER;
    if (format.kind == 'f' && format.bytes == 8 && parse_short_f64(token, length, to))
        return PFX_CLI_PARSED;
    pfx_cli_number number;
    if (format.kind == 'f' || !parse_integer(token, length, &number)) {
        char *end;
        errno = 0;
        /* Going through a double would round an f32 twice. */
        bool is_f32 = format.kind == 'f' && format.bytes == 4;
        double real = is_f32 ? strtof(token, &end) : strtod(token, &end);
        /* A hexadecimal mask would make the text floats, and so lose bits. */
        const char *second = token + (*token == '-' || *token == '+') + 1;
        if (end != token + length || *second == 'x' || *second == 'X')
            return PFX_CLI_NOT_A_NUMBER;
        if (errno == ERANGE && (real == 0 || isinf(real)))
            return PFX_CLI_DOES_NOT_FIT;
        /* An integer may be spelled 1e3, for as long as a double holds every integer. */
        if (format.kind != 'f' && fabs(real) >= 0x1p53)
            return PFX_CLI_DOES_NOT_FIT;
        number = (pfx_cli_number){.is_real = true, .real = real};
    }
    return pfx_cli_store_number(format, number, to) ? PFX_CLI_PARSED : PFX_CLI_DOES_NOT_FIT;
}

bool pfx_cli_loses_whole_digits(pfx_cli_format format, const char *token, size_t length,
                                const void *parsed) {
    double rounded = pfx_cli_load_number(format, parsed).real;
    double all_integers_below = format.bytes == 8 ? 0x1p53 : 0x1p24;
    if (!isfinite(rounded) || fabs(rounded) < all_integers_below)
        return false;
    int digits = 0;
    for (size_t i = 0; i < length && tolower(token[i]) != 'e' && digits < DECIMAL_DIG; i++)
        digits += isdigit(token[i]) && (digits > 0 || token[i] != '0');
    char spelled[2 * PFX_CLI_SCALAR_CHARS];
    snprintf(spelled, sizeof spelled, "%.*e", digits - 1, rounded);
    return strtold(spelled, NULL) != strtold(token, NULL);
}

/* ---- Writing text ---- */

/* `digits`, with a point before the last `decimals` of them. */
static size_t print_decimal(bool negative, uint64_t digits, int decimals, char *text) {
    char buffer[PFX_CLI_SCALAR_CHARS], *end = buffer + sizeof buffer, *at = end;
    for (int place = 0; digits || place <= decimals; place++, digits /= 10) {
        if (place && place == decimals)
            *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    if (negative)
        *--at = '-';
    memcpy(text, at, (size_t)(end - at));
    return (size_t)(end - at);
}

/* Finds the fewest decimals that lie nearer to the float than half way to its neighbours. A double
 * holds these powers of ten exactly, and fma gives what their product lost, so the test is sound.
 * 17 digits always pass, or 9 for an f32. This is many times faster than trying printf and strtod.
 */
static size_t print_everyday(double value, bool is_f64, char *text) {
    double size = fabs(value), scale = 1;
    double gap = size - (is_f64 ? nextafter(size, 0) : nextafterf((float)size, 0));
    /* Any shorter form is this many digits with zeros at the end. */
    double least_digits = is_f64 ? 1e14 : 1e5;
    for (int decimals = 0;; decimals++) {
        double scaled = size * scale;
        if (scaled >= least_digits) {
            double whole = rint(scaled), rest = scaled - whole + fma(size, scale, -scaled);
            double carry = rint(rest);
            if (fabs(rest - carry) < gap * scale * 0.4999999) {
                uint64_t digits = (uint64_t)((int64_t)whole + (int64_t)carry);
                for (; decimals > 0 && digits % 10 == 0; decimals--)
                    digits /= 10;
                return print_decimal(value < 0, digits, decimals, text);
            }
        }
        scale *= 10;
    }
}

static size_t print_real(double value, bool is_f64, char *text) {
    if (isnan(value))
        return (size_t)snprintf(text, PFX_CLI_SCALAR_CHARS, "nan");
    if (value == 0)
        return print_decimal(signbit(value), 0, 0, text);
    if (fabs(value) >= 1e-4 && fabs(value) < 1e15)
        return print_everyday(value, is_f64, text);
    for (int precision = is_f64 ? DBL_DIG : FLT_DIG;; precision++) {
        int length = snprintf(text, PFX_CLI_SCALAR_CHARS, "%.*g", precision, value);
        if (precision == DBL_DECIMAL_DIG ||
            value == (is_f64 ? strtod(text, NULL) : strtof(text, NULL)))
            return (size_t)length;
    }
}

size_t pfx_cli_print_scalar(pfx_cli_format format, const void *from,
                            char text[PFX_CLI_SCALAR_CHARS]) {
    pfx_cli_number number = pfx_cli_load_number(format, from);
    return number.is_real ? print_real(number.real, format.bytes == 8, text)
                          : print_decimal(number.negative, number.magnitude, 0, text);
}
