/* The tasks of kernel::support, which binding adds where it needs them. */
#ifndef PFX_CORE_PLAN_SUPPORT_H
#define PFX_CORE_PLAN_SUPPORT_H

#include "core/plan/program.h"

void pfx_add_support_kernel(pfx_planner *planner);

/* It has no guard for its loops, none of which takes more than a few thousand trips. */
bool pfx_is_support_kernel(const char *file);

/* Binding gives each of these steps its source and its destination. */
enum { PFX_SOURCE_VIEW, PFX_DESTINATION_VIEW };

pfx_step pfx_copy_step(const pfx_program *program, pfx_range range);

/* Reads a stage's extents, and works out `grid_count` grids. The first stage's resets the status.
 */
pfx_step pfx_opening_step(const pfx_program *program, uint32_t stage, uint32_t grid_count);

/* Turns a count into the arguments of an indirect dispatch. */
pfx_step pfx_dispatch_step(const pfx_program *program, uint32_t per_group);

/* Passes an alarm on. The job's last report also sets the status, and clears `persistent_bytes`. */
pfx_step pfx_report_step(const pfx_program *program, bool is_last, uint32_t persistent_bytes);

#endif
