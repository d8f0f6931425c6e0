#include "check/references/parallel.h"

#include "core/base/status.h"

#include <pthread.h>

enum { WORTH_THREADS = 1 << 21 };

typedef struct worker {
    void (*work)(const pfx_piece *piece);
    pfx_piece piece;
    pthread_t thread;
    bool started;
} worker;

static void *run_worker(void *context) {
    const worker *self = context;
    self->work(&self->piece);
    return NULL;
}

void pfx_in_parallel(size_t count, void (*work)(const pfx_piece *piece), void *context) {
    worker workers[PFX_PIECES];
    for (size_t i = 0; i < PFX_PIECES; i++) {
        size_t first = (uint64_t)count * i / PFX_PIECES;
        size_t end = (uint64_t)count * (i + 1) / PFX_PIECES;
        worker *next = &workers[i];
        *next = (worker){.work = work, .piece = {context, i, first, end - first}};
        next->started =
            count >= WORTH_THREADS && pthread_create(&next->thread, NULL, run_worker, next) == 0;
        if (!next->started)
            run_worker(next);
    }
    for (size_t i = 0; i < PFX_PIECES; i++)
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
}

/* ---- Generating ---- */

typedef struct generation {
    const pfx_reference *reference;
    uint64_t seed;
    char *in;
} generation;

static void generate_piece(const pfx_piece *piece) {
    const generation *whole = piece->context;
    pfx_reference_generate(whole->reference, whole->seed, piece->first, piece->count,
                           whole->in + piece->first * whole->reference->in.bytes);
}

void pfx_reference_generate_large(const pfx_reference *reference, uint64_t seed, size_t count,
                                  void *in) {
    pfx_in_parallel(count, generate_piece, &(generation){reference, seed, in});
}

/* ---- Folding ---- */

typedef struct folding {
    const pfx_reference *reference;
    pfx_reference_fold fold;
    pfx_element running[PFX_PIECES];
} folding;

static void fold_piece(const pfx_piece *piece) {
    folding *whole = piece->context;
    pfx_reference_fold fold = whole->fold;
    fold.in = (const char *)fold.in + piece->first * whole->reference->in.bytes;
    fold.out = fold.out ? (char *)fold.out + piece->first * whole->reference->out.bytes : NULL;
    fold.count = piece->count;
    fold.first_index += (uint32_t)piece->first;
    pfx_reference_run(whole->reference, &fold, &whole->running[piece->index]);
}

void pfx_reference_run_large(const pfx_reference *reference, const pfx_reference_fold *fold,
                             pfx_element *running) {
    if (fold->count < WORTH_THREADS) {
        pfx_reference_run(reference, fold, running);
        return;
    }
    folding whole = {.reference = reference, .fold = *fold};
    whole.fold.out = NULL;
    for (size_t i = 0; i < PFX_PIECES; i++)
        whole.running[i] = reference->identity;
    pfx_in_parallel(fold->count, fold_piece, &whole);

    for (size_t nth = 0; nth < PFX_PIECES; nth++) {
        size_t i = fold->reverse ? PFX_PIECES - 1 - nth : nth;
        pfx_element piece_total = whole.running[i];
        whole.running[i] = *running;
        reference->combine(reference, running, &piece_total);
    }
    whole.fold.out = fold->out;
    if (fold->out)
        pfx_in_parallel(fold->count, fold_piece, &whole);
}

/* ---- Comparing ---- */

typedef struct comparison {
    pfx_footprint shape;
    const char *actual, *expected;
    bool differs[PFX_PIECES];
} comparison;

static void compare_piece(const pfx_piece *piece) {
    comparison *whole = piece->context;
    size_t offset = piece->first * whole->shape.bytes;
    whole->differs[piece->index] =
        pfx_first_difference(whole->shape, whole->actual + offset, whole->expected + offset,
                             piece->count) < piece->count;
}

pfx_status pfx_compare_large(const char *what, pfx_footprint shape, const void *actual,
                             const void *expected, size_t count) {
    comparison whole = {.shape = shape, .actual = actual, .expected = expected};
    pfx_in_parallel(count, compare_piece, &whole);
    for (size_t i = 0; i < PFX_PIECES; i++)
        if (whole.differs[i])
            return pfx_compare(what, shape, actual, expected, count);
    return PFX_SUCCESS;
}
