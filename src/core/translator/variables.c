/* Declarations of values, and assignments. */
#include "core/translator/translator.h"

#include <math.h>
#include <string.h>

const gl_type *pfx_gl_annotation(translator *t) {
    return pfx_gl_accept(t, ":") ? pfx_gl_type(t) : NULL;
}

gl_value pfx_gl_initializer(translator *t, const gl_type *type) {
    if (type && pfx_gl_at(t, ";"))
        return pfx_gl_zero(t, t->token - 1, type);
    pfx_gl_expect(t, "=");
    gl_value value = pfx_gl_expression(t);
    return type ? pfx_gl_convert(t, value, type) : value;
}

static const char *definition(translator *t, const gl_symbol *symbol, gl_value value) {
    return FORMAT(t, "%s %s = %s;\n", pfx_gl_spell(t, value.type), symbol->glsl,
                  pfx_gl_bare(t, value));
}

/* An abstract constant need not fit i32 or f32 until it is used as one. */
static bool fits_default_type(gl_value value) {
    for (uint32_t i = 0; i < value.type->scalars; i++) {
        gl_number number = value.numbers[i];
        if ((value.type->scalar == ANY_INT && number.integer != (int32_t)number.integer) ||
            (value.type->scalar == ANY_FLOAT && fabs(number.real) > 0x1.fffffep127))
            return false;
    }
    return true;
}

/* Small constants are written out at each use. Tables, and those that only the device can work
 * out, go by name. */
const char *pfx_gl_define_constant(translator *t, gl_symbol *symbol, gl_value value) {
    symbol->value = (gl_value){.type = value.type, .numbers = value.numbers};
    if (!value.numbers) {
        symbol->value.code = symbol->glsl;
        return definition(t, symbol, value);
    }
    if (!fits_default_type(value))
        return "";
    gl_value written = {.type = value.type, .at = value.at, .numbers = value.numbers};
    if (value.type->kind >= ARRAY)
        symbol->value.code = symbol->glsl;
    return FORMAT(t, "const %s", definition(t, symbol, pfx_gl_make_concrete(t, written)));
}

void pfx_gl_const_assert(translator *t) {
    gl_value value = pfx_gl_convert(t, pfx_gl_constant(t), t->scalars[BOOL]);
    pfx_gl_check_known(t, value);
    if (!value.numbers->integer)
        pfx_gl_fail(t, value.at, "this const_assert is false");
}

static bool takes_address(const pfx_token *equals) {
    const pfx_token *token = equals + (equals->kind != PFX_TOKEN_END);
    while (pfx_token_is(token, "("))
        token++;
    return pfx_token_is(token, "&");
}

const char *pfx_gl_local(translator *t) {
    const pfx_token *keyword = t->token++;
    bool variable = pfx_token_is(keyword, "var"), constant = pfx_token_is(keyword, "const");
    if (variable && pfx_gl_accept(t, "<")) {
        if (!pfx_gl_accept(t, "function"))
            pfx_gl_fail(t, t->token,
                        "only var<function> can be in a function; move this to module scope");
        pfx_gl_close_template(t);
    }
    const pfx_token *name = pfx_gl_new_name(t);
    const gl_type *type = pfx_gl_annotation(t);
    if (!variable && !pfx_gl_at(t, "="))
        pfx_gl_expected(t, "'=' and a value");
    t->captures = "";
    t->mode = (gl_mode){.constant = constant};
    if (!constant && takes_address(t->token))
        t->mode.capture = CAPTURE_ALL;
    gl_value value = pfx_gl_initializer(t, type);
    t->mode = (gl_mode){0};

    gl_symbol *symbol = pfx_gl_declare(t, name, constant ? IS_CONSTANT : IS_VARIABLE);
    if (constant) {
        const char *code = pfx_gl_define_constant(t, symbol, value);
        return symbol->value.code ? code : "";
    }
    const char *captures =
        *t->captures ? FORMAT(t, "%.*s;\n", (int)strlen(t->captures) - 2, t->captures) : "";
    if (!variable && value.type->kind == POINTER) {
        symbol->value = value;
        return captures;
    }
    pfx_gl_check_plain(t, value.at, value.type);
    value = pfx_gl_make_concrete(t, value);
    symbol->value = (gl_value){.type = value.type,
                               .code = symbol->glsl,
                               .space = variable ? FUNCTION : NO_SPACE,
                               .writable = variable};
    return FORMAT(t, "%s%s", captures, definition(t, symbol, value));
}

/* ---- Assignments ---- */

static void check_assignable(translator *t, gl_value place) {
    if (place.type && place.type->kind == POINTER)
        pfx_gl_fail(t, place.at, "cannot assign to a pointer; put '*' before it");
    if (!place.space || !place.type)
        pfx_gl_fail(
            t, place.at,
            "cannot assign to this: a 'let', a 'const', a parameter or a swizzle of several "
            "components cannot change; use a 'var'");
    if (!place.writable)
        pfx_gl_fail(t, place.at, "cannot assign to read-only memory; copy it into a 'var'");
    pfx_gl_check_plain(t, place.at, place.type);
}

static gl_value assigned_value(translator *t, gl_value place) {
    static const gl_number one = {.integer = 1};
    pfx_token *op = t->token++;
    if (pfx_token_is(op, "="))
        return pfx_gl_expression(t);
    gl_value right = {.type = t->scalars[ANY_INT], .at = op, .numbers = &one};
    if (!pfx_gl_is_listed(op, "++ --"))
        right = pfx_gl_expression(t);
    else if (place.type->kind != SCALAR || !is_among(place.type->scalar, INTEGERS))
        pfx_gl_fail(t, op, "'%.*s' takes i32 or u32, not %s; use '%c= 1'", SPELLING(op),
                    place.type->name, *op->text);
    op->length--; /* Leaves the binary operator. */
    return pfx_gl_binary(t, op, pfx_gl_load(t, place), right);
}

const char *pfx_gl_simple_statement(translator *t) {
    uint32_t calls = t->calls;
    if (pfx_gl_accept(t, "_")) {
        pfx_gl_expect(t, "=");
        gl_value value = pfx_gl_expression(t);
        return t->calls == calls ? "" : pfx_gl_bare(t, value);
    }
    const pfx_token *start = t->token;
    t->captures = "";
    t->mode.capture = CAPTURE_CALLS;
    gl_value place = pfx_gl_operand(t);
    t->mode.capture = CAPTURE_NONE;
    if (!pfx_gl_is_listed(t->token, "= += -= *= /= %= &= |= ^= <<= >>= ++ --")) {
        if (start->kind != PFX_TOKEN_WORD || !pfx_token_is(start + 1, "(") ||
            t->token != start + 2 + start[1].span)
            pfx_gl_expected(t, "an assignment or a call");
        if (t->calls == calls)
            pfx_gl_fail(t, start, "the result of '%.*s' is unused; assign it", SPELLING(start));
        return pfx_gl_bare(t, place);
    }
    check_assignable(t, place);
    pfx_gl_count_access(t, place);
    gl_value value = pfx_gl_convert(t, assigned_value(t, place), place.type);
    return FORMAT(t, "%s%s = %s", t->captures, place.code, pfx_gl_bare(t, value));
}
