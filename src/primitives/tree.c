#include "primitives/tree.h"

enum {
    MIN_THREADS = 4,
    FEW_THREADS = 64,
    MAX_ITEMS = 32,        /* The bits of a mask. */
    MAX_DIRECT_BYTES = 32, /* Of events in a run that is read without staging. */
    SPAN_WORDS = 8,        /* Of the stage, for each thread. */
    SURVEY_BYTES = 16,     /* Of workgroup memory for each thread, beside a value. */
    SPARE_BYTES = 192,     /* For single words, and the padding between variables. */
    MAX_LEVELS = 24,       /* Each is a step. */
    MAX_TILE_BITS = 30,    /* Keeps the kernels' shifts in range. */
    NODE_WORDS = 3,        /* Before its values. See kernels/tree/nodes.wgsl. */
    WORDS_FOR_EACH_RUN = 2,
};

/* ---- The tile ---- */

static uint32_t power_of_two(uint64_t wished, uint32_t least, uint32_t most) {
    return 1U << pfx_log2(pfx_min(pfx_max(wished, least), most));
}

static uint32_t value_words(const pfx_tree *tree) {
    return tree->monoid.value_bytes / 4;
}

static uint32_t widest_bytes(const pfx_tree *tree) {
    const pfx_monoid_layout *layout = &tree->monoid.layout;
    return pfx_max(pfx_max(layout->in.bytes, layout->out.bytes),
                   pfx_max(tree->monoid.value_bytes, tree->classifier.event_bytes));
}

/* Between moving arrays, the stage holds for each thread its spans, then a word of each of its
 * values, or two forks of values when folding up. */
static pfx_tile make_tile(const pfx_target *target, const pfx_tree *tree, uint32_t threads,
                          uint32_t items) {
    uint32_t borrowed = pfx_max(pfx_max(SPAN_WORDS, tree->folds ? items + 1 : 0),
                                tree->backwards ? 2 * value_words(tree) : 0);
    uint32_t run_words = items * widest_bytes(tree) / 4;
    uint32_t turns =
        power_of_two(pfx_min(pfx_tuned(target, "tree.turns"), run_words / borrowed + 1), 1,
                     threads / MIN_THREADS);
    return (pfx_tile){threads, items, threads * items, pfx_max(run_words, borrowed * turns),
                      .window = threads / turns};
}

static bool fits(const pfx_target *target, const pfx_tree *tree) {
    const pfx_tile *tile = &tree->tile;
    uint32_t value = tree->monoid.value_bytes;
    uint32_t own =
        4 * tile->window * (tile->row_words | 1) + tile->threads * (SURVEY_BYTES + value);
    return own + pfx_collectives_bytes(tile->threads, value) + SPARE_BYTES <=
           target->granted.limits.workgroup_bytes;
}

static pfx_status choose_tile(const pfx_target *target, pfx_tree *tree) {
    /* A run of halves is a whole number of words. */
    uint32_t fewest = pfx_divide_up(4, tree->monoid.layout.in.bytes);
    uint32_t items =
        power_of_two(4 * pfx_tuned(target, "tree.words") / widest_bytes(tree), fewest, MAX_ITEMS);
    uint32_t threads = power_of_two(pfx_tuned(target, "tree.threads"), MIN_THREADS,
                                    target->granted.limits.workgroup_threads);
    while (threads >= MIN_THREADS) {
        tree->tile = make_tile(target, tree, threads, items);
        if (fits(target, tree))
            return PFX_SUCCESS;
        if (threads > FEW_THREADS || items == fewest)
            threads /= 2;
        else
            items /= 2;
    }
    return pfx_no_tile_fits(target);
}

/* ---- The tree over the tiles ---- */

/* The most tiles that this many levels serve. See earlier_node in kernels/tree/survey.wgsl. */
static uint64_t reach(const pfx_tree *tree, uint32_t levels) {
    uint64_t top_places = tree->tile.threads - levels * ((1U << tree->radix_bits) - 1);
    return (top_places + 1) << (levels * tree->radix_bits);
}

/* The top level keeps at least as many places as any other. */
static uint32_t most_levels(const pfx_tree *tree) {
    uint32_t siblings = (1U << tree->radix_bits) - 1, levels = 0;
    while ((levels + 2) * siblings <= tree->tile.threads && levels < MAX_LEVELS &&
           (levels + 1) * tree->radix_bits <= MAX_TILE_BITS)
        levels++;
    return levels;
}

/* The radix follows the largest capacity and not this one, so that a new one compiles nothing. */
static void choose_levels(pfx_planner *planner, pfx_tree *tree) {
    uint32_t elements = tree->tile.elements;
    uint64_t most_tiles = pfx_divide_up(planner->recipe->largest_capacity, elements);
    tree->radix_bits = pfx_min(pfx_max(pfx_tuned(planner->target, "tree.radix_bits"), 1),
                               pfx_log2(tree->tile.threads));
    while (tree->radix_bits > 1 && reach(tree, most_levels(tree)) < most_tiles)
        tree->radix_bits--;
    pfx_limit_capacity(planner, reach(tree, most_levels(tree)) * elements);

    tree->levels = 0;
    while (reach(tree, tree->levels) * elements < pfx_capacity(planner))
        tree->levels++;
}

