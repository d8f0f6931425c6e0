/* A step is one dispatch of a kernel, before there are buffers or a count. */
#ifndef PFX_CORE_PLAN_STEP_H
#define PFX_CORE_PLAN_STEP_H

#include "core/plan/planner.h"

enum { PFX_MAX_VIEWS = 16 };

/* How a count becomes a number of workgroups. */
typedef struct pfx_grid {
    uint32_t per_group;  /* Elements for each workgroup. If 0, there are `max_groups`, or one. */
    uint32_t max_groups; /* For kernels that stride over their work; 0 for no bound. */
    uint32_t from_count; /* The dispatch is left out below this count, */
    uint32_t stop_count; /* and, unless this is 0, from this count on. */

    /* For work that also grows with the second extent. Binding turns these into the other fields.
     */
    uint32_t second_per_group; /* Unless this is 0, that extent has workgroups too: */
    uint32_t extra_groups;     /* this many. */
    uint32_t from_second;      /* Unless this is 0, an extent so long waives `from_count`. */
} pfx_grid;

/* The most workgroups that a grid can have, in its two dimensions. */
uint64_t pfx_max_groups(const pfx_planner *planner);

uint32_t pfx_grid_groups(pfx_grid grid, uint64_t count);
pfx_grid pfx_bound_grid(pfx_grid grid, uint64_t second_extent);

typedef enum pfx_condition { PFX_ALWAYS, PFX_IF_IN_PLACE, PFX_IF_APART } pfx_condition;

/* pfx_end_kernel gives a kernel's first, to be copied and filled in. With a count on the GPU, the
 * count given when recording decides which steps run. */
typedef struct pfx_step {
    pfx_condition condition;

    /* Unless the latter is 0, only jobs whose second extent lies between these have the step. */
    uint32_t least_second, most_second;

    /* The core's own. */
    pfx_grid grid;
    const struct pfx_form *form; /* NULL if the kernel failed. */
    uint32_t kernel, stage;
    uint32_t unset_args;      /* A bit for each. */
    const char *unknown_name; /* That was given for an arg or a view. */
    uint32_t args[PFX_MAX_ARGS];
    pfx_place places[PFX_MAX_VIEWS + 1]; /* The last view may be an alarm. */
    struct pfx_step *next;
} pfx_step;

/* Each member of `args` that the kernel uses must be set, but for those that binding sets: `count`,
 * `second_extent`, `first_index`, `carries`, `leads` and the views' own. A name that none of the
 * kernel's files has is an error. */
void pfx_set_arg(pfx_step *step, const char *name, uint32_t value);

/* Moves a view from the place that it was added with. An absent one stays nowhere. */
void pfx_attach(pfx_step *step, const char *view, pfx_place place);

/* Adds a copy of the step, with this grid. */
void pfx_add_step(pfx_planner *planner, const pfx_step *step, pfx_grid grid);

/* Scratch whose size follows the count. Sizes are multiples of 16 bytes. */
typedef struct pfx_growth {
    uint32_t fixed_bytes;
    uint32_t unit_bytes, unit_elements;
    uint32_t from_second; /* As in pfx_grid. */
    uint32_t stop_count;  /* Unless 0, counts from this one on have no use for it. */
} pfx_growth;

/* Reserves it for the capacity, and adds a step that zeroes it from `from_count` elements on. */
pfx_place pfx_reserve_cleared(pfx_planner *planner, pfx_growth growth, uint32_t from_count);

/* Offers that the steps will bind count_in and status themselves, so that none need open the job.
 * False if the offer is declined, as it is for a part. */
bool pfx_count_in_steps(pfx_planner *planner);

#endif
