#include "primitives/histogram/histogram.h"

#include "blocks/axis/axis.h"
#include "blocks/sortable/sortable.h"
#include "core/wgsl/types.h"
#include "primitives/histogram/even.h"

#include <inttypes.h>

/* The values of the arg "task". */
enum { CLEAR, ADD, STORE, ADD_REST };

enum { BYTE_VALUES = 256, CLEAR_SLOTS = 4096 };

/* ---- The description ---- */

static pfx_status read_bins(pfx_planner *planner, pfx_histogram *h) {
    static const pfx_function_form bin = {"bin", "u32", "fn bin(x: In, index: u32) -> u32"};
    const pfx_histogram_desc *desc = h->desc;
    h->is_even = desc->low != 0 || desc->high != 0 || desc->low_rest != 0 || desc->high_rest != 0;
    if (h->is_even + desc->given_edges + (desc->wgsl != NULL) > 1)
        return pfx_fail(PFX_ERROR_ARGUMENT, "give only one of a range, given_edges and WGSL");
    h->in_bytes = pfx_type_bytes(desc->type);
    if (h->is_even)
        return pfx_plan_even_bins(planner, desc, &h->edges);
    if (desc->given_edges) {
        pfx_size_fixed(planner, PFX_ROLE_EDGES, h->in_bytes, desc->bins + 1ULL);
        h->edges = PFX_AT(EDGES);
    } else if (desc->wgsl) {
        PFX_TRY(pfx_plan_element_function(planner, &bin, desc->wgsl, desc->type, &h->function));
        h->in_bytes = h->function->in.bytes;
    } else if (pfx_type_infinity(desc->type)) {
        return pfx_fail(PFX_ERROR_ARGUMENT, "%s elements are no bin numbers; give a range or edges",
                        pfx_type_name(desc->type));
    }
    return PFX_SUCCESS;
}

static pfx_status size_results(pfx_planner *planner, pfx_histogram *h) {
    const pfx_histogram_desc *desc = h->desc;
    pfx_axis axis;
    PFX_TRY(pfx_plan_axis(planner, &axis));
    if (axis.is_given && !desc->outer)
        return pfx_fail(PFX_ERROR_ARGUMENT, "each row has its own counts, so give outer too");
    h->has_rows = axis.is_given;
    h->rows = pfx_max(desc->outer, 1);
    if (h->has_rows)
        pfx_limit_capacity(planner, (uint64_t)desc->outer * desc->length);

    uint64_t counts = (uint64_t)h->rows * desc->bins, most = pfx_max_view_bytes(planner) / 4;
    if (counts == 0)
        return pfx_fail(PFX_ERROR_ARGUMENT, "a histogram needs at least one bin");
    if (counts > most)
        return pfx_fail(PFX_ERROR_LIMIT,
                        "%" PRIu64 " bins%s are too many: on this device the most is %" PRIu64,
                        counts, h->has_rows ? " in all" : "", most);
    pfx_size_fixed(planner, PFX_ROLE_OUT, 4, counts)->is_updated = desc->accumulate;
    pfx_port *outside = h->has_rows ? pfx_size_fixed(planner, PFX_ROLE_OUTSIDE, 4, h->rows)
                                    : pfx_size_port(planner, PFX_ROLE_OUTSIDE, 4);
    outside->is_updated = desc->accumulate;
    return PFX_SUCCESS;
}

/* ---- The kernel ---- */

