/* A reduce or a scan along an axis, in plain sequential C. */
#ifndef PFX_BLOCKS_LINES_CHECK_REFERENCE_H
#define PFX_BLOCKS_LINES_CHECK_REFERENCE_H

#include "check/references/reference.h"

/* No array has gaps. */
typedef struct pfx_line_fold {
    const pfx_reference *monoid;
    bool is_scan, exclusive, reverse, last_of_tie, bare_indices;
    uint64_t length, inner;
    uint64_t count, lines;
    uint32_t first_index;

    const void *in;
    void *out;
    void *totals; /* A T for each line: its initial value at first, and then its total. */
} pfx_line_fold;

/* Each line is a sequence of its own from the monoid's generator, so that its folds are exact. */
void pfx_generate_lines(const pfx_line_fold *fold, void *in);

void pfx_fold_lines(const pfx_line_fold *fold);

static inline pfx_footprint pfx_line_result(const pfx_line_fold *fold) {
    return fold->bare_indices ? (pfx_footprint){.bytes = 4} : fold->monoid->out;
}

#endif
