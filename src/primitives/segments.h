/* What the segmented reduce and scan share: the monoid, the input, and the four ways to find the
 * heads of segments. */
#ifndef PFX_PRIMITIVES_SEGMENTS_H
#define PFX_PRIMITIVES_SEGMENTS_H

#include "primitives/marks.h"

typedef struct pfx_segmented {
    pfx_planner *planner;
    const pfx_segmented_desc *desc;
    pfx_monoid monoid;
    pfx_rows in_rows; /* Zero unless there are gaps between them. */
    pfx_tile tile;
    pfx_chain chain; /* Zero in a reduce by offsets. */
    pfx_place cuts;
} pfx_segmented;

extern const pfx_field pfx_segmented_fields[];

/* Checks the description, reads its monoid, and declares the inputs. */
pfx_status pfx_begin_segmented(pfx_planner *planner, const pfx_segmented_desc *desc,
                               pfx_segmented *s);

/* The rows of an array that has `width` elements in each. Zero unless segments are rows. */
pfx_status pfx_plan_rows(const pfx_segmented_desc *desc, const char *name, uint32_t width,
                         uint32_t stride, pfx_rows *rows);

/* Once the outputs are declared. The stage holds results of `result_bytes`. */
pfx_status pfx_choose_segmented_tile(pfx_segmented *s, uint32_t result_bytes);

/* For offsets: limits the segments, and adds the step that cuts the work into links. */
pfx_status pfx_plan_cuts(pfx_segmented *s, uint64_t most_segments);
uint64_t pfx_most_links(const pfx_segmented *s);

/* kernels/segments/links.wgsl, for a kernel that has TILE. */
void pfx_add_links(pfx_builder *kernel, const pfx_segmented *s);

/* Adds the steps that prepare the chain, the cuts among them. */
pfx_status pfx_plan_segmented_chain(pfx_segmented *s);

/* Begins a kernel that has kernels/segments/fold.wgsl and the heads, but no input yet. `kind` is
 * the view for flags or keys. */
pfx_builder *pfx_begin_segmented_kernel(const pfx_segmented *s, const char *label,
                                        pfx_view_kind kind, pfx_tile tile);

/* NAME_over_run. Every kernel needs one for "fold_item". */
void pfx_add_walk(pfx_builder *kernel, const pfx_segmented *s, const char *name, bool needs_total);

/* The reader `input`, over the kernel's `view` or, if that is NULL, over a new view of `in`. */
void pfx_add_segmented_input(pfx_builder *kernel, const pfx_segmented *s, pfx_view_kind kind,
                             const char *view);

pfx_step pfx_segmented_step(const pfx_builder *kernel, const pfx_segmented *s);

#endif
