/* Blocks and control flow. Lines are indented when the shader is printed. */
#include "core/translator/translator.h"

/* The ways in which a statement can end. */
enum { GOES_ON = 1, BREAKS = 2, CONTINUES = 4, RETURNS = 8 };

typedef struct gl_loop {
    const char *exit_flag; /* Set before each `break`, where the body is inside a do-while. */
    bool continued;
    struct gl_loop *outer;
    bool outer_switch, outer_continuing;
} gl_loop;

static unsigned statement(translator *t);

static unsigned in_sequence(unsigned first, unsigned second) {
    return first & GOES_ON ? (first & ~(unsigned)GOES_ON) | second : first;
}

static void open_brace(translator *t) {
    pfx_gl_attributes(t, "");
    pfx_gl_expect(t, "{");
}

static unsigned statements(translator *t) {
    unsigned ends = GOES_ON;
    while (!pfx_gl_accept(t, "}"))
        ends = in_sequence(ends, statement(t));
    return ends;
}

/* The caller prints the braces. */
static unsigned block(translator *t) {
    open_brace(t);
    t->scope++;
    unsigned ends = statements(t);
    pfx_gl_close_scope(t);
    return ends;
}

static const char *condition(translator *t) {
    return pfx_gl_bare(t, pfx_gl_convert(t, pfx_gl_expression(t), t->scalars[BOOL]));
}

static unsigned if_statement(translator *t) {
    unsigned ends = 0;
    bool has_else = false;
    do {
        pfx_gl_descend(t); /* Each `else if` nests in GLSL. */
        pfx_gl_nest(t, has_else);
        EMIT(t, "%sif (%s) {\n", has_else ? "} else " : "", condition(t));
        ends |= block(t);
        has_else = pfx_gl_accept(t, "else");
    } while (has_else && pfx_gl_accept(t, "if"));
    if (has_else)
        EMIT(t, "} else {\n");
    ends |= has_else ? block(t) : GOES_ON;
    EMIT(t, "}\n");
    return ends;
}

/* ---- switch ---- */

static void case_label(translator *t, const pfx_token *owner, const gl_type *type, bool abstract) {
    const pfx_token *at = t->token;
    int64_t key = INT64_MAX;
    if (pfx_gl_accept(t, "default")) {
        EMIT(t, "default:\n");
    } else {
        gl_value label = pfx_gl_known_integer(t);
        if (abstract && label.type->scalar == U32)
            label = pfx_gl_cast_numbers(t, label, I32);
        label = pfx_gl_convert(t, label, type);
        key = label.numbers->integer;
        EMIT(t, "case %s:\n", pfx_gl_code(t, label));
    }
    void **seen = pfx_gl_slot(t, owner, &key, sizeof key);
    if (*seen)
        pfx_gl_fail(t, at, "this switch already has this case; remove one");
    *seen = t;
}

static unsigned switch_statement(translator *t) {
    const pfx_token *keyword = t->token - 1;
    gl_value selector = pfx_gl_expression(t);
    bool abstract = selector.type->scalar == ANY_INT, outer_switch = t->in_switch;
    selector = pfx_gl_make_concrete(t, selector);
    if (selector.type->kind != SCALAR || !is_among(selector.type->scalar, INTEGERS))
        pfx_gl_fail(t, selector.at, "a switch takes i32 or u32, not %s", selector.type->name);
    EMIT(t, "switch (%s) {\n", pfx_gl_bare(t, selector));
    open_brace(t);
    t->in_switch = true;
    unsigned ends = 0;
    while (!pfx_gl_accept(t, "}")) {
        bool listed = pfx_gl_accept(t, "case");
        if (!listed && !pfx_gl_at(t, "default"))
            pfx_gl_expected(t, "'case' or 'default'");
        do
            case_label(t, keyword, selector.type, abstract);
        while (listed && pfx_gl_accept(t, ",") && !pfx_gl_is_listed(t->token, ": {"));
        pfx_gl_accept(t, ":");
        EMIT(t, "{\n");
        ends |= block(t);
        EMIT(t, "break;\n}\n");
    }
    if (!*pfx_gl_slot(t, keyword, &(int64_t){INT64_MAX}, sizeof(int64_t)))
        pfx_gl_fail(t, keyword, "this switch has no default; add 'default: {}'");
    t->in_switch = outer_switch;
    EMIT(t, "}\n");
    return ends & BREAKS ? (ends & ~(unsigned)BREAKS) | GOES_ON : ends;
}

/* ---- Loops ---- */