static void fit_device(const pfx_planner *planner, pfx_histogram *h) {
    const pfx_limits *limits = &planner->target->granted.limits;
    const pfx_tuning *tuning = planner->tuning;
    h->counts_bytes = h->in_bytes == 1 && !h->function;
    h->threads = pfx_min(tuning->histogram_threads, limits->workgroup_threads);
    h->counters =
        pfx_max(pfx_min(tuning->histogram_counters, limits->workgroup_bytes / 4), BYTE_VALUES);
    h->window = h->counters * (h->desc->weights || h->counts_bytes ? 1 : 2);
    uint32_t levels = pfx_log2(2 * h->desc->bins - 1);
    uint64_t tree = pfx_divide_up(h->in_bytes, 4) << levels;
    bool has_tree = h->desc->given_edges && !h->counts_bytes && tree + h->desc->bins < h->counters;
    h->tree_levels = has_tree ? levels : 0;
    h->free_counters = h->counters - (has_tree ? tree : 0);
    /* Each window would repeat a whole search. */
    h->max_windows = h->desc->given_edges ? 1 : pfx_max(tuning->histogram_windows, 1);
    h->piece = pfx_max(tuning->histogram_piece, h->max_windows);
    h->items = pfx_max(16 / h->in_bytes, 4);
    pfx_choose_partition_tile(planner, h);
}

void pfx_add_histogram_input(pfx_builder *kernel, const pfx_histogram *h) {
    pfx_add_view(kernel, "input", PFX_VIEW_ARRAY, PFX_READ, PFX_AT(IN));
    if (h->edges.home)
        pfx_add_view(kernel, "edges", PFX_VIEW_WORDS, PFX_READ, h->edges);
    if (h->function)
        pfx_add_user_code(kernel, &h->function->code);
    else
        pfx_add_sortable(kernel, h->desc->type, false);
    pfx_define(kernel, "IN_BITS", 8 * h->in_bytes);
    pfx_define(kernel, "ITEMS", h->items);
    pfx_define_flag(kernel, "BY_FUNCTION", h->function);
    pfx_define_flag(kernel, "BY_EDGES", h->edges.home);
    pfx_define_flag(kernel, "IS_EVEN", h->is_even);
}

void pfx_add_histogram_results(pfx_builder *kernel, const pfx_histogram *h) {
    pfx_add_view(kernel, "counts", PFX_VIEW_PACKED, PFX_WRITE, PFX_AT(OUT));
    pfx_add_view(kernel, "outside", PFX_VIEW_PACKED, PFX_WRITE, PFX_AT(OUTSIDE));
    pfx_define(kernel, "COUNTERS", h->counters);
    pfx_define(kernel, "PARTITION_TILE", pfx_partition_tile(h));
    pfx_define_flag(kernel, "HAS_ROWS", h->has_rows);
}

static pfx_step build_kernel(pfx_planner *planner, const pfx_histogram *h) {
    const pfx_histogram_desc *desc = h->desc;
    uint32_t quads = h->items * (h->in_bytes + (desc->weights ? 4 : 0)) / 16;
    /* A search among edges needs half of the registers. */
    uint32_t in_flight = planner->tuning->histogram_quads / (h->edges.home ? 2 : 1);
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "histogram::histogram", "histogram", h->threads);
    pfx_add_histogram_input(&kernel, h);
    pfx_add_histogram_results(&kernel, h);
    if (desc->weights)
        pfx_add_view(&kernel, "weights", PFX_VIEW_ARRAY, PFX_READ, PFX_AT(VALUES_IN));
    pfx_define(&kernel, "LOADS", pfx_max(in_flight / quads, 1));
    pfx_define(&kernel, "PIECE", h->piece);
    pfx_define(&kernel, "CLEAR_SLOTS", CLEAR_SLOTS);
    pfx_define(&kernel, "SWEEP_TILES", pfx_max(planner->tuning->histogram_sweep_tiles, 1));
    pfx_define_flag(&kernel, "COUNTS_BYTES", h->counts_bytes);
    pfx_define_flag(&kernel, "HAS_WEIGHTS", desc->weights);
    return pfx_end_kernel(&kernel);
}

/* ---- The steps ---- */

typedef struct layout {
    uint32_t width, windows; /* Of a row. */
    uint32_t window;         /* 0 for the cache. */
    uint32_t band_rows, pieces;
    uint32_t task;  /* Unless it stores. */
    bool may_store; /* A band of one piece can clear its own results. */
} layout;

