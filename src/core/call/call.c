/* Measures and checks the arrays of a call on the host, and decides how they travel. It goes by
 * the recipe's ports alone, and knows no primitive. */
#include "core/base/numbers.h"
#include "core/plan/memory.h"
#include "core/plan/options.h"
#include "core/plan/ranges.h"

#include <inttypes.h>

/* Each way. Large enough to hide the cost of a submission, small enough for the CPU's cache. */
enum { PIECE_BYTES = 1 << 22, PIECE_MULTIPLE = 1 << 10 };

typedef struct maker {
    const pfx_recipe *recipe;
    pfx_range arrays[PFX_ROLE_END];
    pfx_call *call;
} maker;

/* ---- Lengths ---- */

/* Whether a plan only bounds this extent, and does not fix it. */
static bool is_free(const pfx_recipe *recipe, uint32_t which) {
    return which == 0 || recipe->ports[recipe->primitive->extents[which].measured_by].kind;
}

static pfx_status measure_array(const maker *m, pfx_role role, uint32_t which, uint64_t *length) {
    const pfx_port *port = &m->recipe->ports[role];
    uint64_t size = m->arrays[role].size;
    if (size % port->bytes != 0)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "'%s' has %" PRIu64 " bytes, but each element has %" PRIu32,
                        pfx_role_name(role), size, port->bytes);
    *length = pfx_port_extent(port, size, which, m->call->extents);
    return PFX_SUCCESS;
}

/* By the inputs that follow this extent alone or, if there are none, by such outputs. */
static pfx_status measure_extent(const maker *m, uint32_t which) {
    uint64_t *extent = &m->call->extents[which];
    pfx_role first = PFX_ROLE_NONE;
    for (int written = 0; written < 2 && !first; written++) {
        for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
            const pfx_port *port = &m->recipe->ports[role];
            if (port->extents != 1U << which || port->written != written || port->broadcasts ||
                !port->bytes || !m->arrays[role].buffer || m->arrays[role].size == PFX_ANY_SIZE)
                continue;
            uint64_t length = 0;
            PFX_TRY(measure_array(m, role, which, &length));
            if (first && length != *extent)
                return pfx_fail(PFX_ERROR_ARGUMENT,
                                "'%s' and '%s' must be equally long, not of %" PRIu64
                                " and %" PRIu64 " elements",
                                pfx_role_name(first), pfx_role_name(role), *extent, length);
            first = role;
            *extent = length;
        }
    }
    return first ? PFX_SUCCESS
                 : pfx_fail(PFX_ERROR_ARGUMENT, "no array shows how many %s this %s has",
                            m->recipe->primitive->extents[which].name, m->recipe->primitive->name);
}

static pfx_status find_extents(const maker *m, const pfx_call_desc *given) {
    const pfx_recipe *recipe = m->recipe;
    for (uint32_t i = 0; recipe->primitive->extents[i].name; i++) {
        if (!is_free(recipe, i))
            m->call->extents[i] = recipe->capacities[i];
        else if (given->known >> i & 1)
            m->call->extents[i] = given->extents[i];
        else
            PFX_TRY(measure_extent(m, i));
    }
    if (recipe->capacities[0] == 0 && m->call->extents[0] > 0)
        return pfx_fail(PFX_ERROR_ARGUMENT, "this %s has an empty shape, so its count must be 0",
                        recipe->primitive->name);
    if (recipe->uses_index && m->call->extents[0] > UINT32_MAX)
        return pfx_fail(PFX_ERROR_LIMIT,
                        "this %s works with 32-bit indices, so the largest count is %" PRIu32,
                        recipe->primitive->name, UINT32_MAX);
    return PFX_SUCCESS;
}

