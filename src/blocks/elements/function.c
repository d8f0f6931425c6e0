#include "blocks/elements/function.h"

#include "blocks/elements/elements.h"
#include "core/plan/sources.h"

/* With no padding, since it is compared as bytes. */
typedef struct wanted {
    const pfx_function_form *form;
    uintptr_t stored; /* A pfx_type. */
} wanted;

static pfx_status read_function(pfx_arena *arena, const pfx_code_request *request, void *value) {
    const wanted *w = request->options.data;
    pfx_element_function *function = value;
    pfx_signature signature = {
        .name = w->form->name, .usage = w->form->usage, .parameter_count = 2};
    PFX_TRY(pfx_read_user_code(arena, request->wgsl, PFX_USER_PREFIX, &function->code));
    function->code.id = request->id;
    function->code.is_callers = true;
    PFX_TRY(pfx_plain_shape(arena, "u32", &signature.parameters[1]));
    PFX_TRY(pfx_plain_shape(arena, w->form->result, &signature.result));
    PFX_TRY(pfx_match_function(&function->code, &signature));
    function->uses_index = signature.uses_parameter[1];
    pfx_code_element in = {&signature, .stored = (pfx_type)w->stored, .option = "type"};
    return pfx_add_element(&function->code, in, &function->in);
}

pfx_status pfx_plan_element_function(pfx_planner *planner, const pfx_function_form *form,
                                     const char *wgsl, pfx_type type,
                                     const pfx_element_function **function) {
    const void *read = NULL;
    PFX_TRY(pfx_check_type(type));
    wanted w = {form, pfx_type_bytes(type) < 4 ? type : PFX_DEFAULT_TYPE};
    pfx_code_request request = {read_function, sizeof **function, wgsl, .options = {&w, sizeof w}};
    PFX_TRY(pfx_remember_code(planner, request, &read));
    *function = read;
    if ((*function)->uses_index)
        pfx_use_index(planner);
    pfx_add_user_ports(planner, &(*function)->code);
    return PFX_SUCCESS;
}
