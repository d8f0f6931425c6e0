/* Takes host arrays through a plan, a piece at a time. */
#include "runtime/host/host.h"

#include "core/base/numbers.h"
#include "runtime/transfer_queue.h"

#include <string.h>

typedef struct stream {
    pfx_device *device;
    pfx_host_plan *cached;
    const pfx_recipe *recipe;
    pfx_host_memory memory;
    uint64_t count;
    pfx_buffers buffers; /* What pieces are bound to, but for the carry and the first index. */
} stream;

typedef struct piece {
    uint64_t first, count;
    bool odd, last;
    pfx_buffers buffers;
} piece;

static pfx_status attach_buffer(stream *s, pfx_role role, uint64_t needed, uint64_t useful) {
    PFX_TRY(pfx_reserve_host_buffer(s->device, role, needed));
    *pfx_role_range(&s->buffers, role) =
        pfx_slice(s->device->host->buffers[role]->range, 0, pfx_round_up(useful, 4));
    return PFX_SUCCESS;
}

static pfx_status attach_buffers(stream *s) {
    const pfx_recipe *recipe = s->recipe;
    if (recipe->scratch_bytes)
        PFX_TRY(attach_buffer(s, PFX_ROLE_SCRATCH, recipe->scratch_bytes, recipe->scratch_bytes));
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_port *port = &recipe->ports[role];
        pfx_bytes given = s->memory.roles[role];
        bool carries = s->count > recipe->capacities[0] &&
                       (role == PFX_ROLE_INITIAL || role == PFX_ROLE_TOTAL);
        if (carries) {
            PFX_TRY(attach_buffer(s, role, port->carry_bytes, port->carry_bytes));
        } else if (port->extents & 1 && (given.data || !port->optional)) {
            /* Binding more than this count needs lets the next call use the same job. */
            uint64_t most = pfx_port_bytes(port, recipe->capacities);
            PFX_TRY(attach_buffer(s, role, pfx_min(given.size, most), most));
        } else if (given.data || (port->kind == PFX_PORT_ARRAY && !port->optional)) {
            PFX_TRY(attach_buffer(s, role, given.size, given.size));
        }
    }
    return PFX_SUCCESS;
}

static piece cut_piece(const stream *s, uint64_t first) {
    uint64_t capacity = s->recipe->capacities[0];
    piece p = {.first = first,
               .count = pfx_min(s->count - first, capacity),
               .odd = first > 0 && first / capacity % 2,
               .last = s->count - first <= capacity,
               .buffers = s->buffers};
    if (p.odd) {
        p.buffers.initial = s->buffers.total;
        p.buffers.total = s->buffers.initial;
    }
    if (first == 0 && !s->memory.roles[PFX_ROLE_INITIAL].data)
        p.buffers.initial = (pfx_range){0};
    p.buffers.carries = (first > 0 ? PFX_CARRIES_IN : 0) | (p.last ? 0 : PFX_CARRIES_OUT);
    if (s->recipe->uses_index)
        p.buffers.first_index = (uint32_t)first;
    return p;
}

static bool same_buffers(pfx_buffers *a, pfx_buffers *b) {
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (memcmp(pfx_role_range(a, role), pfx_role_range(b, role), sizeof(pfx_range)) != 0)
            return false;
    return a->first_index == b->first_index && a->carries == b->carries;
}

/* The job that this replaces ran two pieces ago, and has finished. */
static pfx_status bind_piece(const stream *s, piece *p) {
    pfx_host_job *kept = &s->cached->jobs[p->odd];
    if (kept->job && same_buffers(&kept->buffers, &p->buffers))
        return PFX_SUCCESS;
    pfx_destroy_job(kept->job);
    kept->buffers = p->buffers;
    return pfx_bind(s->cached->plan, &p->buffers, &kept->job);
}

/* Arrays travel with every piece, other inputs with the first, and other outputs with the last.
 * An output with gaps between its rows goes both ways, so that they keep their contents. */
