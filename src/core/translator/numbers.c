/* Reads, converts and prints numbers, whatever the locale's decimal point is. */
#include "core/translator/translator.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define F16_MAX 65504.0

static double round_to_f16(double real) {
    int exponent = 0;
    (void)frexp(real, &exponent);
    int last_place = exponent < -13 ? -24 : exponent - 11;
    return ldexp(nearbyint(ldexp(real, -last_place)), last_place);
}

gl_number pfx_gl_fit(translator *t, const pfx_token *at, gl_number number, gl_scalar scalar) {
    const char *name = t->scalars[scalar]->name;
    if (!is_among(scalar, FLOATS)) {
        if (number.integer != pfx_gl_wrap((uint64_t)number.integer, scalar))
            pfx_gl_fail(t, at, "%lld does not fit in %s; use another type",
                        (long long)number.integer, name);
        return number;
    }
    if (scalar == F32)
        number.real = fabs(number.real) < 0x1.ffffffp127 ? (float)number.real : INFINITY;
    if (scalar == F16)
        number.real = round_to_f16(number.real);
    if (!(fabs(number.real) <= (scalar == F16 ? F16_MAX : DBL_MAX)))
        pfx_gl_fail(t, at, "this constant is not a finite %s; WGSL has no constant infinity or NaN",
                    name);
    return number;
}

int64_t pfx_gl_wrap(uint64_t bits, gl_scalar scalar) {
    if (scalar == I32)
        return (int32_t)bits;
    return scalar == U32 ? (int64_t)(uint32_t)bits : (int64_t)bits;
}

/* ---- Literals ---- */

typedef struct literal {
    bool hex, has_point, has_exponent;
    const char *whole, *fraction;
    int whole_digits, fraction_digits;
    long exponent;
    pfx_token suffix;
} literal;

static literal split_literal(const pfx_token *token) {
    static const char decimal[] = "0123456789";
    const char *c = token->text;
    literal parts = {.hex = c[0] == '0' && (c[1] == 'x' || c[1] == 'X')};
    const char *digits = parts.hex ? "0123456789abcdefABCDEF" : decimal;
    parts.whole = c + (parts.hex ? 2 : 0);
    parts.whole_digits = (int)strspn(parts.whole, digits);
    c = parts.whole + parts.whole_digits;
    parts.has_point = *c == '.';
    parts.fraction = c + parts.has_point;
    parts.fraction_digits = (int)strspn(parts.fraction, digits);
    c = parts.fraction + parts.fraction_digits;
    if (*c && strchr(parts.hex ? "pP" : "eE", *c)) {
        const char *start = c + 1 + (c[1] == '+' || c[1] == '-');
        parts.has_exponent = strspn(start, decimal) > 0;
        if (parts.has_exponent) {
            parts.exponent = (long)fmax(-1e8, fmin(1e8, (double)strtol(c + 1, NULL, 10)));
            c = start + strspn(start, decimal);
        }
    }
    parts.suffix = (pfx_token){.text = c, .length = (uint32_t)(token->text + token->length - c)};
    return parts;
}

const char *pfx_gl_suffix(gl_scalar scalar) {
    static const char *const suffixes[] = {
        [I32] = "i", [U32] = "u", [F32] = "f", [F16] = "h", [F64] = "lf"};
    return scalar < I32 ? "" : suffixes[scalar];
}

static gl_scalar literal_scalar(const literal *parts) {
    bool real = parts->has_point || parts->has_exponent;
    if (parts->whole_digits + parts->fraction_digits == 0 ||
        (!real && !parts->hex && parts->whole_digits > 1 && parts->whole[0] == '0'))
        return NO_SCALAR;
    if (parts->suffix.length == 0)
        return real ? ANY_FLOAT : ANY_INT;
    for (gl_scalar scalar = I32; scalar < NO_SCALAR; scalar++)
        if (pfx_token_is(&parts->suffix, pfx_gl_suffix(scalar)) &&
            (scalar <= U32 ? !real : !parts->hex || parts->has_exponent))
            return scalar;
    return NO_SCALAR;
}

gl_value pfx_gl_literal(translator *t) {
    const pfx_token *at = t->token++;
    literal parts = split_literal(at);
    gl_scalar scalar = literal_scalar(&parts);
    if (scalar == NO_SCALAR)
        pfx_gl_fail(t, at,
                    "'%.*s' is not a WGSL number; write it like 12, 12u, 0xFFu, 1.5 or 1e-3f",
                    SPELLING(at));
    const gl_type *type = pfx_gl_scalar(t, at, scalar);
    gl_number *number = pfx_gl_alloc(t, sizeof *number);
    if (is_among(scalar, FLOATS)) {
        long exponent = parts.exponent - (long)parts.fraction_digits * (parts.hex ? 4 : 1);
        number->real = strtod(FORMAT(t, "%s%.*s%.*s%c%ld", parts.hex ? "0x" : "",
                                     parts.whole_digits, parts.whole, parts.fraction_digits,
                                     parts.fraction, parts.hex ? 'p' : 'e', exponent),
                              NULL);
    } else {
        unsigned long long whole = strtoull(parts.whole, NULL, parts.hex ? 16 : 10);
        if (whole > INT64_MAX)
            pfx_gl_fail(t, at, "'%.*s' is too large for any WGSL integer", SPELLING(at));
        number->integer = (int64_t)whole;
    }
    *number = pfx_gl_fit(t, at, *number, scalar);
    return (gl_value){.type = type, .at = at, .numbers = number};
}

