#include "core/plan/form.h"
#include "core/plan/parts.h"
#include "core/plan/program.h"

uint32_t pfx_grid_groups(pfx_grid grid, uint64_t count) {
    uint64_t groups = grid.per_group ? pfx_divide_up(count, grid.per_group) : grid.max_groups;
    return pfx_max(grid.max_groups ? pfx_min(groups, grid.max_groups) : groups, 1) +
           grid.extra_groups;
}

pfx_grid pfx_bound_grid(pfx_grid grid, uint64_t second_extent) {
    if (grid.second_per_group)
        grid.extra_groups = pfx_divide_up(second_extent, grid.second_per_group);
    if (grid.from_second && second_extent >= grid.from_second)
        grid.from_count = 0;
    return grid;
}

void pfx_set_arg(pfx_step *step, const char *name, uint32_t value) {
    const pfx_form *form = step->form;
    for (uint32_t i = 1; form && i < form->name_count; i++) {
        if (!pfx_same_name(form->names[i], name))
            continue;
        if (i < form->arg_count) {
            step->args[i] = value;
            step->unset_args &= ~(1U << i);
        }
        return;
    }
    step->unknown_name = name;
}

void pfx_attach(pfx_step *step, const char *view, pfx_place place) {
    for (uint32_t i = 0; step->form && i < step->form->view_count; i++) {
        if (pfx_same_name(step->form->views[i].name, view)) {
            if (step->form->views[i].kind != PFX_VIEW_ABSENT)
                step->places[i] = place;
            return;
        }
    }
    step->unknown_name = view;
}

uint64_t pfx_max_groups(const pfx_planner *planner) {
    return pfx_min((uint64_t)planner->program->max_row * planner->program->max_row, UINT32_MAX);
}

static void limit_by_grid(pfx_planner *planner, pfx_grid grid) {
    uint64_t max_groups = pfx_max_groups(planner);
    max_groups -=
        pfx_min(pfx_bound_grid(grid, pfx_extent_capacity(planner, 1)).extra_groups, max_groups);
    uint64_t most =
        pfx_max(pfx_min(max_groups, PFX_MAX_COUNT) * grid.per_group + 1, grid.from_count) - 1;
    if (grid.per_group && (grid.max_groups == 0 || grid.max_groups > max_groups) &&
        (grid.stop_count == 0 || grid.stop_count > most + 1))
        pfx_limit_capacity(planner, most);
}

static bool is_complete(pfx_planner *planner, const pfx_step *step) {
    if (step->form && step->unknown_name)
        pfx_note(planner, pfx_fail(PFX_ERROR_ARGUMENT, "the kernel '%s' has no arg or view '%s'",
                                   step->form->kernel.label, step->unknown_name));
    if (step->form && step->unset_args)
        pfx_note(planner,
                 pfx_fail(PFX_ERROR_ARGUMENT, "the kernel '%s' needs the arg '%s'",
                          step->form->kernel.label, step->form->names[pfx_log2(step->unset_args)]));
    return step->form && planner->status->code == PFX_OK;
}

void pfx_add_step(pfx_planner *planner, const pfx_step *step, pfx_grid grid) {
    pfx_program *program = planner->program;
    /* A part is in place or not from the start. */
    pfx_condition ruled_out = planner->usage.in_place ? PFX_IF_APART : PFX_IF_IN_PLACE;
    if (!is_complete(planner, step) || (planner->wiring && step->condition == ruled_out))
        return;
    limit_by_grid(planner, grid);
    if (pfx_bound_grid(grid, pfx_extent_capacity(planner, 1)).from_count > pfx_capacity(planner))
        return;

    pfx_step *added = pfx_arena_copy(&program->arena, step, sizeof *step);
    if (!added)
        return;
    added->grid = grid;
    added->stage = planner->stage;
    if (planner->wiring) {
        added->condition = planner->wiring->condition;
        for (uint32_t i = 0; i < PFX_MAX_VIEWS; i++)
            added->places[i] = pfx_follow_wiring(planner, added->places[i]);
    }
    *program->steps_end = added;
    program->steps_end = &added->next;
    program->step_count++;
}

bool pfx_count_in_steps(pfx_planner *planner) {
    if (!planner->wiring)
        planner->program->counts_in_steps = true;
    return !planner->wiring;
}