static pfx_status fit_array(maker *m, pfx_role role) {
    const pfx_port *port = &m->recipe->ports[role];
    const char *name = pfx_role_name(role), *primitive = m->recipe->primitive->name;
    pfx_range *array = &m->arrays[role];
    const pfx_port one_value = {role, PFX_PORT_VALUE, .optional = true, .bytes = port->bytes};
    if (pfx_is_broadcast(port, array->size))
        port = &one_value;
    uint64_t bytes = pfx_port_bytes(port, m->call->extents);
    if (!array->buffer) {
        bool may_be_empty = port->kind != PFX_PORT_TABLE && bytes == 0;
        if (port->kind != PFX_PORT_UNUSED && !port->optional && !may_be_empty)
            return pfx_fail(PFX_ERROR_ARGUMENT, "this %s needs '%s'", primitive, name);
        array->size = 0;
    } else if (port->kind == PFX_PORT_UNUSED || (port->is_idle && port->written)) {
        return pfx_fail(PFX_ERROR_ARGUMENT, "this %s has no use for '%s'; leave it out", primitive,
                        name);
    } else if (port->is_idle) {
        *array = (pfx_range){0};
    } else if (bytes > PFX_ANY_SIZE) {
        return pfx_fail(PFX_ERROR_LIMIT, "'%s' cannot be in memory; the most is %llu elements",
                        name, PFX_ANY_SIZE / port->bytes);
    } else if (array->size < bytes) {
        return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' has %" PRIu64 " bytes, but needs %" PRIu64, name,
                        array->size, bytes);
    } else if (port->kind != PFX_PORT_TABLE) {
        array->size = bytes;
    }
    m->call->passages[role] = (pfx_passage){
        .port = *port,
        .bytes = array->size,
        .has_buffer = array->buffer || (port->kind == PFX_PORT_ARRAY && !port->optional),
        .buffer_bytes = pfx_round_up(array->size, 4)};
    return PFX_SUCCESS;
}

/* ---- Pieces and buffers ---- */

/* A cut must not fall in a row, nor in an array that follows another extent. Nor may `finish`
 * write to a table what is only the result of a piece. */
static bool can_stream(const pfx_recipe *recipe) {
    const pfx_port *ports = recipe->ports;
    for (const pfx_port *port = ports; port < ports + PFX_ROLE_END; port++) {
        if (port->kind == PFX_PORT_ARRAY && (port->extents != 1 || port->rows.length || port->more))
            return false;
        if (port->kind == PFX_PORT_TABLE && port->written &&
            ports[PFX_ROLE_OUT].kind != PFX_PORT_ARRAY)
            return false;
    }
    return recipe->primitive->streams && !recipe->is_whole;
}

static uint64_t choose_piece(const pfx_core *core, const pfx_recipe *recipe) {
    uint64_t read = 0, written = 0;
    for (const pfx_port *port = recipe->ports; port < recipe->ports + PFX_ROLE_END; port++)
        if (port->kind == PFX_PORT_ARRAY)
            *(port->written ? &written : &read) += port->bytes;
    uint64_t piece = core->tuning.host_piece;
    if (piece == 0)
        piece = pfx_round_down(PIECE_BYTES / pfx_max(pfx_max(read, written), 1), PIECE_MULTIPLE);
    return pfx_max(pfx_min(piece, recipe->largest[0]), 1);
}

/* A buffer has whole words, so binding may find more small elements in it than the caller has. A
 * word on the GPU then gives their true number. */
static pfx_status pad_extent(const maker *m, uint32_t which, uint64_t *bound) {
    const pfx_extent *extent = &m->recipe->primitive->extents[which];
    const pfx_passage *array = &m->call->passages[extent->measured_by];
    uint64_t length = m->call->extents[which];
    bound[which] = pfx_port_extent(&array->port, array->buffer_bytes, which, m->call->extents);
    if (bound[which] == length)
        return PFX_SUCCESS;
    if (!extent->read_from || length == 0)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' must have a multiple of 4 bytes",
                        pfx_role_name(extent->measured_by));
    pfx_passage *lowering = &m->call->passages[extent->read_from];
    lowering->has_buffer = true;
    lowering->buffer_bytes = sizeof lowering->word;
    lowering->word = (uint32_t)length;
    return PFX_SUCCESS;
}

/* Short lengths are rounded up, so that few plans serve them all. */
static uint64_t choose_capacity(uint64_t length, uint64_t most_to_round) {
    uint64_t capacity = 1;
    while (capacity < length && capacity <= most_to_round)
        capacity *= 2;
    return capacity <= most_to_round ? capacity : pfx_max(length, 1);
}

