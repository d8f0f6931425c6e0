#if (defined(__unix__) || defined(__APPLE__)) && !defined(__EMSCRIPTEN__)
#define HAS_PTHREADS
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for pthread_sigmask */
#endif

#include "runtime/copiers.h"

#include <string.h>

#ifdef HAS_PTHREADS

#include "core/base/numbers.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

/* With this many, copying is about as quick as the bus. */
enum { MOST_THREADS = 8, SHARE_BYTES = 1 << 18 };

struct pfx_copiers {
    pthread_t helpers[MOST_THREADS - 1];
    size_t helper_count;

    pthread_mutex_t lock; /* For all that follows. */
    pthread_cond_t has_work, is_done;
    bool is_stopping;
    char *to;
    const char *from;
    size_t bytes, claimed, copied;
};

/* The lock is held before and after. */
static void copy_shares(pfx_copiers *copiers) {
    while (copiers->claimed < copiers->bytes) {
        size_t share = pfx_min(copiers->bytes - copiers->claimed, SHARE_BYTES);
        char *to = copiers->to + copiers->claimed;
        const char *from = copiers->from + copiers->claimed;
        copiers->claimed += share;
        pthread_mutex_unlock(&copiers->lock);
        memcpy(to, from, share);
        pthread_mutex_lock(&copiers->lock);
        copiers->copied += share;
    }
    if (copiers->copied == copiers->bytes)
        pthread_cond_signal(&copiers->is_done);
}

static void *help(void *context) {
    pfx_copiers *copiers = context;
    pthread_mutex_lock(&copiers->lock);
    while (!copiers->is_stopping) {
        if (copiers->claimed < copiers->bytes)
            copy_shares(copiers);
        else
            pthread_cond_wait(&copiers->has_work, &copiers->lock);
    }
    pthread_mutex_unlock(&copiers->lock);
    return NULL;
}

/* The program's signals are for its own threads, but for the faults of a copy. */
static void start_helpers(pfx_copiers *copiers, size_t wanted) {
    sigset_t blocked, before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    while (copiers->helper_count < wanted &&
           pthread_create(&copiers->helpers[copiers->helper_count], NULL, help, copiers) == 0)
        copiers->helper_count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

pfx_copiers *pfx_start_copiers(uint32_t threads) {
    long wanted =
        threads ? (long)pfx_min(threads, MOST_THREADS) : sysconf(_SC_NPROCESSORS_ONLN) / 2;
    pfx_copiers *copiers = wanted > 1 ? malloc(sizeof *copiers) : NULL;
    if (!copiers)
        return NULL;
    *copiers = (pfx_copiers){.lock = PTHREAD_MUTEX_INITIALIZER,
                             .has_work = PTHREAD_COND_INITIALIZER,
                             .is_done = PTHREAD_COND_INITIALIZER};
    start_helpers(copiers, pfx_min(wanted, MOST_THREADS) - 1);
    return copiers;
}

void pfx_stop_copiers(pfx_copiers *copiers) {
    if (!copiers)
        return;
    pthread_mutex_lock(&copiers->lock);
    copiers->is_stopping = true;
    pthread_cond_broadcast(&copiers->has_work);
    pthread_mutex_unlock(&copiers->lock);
    for (size_t i = 0; i < copiers->helper_count; i++)
        pthread_join(copiers->helpers[i], NULL);
    pthread_cond_destroy(&copiers->has_work);
    pthread_cond_destroy(&copiers->is_done);
    pthread_mutex_destroy(&copiers->lock);
    free(copiers);
}

void pfx_copy_together(pfx_copiers *copiers, void *to, const void *from, size_t bytes) {
    if (!copiers || bytes <= SHARE_BYTES) {
        memcpy(to, from, bytes);
        return;
    }
    pthread_mutex_lock(&copiers->lock);
    copiers->to = to;
    copiers->from = from;
    copiers->bytes = bytes;
    copiers->claimed = copiers->copied = 0;
    pthread_cond_broadcast(&copiers->has_work);
    copy_shares(copiers);
    while (copiers->copied < bytes)
        pthread_cond_wait(&copiers->is_done, &copiers->lock);
    pthread_mutex_unlock(&copiers->lock);
}

#else

pfx_copiers *pfx_start_copiers(uint32_t threads) {
    (void)threads;
    return NULL;
}

void pfx_stop_copiers(pfx_copiers *copiers) {
    (void)copiers;
}

void pfx_copy_together(pfx_copiers *copiers, void *to, const void *from, size_t bytes) {
    (void)copiers;
    memcpy(to, from, bytes);
}

#endif
