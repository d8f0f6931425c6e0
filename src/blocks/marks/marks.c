#include "blocks/marks/marks.h"

#include "blocks/elements/elements.h"
#include "core/plan/sources.h"
#include "core/wgsl/types.h"

void pfx_add_flag_marks(pfx_builder *kernel) {
    pfx_add_view(kernel, "flags", PFX_VIEW_ARRAY, PFX_READ, PFX_AT(FLAGS));
    pfx_define(kernel, "FLAG_BITS", 8 * kernel->planner->ports[PFX_ROLE_FLAGS].bytes);
}

void pfx_add_key_marks(pfx_builder *kernel, pfx_place place, pfx_type key) {
    pfx_add_view(kernel, "keys", PFX_VIEW_ARRAY, PFX_READ, place);
    pfx_define(kernel, "KEY_BITS", 8 * pfx_type_bytes(key));
    pfx_define(kernel, "KEY_INFINITY", pfx_type_infinity(key));
}

static pfx_status make_predicate(pfx_arena *arena, const pfx_code_request *request, void *value) {
    pfx_predicate *predicate = value;
    pfx_signature keep = {
        .name = "keep", .usage = "fn keep(x: In, index: u32) -> bool", .parameter_count = 2};
    PFX_TRY(pfx_read_user_code(arena, request->wgsl, PFX_USER_PREFIX, &predicate->code));
    predicate->code.id = request->id;
    predicate->code.is_callers = true;
    PFX_TRY(pfx_plain_shape(arena, "u32", &keep.parameters[1]));
    PFX_TRY(pfx_plain_shape(arena, "bool", &keep.result));
    PFX_TRY(pfx_match_function(&predicate->code, &keep));
    predicate->uses_index = keep.uses_parameter[1];
    pfx_code_element in = {&keep, .stored = *(const pfx_type *)request->options.data,
                           .option = "type"};
    return pfx_add_element(&predicate->code, in, &predicate->in);
}

pfx_status pfx_plan_predicate(pfx_planner *planner, const char *wgsl, pfx_type type,
                              const pfx_predicate **predicate) {
    const void *read = NULL;
    PFX_TRY(pfx_check_type(type));
    pfx_type stored = pfx_type_bytes(type) < 4 ? type : PFX_DEFAULT_TYPE;
    pfx_code_request request = {make_predicate, sizeof **predicate, wgsl,
                                .options = {&stored, sizeof stored}};
    PFX_TRY(pfx_remember_code(planner, request, &read));
    *predicate = read;
    if ((*predicate)->uses_index)
        pfx_use_index(planner);
    pfx_add_user_ports(planner, &(*predicate)->code);
    return PFX_SUCCESS;
}