static pfx_status transfer(const stream *s, piece *p, bool outputs) {
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_port *port = &s->recipe->ports[role];
        char *data = (char *)s->memory.roles[role].data;
        uint64_t bytes = s->memory.roles[role].size;
        bool is_sent = !port->written || pfx_rows_have_gaps(port->rows);
        if (!data || !(outputs ? port->written && port->fill == PFX_FILL_ALL : is_sent))
            continue;
        if (port->extents & 1) {
            data += p->first * port->bytes;
            bytes = pfx_port_bytes(port, (uint64_t[PFX_MAX_EXTENTS]){p->count});
        } else if (outputs ? !p->last : p->first > 0) {
            continue;
        }
        pfx_range range = *pfx_role_range(&p->buffers, role);
        PFX_TRY(outputs ? pfx_receive(s->device, data, range, bytes)
                        : pfx_send(s->device, range, data, bytes));
    }
    return PFX_SUCCESS;
}

/* Fetches the outputs whose length is known only once `count_out` has arrived. */
static pfx_status receive_counted(stream *s) {
    const uint32_t *counted = s->memory.roles[PFX_ROLE_COUNT_OUT].data;
    for (pfx_role role = PFX_ROLE_IN; counted && role < PFX_ROLE_END; role++) {
        const pfx_port *port = &s->recipe->ports[role];
        void *data = (void *)s->memory.roles[role].data;
        uint64_t results = pfx_min(*counted, s->count);
        uint64_t filled = port->fill == PFX_FILL_COUNTED ? results : s->count - results;
        if (data && port->fill != PFX_FILL_ALL)
            PFX_TRY(pfx_receive(s->device, data, *pfx_role_range(&s->buffers, role),
                                filled * port->bytes));
    }
    return counted ? pfx_drain(s->device) : PFX_SUCCESS;
}

static pfx_status run_pieces(stream *s) {
    PFX_TRY(attach_buffers(s));
    for (uint64_t first = 0;; first += s->recipe->capacities[0]) {
        piece p = cut_piece(s, first);
        PFX_TRY(bind_piece(s, &p));
        PFX_TRY(transfer(s, &p, false));
        PFX_TRY(pfx_enqueue(s->device, s->cached->jobs[p.odd].job, (uint32_t)p.count));
        PFX_TRY(transfer(s, &p, true));
        if (p.last)
            break;
        PFX_TRY(pfx_advance(s->device));
    }
    PFX_TRY(pfx_drain(s->device));
    return receive_counted(s);
}

pfx_status pfx_call_on_host(pfx_device *device, const pfx_host_call *call) {
    const void *desc = call->desc, *arrays = call->arrays;
    PFX_NEED(device);
    PFX_NEED(desc);
    PFX_NEED(arrays);
    PFX_TRY(pfx_need_queue(device));

    stream s = {.device = device, .count = call->count};
    PFX_TRY(pfx_find_host_plan(device, call, &s.cached));
    PFX_TRY(pfx_find_host_memory(call, s.cached->plan->recipe, &s.memory));
    bool streams = call->primitive->streams && !s.cached->plan->recipe->is_whole;
    uint64_t capacity = streams ? s.cached->piece : pfx_max(s.cached->piece, call->count);
    const uint32_t *offsets = call->arrays->offsets;
    uint64_t segments = offsets ? call->arrays->segment_count : 0;
    PFX_TRY(pfx_set_host_capacity(device, s.cached, pfx_max(capacity, segments)));
    if (offsets)
        PFX_TRY(pfx_check_offsets(offsets, segments, call->count));
    s.recipe = s.cached->plan->recipe;
    if (call->count > 0 && s.recipe->capacities[0] == 0)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "an axis of length 0 has no elements; give a count of 0");

    pfx_status status = pfx_back_up_inputs(call, s.recipe, &s.memory);
    if (status.code == PFX_OK)
        status = run_pieces(&s);
    if (status.code != PFX_OK)
        pfx_abandon(device);
    pfx_release_backups(&s.memory, status.code != PFX_OK);
    pfx_trim_host(device);
    return status;
}
