/* Follows the core's pfx_call: takes host arrays through a plan, a piece at a time. */
#include "runtime/host/host.h"

#include "core/base/numbers.h"
#include "runtime/transfer_queue.h"

#include <string.h>

typedef struct stream {
    pfx_device *device;
    pfx_host_plan *cached;
    pfx_host_memory memory;
    pfx_range buffers[PFX_ROLE_END];
    uint32_t status_word;
} stream;

static pfx_status attach_buffer(stream *s, pfx_role role, uint64_t needed, uint64_t useful) {
    PFX_TRY(pfx_reserve_host_buffer(s->device, role, needed));
    s->buffers[role] = pfx_slice(s->device->host->buffers[role]->range, 0, pfx_round_up(useful, 4));
    return PFX_SUCCESS;
}

static pfx_status attach_buffers(stream *s) {
    const pfx_recipe *recipe = s->cached->plan->recipe;
    const pfx_passage *passages = s->memory.call.passages;
    if (recipe->scratch_bytes)
        PFX_TRY(attach_buffer(s, PFX_ROLE_SCRATCH, recipe->scratch_bytes, recipe->scratch_bytes));
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_port *port = &passages[role].port;
        uint64_t needed = passages[role].buffer_bytes;
        /* Binding more than this count needs lets the next call use the same job. */
        uint64_t useful = port->extents == 1 ? pfx_port_bytes(port, recipe->capacities) : needed;
        if (passages[role].has_buffer)
            PFX_TRY(attach_buffer(s, role, needed, useful));
    }
    return PFX_SUCCESS;
}

static bool same_buffers(pfx_buffers *a, pfx_buffers *b) {
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (memcmp(pfx_role_range(a, role), pfx_role_range(b, role), sizeof(pfx_range)) != 0)
            return false;
    return a->first_index == b->first_index && a->carries == b->carries;
}

/* The job that this replaces ran two pieces ago, and has finished. */
static pfx_status bind_piece(const stream *s, const pfx_call_piece *piece, pfx_host_job *cached) {
    pfx_buffers buffers = {.first_index = piece->first_index, .carries = piece->carries};
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        *pfx_role_range(&buffers, role) = s->buffers[piece->moves[role].buffer];
    buffers.scratch = s->buffers[PFX_ROLE_SCRATCH];
    if (cached->job && same_buffers(&cached->buffers, &buffers) &&
        pfx_check_count(cached->job->schedule, piece->count).code == PFX_OK)
        return PFX_SUCCESS;
    pfx_destroy_job(cached->job);
    cached->buffers = buffers;
    return pfx_bind_for_count(s->cached->plan, &buffers, piece->count, &cached->job);
}

static pfx_status run_piece(const stream *s, uint64_t index) {
    pfx_call_piece piece;
    pfx_make_piece(&s->memory.call, index, &piece);
    pfx_host_job *cached = &s->cached->jobs[index % 2];
    PFX_TRY(bind_piece(s, &piece, cached));
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_move *move = &piece.moves[role];
        const uint32_t *word = &s->memory.call.passages[role].word;
        if (move->sent)
            PFX_TRY(pfx_send(s->device, s->buffers[move->buffer],
                             s->memory.data[role] + move->offset, move->sent));
        if (*word)
            PFX_TRY(pfx_send(s->device, s->buffers[role], word, sizeof *word));
    }
    PFX_TRY(pfx_enqueue(s->device, cached->job, piece.count));
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_move *move = &piece.moves[role];
        if (move->received)
            PFX_TRY(pfx_receive(s->device, (char *)s->memory.data[role] + move->offset,
                                s->buffers[move->buffer], move->received));
    }
    return PFX_SUCCESS;
}

/* Fetches the outputs whose length is known only once `count_out` has arrived. */
static pfx_status receive_counted(const stream *s) {
    const uint32_t *counted = (const void *)s->memory.data[PFX_ROLE_COUNT_OUT];
    for (pfx_role role = PFX_ROLE_IN; counted && role < PFX_ROLE_END; role++) {
        uint64_t bytes = pfx_counted_bytes(&s->memory.call, role, *counted);
        if (bytes)
            PFX_TRY(pfx_receive(s->device, (char *)s->memory.data[role], s->buffers[role], bytes));
    }
    return counted ? pfx_drain(s->device) : PFX_SUCCESS;
}

static pfx_status run_pieces(stream *s) {
    PFX_TRY(pfx_copy_host_memory(&s->memory));
    PFX_TRY(attach_buffers(s));
    s->memory.data[PFX_ROLE_STATUS] = (char *)&s->status_word;
    for (uint64_t i = 0; i < s->memory.call.piece_count; i++) {
        if (i > 0)
            PFX_TRY(pfx_advance(s->device));
        PFX_TRY(run_piece(s, i));
    }
    PFX_TRY(pfx_drain(s->device));
    PFX_TRY(pfx_status_error(s->status_word));
    return receive_counted(s);
}

pfx_status pfx_call_on_host(pfx_device *device, const pfx_host_call *call) {
    const void *desc = call->desc, *arrays = call->arrays;
    PFX_NEED(device);
    PFX_NEED(desc);
    PFX_NEED(arrays);
    PFX_TRY(pfx_need_queue(device));

    stream s = {.device = device};
    PFX_TRY(pfx_find_host_plan(device, call, &s.cached));
    PFX_TRY(pfx_find_host_memory(device->core, call, s.cached->plan->recipe, &s.memory));
    PFX_TRY(pfx_fit_host_plan(device, s.cached, &s.memory.call));

    pfx_status status = run_pieces(&s);
    if (status.code != PFX_OK)
        pfx_abandon(device);
    pfx_release_host_memory(&s.memory, status.code != PFX_OK);
    pfx_trim_host(device);
    return status;
}
