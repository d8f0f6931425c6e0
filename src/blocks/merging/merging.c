#include "blocks/merging/merging.h"

enum {
    MIN_THREADS = 32,
    MIN_ITEMS = 5, /* With fewer, a thread's split costs more than its walk. */

    /* A path is one word, with a bit for each item and a count of up to a tile. */
    MAX_ITEMS = 19,
    MAX_THREADS = 416,
};

static uint32_t items_within(uint32_t bytes, uint32_t threads, uint32_t slot_words) {
    uint32_t words = bytes / 4, other_words = 2 * threads; /* Paths and splits. */
    return pfx_min((words - pfx_min(other_words, words)) / (threads * slot_words), MAX_ITEMS);
}

void pfx_choose_merge_tile(const pfx_planner *planner, uint32_t spare_words, pfx_merging *merging) {
    const pfx_limits *limits = &planner->target->granted.limits;
    uint32_t key_words = merging->order.key_words;
    merging->unit_words = key_words % 4 == 0 && !planner->usage.any_offset ? 4 : 1;
    /* Odd numbers of units and of items spread the threads over the banks of workgroup memory. */
    uint32_t words = merging->slot_words =
        key_words > 4 ? key_words | merging->unit_words : key_words;
    uint32_t threads = pfx_min(planner->tuning->merge_threads, limits->workgroup_threads);
    for (threads = pfx_min(threads, MAX_THREADS);; threads = pfx_round_down(threads / 2, 32)) {
        merging->threads = threads = pfx_max(threads, MIN_THREADS);
        uint32_t items =
            pfx_min(items_within(planner->tuning->merge_bytes, threads, words),
                    items_within(limits->workgroup_bytes, threads, words + spare_words));
        merging->items = (pfx_max(items, 1) - 1) | 1;
        if (items >= MIN_ITEMS || threads == MIN_THREADS)
            return;
    }
}

pfx_view_kind pfx_merge_key_view(const pfx_merging *merging, pfx_access access) {
    if (merging->unit_words == 4)
        return PFX_VIEW_QUADS;
    return access == PFX_WRITE ? pfx_element_view(merging->order.key_bytes) : PFX_VIEW_WORDS;
}

void pfx_add_merge_stage(pfx_builder *kernel, const pfx_merging *merging) {
    pfx_add_order(kernel, &merging->order);
    pfx_define_flag(kernel, "BY_SEGMENTS", merging->by_segments);
    pfx_define(kernel, "ITEMS", merging->items);
    pfx_define(kernel, "UNIT_WORDS", merging->unit_words);
    pfx_define(kernel, "SLOT_UNITS", merging->slot_words / merging->unit_words);
    pfx_define(kernel, "VALUE_BITS", 8 * merging->value_bytes);
}

void pfx_begin_merge_kernel(pfx_builder *kernel, pfx_planner *planner, const char *file,
                            const pfx_merging *merging) {
    pfx_begin_kernel(kernel, planner, file, "merge", merging->threads);
    pfx_add_merge_stage(kernel, merging);
    pfx_define(kernel, "WAYS", pfx_min(pfx_max(planner->tuning->merge_ways, 2), 16));
}

uint32_t pfx_share_merge_tiles(pfx_planner *planner, pfx_step *step, const pfx_merging *merging,
                               uint32_t extents) {
    uint64_t most_groups = pfx_max_groups(planner), results = 0;
    uint64_t tile = (uint64_t)merging->threads * merging->items;
    /* Each of a workgroup's splits takes a thread. */
    uint32_t most_tiles = merging->threads - 1;
    for (uint32_t extent = 0; extent < extents; extent++) {
        pfx_limit_extent(planner, extent, most_groups * most_tiles * tile / extents);
        results += pfx_extent_capacity(planner, extent);
    }
    /* A multiple of what the device runs at once keeps it busy to the end. */
    uint64_t tiles = pfx_max(pfx_divide_up(results, tile), 1);
    uint64_t share = pfx_min(pfx_max(planner->tuning->merge_tiles, 1), most_tiles);
    uint64_t groups =
        pfx_round_up(pfx_divide_up(tiles, share), pfx_max(planner->tuning->merge_groups, 1));
    groups = pfx_min(pfx_min(groups, tiles), most_groups);
    pfx_set_arg(step, "groups", groups);
    return groups;
}
