#include "blocks/order/order.h"

#include "blocks/elements/elements.h"
#include "blocks/sortable/sortable.h"
#include "core/plan/sources.h"
#include "core/wgsl/types.h"

const pfx_extent pfx_two_arrays[] = {
    PFX_COUNT_EXTENT,
    {"keys", "second_capacity", .measured_by = PFX_ROLE_SECOND_IN,
     .read_from = PFX_ROLE_SECOND_COUNT_IN, .host_length = offsetof(pfx_arrays, second_count)},
    {0},
};

typedef struct comparison {
    pfx_user_code code;
    pfx_layout element;
} comparison;

static pfx_status read_less(pfx_arena *arena, const pfx_code_request *request, void *value) {
    comparison *read = value;
    pfx_signature less = {
        .name = "less", .usage = "fn less(a: T, b: T) -> bool", .parameter_count = 2};
    PFX_TRY(pfx_read_user_code(arena, request->wgsl, PFX_USER_PREFIX, &read->code));
    read->code.id = request->id;
    read->code.is_callers = true;
    PFX_TRY(pfx_plain_shape(arena, "bool", &less.result));
    PFX_TRY(pfx_match_function(&read->code, &less));
    if (!pfx_shapes_match(less.parameters[0], less.parameters[1]))
        return pfx_fail_at(less.found, "'less' must have the form '%s'", less.usage);
    return pfx_add_element(&read->code, (pfx_code_element){.function = &less}, &read->element);
}

pfx_status pfx_layout_less(const char *wgsl, pfx_layout *layout) {
    PFX_NEED(layout);
    *layout = (pfx_layout){0};
    PFX_NEED(wgsl);
    pfx_arena arena = {0};
    comparison read;
    pfx_status status = read_less(&arena, &(pfx_code_request){.wgsl = wgsl}, &read);
    if (arena.failed)
        status = PFX_NO_MEMORY;
    if (status.code == PFX_OK)
        *layout = read.element;
    pfx_arena_release(&arena);
    return status;
}

pfx_status pfx_plan_order(pfx_planner *planner, pfx_type key, const char *wgsl, bool descending,
                          pfx_order *order) {
    PFX_TRY(pfx_check_type(key));
    *order = (pfx_order){key, descending, .key_bytes = pfx_type_bytes(key)};
    if (wgsl && key != PFX_DEFAULT_TYPE)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'less' gives the type of the keys; leave out 'key'");
    if (wgsl) {
        const void *value = NULL;
        pfx_code_request request = {read_less, sizeof(comparison), .wgsl = wgsl};
        PFX_TRY(pfx_remember_code(planner, request, &value));
        const comparison *read = value;
        order->less = &read->code;
        order->key_bytes = read->element.bytes;
        pfx_add_user_ports(planner, order->less);
    }
    order->key_words = pfx_divide_up(order->key_bytes, 4);
    return PFX_SUCCESS;
}

void pfx_add_order(pfx_builder *kernel, const pfx_order *order) {
    pfx_define_flag(kernel, "BY_LESS", order->less);
    if (!order->less) {
        pfx_add_sortable(kernel, order->key, order->descending);
        return;
    }
    pfx_add_user_code(kernel, order->less);
    pfx_define(kernel, "KEY_BITS", 8 * order->key_bytes);
    pfx_define_flag(kernel, "DESCENDING", order->descending);
}
