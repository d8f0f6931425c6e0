#include "primitives/segmented_reduce/segmented_reduce.h"

#include "blocks/segments/segments.h"
#include "core/wgsl/types.h"
#include "primitives/reduce/reduce.h"

/* Of links' summaries that each thread of the last dispatch holds at once. */
enum { CARRIED_BYTES = 128 };

static void add_output(pfx_builder *kernel, const pfx_segmented *s) {
    pfx_add_view(kernel, "output", pfx_element_view(s->monoid->layout.out.bytes), PFX_WRITE,
                 PFX_AT(OUT));
}

static void begin_kernel(pfx_builder *kernel, const pfx_segmented *s, const char *file) {
    pfx_begin_kernel(kernel, s->planner, file, "segmented_reduce", s->tile.threads);
    pfx_add_segments(
        kernel, s, s->desc->by == PFX_BY_OFFSETS ? PFX_STAGE_MOVES_ARRAYS : PFX_STAGE_PACKS, false);
    add_output(kernel, s);
}

static void plan_by_marks(pfx_segmented *s) {
    pfx_plan_segmented_look_back(s);
    pfx_builder kernel;
    begin_kernel(&kernel, s, "segmented_reduce::marked");
    pfx_add_view(&kernel, "count_out", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(COUNT_OUT));
    if (s->desc->by == PFX_BY_KEYS)
        pfx_add_view(&kernel, "keys_out", pfx_element_view(pfx_type_bytes(s->desc->key)), PFX_WRITE,
                     PFX_AT(KEYS_OUT));
    pfx_add_look_back_steps(s->planner, &s->look_back, pfx_end_segmented_kernel(&kernel, s),
                            pfx_segmented_grid(s));
}

typedef struct summaries {
    uint32_t per_thread;
    pfx_place place;
} summaries;

static void add_summaries(pfx_builder *kernel, const summaries *all) {
    pfx_define(kernel, "CARRY_LINKS", all->per_thread);
    pfx_add_view(kernel, "summaries", PFX_VIEW_WORDS, PFX_WRITE, all->place);
}

static void add_carry(const pfx_segmented *s, const summaries *all, pfx_grid links) {
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, s->planner, "segmented_reduce::carry", "carry", s->tile.threads);
    pfx_add_links(&kernel, s);
    pfx_add_monoid(&kernel, s->monoid, false);
    pfx_add_collectives(&kernel);
    add_summaries(&kernel, all);
    add_output(&kernel, s);
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_add_step(s->planner, &step,
                 (pfx_grid){.from_count = pfx_max(links.from_count, s->tile.elements + 1),
                            .from_second = pfx_max(links.from_second, s->tile.segments)});
}

/* Adds the one dispatch of a short array. The long ones' grid starts where that stops. */
static pfx_status plan_short(pfx_segmented s, pfx_grid *long_grid) {
    const pfx_tuning *tuning = s.planner->tuning;
    PFX_TRY(pfx_choose_segmented_tile(&s, s.monoid->value_bytes, tuning->segments_short_items));
    s.look_back = pfx_plan_short_look_back(s.planner, &s.tile, s.monoid->value_bytes + 4);
    s.cuts = pfx_reserve_scratch(s.planner, 0);
    pfx_builder kernel;
    begin_kernel(&kernel, &s, "segmented_reduce::offsets");
    pfx_define_flag(&kernel, "LOOKS_BACK", true);
    pfx_step step = pfx_end_segmented_kernel(&kernel, &s);
    pfx_grid grid = pfx_segmented_grid(&s);
    grid.stop_count = pfx_min(s.look_back.long_count, tuning->segments_short_count + 1ULL);
    if (grid.stop_count == 0)
        return PFX_SUCCESS;
    pfx_add_look_back_steps(s.planner, &s.look_back, step, grid);
    long_grid->from_count = grid.stop_count;
    long_grid->from_second = s.look_back.long_second;
    return PFX_SUCCESS;
}