static pfx_status size_buffers(const maker *m, uint64_t piece) {
    const pfx_recipe *recipe = m->recipe;
    pfx_call *call = m->call;
    uint64_t bound[PFX_MAX_EXTENTS] = {pfx_min(call->extents[0], call->piece_length)};
    for (uint32_t i = 0; recipe->primitive->extents[i].name; i++) {
        if (!is_free(recipe, i)) {
            bound[i] = call->extents[i];
            continue;
        }
        if (i > 0)
            PFX_TRY(pad_extent(m, i, bound));
        /* Several extents may have to share one binding. */
        uint64_t room = recipe->largest[i] / PFX_MAX_EXTENTS;
        call->capacities[i] = choose_capacity(bound[i], pfx_min(piece, room));
    }
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        pfx_passage *passage = &call->passages[role];
        if (passage->has_buffer && passage->port.kind == PFX_PORT_ARRAY)
            passage->buffer_bytes = pfx_round_up(pfx_port_bytes(&passage->port, bound), 4);
        if (call->piece_count > 1 && passage->port.carry_bytes) {
            passage->has_buffer = true;
            passage->buffer_bytes = pfx_round_up(passage->port.carry_bytes, 4);
        }
    }
    return PFX_SUCCESS;
}

/* ---- Overlap ---- */

/* Whether a piece of the output could land on input that a later piece has yet to send. */
static bool overtakes(const maker *m, pfx_role output, pfx_role input) {
    const pfx_port *out = &m->recipe->ports[output], *in = &m->recipe->ports[input];
    uint64_t to = m->arrays[output].offset, from = m->arrays[input].offset;
    if (m->call->piece_count == 1 || out->kind != PFX_PORT_ARRAY || in->kind != PFX_PORT_ARRAY)
        return false;
    return m->call->is_reversed ? to < from || out->bytes < in->bytes
                                : to > from || out->bytes > in->bytes;
}

static pfx_status settle_overlaps(const maker *m, pfx_role output, bool gives_up_inputs) {
    pfx_passage *passages = m->call->passages;
    for (pfx_role other = PFX_ROLE_IN; other < PFX_ROLE_END; other++) {
        if (other == output || !pfx_ranges_overlap(m->arrays[output], m->arrays[other]))
            continue;
        if (passages[other].port.written)
            return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' overlaps '%s'; keep outputs apart",
                            pfx_role_name(output), pfx_role_name(other));
        passages[output].needs_backup = !gives_up_inputs;
        passages[other].needs_copy |= overtakes(m, output, other);
    }
    return PFX_SUCCESS;
}

pfx_status pfx_make_call(const pfx_core *core, const pfx_recipe *recipe, const void *desc,
                         const pfx_call_desc *given, pfx_call *call) {
    PFX_NEED(core);
    PFX_NEED(recipe);
    PFX_NEED(desc);
    PFX_NEED(given);
    PFX_NEED(call);
    *call = (pfx_call){.uses_index = recipe->uses_index,
                       .is_reversed = pfx_option_number(recipe->primitive, "reverse", desc)};
    maker m = {.recipe = recipe, .call = call};
    pfx_buffers arrays = given->arrays;
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        m.arrays[role] = *pfx_role_range(&arrays, role);
    PFX_TRY(find_extents(&m, given));
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        PFX_TRY(fit_array(&m, role));

    uint64_t piece = choose_piece(core, recipe), count = call->extents[0];
    call->piece_length = can_stream(recipe) ? piece : pfx_max(piece, count);
    call->piece_count = count ? (count - 1) / call->piece_length + 1 : 1;
    PFX_TRY(size_buffers(&m, piece));
    call->most_offset = recipe->ports[PFX_ROLE_OFFSETS].extents & 1 ? UINT32_MAX : count;
    /* Whoever takes the total can tell that results were left out. */
    if (recipe->heeds_status && !m.arrays[PFX_ROLE_TOTAL].buffer)
        call->passages[PFX_ROLE_STATUS] = (pfx_passage){.port = recipe->ports[PFX_ROLE_STATUS],
                                                        .bytes = 4,
                                                        .has_buffer = true,
                                                        .buffer_bytes = 4};

    bool gives_up_inputs = pfx_option_number(recipe->primitive, "in_place", desc);
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (recipe->ports[role].written)
            PFX_TRY(settle_overlaps(&m, role, gives_up_inputs));
    return PFX_SUCCESS;
}

pfx_status pfx_status_error(uint32_t word) {
    if (word & PFX_STATUS_OUT_OF_RANGE)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "an index or a key is out of range; each must be less than the number of "
                        "elements or groups that it chooses from");
    if (word & PFX_STATUS_OUT_CLAMPED)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "there are more results than out_capacity; raise it, or "
                        "give 'total' to take those that fit");
    return PFX_SUCCESS;
}