static layout lay_out(const pfx_planner *planner, const pfx_histogram *h) {
    const pfx_histogram_desc *desc = h->desc;
    layout l = {
        .width = h->counts_bytes ? BYTE_VALUES : desc->bins + 1, .band_rows = 1, .task = ADD};
    bool is_cached = l.width > h->max_windows * h->window;
    l.window = is_cached ? 0 : h->window;
    l.windows = is_cached ? 1 : pfx_divide_up(l.width, h->window);
    l.may_store = !is_cached && (!h->counts_bytes || desc->bins < CLEAR_SLOTS);

    /* Workgroups with less memory are smaller, and more of them run at once. */
    const pfx_tuning *tuning = planner->tuning;
    uint64_t groups =
        tuning->histogram_groups * pfx_max(tuning->histogram_counters / h->counters, 1);
    groups = pfx_max(pfx_min(groups, pfx_max_groups(planner)), 1);
    if (h->has_rows) {
        uint64_t wanted =
            pfx_max(pfx_divide_up(h->rows, groups), h->piece / pfx_max(desc->length, l.width));
        l.band_rows = pfx_max(pfx_min(pfx_min(wanted, h->rows), h->free_counters / l.width), 1);
    }
    l.pieces = pfx_max(groups / l.windows / pfx_divide_up(h->rows, l.band_rows), 1);
    if (h->has_rows) {
        uint64_t band = (uint64_t)l.band_rows * desc->length;
        l.pieces = band <= tuning->histogram_whole && l.may_store
                       ? 1
                       : pfx_min(l.pieces, pfx_max(pfx_divide_up(band, h->piece), 1));
    }
    return l;
}

/* A short input leaves workgroups to spare. More and narrower windows share out the slots, which
 * then cost more to clear and to write than the elements do to count. */
static layout with_pieces(const pfx_planner *planner, const pfx_histogram *h, layout l,
                          uint32_t pieces) {
    uint32_t groups = pfx_min(planner->tuning->histogram_short_groups, pfx_max_groups(planner));
    uint32_t windows = groups / pieces;
    l.pieces = pfx_min(l.pieces, pieces);
    if (l.width <= h->counters || h->counts_bytes || h->desc->given_edges || windows <= l.windows ||
        l.width > (uint64_t)windows * h->window)
        return l;
    l.pieces = pieces;
    l.window = pfx_max(pfx_divide_up(l.width, windows), pfx_min(h->threads, h->window));
    l.windows = pfx_divide_up(l.width, l.window);
    l.may_store = true;
    return l;
}

/* Copies must be cleared and summed, which only `elements` many times their number repay. */
static uint32_t choose_copy_bits(const pfx_planner *planner, const pfx_histogram *h, layout l,
                                 uint64_t elements) {
    if (h->in_bytes >= 4 && !h->desc->weights)
        return 0; /* Such elements come more slowly than they are counted. */
    uint64_t room = pfx_min(h->free_counters, elements / 8) / ((uint64_t)l.band_rows * l.width);
    return pfx_min(pfx_log2(room), planner->tuning->histogram_copy_bits);
}

/* For counts from `grid.from_count` to `grid.stop_count`, with up to `elements` in a piece. */
static void add_counting(pfx_planner *planner, const pfx_histogram *h, pfx_step step, layout l,
                         pfx_grid grid, uint64_t elements) {
    /* A count that wraps in a wide window is added to the results. */
    uint64_t longest = h->has_rows ? h->desc->length : grid.stop_count - 1;
    bool may_wrap = l.width > h->counters && h->window > h->counters && longest > UINT16_MAX;
    bool stores = l.pieces == 1 && l.may_store && !may_wrap && !h->desc->accumulate;
    if (h->desc->given_edges)
        pfx_set_arg(&step, "tree_levels", h->tree_levels);
    pfx_set_arg(&step, "bins", h->desc->bins);
    pfx_set_arg(&step, "rows", h->rows);
    pfx_set_arg(&step, "length", h->desc->length);
    pfx_set_arg(&step, "band_rows", l.band_rows);
    pfx_set_arg(&step, "window", l.window);
    pfx_set_arg(&step, "pieces", l.pieces);
    pfx_set_arg(&step, "copy_bits", choose_copy_bits(planner, h, l, elements));
    if (!stores && !h->desc->accumulate) {
        pfx_set_arg(&step, "task", CLEAR);
        grid.max_groups = pfx_divide_up(h->rows * (h->desc->bins + 1ULL), CLEAR_SLOTS);
        pfx_add_step(planner, &step, grid);
    }
    pfx_set_arg(&step, "task", stores ? STORE : l.task);
    grid.max_groups = pfx_divide_up(h->rows, l.band_rows) * l.pieces * l.windows;
    if (!h->has_rows && l.pieces > 1) {
        /* A last piece that is short has all its windows too. */
        grid.per_group = pfx_max(h->piece / l.windows, 1);
        grid.extra_groups = l.windows - 1;
        grid.max_groups -= grid.extra_groups;
    }
    pfx_add_step(planner, &step, grid);
}

