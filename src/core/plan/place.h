/* Where a kernel finds an array, before there are any buffers. */
#ifndef PFX_CORE_PLAN_PLACE_H
#define PFX_CORE_PLAN_PLACE_H

#include <prefixa/core.h>

/* A job has a home for each role, and these. */
enum {
    PFX_HOME_PERSISTENT = PFX_ROLE_END, /* Starts as zeros, and lasts between executions. */
    PFX_HOME_CONSTANTS,                 /* Each holds a value from a descriptor. */
    PFX_HOME_END = PFX_HOME_CONSTANTS + 4,
};

/* A home, or a region of scratch or of persistent memory. Zero is no place. */
typedef struct pfx_place {
    uint32_t home;
    uint32_t bytes; /* Of a region. */
    uint64_t offset;
} pfx_place;

#define PFX_AT(role) ((pfx_place){.home = PFX_ROLE_##role})

static inline bool pfx_is_region(pfx_place place) {
    return place.home == PFX_ROLE_SCRATCH || place.home == PFX_HOME_PERSISTENT;
}

#endif
