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
    uint32_t threads = pfx_min(planner->tuning->indexed_threads,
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
