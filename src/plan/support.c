/* Plans the tasks of kernels/support. Its text never varies, so a device compiles it once. */
#include "plan/planner.h"

enum {
    THREADS = 128,
    MAX_GROUPS = 2048,
    GROUP_BYTES = 4096, /* The work that is worth a workgroup. */
};

static uint32_t max_groups(const pfx_program *program) {
    return pfx_min(MAX_GROUPS, (uint64_t)program->max_row * program->max_row);
}

/* The values of the arg "task". */
enum { CLEAR, COPY, OPEN_JOB, REPORT };

void pfx_add_support_kernel(pfx_planner *planner) {
    static const char *const args[] = {
        "task",     "per_group",  "fixed_quads", "unit_quads", "unit_elements", /* To clear. */
        "words",    "groups",                                                   /* To copy. */
        "segments", "grid_count", "max_row",                                    /* To open a job. */
    };
    pfx_builder *kernel = pfx_begin_kernel(planner, "support", THREADS);
    pfx_define(kernel, "COUNT_CLAMPED", PFX_STATUS_COUNT_CLAMPED);
    pfx_define(kernel, "MAX_GROUPS", max_groups(planner->program));
    pfx_add_view(kernel, "source", PFX_VIEW_WORDS, PFX_READ, PFX_AT(NONE));
    pfx_add_view(kernel, "destination", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(NONE));
    pfx_add_view(kernel, "cleared", PFX_VIEW_QUADS, PFX_WRITE, PFX_AT(NONE));
    pfx_add_view(kernel, "count_in", PFX_VIEW_WORDS, PFX_READ, PFX_AT(NONE));
    pfx_add_view(kernel, "segments_in", PFX_VIEW_WORDS, PFX_READ, PFX_AT(NONE));
    pfx_add_view(kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(NONE));
    for (size_t i = 0; i < PFX_COUNT(args); i++)
        pfx_add_arg(kernel, args[i]);
    pfx_add_part(kernel, "support/clear");
    pfx_add_part(kernel, "support/copy");
    pfx_add_part(kernel, "support/count");
    pfx_add_part(kernel, "support/support");
    /* It needs no guard itself: no loop here takes more than a few thousand trips. */
    if (pfx_guards_loops(planner->target)) {
        pfx_define(kernel, "LOOP_LIMIT", PFX_STATUS_LOOP_LIMIT);
        pfx_add_part(kernel, "support/report");
        kernel->entry = "run_or_report";
    }
    pfx_end_kernel(kernel);
    planner->program->support = kernel;
}

pfx_place pfx_reserve_cleared(pfx_planner *planner, pfx_growth growth, uint32_t from_count) {
    pfx_program *program = planner->program;
    uint64_t max_units = (pfx_max_view_bytes(planner) - growth.fixed_bytes) / growth.unit_bytes;
    uint64_t largest = growth.stop_count ? growth.stop_count - 1 : UINT64_MAX;
    if (largest > max_units * growth.unit_elements)
        pfx_limit_capacity(planner, max_units * growth.unit_elements);
    uint64_t units = pfx_divide_up(pfx_min(pfx_capacity(planner), largest), growth.unit_elements);
    bool is_used = pfx_capacity(planner) >= from_count || growth.from_segments;
    pfx_place place =
        pfx_reserve_scratch(planner, is_used ? growth.fixed_bytes + units * growth.unit_bytes : 0);

    uint64_t per_group = (uint64_t)growth.unit_elements * GROUP_BYTES / growth.unit_bytes;
    pfx_grid grid = {.per_group = pfx_min(pfx_max(per_group, 1), UINT32_MAX),
                     .max_groups = max_groups(program),
                     .from_count = from_count,
                     .stop_count = growth.stop_count,
                     .from_segments = growth.from_segments};
    pfx_step *step = pfx_add_step(program->support, grid);
    pfx_set_arg(step, "task", CLEAR);
    pfx_attach(step, "cleared", place);
    pfx_set_arg(step, "per_group", grid.per_group);
    pfx_set_arg(step, "fixed_quads", growth.fixed_bytes / 16);
    pfx_set_arg(step, "unit_quads", growth.unit_bytes / 16);
    pfx_set_arg(step, "unit_elements", growth.unit_elements);
    return place;
}

pfx_step pfx_copy_step(const pfx_program *program, uint64_t bytes) {
    uint32_t groups = pfx_min(pfx_divide_up(bytes, GROUP_BYTES), max_groups(program));
    pfx_step step = pfx_make_step(program->support, (pfx_grid){.max_groups = groups});
    pfx_set_arg(&step, "task", COPY);
    pfx_set_arg(&step, "words", bytes / 4);
    pfx_set_arg(&step, "groups", groups);
    return step;
}

pfx_step pfx_opening_step(const pfx_program *program) {
    pfx_step step = pfx_make_step(program->support, (pfx_grid){0});
    pfx_set_arg(&step, "task", OPEN_JOB);
    pfx_attach(&step, "count_in", PFX_AT(COUNT_IN));
    pfx_attach(&step, "segments_in", PFX_AT(SEGMENTS_IN));
    pfx_attach(&step, "status", PFX_AT(STATUS));
    return step;
}

pfx_step pfx_report_step(const pfx_program *program, bool is_last, uint32_t kept_bytes) {
    pfx_step step = pfx_make_step(program->support, (pfx_grid){0});
    pfx_set_arg(&step, "task", REPORT);
    pfx_set_arg(&step, "per_group", UINT32_MAX);
    pfx_set_arg(&step, "unit_elements", UINT32_MAX);
    if (is_last) {
        pfx_attach(&step, "status", PFX_AT(STATUS));
        pfx_attach(&step, "cleared", (pfx_place){.is_kept = true});
        pfx_set_arg(&step, "fixed_quads", kept_bytes / 16);
    }
    return step;
}
