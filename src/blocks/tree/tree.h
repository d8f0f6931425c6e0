/* Plans what match, scan down, fold up and clip boxes share. A first dispatch summarizes each tile,
 * a few small ones build a tree over the tiles, and a last one resolves each tile against that. */
#ifndef PFX_BLOCKS_TREE_TREE_H
#define PFX_BLOCKS_TREE_TREE_H

#include "blocks/monoid/ends.h"
#include "blocks/tile/tile.h"

#define PFX_TREE_OPTIONS(X) X(byte_events) PFX_PLAN_OPTIONS(X)
#define PFX_TREE_PORTS                                                                             \
    {PFX_ARRAY_IN(EVENTS)}, {PFX_ARRAY_OUT(OUT)}, {                                                \
        PFX_VALUE_OUT(UNMATCHED), .optional = true, .bytes = sizeof(pfx_unmatched)                 \
    }

/* A monoid, and the `classify` that tells opens, closes and leaves apart. */
typedef struct pfx_tree_code {
    pfx_monoid monoid;
    pfx_user_code classifier; /* Has no prefix if the monoid's text has `classify`. */
    uint32_t event_bytes;
    bool uses_index;
} pfx_tree_code;

typedef struct pfx_tree {
    pfx_planner *planner;
    bool backwards; /* Closes push, and opens pop. */
    bool folds;     /* It has payloads. */

    /* From pfx_read_tree_code. */
    const pfx_tree_code *code;
    const pfx_monoid *monoid;

    /* From pfx_plan_tree. */
    pfx_tile tile;
    uint32_t radix; /* The nodes that a workgroup of tree::merge joins. */
    uint32_t node_words, strip_words, strips_start;
    pfx_place stacks, outline;
} pfx_tree;

/* The caller's WGSL in `source` holds a monoid, a classifier or both, and only a classifier if
 * `source` has a root too. Sizes the events' port. */
pfx_status pfx_read_tree_code(pfx_tree *tree, pfx_monoid_source source, bool byte_events);

/* Sizes `in` and `out`, chooses the tile and reserves scratch. */
pfx_status pfx_plan_tree(pfx_tree *tree);

/* Of the stage, for each thread: two forks of tree::spans, */
enum { PFX_TREE_SPAN_WORDS = 4 };
/* or of that and tree::totals in turn. */
uint32_t pfx_tree_fork_words(const pfx_tree *tree);

/* The primitive adds its own views to each of these two kernels, and then ends it. Ending a kernel
 * adds its steps. */
void pfx_begin_summary(pfx_builder *kernel, const pfx_tree *tree, const char *file);
void pfx_end_summary(pfx_builder *kernel, const pfx_tree *tree);
void pfx_begin_resolution(pfx_builder *kernel, const pfx_tree *tree, const char *file);
void pfx_end_resolution(pfx_builder *kernel, const pfx_tree *tree);

/* The whole summary of a tree that folds. */
void pfx_summarize_payloads(const pfx_tree *tree);

#endif
