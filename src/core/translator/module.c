/* Module-scope declarations. They come in any order, so each is read when it is first needed. */
#include "core/translator/translator.h"

/* ---- Attributes ---- */

static void attribute_arguments(translator *t, const pfx_token *name, gl_attributes *attributes) {
    pfx_gl_expect(t, "(");
    if (pfx_token_is(name, "builtin")) {
        attributes->builtin = pfx_gl_word(t);
    } else if (pfx_token_is(name, "group")) {
        attributes->has_group = true;
        attributes->group = pfx_gl_integer_from(t, 0, "a group");
    } else if (pfx_token_is(name, "binding")) {
        attributes->has_binding = true;
        attributes->binding = pfx_gl_integer_from(t, 0, "a binding");
    } else {
        for (size_t i = 0; i < 3; i++)
            attributes->workgroup_size[i] =
                i == 0 || pfx_gl_more(t, ")") ? pfx_gl_integer_from(t, 1, "a workgroup size") : 1;
    }
    pfx_gl_accept(t, ",");
    pfx_gl_expect(t, ")");
}

static void skip_parentheses(translator *t) {
    if (pfx_gl_at(t, "("))
        t->token += t->token->span + 1;
}

gl_attributes pfx_gl_attributes(translator *t, const char *allowed) {
    gl_attributes attributes = {0};
    while (pfx_gl_accept(t, "@")) {
        const pfx_token *name = pfx_gl_word(t);
        if (pfx_gl_is_listed(name, "diagnostic must_use"))
            skip_parentheses(t);
        else if (pfx_gl_is_listed(name, "align size"))
            pfx_gl_fail(t, name, "@%.*s is not supported; add padding members instead",
                        SPELLING(name));
        else if (!pfx_gl_is_listed(name, allowed))
            pfx_gl_fail(t, name, "@%.*s is not supported here; remove it", SPELLING(name));
        else if (pfx_token_is(name, "compute"))
            attributes.compute = true;
        else if (pfx_token_is(name, "unroll"))
            attributes.loop_hint = "[[unroll]] ";
        else if (pfx_token_is(name, "rolled"))
            attributes.loop_hint = "[[dont_unroll]] ";
        else
            attribute_arguments(t, name, &attributes);
    }
    return attributes;
}

/* ---- Declarations ---- */

static void structure(translator *t, gl_symbol *symbol) {
    gl_type *type = pfx_gl_new_struct(
        t, symbol, FORMAT(t, "%.*s", (int)symbol->name->length, symbol->name->text));
    pfx_gl_expect(t, "{");
    do {
        pfx_gl_attributes(t, "");
        const pfx_token *name = pfx_gl_new_name(t);
        pfx_gl_expect(t, ":");
        pfx_gl_add_member(t, type, name, pfx_gl_type(t));
    } while (pfx_gl_more(t, "}"));
    /* GLSL has runtime-sized arrays only directly in a block, so the variable lists the members. */
    if (!type->unsized)
        symbol->code = FORMAT(t, "struct %s {\n%s};\n", symbol->glsl, pfx_gl_member_lines(t, type));
}

static void check_buffer(translator *t, const gl_symbol *symbol) {
    const gl_value *value = &symbol->value;
    const gl_type *type = value->type;
    if (type->has_bool)
        pfx_gl_fail(t, symbol->name, "a buffer cannot hold bool; use u32");
    if (value->space != STORAGE || type->kind == POINTER)
        pfx_gl_check_plain(t, symbol->name, type);
    if (type->has_atomic && !value->writable)
        pfx_gl_fail(t, symbol->name, "atomics need var<storage, read_write>");
    if (value->space == UNIFORM && type->differs_in_std140)
        pfx_gl_fail(
            t, symbol->name,
            "in var<uniform>, array elements, matrix columns and inner structs must start and end "
            "at multiples of 16 bytes, which those of %s do not; use vec4 types or var<storage>",
            type->name);
}

