/* What the files of the sort's planner agree on. */
#ifndef PFX_PRIMITIVES_SORT_SORT_H
#define PFX_PRIMITIVES_SORT_SORT_H

#include "blocks/axis/axis.h"
#include "blocks/elements/function.h"
#include "blocks/workgroup_sort/workgroup_sort.h"

/* In words. See sort::state. */
enum { PFX_SORT_DIGITS = 256, PFX_SORT_STATE_HEAD = 384 + PFX_SORT_DIGITS };

/* With fewer places, a sample could not save what it costs. */
enum { PFX_SORT_SAMPLED_PLACES = 4 };

/* That one workgroup of sort::compare finds places for. */
enum { PFX_SORT_COMPARED_KEYS = 32 };

/* The tasks of sort::steer. */
enum { PFX_SORT_OPEN, PFX_SORT_ORDER, PFX_SORT_BOUND };

/* What a histogram counts, and when. See sort::recount. */
enum { PFX_SORT_ALL_PLACES, PFX_SORT_ESTIMATE_FIRST, PFX_SORT_IF_REFUTED, PFX_SORT_IF_FOOLED };

typedef struct pfx_sort_arrays_at {
    pfx_place keys, values;
} pfx_sort_arrays_at;

typedef struct pfx_sort_plan {
    pfx_planner *planner;
    const pfx_sort_desc *desc;
    pfx_axis axis;
    const pfx_element_function *key_function; /* NULL if `in` holds the keys. */
    uint32_t key_bytes, end_bit, places, place_bits;

    /* Values of other sizes than 4 and 8 bytes are gathered afterwards, by indices. */
    uint32_t value_bytes, gathered_bytes;
    bool has_indices;

    bool by_lines;          /* Along an axis, or by offsets. */
    bool is_bounded;        /* See pfx_sort_below_bound. */
    bool estimates;         /* Its kernels can sort by bucket. */
    pfx_sort_tile finished; /* What one workgroup sorts whole. */

    /* The passes go back and forth between `spare` and `output`, and end there. */
    uint32_t passes;
    pfx_sort_arrays_at spare, output; /* With `discard_keys`, `output.keys` is only a stand-in. */
} pfx_sort_plan;

/* A part that takes a pfx_sort_desc, for u32 keys and a range of their low bits that can hold its
 * second extent. Keys that are not below that extent tie, after all the others. */
extern const pfx_primitive pfx_sort_below_bound;

/* ---- steps.c ---- */

/* Each reserves scratch, and adds the steps that sort. */
void pfx_plan_whole_sort(pfx_sort_plan *sort);
void pfx_plan_line_sort(pfx_sort_plan *sort);

/* ---- gather.c ---- */

/* Of scratch, for each key. */
uint32_t pfx_sort_gather_bytes(const pfx_sort_plan *sort);

/* Makes room for the indices, as `output.values`. */
void pfx_reserve_sort_order(pfx_sort_plan *sort);

void pfx_plan_sort_gather(const pfx_sort_plan *sort);

/* ---- kernels.c. Each kernel's first step has its grid, and the args that all its steps share. */

typedef struct pfx_sort_kernel {
    pfx_step step;
    pfx_grid grid;
} pfx_sort_kernel;

pfx_sort_tile pfx_choose_finish_tile(const pfx_sort_plan *sort);

/* The nearest that fits to `threads` threads with `words` words each. */
pfx_sort_tile pfx_choose_pass_tile(const pfx_sort_plan *sort, uint32_t threads, uint32_t words);

/* In words: what lies before the state's first unit, and each unit. */
uint32_t pfx_sort_state_fixed(const pfx_sort_plan *sort);
uint32_t pfx_sort_state_unit(const pfx_sort_plan *sort);

/* The keys that sort::compare sorts together. */
uint32_t pfx_sort_compared_run(const pfx_sort_plan *sort);

/* Whether sorting all of a key leaves no ties that anyone could tell apart. */
bool pfx_sort_keys_can_be_tags(const pfx_sort_plan *sort);

pfx_sort_kernel pfx_sort_finish_kernel(const pfx_sort_plan *sort);
pfx_sort_kernel pfx_sort_compare_kernel(const pfx_sort_plan *sort);
pfx_sort_kernel pfx_sort_interleave_kernel(const pfx_sort_plan *sort);
pfx_sort_kernel pfx_sort_steer_kernel(const pfx_sort_plan *sort);
pfx_sort_kernel pfx_sort_histogram_kernel(const pfx_sort_plan *sort);
pfx_sort_kernel pfx_sort_pass_kernel(const pfx_sort_plan *sort, pfx_sort_tile tile, bool whole_key);
pfx_sort_kernel pfx_sort_make_keys_kernel(const pfx_sort_plan *sort);

#endif
