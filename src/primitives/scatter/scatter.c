#include "blocks/indexed/indexed.h"

/* The values of the arg "task". */
enum { CLEAR, CONTEST, MOVE };

enum { MAX_PASSES = 8 };

static pfx_place reserve_winners(pfx_planner *planner) {
    pfx_limit_extent(planner, PFX_TABLE_EXTENT, pfx_max_region_bytes(planner) / 4);
    return pfx_reserve_scratch(planner,
                               4 * pfx_max(pfx_extent_capacity(planner, PFX_TABLE_EXTENT), 1));
}

static pfx_status plan_scatter(pfx_planner *planner, const void *descriptor) {
    bool has_repeats = !((const pfx_scatter_desc *)descriptor)->unique_indices;
    pfx_indexed indexed;
    PFX_TRY(pfx_plan_indexed(planner, &indexed));

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "scatter::scatter", "scatter", indexed.threads);
    pfx_add_indexed(&kernel, &indexed);
    pfx_add_view(&kernel, "output", pfx_unit_view(&indexed, PFX_WRITE), PFX_WRITE, PFX_AT(OUT));
    if (has_repeats)
        pfx_add_view(&kernel, "winners", PFX_VIEW_ATOMICS, PFX_WRITE, reserve_winners(planner));
    pfx_define(&kernel, "LOADS", indexed.loads);
    pfx_define_flag(&kernel, "HAS_REPEATS", has_repeats);
    pfx_step step = pfx_end_kernel(&kernel);

    uint32_t tile = indexed.threads * indexed.loads;
    uint32_t bytes = indexed.units * indexed.unit_bytes;
    if (has_repeats) {
        pfx_set_arg(&step, "task", CLEAR);
        pfx_add_passes(planner, step, tile, 4, 1);
        pfx_set_arg(&step, "task", CONTEST);
        pfx_add_passes(planner, step, tile, 4, MAX_PASSES);
    }
    /* Each pass reads all of `in`, which a wide element does not repay. */
    pfx_set_arg(&step, "task", MOVE);
    pfx_add_passes(planner, step, tile / indexed.units, bytes + (has_repeats ? 4 : 0),
                   bytes <= 8 ? MAX_PASSES : 1);
    return PFX_SUCCESS;
}

static const pfx_extent extents[] = PFX_INDEXED_EXTENTS(OUT);

static const pfx_port ports[] = {{PFX_ARRAY_IN(IN)},
                                 {PFX_ARRAY_IN(INDICES), .bytes = 4},
                                 {PFX_TABLE(OUT), .written = true, .is_updated = true},
                                 {0}};

#define OPTIONS(X) X(unique_indices) PFX_INDEXED_OPTIONS(X)
PFX_PRIMITIVE(scatter, pfx_scatter_desc, OPTIONS, extents, ports, .plan = plan_scatter);
