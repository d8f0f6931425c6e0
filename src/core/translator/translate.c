/* Starts the translator, and lists declarations after those that they use. */
#include "core/translator/translate.h"

#include "core/base/numbers.h"
#include "core/translator/translator.h"

#include <string.h>

void pfx_gl_reach(translator *t, gl_listing *list, gl_symbol *symbol, const pfx_token *at) {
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
            pfx_gl_reach(t, list, use->symbol, use->at);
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

void pfx_gl_reach_all(translator *t, gl_listing *list) {
    for (gl_symbol *symbol = t->module; symbol; symbol = symbol->next)
        pfx_gl_reach(t, list, symbol, symbol->start);
}

/* Drivers inline every call, and crash or run for hours on what a few lines can then stand for.
 * Callees come first in the list, so the first one past the limit has not overflowed. */
static void check_bulk(translator *t, const gl_listing *list) {
    for (const gl_use *item = list->first; item; item = item->next)
        if (item->symbol->name && item->symbol->inlined_bulk > MAX_BULK)
            pfx_gl_fail(t, item->symbol->name,
                        "'%.*s' handles more than %d scalars once its calls are inlined; use "
                        "loops, and keep tables in buffers",
                        SPELLING(item->symbol->name), MAX_BULK);
}

/* The translator shortens tokens as it reads them, so it takes a copy. */
static void start(translator *t, const char *wgsl) {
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
    t->written = tokens;
}

/* NULL after an error. Nothing in this frame changes between setjmp and longjmp. */
static const char *attempt(translator *t, const char *wgsl, gl_ending *ending) {
    if (setjmp(t->escape))
        return NULL;
    start(t, wgsl);
    pfx_gl_module(t);
    return ending(t);
}

pfx_status pfx_gl_translate(translator *t, const char *wgsl, gl_ending *ending, pfx_arena *arena,
                            const char **result) {
    const char *text = attempt(t, wgsl, ending);
    if (text && arena) {
        *result = pfx_arena_string(arena, text);
        if (arena->failed)
            t->status = PFX_NO_MEMORY;
    }
    pfx_arena_release(&t->arena);
    return t->status;
}

static const char *end_check(translator *t) {
    gl_listing list = {.end = &list.first};
    pfx_gl_reach_all(t, &list);
    check_bulk(t, &list);
    return "";
}

pfx_status pfx_check_wgsl(const char *wgsl, uint32_t features) {
    return pfx_gl_translate(&(translator){.features = features}, wgsl, end_check, NULL, NULL);
}

static const char *end_portable(translator *t) {
    gl_listing list = {.end = &list.first};
    pfx_gl_reach_all(t, &list);
    return pfx_gl_print_portable(t, t->written);
}

pfx_status pfx_portable_wgsl(pfx_arena *arena, const char *wgsl, const pfx_portability *how,
                             const char **portable) {
    translator t = pfx_gl_for_composed(how->prefix);
    t.portability = how;
    return pfx_gl_translate(&t, wgsl, end_portable, arena, portable);
}
