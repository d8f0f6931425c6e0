/* What follows from a count. Making a launch is the only planning that happens while recording. */
#include "core/plan/scheduler.h"

#include <inttypes.h>

pfx_status pfx_check_count(const pfx_schedule *schedule, uint64_t count) {
    if (count < schedule->min_count)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "the schedule was narrowed to counts from %" PRIu64 ", not %" PRIu64,
                        schedule->min_count, count);
    if (count <= schedule->max_count)
        return PFX_SUCCESS;
    bool by_plan = schedule->max_count == schedule->recipe->capacities[0];
    return pfx_fail(PFX_ERROR_LIMIT, "a count of %" PRIu64 " is more than the %" PRIu64 " that %s",
                    count, schedule->max_count,
                    by_plan ? "the plan has capacity for" : "the job's buffers hold");
}

static bool is_left_out(const pfx_launcher *launcher, uint64_t count) {
    const pfx_grid *grid = &launcher->grid;
    count = launcher->has_own_count ? launcher->own_count : count;
    return count < grid->from_count || (grid->stop_count && count >= grid->stop_count);
}

pfx_status pfx_narrow_schedule(pfx_schedule *schedule, uint64_t count) {
    PFX_NEED(schedule);
    PFX_TRY(pfx_check_count(schedule, count));
    pfx_launcher *launchers = ((pfx_full_schedule *)schedule)->launchers;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < schedule->dispatch_count; i++) {
        const pfx_grid *grid = &launchers[i].grid;
        if (!is_left_out(&launchers[i], count)) {
            schedule->dispatches[kept] = schedule->dispatches[i];
            launchers[kept++] = launchers[i];
        } else if (launchers[i].has_own_count) {
            continue;
        } else if (count < grid->from_count) {
            schedule->max_count = pfx_min(schedule->max_count, grid->from_count - 1);
        } else {
            schedule->min_count = pfx_max(schedule->min_count, grid->stop_count);
        }
    }
    schedule->dispatch_count = kept;
    return PFX_SUCCESS;
}

bool pfx_make_launch(const pfx_schedule *schedule, uint32_t dispatch, uint32_t count,
                     pfx_launch *launch) {
    const pfx_launcher *launcher = &((const pfx_full_schedule *)schedule)->launchers[dispatch];
    if (is_left_out(launcher, count))
        return false;

    count = launcher->has_own_count ? launcher->own_count : count;
    uint32_t groups = pfx_grid_groups(launcher->grid, count);
    uint32_t rows = pfx_divide_up(groups, pfx_program_of(schedule->recipe)->max_row);
    *launch = (pfx_launch){.groups = {pfx_divide_up(groups, rows), rows, 1}};

    /* See recorded_count in kernel::basics. */
    uint32_t recorded = launcher->is_counted_on_gpu ? UINT32_MAX : count;
    if (launcher->has_dynamic_offsets) {
        launch->dynamic_offset_count = PFX_MAX_DYNAMIC_OFFSETS;
        for (uint32_t byte = 0; byte < PFX_MAX_DYNAMIC_OFFSETS; byte++)
            launch->dynamic_offsets[byte] = (recorded >> 8 * byte & 0xFF) * PFX_ALIGNMENT;
    } else {
        memcpy(launch->immediates, launcher->args, sizeof launcher->args);
        launch->immediates[0] = recorded;
    }
    return true;
}
