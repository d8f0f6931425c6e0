#include "core/plan/ranges.h"

#include <inttypes.h>

bool pfx_ranges_overlap(pfx_range a, pfx_range b) {
    return a.buffer && a.buffer == b.buffer && a.size && b.size && a.offset < b.offset + b.size &&
           b.offset < a.offset + a.size;
}

bool pfx_role_is_written(const pfx_recipe *recipe, pfx_role role) {
    return role == PFX_ROLE_SCRATCH || recipe->ports[role].written;
}

static pfx_port port_of(const pfx_recipe *recipe, pfx_role role) {
    if (role == PFX_ROLE_SCRATCH)
        return (pfx_port){.kind = PFX_PORT_TABLE, .written = true, .optional = true};
    return recipe->ports[role];
}

/* What a range's two ends are multiples of. Narrow elements that may start anywhere share their
 * first and last words with whatever lies beside them. */
static uint32_t unit_of(const pfx_recipe *recipe, pfx_role role) {
    const pfx_port *port = &recipe->ports[role];
    bool is_narrow = port->kind != PFX_PORT_TABLE && port->bytes % 4 != 0;
    return is_narrow && pfx_program_of(recipe)->usage.any_offset ? 2 - port->bytes % 2 : 4;
}

static pfx_status check_offset(const pfx_recipe *recipe, pfx_role role, pfx_range range) {
    const pfx_program *program = pfx_program_of(recipe);
    const char *name = pfx_role_name(role);
    uint32_t unit = recipe->ports[role].in_pairs ? 8 : unit_of(recipe, role);
    if (range.offset % unit != 0 || range.size > UINT64_MAX - range.offset)
        return pfx_fail(
            PFX_ERROR_ARGUMENT,
            "'%s' starts at byte %" PRIu64 ", and must start at a multiple of %u "
            "inside its buffer%s",
            name, range.offset, unit,
            recipe->ports[role].bytes % unit && unit == 4 ? ", or the plan needs any_offset" : "");
    uint32_t alignment = pfx_max(program->target.granted.offset_alignment, 16);
    bool is_params = role == PFX_ROLE_PARAMS;
    if (range.offset % alignment == 0 || port_of(recipe, role).kind == PFX_PORT_VALUE ||
        (program->usage.any_offset && !is_params))
        return PFX_SUCCESS;
    return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' starts at byte %" PRIu64 "; align it to %u bytes%s",
                    name, range.offset, alignment, is_params ? "" : ", or plan with any_offset");
}

static pfx_status check_size(const pfx_recipe *recipe, pfx_role role, bool is_carry,
                             pfx_range *range) {
    pfx_port port = port_of(recipe, role);
    uint32_t unit = unit_of(recipe, role);
    uint64_t needed = pfx_round_up(is_carry ? port.carry_bytes : port.bytes, unit);
    if (role == PFX_ROLE_SCRATCH)
        needed = recipe->scratch_bytes;
    else if (port.kind == PFX_PORT_ARRAY && !pfx_is_broadcast(&port, range->size))
        needed = pfx_round_up((uint64_t)port.more * port.bytes, unit);
    if (range->size < needed)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' has %" PRIu64 " bytes, and needs %" PRIu64,
                        pfx_role_name(role), range->size, needed);
    bool is_fixed =
        port.kind == PFX_PORT_VALUE || role == PFX_ROLE_SCRATCH || role == PFX_ROLE_PARAMS;
    range->size = is_fixed ? needed : pfx_round_down(range->size, unit);

    const pfx_capabilities *granted = &pfx_program_of(recipe)->target.granted;
    uint64_t largest = granted->limits.binding_bytes - range->offset % granted->offset_alignment;
    if (!is_fixed && port.kind == PFX_PORT_TABLE && range->size > largest)
        return pfx_fail(PFX_ERROR_LIMIT, "'%s' has %" PRIu64 " bytes; the largest is %" PRIu64,
                        pfx_role_name(role), range->size, largest);
    return PFX_SUCCESS;
}

