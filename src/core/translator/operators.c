/* Unary and binary operators, with WGSL's meaning where GLSL's differs or is undefined. */
#include "core/translator/translator.h"

/* 1 in place of a divisor that is 0 or would overflow, which gives WGSL's results. */
#define SAFE_DIVISOR "$T d = mix($T(1), b, $B(min($U(b), ($U(a) ^ 0x80000000u) | ~$U(b))));\n"

/* MoltenVK turns a `precise` sum or product into a call that Metal may not optimise, and without
 * `precise` Metal may regroup it. So there the result's bits pass through an operation that no
 * compiler can remove or see through. Our grids are flat, which makes that operand 0. */
#define PINNED(name, expression)                                                                   \
    name ": return uintBitsToFloat(floatBitsToUint(" expression ") ^ gl_WorkGroupID.z);"

typedef struct operation {
    const char *op;
    unsigned scalars;
    const char *pattern;        /* NULL for GLSL's own operator. */
    const char *vector_pattern; /* NULL for the same as `pattern`. */
} operation;

static const operation operations[] = {
    {"+", INTEGERS, NULL, NULL},
    {"-", INTEGERS, NULL, NULL},
    {"*", INTEGERS, NULL, NULL},
    {"/", 1 << U32, "($0 / max($1, 1u))", NULL},
    {"%", 1 << U32, "($0 % max($1, 1u))", NULL},
    {"/", INTEGERS, "divide: " SAFE_DIVISOR "return a / d;", NULL},
    {"%", INTEGERS, "remainder: " SAFE_DIVISOR "return a - a / d * d;", NULL},
    {"+", FLOATS, PRECISE("add", "a + b"), NULL},
    {"-", FLOATS, PRECISE("subtract", "a - b"), NULL},
    {"*", FLOATS, PRECISE("multiply", "a * b"), NULL},
    {"/", FLOATS, PRECISE("divide", "a / b"), NULL},
    {"%", FLOATS, PRECISE("remainder", "a - b * trunc(a / b)"), NULL},
    {"&", INTEGERS, NULL, NULL},
    {"|", INTEGERS, NULL, NULL},
    {"^", INTEGERS, NULL, NULL},
    {"<<", INTEGERS, "($0 << ($1 & 31u))", NULL},
    {">>", INTEGERS, "($0 >> ($1 & 31u))", NULL},
    {"&", BOOLS, "both: return a && b;", "$B($U($0) & $U($1))"},
    {"|", BOOLS, "either: return a || b;", "$B($U($0) | $U($1))"},
    {"&&", BOOLS, NULL, NULL},
    {"||", BOOLS, NULL, NULL},
    {"==", NUMBERS | BOOLS, NULL, "equal($0, $1)"},
    {"!=", NUMBERS | BOOLS, NULL, "notEqual($0, $1)"},
    {"<", NUMBERS, NULL, "lessThan($0, $1)"},
    {"<=", NUMBERS, NULL, "lessThanEqual($0, $1)"},
    {">", NUMBERS, NULL, "greaterThan($0, $1)"},
    {">=", NUMBERS, NULL, "greaterThanEqual($0, $1)"},
};

/* These come first for Metal, except with matrices. */
static const operation pinned_operations[] = {
    {"+", 1 << F32, PINNED("pinned_add", "a + b"), NULL},
    {"-", 1 << F32, PINNED("pinned_subtract", "a - b"), NULL},
    {"*", 1 << F32, PINNED("pinned_multiply", "a * b"), NULL},
};

gl_value pfx_gl_unary(translator *t, const pfx_token *op, gl_value operand) {
    const gl_type *type = operand.type;
    char symbol = op->text[0];
    unsigned scalars = symbol == '-' ? SIGNED : INTEGERS;
    if (type->kind > VECTOR || !is_among(type->scalar, symbol == '!' ? BOOLS : scalars))
        pfx_gl_fail(t, op, "unary '%c' cannot take %s%s", symbol, type->name,
                    symbol == '-' && type->scalar == U32 ? "; subtract it from 0u" : "");
    if (operand.numbers)
        return pfx_gl_fold_unary(t, op, operand);
    gl_call call = {op, &operand, 1};
    if (symbol == '!' && type->kind == VECTOR)
        return pfx_gl_invoke(t, &call, type, "not");
    gl_value result = pfx_gl_apply(t, &call, type, FORMAT(t, "(%c$0)", symbol));
    result.parenthesised = true;
    return result;
}

static const operation *find_in(const operation *table, size_t count, const pfx_token *op,
                                gl_scalar scalar) {
    for (size_t i = 0; i < count; i++)
        if (pfx_token_is(op, table[i].op) && is_among(scalar, table[i].scalars))
            return &table[i];
    return NULL;
}

