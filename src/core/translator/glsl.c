/* Runs the translator, and prints declarations after those that they use. */
#include "core/translator/glsl.h"

#include "core/base/numbers.h"
#include "core/translator/translator.h"

#include <string.h>

typedef enum purpose { CHECK, KERNEL, LIBRARY, PORTABLE } purpose;

/* The declarations to print, in order. */
typedef struct listing {
    gl_use *first, **end;
    uint32_t needs;
    uint64_t bulk;
} listing;

static void reach(translator *t, listing *list, gl_symbol *symbol, const pfx_token *at) {
    if (symbol->printed == STARTED)
        pfx_gl_fail(t, at, "this call makes '%.*s' recursive, which WGSL forbids; use a loop",
                    SPELLING(at));
    if (symbol->printed == FINISHED)
        return;
    symbol->printed = STARTED;
    symbol->inlined_bulk = 1 + symbol->bulk;
    t->depth++;
    for (const gl_use *use = symbol->uses; use; use = use->next) {
        if (t->depth <= MAX_DEPTH)
            reach(t, list, use->symbol, use->at);
        symbol->height = (uint32_t)pfx_max(symbol->height, use->symbol->height + 1);
        if (pfx_max(t->depth, symbol->height) > MAX_DEPTH)
            pfx_gl_fail(t, use->at, "declarations use each other more than %d deep; flatten them",
                        MAX_DEPTH);
        symbol->has_effect |= use->symbol->has_effect;
        symbol->inlined_bulk +=
            use->symbol->role == IS_FUNCTION || pfx_gl_is_left_to_device(use->symbol)
                ? use->times * use->symbol->inlined_bulk
                : use->symbol->bulk;
    }
    t->depth--;
    symbol->printed = FINISHED;
    gl_use *item = pfx_gl_alloc(t, sizeof *item);
    item->symbol = symbol;
    *list->end = item;
    list->end = &item->next;
    list->needs |= symbol->needs;
    list->bulk += symbol->bulk;
}

/* Drivers inline every call, and crash or run for hours on what a few lines can then stand for.
 * Callees come first in the list, so the first one past the limit has not overflowed. */
static void check_bulk(translator *t, const listing *list) {
    for (const gl_use *item = list->first; item; item = item->next)
        if (item->symbol->name && item->symbol->inlined_bulk > MAX_BULK)
            pfx_gl_fail(t, item->symbol->name,
                        "'%.*s' handles more than %d scalars once its calls are inlined; use "
                        "loops, and keep tables in buffers",
                        SPELLING(item->symbol->name), MAX_BULK);
}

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

static const char *print(translator *t, const listing *list, purpose wanted) {
    pfx_text text = {.arena = &t->arena};
    if (wanted == KERNEL)
        pfx_text_add(&text, "#version 450\n");
    print_extensions(&text, list->needs);
    bool has_immediates = false;
    for (const gl_use *item = list->first; item; item = item->next) {
        const gl_symbol *symbol = item->symbol;
        if (!symbol->code || !*symbol->code)
            continue;
        if (symbol->value.space == PUSH && has_immediates)
            pfx_gl_fail(t, symbol->name, "this is a second var<immediate>; put both in one struct");
        has_immediates |= symbol->value.space == PUSH;
        pfx_text_add(&text, "\n");
        if (symbol->value.space >= STORAGE)
            print_qualifiers(t, &text, symbol, list->needs);
        pfx_gl_print_indented(&text, symbol->code);
    }
    if (wanted == LIBRARY)
        print_aliases(t, &text);
    return pfx_gl_keep(t, pfx_text_string(&text));
}

/* The translator shortens tokens as it reads them, so it takes a copy. Gives the originals. */
static const pfx_token *start(translator *t, const char *wgsl) {
    const pfx_token *tokens = NULL;
    pfx_status status = pfx_lex(&t->arena, wgsl, &tokens);
    if (status.code != PFX_OK)
        pfx_gl_stop(t, status);
    size_t count = 1;
    while (tokens[count - 1].kind != PFX_TOKEN_END)
        count++;
    t->token = t->tokens = pfx_arena_alloc(&t->arena, count * sizeof *tokens);
    if (t->portability)
        t->notes = pfx_arena_alloc(&t->arena, count * sizeof *t->notes);
    if (t->arena.failed)
        pfx_gl_stop(t, PFX_NO_MEMORY);
    memcpy(t->token, tokens, count * sizeof *tokens);
    t->table = pfx_gl_alloc(t, TABLE_BUCKETS * sizeof(void *));
    t->zeros = pfx_gl_alloc(t, MAX_ITEMS * sizeof *t->zeros);
    pfx_gl_make_scalars(t);
    return tokens;
}

static const char *translate(translator *t, const char *wgsl, purpose wanted) {
    const pfx_token *written = start(t, wgsl);
    pfx_gl_module(t);
    listing list = {.end = &list.first};
    if (wanted == KERNEL) {
        gl_symbol *entry = entry_point(t);
        reach(t, &list, entry, entry->name);
    } else {
        for (gl_symbol *symbol = t->module; symbol; symbol = symbol->next)
            reach(t, &list, symbol, symbol->start);
    }
    if (wanted == CHECK)
        check_bulk(t, &list);
    if (wanted == PORTABLE)
        return pfx_gl_print_portable(t, written);
    t->bulk = list.bulk;
    return wanted == CHECK ? "" : print(t, &list, wanted);
}

/* NULL after an error. Nothing in this frame changes between setjmp and longjmp. */
static const char *attempt(translator *t, const char *wgsl, purpose wanted) {
    if (setjmp(t->escape))
        return NULL;
    return translate(t, wgsl, wanted);
}

static pfx_status run(pfx_arena *arena, const char *wgsl, purpose wanted, translator t,
                      pfx_glsl *glsl) {
    const char *text = attempt(&t, wgsl, wanted);
    if (text && arena) {
        *glsl = (pfx_glsl){pfx_arena_string(arena, text), t.bulk};
        if (arena->failed)
            t.status = PFX_NO_MEMORY;
    }
    pfx_arena_release(&t.arena);
    return t.status;
}

pfx_status pfx_check_wgsl(const char *wgsl, uint32_t features) {
    return run(NULL, wgsl, CHECK, (translator){.features = features}, NULL);
}

/* For text from the composer. The caller's part of it has been checked against the device. */
static translator composed(const char *prefix) {
    return (translator){.features = UINT32_MAX, .prefix = prefix};
}

pfx_status pfx_glsl_kernel(pfx_arena *arena, const char *wgsl, pfx_glsl *glsl) {
    return run(arena, wgsl, KERNEL, composed(""), glsl);
}

pfx_status pfx_glsl_kernel_for_metal(pfx_arena *arena, const char *wgsl, pfx_glsl *glsl) {
    translator t = composed("");
    t.for_metal = true;
    return run(arena, wgsl, KERNEL, t, glsl);
}

pfx_status pfx_glsl_library(pfx_arena *arena, const char *wgsl, const char *prefix,
                            const char **glsl) {
    pfx_glsl library = {0};
    PFX_TRY(run(arena, wgsl, LIBRARY, composed(prefix), &library));
    *glsl = library.text;
    return PFX_SUCCESS;
}

pfx_status pfx_portable_wgsl(pfx_arena *arena, const char *wgsl, const pfx_portability *how,
                             const char **portable) {
    translator t = composed(how->prefix);
    t.portability = how;
    pfx_glsl printed = {0};
    PFX_TRY(run(arena, wgsl, PORTABLE, t, &printed));
    *portable = printed.text;
    return PFX_SUCCESS;
}