/* The walk's last tile lists no survivors, so `stacks` is never longer than the count. */
static void reserve_scratch(pfx_planner *planner, pfx_tree *tree) {
    const pfx_tile *tile = &tree->tile;
    uint32_t fields = NODE_WORDS + value_words(tree) * (tree->folds + tree->backwards);
    uint64_t stack_bytes = 4ULL * tile->elements * value_words(tree);
    uint64_t outline_bytes = 4ULL * (2 * fields + WORDS_FOR_EACH_RUN * tile->threads);
    uint64_t view = pfx_max_view_bytes(planner);
    uint64_t buffer = pfx_max_scratch_bytes(planner);
    uint64_t most_tiles = pfx_min(pfx_min(view / stack_bytes + 1, (view - 16) / outline_bytes),
                                  buffer / (stack_bytes + outline_bytes));
    pfx_limit_capacity(planner, most_tiles * tile->elements);

    uint64_t tiles = pfx_max(pfx_divide_up(pfx_capacity(planner), tile->elements), 1);
    tree->node_room = 2 * tiles;
    tree->runs_start = fields * tree->node_room;
    tree->stacks = pfx_reserve_scratch(planner, (tiles - 1) * stack_bytes);
    tree->outline = pfx_reserve_scratch(planner, tiles * outline_bytes);
}

pfx_status pfx_plan_tree(pfx_planner *planner, pfx_tree *tree) {
    const pfx_monoid_layout *layout = &tree->monoid.layout;
    if (tree->folds)
        pfx_add_port(planner, PFX_ROLE_IN,
                     (pfx_port){.kind = PFX_PORT_ARRAY, .bytes = layout->in.bytes});
    pfx_add_port(planner, PFX_ROLE_OUT,
                 (pfx_port){.kind = PFX_PORT_ARRAY, .bytes = layout->out.bytes, .written = true});
    pfx_add_port(planner, PFX_ROLE_UNMATCHED,
                 (pfx_port){.kind = PFX_PORT_VALUE,
                            .bytes = sizeof(pfx_unmatched),
                            .written = true,
                            .optional = true});
    PFX_TRY(choose_tile(planner->target, tree));
    tree->tile.borrowed = pfx_moves_as_quads(planner, PFX_AT(IN), layout->in.bytes);
    reserve_scratch(planner, tree);
    choose_levels(planner, tree);
    return PFX_SUCCESS;
}

/* ---- Kernels ---- */

bool pfx_moves_as_quads(const pfx_planner *planner, pfx_place place, uint32_t element_bytes) {
    return element_bytes % 16 == 0 &&
           (place.role == PFX_ROLE_SCRATCH || !planner->program->usage.any_offset);
}

void pfx_add_elements(pfx_builder *kernel, const char *name, pfx_access access, pfx_place place,
                      uint32_t element_bytes) {
    bool wide = pfx_moves_as_quads(kernel->planner, place, element_bytes);
    pfx_add_view(kernel, name, wide ? PFX_VIEW_QUADS : PFX_VIEW_WORDS, access, place);
    pfx_define(kernel, pfx_format(kernel->planner->arena, "%s_BITS", name), 8 * element_bytes);
    pfx_add_part_for(kernel, wide ? "tree/elements_wide" : "tree/elements", name, name);
    if (access == PFX_WRITE)
        pfx_add_part_for(kernel, wide ? "tree/set_element_wide" : "tree/set_element", name, name);
}

/* `rows` is how many spans each thread brings. */
static void add_shared_parts(pfx_builder *kernel, const pfx_tree *tree, uint32_t rows) {
    uint32_t threads = kernel->kernel->threads;
    pfx_define_flag(kernel, "BACKWARDS", tree->backwards);
    pfx_define_flag(kernel, "FOLDS", tree->folds);
    pfx_define(kernel, "THREAD_BITS", pfx_log2(threads));
    pfx_define(kernel, "LEAVES", rows * threads);
    pfx_define(kernel, "RADIX_BITS", tree->radix_bits);
    pfx_add_arg(kernel, "node_room");
    pfx_add_arg(kernel, "runs_start");
    pfx_add_arg(kernel, "first_index");
    pfx_add_user_code(kernel, &tree->monoid.code);
    pfx_add_part(kernel, "operators/user");
    pfx_add_part(kernel, "tree/spans");
    pfx_add_part(kernel, "tree/nodes");
}

static pfx_step *add_step(const pfx_builder *kernel, const pfx_tree *tree, pfx_grid grid) {
    pfx_step *step = pfx_add_step(kernel, grid);
    pfx_set_arg(step, "node_room", tree->node_room);
    pfx_set_arg(step, "runs_start", tree->runs_start);
    return step;
}

