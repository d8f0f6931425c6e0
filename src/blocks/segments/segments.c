#include "blocks/segments/segments.h"

#include "core/wgsl/types.h"

enum { CUT_THREADS = 64, CUT_BYTES = 8 };

const pfx_extent pfx_segmented_extents[] = {
    PFX_COUNT_EXTENT,
    {"segments", "segment_capacity", .measured_by = PFX_ROLE_OFFSETS,
     .read_from = PFX_ROLE_SEGMENTS_IN, .host_length = offsetof(pfx_arrays, segment_count)},
    {0},
};

const char *pfx_name_segments(uint32_t by) {
    static const char *const names[] = {[PFX_BY_OFFSETS] = "offsets",
                                        [PFX_BY_FLAGS] = "flags",
                                        [PFX_BY_KEYS] = "keys",
                                        [PFX_BY_ROWS] = "rows"};
    return by < PFX_COUNT(names) ? names[by] : NULL;
}

/* ---- Descriptions ---- */

static pfx_status check_field(const pfx_segmented_desc *desc, bool is_set, const char *fields,
                              pfx_segments by) {
    if (!is_set || desc->by == by)
        return PFX_SUCCESS;
    return pfx_fail(PFX_ERROR_ARGUMENT, "%s is for segments by %s, but 'by' says %s", fields,
                    pfx_name_segments(by), pfx_name_segments(desc->by));
}

static pfx_status check_desc(const pfx_segmented_desc *desc) {
    if (!pfx_name_segments(desc->by))
        return pfx_fail(PFX_ERROR_ARGUMENT, "%d is not a pfx_segments", (int)desc->by);
    PFX_TRY(check_field(desc, desc->segment_capacity, "segment_capacity", PFX_BY_OFFSETS));
    PFX_TRY(check_field(desc, desc->byte_flags, "byte_flags", PFX_BY_FLAGS));
    PFX_TRY(check_field(desc, desc->key > PFX_U32, "key", PFX_BY_KEYS));
    PFX_TRY(check_field(desc, desc->row_length || desc->in_stride || desc->out_stride,
                        "a row length or stride", PFX_BY_ROWS));
    if (desc->by == PFX_BY_ROWS && desc->row_length == 0)
        return pfx_fail(PFX_ERROR_ARGUMENT, "segments by rows need a row_length of at least 1");
    return pfx_check_type(desc->key);
}

pfx_status pfx_plan_rows(const pfx_segmented_desc *desc, const char *name, uint32_t width,
                         uint32_t stride, pfx_rows *rows) {
    *rows = (pfx_rows){0};
    if (stride && stride < width)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "%s is %u, so rows of %u would overlap; make it at least that", name,
                        stride, width);
    if (desc->by == PFX_BY_ROWS && (stride > width || width != desc->row_length))
        *rows = (pfx_rows){desc->row_length, width, .stride = pfx_max(stride, width)};
    return PFX_SUCCESS;
}

pfx_status pfx_begin_segmented(pfx_planner *planner, const pfx_segmented_desc *desc,
                               pfx_segmented *s) {
    *s = (pfx_segmented){.planner = planner, .desc = desc};
    PFX_TRY(check_desc(desc));
    pfx_monoid_source source = PFX_MONOID_OF(desc);
    PFX_TRY(pfx_add_arg_options(
        &source, (pfx_arg_options){desc->last_of_tie, desc->bare_indices, desc->reverse}));
    PFX_TRY(pfx_plan_monoid(planner, source, &s->monoid));
    PFX_TRY(pfx_plan_rows(desc, "in_stride", desc->row_length, desc->in_stride, &s->in_rows));
    pfx_size_port(planner, PFX_ROLE_IN, s->monoid->layout.in.bytes)->rows = s->in_rows;
    pfx_size_port(planner, PFX_ROLE_FLAGS, desc->byte_flags ? 1 : 4);
    pfx_size_port(planner, PFX_ROLE_KEYS_IN, pfx_type_bytes(desc->key));
    return PFX_SUCCESS;
}

pfx_status pfx_choose_segmented_tile(pfx_segmented *s, uint32_t result_bytes, uint32_t max_items) {
    pfx_planner *planner = s->planner;
    bool by_offsets = s->desc->by == PFX_BY_OFFSETS;
    uint32_t value_bytes = s->monoid->value_bytes;
    /* The lifted T has a word more, padded to the alignment that the caller's T may have. */
    uint32_t padding = pfx_min(value_bytes & -value_bytes, 16);
    pfx_tile_needs needs = {.widest_bytes = pfx_max(result_bytes, 4),
                            .narrowest_bytes = result_bytes,
                            .value_bytes = value_bytes + padding,
                            .max_items = pfx_min(pfx_max(max_items, 1), PFX_MAX_MARKED_ITEMS),
                            .other_bytes = by_offsets ? 4 : 0};
    static const pfx_role inputs[] = {PFX_ROLE_IN, PFX_ROLE_FLAGS, PFX_ROLE_KEYS_IN};
    for (size_t i = 0; i < PFX_COUNT(inputs); i++) {
        uint32_t bytes = planner->ports[inputs[i]].bytes;
        needs.widest_bytes = pfx_max(needs.widest_bytes, bytes);
        needs.narrowest_bytes = pfx_min(needs.narrowest_bytes, bytes ? bytes : 4);
    }
    PFX_TRY(pfx_choose_tile(planner, needs, &s->tile));

    if (by_offsets)
        s->tile.segments = s->tile.elements * pfx_max(planner->tuning->segments_link_tiles, 1);
    return PFX_SUCCESS;
}