static gl_loop *enter_loop(translator *t) {
    gl_loop *loop = pfx_gl_alloc(t, sizeof *loop);
    *loop = (gl_loop){
        .outer = t->loop, .outer_switch = t->in_switch, .outer_continuing = t->in_continuing};
    t->loop = loop;
    t->in_switch = false;
    t->in_continuing = false;
    return loop;
}

static unsigned leave_loop(translator *t, const pfx_token *keyword, unsigned ends) {
    if (!(ends & (BREAKS | RETURNS)))
        pfx_gl_fail(t, keyword, "this loop never ends; add a 'break' or a 'return'");
    t->in_switch = t->loop->outer_switch;
    t->in_continuing = t->loop->outer_continuing;
    t->loop = t->loop->outer;
    EMIT(t, "}\n");
    return (ends & RETURNS) | (ends & BREAKS ? GOES_ON : 0);
}

static unsigned while_statement(translator *t) {
    const pfx_token *keyword = t->token - 1;
    EMIT(t, "while (%s) {\n", condition(t));
    enter_loop(t);
    return leave_loop(t, keyword, block(t) | BREAKS);
}

static void plain_statement(translator *t) {
    if (pfx_gl_is_listed(t->token, "let var const"))
        EMIT(t, "%s", pfx_gl_local(t));
    else if (pfx_gl_accept(t, "const_assert"))
        pfx_gl_const_assert(t);
    else if (!pfx_gl_at(t, ";"))
        EMIT(t, "%s;\n", pfx_gl_simple_statement(t));
    pfx_gl_expect(t, ";");
}

static unsigned for_statement(translator *t, const char *hint) {
    const pfx_token *keyword = t->token - 1;
    pfx_gl_expect(t, "(");
    t->scope++;
    EMIT(t, "{\n");
    plain_statement(t);
    const char *test = pfx_gl_at(t, ";") ? "" : condition(t);
    pfx_gl_expect(t, ";");
    const char *update = pfx_gl_at(t, ")") ? "" : pfx_gl_simple_statement(t);
    pfx_gl_expect(t, ")");
    t->current->needs |= hint ? NEEDS_UNROLL : 0;
    EMIT(t, "%sfor (; %s; %s) {\n", hint ? hint : "", test, update);
    enter_loop(t);
    unsigned ends = leave_loop(t, keyword, block(t) | (*test ? BREAKS : 0));
    pfx_gl_close_scope(t);
    EMIT(t, "}\n");
    return ends;
}

static bool continues_into_continuing(const pfx_token *open) {
    bool continues = false;
    const pfx_token *end = open + open->span;
    for (const pfx_token *token = open; token < end; token++)
        continues |= pfx_token_is(token, "continue");
    for (const pfx_token *token = open + 1; token < end; token += token->span + 1)
        if (pfx_token_is(token, "continuing"))
            return continues;
    return false;
}

/* GLSL has no `continuing`. From the first statement that holds a `continue`, the body goes into
 * a do-while that runs once, so that `continue` lands just before the continuing statements. */
static unsigned loop_body(translator *t, const gl_loop *loop) {
    unsigned ends = GOES_ON;
    const gl_symbol *visible = NULL;
    bool wrapped = false;
    while (!pfx_gl_is_listed(t->token, "} continuing")) {
        if (wrapped || !loop->exit_flag) {
            ends = in_sequence(ends, statement(t));
            continue;
        }
        pfx_text before = t->code;
        t->code = (pfx_text){.arena = &t->arena};
        visible = t->locals;
        ends = in_sequence(ends, statement(t));
        const char *code = pfx_text_string(&t->code);
        t->code = before;
        wrapped = loop->continued;
        EMIT(t, "%s%s", wrapped ? "do {\n" : "", code);
    }
    if (wrapped) {
        EMIT(t, "} while (false);\nif (%s) break;\n", loop->exit_flag);
        for (gl_symbol *local = t->locals; local != visible; local = local->next)
            local->skipped = true;
    }
    return ends;
}

static unsigned continuing(translator *t) {
    open_brace(t);
    t->scope++;
    t->in_continuing = true;
    EMIT(t, "{\n");
    while (!pfx_gl_at(t, "}") && !(pfx_gl_at(t, "break") && pfx_token_is(t->token + 1, "if")))
        statement(t);
    bool breaks = pfx_gl_accept(t, "break");
    if (breaks) {
        t->token++;
        EMIT(t, "if (%s) break;\n", condition(t));
        pfx_gl_expect(t, ";");
    }
    pfx_gl_expect(t, "}");
    pfx_gl_close_scope(t);
    EMIT(t, "}\n");
    return breaks ? BREAKS : 0;
}

