/* `dispatch_out`, which every primitive with a `count_out` has. A select stands for them all. */
#include "check/cases/marked.h"
#include "core/base/numbers.h"
#include "primitives/primitives.h"

enum { MAX_ROW = 16 }; /* As the cases' tuning has it. */

static const pfx_footprint word = {.bytes = 4};

static pfx_status plan_select(pfx_checker *checker, const void *marked, pfx_plan **plan) {
    return pfx_plan_marked(checker, marked, &pfx_select_declaration, &(pfx_select_desc){0}, plan);
}

static pfx_status attempt_dispatch(pfx_attempt *a, const void *marked) {
    static const uint32_t sizes[] = {1, 7, 64, UINT32_MAX};
    pfx_trial trial = {.dispatch_size = sizes[pfx_choose(a, 'd', PFX_COUNT(sizes))]};
    pfx_slot *slots = trial.slots;
    const uint8_t *marks = pfx_make_marks(a);
    if (!marks)
        return PFX_NO_MEMORY;
    slots[PFX_ROLE_IN] = slots[PFX_ROLE_FLAGS] = pfx_flags_slot(a, marks, false);
    slots[PFX_ROLE_OUT] = pfx_picked_slot(a, slots[PFX_ROLE_IN], marks, true);
    uint32_t kept = slots[PFX_ROLE_OUT].after_count, grid[3];
    slots[PFX_ROLE_COUNT_OUT] = pfx_output_slot(word, &kept, 1);
    slots[PFX_ROLE_DISPATCH_OUT] = (pfx_slot){.shape = word, .capacity = 3, .received = grid};
    PFX_TRY(pfx_run_attempt(a, marked, &trial));

    uint64_t wanted = pfx_divide_up(kept, trial.dispatch_size),
             groups = (uint64_t)grid[0] * grid[1];
    if (grid[0] > MAX_ROW || grid[1] > MAX_ROW || grid[2] != 1 || groups < wanted ||
        groups >= wanted + grid[1] || (wanted <= MAX_ROW && grid[1] != 1))
        return pfx_fail(PFX_ERROR_DRIVER, "%u results in workgroups of %u gave (%u, %u, %u)", kept,
                        trial.dispatch_size, grid[0], grid[1], grid[2]);
    return PFX_SUCCESS;
}

void pfx_add_dispatch_cases(pfx_case_list *list) {
    for (int packed = 0; packed < 2; packed++) {
        pfx_marked_spec spec = {plan_select, attempt_dispatch, MAX_ROW * MAX_ROW, packed};
        pfx_case check = {.scope = packed ? PFX_SCOPE_EVERY_DEVICE : PFX_SCOPE_ONE_DEVICE,
                          .tuning = "grid.limit=16",
                          .run = pfx_check_marked_lengths,
                          .spec = &spec,
                          .spec_bytes = sizeof spec};
        pfx_add_case(list, check, "dispatch-out/%s", packed ? "packed" : "apart");
    }
}
