#include "primitives/segments.h"

#include <inttypes.h>

enum { CUT_THREADS = 64, CUT_BYTES = 8 };

static const char *name_segments(uint32_t by) {
    static const char *const names[] = {[PFX_BY_OFFSETS] = "offsets",
                                        [PFX_BY_FLAGS] = "flags",
                                        [PFX_BY_KEYS] = "keys",
                                        [PFX_BY_ROWS] = "rows"};
    return by < PFX_COUNT(names) ? names[by] : NULL;
}

const pfx_field pfx_segmented_fields[] = {
    PFX_ENUM_FIELD(pfx_segmented_desc, type, pfx_name_type),
    PFX_ENUM_FIELD(pfx_segmented_desc, op, pfx_name_op),
    PFX_FIELD(pfx_segmented_desc, wgsl, WGSL),
    PFX_FIELD(pfx_segmented_desc, exclusive, BOOL),
    PFX_ENUM_FIELD(pfx_segmented_desc, by, name_segments),
    PFX_FIELD(pfx_segmented_desc, byte_flags, BOOL),
    PFX_ENUM_FIELD(pfx_segmented_desc, key, pfx_name_type),
    PFX_FIELD(pfx_segmented_desc, row_length, U32),
    PFX_FIELD(pfx_segmented_desc, in_stride, U32),
    PFX_FIELD(pfx_segmented_desc, out_stride, U32),
    PFX_FIELD(pfx_segmented_desc, capacity, U64),
    PFX_FIELD(pfx_segmented_desc, segment_capacity, U64),
    PFX_FIELD(pfx_segmented_desc, in_place, BOOL),
    PFX_FIELD(pfx_segmented_desc, any_offset, BOOL),
    PFX_FIELD(pfx_segmented_desc, shared_buffer, BOOL),
    {0},
};

/* ---- Descriptions ---- */

static pfx_status check_field(const pfx_segmented_desc *desc, bool is_set, const char *fields,
                              pfx_segments by) {
    if (!is_set || desc->by == by)
        return PFX_SUCCESS;
    return pfx_fail(PFX_ERROR_ARGUMENT, "%s is for segments by %s, but 'by' says %s", fields,
                    name_segments(by), name_segments(desc->by));
}

static pfx_status check_desc(const pfx_segmented_desc *desc) {
    if (!name_segments(desc->by))
        return pfx_fail(PFX_ERROR_ARGUMENT, "%d is not a pfx_segments", (int)desc->by);
    PFX_TRY(check_field(desc, desc->segment_capacity, "segment_capacity", PFX_BY_OFFSETS));
    PFX_TRY(check_field(desc, desc->byte_flags, "byte_flags", PFX_BY_FLAGS));
    PFX_TRY(check_field(desc, desc->key, "key", PFX_BY_KEYS));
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
        *rows = (pfx_rows){desc->row_length, width, pfx_max(stride, width)};
    return PFX_SUCCESS;
}

static void add_head_ports(const pfx_segmented *s) {
    const pfx_segmented_desc *desc = s->desc;
    pfx_port array = {.kind = PFX_PORT_ARRAY};
    if (desc->by == PFX_BY_FLAGS) {
        array.bytes = desc->byte_flags ? 1 : 4;
        pfx_add_port(s->planner, PFX_ROLE_FLAGS, array);
    } else if (desc->by == PFX_BY_KEYS) {
        array.bytes = pfx_type_bytes(desc->key);
        pfx_add_port(s->planner, PFX_ROLE_KEYS_IN, array);
    } else if (desc->by == PFX_BY_OFFSETS) {
        pfx_add_port(s->planner, PFX_ROLE_OFFSETS,
                     (pfx_port){.kind = PFX_PORT_OFFSETS, .bytes = 4});
        pfx_add_port(s->planner, PFX_ROLE_SEGMENTS_IN,
                     (pfx_port){.kind = PFX_PORT_VALUE, .bytes = 4, .optional = true});
    }
}

pfx_status pfx_begin_segmented(pfx_planner *planner, const pfx_segmented_desc *desc,
                               pfx_segmented *s) {
    *s = (pfx_segmented){.planner = planner, .desc = desc};
    pfx_set_usage(planner, (pfx_usage){desc->capacity, desc->in_place, desc->any_offset,
                                       desc->shared_buffer});
    PFX_TRY(check_desc(desc));
    PFX_TRY(pfx_plan_monoid(planner, desc->type, desc->op, desc->wgsl, &s->monoid));
    PFX_TRY(pfx_plan_rows(desc, "in_stride", desc->row_length, desc->in_stride, &s->in_rows));
    pfx_add_port(
        planner, PFX_ROLE_IN,
        (pfx_port){.kind = PFX_PORT_ARRAY, .bytes = s->monoid.layout.in.bytes, .rows = s->in_rows});
    add_head_ports(s);
    return PFX_SUCCESS;
}

