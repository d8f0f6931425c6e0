#include "primitives/scan_down/scan_down.h"

pfx_status pfx_plan_descent(pfx_planner *planner, pfx_monoid_source source, bool byte_events,
                            bool exclusive) {
    pfx_tree tree = {.planner = planner, .folds = true};
    PFX_TRY(pfx_read_tree_code(&tree, source, byte_events));
    pfx_size_end(planner, tree.monoid, PFX_ROLE_INITIAL);
    PFX_TRY(pfx_plan_tree(&tree));
    pfx_summarize_payloads(&tree);

    pfx_builder kernel;
    pfx_begin_resolution(&kernel, &tree, "scan_down::resolve");
    pfx_add_ends(&kernel, tree.monoid);
    pfx_define_flag(&kernel, "EXCLUSIVE", exclusive);
    pfx_end_resolution(&kernel, &tree);
    return PFX_SUCCESS;
}

static pfx_status plan_scan_down(pfx_planner *planner, const void *descriptor) {
    const pfx_scan_down_desc *desc = descriptor;
    return pfx_plan_descent(planner, PFX_MONOID_OF(desc), desc->byte_events, desc->exclusive);
}

const pfx_port pfx_scan_down_ports[] = {PFX_TREE_PORTS, {PFX_ARRAY_IN(IN)}, PFX_INITIAL_PORT, {0}};

#define OPTIONS(X) PFX_MONOID_OPTIONS(X) PFX_INITIAL_OPTION(X) X(exclusive) PFX_TREE_OPTIONS(X)
PFX_PRIMITIVE(scan_down, pfx_scan_down_desc, OPTIONS, pfx_only_count, pfx_scan_down_ports,
              .plan = plan_scan_down);
