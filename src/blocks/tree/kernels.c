/* Builds the kernels that every tree primitive has. */
#include "blocks/tree/tree.h"

enum { MAX_DIRECT_BYTES = 32 }; /* Of events in a strip that is read without staging. */

/* Such elements need no staging. */
static bool has_payloads_of_quads(const pfx_tree *tree) {
    return tree->monoid->layout.in.bytes % 16 == 0 && !tree->planner->usage.any_offset;
}

static void add_payloads(pfx_builder *kernel, const pfx_tree *tree, bool always_gathers) {
    bool in_quads = has_payloads_of_quads(tree), gathers = in_quads || always_gathers;
    pfx_define_flag(kernel, "GATHERS", gathers);
    pfx_define_flag(kernel, "IN_QUADS", in_quads);
    pfx_add_view(kernel, "input",
                 in_quads  ? PFX_VIEW_QUADS
                 : gathers ? PFX_VIEW_WORDS
                           : PFX_VIEW_ARRAY,
                 PFX_READ, PFX_AT(IN));
}

/* A tile whose stage is no more than these words for each thread. */
static pfx_tile borrowed_only(const pfx_tree *tree, uint32_t threads, uint32_t words) {
    return (pfx_tile){threads, tree->tile.items, .row_words = words, .window = threads};
}

static void begin_kernel(pfx_builder *kernel, const pfx_tree *tree, const char *file,
                         const char *label, pfx_tile tile) {
    pfx_begin_kernel(kernel, tree->planner, file, label, tile.threads);
    pfx_add_tile(kernel, &tile,
                 tile.has_whole_quads ? PFX_STAGE_MOVES_ARRAYS : PFX_STAGE_IS_BORROWED);
    pfx_define_flag(kernel, "BACKWARDS", tree->backwards);
    pfx_define_flag(kernel, "FOLDS", tree->folds);
    pfx_define(kernel, "TILE", tree->tile.elements);
    pfx_define(kernel, "THREAD_BITS", pfx_log2(tile.threads));
    pfx_define(kernel, "RADIX", tree->radix);
    pfx_define(kernel, "STRIP_WORDS", tree->strip_words);
    pfx_define(kernel, "NODE_WORDS", tree->node_words);
    pfx_add_monoid(kernel, tree->monoid, false);
}

static void add_scratch(pfx_builder *kernel, const pfx_tree *tree, pfx_access stacks,
                        pfx_access outline) {
    pfx_add_view(kernel, "stacks", tree->monoid->value_bytes % 16 ? PFX_VIEW_WORDS : PFX_VIEW_QUADS,
                 stacks, tree->stacks);
    pfx_add_view(kernel, "outline", PFX_VIEW_WORDS, outline, tree->outline);
}

static void end_tile_kernel(pfx_builder *kernel, const pfx_tree *tree) {
    pfx_step step = pfx_end_kernel(kernel);
    pfx_set_arg(&step, "strips_start", tree->strips_start);
    pfx_add_step(tree->planner, &step, (pfx_grid){.per_group = tree->tile.elements});
}

void pfx_begin_summary(pfx_builder *kernel, const pfx_tree *tree, const char *file) {
    const pfx_tree_code *code = tree->code;
    bool is_staged = tree->tile.items * code->event_bytes > MAX_DIRECT_BYTES;
    bool moves_arrays = is_staged || (tree->backwards && !has_payloads_of_quads(tree));
    begin_kernel(kernel, tree, file, "summarize tiles",
                 moves_arrays ? tree->tile
                              : borrowed_only(tree, tree->tile.threads, PFX_TREE_SPAN_WORDS));
    if (code->classifier.prefix)
        pfx_add_user_code(kernel, &code->classifier);
    pfx_define_flag(kernel, "MONOID_CLASSIFIES", !code->classifier.prefix);
    pfx_define(kernel, "LEAF", PFX_LEAF);
    pfx_define(kernel, "OPEN", PFX_OPEN);
    pfx_define(kernel, "CLOSE", PFX_CLOSE);
    pfx_define(kernel, "EVENT_BITS", 8 * code->event_bytes);
    pfx_define_flag(kernel, "STAGES_EVENTS", is_staged);
    pfx_add_view(kernel, "events", is_staged ? PFX_VIEW_ARRAY : PFX_VIEW_WORDS, PFX_READ,
                 PFX_AT(EVENTS));
    add_scratch(kernel, tree, PFX_WRITE, PFX_WRITE);
}

