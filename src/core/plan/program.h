/* What a recipe keeps for binding, beyond its public part. */
#ifndef PFX_CORE_PLAN_PROGRAM_H
#define PFX_CORE_PLAN_PROGRAM_H

#include "core/plan/step.h"

enum { PFX_MAX_STAGES = 8, PFX_GPU_EXTENTS = 2 };

/* The steps of a stage share their extents. The first stage has the primitive's own, and a part
 * that has others starts another. */
typedef struct pfx_stage {
    uint32_t extents[PFX_MAX_EXTENTS];    /* Which of the recipe's. */
    pfx_place read_from[PFX_GPU_EXTENTS]; /* Words on the GPU that lower them. */
} pfx_stage;

typedef struct pfx_constant_home {
    pfx_bytes contents;
    pfx_role role; /* If it only stands in for a buffer that the caller may bind. */
} pfx_constant_home;

typedef struct pfx_program {
    pfx_recipe recipe;
    pfx_target target;
    pfx_usage usage;
    uint32_t max_row; /* Workgroups in one dimension. */

    uint32_t persistent_bytes, persistent_from_count;
    uint32_t constant_count;
    pfx_constant_home constants[PFX_HOME_END - PFX_HOME_CONSTANTS];

    bool counts_in_steps; /* See pfx_count_in_steps. */
    uint32_t stage_count;
    pfx_stage stages[PFX_MAX_STAGES];
    uint32_t step_count;
    pfx_step *steps, **steps_end;
    pfx_step support; /* Of kernel::support. It has no form in a foreign shader's recipe. */

    pfx_port unused_port; /* Takes what a planner sets on a port that is left out. */
    struct pfx_held_memo *held;
    pfx_arena arena;
} pfx_program;

static inline const pfx_program *pfx_program_of(const pfx_recipe *recipe) {
    return (const pfx_program *)recipe;
}

/* An unused one for the homes that are no role's. */
static inline const pfx_port *pfx_port_at(const pfx_program *program, uint32_t home) {
    return &program->recipe.ports[home < PFX_ROLE_END ? home : PFX_ROLE_NONE];
}

/* Adds the ports that need no planner, runs the planner, and checks that it sized the others. */
void pfx_run_planner(pfx_planner *planner);

/* What a part's role is in the whole. Other places stay as they are. */
pfx_place pfx_follow_wiring(const pfx_planner *planner, pfx_place place);

/* Checks, or reserves, what a part's port is wired to. */
void pfx_wire_port(pfx_planner *planner, const pfx_port *port);

#endif
