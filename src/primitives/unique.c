/* Plans kernels/select/unique.wgsl. */
#include "primitives/marks.h"

static pfx_status plan_unique(pfx_planner *planner, const void *descriptor) {
    const pfx_unique_desc *desc = descriptor;
    pfx_set_usage(planner,
                  (pfx_usage){desc->capacity, false, desc->any_offset, desc->shared_buffer});
    PFX_TRY(pfx_check_type(desc->type));
    uint32_t bytes = pfx_type_bytes(desc->type);
    pfx_add_port(planner, PFX_ROLE_IN, (pfx_port){.kind = PFX_PORT_ARRAY, .bytes = bytes});
    pfx_add_counted_port(planner, PFX_ROLE_OUT, bytes, false);
    pfx_add_counted_port(planner, PFX_ROLE_LENGTHS, 4, true);

    pfx_tile_needs needs = {.widest_bytes = pfx_max(bytes, 4),
                            .narrowest_bytes = bytes,
                            .value_bytes = 8,
                            .max_items = PFX_MAX_MARKED_ITEMS};
    pfx_tile tile;
    PFX_TRY(pfx_choose_tile(planner, needs, &tile));
    pfx_chain chain = pfx_plan_chain(planner, &tile, needs.value_bytes);

    pfx_builder *kernel = pfx_begin_marked_kernel(planner, "unique", &tile, &chain);
    pfx_add_key_marks(kernel, pfx_array_view(planner, 6), PFX_AT(IN), desc->type);
    pfx_add_view(kernel, "count_out", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(COUNT_OUT));
    pfx_add_keys_out(kernel, PFX_ROLE_OUT);
    pfx_add_part_for(kernel, "select/compact", "keys", "keys_out");
    pfx_add_part_for(kernel, "select/drain", "keys", "keys_out");
    pfx_add_view(kernel, "lengths", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(LENGTHS));
    pfx_add_part(kernel, "select/ranks");
    pfx_add_part(kernel, "select/unique");
    pfx_end_kernel(kernel);
    pfx_step step = pfx_make_step(kernel, (pfx_grid){.per_group = tile.elements});
    pfx_add_chain_steps(&chain, step, PFX_ALWAYS);
    return PFX_SUCCESS;
}

static const pfx_field fields[] = {
    PFX_ENUM_FIELD(pfx_unique_desc, type, pfx_name_type),
    PFX_FIELD(pfx_unique_desc, capacity, U64),
    PFX_FIELD(pfx_unique_desc, any_offset, BOOL),
    PFX_FIELD(pfx_unique_desc, shared_buffer, BOOL),
    {0},
};

const pfx_primitive pfx_unique_primitive = {"unique", sizeof(pfx_unique_desc), fields, plan_unique};