/* A step of tree::merge, for counts that give at least `fewest` nodes before the last tile. Each
 * `radix` of them have `jobs` workgroups. */
static void add_merge(const pfx_tree *tree, pfx_step *step, uint32_t level, uint32_t fewest,
                      uint32_t jobs) {
    uint64_t elements = (uint64_t)tree->tile.elements << level;
    pfx_set_arg(step, "level", level);
    if (fewest * elements < pfx_capacity(tree->planner))
        pfx_add_step(tree->planner, step,
                     (pfx_grid){.per_group = pfx_min(elements * tree->radix / jobs, UINT32_MAX),
                                .extra_groups = jobs - 1,
                                .from_count = fewest * elements + 1});
}

static void add_merges(const pfx_tree *tree) {
    pfx_builder kernel;
    begin_kernel(&kernel, tree, "tree::merge", "merge tiles",
                 borrowed_only(tree, tree->radix, pfx_tree_fork_words(tree)));
    add_scratch(&kernel, tree, PFX_READ, PFX_WRITE);
    pfx_step step = pfx_end_kernel(&kernel);

    uint32_t level = 0, stride = pfx_log2(tree->radix);
    pfx_set_arg(&step, "descends", false);
    for (; (uint64_t)tree->tile.elements << level < pfx_capacity(tree->planner); level += stride)
        add_merge(tree, &step, level, 2, 1);
    pfx_set_arg(&step, "descends", true);
    bool scans_down = tree->folds && !tree->backwards;
    if (!scans_down) /* Only the tiles need anything more. */
        level = pfx_min(level, stride);
    for (; level > 0; level -= stride)
        add_merge(tree, &step, level - stride, tree->radix + 1, scans_down ? 2 : 1);
}

void pfx_end_summary(pfx_builder *kernel, const pfx_tree *tree) {
    end_tile_kernel(kernel, tree);
    add_merges(tree);
}

void pfx_summarize_payloads(const pfx_tree *tree) {
    pfx_builder kernel;
    pfx_begin_summary(&kernel, tree, "tree::summarize_fold");
    add_payloads(&kernel, tree, !tree->backwards);
    pfx_end_summary(&kernel, tree);
}

void pfx_begin_resolution(pfx_builder *kernel, const pfx_tree *tree, const char *file) {
    pfx_tile tile = tree->tile;
    if (!tree->folds) {
        tile.row_words = tile.items;
        tile.has_whole_quads = tile.is_padded = tile.items % 4 == 0;
    }
    begin_kernel(kernel, tree, file, tree->planner->primitive->name, tile);
    add_scratch(kernel, tree, PFX_READ, PFX_READ);
    /* On WebGPU, each guarded load of scratch would wait for the one before it. */
    pfx_define_flag(kernel, "GUARDS_LOADS",
                    !tree->backwards && tree->planner->target->dialect == PFX_DIALECT_GLSL);
    pfx_define_flag(kernel, "IS_BUILT_IN", !tree->monoid->code.is_callers);
    pfx_add_view(kernel, "unmatched", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(UNMATCHED));
    if (tree->folds) {
        pfx_define_flag(kernel, "SELECTS",
                        tree->tile.items <= tree->planner->tuning->tree_select_items);
        add_payloads(kernel, tree, false);
    }
    pfx_add_view(kernel, "output", PFX_VIEW_ARRAY, PFX_WRITE, PFX_AT(OUT));
}

void pfx_end_resolution(pfx_builder *kernel, const pfx_tree *tree) {
    end_tile_kernel(kernel, tree);
}
