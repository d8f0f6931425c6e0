/* Runs a primitive's planner, and makes a recipe of what it declared. */
#include "core/plan/options.h"
#include "core/plan/support.h"

#include <inttypes.h>

struct pfx_held_memo {
    pfx_memo *memo;
    struct pfx_held_memo *next;
};

pfx_status pfx_remember(pfx_planner *planner, const pfx_request *request, const void **value) {
    pfx_program *program = planner->program;
    struct pfx_held_memo *held = pfx_arena_alloc(&program->arena, sizeof *held);
    if (!held)
        return PFX_NO_MEMORY;
    PFX_TRY(pfx_recall(planner->core, request, &held->memo));
    held->next = program->held;
    program->held = held;
    *value = held->memo->value;
    return PFX_SUCCESS;
}

static uint64_t asked(const pfx_planner *planner, const char *option) {
    return pfx_option_number(planner->primitive, option, planner->desc);
}

static void begin_extents(pfx_planner *planner) {
    pfx_program *program = planner->program;
    pfx_recipe *recipe = &program->recipe;
    pfx_stage *stage = &program->stages[program->stage_count++];
    for (uint32_t i = 0; i < PFX_MAX_EXTENTS; i++) {
        stage->extents[i] = i;
        recipe->largest[i] = PFX_MAX_COUNT;
    }
    for (uint32_t i = 0; planner->primitive->extents[i].name; i++) {
        const pfx_extent *extent = &planner->primitive->extents[i];
        recipe->capacities[i] = asked(planner, extent->option);
        if (extent->measured_by && recipe->capacities[i] == 0)
            recipe->capacities[i] = recipe->capacities[0];
        if (i < PFX_GPU_EXTENTS)
            stage->read_from[i].home = extent->read_from;
    }
}

/* An extent that is measured by an array that was left out is not read either. */
static void add_common_ports(pfx_planner *planner) {
    pfx_port word = {PFX_ROLE_STATUS, PFX_PORT_VALUE, .written = true, .optional = true,
                     .bytes = 4};
    pfx_add_port(planner, word);
    if (pfx_has_port(planner, PFX_ROLE_COUNT_OUT))
        pfx_add_port(planner, (pfx_port){PFX_ROLE_DISPATCH_OUT, PFX_PORT_VALUE, .written = true,
                                         .optional = true, .bytes = sizeof(uint32_t[3])});
    word.written = false;
    for (const pfx_extent *extent = planner->primitive->extents; extent->name; extent++) {
        word.role = extent->read_from;
        if (word.role && (!extent->measured_by || pfx_has_port(planner, extent->measured_by)))
            pfx_add_port(planner, word);
    }
}

/* Comes after the kernels, which may follow the largest capacity but must not follow a stride or
 * another extent. Gives the cause, if one of those is what limits the count. */
static const char *limit_by_ports(pfx_planner *planner) {
    pfx_recipe *recipe = &planner->program->recipe;
    const char *cause = "";
    for (const pfx_port *port = recipe->ports; port < recipe->ports + PFX_ROLE_END; port++) {
        if (!(port->extents & 1) || (!port->rows.length && port->extents == 1))
            continue;
        uint64_t most = pfx_port_extent(port, pfx_max_view_bytes(planner), 0, recipe->capacities);
        if (most < recipe->largest[0])
            cause = port->rows.length ? ", with these strides," : ", beside its other input,";
        pfx_limit_capacity(planner, most);
    }
    return cause;
}

static pfx_status check_extents(pfx_planner *planner) {
    pfx_recipe *recipe = &planner->program->recipe;
    const pfx_primitive *primitive = planner->primitive;
    for (uint32_t i = 1; primitive->extents[i].name; i++) {
        const pfx_extent *extent = &primitive->extents[i];
        if (extent->measured_by && !asked(planner, extent->option))
            recipe->capacities[i] =
                pfx_has_port(planner, extent->measured_by) ? pfx_extent_capacity(planner, i) : 0;
        if (recipe->capacities[i] > recipe->largest[i])
            return pfx_fail(PFX_ERROR_LIMIT,
                            "%" PRIu64 " %s are too many: on this device the most for this %s is "
                            "%" PRIu64,
                            recipe->capacities[i], extent->name, primitive->name,
                            recipe->largest[i]);
    }
    const char *cause = limit_by_ports(planner);
    if (recipe->capacities[0] > recipe->largest[0])
        return pfx_fail(PFX_ERROR_LIMIT,
                        "a capacity of %" PRIu64 " is too large: on this device the largest for "
                        "this %s%s is %" PRIu64,
                        recipe->capacities[0], primitive->name, cause, recipe->largest[0]);
    return PFX_SUCCESS;
}

static pfx_status plan(pfx_planner *planner) {
    pfx_program *program = planner->program;
    pfx_recipe *recipe = &program->recipe;
    recipe->primitive = planner->primitive;
    program->target = *planner->target;
    program->usage = planner->usage = (pfx_usage){
        asked(planner, "in_place"), asked(planner, "any_offset"), asked(planner, "shared_buffer")};
    program->max_row =
        pfx_min(planner->target->granted.limits.workgroups, planner->tuning->grid_limit);
    program->persistent_from_count = UINT32_MAX;
    program->steps_end = &program->steps;
    begin_extents(planner);

    bool is_foreign = planner->primitive == pfx_shader_primitive();
    if (!is_foreign)
        pfx_add_support_kernel(planner);
    pfx_run_planner(planner);
    if (!is_foreign)
        add_common_ports(planner);
    if (program->arena.failed)
        return PFX_NO_MEMORY;
    if (planner->status->code != PFX_OK)
        return *planner->status;
    PFX_TRY(check_extents(planner));

    /* Room to align the start, and to keep the next range's binding clear of the end. */
    if (program->usage.any_offset && recipe->scratch_bytes)
        recipe->scratch_bytes += 2ULL * PFX_ALIGNMENT;
    if (recipe->scratch_bytes > planner->target->granted.limits.buffer_bytes)
        return pfx_fail(PFX_ERROR_LIMIT,
                        "this %s needs %" PRIu64 " bytes of scratch, which no buffer holds; lower "
                        "its capacity",
                        recipe->primitive->name, recipe->scratch_bytes);
    return PFX_SUCCESS;
}

pfx_status pfx_make_recipe(pfx_core *core, const pfx_primitive *primitive, const void *desc,
                           pfx_recipe **recipe) {
    PFX_NEED(recipe);
    *recipe = NULL;
    PFX_NEED(core);
    PFX_NEED(primitive);
    PFX_NEED(desc);
    pfx_program *program = calloc(1, sizeof *program);
    if (!program)
        return PFX_NO_MEMORY;
    pfx_status first_failure = PFX_SUCCESS;
    pfx_status status = plan(&(pfx_planner){.target = &core->target,
                                            .tuning = &core->tuning,
                                            .ports = program->recipe.ports,
                                            .core = core,
                                            .program = program,
                                            .status = &first_failure,
                                            .primitive = primitive,
                                            .desc = desc});
    if (status.code == PFX_OK)
        *recipe = &program->recipe;
    else
        pfx_free_recipe(&program->recipe);
    return status;
}

void pfx_free_recipe(pfx_recipe *recipe) {
    pfx_program *program = (pfx_program *)recipe;
    if (!program)
        return;
    for (struct pfx_held_memo *held = program->held; held; held = held->next)
        pfx_release_memo(held->memo);
    pfx_arena_release(&program->arena);
    free(program);
}
