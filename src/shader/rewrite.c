#include "shader/rewrite.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <string.h>

const char *pfx_replace(pfx_arena *arena, const char *wgsl, const char *from, const char *to) {
    pfx_text text = {.arena = arena};
    for (const char *found = strstr(wgsl, from); found; found = strstr(wgsl, from)) {
        pfx_text_append(&text, wgsl, found - wgsl);
        pfx_text_add(&text, to);
        wgsl = found + strlen(from);
    }
    pfx_text_add(&text, wgsl);
    return pfx_text_string(&text);
}

/* Keeps the line breaks and indentation that follow the token, and drops comments. */
static void print_token(pfx_text *text, const pfx_token *token) {
    static const char new_line[] = "\n                        ";
    const pfx_token *next = token + 1;
    pfx_text_append(text, token->text, token->length);
    if (next->line != token->line)
        pfx_text_append(text, new_line, pfx_min(next->column, strlen(new_line)));
    else if (next->text != token->text + token->length)
        pfx_text_add(text, " ");
}

/* A local that already looks like a prefixed name is prefixed too, or it would hide that name. */
static bool needs_prefix(const pfx_outline *outline, const pfx_token *word, const char *prefix) {
    size_t step = strlen(prefix);
    for (size_t skipped = 0;; skipped += step) {
        if (pfx_find_item(outline, word->text + skipped, word->length - skipped))
            return true;
        if (step == 0 || !pfx_starts_with(word->text + skipped, prefix))
            return false;
    }
}

/* Whether the word, less any prefixes, is one that pfx_print_packing declares. Such a name takes
 * the prefix twice, which keeps it apart from those and from every other. */
static bool is_packing_name(pfx_token word, const char *prefix) {
    static const char *const names[] = {"T_WORDS",   "T_pack",   "T_unpack",
                                        "In_WORDS",  "In_pack",  "In_unpack",
                                        "Out_WORDS", "Out_pack", "Out_unpack"};
    size_t step = strlen(prefix);
    for (; step > 0 && pfx_starts_with(word.text, prefix); word.length -= step)
        word.text += step;
    for (size_t i = 0; i < PFX_COUNT(names); i++)
        if (pfx_token_is(&word, names[i]))
            return true;
    return false;
}

void pfx_print_prefixed(pfx_text *text, const pfx_outline *outline, const pfx_item *item,
                        const pfx_token *from, const char *prefix) {
    bool in_struct = pfx_token_is(item->keyword, "struct");
    for (const pfx_token *token = from; token < item->end; token++) {
        bool is_member_or_attribute =
            (token > from && (pfx_token_is(token - 1, ".") || pfx_token_is(token - 1, "@"))) ||
            (in_struct && pfx_token_is(token + 1, ":"));
        if (token->kind == PFX_TOKEN_WORD && !is_member_or_attribute &&
            needs_prefix(outline, token, prefix)) {
            pfx_text_add(text, prefix);
            if (outline->gets_packing && is_packing_name(*token, prefix))
                pfx_text_add(text, prefix);
        }
        print_token(text, token);
    }
    pfx_text_add(text, "\n");
}

pfx_status pfx_prefix_names(pfx_arena *arena, const char *wgsl, const char *prefix,
                            const char **prefixed) {
    pfx_outline outline;
    PFX_TRY(pfx_outline_wgsl(arena, wgsl, &outline));
    pfx_text text = {.arena = arena};
    for (size_t i = 0; i < outline.item_count; i++)
        pfx_print_prefixed(&text, &outline, &outline.items[i], outline.items[i].first, prefix);
    *prefixed = pfx_text_string(&text);
    return PFX_SUCCESS;
}

/* NVIDIA's compiler leaves a loop with a barrier rolled, whatever it is told. */
static bool needs_copies(const pfx_token *mark) {
    const pfx_token *header = mark + 3, *body = header + header->span + 1;
    bool has_barrier = false;
    for (const pfx_token *token = body; token < body + body->span; token++)
        has_barrier |= pfx_token_is(token, "workgroupBarrier");
    return has_barrier && pfx_token_is(mark + 1, "unroll");
}

static pfx_status print_unrolled(pfx_text *text, pfx_outline *outline, pfx_unrolling how,
                                 const pfx_token *token, const pfx_token *end);

/* `header` is the parenthesis after `for`. */
static pfx_status print_copies(pfx_text *text, pfx_outline *outline, pfx_unrolling how,
                               const pfx_token *header) {
    const pfx_token *name = header + 2, *cursor = name + 2, *body = header + header->span + 1;
    int64_t first = 0, end = 0;
    PFX_TRY(pfx_evaluate(outline, &cursor, false, &first));
    if (!pfx_tokens_match(cursor + 1, name) || !pfx_token_is(cursor + 2, "<"))
        return pfx_fail_at(header, "an unrolled loop reads (var k = FIRST; k < END; k++)");
    cursor += 3;
    PFX_TRY(pfx_evaluate(outline, &cursor, false, &end));

    pfx_text copy = {.arena = text->arena};
    PFX_TRY(print_unrolled(&copy, outline, how, body + 1, body + body->span + 1));
    for (int64_t k = first; k < end; k++)
        pfx_text_printf(text, "{ let %.*s = %uu; %s", (int)name->length, name->text, (uint32_t)k,
                        pfx_text_string(&copy));
    return PFX_SUCCESS;
}

static pfx_status print_unrolled(pfx_text *text, pfx_outline *outline, pfx_unrolling how,
                                 const pfx_token *token, const pfx_token *end) {
    while (token < end) {
        bool is_marked = pfx_token_is(token, "@") && token[1].kind == PFX_TOKEN_WORD &&
                         pfx_token_is(token + 2, "for");
        if (!is_marked || (how == PFX_UNROLL_KEEP_MARKS && !needs_copies(token))) {
            print_token(text, token++);
        } else if (pfx_token_is(token + 1, "rolled")) {
            token += 2;
        } else {
            const pfx_token *header = token + 3, *body = header + header->span + 1;
            PFX_TRY(print_copies(text, outline, how, header));
            token = body + body->span + 1;
        }
    }
    return PFX_SUCCESS;
}

pfx_status pfx_unroll(pfx_arena *arena, const char *wgsl, pfx_unrolling how,
                      const char **unrolled) {
    pfx_outline outline;
    PFX_TRY(pfx_outline_wgsl(arena, wgsl, &outline));
    pfx_text text = {.arena = arena};
    for (size_t i = 0; i < outline.item_count; i++)
        PFX_TRY(print_unrolled(&text, &outline, how, outline.items[i].first, outline.items[i].end));
    *unrolled = pfx_text_string(&text);
    return PFX_SUCCESS;
}