static void buffer(translator *t, gl_symbol *symbol, const gl_attributes *attributes) {
    check_buffer(t, symbol);
    const gl_type *type = symbol->value.type;
    if (symbol->value.space == PUSH)
        symbol->layout = "push_constant, std430";
    else if (attributes->has_group && attributes->has_binding)
        symbol->layout =
            FORMAT(t, "set = %u, binding = %u, %s", attributes->group, attributes->binding,
                   symbol->value.space == UNIFORM ? "std140" : "std430");
    const char *block = FORMAT(t, "%s " OWN "block_x%s",
                               symbol->value.space == STORAGE ? "buffer" : "uniform", symbol->glsl);
    if (type->kind == STRUCT && type->unsized)
        symbol->code =
            FORMAT(t, "%s {\n%s} %s;\n", block, pfx_gl_member_lines(t, type), symbol->glsl);
    else
        symbol->code = FORMAT(t, "%s {\n%s %s;\n};\n", block, pfx_gl_spell(t, type), symbol->glsl);
}

/* portable.c may have to write the type of a module-scope value. */
static gl_value module_initializer(translator *t, const gl_type *type) {
    gl_value value = pfx_gl_initializer(t, type);
    if (value.type->declaration && !value.type->declaration->name)
        pfx_gl_fail(t, value.at, "this struct has no name, so at module scope keep only a member");
    return value;
}

static void variable(translator *t, gl_symbol *symbol, const gl_attributes *attributes) {
    gl_value *value = &symbol->value;
    if (pfx_gl_accept(t, "<")) {
        value->space = pfx_gl_space(t);
        value->writable = pfx_gl_access(t, value->space);
        pfx_gl_close_template(t);
    }
    if (value->space < PRIVATE)
        pfx_gl_fail(t, symbol->name,
                    "a module-scope 'var' needs an address space, as in var<private>");
    pfx_gl_word(t);
    symbol->has_effect = value->writable;
    value->code = symbol->glsl;
    value->type = pfx_gl_annotation(t);
    if (value->space == PRIVATE) {
        gl_value initial = pfx_gl_make_concrete(t, module_initializer(t, value->type));
        value->type = initial.type;
        symbol->code = FORMAT(t, "%s %s = %s;\n", pfx_gl_spell(t, value->type), symbol->glsl,
                              pfx_gl_bare(t, initial));
    } else if (!value->type) {
        pfx_gl_expected(t, "':' and a type");
    } else if (value->space == WORKGROUP) {
        if (value->type->unsized || value->type->kind == POINTER)
            pfx_gl_fail(t, symbol->name,
                        "var<workgroup> cannot hold %s; it needs a type of fixed size",
                        value->type->name);
        symbol->code = FORMAT(t, "shared %s %s;\n", pfx_gl_spell(t, value->type), symbol->glsl);
    } else {
        buffer(t, symbol, attributes);
    }
}

static void constant(translator *t, gl_symbol *symbol) {
    const gl_type *type = pfx_gl_annotation(t);
    if (!pfx_gl_at(t, "="))
        pfx_gl_expected(t, "'=' and a value");
    symbol->code = pfx_gl_define_constant(t, symbol, module_initializer(t, type));
}

static void alias(translator *t, gl_symbol *symbol) {
    pfx_gl_expect(t, "=");
    symbol->value.type = pfx_gl_type(t);
}

static bool has_body(const pfx_token *keyword) {
    return pfx_gl_is_listed(keyword, "fn struct");
}

static void declaration(translator *t, gl_symbol *symbol) {
    static const char *const allowed[] = {[IS_TYPE] = "",
                                          [IS_CONSTANT] = "",
                                          [IS_VARIABLE] = "group binding",
                                          [IS_FUNCTION] = "compute workgroup_size",
                                          [IS_OTHER] = ""};
    gl_attributes attributes = pfx_gl_attributes(t, allowed[symbol->role]);
    const pfx_token *keyword = t->token++;
    /* The name is known already. A variable's comes later, and an assertion has none. */
    t->token += symbol->role != IS_OTHER && symbol->role != IS_VARIABLE;
    if (symbol->role == IS_FUNCTION)
        pfx_gl_signature(t, symbol, &attributes);
    else if (symbol->role == IS_VARIABLE)
        variable(t, symbol, &attributes);
    else if (symbol->role == IS_CONSTANT)
        constant(t, symbol);
    else if (symbol->role == IS_OTHER)
        pfx_gl_const_assert(t);
    else if (pfx_token_is(keyword, "struct"))
        structure(t, symbol);
    else
        alias(t, symbol);
    if (!has_body(keyword))
        pfx_gl_expect(t, ";");
}

