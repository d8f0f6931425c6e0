/* Value constructors, conversions and bitcast. */
#include "core/translator/translator.h"

#include <string.h>

void pfx_gl_check_count(translator *t, const gl_call *call, uint32_t count) {
    if (call->count != count)
        pfx_gl_fail(t, call->at, "'%.*s' takes %u argument%s, not %u", SPELLING(call->at), count,
                    count == 1 ? "" : "s", call->count);
}

void pfx_gl_refuse_arguments(translator *t, const gl_call *call) {
    const char *types = "";
    for (uint32_t i = 0; i < call->count && i < 16; i++)
        types = FORMAT(t, "%s%s%s", types, i ? ", " : "", call->arguments[i].type->name);
    pfx_gl_fail(t, call->at, "'%.*s' cannot take (%s); check the number and types of its arguments",
                SPELLING(call->at), types);
}

static const gl_type *infer(translator *t, const gl_call *call, gl_shape shape) {
    gl_scalar scalar = call->count ? call->arguments[0].type->scalar : ANY_INT;
    for (uint32_t i = 1; i < call->count; i++)
        scalar = pfx_gl_common(scalar, call->arguments[i].type->scalar);
    if (shape.kind == ARRAY && call->count > 0) {
        const gl_type *element = pfx_gl_with_scalar(t, call->arguments[0].type, scalar);
        return pfx_gl_compose(t, ARRAY, element, call->count);
    }
    if (shape.kind == MATRIX)
        scalar = pfx_gl_common(scalar, ANY_FLOAT);
    if (scalar == NO_SCALAR || (shape.kind != VECTOR && call->count == 0))
        pfx_gl_refuse_arguments(t, call);
    const gl_type *vector = pfx_gl_vector(t, scalar, shape.rows);
    return shape.kind == MATRIX ? pfx_gl_compose(t, MATRIX, vector, shape.count) : vector;
}

static gl_value cast(translator *t, gl_value value, const gl_type *type) {
    gl_scalar from = value.type->scalar, to = type->scalar;
    if (from == to)
        return value;
    if (value.numbers)
        return pfx_gl_cast_numbers(t, value, to);
    gl_call call = {value.at, &value, 1};
    if (!is_among(from, FLOATS) || !is_among(to, INTEGERS))
        return pfx_gl_invoke(t, &call, type, pfx_gl_spell(t, type));
    gl_number range[2];
    pfx_gl_saturation(from, to, range);
    return pfx_gl_apply(t, &call, type,
                        FORMAT(t, "$R(clamp($0, %s, %s))",
                               pfx_gl_print_numbers(t, t->scalars[from], &range[0]),
                               pfx_gl_print_numbers(t, t->scalars[from], &range[1])));
}

/* The arguments have their final types, and hold the scalars of `type` in order. */
static gl_value assemble(translator *t, const gl_call *call, const gl_type *type) {
    bool known = type->scalars <= MAX_ITEMS;
    for (uint32_t i = 0; i < call->count; i++)
        known &= call->arguments[i].numbers != NULL;
    if (!known) {
        for (uint32_t i = 0; i < call->count; i++)
            call->arguments[i] = pfx_gl_make_concrete(t, call->arguments[i]);
        type = pfx_gl_with_scalar(t, type, pfx_gl_concrete(type->scalar));
        return pfx_gl_invoke(t, call, type, pfx_gl_spell(t, type));
    }
    gl_number *numbers = pfx_gl_alloc(t, type->scalars * sizeof *numbers), *end = numbers;
    for (uint32_t i = 0; i < call->count; i++) {
        const gl_value *argument = &call->arguments[i];
        memcpy(end, argument->numbers, argument->type->scalars * sizeof *end);
        end += argument->type->scalars;
    }
    return (gl_value){.type = type, .at = call->at, .numbers = numbers};
}

static gl_value from_parts(translator *t, const gl_call *call, const gl_type *type) {
    pfx_gl_check_count(t, call, type->count);
    const gl_member *member = type->members;
    for (uint32_t i = 0; i < call->count; i++) {
        call->arguments[i] =
            pfx_gl_convert(t, call->arguments[i], member ? member->type : type->element);
        member = member ? member->next : NULL;
    }
    return assemble(t, call, type);
}

