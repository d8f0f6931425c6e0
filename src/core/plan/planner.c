/* Keeps a plan's ports, extents and memory, and the limits that they set. */
#include "core/base/vendors.h"
#include "core/plan/alarms.h"
#include "core/plan/options.h"

void pfx_note(pfx_planner *planner, pfx_status status) {
    if (status.code != PFX_OK && planner->status->code == PFX_OK)
        *planner->status = status;
}

void pfx_use_index(pfx_planner *planner) {
    planner->program->recipe.uses_index = true;
}

bool pfx_has_fences(const pfx_planner *planner) {
    const pfx_target *target = planner->target;
    return target->dialect == PFX_DIALECT_GLSL && planner->tuning->device_fences &&
           (target->vendor == PFX_VENDOR_NVIDIA || target->kind == PFX_DEVICE_SOFTWARE);
}

void pfx_keep_whole(pfx_planner *planner) {
    planner->program->recipe.is_whole = true;
}

void pfx_heed_status(pfx_planner *planner) {
    planner->program->recipe.heeds_status = true;
}

/* ---- Extents ---- */

static uint32_t in_recipe(const pfx_planner *planner, uint32_t extent) {
    return planner->program->stages[planner->stage].extents[extent];
}

void pfx_limit_extent(pfx_planner *planner, uint32_t extent, uint64_t largest) {
    uint64_t *limit = &planner->program->recipe.largest[in_recipe(planner, extent)];
    *limit = pfx_min(*limit, largest);
}

static uint64_t largest_extent(const pfx_planner *planner, uint32_t extent) {
    return planner->program->recipe.largest[in_recipe(planner, extent)];
}

uint64_t pfx_extent_capacity(const pfx_planner *planner, uint32_t extent) {
    return pfx_min(planner->program->recipe.capacities[in_recipe(planner, extent)],
                   largest_extent(planner, extent));
}

uint64_t pfx_capacity_on_any_device(const pfx_planner *planner) {
    uint64_t largest = PFX_MAX_COUNT;
    for (const pfx_port *port = planner->ports; port < planner->ports + PFX_ROLE_END; port++)
        if (port->kind == PFX_PORT_ARRAY && port->extents & 1 && !port->is_idle &&
            port->rows.width == port->rows.length)
            largest = pfx_min(largest, UINT32_MAX / port->bytes);
    return largest;
}

void pfx_fix_extent(pfx_planner *planner, uint32_t extent, uint64_t length) {
    planner->program->recipe.capacities[in_recipe(planner, extent)] = length;
}

/* ---- Ports ---- */

pfx_place pfx_add_constant(pfx_planner *planner, pfx_bytes contents, pfx_role role) {
    pfx_program *program = planner->program;
    if (program->constant_count == PFX_COUNT(program->constants)) {
        pfx_note(planner, pfx_fail(PFX_ERROR_LIMIT, "the plan has too many values"));
        return (pfx_place){0};
    }
    contents.data = pfx_arena_copy(&program->arena, contents.data, contents.size);
    program->constants[program->constant_count] = (pfx_constant_home){contents, role};
    return (pfx_place){.home = PFX_HOME_CONSTANTS + program->constant_count++};
}

void pfx_add_port(pfx_planner *planner, pfx_port port) {
    port.is_idle = (port.role == PFX_ROLE_IN && planner->idles_in) ||
                   (port.role == PFX_ROLE_OUT && planner->idles_out);
    port.optional |= port.is_idle;
    planner->ports[port.role] = port;
    uint64_t most = port.kind == PFX_PORT_ARRAY ? pfx_max_view_bytes(planner) / port.bytes : 0;
    if (port.more > most)
        pfx_note(planner, pfx_fail(PFX_ERROR_LIMIT, "'%s' would be larger than a binding holds",
                                   pfx_role_name(port.role)));
    /* Rows limit the count later, since the kernels must not depend on them. */
    for (uint32_t extent = 0; port.extents >> extent; extent++)
        if (port.extents >> extent & 1 && !port.is_idle && port.rows.width == port.rows.length)
            pfx_limit_extent(planner, extent, most - pfx_min(port.more, most));
    if (planner->wiring) {
        pfx_wire_port(planner, &port);
        return;
    }
    for (const pfx_option *option = planner->primitive->options; option->name; option++)
        if (option->role == port.role && pfx_option_pointer(option, planner->desc))
            pfx_add_constant(planner,
                             (pfx_bytes){pfx_option_pointer(option, planner->desc), port.bytes},
                             port.role);
}

static bool applies(const pfx_planner *planner, const pfx_port *port) {
    return !port->when.option ||
           port->when.values >>
                   pfx_min(pfx_option_number(planner->primitive, port->when.option, planner->desc),
                           31) &
               1;
}

