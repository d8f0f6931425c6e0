#include "core/wgsl/outline.h"

#include "core/base/numbers.h"

#include <stdlib.h>
#include <string.h>

const pfx_token *pfx_skip_attributes(const pfx_token *token) {
    while (pfx_token_is(token, "@") && token[1].kind == PFX_TOKEN_WORD) {
        token += 2;
        if (pfx_token_is(token, "("))
            token += token->span + 1;
    }
    return token;
}

static bool is_any(const pfx_token *token, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (pfx_token_is(token, words[i]))
            return true;
    return false;
}

pfx_status pfx_read_item(const pfx_token *first, pfx_item *item) {
    static const char *const named[] = {"fn", "struct", "alias", "const", "var", "override"};
    static const char *const unnamed[] = {";", "enable", "requires", "diagnostic", "const_assert"};
    const pfx_token *keyword = pfx_skip_attributes(first), *token = keyword;
    *item = (pfx_item){.first = first, .keyword = keyword};

    if (is_any(keyword, named, PFX_COUNT(named))) {
        if (pfx_token_is(keyword + 1, "<"))
            while (token[1].kind != PFX_TOKEN_END && !pfx_token_is(token, ">"))
                token++;
        item->name = ++token;
        if (token->kind != PFX_TOKEN_WORD)
            return pfx_fail_at(token, "expected a name");
    } else if (!is_any(keyword, unnamed, PFX_COUNT(unnamed))) {
        return pfx_fail_at(keyword, "expected a declaration such as 'fn', 'struct' or 'alias'");
    }

    const char *last = pfx_token_is(keyword, "fn") || pfx_token_is(keyword, "struct") ? "{" : ";";
    for (; !pfx_token_is(token, last); token += token->span + 1)
        if (token->kind == PFX_TOKEN_END)
            return pfx_fail_at(keyword, "this declaration lacks its '%s'", last);
    item->end = token + token->span + 1;
    return PFX_SUCCESS;
}

static int compare_names(const void *left, const void *right) {
    const pfx_token *a = (*(pfx_item *const *)left)->name, *b = (*(pfx_item *const *)right)->name;
    int order = memcmp(a->text, b->text, pfx_min(a->length, b->length));
    return order ? order : (int)a->length - (int)b->length;
}

pfx_status pfx_outline_wgsl(pfx_arena *arena, const char *wgsl, pfx_outline *outline) {
    *outline = (pfx_outline){.arena = arena};
    PFX_TRY(pfx_lex(arena, wgsl, &outline->tokens));

    pfx_item item = {.end = outline->tokens};
    for (; item.end->kind != PFX_TOKEN_END; outline->item_count++)
        PFX_TRY(pfx_read_item(item.end, &item));
    outline->items = pfx_arena_alloc(arena, outline->item_count * sizeof(pfx_item));
    outline->by_name = pfx_arena_alloc(arena, outline->item_count * sizeof(pfx_item *));
    if (arena->failed)
        return PFX_NO_MEMORY;

    for (size_t i = 0; i < outline->item_count; i++) {
        PFX_TRY(pfx_read_item(i ? outline->items[i - 1].end : outline->tokens, &outline->items[i]));
        if (outline->items[i].name)
            outline->by_name[outline->name_count++] = &outline->items[i];
    }
    qsort(outline->by_name, outline->name_count, sizeof(pfx_item *), compare_names);
    return PFX_SUCCESS;
}

pfx_item *pfx_find_item(const pfx_outline *outline, const char *name, size_t length) {
    const pfx_item *key = &(pfx_item){.name = &(pfx_token){.text = name, .length = length}};
    pfx_item **found =
        bsearch(&key, outline->by_name, outline->name_count, sizeof(pfx_item *), compare_names);
    return found ? *found : NULL;
}