/* ---- Links ---- */

void pfx_add_links(pfx_builder *kernel, const pfx_segmented *s) {
    pfx_define(kernel, "TILE", s->tile.elements);
    pfx_define(kernel, "LINK_OFFSETS", s->tile.segments);
}

static void add_cuts(pfx_builder *kernel, const pfx_segmented *s, pfx_access access) {
    pfx_add_links(kernel, s);
    pfx_define(kernel, "CUTS_FROM", s->cuts_from);
    pfx_add_view(kernel, "offsets", PFX_VIEW_WORDS, PFX_READ, PFX_AT(OFFSETS));
    pfx_add_view(kernel, "cuts", PFX_VIEW_WORDS, access, s->cuts);
}

uint64_t pfx_most_links(const pfx_segmented *s) {
    return pfx_capacity(s->planner) / s->tile.elements + 1 +
           pfx_extent_capacity(s->planner, PFX_SEGMENTS_EXTENT) / s->tile.segments;
}

void pfx_plan_cuts(pfx_segmented *s, uint64_t most_segments, uint32_t searched_tiles) {
    pfx_planner *planner = s->planner;
    const pfx_tile *tile = &s->tile;
    pfx_limit_extent(planner, PFX_SEGMENTS_EXTENT, most_segments);
    s->cuts_from =
        pfx_min((uint64_t)pfx_max(searched_tiles, 1) * tile->elements + 1, PFX_MAX_COUNT);
    s->cuts = pfx_reserve_scratch(planner, pfx_most_links(s) * CUT_BYTES);

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "segments::cut", "cut", CUT_THREADS);
    pfx_define(&kernel, "SEARCH_BITS",
               pfx_min(pfx_max(planner->tuning->segments_search_bits, 1), 6));
    add_cuts(&kernel, s, PFX_WRITE);
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_add_step(planner, &step,
                 (pfx_grid){.per_group = CUT_THREADS * tile->elements,
                            .from_count = s->cuts_from,
                            .second_per_group = CUT_THREADS * tile->segments,
                            .from_second = s->cuts_from});
}

void pfx_plan_segmented_look_back(pfx_segmented *s) {
    s->look_back = pfx_plan_look_back(s->planner, &s->tile, s->monoid->value_bytes + 4);
    if (s->tile.segments)
        pfx_plan_cuts(s, s->look_back.most_segments, s->planner->tuning->segments_scan_searches);
}

/* ---- Kernels ---- */

static void add_heads(pfx_builder *kernel, const pfx_segmented *s) {
    pfx_segments by = s->desc->by;
    pfx_define_flag(kernel, "BY_OFFSETS", by == PFX_BY_OFFSETS);
    pfx_define_flag(kernel, "BY_FLAGS", by == PFX_BY_FLAGS);
    pfx_define_flag(kernel, "BY_KEYS", by == PFX_BY_KEYS);
    if (by == PFX_BY_FLAGS) {
        pfx_add_flag_marks(kernel);
    } else if (by == PFX_BY_KEYS) {
        pfx_add_key_marks(kernel, PFX_AT(KEYS_IN), s->desc->key);
    } else if (by == PFX_BY_OFFSETS) {
        add_cuts(kernel, s, PFX_READ);
        pfx_add_view(kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(STATUS));
        pfx_define(kernel, "BAD_OFFSETS", PFX_STATUS_BAD_OFFSETS);
        pfx_define(kernel, "BATCH", pfx_max(s->planner->tuning->segments_batch, 1));
    }
}

void pfx_add_segments(pfx_builder *kernel, const pfx_segmented *s, pfx_stage_use use,
                      bool in_place) {
    pfx_add_tile(kernel, &s->tile, use);
    if (s->look_back.levels)
        pfx_add_look_back(kernel, &s->look_back, in_place);
    pfx_add_monoid(kernel, s->monoid, s->look_back.is_nested);
    pfx_define_flag(kernel, "STOPS_AT_COUNT", s->desc->wgsl || s->tile.is_reversed);
    pfx_define_flag(kernel, "GATHERS", pfx_has_port(s->planner, PFX_ROLE_EXTRA_0));
    add_heads(kernel, s);
    pfx_define_flag(kernel, "IN_PLACE", in_place);
    pfx_define_flag(kernel, "IN_HAS_GAPS", s->in_rows.length != 0);
    bool is_indexed = pfx_has_port(s->planner, PFX_ROLE_INDICES);
    pfx_define_flag(kernel, "THROUGH_INDICES", is_indexed);
    if (is_indexed)
        pfx_add_view(kernel, "indices", PFX_VIEW_WORDS, PFX_READ, PFX_AT(INDICES));
    if (!in_place)
        pfx_add_view(kernel, "input",
                     s->in_rows.length || is_indexed ? PFX_VIEW_WORDS : PFX_VIEW_ARRAY, PFX_READ,
                     PFX_AT(IN));
}

pfx_step pfx_end_segmented_kernel(pfx_builder *kernel, const pfx_segmented *s) {
    pfx_step step = pfx_end_kernel(kernel);
    if (s->desc->by == PFX_BY_ROWS)
        pfx_set_arg(&step, "row_length", s->desc->row_length);
    pfx_set_arg(&step, "in_stride", s->in_rows.stride);
    return step;
}

pfx_grid pfx_segmented_grid(const pfx_segmented *s) {
    return (pfx_grid){.per_group = s->tile.elements, .second_per_group = s->tile.segments};
}
