#include "primitives/fold.h"

#include <string.h>

void pfx_add_initial(pfx_planner *planner, const void *initial, uint32_t bytes) {
    pfx_add_port(planner, PFX_ROLE_INITIAL,
                 (pfx_port){.kind = PFX_PORT_VALUE, .bytes = bytes, .optional = true});
    void *copy = initial ? pfx_arena_alloc(&planner->recipe->arena, bytes) : NULL;
    if (copy)
        planner->program->initial = memcpy(copy, initial, bytes);
}

void pfx_add_fold_ports(pfx_planner *planner, const pfx_monoid *monoid, const void *initial) {
    pfx_add_port(planner, PFX_ROLE_IN,
                 (pfx_port){.kind = PFX_PORT_ARRAY, .bytes = monoid->layout.in.bytes});
    uint32_t bytes = monoid->layout.value.bytes;
    pfx_add_initial(planner, initial, bytes);
    pfx_add_port(
        planner, PFX_ROLE_TOTAL,
        (pfx_port){.kind = PFX_PORT_VALUE, .bytes = bytes, .written = true, .optional = true});
}

void pfx_add_initial_view(pfx_builder *kernel, const pfx_monoid *monoid) {
    pfx_add_view(kernel, "initial", PFX_VIEW_WORDS, PFX_READ, PFX_AT(INITIAL));
    pfx_add_part(kernel, monoid->is_scaled ? "operators/stored_scaled" : "operators/stored");
}

void pfx_add_fold(pfx_builder *kernel, const pfx_monoid *monoid) {
    pfx_add_user_code(kernel, &monoid->code);
    pfx_add_part(kernel, "operators/user");
    pfx_add_initial_view(kernel, monoid);
    pfx_add_view(kernel, "grand_total", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(TOTAL));
    pfx_add_arg(kernel, "first_index");
    pfx_add_part(kernel, "tile/ends");
}
