#include "blocks/monoid/monoid.h"

#include "blocks/monoid/built_in.h"
#include "core/composer/compose.h"
#include "core/plan/sources.h"

/* ---- Reading ---- */

/* An absent `lift` or `finish` changes nothing. */
static pfx_status match_conversion(pfx_monoid *monoid, pfx_signature *function,
                                   const pfx_shape *value) {
    pfx_user_code *code = &monoid->code;
    function->parameter_count = 2;
    function->optional = true;
    PFX_TRY(pfx_plain_shape(code->text.arena, "u32", &function->parameters[1]));
    PFX_TRY(pfx_match_function(code, function));
    monoid->uses_index |= function->uses_parameter[1];
    if (!function->found) {
        const char *type = pfx_format(code->text.arena, "%sT", code->prefix);
        function->parameters[0] = function->result = value;
        function->parameter_types[0] = function->result_type = type;
        pfx_text_printf(&code->text, "fn %s%s(value: %s, index: u32) -> %s { return value; }\n",
                        code->prefix, function->name, type, type);
    }
    return PFX_SUCCESS;
}

static pfx_status read_wgsl(pfx_arena *arena, const char *wgsl, pfx_monoid_source source,
                            pfx_monoid *monoid) {
    pfx_user_code *code = &monoid->code;
    PFX_TRY(pfx_read_user_code(arena, wgsl, PFX_USER_PREFIX, code));
    code->is_callers = source.wgsl != NULL;
    const pfx_item *type = pfx_find_item(&code->outline, "T", 1);
    if (!type)
        return pfx_fail_at(code->outline.tokens, "'struct T {...}' or 'alias T = ...' is missing");
    const pfx_token *cursor = type->name;
    const pfx_shape *value = NULL;
    PFX_TRY(pfx_read_shape(&code->outline, &cursor, &value));
    PFX_TRY(pfx_print_packing(&code->text, pfx_format(arena, "%sT", code->prefix), value,
                              type->name, &monoid->layout.value));
    monoid->value_bytes = monoid->layout.value.bytes;

    pfx_signature identity = {.name = "identity", .usage = "fn identity() -> T", .result = value};
    pfx_signature combine = {.name = "combine",
                             .usage = "fn combine(left: T, right: T) -> T",
                             .parameter_count = 2,
                             .parameters = {value, value},
                             .result = value};
    pfx_signature lift = {
        .name = "lift", .usage = "fn lift(x: In, index: u32) -> T", .result = value};
    pfx_signature finish = {.name = "finish",
                            .usage = "fn finish(x: T, index: u32) -> Out",
                            .parameters = {value},
                            .may_write = true};
    PFX_TRY(pfx_match_function(code, &identity));
    PFX_TRY(pfx_match_function(code, &combine));
    PFX_TRY(match_conversion(monoid, &lift, value));
    PFX_TRY(match_conversion(monoid, &finish, value));
    monoid->ignores_in = lift.found && !lift.uses_parameter[0];
    monoid->gives_nothing = finish.gives_nothing;
    pfx_code_element in = {&lift, false, source.in_type, "in_type", monoid->loses_nans};
    pfx_code_element out = {&finish, true, source.out_type, "out_type", monoid->loses_nans};
    PFX_TRY(pfx_add_element(code, in, &monoid->layout.in));
    return pfx_add_element(code, out, &monoid->layout.out);
}

static pfx_status read_source(pfx_arena *arena, pfx_monoid_source source, pfx_arithmetic arithmetic,
                              pfx_monoid *monoid) {
    if (source.wgsl)
        return read_wgsl(arena, source.wgsl, source, monoid);
    bool is_built_in = !source.root;
    if (is_built_in)
        PFX_TRY(pfx_begin_built_in(arena, &source, arithmetic, monoid));
    pfx_arena passing = {0};
    pfx_given_module plan = {"plan", source.constants ? source.constants : "",
                             .origin = "the plan"};
    pfx_composed composed;
    pfx_status status =
        pfx_compose(&passing, &(pfx_sources){source.root, &plan, .given_count = 1}, &composed);
    const char *wgsl = pfx_arena_string(arena, composed.wgsl);
    pfx_arena_release(&passing);
    PFX_TRY(status);
    PFX_TRY(read_wgsl(arena, wgsl, source, monoid));
    monoid->code.origin = pfx_format(arena, "the monoid of: %s", source.root);
    monoid->converts_ends =
        pfx_find_item(&monoid->code.outline, "from_stored", strlen("from_stored"));
    if (is_built_in)
        monoid->layout = pfx_built_in_layout(&source);
    return PFX_SUCCESS;
}

