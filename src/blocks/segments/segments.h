/* Plans what the segmented reduce and scan share: the monoid, the input, and the four ways to find
 * the heads of segments. */
#ifndef PFX_BLOCKS_SEGMENTS_SEGMENTS_H
#define PFX_BLOCKS_SEGMENTS_SEGMENTS_H

#include "blocks/marks/marks.h"
#include "blocks/monoid/monoid.h"

const char *pfx_name_segments(uint32_t by);

#define PFX_SEGMENTED_OPTIONS(X)                                                                   \
    PFX_MONOID_OPTIONS(X)                                                                          \
    X(exclusive)                                                                                   \
    X(reverse)                                                                                     \
    PFX_ARG_OPTIONS(X)                                                                             \
    X(by, .names = pfx_name_segments)                                                              \
    X(byte_flags)                                                                                  \
    X(key, .names = pfx_name_type)                                                                 \
    X(row_length)                                                                                  \
    X(in_stride)                                                                                   \
    X(out_stride)                                                                                  \
    X(segment_capacity, .is_for_plans = true) PFX_IN_PLACE_OPTION(X) PFX_PLAN_OPTIONS(X)

/* The count, and the segments that offsets describe. */
enum { PFX_SEGMENTS_EXTENT = 1 };
extern const pfx_extent pfx_segmented_extents[];

#define PFX_PER_SEGMENT(name) PFX_ARRAY_ALONG(name, 1 << PFX_SEGMENTS_EXTENT)

#define PFX_SEGMENTED_INPUTS                                                                       \
    {PFX_ARRAY_IN(IN)}, {PFX_ARRAY_IN(FLAGS), PFX_WHEN(by, PFX_BY_FLAGS)},                         \
        {PFX_ARRAY_IN(KEYS_IN), PFX_WHEN(by, PFX_BY_KEYS)}, {                                      \
        PFX_PER_SEGMENT(OFFSETS), PFX_WHEN(by, PFX_BY_OFFSETS), .more = 1, .is_offsets = true,     \
                                                                .bytes = 4                         \
    }

typedef struct pfx_segmented {
    pfx_planner *planner;
    const pfx_segmented_desc *desc;
    const pfx_monoid *monoid;
    pfx_rows in_rows; /* Zero unless there are gaps between them. */
    pfx_tile tile;
    pfx_look_back look_back; /* Zero in a long reduce by offsets. */
    pfx_place cuts;
    uint32_t cuts_from; /* The least count, or number of segments, that has them. 0 for none. */
} pfx_segmented;

/* Checks the description, reads its monoid, and sizes the inputs. */
pfx_status pfx_begin_segmented(pfx_planner *planner, const pfx_segmented_desc *desc,
                               pfx_segmented *s);

/* The rows of an array that has `width` elements in each. Zero unless segments are rows. */
pfx_status pfx_plan_rows(const pfx_segmented_desc *desc, const char *name, uint32_t width,
                         uint32_t stride, pfx_rows *rows);

/* The stage holds results of `result_bytes`. */
pfx_status pfx_choose_segmented_tile(pfx_segmented *s, uint32_t result_bytes, uint32_t max_items);

/* For offsets: limits the segments, and adds the step that cuts the work into links. Up to
 * `searched_tiles` tiles it is left out, and each workgroup searches for its own link. */
void pfx_plan_cuts(pfx_segmented *s, uint64_t most_segments, uint32_t searched_tiles);
uint64_t pfx_most_links(const pfx_segmented *s);

/* For segments::links. */
void pfx_add_links(pfx_builder *kernel, const pfx_segmented *s);

/* Adds the steps that prepare the look-back, the cuts among them. */
void pfx_plan_segmented_look_back(pfx_segmented *s);

/* For segments::fold, with its heads and its input. In place that is the view `output`. */
void pfx_add_segments(pfx_builder *kernel, const pfx_segmented *s, pfx_stage_use use,
                      bool in_place);

/* Ends such a kernel, and sets the args of its input. */
pfx_step pfx_end_segmented_kernel(pfx_builder *kernel, const pfx_segmented *s);
pfx_grid pfx_segmented_grid(const pfx_segmented *s);

#endif
