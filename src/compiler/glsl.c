/* Prints the GLSL that the translator has found for each declaration. */
#include "compiler/glsl.h"

#include "core/translator/translator.h"

static gl_symbol *entry_point(translator *t) {
    gl_symbol *entry = NULL;
    for (gl_symbol *symbol = t->module; symbol; symbol = symbol->next) {
        if (symbol->workgroup_size[0] && entry)
            pfx_gl_fail(t, symbol->name, "this is a second @compute function; keep one");
        if (symbol->workgroup_size[0])
            entry = symbol;
    }
    if (!entry)
        pfx_gl_fail(t, t->token, "there is no @compute function; add one");
    return entry;
}

static void print_extensions(pfx_text *text, uint32_t needs) {
    static const struct {
        uint32_t need;
        const char *name;
    } extensions[] = {
        {NEEDS_F16, "EXT_shader_explicit_arithmetic_types_float16"},
        {NEEDS_UNROLL, "EXT_control_flow_attributes"},
        {NEEDS_SCOPES, "KHR_memory_scope_semantics"},
        {NEEDS_SUBGROUPS, "KHR_shader_subgroup_basic"},
        {NEEDS_VOTE, "KHR_shader_subgroup_vote"},
        {NEEDS_BALLOT, "KHR_shader_subgroup_ballot"},
        {NEEDS_SHUFFLE, "KHR_shader_subgroup_shuffle"},
        {NEEDS_RELATIVE, "KHR_shader_subgroup_shuffle_relative"},
        {NEEDS_ARITHMETIC, "KHR_shader_subgroup_arithmetic"},
        {NEEDS_SUBGROUP_F16, "EXT_shader_subgroup_extended_types_float16"},
    };
    for (size_t i = 0; i < PFX_COUNT(extensions); i++)
        if (needs & extensions[i].need)
            pfx_text_printf(text, "#extension GL_%s : require\n", extensions[i].name);
}

/* Never `restrict`: two bindings may be the same memory. */
static void print_qualifiers(translator *t, pfx_text *text, const gl_symbol *buffer,
                             uint32_t needs) {
    if (!buffer->layout)
        pfx_gl_fail(t, buffer->name, "'%.*s' needs @group and @binding", SPELLING(buffer->name));
    pfx_text_printf(text, "layout(%s) ", buffer->layout);
    if (buffer->value.space != STORAGE)
        return;
    if (!buffer->value.writable)
        pfx_text_add(text, "readonly ");
    else if (buffer->value.type->has_atomic || (needs & NEEDS_COHERENCE))
        pfx_text_add(text, "coherent ");
}

/* GLSL has no aliases, and the caller needs a name for the monoid's type. */
static void print_aliases(const translator *t, pfx_text *text) {
    for (const gl_symbol *symbol = t->module; symbol; symbol = symbol->next) {
        const gl_type *type = symbol->value.type;
        if (symbol->role == IS_TYPE && pfx_token_is(symbol->name - 1, "alias") &&
            type->kind != POINTER && !type->unsized)
            pfx_text_printf(text, "#define %s %s%s\n", symbol->glsl, type->glsl, type->dimensions);
    }
}

static void print(translator *t, const gl_listing *list, pfx_text *text) {
    print_extensions(text, list->needs);
    bool has_immediates = false;
    for (const gl_use *item = list->first; item; item = item->next) {
        const gl_symbol *symbol = item->symbol;
        if (!symbol->code || !*symbol->code)
            continue;
        if (symbol->value.space == PUSH && has_immediates)
            pfx_gl_fail(t, symbol->name, "this is a second var<immediate>; put both in one struct");
        has_immediates |= symbol->value.space == PUSH;
        pfx_text_add(text, "\n");
        if (symbol->value.space >= STORAGE)
            print_qualifiers(t, text, symbol, list->needs);
        pfx_gl_print_indented(text, symbol->code);
    }
}

static const char *end_kernel(translator *t) {
    gl_listing list = {.end = &list.first};
    gl_symbol *entry = entry_point(t);
    pfx_gl_reach(t, &list, entry, entry->name);
    t->bulk = list.bulk;
    pfx_text text = {.arena = &t->arena};
    pfx_text_add(&text, "#version 450\n");
    print(t, &list, &text);
    return pfx_gl_keep(t, pfx_text_string(&text));
}

static pfx_status translate_kernel(pfx_arena *arena, const char *wgsl, bool for_metal,
                                   pfx_glsl *glsl) {
    translator t = pfx_gl_for_composed("");
    t.for_metal = for_metal;
    PFX_TRY(pfx_gl_translate(&t, wgsl, end_kernel, arena, &glsl->text));
    glsl->bulk = t.bulk;
    return PFX_SUCCESS;
}

pfx_status pfx_glsl_kernel(pfx_arena *arena, const char *wgsl, pfx_glsl *glsl) {
    return translate_kernel(arena, wgsl, false, glsl);
}

pfx_status pfx_glsl_kernel_for_metal(pfx_arena *arena, const char *wgsl, pfx_glsl *glsl) {
    return translate_kernel(arena, wgsl, true, glsl);
}

static const char *end_library(translator *t) {
    gl_listing list = {.end = &list.first};
    pfx_gl_reach_all(t, &list);
    pfx_text text = {.arena = &t->arena};
    print(t, &list, &text);
    print_aliases(t, &text);
    return pfx_gl_keep(t, pfx_text_string(&text));
}

pfx_status pfx_glsl_library(pfx_arena *arena, const char *wgsl, const char *prefix,
                            const char **glsl) {
    translator t = pfx_gl_for_composed(prefix);
    return pfx_gl_translate(&t, wgsl, end_library, arena, glsl);
}
