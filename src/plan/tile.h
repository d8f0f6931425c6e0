/* Plans the parts in kernels/tile: how a workgroup moves a tile. */
#ifndef PFX_PLAN_TILE_H
#define PFX_PLAN_TILE_H

#include "plan/planner.h"

typedef struct pfx_tile {
    uint32_t threads;
    uint32_t items;       /* For each thread. */
    uint32_t elements;    /* In all. */
    uint32_t row_words;   /* Of the stage, for each thread. */
    uint32_t segments;    /* Unless 0, every so many add a tile. See kernels/segments/links.wgsl. */
    uint32_t window;      /* Rows of the stage. 0 is one for each thread. */
    bool has_whole_quads; /* In the run of each array. */
    bool in_quads;        /* The stage holds quads. See pfx_stage_for. */
    bool is_padded;       /* If it does, there is room for a spare one in each row. */
    bool borrowed;        /* The stage serves mostly as plain memory. */
} pfx_tile;

/* What must fit in workgroup memory. */
typedef struct pfx_tile_needs {
    uint32_t widest_bytes, narrowest_bytes; /* Elements of the arrays that are staged. */
    uint32_t value_bytes;                   /* The T of the collectives. */
    uint32_t max_items;                     /* 0 for no bound. */
    uint32_t other_bytes;                   /* The primitive's own, for each thread. */
    bool long_runs; /* Fewer threads take more each, and so share out their overheads. */
} pfx_tile_needs;

pfx_status pfx_choose_tile(const pfx_planner *planner, pfx_tile_needs needs, pfx_tile *tile);

/* The error, for a primitive that chooses its own tile. */
pfx_status pfx_no_tile_fits(const pfx_target *target);

/* The tile with the quickest stage for a kernel that only fetches and flushes views of `kind`. */
pfx_tile pfx_stage_for(pfx_tile tile, pfx_view_kind kind);

/* Begins a kernel that has ITEMS, the stage and the collectives. */
pfx_builder *pfx_begin_tile_kernel(pfx_planner *planner, const char *label, const pfx_tile *tile);

/* `pinned`, which keeps a compiler from regrouping a nested sum. Our own translator never lets it.
 */
void pfx_add_pins(pfx_builder *kernel, bool is_nested);

/* PFX_VIEW_WIDE if the layout allows it and a kernel with `bindings` storage bindings, counting
 * two for each such view, has room for the caller's extra buffers. */
pfx_view_kind pfx_array_view(const pfx_planner *planner, uint32_t bindings);

/* NAME_fetch and NAME_item, or NAME_put and NAME_flush, over the view `array`. */
void pfx_add_tile_reader(pfx_builder *kernel, const char *name, const char *array,
                         pfx_view_kind kind, uint32_t element_bytes);
void pfx_add_tile_writer(pfx_builder *kernel, const char *name, const char *array,
                         pfx_view_kind kind, uint32_t element_bytes);

#endif
