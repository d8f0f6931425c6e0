/* Gives the caller's WGSL one meaning, or one refusal, whichever compiler the device has. */
#ifndef PFX_CORE_PLAN_SOURCES_H
#define PFX_CORE_PLAN_SOURCES_H

#include "core/plan/planner.h"

/* Checks the text alone, so that an error has the caller's line and column. NULL passes. */
pfx_status pfx_check_callers_wgsl(const pfx_target *target, const char *wgsl);

/* A block's way of reading the caller's WGSL, such as a monoid or a predicate. */
typedef struct pfx_code_request {
    pfx_status (*make)(pfx_arena *arena, const struct pfx_code_request *request, void *value);
    size_t value_bytes;
    const char *wgsl;  /* May be NULL. `make` gets a copy that has been checked. */
    pfx_bytes options; /* All else that the value depends on, with no padding. */

    /* Set for `make`. */
    const pfx_target *target;
    uint64_t id; /* For each pfx_user_code in the value. */
} pfx_code_request;

/* Reads it, unless the core remembers doing so. */
pfx_status pfx_remember_code(pfx_planner *planner, pfx_code_request request, const void **value);

/* Whether a composed text must go through pfx_make_portable: on WebGPU, if it holds the caller's
 * code, or if the device would get even the library's wrong. */
bool pfx_needs_rewriting(const pfx_target *target, bool has_callers_wgsl);

/* Rewrites a text that has the composer's marks for naga and Tint. `prefix` and `entry` are as in
 * translator/translate.h. */
pfx_status pfx_make_portable(pfx_arena *arena, const pfx_target *target, const char *prefix,
                             const char *entry, const char **wgsl);

#endif
