/* Reads expressions. A pointer's GLSL is that of the place that it points to. */
#include "core/translator/translator.h"

#include <string.h>

/* Between brackets, `>` compares again and indices need no capturing. */
static gl_value enclosed(translator *t) {
    gl_mode outer = t->mode;
    t->mode = (gl_mode){.constant = outer.constant};
    gl_value value = pfx_gl_expression(t);
    t->mode = outer;
    return value;
}

/* ---- Names and calls ---- */

static gl_call arguments(translator *t, const pfx_token *name) {
    const pfx_token *open = t->token;
    pfx_gl_expect(t, "(");
    size_t capacity = 1;
    for (const pfx_token *token = open + 1; token < open + open->span; token += token->span + 1)
        capacity += pfx_token_is(token, ",");
    gl_call call = {.at = name, .arguments = pfx_gl_alloc(t, capacity * sizeof(gl_value))};
    for (bool more = !pfx_gl_at(t, ")"); more; more = pfx_gl_more(t, ")")) {
        if (call.count == MAX_ITEMS)
            pfx_gl_fail(t, t->token, "a call takes at most %d arguments; use a buffer", MAX_ITEMS);
        call.arguments[call.count++] = enclosed(t);
    }
    t->token++;
    return call;
}

static gl_value call_function(translator *t, const pfx_token *name, gl_symbol *function) {
    if (!pfx_gl_at(t, "("))
        pfx_gl_fail(t, name, "'%.*s' is a function; call it with '(...)'", SPELLING(name));
    if (function->workgroup_size[0])
        pfx_gl_fail(t, name,
                    "an entry point cannot be called; move its work into another function");
    gl_call call = arguments(t, name);
    pfx_gl_check_count(t, &call, function->parameter_count);
    for (uint32_t i = 0; i < call.count; i++)
        call.arguments[i] = pfx_gl_convert(t, call.arguments[i], function->parameters[i].type);
    t->calls++;
    return pfx_gl_invoke(t, &call, function->value.type, function->glsl);
}

static gl_value declared(translator *t, const pfx_token *name, gl_symbol *symbol) {
    if (t->mode.constant && symbol->role != IS_CONSTANT)
        pfx_gl_fail(t, name, "'%.*s' is not a constant, and only constants can be used here",
                    SPELLING(name));
    if (symbol->skipped)
        pfx_gl_fail(t, name, "a 'continue' skips the declaration of '%.*s'; declare it earlier",
                    SPELLING(name));
    pfx_gl_resolve(t, symbol, name);
    pfx_gl_note_name(t, name, symbol);
    if (symbol->scope == 0 && (symbol->role != IS_CONSTANT || symbol->value.code))
        pfx_gl_use(t, symbol, name);
    if (symbol->role == IS_FUNCTION)
        return call_function(t, name, symbol);
    if (pfx_gl_at(t, "("))
        pfx_gl_fail(t, name,
                    "'%.*s' is not a function here; a declaration on line %u has that name",
                    SPELLING(name), symbol->name->line);
    gl_value value = symbol->value;
    value.at = name;
    return value;
}

static gl_value named(translator *t) {
    const pfx_token *name = t->token;
    gl_shape shape;
    if (pfx_gl_shape(t, &shape)) {
        gl_call call = arguments(t, name);
        return pfx_gl_construct(t, &call, shape);
    }
    t->token++;
    gl_symbol *symbol = pfx_gl_find(t, name);
    if (symbol)
        return declared(t, name, symbol);
    if (pfx_token_is(name, "bitcast")) {
        pfx_gl_expect(t, "<");
        const gl_type *type = pfx_gl_type(t);
        pfx_gl_close_template(t);
        gl_call call = arguments(t, name);
        return pfx_gl_bitcast(t, &call, type);
    }
    if (!pfx_gl_at(t, "("))
        pfx_gl_fail(t, name, "unknown name '%.*s'; declare it, or check its spelling",
                    SPELLING(name));
    gl_call call = arguments(t, name);
    gl_value result;
    if (!pfx_gl_memory_builtin(t, &call, &result) && !pfx_gl_builtin(t, &call, &result))
        pfx_gl_fail(t, name, "unknown function '%.*s'; declare it, or check its spelling",
                    SPELLING(name));
    return result;
}

static gl_value expression_or_place(translator *t);

static gl_value primary(translator *t) {
    static const gl_number truths[] = {{.integer = 0}, {.integer = 1}};
    const pfx_token *at = t->token;
    if (at->kind == PFX_TOKEN_NUMBER)
        return pfx_gl_literal(t);
    if (pfx_gl_accept(t, "true") || pfx_gl_accept(t, "false"))
        return (gl_value){.type = t->scalars[BOOL], .at = at, .numbers = &truths[*at->text == 't']};
    if (at->kind == PFX_TOKEN_WORD)
        return named(t);
    if (!pfx_gl_accept(t, "("))
        pfx_gl_expected(t, "an expression");
    bool in_template = t->mode.in_template;
    t->mode.in_template = false;
    gl_value value = expression_or_place(t);
    t->mode.in_template = in_template;
    pfx_gl_expect(t, ")");
    return value;
}

