#include "core/composer/entries.h"

typedef struct lister {
    pfx_linker *linker;
    pfx_module *module;
    pfx_entry **end;
    const pfx_guard *guard;
} lister;

static pfx_status add_entry(lister *l, pfx_entry entry) {
    pfx_entry *added = pfx_arena_alloc(l->linker->arena, sizeof *added);
    if (!added)
        return PFX_NO_MEMORY;
    *added = entry;
    added->module = l->module;
    added->guard = l->guard;
    const char *prefix = l->module->source.prefix;
    pfx_entry **bucket =
        &l->module->buckets[pfx_bucket_of(entry.name, prefix ? strlen(prefix) : 0)];
    added->next_in_bucket = *bucket;
    *bucket = *l->end = added;
    l->end = &added->next;
    return PFX_SUCCESS;
}

static pfx_status expect(const lister *l, const pfx_token *token, const char *text) {
    return pfx_token_is(token, text) ? PFX_SUCCESS
                                     : pfx_fail_in(l->module, token, "expected '%s'", text);
}

/* Gives the name that `name` gets, which an `as` at the cursor changes. */
static const pfx_token *read_alias(const pfx_token **cursor, const pfx_token *name) {
    if (!pfx_token_is(*cursor, "as") || (*cursor)[1].kind != PFX_TOKEN_WORD)
        return name;
    *cursor += 2;
    return *cursor - 1;
}

static pfx_status add_import(lister *l, const pfx_token **cursor) {
    pfx_entry entry = {.kind = PFX_ENTRY_IMPORT, .path = *cursor + 1};
    const pfx_token *token = entry.path, *last = NULL;
    while (token->kind == PFX_TOKEN_WORD) {
        last = token++;
        token += pfx_token_is(token, "(") ? token->span + 1 : 0;
        if (!pfx_is_separator(token))
            break;
        token += 2;
    }
    if (!last)
        return pfx_fail_in(l->module, token, "expected a module after '%s'", "import");
    if (!pfx_token_is(token, "{")) {
        entry.name = read_alias(&token, last);
        *cursor = token;
        return add_entry(l, entry);
    }

    const pfx_token *close = token + token->span;
    for (token++; token < close; token += token < close) {
        entry.member = token++;
        entry.name = read_alias(&token, entry.member);
        PFX_TRY(token == close ? PFX_SUCCESS : expect(l, token, ","));
        pfx_entry **added = l->end;
        PFX_TRY(add_entry(l, entry));
        entry.earlier_member = *added;
    }
    *cursor = close + 1;
    return PFX_SUCCESS;
}

static pfx_status add_parameters(lister *l, const pfx_token **cursor) {
    do {
        if ((*cursor)[1].kind != PFX_TOKEN_WORD)
            return pfx_fail_in(l->module, *cursor + 1, "expected a name after '%s'", "param");
        PFX_TRY(add_entry(l, (pfx_entry){.kind = PFX_ENTRY_PARAMETER, .name = *cursor + 1}));
        *cursor += 2;
    } while (pfx_token_is(*cursor, ","));
    return PFX_SUCCESS;
}

static pfx_status in_module(const pfx_module *module, pfx_status status) {
    return status.code == PFX_ERROR_SHADER
               ? pfx_fail(status.code, "%s:%s", module->source.origin, status.message)
               : status;
}

pfx_status pfx_list_entries(pfx_linker *linker, pfx_module *module) {
    lister l = {.linker = linker, .module = module, .end = &module->entries};
    if (!module->tokens)
        PFX_TRY(in_module(module, pfx_lex(linker->arena, module->source.wgsl, &module->tokens)));
    for (const pfx_token *token = module->tokens; token->kind != PFX_TOKEN_END;) {
        PFX_TRY(pfx_read_guard(linker, module, &token, l.guard, &l.guard));
        bool imports = pfx_token_is(token, "import");
        if (imports || pfx_token_is(token, "param")) {
            PFX_TRY(imports ? add_import(&l, &token) : add_parameters(&l, &token));
            PFX_TRY(expect(&l, token++, ";"));
            continue;
        }
        pfx_item item;
        PFX_TRY(in_module(module, pfx_read_item(token, &item)));
        if (item.name)
            PFX_TRY(add_entry(&l, (pfx_entry){.name = item.name, .item = item}));
        else if (!module->source.prefix)
            return pfx_fail_in(module, token, "a module has no use for '%.*s'", PFX_SPELL(token));
        token = item.end;
    }
    return PFX_SUCCESS;
}

pfx_status pfx_read_guard(pfx_linker *linker, pfx_module *module, const pfx_token **cursor,
                          const pfx_guard *previous, const pfx_guard **guard) {
    const pfx_token *word = *cursor + 1;
    *guard = NULL;
    if (!pfx_token_is(*cursor, "@") ||
        !(pfx_token_is(word, "if") || pfx_token_is(word, "elif") || pfx_token_is(word, "else")))
        return PFX_SUCCESS;
    bool is_first = pfx_token_is(word, "if"), is_last = pfx_token_is(word, "else");
    if (!is_first && !(previous && previous->condition))
        return pfx_fail_in(module, word, "this '@%.*s' follows no '@if'", PFX_SPELL(word));
    if (!is_last && !pfx_token_is(word + 1, "("))
        return pfx_fail_in(module, word, "'@%.*s' needs a condition", PFX_SPELL(word));

    pfx_guard *made = pfx_arena_alloc(linker->arena, sizeof *made);
    if (!made)
        return PFX_NO_MEMORY;
    *made = (pfx_guard){is_last ? NULL : word + 1, is_first ? NULL : previous};
    *guard = made;
    *cursor = word + 1 + (is_last ? 0 : word[1].span + 1);
    return PFX_SUCCESS;
}