/* ---- Links ---- */

static pfx_status limit_segments(const pfx_segmented *s, uint64_t most) {
    pfx_recipe *recipe = s->planner->recipe;
    uint64_t bytes = pfx_max_view_bytes(s->planner), largest = pfx_min(bytes / 4 - 1, most);
    if (recipe->ports[PFX_ROLE_OUT].kind == PFX_PORT_SEGMENTS)
        largest = pfx_min(largest, bytes / recipe->ports[PFX_ROLE_OUT].bytes);
    uint64_t asked = s->desc->segment_capacity;
    if (asked > largest)
        return pfx_fail(PFX_ERROR_LIMIT,
                        "%" PRIu64 " segments are too many: on this device the most for this %s "
                        "is %" PRIu64,
                        asked, recipe->name, largest);
    recipe->segment_capacity = pfx_min(recipe->segment_capacity, largest);
    return PFX_SUCCESS;
}

void pfx_add_links(pfx_builder *kernel, const pfx_segmented *s) {
    pfx_define(kernel, "LINK_OFFSETS", s->tile.segments);
    pfx_add_arg(kernel, "segments");
    pfx_add_part(kernel, "segments/links");
}

static void add_cuts(pfx_builder *kernel, const pfx_segmented *s, pfx_access access) {
    pfx_add_links(kernel, s);
    pfx_add_view(kernel, "offsets", PFX_VIEW_WORDS, PFX_READ, PFX_AT(OFFSETS));
    pfx_add_view(kernel, "cuts", PFX_VIEW_WORDS, access, s->cuts);
}

uint64_t pfx_most_links(const pfx_segmented *s) {
    return pfx_capacity(s->planner) / s->tile.elements + 1 +
           s->planner->recipe->segment_capacity / s->tile.segments;
}

pfx_status pfx_plan_cuts(pfx_segmented *s, uint64_t most_segments) {
    PFX_TRY(limit_segments(s, most_segments));
    pfx_planner *planner = s->planner;
    const pfx_tile *tile = &s->tile;
    s->cuts = pfx_reserve_scratch(planner, pfx_most_links(s) * CUT_BYTES);

    pfx_builder *kernel = pfx_begin_kernel(planner, "cut", CUT_THREADS);
    pfx_define(kernel, "TILE", tile->elements);
    pfx_define(kernel, "SEARCH_BITS",
               pfx_min(pfx_max(pfx_tuned(planner->target, "segments.search_bits"), 1), 6));
    add_cuts(kernel, s, PFX_WRITE);
    pfx_add_part(kernel, "segments/cut");
    pfx_end_kernel(kernel);
    pfx_add_step(kernel, (pfx_grid){.per_group = CUT_THREADS * tile->elements,
                                    .from_count = tile->elements + 1,
                                    .segments_per_group = CUT_THREADS * tile->segments,
                                    .from_segments = tile->segments});
    return PFX_SUCCESS;
}

pfx_status pfx_choose_segmented_tile(pfx_segmented *s, uint32_t result_bytes) {
    pfx_planner *planner = s->planner;
    bool by_offsets = s->desc->by == PFX_BY_OFFSETS;
    uint32_t value_bytes = s->monoid.value_bytes;
    /* The lifted T has a word more, padded to the alignment that the caller's T may have. */
    uint32_t padding = pfx_min(value_bytes & -value_bytes, 16);
    pfx_tile_needs needs = {.widest_bytes = pfx_max(result_bytes, 4),
                            .narrowest_bytes = result_bytes,
                            .value_bytes = value_bytes + padding,
                            .max_items = PFX_MAX_MARKED_ITEMS,
                            .other_bytes = by_offsets ? 4 : 0};
    static const pfx_role inputs[] = {PFX_ROLE_IN, PFX_ROLE_FLAGS, PFX_ROLE_KEYS_IN};
    for (size_t i = 0; i < PFX_COUNT(inputs); i++) {
        uint32_t bytes = planner->recipe->ports[inputs[i]].bytes;
        needs.widest_bytes = pfx_max(needs.widest_bytes, bytes);
        needs.narrowest_bytes = pfx_min(needs.narrowest_bytes, bytes ? bytes : 4);
    }
    PFX_TRY(pfx_choose_tile(planner, needs, &s->tile));

    if (by_offsets) {
        uint64_t asked = s->desc->segment_capacity;
        planner->recipe->segment_capacity = asked ? asked : s->desc->capacity;
        s->tile.segments =
            s->tile.elements * pfx_max(pfx_tuned(planner->target, "segments.link_tiles"), 1);
    }
    return PFX_SUCCESS;
}

