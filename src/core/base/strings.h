/* What C11 lacks for strings. Unlike <ctype.h>, it does not depend on the locale. */
#ifndef PFX_BASE_STRINGS_H
#define PFX_BASE_STRINGS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static inline bool pfx_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool pfx_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Quick for names that are one string, or that differ from the start. */
static inline bool pfx_same_name(const char *a, const char *b) {
    return a == b || (*a == *b && strcmp(a, b) == 0);
}

/* From malloc, or NULL. */
static inline char *pfx_copy_string(const char *text) {
    size_t bytes = strlen(text) + 1;
    char *copy = malloc(bytes);
    return copy ? memcpy(copy, text, bytes) : NULL;
}

/* FNV-1a. */
static inline uint64_t pfx_hash(const void *bytes, size_t count) {
    uint64_t state = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < count; i++)
        state = (state ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return state;
}

#endif
