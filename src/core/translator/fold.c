/* Evaluates operators and built-in functions on known values. */
#include "core/translator/translator.h"

#include "core/base/numbers.h"

#include <math.h>

static bool is_less(gl_number a, gl_number b, gl_scalar scalar) {
    return is_among(scalar, FLOATS) ? a.real < b.real : a.integer < b.integer;
}

static bool compare(const pfx_token *op, gl_number a, gl_number b, gl_scalar scalar) {
    if (is_less(a, b, scalar))
        return pfx_gl_is_listed(op, "< <= !=");
    return pfx_gl_is_listed(op, is_less(b, a, scalar) ? "> >= !=" : "== <= >=");
}

static double real_arithmetic(char op, double a, double b) {
    switch (op) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return b == 0 ? INFINITY : a / b;
    default:
        return fmod(a, b);
    }
}

static uint64_t magnitude(int64_t integer) {
    return integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
}

static int64_t shift_right(int64_t a, int64_t b) {
    uint64_t count = pfx_min((uint64_t)b, 63);
    return (int64_t)(a < 0 ? ~(~(uint64_t)a >> count) : (uint64_t)a >> count);
}

/* Concrete sums and products wrap. Every other overflow is an error. */
static bool overflows(char op, int64_t a, int64_t b, gl_scalar scalar) {
    if (op == '/' || op == '%')
        return b == -1 && a == (scalar == I32 ? INT32_MIN : INT64_MIN);
    if (op == '<')
        return b > 63 || shift_right(pfx_gl_wrap((uint64_t)a << b, scalar), b) != a;
    if (scalar != ANY_INT)
        return false;
    if (op == '+')
        return b > 0 ? a > INT64_MAX - b : a < INT64_MIN - b;
    if (op == '-')
        return b < 0 ? a > INT64_MAX + b : a < INT64_MIN + b;
    uint64_t largest = (uint64_t)INT64_MAX + ((a < 0) != (b < 0));
    return op == '*' && a != 0 && magnitude(b) > largest / magnitude(a);
}

static uint64_t integer_arithmetic(char op, int64_t a, int64_t b) {
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    switch (op) {
    case '+':
        return x + y;
    case '-':
        return x - y;
    case '*':
        return x * y;
    case '/':
        return (uint64_t)(a / b);
    case '%':
        return (uint64_t)(a % b);
    case '&':
        return x & y;
    case '|':
        return x | y;
    case '^':
        return x ^ y;
    case '<':
        return x << y;
    default:
        return (uint64_t)shift_right(a, b);
    }
}

static gl_number arithmetic(translator *t, const pfx_token *at, char op, gl_number a, gl_number b,
                            gl_scalar scalar) {
    if (is_among(scalar, FLOATS))
        return pfx_gl_fit(t, at, (gl_number){.real = real_arithmetic(op, a.real, b.real)}, scalar);
    if (overflows(op, a.integer, b.integer, scalar))
        pfx_gl_fail(t, at, "this constant overflows %s; use smaller operands",
                    t->scalars[scalar]->name);
    return (gl_number){.integer =
                           pfx_gl_wrap(integer_arithmetic(op, a.integer, b.integer), scalar)};
}

gl_value pfx_gl_fold_binary(translator *t, const pfx_token *op, const gl_type *result,
                            const gl_value operands[2]) {
    gl_scalar scalar = operands[0].type->scalar;
    gl_number *numbers = pfx_gl_alloc(t, result->scalars * sizeof *numbers);
    for (uint32_t i = 0; i < result->scalars; i++) {
        gl_number a = operands[0].numbers[i], b = operands[1].numbers[i];
        if (pfx_gl_is_listed(op, "< <= > >= == !="))
            numbers[i].integer = compare(op, a, b, scalar);
        else
            numbers[i] = arithmetic(t, op, op->text[0], a, b, scalar);
    }
    return (gl_value){.type = result, .at = operands[0].at, .numbers = numbers};
}

static gl_number negate(translator *t, const pfx_token *at, gl_number number, gl_scalar scalar) {
    if (is_among(scalar, FLOATS))
        return (gl_number){.real = -number.real};
    return arithmetic(t, at, '-', (gl_number){0}, number, scalar);
}

gl_value pfx_gl_fold_unary(translator *t, const pfx_token *op, gl_value operand) {
    gl_scalar scalar = operand.type->scalar;
    gl_number *numbers = pfx_gl_alloc(t, operand.type->scalars * sizeof *numbers);
    for (uint32_t i = 0; i < operand.type->scalars; i++) {
        gl_number number = operand.numbers[i];
        if (op->text[0] == '-')
            numbers[i] = negate(t, op, number, scalar);
        else if (op->text[0] == '!')
            numbers[i].integer = !number.integer;
        else
            numbers[i].integer = pfx_gl_wrap(~(uint64_t)number.integer, scalar);
    }
    return (gl_value){.type = operand.type, .at = op, .numbers = numbers};
}