pfx_status pfx_plan_segmented_chain(pfx_segmented *s) {
    s->chain = pfx_plan_chain(s->planner, &s->tile, s->monoid.value_bytes + 4);
    return s->tile.segments ? pfx_plan_cuts(s, s->chain.most_segments) : PFX_SUCCESS;
}

/* ---- Kernels ---- */

/* The caller's WGSL never sees an element past the count, and a link of offsets has dead items at
 * both ends. Otherwise they come last, where they can spoil only a total. */
void pfx_add_walk(pfx_builder *kernel, const pfx_segmented *s, const char *name, bool needs_total) {
    pfx_define_flag(kernel, pfx_format(s->planner->arena, "%s_SKIPS_DEAD", name),
                    needs_total || s->desc->wgsl || s->desc->by == PFX_BY_OFFSETS);
    pfx_add_part_for(kernel, "segments/walk", name, "");
}

pfx_builder *pfx_begin_segmented_kernel(const pfx_segmented *s, const char *label,
                                        pfx_view_kind kind, pfx_tile tile) {
    pfx_builder *kernel =
        pfx_begin_marked_kernel(s->planner, label, &tile, s->chain.levels ? &s->chain : NULL);
    pfx_add_user_code(kernel, &s->monoid.code);
    pfx_add_arg(kernel, "row_length");
    pfx_add_arg(kernel, "stride_input");
    pfx_add_arg(kernel, "stride_output");
    pfx_add_part(kernel, "segments/monoid");
    pfx_define_flag(kernel, "GATHERS",
                    s->planner->recipe->ports[PFX_ROLE_EXTRA_0].kind != PFX_PORT_UNUSED);
    pfx_add_pins(kernel, s->chain.is_nested);
    pfx_add_part(kernel, "segments/fold");

    pfx_segments by = s->desc->by;
    if (by == PFX_BY_OFFSETS) {
        add_cuts(kernel, s, PFX_READ);
        pfx_add_view(kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(STATUS));
        pfx_define(kernel, "BAD_OFFSETS", PFX_STATUS_BAD_OFFSETS);
        pfx_define(kernel, "BATCH", pfx_max(pfx_tuned(s->planner->target, "segments.batch"), 1));
        pfx_add_part(kernel, "segments/offsets");
        return kernel;
    }
    if (by == PFX_BY_FLAGS)
        pfx_add_flag_marks(kernel, kind);
    else if (by == PFX_BY_KEYS)
        pfx_add_key_marks(kernel, kind, PFX_AT(KEYS_IN), s->desc->key);
    else
        pfx_add_part(kernel, "marks/rows");
    pfx_add_part(kernel, "segments/marked");
    return kernel;
}

void pfx_add_segmented_input(pfx_builder *kernel, const pfx_segmented *s, pfx_view_kind kind,
                             const char *view) {
    uint32_t bytes = s->monoid.layout.in.bytes;
    if (!view) {
        view = "input";
        kind = s->in_rows.length ? PFX_VIEW_WORDS : kind;
        pfx_add_view(kernel, view, kind, PFX_READ, PFX_AT(IN));
    }
    if (s->in_rows.length && bytes == 2) {
        pfx_add_part_for(kernel, "segments/halves", "", view);
        view = "halves";
        bytes = 4;
    }
    if (s->in_rows.length) {
        pfx_add_part_for(kernel, "segments/strided_read", "input", view);
        view = "input_rows";
    }
    pfx_add_tile_reader(kernel, "input", view, kind, bytes);
}

pfx_step pfx_segmented_step(const pfx_builder *kernel, const pfx_segmented *s) {
    pfx_step step = pfx_make_step(
        kernel, (pfx_grid){.per_group = s->tile.elements, .segments_per_group = s->tile.segments});
    pfx_set_arg(&step, "row_length", s->desc->row_length);
    pfx_set_arg(&step, "stride_input", s->in_rows.stride);
    pfx_set_arg(&step, "stride_output", pfx_max(s->desc->out_stride, 1));
    return step;
}
