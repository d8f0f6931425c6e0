/* Builds the kernels that every tree primitive has. */
#include "blocks/tree/tree.h"

enum {
    MAX_DIRECT_BYTES = 32, /* Of events in a strip that is read without staging. */
    MERGE_WORDS = 4,       /* Of the stage, for each thread of tree::merge. */
};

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

/* `rows` is how many spans each thread brings. */
static void add_nodes(pfx_builder *kernel, const pfx_tree *tree, uint32_t rows) {
    uint32_t threads = kernel->key.threads;
    pfx_define_flag(kernel, "BACKWARDS", tree->backwards);
    pfx_define_flag(kernel, "FOLDS", tree->folds);
    pfx_define(kernel, "TILE", tree->tile.elements);
    pfx_define(kernel, "THREAD_BITS", pfx_log2(threads));
    pfx_define(kernel, "LEAVES", rows * threads);
    pfx_define(kernel, "RADIX_BITS", tree->radix_bits);
    pfx_add_monoid(kernel, tree->monoid, false);
}

static void add_scratch(pfx_builder *kernel, const pfx_tree *tree, pfx_access stacks,
                        pfx_access outline) {
    pfx_add_view(kernel, "stacks", tree->monoid->value_bytes % 16 ? PFX_VIEW_WORDS : PFX_VIEW_QUADS,
                 stacks, tree->stacks);
    pfx_add_view(kernel, "outline", PFX_VIEW_WORDS, outline, tree->outline);
}

static void begin_tile_kernel(pfx_builder *kernel, const pfx_tree *tree, const char *file,
                              const char *label, uint32_t rows) {
    pfx_begin_kernel(kernel, tree->planner, file, label, tree->tile.threads);
    pfx_add_tile(kernel, &tree->tile,
                 has_payloads_of_quads(tree) ? PFX_STAGE_IS_BORROWED : PFX_STAGE_HOLDS_WORDS);
    add_nodes(kernel, tree, rows);
}

static pfx_step end_kernel(pfx_builder *kernel, const pfx_tree *tree) {
    pfx_step step = pfx_end_kernel(kernel);
    pfx_set_arg(&step, "node_room", tree->node_room);
    return step;
}

static void end_tile_kernel(pfx_builder *kernel, const pfx_tree *tree) {
    pfx_step step = end_kernel(kernel, tree);
    pfx_set_arg(&step, "strips_start", tree->strips_start);
    pfx_add_step(tree->planner, &step, (pfx_grid){.per_group = tree->tile.elements});
}

void pfx_begin_summary(pfx_builder *kernel, const pfx_tree *tree, const char *file) {
    const pfx_tree_code *code = tree->code;
    bool is_staged = tree->tile.items * code->event_bytes > MAX_DIRECT_BYTES;
    begin_tile_kernel(kernel, tree, file, "summarize tiles", 1);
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

static void add_merges(const pfx_tree *tree) {
    uint32_t radix = 1U << tree->radix_bits;
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, tree->planner, "tree::merge", "merge tiles", radix);
    pfx_add_tile(&kernel,
                 &(pfx_tile){.items = tree->tile.items, .row_words = MERGE_WORDS, .window = radix},
                 PFX_STAGE_IS_BORROWED);
    add_nodes(&kernel, tree, 1);
    add_scratch(&kernel, tree, PFX_READ, PFX_WRITE);
    pfx_step step = end_kernel(&kernel, tree);

    uint64_t elements = tree->tile.elements;
    for (uint32_t level = 1; level <= tree->levels; level++) {
        pfx_set_arg(&step, "level", level);
        pfx_add_step(tree->planner, &step,
                     (pfx_grid){.per_group = elements << (level * tree->radix_bits),
                                .from_count = pfx_tree_reach(tree, level - 1) * elements + 1});
    }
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
    begin_tile_kernel(kernel, tree, file, tree->planner->primitive->name, 2);
    add_scratch(kernel, tree, PFX_READ, PFX_READ);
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
