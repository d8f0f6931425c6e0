/* What the reduce and the scan along an axis share. A plan has every kernel that any shape could
 * need, and the shape only chooses among them and sets their args. */
#ifndef PFX_BLOCKS_LINES_LINES_H
#define PFX_BLOCKS_LINES_LINES_H

#include "blocks/axis/axis.h"
#include "blocks/monoid/monoid.h"

typedef struct pfx_lines {
    pfx_planner *planner;
    const pfx_monoid *monoid;
    pfx_axis axis;
    bool is_scan, is_exclusive, is_reversed;

    /* For a reduce of segments by rows. ARG operators then count in the whole array, results lie
     * `axis.out.outer` apart, and `count_out` gets their number. The caller sizes the ports. */
    bool are_segments;

    /* From pfx_begin_lines. */
    uint32_t threads;
    uint32_t workgroup_bytes; /* That a kernel's arrays may take. */
    uint32_t widest_bytes;    /* Of In, T and Out, and at least a word. */
} pfx_lines;

/* How a workgroup's threads are shared among lines. See lines::seats. */
typedef struct pfx_seating {
    uint32_t columns, strips;
    uint32_t lines; /* For each workgroup: a multiple of `columns`. */
    uint32_t mode;  /* Up to five bits of the kernel's own. */
} pfx_seating;

/* The counts from `from` up to `stop`, which is 0 for no bound. */
typedef struct pfx_counts {
    uint32_t from, stop;
} pfx_counts;

/* Sizes the ports `in`, `out`, `initial` and `total`. */
pfx_status pfx_begin_lines(pfx_lines *lines);

typedef struct pfx_lines_kernel {
    const char *file, *label;
    pfx_view_kind input;
    bool in_place, inner_is_one;
    bool spares_registers; /* At some cost in time, in the scan across a line's threads. */
    uint32_t cells;        /* For lines::seats, if that is more than one for each thread. */
} pfx_lines_kernel;

/* Adds all that lines::shape, lines::arrays and lines::seats need, in four bindings. */
void pfx_begin_lines_kernel(pfx_builder *builder, const pfx_lines *lines, pfx_lines_kernel kernel);
pfx_step pfx_end_lines_kernel(pfx_builder *builder, const pfx_lines *lines, bool in_place);

/* How many neighbouring lines a row of threads should take, up to `most`. */
uint32_t pfx_choose_columns(const pfx_lines *lines, uint32_t most);

/* The least count whose lines give `groups` workgroups their fill, if each takes `group_lines`. */
uint32_t pfx_count_for_groups(const pfx_lines *lines, uint32_t group_lines, uint32_t groups);

void pfx_set_seating(pfx_step *step, pfx_seating seating);

/* Adds a step with `parts` workgroups for each `seating.lines` lines. */
void pfx_add_lines_step(const pfx_lines *lines, pfx_step step, pfx_seating seating, uint32_t parts,
                        pfx_counts counts);

/* Builds lines::short. If the length is at most `longest` and fits, adds its step and gives true.
 */
bool pfx_add_short_lines(const pfx_lines *lines, uint32_t longest, bool in_place);

#endif
