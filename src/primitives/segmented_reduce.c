/* Plans kernels/segments/reduce_marked.wgsl, or reduce_offsets.wgsl and carry.wgsl. */
#include "primitives/segments.h"

/* Of links' summaries that each thread of the last dispatch holds at once. */
enum { CARRIED_BYTES = 192 };

static pfx_status add_outputs(const pfx_segmented *s) {
    const pfx_segmented_desc *desc = s->desc;
    pfx_port out = {.kind = PFX_PORT_ARRAY, .bytes = s->monoid.layout.out.bytes, .written = true};
    if (desc->by == PFX_BY_OFFSETS) {
        out.kind = PFX_PORT_SEGMENTS;
        pfx_add_port(s->planner, PFX_ROLE_OUT, out);
    } else if (desc->by == PFX_BY_ROWS) {
        PFX_TRY(pfx_plan_rows(desc, "out_stride", 1, desc->out_stride, &out.rows));
        pfx_add_port(s->planner, PFX_ROLE_OUT, out);
        pfx_add_port(
            s->planner, PFX_ROLE_COUNT_OUT,
            (pfx_port){.kind = PFX_PORT_VALUE, .bytes = 4, .written = true, .optional = true});
    } else {
        pfx_add_counted_port(s->planner, PFX_ROLE_OUT, out.bytes, false);
    }
    if (desc->by == PFX_BY_KEYS)
        pfx_add_counted_port(s->planner, PFX_ROLE_KEYS_OUT, pfx_type_bytes(desc->key), true);
    return PFX_SUCCESS;
}

static void add_way_out(pfx_builder *kernel, const pfx_segmented *s) {
    pfx_add_view(kernel, "output", pfx_element_view(s->monoid.layout.out.bytes), PFX_WRITE,
                 PFX_AT(OUT));
    pfx_add_part(kernel, "segments/store_result");
}

static pfx_builder *begin_kernel(const pfx_segmented *s) {
    static const uint32_t bindings[] = {
        [PFX_BY_OFFSETS] = 7, [PFX_BY_FLAGS] = 7, [PFX_BY_KEYS] = 8, [PFX_BY_ROWS] = 5};
    pfx_view_kind kind = pfx_array_view(s->planner, bindings[s->desc->by]);
    pfx_builder *kernel = pfx_begin_segmented_kernel(s, "segmented_reduce", kind, s->tile);
    pfx_add_segmented_input(kernel, s, kind, NULL);
    add_way_out(kernel, s);
    pfx_add_walk(kernel, s, "fold_item", true);
    pfx_add_walk(kernel, s, "keep_result", false);
    pfx_add_part(kernel, "segments/results");
    return kernel;
}

static pfx_status plan_by_marks(pfx_segmented *s) {
    PFX_TRY(pfx_plan_segmented_chain(s));
    pfx_builder *kernel = begin_kernel(s);
    pfx_add_view(kernel, "count_out", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(COUNT_OUT));
    if (s->desc->by == PFX_BY_KEYS) {
        pfx_add_keys_out(kernel, PFX_ROLE_KEYS_OUT);
        pfx_add_part(kernel, "segments/keys_out");
    } else {
        pfx_add_part(kernel, "segments/no_keys_out");
    }
    pfx_add_part(kernel, "select/ranks");
    pfx_add_part_for(kernel, "select/compact", "result", "output");
    pfx_add_part(kernel, "segments/reduce_marked");
    pfx_end_kernel(kernel);
    pfx_add_chain_steps(&s->chain, pfx_segmented_step(kernel, s), PFX_ALWAYS);
    return PFX_SUCCESS;
}

typedef struct summaries {
    uint32_t per_thread;
    pfx_place place;
} summaries;

static void add_summaries(pfx_builder *kernel, const summaries *all) {
    pfx_define(kernel, "CARRY_LINKS", all->per_thread);
    pfx_add_view(kernel, "summaries", PFX_VIEW_WORDS, PFX_WRITE, all->place);
    pfx_add_part(kernel, "segments/summary");
}

static void add_carry(const pfx_segmented *s, const summaries *all) {
    pfx_builder *kernel = pfx_begin_kernel(s->planner, "carry", s->tile.threads);
    pfx_define(kernel, "TILE", s->tile.elements);
    pfx_add_links(kernel, s);
    pfx_add_user_code(kernel, &s->monoid.code);
    pfx_add_part(kernel, "segments/monoid");
    pfx_add_collectives(kernel);
    add_summaries(kernel, all);
    pfx_add_arg(kernel, "stride_output");
    add_way_out(kernel, s);
    pfx_add_part(kernel, "segments/carry");
    pfx_end_kernel(kernel);
    pfx_grid grid = {.from_count = s->tile.elements + 1, .from_segments = s->tile.segments};
    pfx_set_arg(pfx_add_step(kernel, grid), "stride_output", 1);
}

static pfx_status plan_by_offsets(pfx_segmented *s) {
    uint64_t bytes = 2 * (s->monoid.value_bytes + 4ULL);
    summaries all = {.per_thread = pfx_max(CARRIED_BYTES / bytes, 1)};
    uint64_t block = (uint64_t)all.per_thread * s->tile.threads;
    /* Elements and segments may each fill half of the room with summaries. */
    uint64_t half = pfx_max_region_bytes(s->planner) / bytes / 2 - block;
    pfx_limit_capacity(s->planner, half * s->tile.elements);
    PFX_TRY(pfx_plan_cuts(s, half * s->tile.segments));
    all.place = pfx_reserve_scratch(s->planner, pfx_round_up(pfx_most_links(s), block) * bytes);

    pfx_builder *kernel = begin_kernel(s);
    add_summaries(kernel, &all);
    pfx_add_part(kernel, "segments/reduce_offsets");
    pfx_end_kernel(kernel);
    pfx_append_step(pfx_segmented_step(kernel, s));
    add_carry(s, &all);
    return PFX_SUCCESS;
}

static pfx_status plan_reduce(pfx_planner *planner, const void *descriptor) {
    const pfx_segmented_desc *desc = descriptor;
    if (desc->exclusive || desc->in_place)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "exclusive and in_place are for a segmented scan; leave them out");
    pfx_segmented s;
    PFX_TRY(pfx_begin_segmented(planner, desc, &s));
    PFX_TRY(add_outputs(&s));
    PFX_TRY(pfx_choose_segmented_tile(&s, s.monoid.value_bytes));
    return desc->by == PFX_BY_OFFSETS ? plan_by_offsets(&s) : plan_by_marks(&s);
}

const pfx_primitive pfx_segmented_reduce_primitive = {
    "segmented_reduce", sizeof(pfx_segmented_desc), pfx_segmented_fields, plan_reduce};
