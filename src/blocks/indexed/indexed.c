#include "blocks/indexed/indexed.h"

#include "core/plan/options.h"
#include "core/wgsl/types.h"

pfx_status pfx_plan_indexed(pfx_planner *planner, pfx_indexed *indexed) {
    pfx_type type = pfx_option_number(planner->primitive, "type", planner->desc);
    uint32_t bytes = pfx_option_number(planner->primitive, "element_bytes", planner->desc);
    PFX_TRY(pfx_check_type(type));
    if (bytes > PFX_MAX_ELEMENT_BYTES)
        return pfx_fail(PFX_ERROR_ARGUMENT, "element_bytes is %u, and may be at most %d", bytes,
                        PFX_MAX_ELEMENT_BYTES);
    bytes = bytes ? bytes : pfx_type_bytes(type);
    pfx_size_port(planner, PFX_ROLE_IN, bytes);
    pfx_size_port(planner, PFX_ROLE_OUT, bytes);
    pfx_heed_status(planner);

    uint32_t unit = bytes % 16 == 0 && !planner->usage.any_offset ? 16 : pfx_min(bytes & -bytes, 4);
    uint32_t threads = pfx_min(pfx_max(planner->tuning->indexed_threads, 1),
                               planner->target->granted.limits.workgroup_threads);
    *indexed = (pfx_indexed){
        .unit_bytes = unit,
        .units = bytes / unit,
        .threads = threads,
        .loads = pfx_max(planner->tuning->indexed_loads, pfx_divide_up(bytes / unit, threads))};
    pfx_limit_capacity(planner, PFX_MAX_COUNT / indexed->units);
    return PFX_SUCCESS;
}

pfx_view_kind pfx_unit_view(const pfx_indexed *indexed, pfx_access access) {
    if (indexed->unit_bytes == 16)
        return PFX_VIEW_QUADS;
    return access == PFX_WRITE ? pfx_element_view(indexed->unit_bytes) : PFX_VIEW_WORDS;
}

void pfx_add_indexed(pfx_builder *kernel, const pfx_indexed *indexed) {
    pfx_add_view(kernel, "input", pfx_unit_view(indexed, PFX_READ), PFX_READ, PFX_AT(IN));
    pfx_add_view(kernel, "indices", PFX_VIEW_WORDS, PFX_READ, PFX_AT(INDICES));
    pfx_add_view(kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(STATUS));
    pfx_define(kernel, "OUT_OF_RANGE", PFX_STATUS_OUT_OF_RANGE);
    pfx_define(kernel, "UNIT_BITS", 8 * indexed->unit_bytes);
    pfx_define(kernel, "UNITS", indexed->units);
}

void pfx_add_passes(pfx_planner *planner, pfx_step step, uint32_t per_group, uint32_t entry_bytes,
                    uint32_t most) {
    uint32_t window = planner->tuning->indexed_window_bytes / entry_bytes;
    uint64_t table = pfx_extent_capacity(planner, PFX_TABLE_EXTENT);
    uint32_t passes = window ? pfx_max(pfx_min(pfx_divide_up(table, window), most), 1) : 1;
    pfx_set_arg(&step, "window", pfx_max(window, 1));
    pfx_set_arg(&step, "turns", passes);
    for (uint32_t pass = 0; pass < passes; pass++) {
        pfx_set_arg(&step, "turn", pass);
        step.least_second = pass * window + 1;
        step.most_second = pass ? passes * window : 0;
        /* A smaller count is too sparse for a table that has this pass. */
        pfx_add_step(planner, &step,
                     (pfx_grid){.per_group = per_group, .from_count = pass * window / 4});
    }
}
