/* An array seen as (outer, length, inner). A block is the `length * inner` elements of one outer
 * index, and a line is the `length` elements that share an outer and an inner index. The count says
 * how many elements exist in C order, so the lines of the last block may be short. */
#ifndef PFX_BLOCKS_AXIS_AXIS_H
#define PFX_BLOCKS_AXIS_AXIS_H

#include "core/plan/declare.h"

/* Each names three uint32_t members of a descriptor. Only the first macro's are required. */
#define PFX_AXIS_OPTIONS(X) X(outer) X(length) X(inner)
#define PFX_IN_STRIDE_OPTIONS(X) X(in_outer_stride) X(in_length_stride) X(in_inner_stride)
#define PFX_OUT_STRIDE_OPTIONS(X) X(out_outer_stride) X(out_length_stride) X(out_inner_stride)

/* In elements. */
typedef struct pfx_strides {
    uint32_t outer, length, inner;
} pfx_strides;

/* With the defaults filled in. */
typedef struct pfx_axis {
    bool is_given; /* Otherwise the rest is zero, and the array is flat. */
    uint32_t length, inner;
    uint32_t empty_lines; /* How many there are if `length` is 0. The count is then 0. */
    pfx_strides in, out;
} pfx_axis;

/* Reads and checks the planner's options. Call it before anything uses the capacity, which `outer`
 * may set. */
pfx_status pfx_plan_axis(pfx_planner *planner, pfx_axis *axis);

/* As pfx_size_port, for an array with an element for each of the count's, these strides apart. */
pfx_port *pfx_size_strided(pfx_planner *planner, pfx_role role, uint32_t bytes,
                           const pfx_axis *axis, pfx_strides strides);

/* The same for an array of (outer, width, inner) with no gaps. A width of 1 gives each line one
 * element. `width` is from 1 to the length, unless that is 0. */
pfx_port *pfx_size_lines(pfx_planner *planner, pfx_role role, uint32_t bytes, const pfx_axis *axis,
                         uint32_t width);

/* How many lines `count` elements begin. */
uint64_t pfx_count_lines(const pfx_axis *axis, uint64_t count);

#endif
