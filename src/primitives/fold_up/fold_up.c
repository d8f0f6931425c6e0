#include "blocks/tree/tree.h"

static pfx_status plan_fold_up(pfx_planner *planner, const void *descriptor) {
    const pfx_fold_up_desc *desc = descriptor;
    pfx_tree tree = {.planner = planner, .folds = true, .backwards = true};
    PFX_TRY(pfx_read_tree_code(&tree, PFX_MONOID_OF(desc), desc->byte_events));
    PFX_TRY(pfx_plan_tree(&tree));
    pfx_summarize_payloads(&tree);

    pfx_builder kernel;
    pfx_begin_resolution(&kernel, &tree, "fold_up::resolve");
    pfx_end_resolution(&kernel, &tree);
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {PFX_TREE_PORTS, {PFX_ARRAY_IN(IN)}, {0}};

#define OPTIONS(X) PFX_MONOID_OPTIONS(X) PFX_TREE_OPTIONS(X)
PFX_PRIMITIVE(fold_up, pfx_fold_up_desc, OPTIONS, pfx_only_count, ports, .plan = plan_fold_up);
