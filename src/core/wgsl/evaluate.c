/* Whole numbers and truth values, as far as array lengths, the bounds of unrolled loops and the
 * conditions of the composer need them. */
#include "core/wgsl/outline.h"

#include <stdlib.h>

typedef struct evaluator {
    pfx_namespace *scope;
    const pfx_token *token;
} evaluator;

static pfx_status expression(evaluator *e, int weakest, bool in_template, pfx_constant *result);

static pfx_status too_hard(const pfx_token *token) {
    return pfx_fail_at(token, "expected a whole number, or simple arithmetic on named constants");
}

/* Parentheses, with `name` before them or not. */
static pfx_status call(evaluator *e, const pfx_token *name, pfx_constant *result) {
    const pfx_token *close = e->token + e->token->span;
    pfx_constant values[3] = {0};
    size_t count = 0;
    do {
        e->token++;
        PFX_TRY(expression(e, 1, false, &values[count++]));
    } while (count < PFX_COUNT(values) && pfx_token_is(e->token, ","));
    if (e->token++ != close)
        return too_hard(e->token - 1);

    if (!name && count == 1)
        *result = values[0];
    else if (name && count == 1 && (pfx_token_is(name, "u32") || pfx_token_is(name, "i32")))
        *result = (pfx_constant){.value = values[0].value};
    else if (name && count == 2 && (pfx_token_is(name, "min") || pfx_token_is(name, "max")))
        *result = values[(values[1].value < values[0].value) == pfx_token_is(name, "min")];
    else if (name && count == 3 && pfx_token_is(name, "select"))
        *result = values[values[2].value != 0];
    else
        return too_hard(name ? name : close);
    return PFX_SUCCESS;
}

static pfx_status operand(evaluator *e, pfx_constant *result) {
    bool is_negated = pfx_token_is(e->token, "!");
    const pfx_token *token = e->token += is_negated;
    if (token->kind == PFX_TOKEN_NUMBER) {
        char *end = NULL;
        *result = (pfx_constant){.value = strtoll(token->text, &end, 0)};
        end += *end == 'u' || *end == 'i';
        e->token++;
        PFX_TRY(end == token->text + token->length ? PFX_SUCCESS : too_hard(token));
    } else if (pfx_token_is(token, "true") || pfx_token_is(token, "false")) {
        *result = (pfx_constant){pfx_token_is(e->token++, "true"), true};
    } else if (pfx_token_is(token, "(")) {
        PFX_TRY(call(e, NULL, result));
    } else if (token->kind != PFX_TOKEN_WORD) {
        return too_hard(token);
    } else if (pfx_token_is(token + 1, "(")) {
        e->token++;
        PFX_TRY(call(e, token, result));
    } else {
        PFX_TRY(e->scope->read_name(e->scope, &e->token, result));
    }
    if (is_negated)
        *result = (pfx_constant){!result->value, true};
    return PFX_SUCCESS;
}

enum { LOGICAL = 1, COMPARING, BITWISE, ADDING, MULTIPLYING };

/* 0 for a token that is no operator. */
static int strength(const pfx_token *token, bool in_template) {
    static const struct {
        const char *text;
        int strength;
    } operators[] = {{"*", MULTIPLYING}, {"/", MULTIPLYING}, {"%", MULTIPLYING}, {"+", ADDING},
                     {"-", ADDING},      {"<<", BITWISE},    {">>", BITWISE},    {"|", BITWISE},
                     {"&", BITWISE},     {"==", COMPARING},  {"!=", COMPARING},  {"<", COMPARING},
                     {"<=", COMPARING},  {">", COMPARING},   {">=", COMPARING},  {"&&", LOGICAL},
                     {"||", LOGICAL}};
    for (size_t i = 0; i < PFX_COUNT(operators) && !(in_template && *token->text == '>'); i++)
        if (pfx_token_is(token, operators[i].text))
            return operators[i].strength;
    return 0;
}

static bool decide(const pfx_token *operation, int64_t left, int64_t right) {
    char first = *operation->text;
    if (first == '&' || first == '|')
        return first == '&' ? left && right : left || right;
    if (left == right)
        return first != '!' && operation->length == 2;
    return first == '!' || first == (left < right ? '<' : '>');
}

static bool apply(char operation, int64_t *left, int64_t right) {
    if (*left < INT32_MIN || *left > UINT32_MAX || right < INT32_MIN || right > INT32_MAX)
        return false;
    bool can_shift = *left >= 0 && right >= 0 && right < 32;
    if (operation == '+' || operation == '-')
        *left += operation == '+' ? right : -right;
    else if (operation == '*')
        *left *= right;
    else if (operation == '|' || operation == '&')
        *left = operation == '|' ? *left | right : *left & right;
    else if ((operation == '/' || operation == '%') && right != 0)
        *left = operation == '/' ? *left / right : *left % right;
    else if ((operation == '<' || operation == '>') && can_shift)
        *left = operation == '<' ? *left << right : *left >> right;
    else
        return false;
    return true;
}

static pfx_status expression(evaluator *e, int weakest, bool in_template, pfx_constant *result) {
    if ((*e->scope->depth)++ >= PFX_MAX_NESTING)
        return pfx_fail_at(e->token, "constants nest more than %d deep", PFX_MAX_NESTING);
    PFX_TRY(operand(e, result));
    for (int own; (own = strength(e->token, in_template)) >= weakest;) {
        const pfx_token *operation = e->token++;
        pfx_constant right = {0};
        PFX_TRY(expression(e, own + 1, in_template, &right));
        if (own <= COMPARING)
            *result = (pfx_constant){decide(operation, result->value, right.value), true};
        else if (!apply(*operation->text, &result->value, right.value))
            return pfx_fail_at(operation, "this operation overflows or divides by zero");
    }
    --*e->scope->depth;
    return PFX_SUCCESS;
}

pfx_status pfx_evaluate_expression(pfx_namespace *scope, const pfx_token **cursor, bool in_template,
                                   pfx_constant *result) {
    evaluator e = {scope, *cursor};
    PFX_TRY(expression(&e, 1, in_template, result));
    *cursor = e.token;
    return PFX_SUCCESS;
}

pfx_status pfx_evaluate_item(pfx_namespace *scope, pfx_item *item, pfx_constant *result) {
    if (!item->evaluated) {
        const pfx_token *token = item->name;
        while (token + 1 < item->end && !pfx_token_is(token - 1, "="))
            token++;
        PFX_TRY(pfx_evaluate_expression(scope, &token, false, &item->constant));
        if (token + 1 != item->end)
            return too_hard(token);
        item->evaluated = true;
    }
    *result = item->constant;
    return PFX_SUCCESS;
}

/* ---- In an outline ---- */

typedef struct outline_scope {
    pfx_namespace base;
    pfx_outline *outline;
} outline_scope;

static pfx_status read_outline_name(pfx_namespace *scope, const pfx_token **cursor,
                                    pfx_constant *result) {
    const pfx_token *name = (*cursor)++;
    pfx_item *item = pfx_find_item(((outline_scope *)scope)->outline, name->text, name->length);
    return item && pfx_token_is(item->keyword, "const") ? pfx_evaluate_item(scope, item, result)
                                                        : too_hard(name);
}

pfx_status pfx_evaluate_length(pfx_outline *outline, const pfx_token **cursor, int64_t *length) {
    outline_scope scope = {{read_outline_name, &outline->depth}, outline};
    pfx_constant result = {0};
    PFX_TRY(pfx_evaluate_expression(&scope.base, cursor, true, &result));
    *length = result.value;
    return PFX_SUCCESS;
}
