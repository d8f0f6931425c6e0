#include "bench/turn.h"

#include <stdio.h>
#include <stdlib.h>

#if defined(_WIN32) || defined(__wasm__)

/* These have no flock. Node takes its turns itself. */
bool pfx_take_turn(pfx_turn turn) {
    (void)turn;
    return false;
}

#else

#include <fcntl.h>
#include <sys/file.h>

/* Timings that overlapped would be wrong without a sign, so there is no going on. */
static int require(int result, const char *path) {
    if (result < 0) {
        perror(path);
        _Exit(EXIT_FAILURE);
    }
    return result;
}

static int open_lock(const char *stem, const char *suffix) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s%s", stem, suffix);
    return require(open(path, O_CREAT | O_RDWR | O_CLOEXEC, 0600), path);
}

bool pfx_take_turn(pfx_turn turn) {
    static int lock = -1, queue;
    const char *path = getenv("PREFIXA_BENCH_LOCK");
    if (!path)
        return false;
    if (lock < 0) {
        lock = open_lock(path, "");
        queue = open_lock(path, ".queue");
    }
    require(flock(lock, LOCK_UN), path);
    if (turn != PFX_TURN_NONE) {
        /* Without the queue, shared turns that overlap could keep a lone one waiting for ever. */
        require(flock(queue, LOCK_EX), path);
        require(flock(lock, turn == PFX_TURN_ALONE ? LOCK_EX : LOCK_SH), path);
        require(flock(queue, LOCK_UN), path);
    }
    return true;
}

#endif
