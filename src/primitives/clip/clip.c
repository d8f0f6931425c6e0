/* Clip boxes are a scan down over clip::boxes. */
#include "primitives/scan_down/scan_down.h"

static pfx_status plan_clip(pfx_planner *planner, const void *descriptor) {
    const pfx_clip_desc *desc = descriptor;
    if (desc->type != PFX_F32 && desc->type != PFX_I32)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "clip boxes hold f32 or i32; set 'type' to one of them");
    pfx_monoid_source boxes = {
        desc->wgsl,
        .root =
            "import clip::boxes::{T, identity, combine, lift, finish, STORED_WORDS, from_stored};",
        .constants = desc->type == PFX_F32 ? "const FLOATS = true;" : "const FLOATS = false;"};
    return pfx_plan_descent(planner, boxes, desc->byte_events, false);
}

#define OPTIONS(X) X(type, .names = pfx_name_type) X(wgsl) PFX_INITIAL_OPTION(X) PFX_TREE_OPTIONS(X)
PFX_PRIMITIVE(clip, pfx_clip_desc, OPTIONS, pfx_only_count, pfx_scan_down_ports, .plan = plan_clip);
