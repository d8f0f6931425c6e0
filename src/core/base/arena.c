#include "core/base/arena.h"

#include "core/base/numbers.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With 0, each allocation has a block of its own, for a sanitizer to watch or a test to fail. */
#ifndef PFX_ARENA_BLOCK_BYTES
#define PFX_ARENA_BLOCK_BYTES (1 << 14)
#endif

/* In place of max_align_t, which MSVC lacks. */
typedef union widest {
    long double number;
    uint64_t integer;
    void *pointer;
} widest;

typedef struct pfx_arena_block {
    struct pfx_arena_block *next;
    size_t used, size;
    widest memory[];
} block;

static void *fail(pfx_arena *arena) {
    arena->failed = true;
    return NULL;
}

void *pfx_arena_alloc(pfx_arena *arena, size_t bytes) {
    if (bytes > PTRDIFF_MAX) /* Padding it could wrap around to a few bytes. */
        return fail(arena);
    bytes = pfx_round_up(bytes, _Alignof(widest));
    block *current = arena->blocks;
    if (!current || current->size - current->used < bytes) {
        size_t size = pfx_max(bytes, PFX_ARENA_BLOCK_BYTES);
        current = calloc(1, sizeof *current + size);
        if (!current)
            return fail(arena);
        current->next = arena->blocks;
        current->size = size;
        arena->blocks = current;
    }
    void *memory = (char *)current->memory + current->used;
    current->used += bytes;
    return memory;
}

void *pfx_arena_copy(pfx_arena *arena, const void *from, size_t bytes) {
    void *copy = pfx_arena_alloc(arena, bytes);
    return copy && bytes ? memcpy(copy, from, bytes) : copy;
}

const char *pfx_arena_string(pfx_arena *arena, const char *string) {
    const char *copy = pfx_arena_copy(arena, string, strlen(string) + 1);
    return copy ? copy : "";
}

size_t pfx_arena_bytes(const pfx_arena *arena) {
    size_t bytes = 0;
    for (const block *held = arena->blocks; held; held = held->next)
        bytes += held->size;
    return bytes;
}

void pfx_arena_release(pfx_arena *arena) {
    while (arena->blocks) {
        block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}

/* Lengthens the text and returns the new bytes, which a terminator follows. */
static char *extend(pfx_text *text, size_t length) {
    size_t needed = text->length + length + 1;
    if (needed > text->capacity) {
        size_t capacity = pfx_max(needed, 2 * text->capacity);
        char *data = pfx_arena_alloc(text->arena, capacity);
        if (!data)
            return NULL;
        if (text->data)
            memcpy(data, text->data, text->length);
        text->data = data;
        text->capacity = capacity;
    }
    text->length += length;
    text->data[text->length] = '\0';
    return text->data + text->length - length;
}

static void append_formatted(pfx_text *text, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    char small[256]; /* Most fit, and measuring alone is slower than printing. */
    size_t length = (size_t)vsnprintf(small, sizeof small, format, measured);
    va_end(measured);
    char *end = extend(text, length);
    if (end && length < sizeof small)
        memcpy(end, small, length);
    else if (end)
        (void)vsnprintf(end, length + 1, format, arguments);
}

void pfx_text_append(pfx_text *text, const char *bytes, size_t length) {
    char *end = extend(text, length);
    if (end)
        memcpy(end, bytes, length);
}

void pfx_text_add(pfx_text *text, const char *string) {
    pfx_text_append(text, string, strlen(string));
}

void pfx_text_printf(pfx_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_formatted(text, format, arguments);
    va_end(arguments);
}

const char *pfx_format(pfx_arena *arena, const char *format, ...) {
    pfx_text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    append_formatted(&text, format, arguments);
    va_end(arguments);
    return pfx_text_string(&text);
}

const char *pfx_text_string(const pfx_text *text) {
    return text->data ? text->data : "";
}
