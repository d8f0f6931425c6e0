#include "blocks/segments/segments.h"

static pfx_status size_output(const pfx_segmented *s) {
    const pfx_segmented_desc *desc = s->desc;
    const pfx_monoid_layout *layout = &s->monoid->layout;
    pfx_port *out = pfx_size_port(s->planner, PFX_ROLE_OUT, layout->out.bytes);
    PFX_TRY(pfx_plan_rows(desc, "out_stride", desc->row_length, desc->out_stride, &out->rows));
    if (layout->in.bytes == out->bytes && s->in_rows.stride == out->rows.stride)
        return PFX_SUCCESS;
    out->in_place_of = PFX_ROLE_NONE;
    if (s->planner->usage.in_place)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "in_place needs input and output with one element size and one stride");
    return PFX_SUCCESS;
}

static void add_kernel(const pfx_segmented *s, bool in_place) {
    const pfx_port *out = &s->planner->ports[PFX_ROLE_OUT];
    /* Links and rows with gaps move as single elements. */
    bool stores_elements = s->desc->by == PFX_BY_OFFSETS || out->rows.length;
    pfx_stage_use use =
        stores_elements || s->in_rows.length ? PFX_STAGE_HOLDS_WORDS : PFX_STAGE_MOVES_ARRAYS;

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, s->planner, "segmented_scan::scan", "segmented_scan",
                     s->tile.threads);
    pfx_add_segments(&kernel, s, use, in_place);
    pfx_view_kind kind = stores_elements ? pfx_element_view(out->bytes) : PFX_VIEW_ARRAY;
    pfx_add_view(&kernel, "output", in_place ? pfx_overwritten_view(s->planner, kind) : kind,
                 PFX_WRITE, PFX_AT(OUT));
    pfx_define_flag(&kernel, "OUT_HAS_GAPS", out->rows.length != 0);
    pfx_define_flag(&kernel, "EXCLUSIVE", s->desc->exclusive);
    pfx_step step = pfx_end_segmented_kernel(&kernel, s);
    pfx_set_arg(&step, "out_stride", out->rows.stride);
    step.condition = in_place ? PFX_IF_IN_PLACE : PFX_IF_APART;
    pfx_add_look_back_steps(s->planner, &s->look_back, step, pfx_segmented_grid(s));
}

static pfx_status plan_scan(pfx_planner *planner, const void *descriptor) {
    pfx_segmented s;
    PFX_TRY(pfx_begin_segmented(planner, descriptor, &s));
    PFX_TRY(size_output(&s));
    PFX_TRY(pfx_choose_segmented_tile(&s, s.monoid->layout.out.bytes, PFX_MAX_MARKED_ITEMS));
    s.tile.is_reversed = s.desc->reverse;
    pfx_plan_segmented_look_back(&s);
    s.look_back.is_nested = s.monoid->sums_floats;
    add_kernel(&s, false);
    if (planner->usage.in_place)
        add_kernel(&s, true);
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {
    PFX_SEGMENTED_INPUTS, {PFX_ARRAY_OUT(OUT), .in_place_of = PFX_ROLE_IN}, {0}};

PFX_PRIMITIVE(segmented_scan, pfx_segmented_desc, PFX_SEGMENTED_OPTIONS, pfx_segmented_extents,
              ports, .plan = plan_scan);
