#include "blocks/elements/function.h"
#include "blocks/marks/marks.h"
#include "core/wgsl/types.h"

typedef struct selection {
    const pfx_select_desc *desc;
    const pfx_element_function *predicate; /* NULL for flags. */
    uint32_t in_bytes, out_bytes;          /* The first is 0 if there is no input. */
} selection;

static pfx_status read_predicate(pfx_planner *planner, selection *s) {
    static const pfx_function_form keep = {"keep", "bool", "fn keep(x: In, index: u32) -> bool"};
    if (s->desc->byte_flags || s->desc->element_bytes)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "byte_flags and element_bytes go with flags; leave them out, or the WGSL");
    PFX_TRY(pfx_plan_element_function(planner, &keep, s->desc->wgsl, s->desc->type, &s->predicate));
    s->in_bytes = s->predicate->in.bytes;
    pfx_size_port(planner, PFX_ROLE_IN, s->in_bytes);
    return PFX_SUCCESS;
}

static pfx_status read_flags(pfx_planner *planner, selection *s) {
    const pfx_select_desc *desc = s->desc;
    PFX_TRY(pfx_check_type(desc->type));
    if (desc->element_bytes % 4 != 0 || desc->element_bytes > PFX_MAX_ELEMENT_BYTES)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "element_bytes is %u, and must be a multiple of 4 up to %d",
                        desc->element_bytes, PFX_MAX_ELEMENT_BYTES);
    if (!desc->indices)
        s->in_bytes = desc->element_bytes ? desc->element_bytes : pfx_type_bytes(desc->type);
    pfx_size_port(planner, PFX_ROLE_FLAGS, desc->byte_flags ? 1 : 4);
    pfx_size_port(planner, PFX_ROLE_IN, s->in_bytes);
    return PFX_SUCCESS;
}

static void describe_kernel(pfx_builder *kernel, const selection *s) {
    if (s->in_bytes)
        pfx_add_view(kernel, "input", PFX_VIEW_ARRAY, PFX_READ, PFX_AT(IN));
    if (s->predicate)
        pfx_add_user_code(kernel, &s->predicate->code);
    else
        pfx_add_flag_marks(kernel);
    pfx_add_view(kernel, "count_out", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(COUNT_OUT));
    pfx_add_view(kernel, "output", pfx_element_view(s->out_bytes), PFX_WRITE, PFX_AT(OUT));
    pfx_add_view(kernel, "rejected", pfx_element_view(s->out_bytes), PFX_WRITE, PFX_AT(REJECTED));
    pfx_define(kernel, "IN_BITS", 8 * s->in_bytes);
    pfx_define(kernel, "OUT_BITS", 8 * s->out_bytes);
    pfx_define_flag(kernel, "BY_FLAGS", !s->predicate);
    pfx_define_flag(kernel, "INDICES", s->desc->indices);
    pfx_define_flag(kernel, "PARTITIONS", s->desc->partition);
}

static pfx_status plan_select(pfx_planner *planner, const void *descriptor) {
    const pfx_select_desc *desc = descriptor;
    selection s = {.desc = desc};
    PFX_TRY(desc->wgsl ? read_predicate(planner, &s) : read_flags(planner, &s));
    s.out_bytes = desc->indices ? 4 : s.in_bytes;
    pfx_size_port(planner, PFX_ROLE_OUT, s.out_bytes);
    pfx_size_port(planner, PFX_ROLE_REJECTED, s.out_bytes);
    if (desc->indices)
        pfx_use_index(planner);

    pfx_tile_needs needs = {.widest_bytes = pfx_max(s.in_bytes, 4),
                            .narrowest_bytes = desc->byte_flags ? 1
                                               : s.in_bytes     ? pfx_min(s.in_bytes, s.out_bytes)
                                                                : 4,
                            .value_bytes = 4,
                            .max_items = PFX_MAX_MARKED_ITEMS};
    pfx_tile tile;
    PFX_TRY(pfx_choose_tile(planner, needs, &tile));
    pfx_look_back look_back = pfx_plan_look_back(planner, &tile, needs.value_bytes);

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "select::select", "select", tile.threads);
    pfx_add_tile(&kernel, &tile, PFX_STAGE_PACKS);
    pfx_add_look_back(&kernel, &look_back, false);
    describe_kernel(&kernel, &s);
    pfx_add_look_back_steps(planner, &look_back, pfx_end_kernel(&kernel),
                            (pfx_grid){.per_group = tile.elements});
    return PFX_SUCCESS;
}

/* Indices of flags need no input. */
static const pfx_port ports[] = {
    {PFX_ARRAY_IN(IN), PFX_WHEN(wgsl, true)},
    {PFX_ARRAY_IN(IN), PFX_WHEN(indices, false)},
    {PFX_ARRAY_IN(FLAGS), PFX_WHEN(wgsl, false)},
    {PFX_COUNTED_OUT(OUT)},
    {PFX_ARRAY_OUT(REJECTED), PFX_WHEN(partition, true), .fill = PFX_FILL_UNCOUNTED},
    {PFX_COUNT_OUT},
    {0},
};

#define OPTIONS(X)                                                                                 \
    X(wgsl)                                                                                        \
    X(type, .names = pfx_name_type)                                                                \
    X(element_bytes) X(byte_flags) X(indices) X(partition) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(select, pfx_select_desc, OPTIONS, pfx_only_count, ports, .plan = plan_select);
