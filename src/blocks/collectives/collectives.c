#include "blocks/collectives/collectives.h"

#include "blocks/monoid/monoid.h"
#include "core/composer/compose.h"
#include "core/composer/files.h"
#include "core/plan/shader.h"
#include "core/plan/sources.h"
#include "core/wgsl/rewrite.h"

/* Balances the workgroup scan's two serial folds at the usual sizes. */
enum { TEAM = 16 };

void pfx_add_collectives(pfx_builder *kernel) {
    pfx_define(kernel, "TEAM", TEAM);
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

pfx_status pfx_write_collectives(pfx_arena *arena, const pfx_target *target,
                                 const pfx_collectives_desc *desc, const char **wgsl) {
    const char *prefix = pfx_collectives_prefix(desc);
    PFX_TRY(check_prefix(prefix));
    PFX_TRY(pfx_check_callers_wgsl(target, desc->wgsl));
    pfx_monoid monoid;
    pfx_arithmetic arithmetic = pfx_arithmetic_of(target);
    arithmetic.plain_products = true;
    PFX_TRY(pfx_check_type(desc->type));
    pfx_monoid_source source = {desc->wgsl, .type = pfx_widened_type(desc->type), .op = desc->op};
    PFX_TRY(pfx_read_monoid(arena, source, arithmetic, &monoid));
    PFX_TRY(check_fit(target, &monoid, desc->workgroup_size));

    const char *constants = pfx_format(
        arena,
        "const THREADS = %uu; const TEAM = %du; const MAX_LANES = %uu; const HAS_SUBGROUPS = %s;",
        desc->workgroup_size, TEAM, target->granted.subgroup_max,
        target->granted.features & PFX_FEATURE_SUBGROUPS ? "true" : "false");
    pfx_given_module given[] = {{"plan", constants, .origin = "the plan"},
                                pfx_code_module(&monoid.code, pfx_text_string(&monoid.code.text))};
    bool is_rewritten = desc->language == PFX_WGSL && pfx_needs_rewriting(target, desc->wgsl);
    pfx_sources sources = {pfx_file_text(arena, pfx_find_file("collectives::public")), given,
                           PFX_COUNT(given),
                           .marks_library = is_rewritten || desc->language == PFX_GLSL};
    pfx_composed composed;
    PFX_TRY(pfx_compose(arena, &sources, &composed));
    PFX_TRY(pfx_prefix_names(arena, composed.wgsl, prefix, wgsl));
    *wgsl =
        pfx_format(arena, "%s%s%s", pfx_subgroup_directives(target), monoid.code.directives, *wgsl);
    if (is_rewritten)
        PFX_TRY(
            pfx_make_portable(arena, target, prefix, pfx_format(arena, "%sjoin", prefix), wgsl));
    return arena->failed ? PFX_NO_MEMORY : PFX_SUCCESS;
}

pfx_status pfx_compose_collectives(const pfx_target *target, const pfx_collectives_desc *desc,
                                   char **wgsl) {
    PFX_NEED(wgsl);
    *wgsl = NULL;
    PFX_NEED(target);
    PFX_NEED(desc);
    pfx_collectives_desc in_wgsl = *desc;
    in_wgsl.language = PFX_WGSL;
    pfx_arena arena = {0};
    const char *text = NULL;
    pfx_status status = pfx_write_collectives(&arena, target, &in_wgsl, &text);
    if (status.code == PFX_OK && !(*wgsl = pfx_copy_string(text)))
        status = PFX_NO_MEMORY;
    pfx_arena_release(&arena);
    return status;
}
