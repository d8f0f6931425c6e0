/* WGSL that is built to reach a limit. */
#ifndef PFX_TESTS_LONG_SOURCE_H
#define PFX_TESTS_LONG_SOURCE_H

#include <prefixa/prefixa.h>

#include <stdio.h>

/* `piece` repeats between the other two. In it, # is its number and ? the next. In `end`, # is the
 * number of pieces. */
typedef struct long_source {
    const char *start, *piece, *end;
} long_source;

static inline char *write_numbered(char *at, const char *text, unsigned number) {
    for (; *text; text++)
        at += *text == '#' || *text == '?' ? sprintf(at, "%u", number + (*text == '?'))
                                           : sprintf(at, "%c", *text);
    return at;
}

/* Nearly `bytes` long, unless `piece` is empty. The next call overwrites it. */
static inline const char *spell_out(long_source source, size_t bytes) {
    static char text[PFX_MAX_WGSL_BYTES];
    char *at = text + sprintf(text, "%s", source.start);
    unsigned number = 0;
    for (; *source.piece && at < text + bytes - 1024; number++)
        at = write_numbered(at, source.piece, number);
    write_numbered(at, source.end, number);
    return text;
}

#endif