static unsigned loop_statement(translator *t) {
    const pfx_token *keyword = t->token - 1;
    open_brace(t);
    gl_loop *loop = enter_loop(t);
    if (continues_into_continuing(t->token - 1)) {
        loop->exit_flag = pfx_gl_temporary(t, t->scalars[BOOL]);
        EMIT(t, "%s = false;\n", loop->exit_flag);
    }
    EMIT(t, "while (true) {\n");
    t->scope++;
    unsigned ends = loop_body(t, loop);
    if (pfx_gl_accept(t, "continuing"))
        ends |= continuing(t);
    pfx_gl_expect(t, "}");
    pfx_gl_close_scope(t);
    return leave_loop(t, keyword, ends);
}

/* ---- Jumps ---- */

static unsigned break_or_continue(translator *t) {
    const pfx_token *keyword = t->token++;
    bool breaks = pfx_token_is(keyword, "break");
    if (breaks && pfx_gl_at(t, "if"))
        pfx_gl_fail(t, keyword,
                    "'break if' must end a continuing block; write 'if ... { break; }'");
    if (!breaks || !t->in_switch) {
        if (!t->loop)
            pfx_gl_fail(t, keyword, "'%.*s' must be inside a loop", SPELLING(keyword));
        if (t->in_continuing)
            pfx_gl_fail(t, keyword, "only 'break if' can leave a continuing block");
        t->loop->continued |= !breaks;
        if (breaks && t->loop->exit_flag)
            EMIT(t, "%s = true;\n", t->loop->exit_flag);
    }
    pfx_gl_expect(t, ";");
    EMIT(t, "%.*s;\n", SPELLING(keyword));
    return breaks ? BREAKS : CONTINUES;
}

static unsigned return_statement(translator *t) {
    const pfx_token *keyword = t->token - 1;
    const gl_type *type = t->current->value.type;
    bool in_continuing = t->in_continuing;
    for (const gl_loop *loop = t->loop; loop; loop = loop->outer)
        in_continuing |= loop->outer_continuing;
    if (in_continuing)
        pfx_gl_fail(t, keyword, "only 'break if' can leave a continuing block");
    if (type && pfx_gl_at(t, ";"))
        pfx_gl_fail(t, keyword, "this function must return %s", type->name);
    if (!type && !pfx_gl_at(t, ";"))
        pfx_gl_fail(t, t->token, "this function returns nothing; give it a result type with '->'");
    if (type)
        EMIT(t, "return %s;\n", pfx_gl_bare(t, pfx_gl_convert(t, pfx_gl_expression(t), type)));
    else
        EMIT(t, "return;\n");
    pfx_gl_expect(t, ";");
    return RETURNS;
}

static unsigned dispatch(translator *t) {
    gl_attributes attributes = pfx_gl_attributes(t, "unroll rolled");
    if (pfx_gl_accept(t, "for"))
        return for_statement(t, attributes.loop_hint);
    if (attributes.loop_hint)
        pfx_gl_expected(t, "'for' after this attribute");
    if (pfx_gl_accept(t, "if"))
        return if_statement(t);
    if (pfx_gl_accept(t, "switch"))
        return switch_statement(t);
    if (pfx_gl_accept(t, "while"))
        return while_statement(t);
    if (pfx_gl_accept(t, "loop"))
        return loop_statement(t);
    if (pfx_gl_accept(t, "return"))
        return return_statement(t);
    if (pfx_gl_is_listed(t->token, "break continue"))
        return break_or_continue(t);
    if (pfx_gl_is_listed(t->token, "alias case continuing default discard else fn struct"))
        pfx_gl_fail(t, t->token, "'%.*s' cannot start a statement here", SPELLING(t->token));
    if (!pfx_gl_at(t, "{")) {
        plain_statement(t);
        return GOES_ON;
    }
    EMIT(t, "{\n");
    unsigned ends = block(t);
    EMIT(t, "}\n");
    return ends;
}

static unsigned statement(translator *t) {
    uint32_t depth = t->depth, nesting = t->nesting;
    pfx_gl_descend(t);
    pfx_gl_nest(t, 4);
    unsigned ends = dispatch(t);
    t->depth = depth;
    t->nesting = nesting;
    return ends;
}

bool pfx_gl_body(translator *t) {
    open_brace(t);
    return statements(t) & GOES_ON;
}
