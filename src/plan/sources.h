/* Gives the caller's WGSL one meaning, or one refusal, whichever compiler the device has. */
#ifndef PFX_PLAN_SOURCES_H
#define PFX_PLAN_SOURCES_H

#include "plan/plan.h"

/* Checks the text alone, so that an error has the caller's line and column. NULL passes. */
pfx_status pfx_check_callers_wgsl(const pfx_target *target, const char *wgsl);

/* The same for each text in a descriptor. Says whether there was one. */
pfx_status pfx_check_descriptor_wgsl(const pfx_target *target, const pfx_primitive *primitive,
                                     const void *desc, bool *found);

/* Rewrites a composed text for naga and Tint, if it holds the caller's code or the device would get
 * even the library's wrong. `prefix` and `entry` are as in glsl/glsl.h. */
pfx_status pfx_make_portable(pfx_arena *arena, const pfx_target *target, const char *prefix,
                             const char *entry, bool has_callers_wgsl, const char **wgsl);

#endif