static void add_steps(pfx_planner *planner, const pfx_histogram *h, pfx_step step) {
    layout l = lay_out(planner, h);
    if (h->has_rows) {
        add_counting(planner, h, step, l, (pfx_grid){0},
                     (uint64_t)l.band_rows * h->desc->length / l.pieces);
        return;
    }
    const pfx_tuning *tuning = planner->tuning;
    layout single = with_pieces(planner, h, l, 1);
    uint32_t whole = single.may_store && !h->desc->accumulate ? tuning->histogram_whole : h->piece;
    add_counting(planner, h, step, single, (pfx_grid){.stop_count = whole + 1}, whole / 4);

    uint32_t from = whole + 1, least = pfx_least_partitioned(planner, h);
    uint32_t few = pfx_max(tuning->histogram_short_pieces, 1);
    uint32_t stop = pfx_min(tuning->histogram_short + 1ULL, least ? least : UINT32_MAX);
    layout spread = with_pieces(planner, h, l, few);
    if (spread.window != l.window && stop > from) {
        add_counting(planner, h, step, spread, (pfx_grid){.from_count = from, .stop_count = stop},
                     UINT64_MAX);
        from = stop;
    }
    add_counting(planner, h, step, l, (pfx_grid){.from_count = from, .stop_count = least},
                 UINT64_MAX);
    if (least) {
        l.pieces = 1;
        l.task = ADD_REST;
        l.may_store = false;
        add_counting(planner, h, step, l, (pfx_grid){.from_count = least}, 0);
    }
    pfx_add_partition(planner, h);
}

static pfx_status plan_histogram(pfx_planner *planner, const void *descriptor) {
    pfx_histogram h = {.desc = descriptor};
    PFX_TRY(pfx_check_type(h.desc->type));
    PFX_TRY(size_results(planner, &h));
    PFX_TRY(read_bins(planner, &h));
    pfx_size_port(planner, PFX_ROLE_IN, h.in_bytes);
    fit_device(planner, &h);
    add_steps(planner, &h, build_kernel(planner, &h));
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {
    {PFX_ARRAY_IN(IN)},
    {PFX_ARRAY_IN(VALUES_IN), PFX_WHEN(weights, true), .bytes = 4},
    {PFX_ARRAY_ALONG(EDGES, 0), PFX_WHEN(given_edges, true)},
    {PFX_ARRAY_ALONG(OUT, 0), .written = true},
    {PFX_VALUE_OUT(OUTSIDE), .optional = true},
    {0},
};

#define OPTIONS(X)                                                                                 \
    X(type, .names = pfx_name_type)                                                                \
    X(bins)                                                                                        \
    X(low)                                                                                         \
    X(high)                                                                                        \
    X(low_rest)                                                                                    \
    X(high_rest)                                                                                   \
    X(given_edges) X(wgsl) X(weights) X(accumulate) X(outer) X(length) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(histogram, pfx_histogram_desc, OPTIONS, pfx_only_count, ports,
              .plan = plan_histogram);
