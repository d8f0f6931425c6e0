/* The keys of every benchmark that groups. */
#ifndef PFX_PRIMITIVES_GROUP_BENCH_KEYS_H
#define PFX_PRIMITIVES_GROUP_BENCH_KEYS_H

#include "bench/row.h"
#include "core/base/status.h"
#include "primitives/primitives.h"

/* Gives u32 keys below `groups`, of the row's distribution. `*offsets` are those of their groups,
 * in the problem's memory. NULL if there is no memory. */
uint32_t *pfx_give_group_keys(pfx_problem *problem, pfx_role role, uint32_t groups,
                              uint32_t **offsets);

#endif
