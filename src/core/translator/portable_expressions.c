/* Prints expressions, moving into statements whatever a compiler might evaluate out of turn. */
#include "core/translator/portable.h"

#include "core/base/strings.h"

#include <string.h>

/* Tint's parser stops at about 128 levels. */
enum { MAX_WRITTEN_DEPTH = 24 };

const char *pfx_gl_hold(printer *p, const char *text) {
    const char *name = FORMAT(p->t, OWN "%u", ++p->t->serial);
    EMIT(p->t, "let %s = %s;\n", name, text);
    return name;
}

void pfx_gl_choose_order(printer *p, uint32_t first, uint32_t end) {
    p->is_ordered = false;
    for (uint32_t i = first; i < end && p->is_callers; i++) {
        const gl_symbol *symbol = p->t->notes[i].symbol;
        p->is_ordered |= symbol ? symbol->role == IS_FUNCTION && symbol->has_effect
                                : pfx_starts_with(p->tokens[i].text, "atomic");
    }
}

const char *pfx_gl_wgsl_operand(printer *p, const gl_node *node) {
    const char *text = pfx_gl_wgsl_expression(p, node);
    bool cannot_change = node->numbers || node->type->kind == POINTER ||
                         (!node->space && node->end == node->first + 1);
    bool is_deep = p->is_callers && p->depth % MAX_WRITTEN_DEPTH == MAX_WRITTEN_DEPTH - 1;
    return (p->is_ordered || is_deep) && !cannot_change ? pfx_gl_hold(p, text) : text;
}

/* What `whole` is a member, an element, an address or a copy in brackets of. */
static const char *base(printer *p, const gl_node *whole, const gl_node *node) {
    return whole->space ? pfx_gl_wgsl_expression(p, node) : pfx_gl_wgsl_operand(p, node);
}

/* ---- Tokens ---- */

const char *pfx_gl_wgsl_source(const printer *p, uint32_t first, uint32_t end) {
    const pfx_token *from = &p->tokens[first], *last = &p->tokens[end - 1];
    return FORMAT(p->t, "%.*s", (int)(last->text + last->length - from->text), from->text);
}

/* No local may hide a name that the new text uses. GLSL has renamed all but these. */
static const char *word(printer *p, uint32_t token) {
    const gl_symbol *symbol = p->t->notes[token].symbol;
    const char *written = pfx_gl_wgsl_source(p, token, token + 1);
    if (!symbol)
        return written;
    /* naga takes an array of an alias for another type than an array of what the alias names. */
    if (symbol->role == IS_TYPE && symbol->name != p->t->tokens + token &&
        pfx_token_is(symbol->name - 1, "alias") && symbol->value.type->kind != POINTER)
        return symbol->value.type->name;
    if (symbol->scope == 0)
        return p->is_callers && pfx_gl_is_left_to_device(symbol) ? FORMAT(p->t, "%s()", written)
                                                                 : written;
    if (is_at(
            p, token,
            "array arrayLength i32 u32 f16 f32 f64 bitcast pack4xI8 pack2x16float unpack2x16float"))
        return FORMAT(p->t, OWN "name_%s", symbol->glsl);
    return symbol->glsl;
}

typedef const char *(*node_printer)(printer *p, const gl_node *node);

/* `print` is NULL to leave expressions as they are. */
static const char *print_tokens(printer *p, uint32_t first, uint32_t end, node_printer print) {
    pfx_text text = {.arena = &p->t->arena};
    for (uint32_t i = first; i < end;) {
        const pfx_token *token = &p->tokens[i];
        if (i > first && token->text != token[-1].text + token[-1].length)
            pfx_text_add(&text, " ");
        const gl_node *node = print ? node_at(p, i) : NULL;
        if (node) {
            pfx_text_add(&text, print(p, node));
            i = node->end;
        } else if (is_at(p, i, "@") && is_at(p, i + 1, "diagnostic must_use")) {
            i = is_at(p, i + 2, "(") ? step_over(p, i + 2) : i + 2;
        } else {
            pfx_text_add(&text, word(p, i++));
        }
    }
    return pfx_gl_keep(p->t, pfx_text_string(&text));
}

const char *pfx_gl_wgsl_names(printer *p, uint32_t first, uint32_t end) {
    return print_tokens(p, first, end, NULL);
}

const char *pfx_gl_wgsl_range(printer *p, uint32_t first, uint32_t end) {
    return print_tokens(p, first, end, pfx_gl_wgsl_constant);
}

