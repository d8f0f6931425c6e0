#include "primitives/marks.h"

pfx_builder *pfx_begin_marked_kernel(pfx_planner *planner, const char *label, const pfx_tile *tile,
                                     const pfx_chain *chain) {
    pfx_builder *kernel = pfx_begin_tile_kernel(planner, label, tile);
    if (chain)
        pfx_add_chain(kernel, chain);
    else
        pfx_add_part(kernel, "collectives/agree");
    pfx_add_arg(kernel, "first_index");
    pfx_add_part(kernel, "marks/masks");
    return kernel;
}

void pfx_add_flag_marks(pfx_builder *kernel, pfx_view_kind kind) {
    pfx_add_view(kernel, "flags", kind, PFX_READ, PFX_AT(FLAGS));
    pfx_add_tile_reader(kernel, "flags", "flags", kind,
                        kernel->planner->recipe->ports[PFX_ROLE_FLAGS].bytes);
    pfx_add_part(kernel, "marks/flags");
}

void pfx_add_key_marks(pfx_builder *kernel, pfx_view_kind kind, pfx_place place, pfx_type key) {
    pfx_add_view(kernel, "keys", kind, PFX_READ, place);
    pfx_add_tile_reader(kernel, "keys", "keys", kind, pfx_type_bytes(key));
    pfx_define(kernel, "KEY_INFINITY", pfx_type_infinity(key));
    pfx_add_part(kernel, "marks/keys");
}

void pfx_add_counted_port(pfx_planner *planner, pfx_role role, uint32_t bytes, bool optional) {
    pfx_add_port(planner, role,
                 (pfx_port){.kind = PFX_PORT_ARRAY,
                            .bytes = bytes,
                            .written = true,
                            .optional = optional,
                            .fill = PFX_FILL_COUNTED});
    pfx_add_port(planner, PFX_ROLE_COUNT_OUT,
                 (pfx_port){.kind = PFX_PORT_VALUE, .bytes = 4, .written = true});
}

pfx_view_kind pfx_element_view(uint32_t element_bytes) {
    return element_bytes == 2 ? PFX_VIEW_HALVES : PFX_VIEW_WORDS;
}

void pfx_add_keys_out(pfx_builder *kernel, pfx_role role) {
    pfx_add_view(kernel, "keys_out", pfx_element_view(kernel->planner->recipe->ports[role].bytes),
                 PFX_WRITE, (pfx_place){.role = role});
    pfx_add_part(kernel, "select/keys_out");
}
