/* Plans kernels/segments/scan.wgsl. */
#include "primitives/segments.h"

static pfx_status add_output(const pfx_segmented *s) {
    const pfx_segmented_desc *desc = s->desc;
    const pfx_monoid_layout *layout = &s->monoid.layout;
    pfx_port out = {.kind = PFX_PORT_ARRAY, .bytes = layout->out.bytes, .written = true};
    PFX_TRY(pfx_plan_rows(desc, "out_stride", desc->row_length, desc->out_stride, &out.rows));
    if (layout->in.bytes == out.bytes && s->in_rows.stride == out.rows.stride)
        out.in_place_of = PFX_ROLE_IN;
    else if (desc->in_place)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "in_place needs input and output with one element size and one stride");
    pfx_add_port(s->planner, PFX_ROLE_OUT, out);
    return PFX_SUCCESS;
}

/* Gives the kind of the view. */
static pfx_view_kind add_way_out(pfx_builder *kernel, const pfx_segmented *s, pfx_view_kind kind) {
    const pfx_port *out = &s->planner->recipe->ports[PFX_ROLE_OUT];
    bool by_offsets = s->desc->by == PFX_BY_OFFSETS;
    if (by_offsets || out->rows.length)
        kind = pfx_element_view(out->bytes);
    pfx_add_view(kernel, "output", kind, PFX_WRITE, PFX_AT(OUT));
    if (out->rows.length) {
        pfx_add_part_for(kernel, "segments/strided_read", "output", "output");
        pfx_add_part_for(kernel, "segments/strided_write", "output", "output");
    }
    pfx_add_tile_writer(kernel, "output", out->rows.length ? "output_rows" : "output", kind,
                        kind == PFX_VIEW_HALVES ? 4 : out->bytes);
    pfx_add_part(kernel, by_offsets ? "segments/store_span" : "segments/store_tile");
    return kind;
}

/* Links and rows with gaps move as single words. */
static pfx_tile tile_for(const pfx_segmented *s, pfx_view_kind kind) {
    bool has_gaps = s->in_rows.length || s->planner->recipe->ports[PFX_ROLE_OUT].rows.length;
    return s->desc->by == PFX_BY_OFFSETS || has_gaps ? s->tile : pfx_stage_for(s->tile, kind);
}

/* In place, the kernel reads through the view that it writes: WebGPU allows no second one. */
static const pfx_builder *scan_kernel(const pfx_segmented *s, bool in_place) {
    static const uint32_t bindings[] = {
        [PFX_BY_OFFSETS] = 7, [PFX_BY_FLAGS] = 7, [PFX_BY_KEYS] = 7, [PFX_BY_ROWS] = 5};
    pfx_view_kind plain = pfx_array_view(s->planner, bindings[s->desc->by]);
    pfx_builder *kernel =
        pfx_begin_segmented_kernel(s, "segmented_scan", plain, tile_for(s, plain));
    pfx_view_kind kind = add_way_out(kernel, s, plain);
    pfx_add_segmented_input(kernel, s, in_place ? kind : plain, in_place ? "output" : NULL);
    pfx_define_flag(kernel, "EXCLUSIVE", s->desc->exclusive);
    pfx_add_walk(kernel, s, "fold_item", false);
    if (!s->chain.is_nested)
        pfx_add_walk(kernel, s, "scan_item", false);
    pfx_add_part(kernel, s->chain.is_nested ? "segments/scan_nested" : "segments/scan_flat");
    pfx_add_part(kernel, "segments/scan");
    pfx_end_kernel(kernel);
    return kernel;
}

static void add_steps(const pfx_segmented *s, pfx_condition condition) {
    const pfx_builder *kernel = scan_kernel(s, condition == PFX_IF_IN_PLACE);
    pfx_add_chain_steps(&s->chain, pfx_segmented_step(kernel, s), condition);
}

static pfx_status plan_scan(pfx_planner *planner, const void *descriptor) {
    pfx_segmented s;
    PFX_TRY(pfx_begin_segmented(planner, descriptor, &s));
    PFX_TRY(add_output(&s));
    PFX_TRY(pfx_choose_segmented_tile(&s, s.monoid.layout.out.bytes));
    PFX_TRY(pfx_plan_segmented_chain(&s));
    s.chain.is_nested = s.monoid.sums_floats;
    add_steps(&s, PFX_IF_APART);
    if (s.desc->in_place)
        add_steps(&s, PFX_IF_IN_PLACE);
    return PFX_SUCCESS;
}

const pfx_primitive pfx_segmented_scan_primitive = {"segmented_scan", sizeof(pfx_segmented_desc),
                                                    pfx_segmented_fields, plan_scan};