static gl_value from_components(translator *t, const gl_call *call, const gl_type *type) {
    uint32_t scalars = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        gl_value *argument = &call->arguments[i];
        if (argument->type->kind >= (type->kind == VECTOR ? MATRIX : VECTOR))
            pfx_gl_refuse_arguments(t, call);
        *argument = pfx_gl_convert_scalar(t, *argument, type->scalar);
        scalars += argument->type->scalars;
    }
    if (scalars == 1 && type->kind == VECTOR)
        return pfx_gl_splat(t, call->arguments[0], type->count);
    if (scalars != type->scalars)
        pfx_gl_fail(t, call->at, "%s takes %u components, not %u", type->name, type->scalars,
                    scalars);
    return assemble(t, call, type);
}

static gl_value construct(translator *t, const gl_call *call, const gl_type *type) {
    if (call->count == 0)
        return pfx_gl_zero(t, call->at, type);
    pfx_gl_check_plain(t, call->at, type);
    const gl_type *first = call->arguments[0].type;
    if (type->kind > MATRIX || (type->kind == MATRIX && first->kind == VECTOR))
        return from_parts(t, call, type);
    if (call->count == 1 && pfx_gl_with_scalar(t, first, type->scalar) == type)
        return cast(t, call->arguments[0], type);
    if (type->kind == SCALAR)
        pfx_gl_refuse_arguments(t, call);
    return from_components(t, call, type);
}

gl_value pfx_gl_construct(translator *t, const gl_call *call, gl_shape shape) {
    for (uint32_t i = 0; i < call->count; i++)
        pfx_gl_check_plain(t, call->arguments[i].at, call->arguments[i].type);
    gl_value value = construct(t, call, shape.type ? shape.type : infer(t, call, shape));
    value.at = call->at;
    return value;
}

/* ---- bitcast, which goes through 32-bit words ---- */

static const struct {
    gl_scalar scalar;
    uint32_t count; /* 0 for any. */
    const char *to_words, *from_words;
} bitcasts[] = {
    {U32, 0, "$0", "$0"},
    {I32, 0, "$R($0)", "$R($0)"},
    {F32, 0, "floatBitsToUint($0)", "uintBitsToFloat($0)"},
    {F16, 2, "packFloat2x16($0)", "unpackFloat2x16($0)"},
    {F16, 4, "words: return $R(packFloat2x16(a.xy), packFloat2x16(a.zw));",
     "halves: return $R(unpackFloat2x16(a.x), unpackFloat2x16(a.y));"},
    {F64, 1, "unpackDouble2x32($0)", "packDouble2x32($0)"},
    {F64, 2, "words: return $R(unpackDouble2x32(a.x), unpackDouble2x32(a.y));",
     "doubles: return $R(packDouble2x32(a.xy), packDouble2x32(a.zw));"},
};

static const char *bitcast_pattern(const gl_type *type, bool to_words) {
    for (size_t i = 0; i < PFX_COUNT(bitcasts) && type->kind <= VECTOR; i++)
        if (bitcasts[i].scalar == type->scalar &&
            (bitcasts[i].count == 0 || bitcasts[i].count == type->count))
            return to_words ? bitcasts[i].to_words : bitcasts[i].from_words;
    return NULL;
}

gl_value pfx_gl_bitcast(translator *t, const gl_call *call, const gl_type *type) {
    pfx_gl_check_count(t, call, 1);
    gl_value value = call->arguments[0];
    if (value.type->scalar == ANY_INT && type->scalar == U32 && value.numbers[0].integer >= 0)
        value = pfx_gl_convert_scalar(t, value, U32);
    value = pfx_gl_make_concrete(t, value);
    value.at = call->at;
    if (value.type == type && type->kind <= VECTOR && type->scalar != BOOL)
        return value;
    const char *to_words = bitcast_pattern(value.type, true);
    const char *from_words = bitcast_pattern(type, false);
    if (!to_words || !from_words || value.type->bytes != type->bytes)
        pfx_gl_fail(t, call->at,
                    "cannot bitcast %s to %s; both must be numbers or vectors of one size",
                    value.type->name, type->name);
    if (is_among(value.type->scalar, INTEGERS) && is_among(type->scalar, INTEGERS))
        return cast(t, value, type);
    gl_call step = {call->at, &value, 1};
    value = pfx_gl_apply(t, &step, pfx_gl_vector(t, U32, type->bytes / 4), to_words);
    return pfx_gl_apply(t, &step, type, from_words);
}
