/* What the two ways to a top-k share: picking in workgroup memory, and sorting for a larger k. */
#ifndef PFX_PRIMITIVES_TOP_K_TOP_K_H
#define PFX_PRIMITIVES_TOP_K_TOP_K_H

#include "blocks/axis/axis.h"
#include "core/plan/builder.h"

#include <prefixa/top_k.h>

/* A flat array is one line, as long as the capacity. */
typedef struct pfx_top_k_plan {
    pfx_planner *planner;
    const pfx_top_k_desc *desc;
    pfx_axis axis;
    uint32_t key_bytes, key_words;
    uint32_t length, inner; /* At least 1. */
    uint32_t k;             /* At most the length. */
    uint64_t lines;

    /* Of top_k::summarize. A chunk's length is from 2^least_chunk_bits to 2^tile_bits. */
    pfx_step summary;
    uint32_t least_chunk_bits, tile_bits;
} pfx_top_k_plan;

/* A level's field in the arg "chunk_bits": see top_k::levels. */
enum { PFX_LEVEL_BITS = 6, PFX_WORKED_OUT = 1, PFX_FIRST_STORED };

static inline uint32_t pfx_level(uint32_t level, uint32_t chunk_bits) {
    return chunk_bits << PFX_LEVEL_BITS * level;
}

/* The keys in a cell: see top_k::cells. */
static inline uint32_t pfx_top_k_cell(const pfx_top_k_plan *top) {
    return pfx_max(16 / top->key_bytes, 4);
}

/* A power of two that the device allows. */
uint32_t pfx_top_k_threads(const pfx_top_k_plan *top, uint32_t wanted, uint32_t least);

/* Writes the levels that top_k::levels describes. */
void pfx_add_summary(const pfx_top_k_plan *top, uint32_t chunk_bits, uint32_t line_bests,
                     pfx_place bests, uint32_t from_count);

/* For a kernel that imports top_k::lines. It ends with the last if it imports top_k::results too.
 */
void pfx_add_lines(pfx_builder *kernel, const pfx_top_k_plan *top, pfx_view_kind input);
pfx_step pfx_end_with_lines(pfx_builder *kernel, const pfx_top_k_plan *top);
pfx_step pfx_end_with_results(pfx_builder *kernel, const pfx_top_k_plan *top);

/* Each builds its kernels whether it is used or not. The first gives the largest k that it can
 * take, and adds no steps for a larger one. */
uint32_t pfx_top_k_by_picking(const pfx_top_k_plan *top);
void pfx_top_k_by_sorting(const pfx_top_k_plan *top, bool is_used);

#endif
