/* Plans the search. Its kernel bisects a window of the sorted keys for each value. A step before it
 * may write a guide, which narrows the windows: cuts for sorted values, or a tree for many. */
#include "blocks/order/order.h"

enum { GUIDE_THREADS = 128, MAX_FAN_BITS = 4, MAX_LEVELS = 16 };

typedef enum windows { WHOLE, BY_ROWS, BY_CUTS, BY_TREE } windows;

typedef struct search {
    pfx_planner *planner;
    const pfx_search_desc *desc;
    pfx_order order;
    uint32_t threads, items;
    uint32_t fan_bits, most_samples; /* See search::tree. */
    pfx_place guide;
} search;

/* The other threads make sure that a level's padding is written too. */
static const uint32_t samples_per_group = GUIDE_THREADS - (1U << MAX_FAN_BITS);

static uint32_t keys_within(const search *s, uint32_t bytes) {
    return pfx_max(bytes / (4 * s->order.key_words), 1);
}

static void add_inputs(pfx_builder *kernel, const search *s) {
    pfx_add_order(kernel, &s->order);
    pfx_define_flag(kernel, "UPPER", s->desc->upper);
    pfx_define(kernel, "FAN_BITS", s->fan_bits);
    pfx_define(kernel, "LEAST_STRIDE", keys_within(s, s->planner->tuning->search_stride_bytes));
    pfx_define(kernel, "MOST_SAMPLES", s->most_samples);
    pfx_add_view(kernel, "values", PFX_VIEW_WORDS, PFX_READ, PFX_AT(IN));
    pfx_add_view(kernel, "keys", PFX_VIEW_WORDS, PFX_READ, PFX_AT(SECOND_IN));
}

static void add_search(const search *s, windows kind, pfx_grid grid) {
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, s->planner, "search::search", "search", s->threads);
    add_inputs(&kernel, s);
    pfx_define(&kernel, "ITEMS", s->items);
    /* Scattered searches lose their keys from the cache between rounds, so they take few. */
    pfx_define(&kernel, "WAYS", kind == BY_TREE ? 1U << s->fan_bits : 2);
    pfx_define_flag(&kernel, "BY_ROWS", kind == BY_ROWS);
    pfx_define_flag(&kernel, "BY_CUTS", kind == BY_CUTS);
    pfx_define_flag(&kernel, "BY_TREE", kind == BY_TREE);
    if (s->guide.home)
        pfx_add_view(&kernel, "guide", kind == BY_TREE ? PFX_VIEW_QUADS : PFX_VIEW_WORDS, PFX_READ,
                     s->guide);
    pfx_add_view(&kernel, "output", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(OUT));
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_set_arg(&step, "row_length", s->desc->row_length);
    pfx_set_arg(&step, "second_row_length", s->desc->second_row_length);
    grid.per_group = s->threads * s->items;
    pfx_add_step(s->planner, &step, grid);
}

static void add_guide(search *s, const char *file, uint64_t bytes, pfx_grid grid) {
    s->guide = pfx_reserve_scratch(s->planner, bytes);
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, s->planner, file, "guide", GUIDE_THREADS);
    add_inputs(&kernel, s);
    pfx_define(&kernel, "TILE", s->threads * s->items);
    pfx_define(&kernel, "WAYS", pfx_min(pfx_max(s->planner->tuning->search_ways, 2), 64));
    pfx_add_view(&kernel, "guide", PFX_VIEW_WORDS, PFX_WRITE, s->guide);
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_add_step(s->planner, &step, grid);
}

/* There is one cut more than there are tiles. */
static void add_sorted(search *s) {
    uint32_t tile = s->threads * s->items;
    add_guide(s, "search::cut", 4 * (pfx_capacity(s->planner) / tile + 2),
              (pfx_grid){.per_group = (GUIDE_THREADS - 1) * tile});
    add_search(s, BY_CUTS, (pfx_grid){0});
}

static uint64_t tree_bytes(const search *s) {
    const pfx_planner *planner = s->planner;
    uint64_t stride = keys_within(s, planner->tuning->search_stride_bytes), fan = 1U << s->fan_bits;
    uint64_t samples = pfx_min(pfx_min(pfx_capacity(planner), s->most_samples),
                               pfx_extent_capacity(planner, 1) / stride);
    return (samples / (fan - 1) + MAX_LEVELS) * fan * 4 * s->order.key_words;
}

static void add_unsorted(search *s) {
    uint32_t many = pfx_max(s->planner->tuning->search_tree_count, 1);
    s->items = 1;
    add_search(s, WHOLE, (pfx_grid){.stop_count = many});
    add_guide(s, "search::tree", pfx_capacity(s->planner) < many ? 0 : tree_bytes(s),
              (pfx_grid){samples_per_group, pfx_divide_up(s->most_samples, samples_per_group),
                         .from_count = many});
    add_search(s, BY_TREE, (pfx_grid){.from_count = many});
}

static void choose_shapes(search *s) {
    const pfx_tuning *tuning = s->planner->tuning;
    s->threads = pfx_min(pfx_max(tuning->search_threads, 1),
                         s->planner->target->granted.limits.workgroup_threads);
    s->items = pfx_max(tuning->search_words / s->order.key_words, 1);
    /* Four keys of any size are whole quads. */
    s->fan_bits =
        s->order.key_words > 1 ? 2 : pfx_min(pfx_max(tuning->search_fan_bits, 2), MAX_FAN_BITS);
    s->most_samples = pfx_min(keys_within(s, tuning->search_sample_bytes),
                              pfx_max_groups(s->planner) * samples_per_group);
}

static pfx_status plan_search(pfx_planner *planner, const void *descriptor) {
    const pfx_search_desc *desc = descriptor;
    search s = {.planner = planner, .desc = desc};
    if (!desc->row_length != !desc->second_row_length)
        return pfx_fail(PFX_ERROR_ARGUMENT, "rows need both a row_length and a second_row_length");
    PFX_TRY(pfx_plan_order(planner, desc->key, desc->wgsl, desc->descending, &s.order));
    pfx_size_port(planner, PFX_ROLE_IN, s.order.key_bytes);
    pfx_size_port(planner, PFX_ROLE_SECOND_IN, s.order.key_bytes);
    choose_shapes(&s);
    if (desc->row_length)
        add_search(&s, BY_ROWS, (pfx_grid){0});
    else if (desc->is_sorted)
        add_sorted(&s);
    else
        add_unsorted(&s);
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {{PFX_ARRAY_IN(IN)},
                                 {PFX_ARRAY_ALONG(SECOND_IN, 1 << 1)},
                                 {PFX_ARRAY_OUT(OUT), .bytes = 4},
                                 {0}};

#define OPTIONS(X)                                                                                 \
    PFX_ORDER_OPTIONS(X)                                                                           \
    X(upper)                                                                                       \
    X(is_sorted)                                                                                   \
    X(row_length) X(second_row_length) PFX_SECOND_CAPACITY_OPTION(X) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(search, pfx_search_desc, OPTIONS, pfx_two_arrays, ports, .plan = plan_search);
