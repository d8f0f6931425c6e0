#include "primitives/reduce/reduce.h"
#include "blocks/monoid/ends.h"
#include "blocks/tile/tile.h"

/* The values of the arg "phase". See reduce::reduce. */
enum { WHOLE, SHARES, PARTIALS, AT_ONCE };

/* Of partial results that each thread of the last dispatch holds at once. */
enum { MAX_PARTIAL_BYTES = 128 };

enum { HEADER_WORDS = 32 };

/* The slots of reduce::gather. */
typedef struct gathering {
    uint32_t shares;
    uint32_t stride; /* In words, for both banks. */
} gathering;

static gathering choose_gathering(const pfx_planner *planner, const pfx_monoid *monoid,
                                  uint32_t most) {
    uint32_t words = monoid->value_bytes / 4;
    uint32_t stride = pfx_round_up(2 * (words + pfx_divide_up(words, 31)),
                                   pfx_max(planner->tuning->look_back_persistent_words, 1));
    return (gathering){pfx_min(most, planner->tuning->reduce_gathered_bytes / (4 * stride)),
                       stride};
}

static uint32_t least_of_two_dispatches(const pfx_planner *planner, const pfx_tile *tile,
                                        gathering slots) {
    return pfx_max(slots.shares, planner->tuning->reduce_whole_tiles) * tile->elements + 1;
}

static pfx_step build_kernel(pfx_planner *planner, const pfx_monoid *monoid, const pfx_tile *tile,
                             uint32_t max_groups, gathering slots) {
    uint64_t groups = pfx_min(pfx_capacity(planner) / tile->elements + 1, max_groups);
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "reduce::reduce", "reduce", tile->threads);
    pfx_add_tile(&kernel, tile, PFX_STAGE_MOVES_ARRAYS);
    pfx_add_view(&kernel, "input", PFX_VIEW_ARRAY, PFX_READ, PFX_AT(IN));
    pfx_add_monoid(&kernel, monoid, false);
    pfx_add_ends(&kernel, monoid);
    pfx_add_view(&kernel, "slots", PFX_VIEW_ATOMICS, PFX_WRITE,
                 pfx_reserve_scratch(planner, groups * monoid->value_bytes));
    pfx_add_view(&kernel, "output", pfx_element_view(monoid->layout.out.bytes), PFX_WRITE,
                 PFX_AT(OUT));
    pfx_define(&kernel, "MAX_GROUPS", max_groups);
    pfx_define(&kernel, "GATHERED", slots.shares);
    pfx_define(&kernel, "SLOT_STRIDE", slots.stride);
    pfx_define(&kernel, "HEADER_WORDS", HEADER_WORDS);
    pfx_define(&kernel, "POLLS", pfx_max(planner->tuning->look_back_polls, 1));
    pfx_define(&kernel, "WITHHOLD", planner->tuning->look_back_withhold);
    pfx_define_flag(&kernel, "STOPS_AT_COUNT", true);
    bool has_quads = tile->row_words % 4 == 0;
    pfx_define_flag(&kernel, "ANY_ORDER", has_quads && (monoid->commutes || monoid->has_key));
    pfx_define_flag(&kernel, "HAS_KEY", has_quads && monoid->has_key);
    pfx_read_own_count(&kernel,
                       pfx_capacity(planner) < least_of_two_dispatches(planner, tile, slots));
    return pfx_end_kernel(&kernel);
}

static pfx_status plan_flat(pfx_planner *planner, const pfx_monoid *monoid) {
    uint32_t in = monoid->layout.in.bytes;
    pfx_size_port(planner, PFX_ROLE_IN, in);
    pfx_size_port(planner, PFX_ROLE_OUT, monoid->layout.out.bytes);
    pfx_size_end(planner, monoid, PFX_ROLE_INITIAL);
    pfx_size_end(planner, monoid, PFX_ROLE_TOTAL);

    pfx_tile tile;
    pfx_tile_needs needs = {
        .widest_bytes = in, .narrowest_bytes = in, .value_bytes = monoid->value_bytes};
    PFX_TRY(pfx_choose_tile(planner, needs, &tile));
    uint32_t max_groups =
        pfx_min(pfx_max(planner->tuning->reduce_groups, 1),
                tile.threads * pfx_divide_up(MAX_PARTIAL_BYTES, monoid->value_bytes));
    gathering slots = choose_gathering(planner, monoid, pfx_min(tile.threads, max_groups));
    pfx_step step = build_kernel(planner, monoid, &tile, max_groups, slots);

    uint32_t few = planner->tuning->reduce_whole_tiles * tile.elements + 1;
    uint32_t many = least_of_two_dispatches(planner, &tile, slots);
    const pfx_grid grids[] = {
        [WHOLE] = {.stop_count = few},
        [SHARES] = {.per_group = tile.elements, .max_groups = max_groups, .from_count = many},
        [PARTIALS] = {.from_count = many},
        [AT_ONCE] = {.per_group = tile.elements, .from_count = few, .stop_count = many},
    };
    for (uint32_t phase = WHOLE; phase <= (few < many ? AT_ONCE : PARTIALS); phase++) {
        pfx_set_arg(&step, "phase", phase);
        if (phase == AT_ONCE) {
            pfx_place persistent = {0};
            pfx_reserve_persistent(
                planner, pfx_round_up(4ULL * (HEADER_WORDS + slots.shares * slots.stride), 16), few,
                &persistent);
            pfx_attach(&step, "slots", persistent);
        }
        pfx_add_step(planner, &step, grids[phase]);
    }
    return PFX_SUCCESS;
}

static pfx_status plan_reduce(pfx_planner *planner, const void *descriptor) {
    const pfx_reduce_desc *desc = descriptor;
    pfx_lines lines = {.planner = planner};
    pfx_monoid_source source = PFX_MONOID_OF(desc);
    PFX_TRY(pfx_plan_axis(planner, &lines.axis));
    PFX_TRY(pfx_add_arg_options(
        &source, (pfx_arg_options){desc->last_of_tie, .bare_indices = desc->bare_indices}));
    PFX_TRY(pfx_plan_monoid(planner, source, &lines.monoid));
    return lines.axis.is_given ? pfx_plan_axis_reduce(lines) : plan_flat(planner, lines.monoid);
}

static const pfx_port ports[] = {
    {PFX_ARRAY_IN(IN)}, {PFX_VALUE_OUT(OUT)}, PFX_INITIAL_PORT, PFX_TOTAL_PORT, {0}};

#define OPTIONS(X)                                                                                 \
    PFX_MONOID_OPTIONS(X)                                                                          \
    PFX_INITIAL_OPTION(X)                                                                          \
    PFX_ARG_OPTIONS(X) PFX_AXIS_OPTIONS(X) PFX_IN_STRIDE_OPTIONS(X) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(reduce, pfx_reduce_desc, OPTIONS, pfx_only_count, ports, .streams = true,
              .plan = plan_reduce);
