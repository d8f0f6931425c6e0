/* Plans match, scan down, fold up and clip boxes. */
#include "primitives/fold.h"
#include "primitives/tree.h"
#include "shader/parts.h"

#define USAGE_OF(desc)                                                                             \
    ((pfx_usage){(desc)->capacity, false, (desc)->any_offset, (desc)->shared_buffer})

#define TREE_FIELDS(desc)                                                                          \
    PFX_FIELD(desc, wgsl, WGSL), PFX_FIELD(desc, byte_events, BOOL),                               \
        PFX_FIELD(desc, capacity, U64), PFX_FIELD(desc, any_offset, BOOL),                         \
        PFX_FIELD(desc, shared_buffer, BOOL)

static void gather_payloads(pfx_builder *kernel, const pfx_tree *tree) {
    pfx_add_elements(kernel, "input", PFX_READ, PFX_AT(IN), tree->monoid.layout.in.bytes);
    pfx_add_part(kernel, "tree/load_gathered");
    pfx_add_part(kernel, "tree/payloads");
}

/* Elements of whole quads need no staging. `bindings` is as for pfx_array_view. */
static void add_payloads(pfx_builder *kernel, const pfx_tree *tree, uint32_t bindings) {
    uint32_t bytes = tree->monoid.layout.in.bytes;
    if (pfx_moves_as_quads(kernel->planner, PFX_AT(IN), bytes)) {
        gather_payloads(kernel, tree);
        return;
    }
    pfx_view_kind kind = pfx_array_view(kernel->planner, bindings);
    pfx_add_view(kernel, "input", kind, PFX_READ, PFX_AT(IN));
    pfx_add_tile_reader(kernel, "input", "input", kind, bytes);
    pfx_add_part(kernel, "tree/load_staged");
    pfx_add_part(kernel, "tree/payloads");
}

static void add_output(pfx_builder *kernel, const pfx_tree *tree, uint32_t bindings) {
    uint32_t bytes = tree->monoid.layout.out.bytes;
    pfx_view_kind kind = pfx_array_view(kernel->planner, bindings);
    pfx_add_view(kernel, "output", kind, PFX_WRITE, PFX_AT(OUT));
    pfx_add_tile_writer(kernel, "output", "output", kind, bytes);
    pfx_add_part(kernel, "tree/results");
}

static void summarize_payloads(pfx_planner *planner, const pfx_tree *tree) {
    pfx_builder *kernel = pfx_begin_summary(planner, tree);
    if (tree->backwards)
        add_payloads(kernel, tree, 6);
    else
        gather_payloads(kernel, tree);
    pfx_add_part(kernel, "tree/summarize_fold");
    pfx_end_summary(kernel, tree);
}

/* A descriptor's WGSL holds a monoid, a classifier, or both. */
static pfx_status read_wgsl(pfx_planner *planner, pfx_tree *tree, pfx_type type, pfx_op op,
                            const char *wgsl, bool byte_events) {
    bool is_monoid = !pfx_only_classifies(planner->arena, wgsl);
    PFX_TRY(pfx_plan_monoid(planner, type, op, is_monoid ? wgsl : NULL, &tree->monoid));
    return pfx_plan_classifier(planner, tree, is_monoid ? NULL : wgsl, byte_events);
}

/* ---- Match ---- */

static pfx_status plan_match(pfx_planner *planner, const void *descriptor) {
    const pfx_match_desc *desc = descriptor;
    pfx_tree tree = {.folds = false};
    pfx_set_usage(planner, USAGE_OF(desc));
    PFX_TRY(pfx_plan_monoid(planner, PFX_U32, PFX_ADD, pfx_part_wgsl("tree/parent"), &tree.monoid));
    PFX_TRY(pfx_plan_classifier(planner, &tree, desc->wgsl, desc->byte_events));
    pfx_port words = {.kind = PFX_PORT_ARRAY, .bytes = 4, .written = true, .optional = true};
    pfx_add_port(planner, PFX_ROLE_DEPTHS, words);
    pfx_add_port(planner, PFX_ROLE_CLOSES, words);
    PFX_TRY(pfx_plan_tree(planner, &tree));

    pfx_builder *kernel = pfx_begin_summary(planner, &tree);
    pfx_add_view(kernel, "closes", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(CLOSES));
    pfx_add_part(kernel, "tree/summarize_match");
    pfx_end_summary(kernel, &tree);

    kernel = pfx_begin_resolution(planner, &tree, "match");
    add_output(kernel, &tree, 6);
    pfx_add_view(kernel, "closes", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(CLOSES));
    pfx_add_view(kernel, "depths", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(DEPTHS));
    pfx_add_tile_writer(kernel, "depths", "depths", PFX_VIEW_WORDS, 4);
    pfx_add_part(kernel, "tree/match");
    pfx_end_resolution(kernel, &tree);
    return PFX_SUCCESS;
}

