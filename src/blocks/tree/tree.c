/* Chooses the tile and the tree over the tiles. */
#include "blocks/tree/tree.h"

enum {
    MIN_THREADS = 4,
    FEW_THREADS = 64,
    MAX_ITEMS = 32,    /* The bits of a mask. */
    NODE_WORDS = 4,    /* Before its values. See tree::nodes. */
    SURVEY_WORDS = 5,  /* For each thread in tree::survey: of the stage, */
    SURVEY_BYTES = 8,  /* and of other workgroup memory. */
    PADDING_WORDS = 3, /* That a row of match's stage may have in addition. */
    SPARE_BYTES = 192, /* For single words, and the padding between variables. */
};

/* ---- The tile ---- */

static uint32_t power_of_two(uint64_t wished, uint32_t least, uint32_t most) {
    return 1U << pfx_log2(pfx_min(pfx_max(wished, least), most));
}

static uint32_t value_words(const pfx_tree *tree) {
    return tree->monoid->value_bytes / 4;
}

static uint32_t widest_bytes(const pfx_tree *tree) {
    const pfx_monoid_layout *layout = &tree->monoid->layout;
    return pfx_max(pfx_max(layout->in.bytes, layout->out.bytes),
                   pfx_max(tree->monoid->value_bytes, tree->code->event_bytes));
}

uint32_t pfx_tree_fork_words(const pfx_tree *tree) {
    return pfx_max(PFX_TREE_SPAN_WORDS, tree->backwards ? 2 * value_words(tree) : 0);
}

/* Between moving arrays, the stage holds for each thread its forks, its part of the survey, or a
 * word of each of its values. */
static pfx_tile make_tile(const pfx_tree *tree, uint32_t threads, uint32_t items) {
    uint32_t borrowed =
        pfx_max(pfx_max(pfx_tree_fork_words(tree), SURVEY_WORDS), tree->folds ? items + 1 : 0);
    uint32_t strip_words = items * widest_bytes(tree) / 4;
    uint32_t turns =
        power_of_two(pfx_min(tree->planner->tuning->tree_turns, strip_words / borrowed + 1), 1,
                     threads / MIN_THREADS);
    return (pfx_tile){threads, items, threads * items, pfx_max(strip_words, borrowed * turns),
                      .window = threads / turns};
}

static bool fits(const pfx_target *target, const pfx_tree *tree) {
    const pfx_tile *tile = &tree->tile;
    uint32_t own = tile->threads * (SURVEY_BYTES + tree->monoid->value_bytes);
    if (!tree->folds)
        own += 4 * (SURVEY_WORDS * tile->threads + PADDING_WORDS * tile->window);
    return 4 * tile->window * (tile->row_words | 1) + own + SPARE_BYTES <=
           target->granted.limits.workgroup_bytes;
}

static pfx_status choose_tile(const pfx_target *target, pfx_tree *tree) {
    /* A strip of narrow elements is a whole number of words. */
    const pfx_monoid_layout *layout = &tree->monoid->layout;
    uint32_t fewest = pfx_divide_up(4, pfx_min(layout->in.bytes, layout->out.bytes));
    uint32_t items =
        power_of_two(4 * tree->planner->tuning->tree_words / widest_bytes(tree), fewest, MAX_ITEMS);
    uint32_t threads = power_of_two(tree->planner->tuning->tree_threads, MIN_THREADS,
                                    target->granted.limits.workgroup_threads);
    while (threads >= MIN_THREADS) {
        tree->tile = make_tile(tree, threads, items);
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

/* The walk's last tile lists no survivors, so `stacks` is never longer than the count. */
static void reserve_scratch(pfx_planner *planner, pfx_tree *tree) {
    const pfx_tile *tile = &tree->tile;
    uint64_t stack_bytes = pfx_max(4ULL * tile->elements * value_words(tree), 4);
    uint64_t outline_bytes = 4ULL * (2 * tree->node_words + tree->strip_words * tile->threads);
    uint64_t view = pfx_max_view_bytes(planner);
    uint64_t buffer = pfx_max_scratch_bytes(planner);
    uint64_t most_tiles = pfx_min(pfx_min(view / stack_bytes + 1, (view - 16) / outline_bytes),
                                  buffer / (stack_bytes + outline_bytes));
    pfx_limit_capacity(planner, most_tiles * tile->elements);

    uint64_t tiles = pfx_max(pfx_divide_up(pfx_capacity(planner), tile->elements), 1);
    tree->strips_start = 2 * tiles * tree->node_words;
    tree->stacks = pfx_reserve_scratch(planner, (tiles - 1) * stack_bytes);
    tree->outline = pfx_reserve_scratch(planner, tiles * outline_bytes);
}

pfx_status pfx_plan_tree(pfx_tree *tree) {
    pfx_planner *planner = tree->planner;
    if (tree->folds)
        pfx_size_port(planner, PFX_ROLE_IN, tree->monoid->layout.in.bytes);
    pfx_size_port(planner, PFX_ROLE_OUT, tree->monoid->layout.out.bytes);
    PFX_TRY(choose_tile(planner->target, tree));
    tree->radix = power_of_two(planner->tuning->tree_radix, 2, tree->tile.threads);
    tree->strip_words = pfx_divide_up(2 * tree->tile.items, 32);
    tree->node_words = NODE_WORDS + (tree->folds ? 2 * value_words(tree) + !tree->backwards : 0);
    reserve_scratch(planner, tree);
    return PFX_SUCCESS;
}
