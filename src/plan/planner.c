/* Runs a primitive's planner, and keeps its ports, scratch and steps. */
#include "plan/planner.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Kernels index with 32 bits, and round counts up to whole tiles. */
static const uint64_t max_count = UINT32_MAX - (1U << 20);

const char *pfx_name_type(uint32_t type) {
    return pfx_type_name((pfx_type)type);
}

const char *pfx_name_op(uint32_t op) {
    return pfx_op_name((pfx_op)op);
}

void pfx_note(pfx_planner *planner, pfx_status status) {
    if (planner->status.code == PFX_OK)
        planner->status = status;
}

void pfx_set_usage(pfx_planner *planner, pfx_usage usage) {
    planner->program->usage = usage;
    planner->recipe->capacity = usage.capacity;
    pfx_port word = {.kind = PFX_PORT_VALUE, .bytes = 4, .optional = true};
    pfx_add_port(planner, PFX_ROLE_COUNT_IN, word);
    word.written = true;
    pfx_add_port(planner, PFX_ROLE_STATUS, word);
    pfx_add_support_kernel(planner);
}

uint64_t pfx_max_view_bytes(const pfx_planner *planner) {
    const pfx_limits *limits = &planner->target->granted.limits;
    uint64_t bytes = pfx_min(pfx_min(limits->binding_bytes, limits->buffer_bytes), UINT32_MAX);
    /* A binding starts at an aligned offset, which may lie well before its array. */
    return pfx_round_down(bytes, 4) - (planner->program->usage.any_offset ? PFX_ALIGNMENT : 0);
}

void pfx_add_port(pfx_planner *planner, pfx_role role, pfx_port port) {
    planner->recipe->ports[role] = port;
    if (port.kind == PFX_PORT_ARRAY)
        pfx_limit_capacity(planner, pfx_max_view_bytes(planner) / port.bytes);
}

void pfx_add_user_ports(pfx_planner *planner, const pfx_user_code *code) {
    for (uint32_t i = 0; i < PFX_USER_RESOURCES; i++) {
        const pfx_resource *resource = &code->resources[i];
        if (resource->declaration)
            pfx_add_port(planner, PFX_ROLE_PARAMS + i,
                         (pfx_port){.kind = PFX_PORT_TABLE,
                                    .bytes = resource->min_bytes,
                                    .written = resource->written});
    }
    if (code->resources[0].min_bytes > PFX_MAX_PARAMS_BYTES)
        pfx_note(planner, pfx_fail_at(code->resources[0].name,
                                      "parameters may have at most %d bytes; use var<storage>",
                                      PFX_MAX_PARAMS_BYTES));
}

void pfx_limit_capacity(pfx_planner *planner, uint64_t largest) {
    planner->recipe->largest_capacity = pfx_min(planner->recipe->largest_capacity, largest);
}

uint64_t pfx_capacity(const pfx_planner *planner) {
    return pfx_min(planner->recipe->capacity, planner->recipe->largest_capacity);
}

uint64_t pfx_max_scratch_bytes(const pfx_planner *planner) {
    enum { PADDING_BYTES = 16 * PFX_ALIGNMENT }; /* Between regions, and at either end. */
    return planner->target->granted.limits.buffer_bytes - PADDING_BYTES;
}

uint64_t pfx_max_region_bytes(const pfx_planner *planner) {
    return pfx_min(pfx_max_view_bytes(planner), pfx_max_scratch_bytes(planner) / 2);
}

pfx_place pfx_reserve_scratch(pfx_planner *planner, uint64_t bytes) {
    /* Whole quads, but for an array of words that only just fits a binding. */
    uint64_t unit = pfx_round_up(bytes, 16) > pfx_max_view_bytes(planner) ? 4 : 16;
    pfx_place place = {PFX_ROLE_SCRATCH, planner->recipe->scratch_bytes, pfx_round_up(bytes, unit)};
    planner->recipe->scratch_bytes += pfx_round_up(bytes, PFX_ALIGNMENT);
    return place;
}

pfx_status pfx_plan_monoid(pfx_planner *planner, pfx_type type, pfx_op op, const char *wgsl,
                           pfx_monoid *monoid) {
    PFX_TRY(pfx_read_monoid(planner->arena, type, op, wgsl, PFX_USER_PREFIX, monoid));
    PFX_TRY(pfx_check_monoid(planner->target, monoid));
    planner->recipe->uses_index |= monoid->uses_index;
    pfx_add_user_ports(planner, &monoid->code);
    return PFX_SUCCESS;
}

pfx_status pfx_check_monoid(const pfx_target *target, const pfx_monoid *monoid) {
    if (monoid->needs_f64 && !(target->granted.features & PFX_FEATURE_F64))
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "f64 arithmetic needs a Vulkan device with the feature f64; use f32 here");
    return PFX_SUCCESS;
}

pfx_step pfx_make_step(const pfx_builder *builder, pfx_grid grid) {
    pfx_step step = {.builder = builder, .grid = grid};
    for (uint32_t i = 0; i < builder->view_count; i++)
        step.places[i] = builder->views[i].place;
    return step;
}

pfx_step *pfx_add_step(const pfx_builder *builder, pfx_grid grid) {
    pfx_program *program = builder->planner->program;
    pfx_step *step = &program->steps[program->step_count];
    if (program->step_count < PFX_MAX_STEPS)
        program->step_count++;
    else
        pfx_note(builder->planner, pfx_fail(PFX_ERROR_LIMIT, "the plan has too many steps"));
    *step = pfx_make_step(builder, grid);
    /* A grid has two dimensions. */
    uint64_t max_groups = (uint64_t)program->max_row * program->max_row;
    uint32_t segments = builder->planner->recipe->segment_capacity;
    max_groups -= pfx_min(pfx_bound_grid(grid, segments).extra_groups, max_groups);
    uint64_t most =
        pfx_max(pfx_min(max_groups, max_count) * grid.per_group + 1, grid.from_count) - 1;
    if (grid.per_group && (grid.max_groups == 0 || grid.max_groups > max_groups) &&
        (grid.stop_count == 0 || grid.stop_count > most + 1))
        pfx_limit_capacity(builder->planner, most);
    return step;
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

/* Comes after the kernels, which may follow the largest capacity but must not follow a stride. */
static void limit_by_rows(pfx_planner *planner) {
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++) {
        const pfx_port *port = &planner->recipe->ports[role];
        if (port->rows.length)
            pfx_limit_capacity(planner, pfx_port_count(port, pfx_max_view_bytes(planner)));
    }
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
    recipe->largest_capacity = max_count;

    pfx_arena arena = {0};
    pfx_planner planner = {target, recipe, program, &arena, PFX_SUCCESS};
    pfx_note(&planner, primitive->plan(&planner, desc));
    limit_by_rows(&planner);
    pfx_arena_release(&arena);
    if (arena.failed || recipe->arena.failed)
        return PFX_NO_MEMORY;
    PFX_TRY(planner.status);

    if (recipe->capacity > recipe->largest_capacity)
        return pfx_fail(PFX_ERROR_LIMIT,
                        "a capacity of %" PRIu64 " is too large: on this device the largest for "
                        "this %s is %" PRIu64,
                        recipe->capacity, recipe->name, recipe->largest_capacity);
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
    pfx_recipe *made = calloc(1, sizeof *made);
    if (!made)
        return PFX_NO_MEMORY;
    pfx_status status = plan(target, primitive, desc, made);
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
