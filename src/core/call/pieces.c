/* What each piece of a call binds, sends and receives. */
#include "core/base/numbers.h"

#include <prefixa/core.h>

/* One piece's total is the next one's initial value, so their two buffers take turns. */
static pfx_role choose_buffer(const pfx_call *call, uint64_t index, pfx_role role) {
    const pfx_passage *passage = &call->passages[role];
    if (!passage->has_buffer || (role == PFX_ROLE_INITIAL && index == 0 && !passage->bytes))
        return PFX_ROLE_NONE;
    if (index % 2 && role == PFX_ROLE_INITIAL)
        return PFX_ROLE_TOTAL;
    return index % 2 && role == PFX_ROLE_TOTAL ? PFX_ROLE_INITIAL : role;
}

/* A job may leave parts of these alone, which must keep their contents. */
static bool is_partly_written(const pfx_port *port) {
    return port->kind == PFX_PORT_TABLE || port->is_updated || pfx_rows_have_gaps(port->rows);
}

/* Arrays travel with every piece, other inputs with the first, and other outputs with the last. */
void pfx_make_piece(const pfx_call *call, uint64_t index, pfx_call_piece *piece) {
    uint64_t done = index * call->piece_length;
    uint64_t count = pfx_min(call->extents[0] - done, call->piece_length);
    uint64_t first = call->is_reversed ? call->extents[0] - done - count : done;
    bool is_first = index == 0, is_last = index + 1 == call->piece_count;
    *piece = (pfx_call_piece){.count = (uint32_t)count,
                              .first_index = call->uses_index ? (uint32_t)first : 0,
                              .carries = (is_first ? 0 : PFX_CARRIES_IN) |
                                         (is_last ? 0 : PFX_CARRIES_OUT)};

    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_port *port = &call->passages[role].port;
        pfx_move *move = &piece->moves[role];
        uint64_t bytes = call->passages[role].bytes;
        bool is_cut = bytes && call->piece_count > 1 && port->kind == PFX_PORT_ARRAY;
        move->buffer = choose_buffer(call, index, role);
        if (is_cut) {
            move->offset = first * port->bytes;
            bytes = count * port->bytes;
        }
        if ((is_cut || is_first) && (!port->written || is_partly_written(port)))
            move->sent = bytes;
        if ((is_cut || is_last) && port->written && port->fill == PFX_FILL_ALL)
            move->received = bytes;
    }
}

uint64_t pfx_counted_bytes(const pfx_call *call, pfx_role role, uint32_t count_out) {
    const pfx_passage *passage = &call->passages[role];
    uint64_t counted = pfx_min((uint64_t)count_out * passage->port.bytes, passage->bytes);
    if (passage->port.fill == PFX_FILL_ALL)
        return 0;
    return passage->port.fill == PFX_FILL_COUNTED ? counted : passage->bytes - counted;
}
