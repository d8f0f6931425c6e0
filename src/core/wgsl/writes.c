#include "core/wgsl/writes.h"

#include "core/base/numbers.h"

/* The module-scope item that a token of `function` names. A local of that name hides it from its
 * declaration on, which is near enough: the worst outcome is a check that is left out. */
static const pfx_item *named_by(const pfx_outline *outline, const pfx_item *function,
                                const pfx_token *token) {
    const pfx_item *item = token->kind == PFX_TOKEN_WORD && !pfx_token_is(token - 1, ".")
                               ? pfx_find_item(outline, token->text, token->length)
                               : NULL;
    if (!item || !pfx_token_is(item->keyword, "var"))
        return item;
    for (const pfx_token *earlier = function->name + 1; earlier <= token; earlier++)
        if (pfx_tokens_match(earlier, token) &&
            (pfx_token_is(earlier + 1, ":") || pfx_token_is(earlier - 1, "let") ||
             pfx_token_is(earlier - 1, "var") || pfx_token_is(earlier - 1, "const")))
            return NULL;
    return item;
}

static bool is_assignment(const pfx_token *token) {
    static const char *const symbols[] = {
        "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"};
    for (size_t i = 0; i < PFX_COUNT(symbols); i++)
        if (pfx_token_is(token, symbols[i]))
            return true;
    return false;
}

/* Taking the address counts as a write, except to measure the buffer or to load from it. */
static bool is_write(const pfx_token *name) {
    const pfx_token *after = name + 1;
    while (pfx_token_is(after, "[") || pfx_token_is(after, "."))
        after += pfx_token_is(after, "[") ? after->span + 1 : 2;
    bool is_address =
        pfx_token_is(name - 1, "&") && (pfx_token_is(name - 2, "(") || pfx_token_is(name - 2, "="));
    return is_assignment(after) || (is_address && !pfx_token_is(name - 3, "arrayLength") &&
                                    !pfx_token_is(name - 3, "atomicLoad"));
}

static bool is_written(const pfx_outline *outline, const pfx_token *buffer) {
    for (const pfx_item *item = outline->items; item < outline->items + outline->item_count; item++)
        for (const pfx_token *token = item->name;
             pfx_token_is(item->keyword, "fn") && token < item->end; token++)
            if (pfx_tokens_match(token, buffer) && is_write(token) &&
                named_by(outline, item, token))
                return true;
    return false;
}

/* Goes through the functions that `root` reaches, each once. */
static pfx_status check_buffer(const pfx_outline *outline, const pfx_item *root,
                               const pfx_token *buffer) {
    bool *is_listed = pfx_arena_alloc(outline->arena, outline->item_count);
    size_t *listed = pfx_arena_alloc(outline->arena, (outline->item_count + 1) * sizeof *listed);
    if (!is_listed || !listed)
        return PFX_NO_MEMORY;
    listed[0] = root - outline->items;
    for (size_t next = 0, count = 1; next < count; next++) {
        const pfx_item *function = &outline->items[listed[next]];
        for (const pfx_token *token = function->name + 1; token < function->end; token++) {
            if (!pfx_tokens_match(token, buffer) && !pfx_token_is(token + 1, "("))
                continue;
            const pfx_item *item = named_by(outline, function, token);
            if (item && item->name == buffer)
                return pfx_fail_at(token,
                                   "'%.*s' may be called more than once, so it cannot use '%.*s', "
                                   "which is written; only 'finish' can",
                                   (int)root->name->length, root->name->text, (int)buffer->length,
                                   buffer->text);
            if (item && pfx_token_is(item->keyword, "fn") && !is_listed[item - outline->items]) {
                is_listed[item - outline->items] = true;
                listed[count++] = item - outline->items;
            }
        }
    }
    return PFX_SUCCESS;
}

pfx_status pfx_check_no_writes(const pfx_user_code *code, const pfx_item *function) {
    for (uint32_t i = 0; i < PFX_USER_RESOURCES; i++)
        if (code->resources[i].written && is_written(&code->outline, code->resources[i].name))
            PFX_TRY(check_buffer(&code->outline, function, code->resources[i].name));
    return PFX_SUCCESS;
}
