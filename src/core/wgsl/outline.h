/* The module-scope declarations of a WGSL text, found without parsing function bodies. */
#ifndef PFX_SHADER_OUTLINE_H
#define PFX_SHADER_OUTLINE_H

#include "core/wgsl/lexer.h"

typedef struct pfx_constant {
    int64_t value;
    bool is_bool;
} pfx_constant;

typedef struct pfx_item {
    const pfx_token *keyword; /* "fn", "struct", "enable"...: the first token after attributes. */
    const pfx_token *name;    /* NULL for directives and assertions. */
    const pfx_token *first, *end;
    bool is_wrapped; /* The library declares a function of this name, which calls it. */

    /* Worked out on demand. */
    bool evaluated;
    pfx_constant constant;
    const struct pfx_shape *shape;
} pfx_item;

typedef struct pfx_outline {
    pfx_arena *arena;
    const pfx_token *tokens;
    pfx_item *items; /* In source order. */
    size_t item_count;
    pfx_item **by_name;
    size_t name_count;
    bool gets_packing; /* The composer will add T_pack and its like beside these names. */
    uint32_t depth;    /* Of the recursion through constants and types. */
} pfx_outline;

/* Reads the declaration that starts at `first`. */
pfx_status pfx_read_item(const pfx_token *first, pfx_item *item);

pfx_status pfx_outline_wgsl(pfx_arena *arena, const char *wgsl, pfx_outline *outline);

/* NULL if nothing has that name. */
pfx_item *pfx_find_item(const pfx_outline *outline, const char *name, size_t length);

const pfx_token *pfx_skip_attributes(const pfx_token *token);

/* ---- Constants (evaluate.c) ---- */

/* Knows what the names in an expression stand for. */
typedef struct pfx_namespace {
    pfx_status (*read_name)(struct pfx_namespace *scope, const pfx_token **cursor,
                            pfx_constant *result);
    uint32_t *depth; /* Of the recursion. */
} pfx_namespace;

/* Evaluates what is at `*cursor` and moves past it. In a template's arguments `>` ends it. */
pfx_status pfx_evaluate_expression(pfx_namespace *scope, const pfx_token **cursor, bool in_template,
                                   pfx_constant *result);

/* Of a `const` in that scope. */
pfx_status pfx_evaluate_item(pfx_namespace *scope, pfx_item *item, pfx_constant *result);

/* Of an array type. */
pfx_status pfx_evaluate_length(pfx_outline *outline, const pfx_token **cursor, int64_t *length);

#endif