static pfx_status plan_by_offsets(pfx_segmented *s) {
    pfx_grid grid = pfx_segmented_grid(s);
    PFX_TRY(plan_short(*s, &grid));
    uint64_t bytes = 2 * (s->monoid->value_bytes + 4ULL);
    summaries all = {.per_thread = pfx_max(CARRIED_BYTES / bytes, 1)};
    uint64_t block = (uint64_t)all.per_thread * s->tile.threads;
    /* Elements and segments may each fill half of the room with summaries. */
    uint64_t half = pfx_max_region_bytes(s->planner) / bytes / 2 - block;
    pfx_limit_capacity(s->planner, half * s->tile.elements);
    pfx_plan_cuts(s, half * s->tile.segments, s->planner->tuning->segments_reduce_searches);
    all.place = pfx_reserve_scratch(s->planner, pfx_round_up(pfx_most_links(s), block) * bytes);

    pfx_builder kernel;
    begin_kernel(&kernel, s, "segmented_reduce::offsets");
    pfx_define_flag(&kernel, "LOOKS_BACK", false);
    add_summaries(&kernel, &all);
    pfx_step step = pfx_end_segmented_kernel(&kernel, s);
    pfx_add_step(s->planner, &step, grid);
    add_carry(s, &all, grid);
    return PFX_SUCCESS;
}

static pfx_status plan_by_rows(const pfx_segmented *s) {
    const pfx_segmented_desc *desc = s->desc;
    pfx_axis axis = {.is_given = true,
                     .length = desc->row_length,
                     .inner = 1,
                     .in = {pfx_max(desc->in_stride, desc->row_length), 1, 1},
                     .out = {pfx_max(desc->out_stride, 1), 1, 1}};
    return pfx_plan_axis_reduce((pfx_lines){s->planner, s->monoid, axis, .are_segments = true});
}

static pfx_status plan_reduce(pfx_planner *planner, const void *descriptor) {
    const pfx_segmented_desc *desc = descriptor;
    if (desc->exclusive || desc->reverse || planner->usage.in_place)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "exclusive, reverse and in_place are for a segmented scan; leave them out");
    pfx_segmented s;
    PFX_TRY(pfx_begin_segmented(planner, desc, &s));
    pfx_port *out = pfx_size_port(planner, PFX_ROLE_OUT, s.monoid->layout.out.bytes);
    PFX_TRY(pfx_plan_rows(desc, "out_stride", 1, desc->out_stride, &out->rows));
    pfx_size_port(planner, PFX_ROLE_KEYS_OUT, pfx_type_bytes(desc->key));
    if (desc->by == PFX_BY_ROWS)
        return plan_by_rows(&s);
    PFX_TRY(pfx_choose_segmented_tile(&s, s.monoid->value_bytes, PFX_MAX_MARKED_ITEMS));
    if (desc->by == PFX_BY_OFFSETS)
        return plan_by_offsets(&s);
    plan_by_marks(&s);
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {
    {PFX_ARRAY_IN(INDICES), .bytes = 4}, /* The public primitive's start after this one. */
    PFX_SEGMENTED_INPUTS,
    {PFX_PER_SEGMENT(OUT), PFX_WHEN(by, PFX_BY_OFFSETS), .written = true},
    {PFX_ARRAY_OUT(OUT), PFX_WHEN(by, PFX_BY_ROWS)},
    {PFX_COUNTED_OUT(OUT)},
    {PFX_COUNT_OUT, PFX_WHEN(by, PFX_BY_ROWS), .optional = true},
    {PFX_COUNT_OUT, PFX_UNLESS(by, PFX_BY_OFFSETS)},
    {PFX_COUNTED_OUT(KEYS_OUT), PFX_WHEN(by, PFX_BY_KEYS), .optional = true},
    {0},
};

PFX_PRIMITIVE(segmented_reduce, pfx_segmented_desc, PFX_SEGMENTED_OPTIONS, pfx_segmented_extents,
              ports + 1, .plan = plan_reduce);

const pfx_primitive pfx_reduce_through_indices = {
    "segmented_reduce", sizeof(pfx_segmented_desc), declared_options, pfx_segmented_extents, ports,
    .plan = plan_reduce};
