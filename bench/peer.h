/* The benchmark's cases for contenders that are not the C library: CUB, PyTorch, and those in Node.
 *
 * Each walks the cases, poses those that it can do, copies the inputs to the GPU, times its work,
 * copies its results to the outputs' `data`, and has them judged. */
#ifndef PFX_BENCH_PEER_H
#define PFX_BENCH_PEER_H

#include "bench/row.h"
#include "bench/turn.h"

typedef struct pfx_peer pfx_peer;

/* `filter` is as in pfx_filter_selects, and must last. NULL if there is no memory. */
PFX_API pfx_peer *pfx_open_peer(const char *filter, bool on_software);
PFX_API void pfx_close_peer(pfx_peer *peer);

/* Begins the next case that is one job on the GPU, and gives its name. NULL after the last. */
PFX_API const char *pfx_peer_next(pfx_peer *peer);

/* Each gives NULL, or else what went wrong. Posing ends by taking a turn alone on the GPU, and
 * judging, like the next case, begins by giving it up. */
PFX_API const char *pfx_peer_pose(pfx_peer *peer);
PFX_API const char *pfx_peer_judge(pfx_peer *peer);

PFX_API const pfx_problem *pfx_peer_problem(const pfx_peer *peer);

/* Whether an option of the problem's primitive differs from its default. */
PFX_API bool pfx_peer_changes(const pfx_peer *peer, const pfx_option *option);

/* The problem as JSON, for other languages, valid until the next case:
 *
 *     {"primitive", "shape": [outer, length, inner], "count", "data", "disable": [FEATURE...],
 *      "gpu_count", "options": {NAME: VALUE...}, "changed": [NAME...],
 *      "arrays": {ROLE: ARRAY...}}
 *
 * The copy's primitive is "copy". Enumerations are named. `arrays` is empty before posing, and each
 * has the members of pfx_problem_array but `expected` and `padding`, with `data` as a number. */
PFX_API const char *pfx_peer_json(pfx_peer *peer);

#endif
