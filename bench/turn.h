/* Most of a benchmark's time goes on posing, compiling and judging, so several contenders may run
 * at once. They take turns on the GPU by locking the file that PREFIXA_BENCH_LOCK names, if it is
 * set. */
#ifndef PFX_BENCH_TURN_H
#define PFX_BENCH_TURN_H

#include <prefixa/prefixa.h>

typedef enum pfx_turn {
    PFX_TURN_NONE,   /* The GPU is not in use. */
    PFX_TURN_SHARED, /* For transfers, which may overlap each other but no timing. */
    PFX_TURN_ALONE,
} pfx_turn;

/* Gives up this process's turn, and waits for the new one. False if nobody takes turns. */
PFX_API bool pfx_take_turn(pfx_turn turn);

#endif
