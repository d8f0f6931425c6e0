/* Which steps of a scan a count runs, and where their slots lie. No GPU is needed. */
#include "recipes.h"

enum { LONG = 30000000, TOTALS_ONLY = 1 };

typedef struct scan {
    pfx_recipe *recipe;
    pfx_schedule *schedule;
    bool in_place;
} scan;

static scan bind_scan(const pfx_target *target, pfx_scan_desc desc, uint64_t length) {
    scan made = {recipe_for(target, &pfx_scan_declaration, &desc), .in_place = desc.in_place};
    uint64_t bytes = pfx_round_up(length * pfx_type_bytes(desc.type), 4);
    pfx_buffers buffers = {.in = {1, 0, bytes}, .out = {desc.in_place ? 1 : 2, 0, bytes}};
    assert_ok(pfx_make_schedule(made.recipe, &buffers, &made.schedule));
    return made;
}

static void release(scan s) {
    pfx_free_schedule(s.schedule);
    pfx_free_recipe(s.recipe);
}

static const pfx_form *form_of(scan s, const pfx_dispatch *dispatch) {
    return (const pfx_form *)s.recipe->kernels[dispatch->kernel];
}

static uint32_t arg_of(scan s, const pfx_dispatch *dispatch, const char *name) {
    const pfx_form *form = form_of(s, dispatch);
    for (uint32_t i = 0; i < form->arg_count; i++)
        if (strcmp(form->names[i], name) == 0)
            return launcher_of(s.schedule, dispatch)->args[i];
    fail_msg("the kernel has no arg '%s'", name);
    return 0;
}

static pfx_binding slots_of(scan s, const pfx_dispatch *dispatch) {
    const pfx_form *form = form_of(s, dispatch);
    for (uint32_t i = 0; i < form->view_count; i++)
        if (strcmp(form->views[i].name, "slots") == 0)
            return dispatch->bindings[form->views[i].binding];
    fail_msg("the kernel has no slots");
    return (pfx_binding){0};
}

static uint32_t constant_of(scan s, const pfx_dispatch *dispatch, const char *declaration) {
    const char *found = strstr(s.recipe->kernels[dispatch->kernel]->wgsl, declaration);
    assert_non_null(found);
    return strtoul(found + strlen(declaration), NULL, 10);
}

/* Every node of the tree has a slot that starts empty, inside the binding. */
static void assert_slots_ready(scan s, const pfx_dispatch *dispatch, uint64_t tiles,
                               bool was_cleared) {
    uint32_t radix_bits = constant_of(s, dispatch, "const RADIX_BITS = ");
    assert_true(tiles <= UINT64_C(1) << radix_bits * constant_of(s, dispatch, "const LEVELS = "));
    uint64_t nodes = 0;
    for (uint64_t level = tiles; level > 0; level >>= radix_bits)
        nodes += level;

    pfx_binding slots = slots_of(s, dispatch);
    assert_int_equal(slots.owner, PFX_OWNER_JOB);
    uint64_t room = slots.range.size / 4 - constant_of(s, dispatch, "const HEADER_WORDS = ");
    uint64_t persistent_slots = arg_of(s, dispatch, "persistent_slots");
    assert_int_equal(was_cleared, persistent_slots == 0);
    if (persistent_slots) {
        assert_non_null(s.schedule->buffers[slots.range.buffer].contents);
        assert_in_range(persistent_slots, nodes,
                        room / constant_of(s, dispatch, "const PERSISTENT_STRIDE = "));
    } else {
        assert_true(nodes * constant_of(s, dispatch, "const SLOT_STRIDE = ") <= room);
    }
}

