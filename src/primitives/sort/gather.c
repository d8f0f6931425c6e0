/* Plans sort::gather, for values that do not travel with their keys. */
#include "primitives/sort/sort.h"

enum { THREADS = 128, ITEMS = 8 };

uint32_t pfx_sort_gather_bytes(const pfx_sort_plan *sort) {
    return sort->gathered_bytes ? 4 + sort->planner->usage.in_place * sort->gathered_bytes : 0;
}

void pfx_reserve_sort_order(pfx_sort_plan *sort) {
    if (!sort->gathered_bytes)
        return;
    pfx_limit_capacity(sort->planner, pfx_max_view_bytes(sort->planner) / 4);
    sort->output.values = pfx_reserve_scratch(sort->planner, 4 * pfx_capacity(sort->planner));
}

static void add_step(const pfx_sort_plan *sort, pfx_step step, pfx_condition condition,
                     pfx_place order, pfx_place source, pfx_place destination) {
    uint32_t parts = pfx_divide_up(sort->gathered_bytes, 4);
    uint32_t values = THREADS * ITEMS / parts;
    step.condition = condition;
    pfx_set_arg(&step, "parts", parts);
    pfx_set_arg(&step, "values", values);
    pfx_attach(&step, "order", order);
    pfx_attach(&step, "value_source", source);
    pfx_attach(&step, "value_destination", destination);
    pfx_add_step(sort->planner, &step, (pfx_grid){.per_group = values});
}

void pfx_plan_sort_gather(const pfx_sort_plan *sort) {
    pfx_planner *planner = sort->planner;
    uint32_t part_bytes = pfx_min(sort->gathered_bytes, 4);
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "sort::gather", "sort gather", THREADS);
    pfx_define(&kernel, "ITEMS", ITEMS);
    pfx_define(&kernel, "BITS", 8 * part_bytes);
    pfx_add_view(&kernel, "order", PFX_VIEW_WORDS, PFX_READ, PFX_AT(SCRATCH));
    pfx_add_view(&kernel, "value_source", PFX_VIEW_WORDS, PFX_READ, PFX_AT(SCRATCH));
    pfx_add_view(&kernel, "value_destination", pfx_element_view(part_bytes), PFX_WRITE,
                 PFX_AT(NONE));
    pfx_step step = pfx_end_kernel(&kernel);

    pfx_place order = sort->output.values;
    add_step(sort, step, PFX_IF_APART, order, PFX_AT(VALUES_IN), PFX_AT(VALUES_OUT));
    if (!planner->usage.in_place)
        return;
    pfx_place copy = pfx_reserve_scratch(planner, pfx_capacity(planner) * sort->gathered_bytes);
    add_step(sort, step, PFX_IF_IN_PLACE, PFX_AT(NONE), PFX_AT(VALUES_OUT), copy);
    add_step(sort, step, PFX_IF_IN_PLACE, order, copy, PFX_AT(VALUES_OUT));
}