/* A copy of its declaration. The role is PFX_ROLE_NONE if the description leaves the port out. */
static pfx_port declared_port(pfx_planner *planner, pfx_role role) {
    bool is_declared = false;
    for (const pfx_port *declared = planner->primitive->ports; declared->role; declared++) {
        is_declared |= declared->role == role;
        if (declared->role == role && applies(planner, declared))
            return *declared;
    }
    if (!is_declared)
        pfx_note(planner, pfx_fail(PFX_ERROR_ARGUMENT, "%s declares no port '%s'",
                                   planner->primitive->name, pfx_role_name(role)));
    return (pfx_port){0};
}

static pfx_port *add_sized(pfx_planner *planner, pfx_port port, uint32_t bytes) {
    if (!port.role)
        return &planner->program->unused_port;
    port.bytes = bytes;
    pfx_add_port(planner, port);
    return &planner->ports[port.role];
}

pfx_port *pfx_size_port(pfx_planner *planner, pfx_role role, uint32_t bytes) {
    return add_sized(planner, declared_port(planner, role), bytes);
}

pfx_port *pfx_size_rows(pfx_planner *planner, pfx_role role, uint32_t bytes, pfx_rows rows,
                        uint32_t more) {
    pfx_port port = declared_port(planner, role);
    port.broadcasts = port.kind == PFX_PORT_VALUE && !port.written;
    port.kind = PFX_PORT_ARRAY;
    port.extents = 1;
    port.rows = rows;
    port.more = more;
    return add_sized(planner, port, bytes);
}

pfx_port *pfx_size_fixed(pfx_planner *planner, pfx_role role, uint32_t bytes, uint64_t length) {
    pfx_port port = declared_port(planner, role);
    port.kind = PFX_PORT_ARRAY;
    port.more = pfx_min(length, UINT32_MAX);
    return add_sized(planner, port, bytes);
}

void pfx_run_planner(pfx_planner *planner) {
    const pfx_primitive *primitive = planner->primitive;
    for (const pfx_port *port = primitive->ports; port->role; port++)
        if (port->bytes && !pfx_has_port(planner, port->role) && applies(planner, port))
            pfx_add_port(planner, *port);
    pfx_note(planner, primitive->plan(planner, planner->desc));
    for (const pfx_port *port = primitive->ports; port->role; port++)
        if (!pfx_has_port(planner, port->role) && applies(planner, port))
            pfx_note(planner, pfx_fail(PFX_ERROR_ARGUMENT, "the planner of %s left out '%s'",
                                       primitive->name, pfx_role_name(port->role)));
}

/* ---- Memory ---- */

uint64_t pfx_max_view_bytes(const pfx_planner *planner) {
    const pfx_limits *limits = &planner->target->granted.limits;
    uint64_t bytes = pfx_min(pfx_min(limits->binding_bytes, limits->buffer_bytes), UINT32_MAX);
    /* A binding starts at an aligned offset, which may lie well before its array. */
    return pfx_round_down(bytes, 4) - (planner->usage.any_offset ? PFX_ALIGNMENT : 0);
}

uint64_t pfx_max_scratch_bytes(const pfx_planner *planner) {
    enum { PADDING_BYTES = 16 * PFX_ALIGNMENT }; /* Between regions, and at either end. */
    return planner->target->granted.limits.buffer_bytes - PADDING_BYTES;
}

uint64_t pfx_max_region_bytes(const pfx_planner *planner) {
    return pfx_min(pfx_max_view_bytes(planner), pfx_max_scratch_bytes(planner) / 2);
}

static uint64_t with_tail(const pfx_planner *planner, uint64_t bytes) {
    uint64_t tail = bytes && pfx_guards_loops(planner->target) ? PFX_ALARM_TAIL_BYTES : 0;
    return pfx_round_up(bytes + tail, PFX_ALIGNMENT);
}

pfx_place pfx_reserve_scratch(pfx_planner *planner, uint64_t bytes) {
    /* Whole quads, but for an array of words that only just fits a binding. */
    uint64_t unit = pfx_round_up(bytes, 16) > pfx_max_view_bytes(planner) ? 4 : 16;
    pfx_recipe *recipe = &planner->program->recipe;
    pfx_place place = {PFX_ROLE_SCRATCH, pfx_round_up(bytes, unit), recipe->scratch_bytes};
    if (bytes > pfx_max_view_bytes(planner))
        pfx_note(planner,
                 pfx_fail(PFX_ERROR_LIMIT, "this %s needs more scratch than a binding holds",
                          planner->primitive->name));
    recipe->scratch_bytes += with_tail(planner, place.bytes);
    return place;
}

void pfx_reserve_persistent(pfx_planner *planner, uint32_t bytes, uint32_t from_count,
                            pfx_place *place) {
    pfx_program *program = planner->program;
    *place = (pfx_place){PFX_HOME_PERSISTENT, bytes,
                         place->home ? place->offset : program->persistent_bytes};
    program->persistent_bytes = place->offset + with_tail(planner, bytes);
    program->persistent_from_count =
        pfx_min(program->persistent_from_count, in_recipe(planner, 0) == 0 ? from_count : 0);
}
