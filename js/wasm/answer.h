/* What the exports give JavaScript: JSON, in which strings of any length are pointers, so nothing
 * needs escaping. An answer lasts until the next call. NULL means that memory ran out. */
#ifndef PFX_WASM_ANSWER_H
#define PFX_WASM_ANSWER_H

#include <prefixa/core.h>

#define EXPORT(name) __attribute__((export_name(#name)))
#define ADDRESS(pointer) ((unsigned)(uintptr_t)(pointer))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define TRY(call)                                                                                  \
    do {                                                                                           \
        pfx_status tried = (call);                                                                 \
        if (tried.code != PFX_OK)                                                                  \
            return failure(&tried);                                                                \
    } while (0)

/* Adds to the answer, after a comma if that starts the next item of a list or an object. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Closes the outermost object, and gives all that was said since the last answer. */
const char *answer(void);
const char *failure(const pfx_status *status);

const char *boolean(bool value);

/* JavaScript's name for a pfx_code. NULL past the last. */
const char *code_name(uint32_t code);

/* Where the export `launch` leaves its results. */
pfx_launch *the_launch(void);

#endif
