/* What the exports give JavaScript: JSON, in which strings of any length are pointers, so nothing
 * needs escaping. An answer lasts until the next call. NULL means that memory ran out. */
#ifndef PFX_WASM_ANSWER_H
#define PFX_WASM_ANSWER_H

#include "core/base/arena.h"
#include "core/base/status.h"

#define EXPORT(name) __attribute__((export_name(#name)))
#define ADDRESS(pointer) ((unsigned)(uintptr_t)(pointer))

#define TRY(call)                                                                                  \
    do {                                                                                           \
        pfx_status tried = (call);                                                                 \
        if (tried.code != PFX_OK)                                                                  \
            return failure(tried);                                                                 \
    } while (0)

pfx_text *begin_answer(void);
const char *end_answer(pfx_text *json, const char *ending);
const char *failure(pfx_status status);

/* What goes before the next item of a list or an object. */
const char *comma(const pfx_text *json);

/* JavaScript's name for a pfx_code. NULL past the last. */
const char *code_name(uint32_t code);

#endif
