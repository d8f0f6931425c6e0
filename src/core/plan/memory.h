/* What a core remembers from one plan to the next: the caller's code once it is read, and kernels
 * once they are composed. With those at hand, planning takes microseconds. */
#ifndef PFX_CORE_PLAN_MEMORY_H
#define PFX_CORE_PLAN_MEMORY_H

#include "core/base/arena.h"
#include "core/plan/tuning.h"

/* Makes `value` in `arena`. It must depend on nothing but its key and the target. */
typedef pfx_status pfx_maker(pfx_arena *arena, const void *context, uint64_t id, void *value);

typedef struct pfx_request {
    pfx_maker *make;
    const void *context;
    size_t value_bytes;
    pfx_bytes keys[3]; /* Compared byte by byte, so they must have no padding. */
} pfx_request;

/* One thing that is remembered. It lasts until the core and each recipe have released it. */
typedef struct pfx_memo {
    const void *value;

    pfx_request request; /* With copies of the keys. */
    pfx_arena arena;
    size_t holders;
    struct pfx_memo *next;
} pfx_memo;

struct pfx_core {
    pfx_target target; /* Without its `tuning`. */
    pfx_tuning tuning;
    pfx_memo *memos; /* The one that was last asked for comes first. */
    uint64_t last_id;
    uint32_t table[256][PFX_ALIGNMENT / 4]; /* Entry i starts with i. See pfx_device_buffers. */
};

/* Finds what was made for an equal request, or makes it. The caller then holds it. */
pfx_status pfx_recall(pfx_core *core, const pfx_request *request, pfx_memo **memo);
void pfx_release_memo(pfx_memo *memo);

#endif
