/* The kernel's text never varies, so a device compiles it once. */
#include "core/plan/support.h"

#include "core/plan/alarms.h"
#include "core/plan/builder.h"

enum {
    THREADS = 128,
    MAX_GROUPS = 2048,
    GROUP_BYTES = 4096, /* The work that is worth a workgroup. */
};

/* The values of the arg "task". */
enum { CLEAR, COPY, OPEN_JOB, SIZE_DISPATCH, REPORT };

static const char file[] = "kernel::support";

bool pfx_is_support_kernel(const char *name) {
    return name == file;
}

static uint32_t max_groups(const pfx_program *program) {
    return pfx_min(MAX_GROUPS, (uint64_t)program->max_row * program->max_row);
}

void pfx_add_support_kernel(pfx_planner *planner) {
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, file, "support", THREADS);
    kernel.key.any_offset = false;
    pfx_define(&kernel, "COUNT_CLAMPED", PFX_STATUS_COUNT_CLAMPED);
    pfx_define(&kernel, "LOOP_LIMIT", PFX_STATUS_LOOP_LIMIT);
    pfx_define(&kernel, "MAX_GROUPS", max_groups(planner->program));
    pfx_define_flag(&kernel, "REPORTS", pfx_guards_loops(planner->target));
    pfx_add_view(&kernel, "source", PFX_VIEW_WORDS, PFX_READ, PFX_AT(NONE));
    pfx_add_view(&kernel, "destination", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(NONE));
    pfx_add_view(&kernel, "cleared", PFX_VIEW_QUADS, PFX_WRITE, PFX_AT(NONE));
    pfx_add_view(&kernel, "count_in", PFX_VIEW_WORDS, PFX_READ, PFX_AT(NONE));
    pfx_add_view(&kernel, "second_in", PFX_VIEW_WORDS, PFX_READ, PFX_AT(NONE));
    pfx_add_view(&kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(NONE));
    planner->program->support = pfx_end_kernel(&kernel);
    planner->program->support.unset_args = 0; /* Each task has its own. */
}

static pfx_step begin_task(const pfx_program *program, uint32_t task) {
    pfx_step step = program->support;
    pfx_set_arg(&step, "task", task);
    return step;
}

pfx_place pfx_reserve_cleared(pfx_planner *planner, pfx_growth growth, uint32_t from_count) {
    uint64_t max_units = (pfx_max_view_bytes(planner) - growth.fixed_bytes) / growth.unit_bytes;
    uint64_t largest = growth.stop_count ? growth.stop_count - 1 : UINT64_MAX;
    if (largest > max_units * growth.unit_elements)
        pfx_limit_capacity(planner, max_units * growth.unit_elements);
    uint64_t units = pfx_divide_up(pfx_min(pfx_capacity(planner), largest), growth.unit_elements);
    bool is_used = pfx_capacity(planner) >= from_count || growth.from_second;
    pfx_place place =
        pfx_reserve_scratch(planner, is_used ? growth.fixed_bytes + units * growth.unit_bytes : 0);

    uint64_t per_group = (uint64_t)growth.unit_elements * GROUP_BYTES / growth.unit_bytes;
    pfx_grid grid = {.per_group = pfx_min(pfx_max(per_group, 1), UINT32_MAX),
                     .max_groups = max_groups(planner->program),
                     .from_count = from_count,
                     .stop_count = growth.stop_count,
                     .from_second = growth.from_second};
    pfx_step step = begin_task(planner->program, CLEAR);
    pfx_attach(&step, "cleared", place);
    pfx_set_arg(&step, "per_group", grid.per_group);
    pfx_set_arg(&step, "fixed_quads", growth.fixed_bytes / 16);
    pfx_set_arg(&step, "unit_quads", growth.unit_bytes / 16);
    pfx_set_arg(&step, "unit_elements", growth.unit_elements);
    pfx_add_step(planner, &step, grid);
    return place;
}

pfx_step pfx_copy_step(const pfx_program *program, pfx_range range) {
    uint32_t lead = range.offset % 4, trail = -(range.offset + range.size) % 4;
    pfx_step step = begin_task(program, COPY);
    uint64_t bytes = lead + range.size + trail;
    step.grid.max_groups = pfx_min(pfx_divide_up(bytes, GROUP_BYTES), max_groups(program));
    pfx_set_arg(&step, "words", bytes / 4);
    pfx_set_arg(&step, "margins", lead | trail << 2);
    pfx_set_arg(&step, "per_group", GROUP_BYTES / 4);
    return step;
}

pfx_step pfx_opening_step(const pfx_program *program, uint32_t stage, uint32_t grid_count) {
    pfx_step step = begin_task(program, OPEN_JOB);
    step.stage = stage;
    pfx_set_arg(&step, "grid_count", grid_count);
    pfx_set_arg(&step, "max_row", program->max_row);
    pfx_attach(&step, "count_in", program->stages[stage].read_from[0]);
    pfx_attach(&step, "second_in", program->stages[stage].read_from[1]);
    if (stage == 0)
        pfx_attach(&step, "status", PFX_AT(STATUS));
    return step;
}

pfx_step pfx_dispatch_step(const pfx_program *program, uint32_t per_group) {
    pfx_step step = begin_task(program, SIZE_DISPATCH);
    pfx_set_arg(&step, "per_group", per_group);
    pfx_set_arg(&step, "max_row", program->max_row);
    return step;
}

pfx_step pfx_report_step(const pfx_program *program, bool is_last, uint32_t persistent_bytes) {
    pfx_step step = begin_task(program, REPORT);
    pfx_set_arg(&step, "per_group", UINT32_MAX);
    pfx_set_arg(&step, "unit_elements", UINT32_MAX);
    if (is_last) {
        pfx_attach(&step, "status", PFX_AT(STATUS));
        pfx_attach(&step, "cleared", (pfx_place){PFX_HOME_PERSISTENT, persistent_bytes, 0});
        pfx_set_arg(&step, "fixed_quads", persistent_bytes / 16);
    }
    return step;
}
