/* Plans kernels/reduce. */
#include "primitives/fold.h"

/* The values of the arg "phase". See kernels/reduce/reduce.wgsl. */
enum { WHOLE, SHARES, PARTIALS };

/* Of partial results that each thread of the last dispatch holds at once. */
enum { MAX_PARTIAL_BYTES = 128 };

static pfx_builder *begin_kernel(pfx_planner *planner, const pfx_monoid *monoid,
                                 const pfx_tile *tile) {
    pfx_view_kind kind = pfx_array_view(planner, 6);
    uint32_t bytes = monoid->layout.in.bytes;
    bool any_order =
        monoid->commutes && kind == PFX_VIEW_WIDE && bytes >= 4 && tile->row_words % 4 == 0;
    pfx_builder *kernel = NULL;
    if (any_order) {
        kernel = pfx_begin_kernel(planner, "reduce", tile->threads);
        pfx_define(kernel, "ITEMS", tile->items);
        pfx_add_collectives(kernel);
        pfx_add_part(kernel, "tile/count");
        pfx_add_part(kernel, "reduce/any_order");
    } else {
        pfx_tile staged = pfx_stage_for(*tile, kind);
        kernel = pfx_begin_tile_kernel(planner, "reduce", &staged);
        pfx_define_flag(kernel, "STOPS_AT_COUNT", true);
        pfx_add_tile_reader(kernel, "input", "input", kind, bytes);
        pfx_add_pins(kernel, false);
        pfx_add_part(kernel, "tile/fold");
        pfx_add_part(kernel, "reduce/in_order");
    }
    pfx_add_view(kernel, "input", kind, PFX_READ, PFX_AT(IN));
    return kernel;
}

static pfx_status plan_reduce(pfx_planner *planner, const void *descriptor) {
    const pfx_reduce_desc *desc = descriptor;
    const pfx_target *target = planner->target;
    pfx_set_usage(planner,
                  (pfx_usage){desc->capacity, false, desc->any_offset, desc->shared_buffer});
    pfx_monoid monoid;
    PFX_TRY(pfx_plan_monoid(planner, desc->type, desc->op, desc->wgsl, &monoid));
    const pfx_monoid_layout *layout = &monoid.layout;
    pfx_add_fold_ports(planner, &monoid, desc->initial);
    pfx_add_port(planner, PFX_ROLE_OUT,
                 (pfx_port){.kind = PFX_PORT_VALUE, .bytes = layout->out.bytes, .written = true});

    pfx_tile tile;
    PFX_TRY(pfx_choose_tile(planner,
                            (pfx_tile_needs){.widest_bytes = layout->in.bytes,
                                             .narrowest_bytes = layout->in.bytes,
                                             .value_bytes = monoid.value_bytes},
                            &tile));
    uint32_t max_groups =
        pfx_min(pfx_max(pfx_tuned(target, "reduce.groups"), 1),
                tile.threads * pfx_divide_up(MAX_PARTIAL_BYTES, monoid.value_bytes));
    uint64_t groups = pfx_min(pfx_capacity(planner) / tile.elements + 1, max_groups);

    pfx_builder *kernel = begin_kernel(planner, &monoid, &tile);
    pfx_add_fold(kernel, &monoid);
    pfx_add_view(kernel, "partials", PFX_VIEW_WORDS, PFX_WRITE,
                 pfx_reserve_scratch(planner, groups * monoid.value_bytes));
    pfx_add_view(kernel, "output", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(OUT));
    pfx_add_arg(kernel, "phase");
    pfx_define(kernel, "MAX_GROUPS", max_groups);
    pfx_define_flag(kernel, "HALF_OUTPUT", layout->out.bytes == 2);
    pfx_add_part(kernel, "reduce/reduce");
    pfx_end_kernel(kernel);

    uint32_t many = pfx_tuned(target, "reduce.whole_tiles") * tile.elements + 1;
    pfx_grid shares = {.per_group = tile.elements, .max_groups = max_groups, .from_count = many};
    pfx_set_arg(pfx_add_step(kernel, (pfx_grid){.stop_count = many}), "phase", WHOLE);
    pfx_set_arg(pfx_add_step(kernel, shares), "phase", SHARES);
    pfx_set_arg(pfx_add_step(kernel, (pfx_grid){.from_count = many}), "phase", PARTIALS);
    return PFX_SUCCESS;
}

static const pfx_field fields[] = {PFX_FOLD_FIELDS(pfx_reduce_desc), {0}};

const pfx_primitive pfx_reduce_primitive = {"reduce", sizeof(pfx_reduce_desc), fields, plan_reduce};
