/* Runs a primitive's planner, and makes a recipe of what it declared. */
#include "plan/planner.h"

#include "plan/sources.h"

#include <inttypes.h>
#include <stdlib.h>

/* Comes after the kernels, which may follow the largest capacity but must not follow a stride.
 * Gives the cause, if gaps between rows are what limits the capacity. */
static const char *limit_by_rows(pfx_planner *planner) {
    uint64_t without_gaps = planner->recipe->largest_capacity;
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++) {
        const pfx_port *port = &planner->recipe->ports[role];
        if (port->rows.length)
            pfx_limit_capacity(planner, pfx_port_count(port, pfx_max_view_bytes(planner)));
    }
    return planner->recipe->largest_capacity < without_gaps ? ", with these strides," : "";
}

/* Vulkan's kernels need nothing, since the same translator prints their GLSL. */
static pfx_status make_portable(const pfx_target *target, bool has_callers_wgsl,
                                pfx_recipe *recipe) {
    for (uint32_t i = 0; i < recipe->kernel_count && target->dialect != PFX_DIALECT_GLSL; i++)
        PFX_TRY(pfx_make_portable(&recipe->arena, target, "", "main", has_callers_wgsl,
                                  &recipe->kernels[i].wgsl));
    return PFX_SUCCESS;
}

static pfx_status plan(const pfx_target *target, const pfx_primitive *primitive, const void *desc,
                       pfx_recipe *recipe) {
    pfx_program *program = pfx_arena_alloc(&recipe->arena, sizeof *program);
    if (!program)
        return PFX_NO_MEMORY;
    program->target = *target;
    program->target.tuning = NULL;
    program->max_row = pfx_min(target->granted.limits.workgroups, pfx_tuned(target, "grid.limit"));
    recipe->name = primitive->name;
    recipe->program = program;
    recipe->largest_capacity = PFX_MAX_COUNT;

    pfx_arena arena = {0};
    pfx_planner planner = {target, recipe, program, &arena, PFX_SUCCESS};
    pfx_note(&planner, primitive->plan(&planner, desc));
    const char *cause = limit_by_rows(&planner);
    pfx_arena_release(&arena);
    if (arena.failed || recipe->arena.failed)
        return PFX_NO_MEMORY;
    PFX_TRY(planner.status);

    if (recipe->capacity > recipe->largest_capacity)
        return pfx_fail(PFX_ERROR_LIMIT,
                        "a capacity of %" PRIu64 " is too large: on this device the largest for "
                        "this %s%s is %" PRIu64,
                        recipe->capacity, recipe->name, cause, recipe->largest_capacity);
    /* Room to align the start, and to keep the next range's binding clear of the end. */
    if (program->usage.any_offset && recipe->scratch_bytes)
        recipe->scratch_bytes += 2ULL * PFX_ALIGNMENT;
    return PFX_SUCCESS;
}

pfx_status pfx_make_recipe(const pfx_target *target, const pfx_primitive *primitive,
                           const void *desc, pfx_recipe **recipe) {
    *recipe = NULL;
    if (!desc)
        return pfx_fail(PFX_ERROR_ARGUMENT, "the %s's descriptor is NULL", primitive->name);
    PFX_TRY(pfx_check_tuning(target));
    /* A whole shader goes to the compiler as it is. */
    bool is_composed = primitive != &pfx_shader_primitive, has_callers_wgsl = false;
    if (is_composed)
        PFX_TRY(pfx_check_descriptor_wgsl(target, primitive, desc, &has_callers_wgsl));
    pfx_recipe *made = calloc(1, sizeof *made);
    if (!made)
        return PFX_NO_MEMORY;
    pfx_status status = plan(target, primitive, desc, made);
    if (status.code == PFX_OK && is_composed)
        status = make_portable(target, has_callers_wgsl, made);
    if (status.code == PFX_OK)
        *recipe = made;
    else
        pfx_free_recipe(made);
    return status;
}

void pfx_free_recipe(pfx_recipe *recipe) {
    if (recipe)
        pfx_arena_release(&recipe->arena);
    free(recipe);
}