/* One step writes the results. In place, one with the same tiles and slots comes before it. */
static size_t assert_runs_once(scan s, uint32_t count) {
    const pfx_dispatch *totals = NULL;
    size_t clears = 0, scans = 0;
    for (uint32_t i = 0; i < s.schedule->dispatch_count; i++) {
        const pfx_dispatch *dispatch = &s.schedule->dispatches[i];
        if (!pfx_make_launch(s.schedule, i, count, &(pfx_launch){0}))
            continue;
        assert_int_equal(scans, 0);
        if (form_of(s, dispatch) == pfx_program_of(s.recipe)->support.form) {
            clears++;
            continue;
        }
        uint64_t tiles = pfx_divide_up(count, launcher_of(s.schedule, dispatch)->grid.per_group);
        if (tiles > 1)
            assert_slots_ready(s, dispatch, tiles, clears);
        if (arg_of(s, dispatch, "phase") == TOTALS_ONLY) {
            assert_null(totals);
            totals = dispatch;
            continue;
        }
        assert_int_equal(totals != NULL, s.in_place && tiles > 1);
        assert_true(!totals || totals->kernel == dispatch->kernel);
        scans++;
    }
    assert_int_equal(scans, 1);
    return clears + (totals != NULL) + scans;
}

static void assert_edges(const pfx_target *target, pfx_scan_desc desc, uint64_t length) {
    scan s = bind_scan(target, desc, length);
    for (uint32_t i = 0; i < s.schedule->dispatch_count; i++) {
        pfx_grid grid = launcher_of(s.schedule, &s.schedule->dispatches[i])->grid;
        const uint64_t edges[] = {grid.from_count, grid.stop_count, grid.per_group, length};
        for (size_t k = 0; k < 3 * PFX_COUNT(edges); k++)
            if (edges[k / 3] + k % 3 - 1 <= s.schedule->max_count)
                assert_runs_once(s, edges[k / 3] + k % 3 - 1);
    }
    release(s);
}

static void each_count_runs_one_scan_with_room_in_its_slots(void **state) {
    (void)state;
    static const char *const tunings[] = {
        NULL,
        "look_back.persistent_bytes=0",
        "look_back.persistent_bytes=1024",
        "scan.short_count=100",
        "scan.short_count=1000000000,scan.short_items=1",
        "tile.threads=64,look_back.radix_bits=2,look_back.persistent_words=1",
    };
    static const uint64_t capacities[] = {0, 1, 1025, 8193, 253953, 1 << 20, 15000000};
    static const pfx_type types[] = {PFX_U32, PFX_F16, PFX_U64};
    pfx_target targets[] = {large, least};
    for (size_t t = 0; t < PFX_COUNT(targets) * PFX_COUNT(tunings); t++) {
        pfx_target target = targets[t % PFX_COUNT(targets)];
        target.tuning = tunings[t / PFX_COUNT(targets)];
        for (size_t c = 0; c < 2 * PFX_COUNT(capacities); c++) {
            pfx_scan_desc desc = {.type = types[(t + c) % PFX_COUNT(types)],
                                  .capacity = capacities[c / 2],
                                  .in_place = c % 2};
            assert_edges(&target, desc, desc.capacity);
            assert_edges(&target, desc, desc.capacity / 7);
        }
    }
}

static void only_a_long_scan_clears_its_slots_first(void **state) {
    (void)state;
    const pfx_target *targets[] = {&large, &least};
    for (size_t i = 0; i < 2 * PFX_COUNT(targets); i++) {
        bool in_place = i % 2;
        scan s = bind_scan(targets[i / 2], (pfx_scan_desc){.capacity = LONG, .in_place = in_place},
                           LONG);
        assert_int_equal(assert_runs_once(s, 1000), 1);
        for (uint32_t count = 1 << 14; count <= 1 << 22; count *= 2)
            assert_int_equal(assert_runs_once(s, count + 1), 1 + in_place);
        assert_int_equal(assert_runs_once(s, LONG), 2 + in_place);
        release(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_count_runs_one_scan_with_room_in_its_slots),
        cmocka_unit_test(only_a_long_scan_clears_its_slots_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
