#include "core/wgsl/lexer.h"

#include "core/base/strings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct cursor {
    const char *at;
    uint32_t line, column;
} cursor;

static bool is_one_of(char c, const char *set) {
    while (*set && *set != c)
        set++;
    return *set;
}

/* Names may be Unicode, so every byte beyond ASCII counts as a letter. */
static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (unsigned char)c > 127;
}

static void advance(cursor *c, size_t bytes) {
    for (; bytes > 0; bytes--, c->at++) {
        if (*c->at == '\n' || (*c->at == '\r' && c->at[1] != '\n')) {
            c->line++;
            c->column = 1;
        } else if (((unsigned char)*c->at & 0xC0) != 0x80) {
            c->column++;
        }
    }
}

/* Block comments nest. Gives 0 for one that never ends. */
static size_t block_comment_length(const char *text) {
    size_t length = 2;
    for (size_t depth = 1; depth > 0;) {
        if (!text[length])
            return 0;
        bool opens = pfx_starts_with(text + length, "/*"),
             closes = pfx_starts_with(text + length, "*/");
        depth = depth + opens - closes;
        length += opens || closes ? 2 : 1;
    }
    return length;
}

static size_t blank_length(const char *text) {
    if (text[0] == '/' && text[1] == '/')
        return strcspn(text, "\n\r\v\f");
    if (text[0] == '/' && text[1] == '*')
        return block_comment_length(text);
    size_t length = 0;
    while (text[length] == ' ' || (text[length] >= '\t' && text[length] <= '\r'))
        length++;
    return length;
}

static size_t number_length(const char *text) {
    const char *exponents = text[0] == '0' && is_one_of(text[1], "xX") ? "pP" : "eE";
    size_t length = 1;
    while (is_letter(text[length]) || pfx_is_digit(text[length]) || text[length] == '.' ||
           (is_one_of(text[length], "+-") && is_one_of(text[length - 1], exponents)))
        length++;
    return length;
}

static size_t symbol_length(const char *text) {
    if (is_one_of(text[0], "(),;.:{}[]@~"))
        return 1;
    if (is_one_of(text[0], "<>") && text[1] == text[0])
        return text[2] == '=' ? 3 : 2;
    if ((is_one_of(text[0], "+-&|") && text[1] == text[0]) || (text[0] == '-' && text[1] == '>') ||
        (text[1] == '=' && is_one_of(text[0], "+-*/%&|^<>=!")))
        return 2;
    return is_one_of(text[0], "+-*/%&|^<>=!") ? 1 : 0;
}

/* False for a stray character, or a comment that never ends. */
static bool next_token(cursor *c, pfx_token *token) {
    for (size_t blank = blank_length(c->at); blank > 0; blank = blank_length(c->at))
        advance(c, blank);
    const char *text = c->at;
    *token = (pfx_token){.text = text, .line = c->line, .column = c->column};
    if (text[0] == '/' && text[1] == '*')
        return false;
    size_t length = 0;
    if (is_letter(*text)) {
        token->kind = PFX_TOKEN_WORD;
        while (is_letter(text[length]) || pfx_is_digit(text[length]))
            length++;
    } else if (pfx_is_digit(*text) || (*text == '.' && pfx_is_digit(text[1]))) {
        token->kind = PFX_TOKEN_NUMBER;
        length = number_length(text);
    } else if (*text) {
        token->kind = PFX_TOKEN_SYMBOL;
        length = symbol_length(text);
        if (length == 0)
            return false;
    }
    token->length = (uint32_t)length;
    advance(c, length);
    return true;
}

static pfx_status pair_brackets(pfx_token *token) {
    static const char opening[] = "([{", closing[] = ")]}";
    pfx_token *open[PFX_MAX_NESTING];
    size_t depth = 0;
    for (; token->kind != PFX_TOKEN_END; token++) {
        if (token->kind != PFX_TOKEN_SYMBOL)
            continue;
        if (is_one_of(*token->text, opening)) {
            if (depth == PFX_MAX_NESTING)
                return pfx_fail_at(token, "brackets nest more than %d deep", PFX_MAX_NESTING);
            open[depth++] = token;
        } else if (is_one_of(*token->text, closing)) {
            if (depth == 0)
                return pfx_fail_at(token, "this '%c' closes nothing", *token->text);
            pfx_token *partner = open[--depth];
            char expected = closing[strchr(opening, *partner->text) - opening];
            if (*token->text != expected)
                return pfx_fail_at(token, "expected '%c', found '%c'", expected, *token->text);
            partner->span = (uint32_t)(token - partner);
        }
    }
    if (depth > 0)
        return pfx_fail_at(open[depth - 1], "this '%c' is never closed", *open[depth - 1]->text);
    return PFX_SUCCESS;
}

pfx_status pfx_lex(pfx_arena *arena, const char *source, const pfx_token **tokens) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (pfx_starts_with(source, byte_order_mark))
        source += strlen(byte_order_mark);

    cursor c = {source, 1, 1};
    size_t count = 0, room = 0;
    pfx_token *list = NULL;
    do {
        if (count == room) {
            room = room ? 2 * room : strlen(source) / 4 + 1; /* Most texts need no more. */
            pfx_token *longer = pfx_arena_alloc(arena, room * sizeof *list);
            if (!longer)
                return PFX_NO_MEMORY;
            list = list ? memcpy(longer, list, count * sizeof *list) : longer;
        }
        if (!next_token(&c, &list[count]))
            return *c.at == '/'
                       ? pfx_fail_at(&list[count], "this comment never ends; close it with '*/'")
                       : pfx_fail_at(&list[count], "WGSL has no use for the character '%c'", *c.at);
    } while (list[count++].kind != PFX_TOKEN_END);
    *tokens = list;
    return pair_brackets(list);
}

bool pfx_tokens_match(const pfx_token *a, const pfx_token *b) {
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

pfx_status pfx_explain_at(const pfx_token *token, const char *format, ...) {
    char cause[sizeof((pfx_status){0}).message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return pfx_explain("%u:%u: %s", token->line, token->column, cause);
}
