/* The caller's own WGSL, made safe to join with our own. */
#ifndef PFX_SHADER_USER_H
#define PFX_SHADER_USER_H

#include "core/wgsl/shape.h"

#include <prefixa/job.h>

/* These start the caller's module-scope names in a kernel. Without the underscore, they are what
 * our files call its module. */
#define PFX_USER_PREFIX "user_"
#define PFX_CLASSIFIER_PREFIX "classifier_" /* Where it comes apart from the monoid. */

/* The parameter struct, then the extra buffers. */
enum { PFX_USER_RESOURCES = 1 + PFX_MAX_EXTRAS };

typedef struct pfx_resource {
    const char *declaration; /* From `var` on. NULL if the caller declared none. */
    const pfx_token *name;
    uint32_t min_bytes;
    bool written;
} pfx_resource;

typedef struct pfx_user_code {
    pfx_outline outline;
    const char *prefix;     /* Now starts each of its module-scope names. */
    const char *directives; /* These must open a shader. */
    pfx_resource resources[PFX_USER_RESOURCES];
    pfx_text text; /* All the rest. */

    /* Set by whoever reads it. */
    uint64_t id;         /* See pfx_code_request. */
    bool is_callers;     /* And not a monoid of the library's own. */
    const char *origin;  /* For readers of a kernel. */
    const char *imports; /* For the kernel's root, which gives `text` these names unprefixed. */
    const char
        *companion; /* WGSL for the module `plan`, where no name of the caller's can clash. */
} pfx_user_code;

/* Reads no further than the limit. */
pfx_status pfx_check_source_length(const char *wgsl);

pfx_status pfx_read_user_code(pfx_arena *arena, const char *wgsl, const char *prefix,
                              pfx_user_code *code);

/* What the library expects of one function. A NULL shape accepts any type, and receives it. */
typedef struct pfx_signature {
    const char *name;
    const char *usage; /* For messages: "fn identity() -> T". */
    uint32_t parameter_count;
    const pfx_shape *parameters[3];
    const pfx_shape *result;
    bool optional;
    bool may_write; /* To the caller's buffers, being called once for each result. */

    /* Filled in. */
    const pfx_token *found; /* Its name, or NULL if an optional function is absent. */
    const char *parameter_types[3], *result_type;
    bool uses_parameter[3];
    bool gives_nothing;
} pfx_signature;

/* Two functions have short forms: `fn lift(index: u32)`, and a `finish` with no result. The code
 * gains the whole form, with a u32 for what was left out. */
pfx_status pfx_match_function(pfx_user_code *code, pfx_signature *signature);

/* The shape of a built-in type such as "u32". */
pfx_status pfx_plain_shape(pfx_arena *arena, const char *type, const pfx_shape **shape);

#endif
