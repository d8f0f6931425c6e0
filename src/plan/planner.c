/* Keeps a plan's ports and scratch, and the limits that they set. */
#include "plan/planner.h"

const char *pfx_name_type(uint32_t type) {
    return pfx_type_name((pfx_type)type);
}

const char *pfx_name_op(uint32_t op) {
    return pfx_op_name((pfx_op)op);
}

void pfx_note(pfx_planner *planner, pfx_status status) {
    if (planner->status.code == PFX_OK)
        planner->status = status;
}

void pfx_set_usage(pfx_planner *planner, pfx_usage usage) {
    planner->program->usage = usage;
    planner->recipe->capacity = usage.capacity;
    pfx_port word = {.kind = PFX_PORT_VALUE, .bytes = 4, .optional = true};
    pfx_add_port(planner, PFX_ROLE_COUNT_IN, word);
    word.written = true;
    pfx_add_port(planner, PFX_ROLE_STATUS, word);
    pfx_add_support_kernel(planner);
}

uint64_t pfx_max_view_bytes(const pfx_planner *planner) {
    const pfx_limits *limits = &planner->target->granted.limits;
    uint64_t bytes = pfx_min(pfx_min(limits->binding_bytes, limits->buffer_bytes), UINT32_MAX);
    /* A binding starts at an aligned offset, which may lie well before its array. */
    return pfx_round_down(bytes, 4) - (planner->program->usage.any_offset ? PFX_ALIGNMENT : 0);
}

void pfx_add_port(pfx_planner *planner, pfx_role role, pfx_port port) {
    planner->recipe->ports[role] = port;
    if (port.kind == PFX_PORT_ARRAY)
        pfx_limit_capacity(planner, pfx_max_view_bytes(planner) / port.bytes);
}

void pfx_add_user_ports(pfx_planner *planner, const pfx_user_code *code) {
    for (uint32_t i = 0; i < PFX_USER_RESOURCES; i++) {
        const pfx_resource *resource = &code->resources[i];
        if (resource->declaration)
            pfx_add_port(planner, PFX_ROLE_PARAMS + i,
                         (pfx_port){.kind = PFX_PORT_TABLE,
                                    .bytes = resource->min_bytes,
                                    .written = resource->written});
    }
    if (code->resources[0].min_bytes > PFX_MAX_PARAMS_BYTES)
        pfx_note(planner, pfx_fail_at(code->resources[0].name,
                                      "parameters may have at most %d bytes; use var<storage>",
                                      PFX_MAX_PARAMS_BYTES));
}

void pfx_limit_capacity(pfx_planner *planner, uint64_t largest) {
    planner->recipe->largest_capacity = pfx_min(planner->recipe->largest_capacity, largest);
}

uint64_t pfx_capacity(const pfx_planner *planner) {
    return pfx_min(planner->recipe->capacity, planner->recipe->largest_capacity);
}

uint64_t pfx_max_scratch_bytes(const pfx_planner *planner) {
    enum { PADDING_BYTES = 16 * PFX_ALIGNMENT }; /* Between regions, and at either end. */
    return planner->target->granted.limits.buffer_bytes - PADDING_BYTES;
}

uint64_t pfx_max_region_bytes(const pfx_planner *planner) {
    return pfx_min(pfx_max_view_bytes(planner), pfx_max_scratch_bytes(planner) / 2);
}

pfx_place pfx_reserve_scratch(pfx_planner *planner, uint64_t bytes) {
    /* Whole quads, but for an array of words that only just fits a binding. */
    uint64_t unit = pfx_round_up(bytes, 16) > pfx_max_view_bytes(planner) ? 4 : 16;
    pfx_place place = {.role = PFX_ROLE_SCRATCH,
                       .offset = planner->recipe->scratch_bytes,
                       .bytes = pfx_round_up(bytes, unit)};
    uint64_t tail = bytes && pfx_guards_loops(planner->target) ? PFX_ALARM_TAIL_BYTES : 0;
    planner->recipe->scratch_bytes += pfx_round_up(place.bytes + tail, PFX_ALIGNMENT);
    return place;
}

pfx_place pfx_reserve_kept(pfx_planner *planner, uint64_t bytes, uint32_t from_count) {
    planner->program->kept_bytes = bytes;
    planner->program->kept_from_count = from_count;
    return (pfx_place){.is_kept = true};
}

pfx_status pfx_plan_monoid(pfx_planner *planner, pfx_type type, pfx_op op, const char *wgsl,
                           pfx_monoid *monoid) {
    pfx_monoid_source source = {.wgsl = wgsl,
                                .type = type,
                                .op = op,
                                .has_f64 = planner->target->granted.features & PFX_FEATURE_F64};
    PFX_TRY(pfx_read_monoid(planner->arena, source, PFX_USER_PREFIX, monoid));
    planner->recipe->uses_index |= monoid->uses_index;
    pfx_add_user_ports(planner, &monoid->code);
    return PFX_SUCCESS;
}
