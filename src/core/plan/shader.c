/* Plans a kernel that comes whole from the caller, such as the probe of subgroups. */
#include "core/plan/shader.h"

#include "core/composer/compose.h"
#include "core/plan/declare.h"
#include "core/plan/form.h"
#include "core/plan/program.h"

static pfx_status make_form(pfx_arena *arena, const void *descriptor, uint64_t id, void *form) {
    const pfx_shader_desc *desc = descriptor;
    *(pfx_form *)form = (pfx_form){.kernel = {"shader", pfx_arena_string(arena, desc->wgsl), id,
                                              desc->workgroup_size, .binding_count = 2,
                                              .bindings = {PFX_BINDING_READ, PFX_BINDING_WRITE}},
                                   .is_foreign = true,
                                   .view_count = 2,
                                   .views = {{"in", PFX_VIEW_DECLARED, 0, PFX_NO_ARG},
                                             {"out", PFX_VIEW_DECLARED, 1, PFX_NO_ARG}},
                                   .bound_args = {PFX_NO_ARG, PFX_NO_ARG, PFX_NO_ARG}};
    return PFX_SUCCESS;
}

static pfx_status plan_shader(pfx_planner *planner, const void *descriptor) {
    const pfx_shader_desc *desc = descriptor;
    if (!desc->wgsl || desc->workgroup_size == 0 ||
        desc->workgroup_size > planner->target->granted.limits.workgroup_threads)
        return pfx_fail(PFX_ERROR_ARGUMENT, "a shader needs its text, and 1 to %u invocations",
                        planner->target->granted.limits.workgroup_threads);
    pfx_fix_extent(planner, 0, pfx_min(planner->program->max_row, INT32_MAX));
    pfx_size_port(planner, PFX_ROLE_IN, 0);
    pfx_size_port(planner, PFX_ROLE_OUT, 0);

    pfx_request request = {make_form, desc, sizeof(pfx_form),
                           .keys = {{&desc->workgroup_size, sizeof desc->workgroup_size},
                                    {desc->wgsl, strlen(desc->wgsl)}}};
    pfx_step step = pfx_use_form(planner, &request, (pfx_place[]){PFX_AT(IN), PFX_AT(OUT)}, 2);
    pfx_add_step(planner, &step, (pfx_grid){.per_group = 1, .from_count = 1});
    return PFX_SUCCESS;
}

static const pfx_extent extents[] = {{.name = "workgroups"}, {0}};
static const pfx_port ports[] = {{PFX_ROLE_IN, PFX_PORT_TABLE, .optional = true},
                                 {PFX_ROLE_OUT, PFX_PORT_TABLE, .written = true},
                                 {0}};

#define OPTIONS(X) X(wgsl) X(workgroup_size)
PFX_DECLARATION(shader, pfx_shader_desc, OPTIONS, extents, ports, .plan = plan_shader);

const pfx_primitive *pfx_shader_primitive(void) {
    return &pfx_shader_declaration;
}

const char *pfx_subgroup_directives(const pfx_target *target) {
    /* Our subgroup code is right for any set of active lanes. */
    return target->granted.features & PFX_FEATURE_SUBGROUPS && target->dialect == PFX_DIALECT_TINT
               ? "enable subgroups;\ndiagnostic(off, subgroup_uniformity);\n"
               : "";
}

pfx_status pfx_compose_probe(const pfx_target *target, pfx_shader_desc *probe) {
    PFX_NEED(target);
    PFX_NEED(probe);
    /* It fills subgroups of any width, and every device allows it. */
    *probe = (pfx_shader_desc){.workgroup_size = 128};
    pfx_arena arena = {0};
    pfx_given_module plan = {
        "plan",
        pfx_format(&arena, "const THREADS = %uu; const MIN_WIDTH = %uu; const MAX_WIDTH = %uu;",
                   probe->workgroup_size, target->granted.subgroup_min,
                   target->granted.subgroup_max),
        .origin = "the plan"};
    pfx_composed composed;
    pfx_status status = pfx_compose(
        &arena, &(pfx_sources){.root = "import kernel::probe::main;", &plan, 1}, &composed);
    const char *wgsl = pfx_format(&arena, "%s%s", pfx_subgroup_directives(target), composed.wgsl);
    if (status.code == PFX_OK && (arena.failed || !(probe->wgsl = pfx_copy_string(wgsl))))
        status = PFX_NO_MEMORY;
    pfx_arena_release(&arena);
    return status;
}

void pfx_free(void *memory) {
    free(memory);
}
