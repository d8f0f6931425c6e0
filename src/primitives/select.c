/* Plans kernels/select/select.wgsl. */
#include "primitives/marks.h"

typedef struct selection {
    const pfx_select_desc *desc;
    pfx_predicate predicate;
    uint32_t flag_bytes, in_bytes, out_bytes; /* 0 for an array that is not used. */
} selection;

static pfx_status read_predicate(pfx_planner *planner, selection *s) {
    if (s->desc->byte_flags || s->desc->element_bytes)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "byte_flags and element_bytes go with flags; leave them out, or the WGSL");
    PFX_TRY(pfx_read_predicate(planner->arena, s->desc->wgsl, PFX_USER_PREFIX, &s->predicate));
    pfx_add_user_ports(planner, &s->predicate.code);
    s->in_bytes = s->predicate.in.bytes;
    return PFX_SUCCESS;
}

static pfx_status read_flags(pfx_planner *planner, selection *s) {
    const pfx_select_desc *desc = s->desc;
    PFX_TRY(pfx_check_type(desc->type));
    if (desc->element_bytes % 4 != 0 || desc->element_bytes > PFX_MAX_ELEMENT_BYTES)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "element_bytes is %u, and must be a multiple of 4 up to %d",
                        desc->element_bytes, PFX_MAX_ELEMENT_BYTES);
    s->flag_bytes = desc->byte_flags ? 1 : 4;
    pfx_add_port(planner, PFX_ROLE_FLAGS,
                 (pfx_port){.kind = PFX_PORT_ARRAY, .bytes = s->flag_bytes});
    if (!desc->indices)
        s->in_bytes = desc->element_bytes ? desc->element_bytes : pfx_type_bytes(desc->type);
    return PFX_SUCCESS;
}

static void add_ports(pfx_planner *planner, const selection *s) {
    if (s->in_bytes)
        pfx_add_port(planner, PFX_ROLE_IN,
                     (pfx_port){.kind = PFX_PORT_ARRAY,
                                .bytes = s->in_bytes,
                                .scalar = pfx_only_scalar(&s->predicate.in)});
    pfx_add_counted_port(planner, PFX_ROLE_OUT, s->out_bytes, false);
    if (s->desc->partition)
        pfx_add_port(planner, PFX_ROLE_REJECTED,
                     (pfx_port){.kind = PFX_PORT_ARRAY,
                                .bytes = s->out_bytes,
                                .written = true,
                                .fill = PFX_FILL_UNCOUNTED});
}

static void add_output(pfx_builder *kernel, const selection *s, const char *name, pfx_place place) {
    pfx_add_view(kernel, name, pfx_element_view(s->out_bytes), PFX_WRITE, place);
    pfx_add_part_for(kernel, "select/compact", "kept", name);
    pfx_add_part_for(kernel, "select/drain", "kept", name);
}

static void compose(pfx_builder *kernel, const selection *s) {
    const pfx_select_desc *desc = s->desc;
    pfx_view_kind kind = pfx_array_view(kernel->planner, desc->wgsl ? 6 : 8);
    if (s->in_bytes) {
        pfx_add_view(kernel, "input", kind, PFX_READ, PFX_AT(IN));
        pfx_add_tile_reader(kernel, "input", "input", kind, s->in_bytes);
    }
    if (desc->wgsl) {
        pfx_add_user_code(kernel, &s->predicate.code);
        pfx_add_part(kernel, "marks/predicate");
    } else {
        pfx_add_flag_marks(kernel, kind);
    }
    pfx_add_view(kernel, "count_out", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(COUNT_OUT));
    pfx_define(kernel, "kept_WORDS", pfx_divide_up(s->out_bytes, 4));
    add_output(kernel, s, "output", PFX_AT(OUT));
    add_output(kernel, s, "rejected", PFX_AT(REJECTED));
    pfx_define_flag(kernel, "BY_FLAGS", !desc->wgsl);
    pfx_define_flag(kernel, "PARTITIONS", desc->partition);
    pfx_add_part(kernel, desc->indices ? "select/indices" : "select/elements");
    pfx_add_part(kernel, "select/ranks");
    pfx_add_part(kernel, "select/select");
    pfx_end_kernel(kernel);
}

static pfx_status plan_select(pfx_planner *planner, const void *descriptor) {
    const pfx_select_desc *desc = descriptor;
    selection s = {.desc = desc};
    pfx_set_usage(planner,
                  (pfx_usage){desc->capacity, false, desc->any_offset, desc->shared_buffer});
    PFX_TRY(desc->wgsl ? read_predicate(planner, &s) : read_flags(planner, &s));
    s.out_bytes = desc->indices ? 4 : s.in_bytes;
    planner->recipe->uses_index = desc->indices || s.predicate.uses_index;
    add_ports(planner, &s);

    pfx_tile_needs needs = {.widest_bytes = pfx_max(s.in_bytes, 4),
                            .narrowest_bytes = desc->byte_flags ? 1 : s.out_bytes,
                            .value_bytes = 4,
                            .max_items = PFX_MAX_MARKED_ITEMS};
    pfx_tile tile;
    PFX_TRY(pfx_choose_tile(planner, needs, &tile));
    pfx_chain chain = pfx_plan_chain(planner, &tile, needs.value_bytes);
    pfx_builder *kernel = pfx_begin_marked_kernel(planner, "select", &tile, &chain);
    compose(kernel, &s);
    pfx_step step = pfx_make_step(kernel, (pfx_grid){.per_group = tile.elements});
    pfx_add_chain_steps(&chain, step, PFX_ALWAYS);
    return PFX_SUCCESS;
}

static const pfx_field fields[] = {
    PFX_FIELD(pfx_select_desc, wgsl, WGSL),
    PFX_ENUM_FIELD(pfx_select_desc, type, pfx_name_type),
    PFX_FIELD(pfx_select_desc, element_bytes, U32),
    PFX_FIELD(pfx_select_desc, byte_flags, BOOL),
    PFX_FIELD(pfx_select_desc, indices, BOOL),
    PFX_FIELD(pfx_select_desc, partition, BOOL),
    PFX_FIELD(pfx_select_desc, capacity, U64),
    PFX_FIELD(pfx_select_desc, any_offset, BOOL),
    PFX_FIELD(pfx_select_desc, shared_buffer, BOOL),
    {0},
};

const pfx_primitive pfx_select_primitive = {"select", sizeof(pfx_select_desc), fields, plan_select};
