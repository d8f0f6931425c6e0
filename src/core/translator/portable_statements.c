/* Prints statements. Each function here gives the token after the statement that it printed. */
#include "core/translator/portable.h"

#include "core/wgsl/outline.h"

#include <string.h>

static uint32_t statement(printer *p, uint32_t first);

static uint32_t find(const printer *p, uint32_t token, const char *words) {
    while (!is_at(p, token, words))
        token = step_over(p, token);
    return token;
}

/* An expression that is all of a condition, a selector, a result or an initial value. */
static const char *whole_expression(printer *p, const gl_node *node) {
    pfx_gl_choose_order(p, node->first, node->end);
    return pfx_gl_wgsl_expression(p, node);
}

/* Sends new statements to a text of their own, until `end_aside` gives them. */
static pfx_text begin_aside(printer *p) {
    pfx_text outer = p->t->code;
    p->t->code = (pfx_text){.arena = &p->t->arena};
    return outer;
}

static const char *end_aside(printer *p, pfx_text outer) {
    const char *aside = pfx_text_string(&p->t->code);
    p->t->code = outer;
    return aside;
}

void pfx_gl_wgsl_statements(printer *p, uint32_t open) {
    for (uint32_t token = open + 1; token < step_over(p, open) - 1;)
        token = statement(p, token);
}

/* Prints `head` and the next block from `token` on. */
static uint32_t block(printer *p, const char *head, uint32_t token) {
    uint32_t open = find(p, token, "{");
    EMIT(p->t, "%s%s{\n", head, *head ? " " : "");
    pfx_gl_wgsl_statements(p, open);
    EMIT(p->t, "}\n");
    return step_over(p, open);
}

/* ---- Declarations, assignments and calls, each given without its `;` ---- */

uint32_t pfx_gl_find_equals(const printer *p, uint32_t keyword) {
    return find(p, keyword, "= >= >>= ;");
}

static const char *declaration(printer *p, uint32_t keyword) {
    translator *t = p->t;
    uint32_t equals = pfx_gl_find_equals(p, keyword), name = keyword;
    while (!t->notes[name].symbol)
        name++;
    const gl_node *value = is_at(p, equals, ";") ? NULL : node_at(p, equals + 1);
    if (value && is_at(p, keyword, "const") && (value->numbers || !p->is_callers))
        return pfx_gl_wgsl_range(p, keyword, value->end);
    /* naga knows no `var<function>`, and does not zero a variable again on a loop's later trips. */
    const char *head = FORMAT(t, "%s %s", is_at(p, keyword, "var") ? "var" : "let",
                              pfx_gl_wgsl_range(p, name, equals + (value != NULL)));
    if (!value)
        return FORMAT(t, "%s = %s", head, pfx_gl_wgsl_zero(p, t->notes[name].symbol->value.type));
    return FORMAT(t, "%s %s", head, whole_expression(p, value));
}

static const char *assignment(printer *p, const gl_node *place) {
    translator *t = p->t;
    const char *op = pfx_gl_wgsl_names(p, place->end, place->end + 1);
    if (is_at(p, place->end, "++ --"))
        return FORMAT(t, "%s%s", whole_expression(p, place), op);
    const gl_node *value = node_at(p, place->end + 1);
    pfx_gl_choose_order(p, place->first, value->end);
    p->is_ordered |= p->is_callers && is_at(p, place->end, "%= <<= >>=");
    const char *target = pfx_gl_wgsl_expression(p, place);
    if (!p->is_ordered || *op == '=')
        return FORMAT(t, "%s %s %s", target, op, pfx_gl_wgsl_expression(p, value));
    /* naga reads the place only after the right side has run. */
    const char *old = pfx_gl_hold(p, target);
    return FORMAT(t, "%s = %s", target,
                  pfx_gl_wgsl_operation(p, old, FORMAT(t, "%.*s", (int)strlen(op) - 1, op), value));
}

static const char *simple_statement(printer *p, uint32_t first) {
    if (is_at(p, first, "; ) const_assert"))
        return "";
    if (is_at(p, first, "const let var"))
        return declaration(p, first);
    const gl_node *node = node_at(p, is_at(p, first, "_") ? first + 2 : first);
    if (!is_at(p, node->end, "; )"))
        return assignment(p, node);
    return FORMAT(p->t, "%s%s", node->type ? "_ = " : "", whole_expression(p, node));
}

/* ---- Branches ---- */

typedef struct clause {
    const char *before, *condition; /* Statements, and the expression that needs them. */
    uint32_t body;
    struct clause *next;
} clause;

