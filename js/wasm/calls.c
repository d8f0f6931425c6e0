/* The core's calls on host arrays, for js/src/host.ts. */
#include "answer.h"

#include <stdlib.h>

static const char *say_call(const pfx_call *call) {
    say("{\"pointer\":%u,\"pieces\":%llu,\"capacities\":[", ADDRESS(call), call->piece_count);
    for (uint32_t i = 0; i < PFX_MAX_EXTENTS; i++)
        say("%llu", call->capacities[i]);
    say("],\"passages\":[");
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_passage *passage = &call->passages[role];
        if (passage->has_buffer)
            say("{\"id\":%u,\"role\":\"%s\",\"bytes\":%llu,\"bufferBytes\":%llu,\"needsCopy\":%s,"
                "\"needsBackup\":%s,\"word\":%u,\"isOffsets\":%s,\"isCounted\":%s}",
                role, pfx_role_name(role), passage->bytes, passage->buffer_bytes,
                boolean(passage->needs_copy), boolean(passage->needs_backup), passage->word,
                boolean(passage->port.is_offsets), boolean(passage->port.fill != PFX_FILL_ALL));
    }
    say("]");
    return answer();
}

/* `extents` has one for each of the primitive's, which is negative if it is to be measured. Release
 * the call with `free`. */
EXPORT(makeCall)
const char *pfx_js_make_call(const pfx_core *core, const pfx_recipe *recipe, const void *desc,
                             const pfx_buffers *arrays, const double *extents) {
    pfx_call_desc given = {.arrays = *arrays};
    for (uint32_t i = 0; recipe->primitive->extents[i].name; i++) {
        if (extents[i] >= 0) {
            given.known |= 1U << i;
            given.extents[i] = (uint64_t)extents[i];
        }
    }
    pfx_call *call = malloc(sizeof *call);
    if (!call)
        return NULL;
    pfx_status status = pfx_make_call(core, recipe, desc, &given, call);
    const char *json = status.code == PFX_OK ? say_call(call) : NULL;
    if (!json)
        free(call);
    TRY(status);
    return json;
}

EXPORT(piece) const char *pfx_js_piece(const pfx_call *call, double index) {
    pfx_call_piece piece;
    pfx_make_piece(call, (uint64_t)index, &piece);
    say("{\"count\":%u,\"firstIndex\":%u,\"carries\":%u,\"moves\":[", piece.count,
        piece.first_index, piece.carries);
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_move *move = &piece.moves[role];
        if (move->buffer)
            say("{\"role\":\"%s\",\"buffer\":%u,\"offset\":%llu,\"sent\":%llu,\"received\":%llu}",
                pfx_role_name(role), move->buffer, move->offset, move->sent, move->received);
    }
    say("]");
    return answer();
}

EXPORT(countedBytes)
double pfx_js_counted_bytes(const pfx_call *call, pfx_role role, uint32_t count_out) {
    return (double)pfx_counted_bytes(call, role, count_out);
}

EXPORT(checkStatus) const char *pfx_js_check_status(uint32_t word) {
    TRY(pfx_status_error(word));
    return "{}";
}

/* Only the last part is held to the count, so that a fall anywhere is named first. */
EXPORT(checkOffsets)
const char *pfx_js_check_offsets(const pfx_call *call, double first, const uint32_t *offsets,
                                 uint32_t segments, bool is_last) {
    uint64_t count = is_last ? call->most_offset : UINT64_MAX;
    TRY(pfx_check_offsets_from((uint64_t)first, offsets, segments, count));
    return "{}";
}