static pfx_status check_range(const pfx_recipe *recipe, pfx_role role, uint32_t carries,
                              pfx_ranges *ranges) {
    pfx_range *range = &ranges->of[role];
    pfx_port port = port_of(recipe, role);
    if (!range->buffer) {
        *range = (pfx_range){0};
        bool may_be_empty =
            port.kind == PFX_PORT_ARRAY && pfx_port_bytes(&port, recipe->capacities) == 0;
        if (port.kind == PFX_PORT_UNUSED || port.optional || may_be_empty)
            return PFX_SUCCESS;
        return pfx_fail(PFX_ERROR_ARGUMENT, "this %s needs the buffer '%s'",
                        recipe->primitive->name, pfx_role_name(role));
    }
    if (port.kind == PFX_PORT_UNUSED || (port.is_idle && port.written))
        return pfx_fail(PFX_ERROR_ARGUMENT, "this %s has no use for the buffer '%s'; leave it out",
                        recipe->primitive->name, pfx_role_name(role));
    PFX_TRY(check_offset(recipe, role, *range));
    bool is_carry = port.carry_bytes && carries & (port.written ? PFX_CARRIES_OUT : PFX_CARRIES_IN);
    return check_size(recipe, role, is_carry, range);
}

static pfx_status check_params_value(const pfx_recipe *recipe, const pfx_buffers *buffers) {
    const pfx_port *port = &recipe->ports[PFX_ROLE_PARAMS];
    if (port->kind == PFX_PORT_UNUSED || buffers->params.buffer)
        return pfx_fail(PFX_ERROR_ARGUMENT, "leave out 'params_value': %s",
                        port->kind ? "'params' is given too" : "the WGSL has no var<uniform>");
    if (buffers->params_value.size < port->bytes)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'params_value' has %zu bytes, and needs %u",
                        buffers->params_value.size, port->bytes);
    return PFX_SUCCESS;
}

/* Narrow elements are padded to a word. Padding past the capacity is known for what it is. */
static pfx_status measure_narrow(const pfx_recipe *recipe, uint32_t extent, uint64_t given_bytes,
                                 pfx_ranges *ranges) {
    pfx_role role = recipe->primitive->extents[extent].measured_by;
    const pfx_port *port = &recipe->ports[role];
    uint64_t bytes = ranges->of[role].size;
    if (port->kind != PFX_PORT_ARRAY || port->bytes % 4 == 0 || !ranges->of[role].buffer)
        return PFX_SUCCESS;
    if (given_bytes / port->bytes > bytes / port->bytes)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "'%s' has %" PRIu64 " bytes, so its last element ends within a word; pad "
                        "it and give its length in second_count_in, or plan with any_offset",
                        pfx_role_name(role), given_bytes);
    if (bytes <= pfx_round_up(pfx_port_bytes(port, recipe->capacities), unit_of(recipe, role)))
        ranges->extents[extent] = pfx_min(ranges->extents[extent], recipe->capacities[extent]);
    return PFX_SUCCESS;
}

static pfx_status measure_extents(const pfx_recipe *recipe, pfx_buffers *given,
                                  pfx_ranges *ranges) {
    for (uint32_t i = 1; recipe->primitive->extents[i].name; i++) {
        const pfx_extent *extent = &recipe->primitive->extents[i];
        const pfx_port *port = &recipe->ports[extent->measured_by];
        ranges->extents[i] =
            port->kind == PFX_PORT_ARRAY
                ? pfx_port_extent(port, ranges->of[port->role].size, i, ranges->extents)
                : recipe->capacities[i];
        if (extent->measured_by)
            PFX_TRY(measure_narrow(recipe, i, pfx_role_range(given, extent->measured_by)->size,
                                   ranges));
        if (ranges->extents[i] > recipe->capacities[i])
            return pfx_fail(PFX_ERROR_LIMIT,
                            "'%s' describes %" PRIu64 " %s, and the plan allows %" PRIu64
                            "; raise its %s, or bind a shorter range",
                            pfx_role_name(port->role), ranges->extents[i], extent->name,
                            recipe->capacities[i], extent->option);
    }
    return PFX_SUCCESS;
}

static bool follows_extents(const pfx_port *port, const pfx_ranges *ranges) {
    pfx_range range = ranges->of[port->role];
    return port->kind == PFX_PORT_ARRAY && range.buffer && !pfx_is_broadcast(port, range.size);
}