/* ---- Operators and indices ---- */

/* naga evaluates both sides. */
static const char *short_circuit(printer *p, const char *left, const char *op,
                                 const gl_node *right) {
    const char *name = FORMAT(p->t, OWN "%u", ++p->t->serial);
    EMIT(p->t, "var %s = %s;\nif %s%s {\n", name, left, *op == '|' ? "!" : "", name);
    const char *second = pfx_gl_wgsl_expression(p, right);
    EMIT(p->t, "%s = %s;\n}\n", name, second);
    return name;
}

const char *pfx_gl_wgsl_operation(printer *p, const char *left, const char *op,
                                  const gl_node *right) {
    translator *t = p->t;
    const char *text = pfx_gl_wgsl_operand(p, right);
    if (is_at(p, right->first - 1, "+= -= *= /= &= |= ^= %="))
        text = FORMAT(t, "(%s)", text);
    /* naga leaves long shifts and negative remainders to Vulkan, which defines neither. */
    if (!right->numbers && (strcmp(op, "<<") == 0 || strcmp(op, ">>") == 0))
        return FORMAT(t, "%s %s ((%s) %% 32u)", left, op, text);
    if (*op == '%' && right->type->scalar == I32) {
        const char *a = pfx_gl_hold(p, left), *b = pfx_gl_hold(p, text);
        /* The last factor is 0 for a divisor of 0, and otherwise 1. */
        return FORMAT(t, "((%s - %s / %s * %s) * (%s / %s))", a, a, b, b, b, b);
    }
    /* The brackets keep a `<` from opening a template list. */
    return FORMAT(t, strcmp(op, "<") == 0 ? "(%s %s (%s))" : "%s %s %s", left, op, text);
}

static const char *binary(printer *p, const gl_node *node) {
    const gl_node *right = node_at(p, node->left->end + 1);
    const char *left = pfx_gl_wgsl_operand(p, node->left), *op = word(p, node->left->end);
    if (!p->is_callers)
        return FORMAT(p->t, "%s %s %s", left, op, pfx_gl_wgsl_operand(p, right));
    if (is_at(p, node->left->end, "&& ||"))
        return short_circuit(p, left, op, right);
    if (node->left->numbers && right->numbers)
        left = pfx_gl_hold(p, left);
    return pfx_gl_wgsl_operation(p, left, op, right);
}

/* Clamps as bounds.c does, since WGSL lets a stray access give or do various things. */
static const char *element(printer *p, const gl_node *node) {
    translator *t = p->t;
    const gl_node *index = node_at(p, node->left->end + 1);
    const char *whole = base(p, node, node->left), *position = pfx_gl_wgsl_operand(p, index);
    bool is_pointer = node->left->type->kind == POINTER;
    uint32_t count = (is_pointer ? node->left->type->element : node->left->type)->count;
    if (!p->is_callers || (index->numbers && count > 0))
        return FORMAT(t, "%s[%s]", whole, position);
    const char *last = count > 0
                           ? FORMAT(t, "%uu", count - 1)
                           : FORMAT(t, "arrayLength(%s%s) - 1u", is_pointer ? "" : "&", whole);
    return FORMAT(t, "%s[min(u32(%s), %s)]", whole, position, last);
}

static const char *unknown(printer *p, const gl_node *node) {
    translator *t = p->t;
    if (node->left && is_at(p, node->left->end, "."))
        return FORMAT(t, "%s.%s", base(p, node, node->left), word(p, node->end - 1));
    if (node->left)
        return is_at(p, node->left->end, "[") ? element(p, node) : binary(p, node);
    if (p->tokens[node->first].kind == PFX_TOKEN_WORD)
        return node->end == node->first + 1 ? word(p, node->first) : pfx_gl_wgsl_call(p, node);
    const char *inner = base(p, node, node_at(p, node->first + 1));
    if (is_at(p, node->first, "("))
        return FORMAT(t, "(%s)", inner);
    /* Two signs together would be another operator. */
    return FORMAT(t, "%s%s%s", word(p, node->first), strchr("-&", *inner) ? " " : "", inner);
}

const char *pfx_gl_wgsl_expression(printer *p, const gl_node *node) {
    if (node->numbers)
        return pfx_gl_must_hide(p, node->type, node->numbers)
                   ? pfx_gl_wgsl_hidden(p, node->type, node->numbers)
                   : pfx_gl_wgsl_constant(p, node);
    p->depth++;
    const char *text = unknown(p, node);
    p->depth--;
    return text;
}