pfx_arithmetic pfx_arithmetic_of(const pfx_target *target) {
    return (pfx_arithmetic){.has_f64 = target->granted.features & PFX_FEATURE_F64};
}

pfx_status pfx_read_monoid(pfx_arena *arena, pfx_monoid_source source, pfx_arithmetic arithmetic,
                           pfx_monoid *monoid) {
    *monoid = (pfx_monoid){.uses_index = false};
    pfx_status status = read_source(arena, source, arithmetic, monoid);
    return arena->failed ? PFX_NO_MEMORY : status;
}

bool pfx_only_classifies(pfx_arena *arena, const char *wgsl) {
    static const char *const monoid_names[] = {"identity", "combine", "lift", "finish"};
    pfx_outline outline;
    if (!wgsl || pfx_check_source_length(wgsl).code != PFX_OK ||
        pfx_outline_wgsl(arena, wgsl, &outline).code != PFX_OK)
        return false;
    for (size_t i = 0; i < PFX_COUNT(monoid_names); i++)
        if (pfx_find_item(&outline, monoid_names[i], strlen(monoid_names[i])))
            return false;
    return pfx_find_item(&outline, "classify", strlen("classify")) != NULL;
}

pfx_status pfx_layout_monoid(pfx_type type, pfx_op op, const char *wgsl,
                             pfx_monoid_layout *layout) {
    return pfx_layout_elements(&(pfx_monoid_desc){type, op, .wgsl = wgsl}, layout);
}

pfx_status pfx_layout_elements(const pfx_monoid_desc *desc, pfx_monoid_layout *layout) {
    PFX_NEED(desc);
    PFX_NEED(layout);
    pfx_arena arena = {0};
    pfx_monoid monoid;
    pfx_monoid_source source = PFX_MONOID_OF(desc);
    if (pfx_only_classifies(&arena, desc->wgsl))
        source.wgsl = NULL;
    pfx_status status = pfx_read_monoid(&arena, source, (pfx_arithmetic){0}, &monoid);
    *layout = status.code == PFX_OK ? monoid.layout : (pfx_monoid_layout){0};
    if (monoid.gives_nothing)
        layout->out = (pfx_layout){0};
    pfx_arena_release(&arena);
    return status;
}

/* ---- Planning ---- */

static pfx_status make_monoid(pfx_arena *arena, const pfx_code_request *request, void *value) {
    pfx_monoid *monoid = value;
    pfx_monoid_source source = *(const pfx_monoid_source *)request->options.data;
    source.wgsl = request->wgsl;
    PFX_TRY(pfx_read_monoid(arena, source, pfx_arithmetic_of(request->target), monoid));
    monoid->code.id = request->id;
    return PFX_SUCCESS;
}

void pfx_add_monoid_ports(pfx_planner *planner, const pfx_monoid *monoid) {
    pfx_add_user_ports(planner, &monoid->code);
    planner->idles_in = monoid->ignores_in;
    planner->idles_out = monoid->gives_nothing;
}

pfx_status pfx_plan_monoid(pfx_planner *planner, pfx_monoid_source source,
                           const pfx_monoid **monoid) {
    const void *read = NULL;
    pfx_code_request request = {make_monoid, sizeof **monoid, source.wgsl,
                                .options = {&source, sizeof source}};
    source.wgsl = NULL;
    PFX_TRY(pfx_remember_code(planner, request, &read));
    *monoid = read;
    if ((*monoid)->uses_index)
        pfx_use_index(planner);
    pfx_add_monoid_ports(planner, *monoid);
    return PFX_SUCCESS;
}

void pfx_add_monoid(pfx_builder *kernel, const pfx_monoid *monoid, bool is_nested) {
    pfx_add_user_code(kernel, &monoid->code);
    pfx_define(kernel, "IN_BITS", 8 * monoid->layout.in.bytes);
    pfx_define(kernel, "OUT_BITS", 8 * monoid->layout.out.bytes);
    /* Our own translator never lets a compiler regroup. */
    pfx_define_flag(kernel, "PINS_SUMS",
                    is_nested && kernel->planner->target->dialect != PFX_DIALECT_GLSL);
}
