#include "core/wgsl/rewrite.h"

#include "core/base/numbers.h"
#include "core/base/strings.h"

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

void pfx_print_space(pfx_text *text, const pfx_token *token) {
    static const char new_line[] = "\n                        ";
    const pfx_token *next = token + 1;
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

/* Whether the word, less any prefixes, is one that the library declares beside the caller's. Such a
 * name takes the prefix twice, which keeps it apart from those and from every other. */
static bool is_taken(const pfx_outline *outline, pfx_token word, const char *prefix) {
    static const char *const names[] = {"T_WORDS",   "T_pack",   "T_unpack",
                                        "In_WORDS",  "In_pack",  "In_unpack",
                                        "Out_WORDS", "Out_pack", "Out_unpack"};
    size_t step = strlen(prefix);
    for (; step > 0 && pfx_starts_with(word.text, prefix); word.length -= step)
        word.text += step;
    for (size_t i = 0; i < PFX_COUNT(names); i++)
        if (pfx_token_is(&word, names[i]))
            return true;
    const pfx_item *item = pfx_find_item(outline, word.text, word.length);
    return item && item->is_wrapped;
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
            if (outline->gets_packing && is_taken(outline, *token, prefix))
                pfx_text_add(text, prefix);
        }
        pfx_text_append(text, token->text, token->length);
        pfx_print_space(text, token);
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