/* ---- Conversions ---- */

/* WGSL clamps to the integers that the float type can hold too. */
void pfx_gl_saturation(gl_scalar from, gl_scalar to, gl_number range[2]) {
    range[0].real = to == I32 ? INT32_MIN : 0;
    range[1].real = to == I32 ? (double)INT32_MAX : (double)UINT32_MAX;
    if (from == F32)
        range[1].real = nextafterf((float)(range[1].real + 1), 0);
    if (from == F16) {
        range[0].real = fmax(range[0].real, -F16_MAX);
        range[1].real = F16_MAX;
    }
}

static gl_number cast(gl_number number, gl_scalar from, gl_scalar to) {
    bool real = is_among(from, FLOATS);
    if (to == BOOL)
        return (gl_number){.integer = real ? number.real != 0 : number.integer != 0};
    if (is_among(to, FLOATS))
        return (gl_number){.real = real ? number.real : (double)number.integer};
    if (real) {
        gl_number range[2];
        pfx_gl_saturation(from, to, range);
        return (gl_number){.integer =
                               (int64_t)fmax(range[0].real, fmin(range[1].real, number.real))};
    }
    return from == ANY_INT ? number
                           : (gl_number){.integer = pfx_gl_wrap((uint64_t)number.integer, to)};
}

gl_value pfx_gl_cast_numbers(translator *t, gl_value value, gl_scalar to) {
    gl_number *numbers = pfx_gl_alloc(t, value.type->scalars * sizeof *numbers);
    for (uint32_t i = 0; i < value.type->scalars; i++)
        numbers[i] = pfx_gl_fit(t, value.at, cast(value.numbers[i], value.type->scalar, to), to);
    const gl_type *type = pfx_gl_with_scalar(t, value.type, to);
    if (value.node) {
        value.node->type = type;
        value.node->numbers = numbers;
    }
    return (gl_value){.type = type, .at = value.at, .numbers = numbers, .node = value.node};
}

/* ---- Printing ---- */

const char *pfx_gl_print_real(translator *t, double real, int digits) {
    const char *text = FORMAT(t, "%.*g", digits, real);
    int whole = (int)strspn(text, "-0123456789");
    const char *rest = text + whole + strcspn(text + whole, "0123456789e");
    return FORMAT(t, "%.*s.%s%s", whole, text, *rest && *rest != 'e' ? "" : "0", rest);
}

static const char *print_real(translator *t, double real, gl_scalar scalar) {
    const char *suffix = scalar == F64 ? "lf" : "";
    if (scalar == F16) {
        t->current->needs |= NEEDS_F16;
        suffix = "hf";
    }
    return FORMAT(t, "%s%s", pfx_gl_print_real(t, real, scalar == F32 ? 9 : 17), suffix);
}

static const char *print_scalar(translator *t, gl_number number, gl_scalar scalar) {
    if (scalar == BOOL)
        return number.integer ? "true" : "false";
    if (scalar == I32 && number.integer == INT32_MIN)
        return "int(0x80000000u)";
    const char *text = is_among(scalar, FLOATS) ? print_real(t, number.real, scalar)
                                                : FORMAT(t, "%lld%s", (long long)number.integer,
                                                         scalar == U32 ? "u" : "");
    return *text == '-' ? FORMAT(t, "(%s)", text) : text;
}

const char *pfx_gl_print_numbers(translator *t, const gl_type *type, const gl_number *numbers) {
    if (type->kind == SCALAR)
        return print_scalar(t, *numbers, pfx_gl_concrete(type->scalar));
    pfx_text text = {.arena = &t->arena};
    pfx_text_printf(&text, "%s(", pfx_gl_spell(t, type));
    const gl_member *member = type->members;
    for (uint32_t i = 0; i < type->count; i++) {
        const gl_type *part = member ? member->type : type->element;
        pfx_text_printf(&text, "%s%s", i ? ", " : "", pfx_gl_print_numbers(t, part, numbers));
        numbers += part->scalars;
        member = member ? member->next : NULL;
    }
    pfx_text_add(&text, ")");
    return pfx_gl_keep(t, pfx_text_string(&text));
}