/* No statement can stand between `else` and `if`, and nesting many of them would pass a limit. So
 * the conditions run first, until one holds, and leave the number of their clause. */
static void choose_clause_first(printer *p, clause *clauses) {
    translator *t = p->t;
    const char *chosen = FORMAT(t, OWN "%u", ++t->serial);
    EMIT(t, "var %s = 0u;\n", chosen);
    uint32_t number = 1;
    for (clause *c = clauses; c; c = c->next, number++) {
        EMIT(t, "if %s == 0u {\n%sif %s {\n%s = %uu;\n}\n}\n", chosen, c->before, c->condition,
             chosen, number);
        c->before = "";
        c->condition = FORMAT(t, "%s == %uu", chosen, number);
    }
}

static uint32_t if_statement(printer *p, uint32_t token) {
    clause *clauses = NULL, **end = &clauses;
    bool later_need_statements = false;
    do {
        const gl_node *condition = node_at(p, token + (clauses ? 2 : 1));
        clause *c = pfx_gl_alloc(p->t, sizeof *c);
        pfx_text outer = begin_aside(p);
        c->condition = whole_expression(p, condition);
        c->before = end_aside(p, outer);
        c->body = find(p, condition->end, "{");
        later_need_statements |= clauses && *c->before;
        *end = c;
        end = &c->next;
        token = step_over(p, c->body);
    } while (is_at(p, token, "else") && is_at(p, token + 1, "if"));
    if (later_need_statements)
        choose_clause_first(p, clauses);
    for (const clause *c = clauses; c; c = c->next)
        block(p, FORMAT(p->t, "%s%sif %s", c->before, c == clauses ? "" : "else ", c->condition),
              c->body);
    return is_at(p, token, "else") ? block(p, "else", token) : token;
}

static uint32_t switch_statement(printer *p, uint32_t keyword) {
    const gl_node *selector = node_at(p, keyword + 1);
    return block(p, FORMAT(p->t, "switch %s", whole_expression(p, selector)), selector->end);
}

/* ---- Loops ---- */

/* `test` and `update` are tokens, or 0 where the loop has none. */
static uint32_t loop(printer *p, uint32_t test, uint32_t update, uint32_t body) {
    translator *t = p->t;
    pfx_text outer = begin_aside(p);
    const char *condition = test ? whole_expression(p, node_at(p, test)) : "";
    const char *before_test = end_aside(p, outer);
    outer = begin_aside(p);
    const char *step = update ? simple_statement(p, update) : "";
    const char *before_step = end_aside(p, outer);
    if (!*before_test && !*before_step)
        return block(p, FORMAT(t, "for (; %s; %s)", condition, step), body);
    EMIT(t, "loop {\n%s", before_test);
    if (test)
        EMIT(t, "if !(%s) {\nbreak;\n}\n", condition);
    uint32_t end = block(p, "", body);
    EMIT(t, "continuing {\n%s%s;\n}\n}\n", before_step, step);
    return end;
}

static uint32_t for_statement(printer *p, uint32_t keyword) {
    uint32_t test = find(p, keyword + 2, ";") + 1, update = find(p, test, ";") + 1;
    EMIT(p->t, "{\n");
    statement(p, keyword + 2);
    uint32_t end = loop(p, is_at(p, test, ";") ? 0 : test, update, step_over(p, keyword + 1));
    EMIT(p->t, "}\n");
    return end;
}

/* ---- Any statement ---- */

static const char *jump(printer *p, uint32_t keyword, uint32_t end) {
    uint32_t value = keyword + 1 + is_at(p, keyword + 1, "if");
    const char *head = pfx_gl_wgsl_names(p, keyword, value);
    if (value == end)
        return head;
    return FORMAT(p->t, "%s %s", head, whole_expression(p, node_at(p, value)));
}

static uint32_t statement(printer *p, uint32_t first) {
    first = (uint32_t)(pfx_skip_attributes(&p->tokens[first]) - p->tokens);
    if (is_at(p, first, "if"))
        return if_statement(p, first);
    if (is_at(p, first, "switch"))
        return switch_statement(p, first);
    if (is_at(p, first, "for"))
        return for_statement(p, first);
    if (is_at(p, first, "while"))
        return loop(p, first + 1, 0, first);
    if (is_at(p, first, "{ loop continuing case default"))
        return block(p, pfx_gl_wgsl_range(p, first, find(p, first, "{")), first);
    uint32_t end = find(p, first, ";");
    const char *text =
        is_at(p, first, "return break continue") ? jump(p, first, end) : simple_statement(p, first);
    if (*text)
        EMIT(p->t, "%s;\n", text);
    return end + 1;
}