void pfx_gl_resolve(translator *t, gl_symbol *symbol, const pfx_token *at) {
    if (symbol->resolved == FINISHED)
        return;
    if (symbol->resolved == STARTED)
        pfx_gl_fail(t, at, "'%.*s' is defined in terms of itself; break the cycle", SPELLING(at));
    pfx_token *token = t->token;
    gl_symbol *user = t->current;
    gl_mode mode = t->mode;
    pfx_gl_descend(t);
    t->token = symbol->start;
    t->current = symbol;
    t->mode = (gl_mode){.constant = true};
    symbol->resolved = STARTED;
    declaration(t, symbol);
    symbol->resolved = FINISHED;
    t->depth--;
    t->token = token;
    t->current = user;
    t->mode = mode;
}

/* ---- Finding the declarations ---- */

static void skip_past(translator *t, const char *last) {
    while (!pfx_gl_at(t, last)) {
        if (t->token->kind == PFX_TOKEN_END ||
            pfx_gl_is_listed(t->token, "alias const const_assert fn struct var ;"))
            pfx_gl_expected(t, FORMAT(t, "'%s'", last));
        t->token += t->token->span + 1;
    }
    t->token += t->token->span + 1;
}

static gl_symbol *name_declaration(translator *t) {
    if (pfx_gl_accept(t, "const_assert")) {
        gl_symbol *assertion = pfx_gl_alloc(t, sizeof *assertion);
        assertion->role = IS_OTHER;
        return assertion;
    }
    gl_role role = IS_TYPE;
    if (pfx_gl_accept(t, "fn")) {
        role = IS_FUNCTION;
    } else if (pfx_gl_accept(t, "const")) {
        role = IS_CONSTANT;
    } else if (pfx_gl_accept(t, "var")) {
        role = IS_VARIABLE;
        if (pfx_gl_accept(t, "<")) {
            pfx_gl_access(t, pfx_gl_space(t));
            pfx_gl_accept(t, ",");
            pfx_gl_expect(t, ">");
        }
    } else if (pfx_gl_is_listed(t->token, "override let")) {
        pfx_gl_fail(t, t->token, "'%.*s' is not supported at module scope; use 'const'",
                    SPELLING(t->token));
    } else if (!pfx_gl_accept(t, "struct") && !pfx_gl_accept(t, "alias")) {
        pfx_gl_expected(t, "'fn', 'struct', 'alias', 'const' or 'var'");
    }
    return pfx_gl_declare(t, pfx_gl_new_name(t), role);
}

static void find_declarations(translator *t) {
    gl_symbol **end = &t->module;
    while (t->token->kind != PFX_TOKEN_END) {
        if (pfx_gl_is_listed(t->token, "; enable requires diagnostic")) {
            skip_past(t, ";");
            continue;
        }
        /* The composer's mark. The caller's own text is checked alone, and so may not have it. */
        bool is_library = t->prefix && pfx_gl_at(t, "@") && pfx_token_is(t->token + 1, "library");
        pfx_token *start = t->token += is_library ? 2 : 0;
        while (pfx_gl_accept(t, "@")) {
            pfx_gl_word(t);
            skip_parentheses(t);
        }
        const char *last = has_body(t->token) ? "{" : ";";
        gl_symbol *symbol = name_declaration(t);
        symbol->start = start;
        symbol->is_library = is_library;
        skip_past(t, last);
        symbol->end = t->token;
        *end = symbol;
        end = &symbol->next;
    }
}

bool pfx_gl_reads_body(const translator *t, const gl_symbol *function) {
    return !t->portability || t->portability->hides_zeros || !function->is_library ||
           pfx_token_is(function->name, t->portability->entry);
}

/* Bodies come last, so that no local is in scope while a module-scope declaration is read. */
void pfx_gl_module(translator *t) {
    find_declarations(t);
    for (gl_symbol *symbol = t->module; symbol; symbol = symbol->next)
        pfx_gl_resolve(t, symbol, symbol->start);
    for (gl_symbol *symbol = t->module; symbol; symbol = symbol->next)
        if (symbol->role == IS_FUNCTION && pfx_gl_reads_body(t, symbol))
            pfx_gl_function(t, symbol);
}
