/* Checks the caller's buffers against a recipe's ports. */
#ifndef PFX_CORE_PLAN_RANGES_H
#define PFX_CORE_PLAN_RANGES_H

#include "core/plan/program.h"

typedef struct pfx_ranges {
    /* By home, cut to what a job can touch. In place, only the output has the range. */
    pfx_range of[PFX_HOME_END];
    uint64_t extents[PFX_MAX_EXTENTS]; /* The first is the largest count. */
    bool in_place;
} pfx_ranges;

pfx_status pfx_check_ranges(const pfx_program *program, const pfx_buffers *buffers,
                            pfx_ranges *ranges);

static inline bool pfx_is_broadcast(const pfx_port *port, uint64_t bytes) {
    return port->broadcasts && bytes == port->bytes;
}

/* Input values may overlap an output, because the schedule can copy them out of harm's way. */
static inline bool pfx_may_lie_anywhere(const pfx_port *port) {
    return !port->written && (port->kind == PFX_PORT_VALUE || port->broadcasts);
}

bool pfx_ranges_overlap(pfx_range a, pfx_range b);
bool pfx_role_is_written(const pfx_recipe *recipe, pfx_role role);

/* Of a step's stage. */
static inline uint64_t pfx_step_extent(const pfx_program *program, const pfx_ranges *ranges,
                                       const pfx_step *step, uint32_t extent) {
    return ranges->extents[program->stages[step->stage].extents[extent]];
}

bool pfx_step_runs(const pfx_program *program, const pfx_ranges *ranges, const pfx_step *step);

#endif
