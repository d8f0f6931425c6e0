/* What the tests of the planner ask of any recipe. */
#ifndef PFX_TESTS_RECIPES_H
#define PFX_TESTS_RECIPES_H

#include "core/plan/scheduler.h"
#include "imagined_devices.h"
#include "watched_device.h"

static inline pfx_recipe *recipe_for(const pfx_target *target, const pfx_primitive *primitive,
                                     const void *desc) {
    pfx_recipe *recipe = NULL;
    assert_ok(make_recipe(target, primitive, desc, &recipe));
    return recipe;
}

typedef struct refusal {
    pfx_code code;
    const char *words; /* Part of the message. */
    const pfx_primitive *primitive;
    const void *desc;
} refusal;

static inline void assert_refusals(const refusal *rows, size_t count) {
    for (const refusal *row = rows; row < rows + count; row++) {
        pfx_recipe *recipe = NULL;
        assert_status(make_recipe(&least, row->primitive, row->desc, &recipe), row->code,
                      row->words);
    }
}

static inline const pfx_launcher *launcher_of(const pfx_schedule *schedule,
                                              const pfx_dispatch *dispatch) {
    return &((const pfx_full_schedule *)schedule)->launchers[dispatch - schedule->dispatches];
}

static inline void assert_same_kernels(const pfx_recipe *first, const pfx_recipe *second) {
    assert_int_equal(first->kernel_count, second->kernel_count);
    for (uint32_t i = 0; i < first->kernel_count; i++)
        assert_string_equal(first->kernels[i]->wgsl, second->kernels[i]->wgsl);
}

/* With imagined buffers for the whole capacity. */
static inline void assert_bindings_fit(const pfx_target *target, const pfx_recipe *recipe) {
    const pfx_limits *limits = &target->granted.limits;
    pfx_buffers buffers = {0};
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_port *port = &recipe->ports[role];
        uint64_t bytes = pfx_port_bytes(port, recipe->capacities);
        if (port->kind == PFX_PORT_ARRAY || (port->kind != PFX_PORT_UNUSED && !port->optional))
            *pfx_role_range(&buffers, role) = (pfx_range){role, 0, pfx_round_up(bytes, 4)};
    }
    pfx_schedule *schedule = NULL;
    assert_ok(pfx_make_schedule(recipe, &buffers, &schedule));
    assert_ok(pfx_check_count(schedule, recipe->capacities[0]));
    for (uint32_t i = 0; i < schedule->dispatch_count; i++) {
        const pfx_dispatch *dispatch = &schedule->dispatches[i];
        for (uint32_t j = 0; j < recipe->kernels[dispatch->kernel]->binding_count; j++)
            assert_in_range(dispatch->bindings[j].range.size, 1,
                            pfx_min(limits->binding_bytes, UINT32_MAX));
    }
    pfx_free_schedule(schedule);
}

#endif