static void add_events(pfx_builder *kernel, const pfx_tree *tree) {
    const pfx_classifier *classifier = &tree->classifier;
    if (classifier->own_code.prefix)
        pfx_add_user_code(kernel, &classifier->own_code);
    pfx_text_add(&kernel->text, classifier->packing);
    pfx_define(kernel, "LEAF", PFX_LEAF);
    pfx_define(kernel, "OPEN", PFX_OPEN);
    pfx_define(kernel, "CLOSE", PFX_CLOSE);

    if (tree->tile.items * classifier->event_bytes <= MAX_DIRECT_BYTES) {
        pfx_add_view(kernel, "events", PFX_VIEW_WORDS, PFX_READ, PFX_AT(EVENTS));
        pfx_define(kernel, "events_BITS", 8 * classifier->event_bytes);
        pfx_add_part(kernel, "tree/events_direct");
    } else {
        pfx_view_kind kind = pfx_array_view(kernel->planner, 6);
        pfx_add_view(kernel, "events", kind, PFX_READ, PFX_AT(EVENTS));
        pfx_add_tile_reader(kernel, "events", "events", kind, classifier->event_bytes);
    }
}

pfx_builder *pfx_begin_summary(pfx_planner *planner, const pfx_tree *tree) {
    pfx_builder *kernel = pfx_begin_tile_kernel(planner, "summarize tiles", &tree->tile);
    add_shared_parts(kernel, tree, 1);
    add_events(kernel, tree);
    pfx_add_elements(kernel, "stacks", PFX_WRITE, tree->stacks, 4 * value_words(tree));
    pfx_add_view(kernel, "outline", PFX_VIEW_WORDS, PFX_WRITE, tree->outline);
    pfx_add_part(kernel, "tree/runs");
    pfx_add_part(kernel, "tree/record");
    pfx_add_part_for(kernel, "tree/summarize", tree->classifier.name, "");
    return kernel;
}

static const pfx_builder *merge_kernel(pfx_planner *planner, const pfx_tree *tree) {
    pfx_builder *kernel = pfx_begin_kernel(planner, "merge tiles", 1U << tree->radix_bits);
    pfx_define(kernel, "TILE", tree->tile.elements);
    pfx_define(kernel, "ITEMS", tree->tile.items);
    pfx_add_collectives(kernel);
    add_shared_parts(kernel, tree, 1);
    pfx_add_elements(kernel, "stacks", PFX_READ, tree->stacks, 4 * value_words(tree));
    pfx_add_view(kernel, "outline", PFX_VIEW_WORDS, PFX_WRITE, tree->outline);
    pfx_add_arg(kernel, "level");
    pfx_add_part(kernel, "tree/record");
    pfx_add_part(kernel, "tile/stage_flat");
    pfx_add_part(kernel, "tree/merge");
    pfx_end_kernel(kernel);
    return kernel;
}

void pfx_end_summary(pfx_builder *kernel, const pfx_tree *tree) {
    uint64_t elements = tree->tile.elements;
    pfx_end_kernel(kernel);
    add_step(kernel, tree, (pfx_grid){.per_group = elements});

    const pfx_builder *merge = merge_kernel(kernel->planner, tree);
    for (uint32_t level = 1; level <= tree->levels; level++) {
        pfx_grid grid = {.per_group = elements << (level * tree->radix_bits),
                         .from_count = reach(tree, level - 1) * elements + 1};
        pfx_set_arg(add_step(merge, tree, grid), "level", level);
    }
}

pfx_builder *pfx_begin_resolution(pfx_planner *planner, const pfx_tree *tree, const char *label) {
    pfx_builder *kernel = pfx_begin_tile_kernel(planner, label, &tree->tile);
    add_shared_parts(kernel, tree, 2);
    pfx_add_elements(kernel, "stacks", PFX_READ, tree->stacks, 4 * value_words(tree));
    pfx_add_view(kernel, "outline", PFX_VIEW_WORDS, PFX_READ, tree->outline);
    pfx_add_view(kernel, "unmatched", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(UNMATCHED));
    pfx_add_part(kernel, "tree/runs");
    pfx_add_part(kernel, "tree/survey");
    pfx_define(kernel, "ENTRIES", tree->tile.items + !tree->backwards);
    pfx_add_part(kernel, "tree/entries");
    if (tree->folds) {
        pfx_define_flag(kernel, "SELECTS",
                        tree->tile.items <= pfx_tuned(planner->target, "tree.select_items"));
        pfx_add_part(kernel, "tree/saved");
    }
    return kernel;
}

void pfx_end_resolution(pfx_builder *kernel, const pfx_tree *tree) {
    pfx_end_kernel(kernel);
    add_step(kernel, tree, (pfx_grid){.per_group = tree->tile.elements});
}
