/* Plans the histogram of many bins and more elements. One kernel sorts each tile by window into
 * scratch, and another counts each window's stretches in workgroup memory. */
#include "blocks/collectives/collectives.h"
#include "primitives/histogram/histogram.h"

enum {
    MOST_IN_BYTES = 16, /* A thread holds all its elements at once. */
    MOST_COPY_BITS = 5,
    SLOT_BYTES = 2,
};

static uint32_t window_count(const pfx_histogram *h) {
    return h->desc->bins / h->counters + 1;
}

void pfx_choose_partition_tile(const pfx_planner *planner, pfx_histogram *h) {
    const pfx_tuning *tuning = planner->tuning;
    const pfx_limits *limits = &planner->target->granted.limits;
    uint32_t threads = pfx_min(pfx_max(tuning->partition_threads, 32), limits->workgroup_threads);
    h->partition_loads = pfx_max(tuning->partition_items / h->items, 1);
    uint32_t thread_bytes = SLOT_BYTES * h->partition_loads * h->items + 4;
    while (threads * thread_bytes + pfx_collectives_bytes(threads, 4) > limits->workgroup_bytes)
        threads /= 2;
    h->partition_threads = threads;
}

static bool may_partition(const pfx_histogram *h) {
    return !h->desc->weights && !h->desc->given_edges && !h->has_rows && !h->counts_bytes &&
           h->in_bytes <= MOST_IN_BYTES;
}

uint32_t pfx_least_partitioned(const pfx_planner *planner, const pfx_histogram *h) {
    const pfx_tuning *tuning = planner->tuning;
    uint32_t bins = h->desc->bins;
    /* The table of starts is the smaller region. A plan with no room does without both. */
    bool has_room = SLOT_BYTES * pfx_capacity(planner) <= pfx_max_region_bytes(planner);
    if (!may_partition(h) || !has_room || bins / h->window < tuning->partition_reads ||
        window_count(h) >= h->partition_threads)
        return 0;
    return pfx_max(pfx_max(tuning->partition_least, bins),
                   pfx_max(tuning->histogram_whole, h->piece) + 1);
}

static pfx_step partition_kernel(pfx_planner *planner, const pfx_histogram *h) {
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "histogram::partition", "histogram partition",
                     h->partition_threads);
    pfx_add_histogram_input(&kernel, h);
    pfx_add_collectives(&kernel);
    pfx_add_view(&kernel, "sorted", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(SCRATCH));
    pfx_add_view(&kernel, "starts", PFX_VIEW_ATOMICS, PFX_WRITE, PFX_AT(SCRATCH));
    pfx_define(&kernel, "COUNTERS", h->counters);
    pfx_define(&kernel, "PARTITION_TILE", pfx_partition_tile(h));
    pfx_define(&kernel, "LOADS", h->partition_loads);
    pfx_define_flag(&kernel, "LOADS_AHEAD", h->in_bytes <= 4);
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_set_arg(&step, "bins", h->desc->bins);
    pfx_set_arg(&step, "copy_bits",
                pfx_min(pfx_log2((h->partition_threads - 1) / window_count(h)), MOST_COPY_BITS));
    return step;
}

static pfx_step count_kernel(pfx_planner *planner, const pfx_histogram *h) {
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "histogram::count_stretches", "histogram stretches",
                     1U << pfx_log2(pfx_max(h->threads, 4)));
    pfx_add_histogram_results(&kernel, h);
    pfx_add_view(&kernel, "sorted", PFX_VIEW_QUADS, PFX_READ, PFX_AT(SCRATCH));
    pfx_add_view(&kernel, "starts", PFX_VIEW_WORDS, PFX_READ, PFX_AT(SCRATCH));
    pfx_define(&kernel, "BATCH", pfx_max(planner->tuning->partition_batch, 1));
    pfx_define(&kernel, "LEAST_PIECE", pfx_max(planner->tuning->partition_piece, 1));
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_set_arg(&step, "bins", h->desc->bins);
    return step;
}

void pfx_add_partition(pfx_planner *planner, const pfx_histogram *h) {
    if (!may_partition(h))
        return;
    /* A plan that has no use for the kernels makes them too, so that more bins compile nothing. */
    pfx_step partition = partition_kernel(planner, h), count = count_kernel(planner, h);
    uint32_t from_count = pfx_least_partitioned(planner, h), tile = pfx_partition_tile(h);
    uint64_t capacity = pfx_capacity(planner), most_groups = pfx_max_groups(planner);
    if (from_count == 0 || capacity < from_count)
        return;
    uint32_t row_bytes = pfx_round_up(4ULL * (window_count(h) + 1), 16);
    pfx_place sorted = pfx_reserve_scratch(planner, SLOT_BYTES * capacity);
    pfx_place starts = pfx_reserve_cleared(
        planner, (pfx_growth){row_bytes, row_bytes, .unit_elements = tile}, from_count);

    const pfx_tuning *tuning = planner->tuning;
    uint32_t groups = pfx_min(pfx_max(tuning->partition_groups, 1), most_groups);
    pfx_attach(&partition, "sorted", sorted);
    pfx_attach(&partition, "starts", starts);
    pfx_set_arg(&partition, "groups", groups);
    pfx_add_step(planner, &partition, (pfx_grid){tile, groups, .from_count = from_count});

    uint32_t pieces = pfx_max(pfx_min(tuning->partition_pieces, most_groups / 2), 1);
    pfx_attach(&count, "sorted", sorted);
    pfx_attach(&count, "starts", starts);
    pfx_set_arg(&count, "pieces", pieces);
    pfx_add_step(planner, &count,
                 (pfx_grid){pfx_max(tuning->partition_piece, 1), pieces, from_count,
                            .extra_groups = window_count(h)});
}
