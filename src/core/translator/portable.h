/* Prints checked WGSL again, in the part of the language on which naga and Tint agree with its
 * specification. docs/wgsl.md lists each change, with the fault that it avoids.
 *
 * Tokens are given by their index. Printing an expression may first add statements to the
 * translator's `code`, so the statement that holds it is added afterwards. */
#ifndef PFX_GLSL_PORTABLE_H
#define PFX_GLSL_PORTABLE_H

#include "core/translator/translator.h"

typedef struct printer {
    translator *t;
    const pfx_token *tokens;
    pfx_text helpers; /* New module-scope declarations. */
    pfx_text starts;  /* Assignments that open the entry point. */

    bool is_callers; /* Of the declaration at hand. In the library's, only zeros change. */
    bool is_ordered; /* Of the statement at hand: each operand gets a `let`, in WGSL's order. */
    uint32_t depth;
} printer;

static inline const gl_node *node_at(const printer *p, uint32_t token) {
    return p->t->notes[token].expression;
}

static inline bool is_at(const printer *p, uint32_t token, const char *words) {
    return pfx_gl_is_listed(&p->tokens[token], words);
}

/* The token after this one or, if it is an opening bracket, after its partner. */
static inline uint32_t step_over(const printer *p, uint32_t token) {
    return token + p->tokens[token].span + 1;
}

/* ---- portable_constants.c ---- */

/* A name for module scope that no other set of collectives has. */
const char *pfx_gl_helper_name(printer *p);

/* Whether a function must get this value from pfx_gl_wgsl_hidden. */
bool pfx_gl_must_hide(const printer *p, const gl_type *type, const gl_number *numbers);
const char *pfx_gl_wgsl_hidden(printer *p, const gl_type *type, const gl_number *numbers);
const char *pfx_gl_wgsl_zero(printer *p, const gl_type *type);

/* For where WGSL demands a constant. */
const char *pfx_gl_wgsl_constant(printer *p, const gl_node *node);

/* ---- portable_expressions.c ---- */

/* The tokens as they were written. */
const char *pfx_gl_wgsl_source(const printer *p, uint32_t first, uint32_t end);

/* The tokens, with the new names of locals. */
const char *pfx_gl_wgsl_names(printer *p, uint32_t first, uint32_t end);

/* The same, where any expressions are constants, which are printed anew. */
const char *pfx_gl_wgsl_range(printer *p, uint32_t first, uint32_t end);

/* Sets `is_ordered` for a statement made of these tokens. */
void pfx_gl_choose_order(printer *p, uint32_t first, uint32_t end);
const char *pfx_gl_wgsl_expression(printer *p, const gl_node *node);

/* An operand that is read, and does not only name a place. */
const char *pfx_gl_wgsl_operand(printer *p, const gl_node *node);

/* Evaluates `text` now, and gives the name that holds its value. */
const char *pfx_gl_hold(printer *p, const char *text);

/* `left op right`, where `op` is not `&&` or `||`. */
const char *pfx_gl_wgsl_operation(printer *p, const char *left, const char *op,
                                  const gl_node *right);

/* ---- portable_calls.c ---- */

/* Gives "" for a call without a result that it has had to make a statement. */
const char *pfx_gl_wgsl_call(printer *p, const gl_node *node);

/* ---- portable_statements.c ---- */

/* Adds the statements between the brace `open` and its partner. */
void pfx_gl_wgsl_statements(printer *p, uint32_t open);

/* The `=` of the declaration that starts at `keyword`, or else its `;`. */
uint32_t pfx_gl_find_equals(const printer *p, uint32_t keyword);

#endif
