/* Memory that is released all at once, and text that grows in it.
 *
 * Failure is sticky: text functions go on returning valid, if short, strings, so a caller checks
 * `failed` once, after all its work. */
#ifndef PFX_BASE_ARENA_H
#define PFX_BASE_ARENA_H

#include "core/base/status.h"

/* Zero is an empty arena. */
typedef struct pfx_arena {
    struct pfx_arena_block *blocks;
    bool failed;
} pfx_arena;

/* Zeroed memory, or NULL. */
void *pfx_arena_alloc(pfx_arena *arena, size_t bytes);
void *pfx_arena_copy(pfx_arena *arena, const void *from, size_t bytes);
size_t pfx_arena_bytes(const pfx_arena *arena); /* That it holds. */
void pfx_arena_release(pfx_arena *arena);

/* These give "" if memory runs out. */
const char *pfx_arena_string(pfx_arena *arena, const char *string);
const char *pfx_format(pfx_arena *arena, const char *format, ...) PFX_PRINTF(2);

/* Start from `(pfx_text){.arena = arena}`. */
typedef struct pfx_text {
    pfx_arena *arena;
    char *data;
    size_t length, capacity;
} pfx_text;

void pfx_text_append(pfx_text *text, const char *bytes, size_t length);
void pfx_text_add(pfx_text *text, const char *string);
void pfx_text_printf(pfx_text *text, const char *format, ...) PFX_PRINTF(2);

/* Never NULL. Valid until the text next grows. */
const char *pfx_text_string(const pfx_text *text);

#endif