/* ---- Members, swizzles and indices ---- */

static gl_value known_part(gl_value whole, const gl_type *type, size_t first_scalar) {
    return (gl_value){.type = type, .at = whole.at, .numbers = whole.numbers + first_scalar};
}

static gl_value part(translator *t, gl_value whole, const gl_value *index, const gl_type *type,
                     const char *pattern) {
    gl_value operands[] = {whole, index ? *index : whole};
    gl_value value = pfx_gl_apply(t, &(gl_call){whole.at, operands, 2}, type, pattern);
    value.space = whole.space;
    value.writable = whole.writable;
    value.is_component = whole.type->kind == VECTOR;
    return value;
}

static gl_value swizzle(translator *t, gl_value vector, const pfx_token *name) {
    const char *letters = strchr("rgba", name->text[0]) ? "rgba" : "xyzw";
    gl_number *numbers = pfx_gl_alloc(t, 4 * sizeof *numbers);
    for (uint32_t i = 0; i < name->length; i++) {
        const char *letter = memchr(letters, name->text[i], vector.type->count);
        if (!letter || i == 4)
            pfx_gl_fail(t, name, "%s has no '%.*s'; use up to four of the letters %.*s",
                        vector.type->name, SPELLING(name), (int)vector.type->count, letters);
        if (vector.numbers)
            numbers[i] = vector.numbers[letter - letters];
    }
    const gl_type *type = pfx_gl_vector(t, vector.type->scalar, name->length);
    if (vector.numbers)
        return (gl_value){.type = type, .at = vector.at, .numbers = numbers};
    gl_value value = part(t, vector, NULL, type, FORMAT(t, "$0.%.*s", SPELLING(name)));
    return name->length > 1 ? pfx_gl_load(t, value) : value;
}

static gl_value member(translator *t, gl_value whole) {
    const pfx_token *name = pfx_gl_word(t);
    if (whole.type->kind == VECTOR)
        return swizzle(t, whole, name);
    const gl_member *found =
        whole.type->kind == STRUCT ? *pfx_gl_slot(t, whole.type, name->text, name->length) : NULL;
    if (!found)
        pfx_gl_fail(t, name, "%s has no member '%.*s'", whole.type->name, SPELLING(name));
    if (whole.numbers && (!whole.code || found->type->kind < ARRAY))
        return known_part(whole, found->type, found->first_scalar);
    gl_value value = part(t, whole, NULL, found->type, FORMAT(t, "$0.%s", found->glsl));
    value.numbers = whole.numbers ? whole.numbers + found->first_scalar : NULL;
    return value;
}

static gl_value element(translator *t, gl_value whole) {
    const gl_type *type = whole.type;
    if (type->kind < VECTOR || type->kind > ARRAY)
        pfx_gl_fail(t, t->token - 1, "%s cannot be indexed; arrays, vectors and matrices can",
                    type->name);
    uint32_t calls = t->calls;
    gl_value index = pfx_gl_make_concrete(t, enclosed(t));
    pfx_gl_expect(t, "]");
    if (index.type->kind != SCALAR || !is_among(index.type->scalar, INTEGERS))
        pfx_gl_fail(t, index.at, "an index must be i32 or u32, not %s", index.type->name);
    if (index.numbers) {
        int64_t position = index.numbers->integer;
        if (position < 0 || position >= (type->count ? type->count : INT32_MAX))
            pfx_gl_fail(t, index.at, "index %lld is outside %s", (long long)position, type->name);
        if (whole.numbers)
            return known_part(whole, type->element, (size_t)position * type->element->scalars);
    }
    index = pfx_gl_clamp_index(t, whole, index);
    if (!index.numbers && (t->mode.capture == CAPTURE_ALL ||
                           (t->mode.capture == CAPTURE_CALLS && t->calls != calls))) {
        const char *temporary = pfx_gl_temporary(t, index.type);
        t->captures = FORMAT(t, "%s%s = %s, ", t->captures, temporary, pfx_gl_bare(t, index));
        index = (gl_value){.type = index.type, .code = temporary};
    }
    whole = pfx_gl_make_concrete(t, whole);
    return part(t, whole, &index, whole.type->element, "$0[$1]");
}

static gl_value postfix(translator *t) {
    const pfx_token *first = t->token;
    gl_value value = pfx_gl_note(t, first, primary(t));
    if (value.type)
        t->current->bulk += value.space ? value.type->fields : value.type->scalars;
    while (pfx_gl_at(t, ".") || pfx_gl_at(t, "[")) {
        if (!value.type)
            value = pfx_gl_load(t, value); /* Which refuses it. */
        else if (value.type->kind == POINTER)
            value.type = value.type->element;
        value =
            pfx_gl_note(t, first, *t->token++->text == '.' ? member(t, value) : element(t, value));
    }
    return value;
}

