#include "core/plan/parts.h"

#include "core/plan/options.h"
#include "core/plan/program.h"

typedef struct part {
    pfx_planner planner; /* First, so that it leads back here. */
    pfx_planner *whole;
    pfx_port ports[PFX_ROLE_END];
    pfx_wiring wiring;
} part;

pfx_place pfx_follow_wiring(const pfx_planner *planner, pfx_place place) {
    for (; planner->wiring; planner = ((const part *)planner)->whole)
        if (place.home < PFX_ROLE_END && !pfx_is_region(place))
            place = planner->wiring->places[place.home];
    return place;
}

static uint64_t most_bytes(const pfx_planner *planner, const pfx_port *port) {
    uint64_t capacities[PFX_MAX_EXTENTS];
    for (uint32_t i = 0; i < PFX_MAX_EXTENTS; i++)
        capacities[i] = pfx_extent_capacity(planner, i);
    return pfx_port_bytes(port, capacities);
}

static void wire_value(pfx_planner *planner, const pfx_port *port) {
    for (const pfx_option *option = planner->primitive->options; option->name; option++)
        if (option->role == port->role && pfx_option_pointer(option, planner->desc))
            planner->wiring->places[port->role] = pfx_add_constant(
                planner, (pfx_bytes){pfx_option_pointer(option, planner->desc), port->bytes},
                PFX_ROLE_NONE);
}

void pfx_wire_port(pfx_planner *planner, const pfx_port *port) {
    pfx_planner *whole = ((part *)planner)->whole;
    pfx_place *place = &planner->wiring->places[port->role];
    if (port->kind == PFX_PORT_TABLE) {
        pfx_add_port(whole, *port);
        *place = (pfx_place){.home = port->role};
        return;
    }
    uint64_t needed = most_bytes(planner, port);
    if (place->home == PFX_ROLE_NONE)
        wire_value(planner, port);
    else if (place->home == PFX_ROLE_SCRATCH && place->bytes == 0)
        *place = pfx_reserve_scratch(planner, pfx_max(needed, 4));

    bool is_port = place->home < PFX_ROLE_END && !pfx_is_region(*place);
    const pfx_port *outer = &whole->ports[is_port ? place->home : PFX_ROLE_NONE];
    bool is_input_in_place = planner->usage.in_place && !port->written;
    bool fits = place->home == PFX_ROLE_NONE ? port->optional || is_input_in_place
                : pfx_is_region(*place)      ? place->bytes >= needed
                : is_port                    ? outer->kind && most_bytes(whole, outer) >= needed &&
                                outer->written >= port->written
                          : true;
    if (!fits)
        pfx_note(planner, pfx_fail(PFX_ERROR_ARGUMENT, "%s has wired no room to '%s' of its %s",
                                   whole->primitive->name, pfx_role_name(port->role),
                                   planner->primitive->name));
}

/* In place, an input's role has no range, and its data lies in the output's. */
static bool find_in_place(part *p) {
    bool is_in_place = false;
    for (const pfx_port *port = p->planner.primitive->ports; port->role; port++) {
        pfx_place out = p->wiring.places[port->role], *in = &p->wiring.places[port->in_place_of];
        bool is_new = out.home == PFX_ROLE_SCRATCH && out.bytes == 0;
        if (out.home && !is_new && out.home == in->home && out.offset == in->offset) {
            *in = (pfx_place){0};
            is_in_place = true;
        }
    }
    return is_in_place;
}

static pfx_status find_stage(part *p) {
    pfx_program *program = p->planner.program;
    const pfx_stage *outer = &program->stages[p->whole->stage];
    pfx_stage stage = *outer;
    for (uint32_t i = 0; p->planner.primitive->extents[i].name; i++) {
        uint32_t source = p->wiring.extents[i];
        stage.extents[i] = outer->extents[source];
        if (i >= PFX_GPU_EXTENTS)
            continue;
        pfx_place own = p->wiring.places[p->planner.primitive->extents[i].read_from];
        stage.read_from[i] = own.home                   ? pfx_follow_wiring(p->whole, own)
                             : source < PFX_GPU_EXTENTS ? outer->read_from[source]
                                                        : (pfx_place){0};
    }
    if (memcmp(&stage, outer, sizeof stage) == 0)
        return PFX_SUCCESS;
    if (program->stage_count == PFX_MAX_STAGES)
        return pfx_fail(PFX_ERROR_LIMIT, "the plan has too many parts");
    p->planner.stage = program->stage_count++;
    program->stages[p->planner.stage] = stage;
    return PFX_SUCCESS;
}

void pfx_add_part(pfx_planner *planner, const pfx_primitive *primitive, const void *desc,
                  pfx_wiring *wiring) {
    if (planner->status->code != PFX_OK)
        return;
    part p = {.planner = *planner, .whole = planner, .wiring = *wiring};
    p.planner.ports = p.ports;
    p.planner.idles_in = p.planner.idles_out = false;
    p.planner.primitive = primitive;
    p.planner.desc = desc;
    p.planner.wiring = &p.wiring;
    p.planner.usage.in_place = find_in_place(&p);
    p.wiring.places[PFX_ROLE_STATUS] = PFX_AT(STATUS);
    if (planner->wiring) {
        if (wiring->condition == (planner->usage.in_place ? PFX_IF_APART : PFX_IF_IN_PLACE))
            return;
        p.wiring.condition = planner->wiring->condition;
    }
    pfx_note(planner, find_stage(&p));
    pfx_program *program = planner->program;
    uint64_t scratch_bytes = program->recipe.scratch_bytes;
    uint32_t step_count = program->step_count;
    pfx_step **steps_end = program->steps_end;
    pfx_run_planner(&p.planner);
    if (wiring->is_unused) {
        program->recipe.scratch_bytes = scratch_bytes;
        program->step_count = step_count;
        program->steps_end = steps_end;
        *steps_end = NULL;
    }
    for (pfx_role role = PFX_ROLE_NONE; role < PFX_ROLE_END; role++)
        if (wiring->places[role].home == PFX_ROLE_SCRATCH && wiring->places[role].bytes == 0)
            wiring->places[role] = p.wiring.places[role];
}

void pfx_limit_by_scratch(pfx_planner *planner, uint32_t element_bytes, uint64_t other_bytes) {
    uint64_t most = pfx_max_scratch_bytes(planner);
    pfx_limit_capacity(planner, (most - pfx_min(other_bytes, most)) / 9 * 8 / element_bytes);
}

pfx_place pfx_reserve_per_element(pfx_planner *planner, uint32_t element_bytes) {
    pfx_limit_capacity(planner, pfx_max_view_bytes(planner) / element_bytes);
    return pfx_reserve_scratch(planner, pfx_max(pfx_capacity(planner), 1) * element_bytes);
}