static const operation *find_operation(const pfx_token *op, gl_scalar scalar, bool may_pin) {
    const operation *pinned = find_in(pinned_operations, PFX_COUNT(pinned_operations), op, scalar);
    return may_pin && pinned ? pinned : find_in(operations, PFX_COUNT(operations), op, scalar);
}

static const gl_type *product_type(translator *t, const gl_type *a, const gl_type *b) {
    if (a->kind == SCALAR || b->kind == SCALAR)
        return a->kind == SCALAR ? b : a;
    if (a->count != (b->kind == MATRIX ? b->element->count : b->count))
        return NULL;
    if (a->kind == VECTOR)
        return pfx_gl_vector(t, a->scalar, b->count);
    return b->kind == VECTOR ? a->element : pfx_gl_compose(t, MATRIX, a->element, b->count);
}

/* NULL if the shapes do not go together. */
static const gl_type *result_type(translator *t, const pfx_token *op, const gl_type *a,
                                  const gl_type *b) {
    if (a->kind > MATRIX || b->kind > MATRIX)
        return NULL;
    if (a->kind == MATRIX || b->kind == MATRIX) {
        if (pfx_token_is(op, "*"))
            return product_type(t, a, b);
        return a == b && pfx_gl_is_listed(op, "+ -") ? a : NULL;
    }
    if (a->kind != b->kind && pfx_gl_is_listed(op, "+ - * / %"))
        return a->kind == VECTOR ? a : b;
    if (a->count != b->count || (a->kind == VECTOR && pfx_gl_is_listed(op, "&& ||")))
        return NULL;
    return pfx_gl_is_listed(op, "< <= > >= == !=") ? pfx_gl_with_scalar(t, a, BOOL) : a;
}

/* Whether GLSL's own shift or division suits this right operand. Stops if WGSL refuses it. */
static bool is_safe_operand(translator *t, const pfx_token *op, gl_scalar scalar, gl_value right) {
    bool shift = pfx_gl_is_listed(op, "<< >>");
    if (!right.numbers || !is_among(scalar, INTEGERS) || (!shift && !pfx_gl_is_listed(op, "/ %")))
        return false;
    /* GLSL's % is undefined for negative operands. */
    bool safe = scalar == U32 || !pfx_token_is(op, "%");
    for (uint32_t i = 0; i < right.type->scalars; i++) {
        int64_t integer = right.numbers[i].integer;
        if (shift && scalar != ANY_INT && integer > 31)
            pfx_gl_fail(t, right.at, "cannot shift by %lld; the count must be below 32",
                        (long long)integer);
        if (!shift && integer == 0)
            pfx_gl_fail(t, right.at, "this divides by a constant zero");
        safe &= integer != -1;
    }
    return safe;
}

static _Noreturn void refuse(translator *t, const pfx_token *op, const gl_type *a,
                             const gl_type *b) {
    const char *fix = "";
    if (a->kind > MATRIX || b->kind > MATRIX)
        fix = "; operators take scalars, vectors and matrices";
    else if (pfx_gl_common(a->scalar, b->scalar) == NO_SCALAR)
        fix = "; convert one side to the type of the other";
    pfx_gl_fail(t, op, "'%.*s' cannot take %s and %s%s", SPELLING(op), a->name, b->name, fix);
}

gl_value pfx_gl_binary(translator *t, const pfx_token *op, gl_value left, gl_value right) {
    bool shift = pfx_gl_is_listed(op, "<< >>");
    bool matrix = left.type->kind == MATRIX || right.type->kind == MATRIX;
    bool known = left.numbers && right.numbers && !matrix;
    gl_scalar scalar = left.type->scalar;
    if (!shift)
        scalar = pfx_gl_common(scalar, right.type->scalar);
    if (!known)
        scalar = pfx_gl_concrete(scalar);
    const operation *found = find_operation(op, scalar, t->for_metal && !matrix);
    const gl_type *type = result_type(t, op, pfx_gl_with_scalar(t, left.type, scalar),
                                      pfx_gl_with_scalar(t, right.type, scalar));
    if (!found || !type)
        refuse(t, op, left.type, right.type);

    gl_value operands[] = {pfx_gl_convert_scalar(t, left, scalar),
                           pfx_gl_convert_scalar(t, right, shift ? U32 : scalar)};
    for (size_t i = 0; i < 2 && !matrix; i++)
        operands[i] = pfx_gl_splat(t, operands[i], type->count);
    bool safe = is_safe_operand(t, op, scalar, operands[1]);
    if (known)
        return pfx_gl_fold_binary(t, op, type, operands);

    const char *pattern = found->pattern;
    if (type->kind == VECTOR && found->vector_pattern)
        pattern = found->vector_pattern;
    if (!pattern || safe)
        pattern = FORMAT(t, "($0 %s $1)", found->op);
    gl_value result = pfx_gl_apply(t, &(gl_call){op, operands, 2}, type, pattern);
    result.at = left.at;
    result.parenthesised = pattern[0] == '(';
    return result;
}