/* The count is as large as the arrays allow, and then each is cut to fit. */
static pfx_status fit_arrays(const pfx_recipe *recipe, pfx_ranges *ranges) {
    const pfx_port *end = recipe->ports + PFX_ROLE_END;
    for (const pfx_port *port = recipe->ports; port < end; port++)
        if (port->extents & 1 && follows_extents(port, ranges))
            ranges->extents[0] =
                pfx_min(ranges->extents[0],
                        pfx_port_extent(port, ranges->of[port->role].size, 0, ranges->extents));
    for (const pfx_port *port = recipe->ports; port < end; port++) {
        pfx_range *range = &ranges->of[port->role];
        if (!follows_extents(port, ranges))
            continue;
        uint64_t needed =
            pfx_round_up(pfx_port_bytes(port, ranges->extents), unit_of(recipe, port->role));
        uint32_t last = pfx_log2(port->extents);
        if (range->size < needed)
            return pfx_fail(PFX_ERROR_ARGUMENT,
                            "'%s' has %" PRIu64 " bytes, and needs %" PRIu64 " for %" PRIu64 " %s",
                            pfx_role_name(port->role), range->size, needed, ranges->extents[last],
                            recipe->primitive->extents[last].name);
        range->size = needed;
    }
    return PFX_SUCCESS;
}

/* Either every output that can take its input's place does so, or none does. */
static pfx_status find_in_place(const pfx_recipe *recipe, pfx_ranges *ranges) {
    pfx_role apart = PFX_ROLE_NONE;
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++) {
        pfx_role input = recipe->ports[role].in_place_of;
        pfx_range out = ranges->of[role], in = ranges->of[input];
        if (!out.buffer || !in.buffer)
            continue;
        if (out.buffer != in.buffer || out.offset != in.offset) {
            apart = role;
        } else if (pfx_program_of(recipe)->usage.in_place) {
            ranges->in_place = true;
            ranges->of[input] = (pfx_range){0};
        } else if (out.size > 0) {
            return pfx_fail(PFX_ERROR_ARGUMENT,
                            "'%s' is the same range as '%s'; plan with in_place",
                            pfx_role_name(role), pfx_role_name(input));
        }
    }
    if (ranges->in_place && apart)
        return pfx_fail(PFX_ERROR_ARGUMENT, "the other arrays are in place, so '%s' must be too",
                        pfx_role_name(apart));
    return PFX_SUCCESS;
}

static pfx_status check_overlaps(const pfx_recipe *recipe, const pfx_ranges *ranges) {
    for (pfx_role written = PFX_ROLE_NONE + 1; written < PFX_ROLE_END; written++) {
        if (!ranges->of[written].buffer || !pfx_role_is_written(recipe, written))
            continue;
        for (pfx_role other = PFX_ROLE_NONE + 1; other < PFX_ROLE_END; other++) {
            const pfx_port *port = &recipe->ports[other];
            if (other != written && !pfx_may_lie_anywhere(port) &&
                pfx_ranges_overlap(ranges->of[written], ranges->of[other]))
                return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' overlaps '%s'; keep them apart",
                                pfx_role_name(written), pfx_role_name(other));
        }
    }
    return PFX_SUCCESS;
}

pfx_status pfx_check_ranges(const pfx_program *program, const pfx_buffers *buffers,
                            pfx_ranges *ranges) {
    const pfx_recipe *recipe = &program->recipe;
    pfx_buffers given = *buffers;
    *ranges = (pfx_ranges){.in_place = false};
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++) {
        ranges->of[role] = *pfx_role_range(&given, role);
        if (role == PFX_ROLE_PARAMS && buffers->params_value.data)
            PFX_TRY(check_params_value(recipe, buffers));
        else if (ranges->of[role].buffer || ranges->of[role].size || recipe->ports[role].kind)
            PFX_TRY(check_range(recipe, role, buffers->carries, ranges));
    }
    if (!buffers->dispatch_out.buffer != !buffers->dispatch_size)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "'dispatch_out' and 'dispatch_size', the results that one workgroup takes, "
                        "go together; give both or neither");
    PFX_TRY(measure_extents(recipe, &given, ranges));
    ranges->extents[0] = pfx_min(recipe->capacities[0],
                                 UINT32_MAX - (recipe->uses_index ? buffers->first_index : 0));
    PFX_TRY(fit_arrays(recipe, ranges));
    PFX_TRY(find_in_place(recipe, ranges));
    return check_overlaps(recipe, ranges);
}

bool pfx_step_runs(const pfx_program *program, const pfx_ranges *ranges, const pfx_step *step) {
    uint64_t second = pfx_step_extent(program, ranges, step, 1);
    if (step->most_second && (second < step->least_second || second > step->most_second))
        return false;
    return pfx_bound_grid(step->grid, second).from_count <=
               pfx_step_extent(program, ranges, step, 0) &&
           step->condition != (ranges->in_place ? PFX_IF_APART : PFX_IF_IN_PLACE);
}