/* ---- Built-in functions ---- */

static bool fold_real(const pfx_token *name, const gl_number *x, gl_number *result) {
    static const struct {
        const char *name;
        double (*function)(double);
    } functions[] = {{"acos", acos},   {"asin", asin},       {"atan", atan}, {"ceil", ceil},
                     {"cos", cos},     {"exp", exp},         {"exp2", exp2}, {"floor", floor},
                     {"log", log},     {"log2", log2},       {"sin", sin},   {"sqrt", sqrt},
                     {"trunc", trunc}, {"round", nearbyint}, {"tan", tan}};
    for (size_t i = 0; i < PFX_COUNT(functions); i++) {
        if (pfx_token_is(name, functions[i].name)) {
            result->real = functions[i].function(x[0].real);
            return true;
        }
    }
    if (!pfx_gl_is_listed(name, "pow atan2"))
        return false;
    result->real = (pfx_token_is(name, "pow") ? pow : atan2)(x[0].real, x[1].real);
    return true;
}

static bool fold_bits(const pfx_token *name, int64_t integer, int64_t *result) {
    uint32_t bits = (uint32_t)integer, lowest = bits & (0 - bits);
    uint32_t unlike_sign = integer < 0 ? ~bits : bits;
    if (pfx_token_is(name, "countOneBits")) {
        for (*result = 0; bits; bits &= bits - 1)
            ++*result;
    } else if (pfx_token_is(name, "countLeadingZeros")) {
        *result = bits ? 31 - pfx_log2(bits) : 32;
    } else if (pfx_token_is(name, "countTrailingZeros")) {
        *result = bits ? pfx_log2(lowest) : 32;
    } else if (pfx_token_is(name, "firstTrailingBit")) {
        *result = bits ? pfx_log2(lowest) : UINT32_MAX;
    } else if (pfx_token_is(name, "firstLeadingBit")) {
        *result = unlike_sign ? pfx_log2(unlike_sign) : UINT32_MAX;
    } else {
        return false;
    }
    return true;
}

static bool fold_component(translator *t, const pfx_token *name, const gl_number *x,
                           gl_scalar scalar, gl_number *result) {
    if (pfx_token_is(name, "select")) {
        *result = x[x[2].integer];
    } else if (pfx_token_is(name, "min")) {
        *result = x[is_less(x[1], x[0], scalar)];
    } else if (pfx_gl_is_listed(name, "max clamp")) {
        *result = x[is_less(x[0], x[1], scalar)];
        if (pfx_token_is(name, "clamp") && is_less(x[2], *result, scalar))
            *result = x[2];
    } else if (pfx_token_is(name, "abs")) {
        *result = is_less(x[0], (gl_number){0}, scalar) ? negate(t, name, x[0], scalar) : x[0];
    } else if (is_among(scalar, FLOATS) && fold_real(name, x, result)) {
        *result = pfx_gl_fit(t, name, *result, scalar);
    } else if ((scalar == I32 || scalar == U32) &&
               fold_bits(name, x[0].integer, &result->integer)) {
        result->integer = pfx_gl_wrap((uint64_t)result->integer, scalar);
    } else {
        return false;
    }
    return true;
}

static void fold_across(translator *t, const gl_call *call, gl_scalar scalar, gl_number *result) {
    const gl_value *a = call->arguments;
    bool all = pfx_token_is(call->at, "all");
    result->integer = all;
    for (uint32_t i = 0; i < a->type->scalars; i++) {
        if (scalar == BOOL) {
            *result = arithmetic(t, call->at, all ? '&' : '|', *result, a->numbers[i], BOOL);
        } else {
            gl_number product =
                arithmetic(t, call->at, '*', a->numbers[i], a[1].numbers[i], scalar);
            *result = arithmetic(t, call->at, '+', *result, product, scalar);
        }
    }
}

bool pfx_gl_fold_call(translator *t, const gl_call *call, const gl_type *type, gl_value *result) {
    for (uint32_t i = 0; i < call->count; i++)
        if (!call->arguments[i].numbers)
            return false;
    gl_number *numbers = pfx_gl_alloc(t, type->scalars * sizeof *numbers);
    *result = (gl_value){.type = type, .at = call->at, .numbers = numbers};
    if (pfx_gl_is_listed(call->at, "all any dot")) {
        fold_across(t, call, type->scalar, numbers);
        return true;
    }
    for (uint32_t component = 0; component < type->scalars; component++) {
        gl_number x[4] = {{0}};
        for (uint32_t i = 0; i < call->count; i++)
            x[i] = call->arguments[i].numbers[component % call->arguments[i].type->scalars];
        if (!fold_component(t, call->at, x, type->scalar, &numbers[component]))
            return false;
    }
    return true;
}
