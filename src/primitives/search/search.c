/* Plans the search. Its kernel bisects a window of the sorted keys for each value. A step before it
 * may write a guide, which narrows the windows: cuts for sorted values, or samples for many. */
#include "blocks/order/order.h"

enum { GUIDE_THREADS = 128 };

typedef enum windows { WHOLE, BY_ROWS, BY_CUTS, BY_SAMPLES } windows;

typedef struct search {
    pfx_planner *planner;
    const pfx_search_desc *desc;
    pfx_order order;

    /* Of the steps that are being added. */
    windows windows;
    uint32_t threads, items;
    pfx_place guide;
} search;

static void choose_tile(search *s, windows kind, uint32_t threads, uint32_t words) {
    s->windows = kind;
    s->threads = pfx_min(pfx_max(threads, 1), s->planner->target->granted.limits.workgroup_threads);
    s->items = pfx_max(words / s->order.key_words, 1);
}

static uint32_t keys_within(const search *s, uint32_t bytes) {
    return pfx_max(bytes / (4 * s->order.key_words), 1);
}

static uint32_t most_samples(const search *s) {
    return pfx_min(keys_within(s, s->planner->tuning->search_sample_bytes),
                   pfx_max_groups(s->planner) * GUIDE_THREADS);
}

static void begin_kernel(pfx_builder *kernel, const search *s, const char *file, bool is_guide) {
    const pfx_tuning *tuning = s->planner->tuning;
    uint32_t workgroup_bytes = s->planner->target->granted.limits.workgroup_bytes;
    pfx_begin_kernel(kernel, s->planner, file, is_guide ? "guide" : "search",
                     is_guide ? GUIDE_THREADS : s->threads);
    pfx_add_order(kernel, &s->order);
    pfx_define_flag(kernel, "UPPER", s->desc->upper);
    pfx_define(kernel, "ITEMS", s->items);
    pfx_define(kernel, "LEAST_STRIDE", keys_within(s, tuning->search_stride_bytes));
    pfx_define(kernel, "MOST_SAMPLES", most_samples(s));
    pfx_define(kernel, "TOP", keys_within(s, pfx_min(tuning->search_top_bytes, workgroup_bytes)));
    pfx_add_view(kernel, "values", PFX_VIEW_WORDS, PFX_READ, PFX_AT(IN));
    pfx_add_view(kernel, "keys", PFX_VIEW_WORDS, PFX_READ, PFX_AT(SECOND_IN));
    pfx_add_view(kernel, "guide", s->guide.home ? PFX_VIEW_WORDS : PFX_VIEW_ABSENT,
                 is_guide ? PFX_WRITE : PFX_READ, s->guide);
}

static void add_search(const search *s, pfx_grid grid) {
    pfx_builder kernel;
    begin_kernel(&kernel, s, "search::search", false);
    pfx_define_flag(&kernel, "BY_ROWS", s->windows == BY_ROWS);
    pfx_define_flag(&kernel, "BY_CUTS", s->windows == BY_CUTS);
    pfx_define_flag(&kernel, "BY_SAMPLES", s->windows == BY_SAMPLES);
    pfx_add_view(&kernel, "output", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(OUT));
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_set_arg(&step, "row_length", s->desc->row_length);
    pfx_set_arg(&step, "second_row_length", s->desc->second_row_length);
    pfx_set_arg(&step, "groups", grid.max_groups);
    grid.per_group = s->threads * s->items;
    pfx_add_step(s->planner, &step, grid);
}

static void add_cuts(search *s) {
    uint32_t tile = s->threads * s->items;
    s->guide = pfx_reserve_scratch(s->planner, 4 * (pfx_capacity(s->planner) / tile + 2));
    pfx_builder kernel;
    begin_kernel(&kernel, s, "search::cut", true);
    pfx_define(&kernel, "TILE", tile);
    pfx_define(&kernel, "WAYS", pfx_min(pfx_max(s->planner->tuning->search_ways, 2), 64));
    pfx_step step = pfx_end_kernel(&kernel);
    /* There is one cut more than there are tiles. */
    pfx_add_step(s->planner, &step, (pfx_grid){.per_group = (GUIDE_THREADS - 1) * tile});
}

static void add_samples(search *s, uint32_t from_count) {
    uint64_t capacity = pfx_capacity(s->planner);
    uint64_t samples =
        pfx_min(pfx_min(capacity, pfx_extent_capacity(s->planner, 1)), most_samples(s));
    s->guide = pfx_reserve_scratch(s->planner,
                                   capacity < from_count ? 0 : 4 * samples * s->order.key_words);
    pfx_builder kernel;
    begin_kernel(&kernel, s, "search::samples", true);
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_add_step(s->planner, &step,
                 (pfx_grid){GUIDE_THREADS, pfx_divide_up(most_samples(s), GUIDE_THREADS),
                            .from_count = from_count});
}

static void add_unsorted(search *s) {
    const pfx_tuning *tuning = s->planner->tuning;
    uint32_t many = pfx_max(tuning->search_sampled_count, 1);
    /* Few values need all the threads that they can get. */
    choose_tile(s, WHOLE, tuning->search_threads, 1);
    add_search(s, (pfx_grid){.stop_count = many});
    choose_tile(s, BY_SAMPLES, tuning->search_sampled_threads, tuning->search_sampled_words);
    add_samples(s, many);
    uint32_t groups =
        pfx_min(pfx_max(tuning->search_sampled_groups, 1), pfx_max_groups(s->planner));
    add_search(s, (pfx_grid){.max_groups = groups, .from_count = many});
}

static pfx_status plan_search(pfx_planner *planner, const void *descriptor) {
    const pfx_search_desc *desc = descriptor;
    search s = {.planner = planner, .desc = desc};
    if (!desc->row_length != !desc->second_row_length)
        return pfx_fail(PFX_ERROR_ARGUMENT, "rows need both a row_length and a second_row_length");
    PFX_TRY(pfx_plan_order(planner, desc->key, desc->wgsl, desc->descending, &s.order));
    pfx_size_port(planner, PFX_ROLE_IN, s.order.key_bytes);
    pfx_size_port(planner, PFX_ROLE_SECOND_IN, s.order.key_bytes);
    if (!desc->row_length && !desc->is_sorted) {
        add_unsorted(&s);
        return PFX_SUCCESS;
    }
    choose_tile(&s, desc->row_length ? BY_ROWS : BY_CUTS, planner->tuning->search_threads,
                planner->tuning->search_words);
    if (s.windows == BY_CUTS)
        add_cuts(&s);
    add_search(&s, (pfx_grid){0});
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {{PFX_ARRAY_IN(IN)},
                                 {PFX_ARRAY_ALONG(SECOND_IN, 1 << 1)},
                                 {PFX_ARRAY_OUT(OUT), .bytes = 4},
                                 {0}};

#define OPTIONS(X)                                                                                 \
    PFX_ORDER_OPTIONS(X)                                                                           \
    X(upper)                                                                                       \
    X(is_sorted) X(row_length) X(second_row_length) PFX_SECOND_CAPACITY_OPTION(X)                  \
        PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(search, pfx_search_desc, OPTIONS, pfx_two_arrays, ports, .plan = plan_search);
