/* Splits WGSL into tokens. */
#ifndef PFX_SHADER_LEXER_H
#define PFX_SHADER_LEXER_H

#include "core/base/arena.h"

#include <string.h>

typedef enum pfx_token_kind {
    PFX_TOKEN_END,
    PFX_TOKEN_WORD,   /* A name or a keyword. */
    PFX_TOKEN_NUMBER, /* With its suffix. */
    PFX_TOKEN_SYMBOL, /* The longest operator that matches, so `>>` may close two templates. */
} pfx_token_kind;

typedef struct pfx_token {
    pfx_token_kind kind;
    const char *text; /* Points into the source. */
    uint32_t length;
    uint32_t line, column; /* From 1. Columns count characters. */
    uint32_t span;         /* For `(`, `[` and `{`: how many tokens later its partner comes. */
} pfx_token;

enum { PFX_MAX_NESTING = 64 };

/* Gives tokens up to a PFX_TOKEN_END, without comments or a byte-order mark. Refuses stray
 * characters, unbalanced brackets, and brackets nested deeper than PFX_MAX_NESTING. */
pfx_status pfx_lex(pfx_arena *arena, const char *source, const pfx_token **tokens);

static inline bool pfx_token_is(const pfx_token *token, const char *text) {
    return *token->text == *text && token->length == strlen(text) &&
           memcmp(token->text, text, token->length) == 0;
}

bool pfx_tokens_match(const pfx_token *a, const pfx_token *b);

/* As pfx_explain and pfx_fail, for a message that starts with the token's line and column. */
pfx_status pfx_explain_at(const pfx_token *token, const char *format, ...) PFX_PRINTF(2);
#define pfx_fail_at(...) pfx_with_code(PFX_ERROR_SHADER, pfx_explain_at(__VA_ARGS__))

#endif
