/* The references' work on several threads, for arrays of gigabytes. */
#ifndef PFX_CHECK_REFERENCES_PARALLEL_H
#define PFX_CHECK_REFERENCES_PARALLEL_H

#include "check/references/reference.h"

enum { PFX_PIECES = 16 };

typedef struct pfx_piece {
    void *context;
    size_t index; /* Below PFX_PIECES. */
    size_t first, count;
} pfx_piece;

/* Cuts `count` elements into PFX_PIECES, of which some may be empty, and waits for them all. */
void pfx_in_parallel(size_t count, void (*work)(const pfx_piece *piece), void *context);

/* Each of these gives what its namesake in reference.h gives. */
void pfx_reference_generate_large(const pfx_reference *reference, uint64_t seed, size_t count,
                                  void *in);
void pfx_reference_run_large(const pfx_reference *reference, const pfx_reference_fold *fold,
                             pfx_element *running);
pfx_status pfx_compare_large(const char *what, pfx_footprint shape, const void *actual,
                             const void *expected, size_t count);

#endif
