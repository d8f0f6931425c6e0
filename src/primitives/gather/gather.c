#include "blocks/indexed/indexed.h"

static pfx_status plan_gather(pfx_planner *planner, const void *descriptor) {
    (void)descriptor;
    pfx_indexed indexed;
    PFX_TRY(pfx_plan_indexed(planner, &indexed));
    uint32_t group_units = 16 / indexed.unit_bytes;
    /* Elements of one unit come quickest with one group for each thread. */
    uint32_t groups = indexed.units == 1 ? 1 : pfx_divide_up(indexed.loads, group_units);

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "gather::gather", "gather", indexed.threads);
    pfx_add_indexed(&kernel, &indexed);
    pfx_add_view(&kernel, "output", PFX_VIEW_ARRAY, PFX_WRITE, PFX_AT(OUT));
    pfx_define(&kernel, "GROUPS", groups);
    /* Each pass reads and writes all of `out`, which a wide element does not repay. */
    uint32_t bytes = indexed.units * indexed.unit_bytes;
    pfx_add_passes(planner, pfx_end_kernel(&kernel),
                   indexed.threads * groups * group_units / indexed.units, bytes,
                   bytes <= 4 ? 4 : 1);
    return PFX_SUCCESS;
}

static const pfx_extent extents[] = PFX_INDEXED_EXTENTS(IN);

static const pfx_port ports[] = {
    {PFX_TABLE(IN)}, {PFX_ARRAY_IN(INDICES), .bytes = 4}, {PFX_ARRAY_OUT(OUT)}, {0}};

PFX_PRIMITIVE(gather, pfx_gather_desc, PFX_INDEXED_OPTIONS, extents, ports, .plan = plan_gather);
