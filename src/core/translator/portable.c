/* Prints the module-scope declarations. */
#include "core/translator/portable.h"

#include "core/wgsl/outline.h"

static uint32_t index_of(const printer *p, const pfx_token *token) {
    return (uint32_t)(token - p->t->tokens);
}

/* Declares a function that gives the value, so that it is no constant to the compiler. */
static void print_as_function(printer *p, const char *name, const gl_node *value) {
    EMIT(p->t, "fn %s -> %s {\n", name, value->type->name);
    p->is_ordered = false;
    const char *result = pfx_gl_wgsl_expression(p, value);
    EMIT(p->t, "return %s;\n}\n", result);
}

static bool starts_late(const printer *p, const gl_symbol *variable, const gl_node *value) {
    return variable->value.space == PRIVATE &&
           (p->t->portability->hides_zeros || (value && !value->numbers));
}

/* The entry point gives this variable its first value, where no constant can. */
static void print_late_variable(printer *p, const gl_symbol *variable, const gl_node *value) {
    translator *t = p->t;
    uint32_t token = index_of(p, variable->name);
    const char *name = pfx_gl_wgsl_source(p, token, token + 1);
    const char *initial = value ? FORMAT(t, "%s()", pfx_gl_helper_name(p))
                                : pfx_gl_wgsl_zero(p, variable->value.type);
    if (value)
        print_as_function(p, initial, value);
    EMIT(t, "var<private> %s: %s;\n", name, variable->value.type->name);
    pfx_text_printf(&p->starts, "%s = %s;\n", name, initial);
}

static void print_declaration(printer *p, const gl_symbol *symbol) {
    uint32_t first = index_of(p, symbol->start), end = index_of(p, symbol->end);
    const gl_node *value = NULL;
    if (symbol->role != IS_TYPE && symbol->role != IS_OTHER) {
        uint32_t equals = pfx_gl_find_equals(p, index_of(p, symbol->name));
        value = equals + 1 < end ? node_at(p, equals + 1) : NULL;
    }
    if (symbol->role == IS_VARIABLE && starts_late(p, symbol, value)) {
        print_late_variable(p, symbol, value);
    } else if (p->is_callers && value && pfx_gl_is_left_to_device(symbol)) {
        uint32_t name = index_of(p, symbol->name);
        print_as_function(p, pfx_gl_wgsl_names(p, name, name + 1), value);
    } else if (symbol->role != IS_OTHER) {
        EMIT(p->t, "%s\n", pfx_gl_wgsl_range(p, first, end));
    }
}

static void print_function(printer *p, const gl_symbol *function, pfx_text *untouched) {
    translator *t = p->t;
    uint32_t first = index_of(p, function->start), body = index_of(p, function->body);
    if (!pfx_gl_reads_body(t, function)) {
        pfx_text_printf(untouched, "%s\n",
                        pfx_gl_wgsl_source(p, first, index_of(p, function->end)));
        return;
    }
    EMIT(t, "%s {\n", pfx_gl_wgsl_range(p, first, body));
    if (p->starts.length && pfx_token_is(function->name, t->portability->entry)) {
        const char *start = pfx_gl_helper_name(p);
        pfx_text_printf(&p->helpers, "fn %s() {\n%s}\n", start, pfx_text_string(&p->starts));
        EMIT(t, "%s();\n", start);
    }
    pfx_gl_wgsl_statements(p, (uint32_t)(pfx_skip_attributes(&p->tokens[body]) - p->tokens));
    EMIT(t, "}\n");
}

const char *pfx_gl_print_portable(translator *t, const pfx_token *written) {
    pfx_text empty = {.arena = &t->arena}, text = empty, untouched = empty;
    printer p = {.t = t, .tokens = written, .helpers = empty, .starts = empty};
    t->code = empty;
    /* Variables come first, since they may add to the entry point. */
    for (int functions = 0; functions < 2; functions++) {
        for (const gl_symbol *symbol = t->module; symbol; symbol = symbol->next) {
            p.is_callers = !symbol->is_library;
            if (functions && symbol->role == IS_FUNCTION)
                print_function(&p, symbol, &untouched);
            else if (!functions && symbol->role != IS_FUNCTION)
                print_declaration(&p, symbol);
        }
    }
    uint32_t directives =
        t->module ? index_of(&p, t->module->start) - 2 * t->module->is_library : 0;
    if (directives > 0)
        pfx_text_printf(&text, "%s\n", pfx_gl_wgsl_source(&p, 0, directives));
    pfx_gl_print_indented(&text, pfx_text_string(&t->code));
    pfx_gl_print_indented(&text, pfx_text_string(&p.helpers));
    return FORMAT(t, "%s%s", pfx_text_string(&text), pfx_text_string(&untouched));
}
