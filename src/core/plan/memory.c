#include "core/plan/memory.h"

#include <stdlib.h>
#include <string.h>

/* A core forgets the oldest beyond either of these. */
enum { MOST_MEMOS = 256, MOST_BYTES = 16 << 20 };

pfx_status pfx_create_core(const pfx_target *target, pfx_core **core) {
    PFX_NEED(core);
    *core = NULL;
    PFX_NEED(target);
    const pfx_capabilities *granted = &target->granted;
    if ((unsigned)target->dialect > PFX_DIALECT_NAGA_28 || granted->offset_alignment == 0 ||
        PFX_ALIGNMENT % granted->offset_alignment != 0)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "a target needs a pfx_dialect, and an offset_alignment that divides %d",
                        PFX_ALIGNMENT);
    pfx_tuning tuning;
    PFX_TRY(pfx_read_tuning(target, &tuning));
    pfx_core *made = calloc(1, sizeof *made);
    if (!made)
        return PFX_NO_MEMORY;
    made->target = *target;
    made->target.tuning = NULL;
    made->tuning = tuning;
    for (uint32_t i = 0; i < PFX_COUNT(made->table); i++)
        made->table[i][0] = i;
    *core = made;
    return PFX_SUCCESS;
}

void pfx_release_memo(pfx_memo *memo) {
    if (--memo->holders > 0)
        return;
    pfx_arena_release(&memo->arena);
    free(memo);
}

static void forget_from(pfx_memo **link) {
    while (*link) {
        pfx_memo *forgotten = *link;
        *link = forgotten->next;
        pfx_release_memo(forgotten);
    }
}

void pfx_destroy_core(pfx_core *core) {
    if (core)
        forget_from(&core->memos);
    free(core);
}

static bool answers(const pfx_memo *memo, const pfx_request *request) {
    if (memo->request.make != request->make)
        return false;
    for (size_t i = 0; i < PFX_COUNT(request->keys); i++) {
        pfx_bytes ours = memo->request.keys[i], theirs = request->keys[i];
        if (ours.size != theirs.size ||
            (ours.size && memcmp(ours.data, theirs.data, ours.size) != 0))
            return false;
    }
    return true;
}

static pfx_status fill(pfx_core *core, const pfx_request *request, pfx_memo *memo) {
    memo->request = *request;
    for (size_t i = 0; i < PFX_COUNT(request->keys); i++)
        memo->request.keys[i].data =
            pfx_arena_copy(&memo->arena, request->keys[i].data, request->keys[i].size);
    void *value = pfx_arena_alloc(&memo->arena, request->value_bytes);
    if (memo->arena.failed)
        return PFX_NO_MEMORY;
    memo->value = value;
    pfx_status status = request->make(&memo->arena, request->context, ++core->last_id, value);
    return memo->arena.failed ? PFX_NO_MEMORY : status;
}

static void forget_oldest(pfx_core *core) {
    pfx_memo **link = &core->memos;
    for (size_t count = 0, bytes = 0; *link && count < MOST_MEMOS && bytes < MOST_BYTES; count++) {
        bytes += pfx_arena_bytes(&(*link)->arena);
        link = &(*link)->next;
    }
    forget_from(link);
}

pfx_status pfx_recall(pfx_core *core, const pfx_request *request, pfx_memo **memo) {
    pfx_memo **link = &core->memos;
    while (*link && !answers(*link, request))
        link = &(*link)->next;
    pfx_memo *found = *link;
    if (found) {
        *link = found->next;
    } else {
        found = calloc(1, sizeof *found);
        if (!found)
            return PFX_NO_MEMORY;
        found->holders = 1;
        pfx_status status = fill(core, request, found);
        if (status.code != PFX_OK) {
            pfx_release_memo(found);
            return status;
        }
        forget_oldest(core);
    }
    found->next = core->memos;
    core->memos = found;
    found->holders++;
    *memo = found;
    return PFX_SUCCESS;
}
