/* Prints the values that the translator has worked out, so that no other compiler has to. */
#include "core/translator/portable.h"

#include <inttypes.h>
#include <string.h>

const char *pfx_gl_helper_name(printer *p) {
    return FORMAT(p->t, OWN "for_%s%u", p->t->prefix, ++p->t->serial);
}

static const char *scalar_literal(translator *t, gl_number number, gl_scalar scalar) {
    if (scalar == BOOL)
        return number.integer ? "true" : "false";
    /* The most negative integers have no literal to negate. */
    if (scalar == I32 && number.integer == INT32_MIN)
        return "(-2147483647i - 1i)";
    if (scalar == ANY_INT && number.integer == INT64_MIN)
        return "(-9223372036854775807 - 1)";
    /* Nine digits would round the largest f32 up and out of range. */
    const char *digits = is_among(scalar, FLOATS) ? pfx_gl_print_real(t, number.real, 17)
                                                  : FORMAT(t, "%" PRId64, number.integer);
    return FORMAT(t, *digits == '-' ? "(%s%s)" : "%s%s", digits, pfx_gl_suffix(scalar));
}

/* The bits of -0.0, which no concrete integer has. */
#define NEGATIVE_ZERO INT64_MIN

static uint32_t count_bits(const gl_type *type, const gl_number *numbers, int64_t bits) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->scalars; i++)
        count += numbers[i].integer == bits;
    return count;
}

/* `zero` is NULL, or names a u32 to write in place of each zero. */
static const char *spell_out(translator *t, const gl_type *type, const gl_number *numbers,
                             const char *zero) {
    if (type->kind == SCALAR && zero && (!numbers->integer || numbers->integer == NEGATIVE_ZERO))
        return FORMAT(t, "%s%s(%s)", numbers->integer ? "-" : "", type->name, zero);
    if (type->kind == SCALAR)
        return scalar_literal(t, *numbers, type->scalar);
    bool is_abstract = is_among(type->scalar, ABSTRACT);
    if (!zero && !is_abstract && count_bits(type, numbers, 0) == type->scalars)
        return FORMAT(t, "%s()", type->name);
    pfx_text text = {.arena = &t->arena};
    pfx_text_append(&text, type->name, strcspn(type->name, is_abstract ? "<" : ""));
    const gl_member *member = type->members;
    for (uint32_t i = 0; i < type->count; i++) {
        const gl_type *part = member ? member->type : type->element;
        pfx_text_printf(&text, "%s%s", i ? ", " : "(", spell_out(t, part, numbers, zero));
        numbers += part->scalars;
        member = member ? member->next : NULL;
    }
    pfx_text_add(&text, ")");
    return pfx_gl_keep(t, pfx_text_string(&text));
}

const char *pfx_gl_wgsl_constant(printer *p, const gl_node *node) {
    const gl_symbol *named = p->t->notes[node->first].symbol;
    bool is_plain_name = named && node->end == node->first + 1 && named->value.type == node->type;
    if (is_plain_name || !p->is_callers)
        return pfx_gl_wgsl_names(p, node->first, node->end);
    return spell_out(p->t, node->type, node->numbers, NULL);
}

/* ---- Zeros ----
 *
 * Tint writes an all-zero composite as SPIR-V's null constant. If a scalar from one of those goes
 * into a constant vector, SwiftShader's optimiser gives 0 in that component for an integer
 * operation on the vector. A value that is put together from a `let` holds ordinary zeros. It keeps
 * the sign of -0.0 too, which Tint drops from constants. */

bool pfx_gl_must_hide(const printer *p, const gl_type *type, const gl_number *numbers) {
    if (is_among(type->scalar, ABSTRACT))
        return false;
    return (p->is_callers && count_bits(type, numbers, NEGATIVE_ZERO) > 0) ||
           (p->t->portability->hides_zeros && type->kind != SCALAR &&
            count_bits(type, numbers, 0) > 0);
}

const char *pfx_gl_wgsl_hidden(printer *p, const gl_type *type, const gl_number *numbers) {
    translator *t = p->t;
    const char *value = spell_out(t, type, numbers, OWN "zero");
    const char **call = (const char **)pfx_gl_slot(t, p, value, strlen(value));
    if (!*call) {
        *call = FORMAT(t, "%s()", pfx_gl_helper_name(p));
        pfx_text_printf(&p->helpers, "fn %s -> %s { let " OWN "zero = 0u; return %s; }\n", *call,
                        type->name, value);
    }
    return *call;
}

const char *pfx_gl_wgsl_zero(printer *p, const gl_type *type) {
    const gl_number *zeros = p->t->zeros;
    return pfx_gl_must_hide(p, type, zeros) ? pfx_gl_wgsl_hidden(p, type, zeros)
                                            : spell_out(p->t, type, zeros, NULL);
}
