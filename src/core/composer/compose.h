/* Makes one WGSL text of a file and all that it imports. docs/kernels.md describes the language. */
#ifndef PFX_CORE_COMPOSER_COMPOSE_H
#define PFX_CORE_COMPOSER_COMPOSE_H

#include "core/wgsl/user.h"

/* A module that is no file, which others import by its one-word name. */
typedef struct pfx_given_module {
    const char *name;
    const char *wgsl;
    const char *origin; /* For readers of the result. */

    /* If this is not NULL, the text has been through user.h. It goes into the result whole and as
     * it is, and the module's names are those that follow this prefix. */
    const char *prefix;
    bool is_callers;
} pfx_given_module;

/* `wgsl` is the code's text, with the declarations of its buffers. */
pfx_given_module pfx_code_module(const pfx_user_code *code, const char *wgsl);

typedef struct pfx_sources {
    /* The result has all that this declares or imports, by the names that it has here, and then
     * whatever those use. */
    const char *root;
    const pfx_given_module *given;
    size_t given_count;

    /* For our own translator. */
    bool marks_loops;   /* Leaves `@unroll` and `@rolled` to it. */
    bool marks_library; /* Puts `@library` before each declaration that is not the caller's. */
} pfx_sources;

/* A member of `args`, which some imported file names. */
typedef struct pfx_named_arg {
    const char *name;
    bool is_used; /* By the result. */
    struct pfx_named_arg *next;
} pfx_named_arg;

typedef struct pfx_composed {
    const char *wgsl;
    pfx_named_arg *args;
} pfx_composed;

pfx_status pfx_compose(pfx_arena *arena, const pfx_sources *sources, pfx_composed *composed);

#endif
