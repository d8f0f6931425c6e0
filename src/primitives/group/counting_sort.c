/* Plans the group of few groups. It stores nothing but the indices, and takes one pass. */
#include "blocks/collectives/collectives.h"
#include "blocks/workgroup_sort/workgroup_sort.h"
#include "primitives/group/group.h"

enum { ROW_THREADS = 128 };

typedef struct counting {
    pfx_planner *planner;
    const pfx_group_keys *keys;
    pfx_sort_tile tile;
    uint32_t chunks;
    pfx_place table;
} counting;

static void begin_kernel(pfx_builder *kernel, const counting *c, const char *file,
                         const char *label, uint32_t threads) {
    pfx_begin_kernel(kernel, c->planner, file, label, threads);
    pfx_define(kernel, "TILE", c->tile.keys);
    pfx_define(kernel, "CHUNKS", c->chunks);
    pfx_define(kernel, "MOST_GROUPS", c->planner->tuning->group_few);
    pfx_define(kernel, "BATCH", pfx_max(c->planner->tuning->group_batch, 1));
    pfx_add_view(kernel, "table", PFX_VIEW_WORDS, PFX_WRITE, c->table);
}

static void add_step(pfx_builder *kernel, pfx_grid grid) {
    pfx_step step = pfx_end_kernel(kernel);
    pfx_add_step(kernel->planner, &step, grid);
}

void pfx_add_counting_sort(pfx_planner *planner, const pfx_group_keys *keys) {
    const pfx_tuning *tuning = planner->tuning;
    pfx_sort_needs needs = {tuning->group_threads, tuning->group_items,
                            .other_bytes = 4 * (tuning->group_few + 2)};
    counting c = {planner, keys, pfx_choose_sort_tile(planner, needs),
                  .chunks = pfx_max(tuning->group_chunks, 1)};
    bool has_table = pfx_capacity(planner) > tuning->group_recounted;
    c.table = pfx_reserve_scratch(planner, has_table ? 4 * (keys->groups + 1) * (c.chunks + 1) : 4);
    pfx_grid chunks = {c.tile.keys, c.chunks, .from_count = tuning->group_recounted + 1};

    pfx_builder kernel;
    begin_kernel(&kernel, &c, "group::count", "group counts", c.tile.threads);
    pfx_add_group_keys(&kernel, keys);
    add_step(&kernel, chunks);

    begin_kernel(&kernel, &c, "group::sum_rows", "group sums", ROW_THREADS);
    pfx_add_collectives(&kernel);
    add_step(&kernel, (pfx_grid){.second_per_group = 1, .from_count = chunks.from_count});

    begin_kernel(&kernel, &c, "group::place", "group places", c.tile.threads);
    pfx_add_group_keys(&kernel, keys);
    pfx_add_sort_tile(&kernel, c.tile);
    pfx_define(&kernel, "RECOUNTED", tuning->group_recounted);
    pfx_define(&kernel, "OUT_OF_RANGE", PFX_STATUS_OUT_OF_RANGE);
    pfx_add_view(&kernel, "output", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(OUT));
    pfx_add_view(&kernel, "offsets", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(OFFSETS_OUT));
    pfx_add_view(&kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(STATUS));
    chunks.from_count = 0;
    add_step(&kernel, chunks);
}
