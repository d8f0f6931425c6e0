/* Plans what match, scan down, fold up and clip boxes share: see kernels/tree. A first dispatch
 * summarizes each tile, a few small ones build a tree over the tiles, and a last one resolves each
 * tile against that tree. */
#ifndef PFX_PRIMITIVES_TREE_H
#define PFX_PRIMITIVES_TREE_H

#include "plan/tile.h"

/* The caller's `classify`, or the built-in one. */
typedef struct pfx_classifier {
    const char *name;       /* Starts its names: "user" if it shares the monoid's text. */
    pfx_user_code own_code; /* If it does not. */
    const char *packing;    /* Declares Event and Event_unpack. */
    uint32_t event_bytes;
} pfx_classifier;

typedef struct pfx_tree {
    bool backwards; /* Closes push, and opens pop. */
    bool folds;     /* It has payloads. */
    pfx_monoid monoid;
    pfx_classifier classifier;

    /* Chosen by pfx_plan_tree. */
    pfx_tile tile;
    uint32_t radix_bits, levels; /* Above the tiles. */
    uint32_t node_room, runs_start;
    pfx_place stacks, outline;
} pfx_tree;

/* Looks for `classify` in `apart` or, if that is NULL, beside the monoid. Adds the events' port. */
pfx_status pfx_plan_classifier(pfx_planner *planner, pfx_tree *tree, const char *apart,
                               bool byte_events);

/* Adds the shared ports, chooses the tile and reserves scratch. */
pfx_status pfx_plan_tree(pfx_planner *planner, pfx_tree *tree);

/* NAME_element and NAME_set_element, over a view that takes one binding. */
void pfx_add_elements(pfx_builder *kernel, const char *name, pfx_access access, pfx_place place,
                      uint32_t element_bytes);
bool pfx_moves_as_quads(const pfx_planner *planner, pfx_place place, uint32_t element_bytes);

/* The primitive adds its own views and parts to each of these two kernels, and then ends it. Ending
 * a kernel adds its steps. */
pfx_builder *pfx_begin_summary(pfx_planner *planner, const pfx_tree *tree);
void pfx_end_summary(pfx_builder *kernel, const pfx_tree *tree);
pfx_builder *pfx_begin_resolution(pfx_planner *planner, const pfx_tree *tree, const char *label);
void pfx_end_resolution(pfx_builder *kernel, const pfx_tree *tree);

#endif