static const pfx_field match_fields[] = {TREE_FIELDS(pfx_match_desc), {0}};

const pfx_primitive pfx_match_primitive = {"match", sizeof(pfx_match_desc), match_fields,
                                           plan_match};

/* ---- Scan down, and clip boxes on top of it ---- */

/* `convert` names the function, if any, that makes a T of the initial value as it is stored. */
static pfx_status plan_descent(pfx_planner *planner, pfx_tree *tree, const void *initial,
                               const char *convert, bool exclusive) {
    pfx_add_initial(planner, initial, tree->monoid.layout.value.bytes);
    PFX_TRY(pfx_plan_tree(planner, tree));
    summarize_payloads(planner, tree);

    pfx_builder *kernel = pfx_begin_resolution(planner, tree, planner->recipe->name);
    add_payloads(kernel, tree, 8);
    add_output(kernel, tree, 7);
    pfx_add_initial_view(kernel, &tree->monoid);
    pfx_define_flag(kernel, "EXCLUSIVE", exclusive);
    pfx_add_part_for(kernel, "tree/scan_down", convert, "");
    pfx_end_resolution(kernel, tree);
    return PFX_SUCCESS;
}

static pfx_status plan_scan_down(pfx_planner *planner, const void *descriptor) {
    const pfx_scan_down_desc *desc = descriptor;
    pfx_tree tree = {.folds = true};
    pfx_set_usage(planner, USAGE_OF(desc));
    PFX_TRY(read_wgsl(planner, &tree, desc->type, desc->op, desc->wgsl, desc->byte_events));
    return plan_descent(planner, &tree, desc->initial, "", desc->exclusive);
}

static const pfx_field scan_down_fields[] = {
    PFX_ENUM_FIELD(pfx_scan_down_desc, type, pfx_name_type),
    PFX_ENUM_FIELD(pfx_scan_down_desc, op, pfx_name_op),
    PFX_FIELD(pfx_scan_down_desc, initial, VALUE),
    PFX_FIELD(pfx_scan_down_desc, exclusive, BOOL),
    TREE_FIELDS(pfx_scan_down_desc),
    {0},
};

const pfx_primitive pfx_scan_down_primitive = {"scan_down", sizeof(pfx_scan_down_desc),
                                               scan_down_fields, plan_scan_down};

static pfx_status plan_clip(pfx_planner *planner, const void *descriptor) {
    const pfx_clip_desc *desc = descriptor;
    if (desc->type != PFX_F32 && desc->type != PFX_I32)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "clip boxes hold f32 or i32; set 'type' to one of them");
    pfx_tree tree = {.folds = true};
    pfx_set_usage(planner, USAGE_OF(desc));
    const char *boxes =
        pfx_format(planner->arena, "const FLOATS = %s;\n%s",
                   desc->type == PFX_F32 ? "true" : "false", pfx_part_wgsl("tree/clip"));
    PFX_TRY(pfx_plan_monoid(planner, PFX_U32, PFX_ADD, boxes, &tree.monoid));
    PFX_TRY(pfx_plan_classifier(planner, &tree, desc->wgsl, desc->byte_events));
    return plan_descent(planner, &tree, desc->initial, "user_from_bits", false);
}

static const pfx_field clip_fields[] = {
    PFX_ENUM_FIELD(pfx_clip_desc, type, pfx_name_type),
    PFX_FIELD(pfx_clip_desc, initial, VALUE),
    TREE_FIELDS(pfx_clip_desc),
    {0},
};

const pfx_primitive pfx_clip_primitive = {"clip", sizeof(pfx_clip_desc), clip_fields, plan_clip};

/* ---- Fold up ---- */

static pfx_status plan_fold_up(pfx_planner *planner, const void *descriptor) {
    const pfx_fold_up_desc *desc = descriptor;
    pfx_tree tree = {.folds = true, .backwards = true};
    pfx_set_usage(planner, USAGE_OF(desc));
    PFX_TRY(read_wgsl(planner, &tree, desc->type, desc->op, desc->wgsl, desc->byte_events));
    PFX_TRY(pfx_plan_tree(planner, &tree));
    summarize_payloads(planner, &tree);

    pfx_builder *kernel = pfx_begin_resolution(planner, &tree, "fold_up");
    add_payloads(kernel, &tree, 7);
    add_output(kernel, &tree, 6);
    pfx_add_part(kernel, "tree/fold_up");
    pfx_end_resolution(kernel, &tree);
    return PFX_SUCCESS;
}

static const pfx_field fold_up_fields[] = {
    PFX_ENUM_FIELD(pfx_fold_up_desc, type, pfx_name_type),
    PFX_ENUM_FIELD(pfx_fold_up_desc, op, pfx_name_op),
    TREE_FIELDS(pfx_fold_up_desc),
    {0},
};

const pfx_primitive pfx_fold_up_primitive = {"fold_up", sizeof(pfx_fold_up_desc), fold_up_fields,
                                             plan_fold_up};
