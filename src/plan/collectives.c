/* Composes the collectives. Our kernels use only the workgroup layer; the caller's get both. */
#include "plan/planner.h"
#include "plan/sources.h"
#include "shader/parts.h"
#include "shader/rewrite.h"

#include <string.h>

static bool has_subgroups(const pfx_target *target) {
    return target->granted.features & PFX_FEATURE_SUBGROUPS;
}

/* Balances the workgroup scan's two serial folds at the usual sizes. */
enum { TEAM = 16 };

static const char *lane_directives(const pfx_target *target) {
    /* The subgroup collectives are right for any set of active lanes. */
    return has_subgroups(target) && target->dialect == PFX_DIALECT_TINT
               ? "enable subgroups;\ndiagnostic(off, subgroup_uniformity);\n"
               : "";
}

void pfx_add_collectives(pfx_builder *builder) {
    pfx_define(builder, "TEAM", TEAM);
    pfx_add_part(builder, "collectives/workgroup");
}

uint32_t pfx_collectives_bytes(uint32_t threads, uint32_t value_bytes) {
    return pfx_round_up(pfx_divide_up(threads, TEAM) * (TEAM + 1) * value_bytes, 16) +
           pfx_round_up(value_bytes, 16);
}

static pfx_status check_prefix(const char *prefix) {
    static const char characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    size_t length = strlen(prefix);
    if (length == 0 || length > 64 || strspn(prefix, characters) != length ||
        strchr("0123456789", prefix[0]) || strstr(prefix, "__") || strncmp(prefix, "gl_", 3) == 0)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "a prefix is 1 to 64 letters, digits and single underscores, and starts "
                        "with neither a digit nor 'gl_'");
    return PFX_SUCCESS;
}

static pfx_status check_fit(const pfx_target *target, const pfx_monoid *monoid, uint32_t threads) {
    const pfx_limits *limits = &target->granted.limits;
    if (threads == 0)
        return pfx_fail(PFX_ERROR_ARGUMENT, "set 'workgroup_size' to that of your kernel");
    uint32_t largest = limits->workgroup_threads;
    while (pfx_collectives_bytes(largest, monoid->layout.value.bytes) > limits->workgroup_bytes)
        largest--;
    if (threads > largest)
        return pfx_fail(PFX_ERROR_LIMIT,
                        "a workgroup size of %u is too large: on this device the largest for this "
                        "monoid is %u",
                        threads, largest);
    for (uint32_t i = 0; i < PFX_USER_RESOURCES; i++)
        if (monoid->code.resources[i].declaration)
            return pfx_fail_at(monoid->code.resources[i].name,
                               "collectives bind no buffers; read this one in your own kernel");
    return PFX_SUCCESS;
}

pfx_status pfx_compose_collectives(pfx_arena *arena, const pfx_target *target,
                                   const pfx_collectives_desc *desc, const char **wgsl) {
    const char *prefix = pfx_collectives_prefix(desc);
    PFX_TRY(pfx_check_callers_wgsl(target, desc->wgsl));
    PFX_TRY(check_prefix(prefix));
    pfx_monoid monoid;
    pfx_monoid_source source = {.wgsl = desc->wgsl,
                                .type = desc->type,
                                .op = desc->op,
                                .has_f64 = target->granted.features & PFX_FEATURE_F64,
                                .plain_products = true};
    PFX_TRY(pfx_read_monoid(arena, source, PFX_USER_PREFIX, &monoid));
    PFX_TRY(check_fit(target, &monoid, desc->workgroup_size));

    const char *body = pfx_format(
        arena, "const THREADS = %uu;\nconst TEAM = %du;\nconst MAX_LANES = %uu;\n%s%s%s%s%s",
        desc->workgroup_size, TEAM, target->granted.subgroup_max,
        pfx_text_string(&monoid.code.text), pfx_part_wgsl("operators/user"),
        pfx_part_wgsl("collectives/thread"),
        pfx_part_wgsl(has_subgroups(target) ? "collectives/subgroup" : "collectives/no_subgroup"),
        pfx_part_wgsl("collectives/workgroup"));
    pfx_status status = pfx_unroll(arena, body, PFX_UNROLL_IN_TEXT, &body);
    if (status.code == PFX_OK)
        status = pfx_prefix_names(arena, body, prefix, &body);
    if (status.code == PFX_OK && !arena->failed && desc->language == PFX_WGSL)
        status = pfx_make_portable(arena, target, prefix, pfx_format(arena, "%sjoin", prefix),
                                   desc->wgsl != NULL, &body);
    *wgsl = pfx_format(arena, "%s%s%s", lane_directives(target), monoid.code.directives, body);
    return arena->failed ? PFX_NO_MEMORY : status;
}

pfx_status pfx_compose_probe(pfx_arena *arena, const pfx_target *target, pfx_shader_desc *probe) {
    probe->workgroup_size = 128; /* Fills subgroups of any width, and every device allows it. */
    probe->wgsl = pfx_format(
        arena, "%sconst THREADS = %uu;\nconst MIN_WIDTH = %uu;\nconst MAX_WIDTH = %uu;\n%s",
        lane_directives(target), probe->workgroup_size, target->granted.subgroup_min,
        target->granted.subgroup_max, pfx_part_wgsl("support/probe"));
    return arena->failed ? PFX_NO_MEMORY : PFX_SUCCESS;
}