/* ---- Operators ---- */

static gl_value prefixed(translator *t, const pfx_token *op, gl_value value) {
    if (*op->text == '&') {
        if (!value.space || value.type->kind == POINTER || value.is_component)
            pfx_gl_fail(t, op, "'&' takes a 'var', or a member or array element of one");
        value.type = pfx_gl_compose(t, POINTER, value.type, value.space);
        value.at = op;
        return value;
    }
    value = pfx_gl_load(t, value);
    if (*op->text != '*')
        return pfx_gl_unary(t, op, value);
    if (value.type->kind != POINTER)
        pfx_gl_fail(t, op, "'*' takes a pointer, not %s", value.type->name);
    value.type = value.type->element;
    value.at = op;
    return value;
}

gl_value pfx_gl_operand(translator *t) {
    pfx_gl_descend(t);
    const pfx_token *op = t->token;
    gl_value value;
    if (pfx_gl_is_listed(op, "- ! ~ * &")) {
        t->token++;
        value = pfx_gl_note(t, op, prefixed(t, op, pfx_gl_operand(t)));
    } else {
        value = postfix(t);
    }
    t->depth--;
    return value;
}

static bool at_operator(const translator *t, const char *operators) {
    return pfx_gl_is_listed(t->token, operators) &&
           !(t->mode.in_template && *t->token->text == '>');
}

/* Reads the rest of a part of an expression whose first operand has been read. */
typedef gl_value (*continuation)(translator *t, gl_value left);

static gl_value extend(translator *t, gl_value left, continuation tighter) {
    const pfx_token *op = t->token++;
    left = pfx_gl_load(t, left);
    uint32_t nesting = t->nesting;
    pfx_gl_nest(t, pfx_gl_is_listed(op, "&& ||") ? 2 : 0);
    gl_value right = pfx_gl_operand(t);
    right = pfx_gl_load(t, tighter ? tighter(t, right) : right);
    t->nesting = nesting;
    gl_value result = pfx_gl_binary(t, op, left, right);
    return left.node ? pfx_gl_note(t, t->tokens + left.node->first, result) : result;
}

static gl_value operator_sequence(translator *t, gl_value left, const char *operators,
                                  continuation tighter) {
    while (at_operator(t, operators))
        left = extend(t, left, tighter);
    return left;
}

static gl_value product(translator *t, gl_value left) {
    return operator_sequence(t, left, "* / %", NULL);
}

static gl_value sum_or_shift(translator *t, gl_value left) {
    if (at_operator(t, "<< >>"))
        return extend(t, left, NULL);
    return operator_sequence(t, product(t, left), "+ -", product);
}

static gl_value comparison(translator *t, gl_value left) {
    left = sum_or_shift(t, left);
    return at_operator(t, "< <= > >= == !=") ? extend(t, left, sum_or_shift) : left;
}

static gl_value expression_or_place(translator *t) {
    gl_value value = pfx_gl_operand(t);
    if (at_operator(t, "& | ^")) {
        value = operator_sequence(t, value, (const char[]){*t->token->text, '\0'}, NULL);
    } else {
        value = comparison(t, value);
        value = operator_sequence(t, value, pfx_gl_at(t, "&&") ? "&&" : "||", comparison);
    }
    if (at_operator(t, "+ - * / % << >> < <= > >= == != & | ^ && ||"))
        pfx_gl_fail(t, t->token,
                    "WGSL does not rank '%.*s' against the operator before it; add parentheses",
                    SPELLING(t->token));
    return value;
}

gl_value pfx_gl_expression(translator *t) {
    return pfx_gl_load(t, expression_or_place(t));
}

gl_value pfx_gl_constant(translator *t) {
    gl_mode outer = t->mode;
    t->mode = (gl_mode){.constant = true, .in_template = outer.in_template};
    gl_value value = pfx_gl_expression(t);
    t->mode = outer;
    return value;
}

void pfx_gl_check_known(translator *t, gl_value value) {
    if (!value.numbers)
        pfx_gl_fail(t, value.at,
                    "Prefixa cannot work out this constant; write it with simpler functions");
}

gl_value pfx_gl_known_integer(translator *t) {
    gl_value value = pfx_gl_constant(t);
    if (value.type->kind != SCALAR || !is_among(value.type->scalar, INTEGERS))
        pfx_gl_fail(t, value.at, "expected an integer, found %s", value.type->name);
    pfx_gl_check_known(t, value);
    return value;
}

uint32_t pfx_gl_integer_from(translator *t, uint32_t least, const char *what) {
    gl_value value = pfx_gl_known_integer(t);
    int64_t integer = value.numbers->integer;
    if (integer < least || integer > INT32_MAX)
        pfx_gl_fail(t, value.at, "%s must be from %u to %d, not %lld", what, least, INT32_MAX,
                    (long long)integer);
    return (uint32_t)integer;
}
