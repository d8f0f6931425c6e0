/* Errors, memory, look-up and the token cursor. */
#include "core/translator/translator.h"

#include "core/base/numbers.h"
#include "core/base/strings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Constants and aliases let a short source stand for a vast one. This stops them. */
enum { BUDGET_MEBIBYTES = 128, BYTES_PER_TEXT = 64 };

typedef struct gl_entry {
    struct gl_entry *next;
    const void *owner;
    void *item;
    size_t length;
    char key[];
} gl_entry;

void pfx_gl_stop(translator *t, pfx_status status) {
    t->status = t->arena.failed ? PFX_NO_MEMORY : status;
    longjmp(t->escape, 1);
}

void pfx_gl_fail(translator *t, const pfx_token *at, const char *format, ...) {
    char cause[sizeof t->status.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    pfx_gl_stop(t, pfx_fail_at(at, "%s", cause));
}

static void spend(translator *t, size_t bytes) {
    t->spent_bytes += bytes;
    if (t->spent_bytes > (size_t)BUDGET_MEBIBYTES << 20)
        pfx_gl_fail(
            t, t->token,
            "translating this takes over %d MiB; use smaller constants and shorter expressions",
            BUDGET_MEBIBYTES);
}

void *pfx_gl_alloc(translator *t, size_t bytes) {
    spend(t, bytes);
    void *memory = pfx_arena_alloc(&t->arena, bytes);
    if (!memory)
        pfx_gl_stop(t, PFX_NO_MEMORY);
    return memory;
}

const char *pfx_gl_keep(translator *t, const char *text) {
    if (t->arena.failed)
        pfx_gl_stop(t, PFX_NO_MEMORY);
    spend(t, strlen(text) + BYTES_PER_TEXT);
    return text;
}

void pfx_gl_print_indented(pfx_text *text, const char *code) {
    size_t depth = 0;
    while (*code) {
        size_t length = strcspn(code, "\n");
        depth -= code[0] == '}';
        for (size_t i = 0; i < pfx_min(depth, 12); i++)
            pfx_text_add(text, "    ");
        pfx_text_append(text, code, length + 1);
        depth += code[length - 1] == '{';
        code += length + 1;
    }
}

void **pfx_gl_slot(translator *t, const void *owner, const void *key, size_t length) {
    uint64_t hash = pfx_hash(key, length) ^ pfx_hash((const void *)&owner, sizeof owner);
    gl_entry **bucket = &t->table[(hash ^ hash >> 32) % TABLE_BUCKETS];
    for (gl_entry *entry = *bucket; entry; entry = entry->next)
        if (entry->owner == owner && entry->length == length &&
            memcmp(entry->key, key, length) == 0)
            return &entry->item;
    gl_entry *entry = pfx_gl_alloc(t, sizeof *entry + length);
    *entry = (gl_entry){.next = *bucket, .owner = owner, .length = length};
    memcpy(entry->key, key, length);
    *bucket = entry;
    return &entry->item;
}

void pfx_gl_descend(translator *t) {
    if (++t->depth > MAX_DEPTH)
        pfx_gl_fail(t, t->token, "this nests or chains more than %d deep; split it up", MAX_DEPTH);
}

void pfx_gl_nest(translator *t, uint32_t levels) {
    t->nesting += levels;
    if (t->nesting > MAX_NESTING && !t->prefix)
        pfx_gl_fail(t, t->token,
                    "blocks and 'else if' nest too deep here for browsers; use 'switch', or move a "
                    "part into a function");
}

bool pfx_gl_at(const translator *t, const char *text) {
    return pfx_token_is(t->token, text);
}

bool pfx_gl_accept(translator *t, const char *text) {
    bool found = pfx_gl_at(t, text);
    t->token += found;
    return found;
}

void pfx_gl_expected(translator *t, const char *what) {
    if (t->token->kind == PFX_TOKEN_END)
        pfx_gl_fail(t, t->token, "expected %s, found the end of the source", what);
    pfx_gl_fail(t, t->token, "expected %s, found '%.*s'", what, SPELLING(t->token));
}

void pfx_gl_expect(translator *t, const char *text) {
    if (!pfx_gl_accept(t, text))
        pfx_gl_expected(t, FORMAT(t, "'%s'", text));
}

const pfx_token *pfx_gl_word(translator *t) {
    if (t->token->kind != PFX_TOKEN_WORD)
        pfx_gl_expected(t, "a name");
    return t->token++;
}

bool pfx_gl_more(translator *t, const char *closer) {
    if (!pfx_gl_accept(t, ",") && !pfx_gl_at(t, closer))
        pfx_gl_expected(t, FORMAT(t, "',' or '%s'", closer));
    return !pfx_gl_at(t, closer);
}

void pfx_gl_use(translator *t, gl_symbol *symbol, const pfx_token *at) {
    gl_symbol *user = t->current;
    if (symbol->last_user == user) {
        symbol->last_users_use->times++;
        return;
    }
    symbol->last_user = user;
    gl_use *use = pfx_gl_alloc(t, sizeof *use);
    *use = (gl_use){.symbol = symbol, .at = at, .times = 1};
    symbol->last_users_use = use;
    *(user->last_use ? &user->last_use->next : &user->uses) = use;
    user->last_use = use;
}

void pfx_gl_require(translator *t, const pfx_token *at, pfx_feature feature) {
    if (t->features & feature)
        return;
    if (feature == PFX_FEATURE_SUBGROUPS)
        pfx_gl_fail(t, at, "'%.*s' needs subgroups, which this device lacks or has turned off",
                    SPELLING(at));
    pfx_gl_fail(t, at, "'%.*s' needs %s, which this device lacks or has turned off; use f32",
                SPELLING(at), feature == PFX_FEATURE_F16 ? "f16" : "f64");
}
