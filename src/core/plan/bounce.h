/* Decides where the kernels of a job find each role.
 *
 * That is nearly always the caller's range. But a binding starts at an aligned offset, WebGPU lets
 * no two writable bindings overlap, and it lets no dispatch bind one buffer both ways. A role that
 * cannot be bound where it lies is copied through a bounce buffer of the job's. */
#ifndef PFX_CORE_PLAN_BOUNCE_H
#define PFX_CORE_PLAN_BOUNCE_H

#include "core/plan/ranges.h"

pfx_status pfx_find_bounces(const pfx_program *program, const pfx_ranges *ranges,
                            bool bounces[PFX_HOME_END]);

/* The part of a home's range that a place stands for. */
pfx_range pfx_place_range(const pfx_program *program, pfx_range home, pfx_place place);

/* Moves the start back to where a binding may start. */
pfx_range pfx_binding_window(const pfx_program *program, pfx_range range);

#endif
