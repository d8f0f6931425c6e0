/* Plans how a workgroup moves a tile: tile::tile, its stage, and its readers and writers. */
#ifndef PFX_BLOCKS_TILE_TILE_H
#define PFX_BLOCKS_TILE_TILE_H

#include "blocks/collectives/collectives.h"

typedef struct pfx_tile {
    uint32_t threads;
    uint32_t items;       /* For each thread. */
    uint32_t elements;    /* In all. */
    uint32_t row_words;   /* Of the stage, for each thread. */
    uint32_t window;      /* Rows of the stage. */
    uint32_t segments;    /* Unless 0, every so many add a tile. See segments::links. */
    bool is_reversed;     /* Set by a scan from the end. See tile::tile. */
    bool has_whole_quads; /* In the strip of each array. */
    bool is_padded;       /* There is room for a spare quad in each row of the stage. */
} pfx_tile;

/* What must fit in workgroup memory. */
typedef struct pfx_tile_needs {
    uint32_t widest_bytes, narrowest_bytes; /* Elements of the arrays that are staged. */
    uint32_t value_bytes;                   /* The T of the collectives. */
    uint32_t max_items;                     /* 0 for no bound. */
    uint32_t other_bytes;                   /* The primitive's own, for each thread. */
    bool long_strips; /* Fewer threads take more each, and so share out their overheads. */
} pfx_tile_needs;

pfx_status pfx_choose_tile(const pfx_planner *planner, pfx_tile_needs needs, pfx_tile *tile);

/* The error, for a primitive that chooses its own tile. */
pfx_status pfx_no_tile_fits(const pfx_target *target);

/* What a kernel does with the stage, which decides its form. */
typedef enum pfx_stage_use {
    PFX_STAGE_MOVES_ARRAYS, /* Only fetches and flushes views of PFX_VIEW_ARRAY. */
    PFX_STAGE_HOLDS_WORDS,  /* Reaches single words too. */
    PFX_STAGE_PACKS,        /* The same, for marks::compact. */
    PFX_STAGE_IS_BORROWED,  /* Mostly uses it as plain memory. */
} pfx_stage_use;

/* Defines what the tile, its stage and the collectives need, in a kernel of `tile->threads`. */
void pfx_add_tile(pfx_builder *kernel, const pfx_tile *tile, pfx_stage_use use);

#endif
