/* Keeps a plan's steps. */
#include "plan/planner.h"

#include <string.h>

pfx_step pfx_make_step(const pfx_builder *builder, pfx_grid grid) {
    pfx_step step = {.builder = builder, .grid = grid};
    for (uint32_t i = 0; i < builder->view_count; i++)
        step.places[i] = builder->views[i].place;
    return step;
}

/* A grid has two dimensions. */
static void limit_by_grid(pfx_planner *planner, pfx_grid grid) {
    uint64_t max_groups = (uint64_t)planner->program->max_row * planner->program->max_row;
    uint32_t segments = planner->recipe->segment_capacity;
    max_groups -= pfx_min(pfx_bound_grid(grid, segments).extra_groups, max_groups);
    uint64_t most =
        pfx_max(pfx_min(max_groups, PFX_MAX_COUNT) * grid.per_group + 1, grid.from_count) - 1;
    if (grid.per_group && (grid.max_groups == 0 || grid.max_groups > max_groups) &&
        (grid.stop_count == 0 || grid.stop_count > most + 1))
        pfx_limit_capacity(planner, most);
}

pfx_step *pfx_append_step(pfx_step made) {
    pfx_planner *planner = made.builder->planner;
    pfx_program *program = planner->program;
    pfx_step *step = &program->steps[program->step_count];
    if (program->step_count < PFX_MAX_STEPS)
        program->step_count++;
    else
        pfx_note(planner, pfx_fail(PFX_ERROR_LIMIT, "the plan has too many steps"));
    *step = made;
    limit_by_grid(planner, made.grid);
    return step;
}

pfx_step *pfx_add_step(const pfx_builder *builder, pfx_grid grid) {
    return pfx_append_step(pfx_make_step(builder, grid));
}

void pfx_set_arg(pfx_step *step, const char *name, uint32_t value) {
    for (uint32_t i = 0; i < step->builder->arg_count; i++)
        if (strcmp(step->builder->arg_names[i], name) == 0)
            step->args[i] = value;
}

void pfx_attach(pfx_step *step, const char *view, pfx_place place) {
    for (uint32_t i = 0; i < step->builder->view_count; i++)
        if (strcmp(step->builder->views[i].name, view) == 0)
            step->places[i] = place;
}
