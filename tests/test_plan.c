/* Planning, binding and launching for imagined devices. No GPU is needed. */
#include "recipes.h"

#include <inttypes.h>
#include <stdio.h>

static const pfx_primitive *const primitives[] = {&pfx_reduce_declaration, &pfx_scan_declaration};

static pfx_status plan(const pfx_target *target, const pfx_primitive *primitive, pfx_scan_desc scan,
                       pfx_recipe **recipe) {
    pfx_reduce_desc reduce = {.type = scan.type,
                              .op = scan.op,
                              .wgsl = scan.wgsl,
                              .capacity = scan.capacity,
                              .any_offset = scan.any_offset,
                              .shared_buffer = scan.shared_buffer};
    return make_recipe(target, primitive,
                       primitive == &pfx_scan_declaration ? (void *)&scan : &reduce, recipe);
}

static pfx_recipe *planned(const pfx_target *target, const pfx_primitive *primitive,
                           pfx_scan_desc desc) {
    pfx_recipe *recipe = NULL;
    assert_ok(plan(target, primitive, desc, &recipe));
    return recipe;
}

static void assert_refused(const pfx_target *target, const pfx_primitive *primitive,
                           pfx_scan_desc desc, pfx_code code, const char *words) {
    pfx_recipe *recipe = NULL;
    assert_status(plan(target, primitive, desc, &recipe), code, words);
    assert_null(recipe);
}

/* ---- Sizes ---- */

static void assert_binding_fits(const pfx_target *target, const pfx_schedule *schedule,
                                const pfx_buffers *buffers, pfx_binding binding) {
    pfx_range range = binding.range;
    assert_in_range(range.size, 1, pfx_min(target->granted.limits.binding_bytes, UINT32_MAX));
    assert_int_equal(range.offset % target->granted.offset_alignment, 0);
    if (binding.owner == PFX_OWNER_JOB)
        assert_true(range.offset + range.size <= schedule->buffers[range.buffer].bytes);
    if (binding.owner == PFX_OWNER_CALLER) {
        pfx_range given = range.buffer == buffers->in.buffer ? buffers->in : buffers->out;
        assert_true(range.offset >= pfx_round_down(given.offset, PFX_ALIGNMENT));
        assert_true(range.offset + range.size <= given.offset + given.size);
    }
}

static void assert_launches_fit(const pfx_target *target, const pfx_recipe *recipe,
                                uint64_t offset) {
    uint64_t count = recipe->capacities[0];
    pfx_port out = recipe->ports[PFX_ROLE_OUT];
    pfx_buffers buffers = {
        .in = {1, offset, pfx_round_up(count * recipe->ports[PFX_ROLE_IN].bytes, 4)},
        .out = {2, offset, pfx_round_up((out.kind == PFX_PORT_ARRAY ? count : 1) * out.bytes, 4)},
    };
    pfx_schedule *schedule = NULL;
    assert_ok(pfx_make_schedule(recipe, &buffers, &schedule));
    assert_ok(pfx_check_count(schedule, count));
    assert_status(pfx_check_count(schedule, count + 1), PFX_ERROR_LIMIT, "capacity");
    assert_status(pfx_check_count(schedule, (UINT64_C(1) << 32) + 1), PFX_ERROR_LIMIT, "capacity");

    size_t launches = 0;
    for (uint32_t i = 0; i < schedule->dispatch_count; i++) {
        const pfx_dispatch *dispatch = &schedule->dispatches[i];
        for (uint32_t j = 0; j < recipe->kernels[dispatch->kernel]->binding_count; j++)
            assert_binding_fits(target, schedule, &buffers, dispatch->bindings[j]);
        pfx_launch launch;
        if (!pfx_make_launch(schedule, i, (uint32_t)count, &launch))
            continue;
        launches++;
        for (size_t axis = 0; axis < 3; axis++)
            assert_in_range(launch.groups[axis], 1, target->granted.limits.workgroups);
        pfx_grid grid = launcher_of(schedule, dispatch)->grid;
        if (grid.max_groups == 0 && grid.per_group)
            assert_true((uint64_t)launch.groups[0] * launch.groups[1] * grid.per_group >= count);
    }
    assert_true(launches > 0);
    pfx_free_schedule(schedule);
}

static void assert_capacities(const pfx_target *target, const pfx_primitive *primitive,
                              pfx_scan_desc desc) {
    pfx_recipe *recipe = planned(target, primitive, desc);
    uint64_t largest = recipe->largest[0];
    uint64_t room = pfx_min(target->granted.limits.binding_bytes, UINT32_MAX);
    uint64_t bytes = largest * recipe->ports[PFX_ROLE_IN].bytes;
    assert_in_range(bytes, room - 2 * PFX_ALIGNMENT, room);
    pfx_free_recipe(recipe);

    char named[32];
    (void)snprintf(named, sizeof named, "is %" PRIu64, largest);
    const uint64_t edges[] = {largest, GIB, 2 * GIB, 4 * GIB, UINT64_C(1) << 62, UINT64_MAX - 1};
    for (size_t i = 0; i < 3 * PFX_COUNT(edges); i++) {
        desc.capacity = edges[i / 3] - 1 + i % 3;
        if (desc.capacity > largest) {
            assert_refused(target, primitive, desc, PFX_ERROR_LIMIT, named);
            continue;
        }
        recipe = planned(target, primitive, desc);
        assert_launches_fit(target, recipe, 8 * GIB + (desc.any_offset ? 252 : 0));
        pfx_free_recipe(recipe);
    }
}

static void huge_capacities_fit_or_name_the_largest(void **state) {
    (void)state;
    const pfx_scan_desc descs[] = {
        {.type = PFX_U32}, {.type = PFX_F16}, {.type = PFX_U64}, {.any_offset = true}};
    for (size_t p = 0; p < PFX_COUNT(primitives); p++) {
        for (size_t i = 0; i < PFX_COUNT(descs); i++) {
            assert_capacities(&large, primitives[p], descs[i]);
            assert_capacities(&least, primitives[p], descs[i]);
        }
    }
}

static void scratch_is_under_a_hundredth_of_the_input(void **state) {
    (void)state;
    for (uint64_t count = 1 << 24; count <= 1 << 28; count *= 4) {
        pfx_recipe *recipe =
            planned(&large, &pfx_scan_declaration, (pfx_scan_desc){.capacity = count});
        assert_true(recipe->scratch_bytes < 4 * count / 100);
        pfx_free_recipe(recipe);
    }
}

static void kernels_keep_to_the_least_limits_at_any_capacity(void **state) {
    (void)state;
    for (size_t p = 0; p < PFX_COUNT(primitives); p++) {
        pfx_scan_desc desc = {.in_place = true, .capacity = 1};
        pfx_recipe *first = planned(&least, primitives[p], desc);
        desc.capacity = first->largest[0];
        pfx_recipe *last = planned(&least, primitives[p], desc);
        assert_same_kernels(first, last);
        for (uint32_t i = 0; i < first->kernel_count; i++) {
            const pfx_kernel *kernel = first->kernels[i];
            assert_in_range(kernel->threads, 1, least.granted.limits.workgroup_threads);
            assert_int_equal(kernel->immediate_bytes, 0);
            size_t storage = 0;
            for (uint32_t j = 0; j < kernel->binding_count; j++)
                storage += kernel->bindings[j] <= PFX_BINDING_WRITE;
            assert_in_range(storage, 1, least.granted.limits.storage_bindings);
        }
        pfx_free_recipe(first);
        pfx_free_recipe(last);
    }
}

/* ---- Refusals ---- */

static void bad_descriptors_are_refused(void **state) {
    (void)state;
    for (size_t p = 0; p < PFX_COUNT(primitives); p++) {
        const pfx_primitive *primitive = primitives[p];
        assert_refused(&large, primitive, (pfx_scan_desc){.type = 99}, PFX_ERROR_ARGUMENT, "type");
        assert_refused(&large, primitive, (pfx_scan_desc){.op = 99}, PFX_ERROR_ARGUMENT, "op");
        assert_refused(&large, primitive, (pfx_scan_desc){.type = PFX_F32, .op = PFX_XOR},
                       PFX_ERROR_ARGUMENT, "xor");
        assert_refused(&large, primitive,
                       (pfx_scan_desc){.wgsl = "alias T = u32; fn identity() -> T { return 0; }"},
                       PFX_ERROR_SHADER, "combine");
    }
    assert_refused(&large, &pfx_scan_declaration,
                   (pfx_scan_desc){.op = PFX_ARGMIN, .in_place = true}, PFX_ERROR_ARGUMENT,
                   "in_place");
}

static pfx_status bind(pfx_scan_desc desc, pfx_buffers buffers) {
    desc.capacity = 30000000; /* Enough to need scratch. */
    pfx_recipe *recipe = planned(&least, &pfx_scan_declaration, desc);
    pfx_schedule *schedule = NULL;
    pfx_status status = pfx_make_schedule(recipe, &buffers, &schedule);
    assert_true((schedule != NULL) == (status.code == PFX_OK));
    pfx_free_schedule(schedule);
    pfx_free_recipe(recipe);
    return status;
}

static const pfx_range in = {1, 0, 4000}, out = {2, 0, 4000};

static void binding_names_the_option_that_would_allow_it(void **state) {
    (void)state;
    const struct {
        const char *option;
        pfx_scan_desc desc;
        pfx_buffers buffers;
    } rows[] = {
        {"in_place", {.in_place = true}, {.in = in, .out = in}},
        {"any_offset", {.any_offset = true}, {.in = {1, 4, 4000}, .out = out}},
        {"any_offset", {.any_offset = true}, {.in = in, .out = {2, 16, 4000}}},
        {"shared_buffer", {.shared_buffer = true}, {.in = in, .out = {1, 4096, 4000}}},
    };
    for (size_t i = 0; i < PFX_COUNT(rows); i++) {
        assert_status(bind((pfx_scan_desc){0}, rows[i].buffers), PFX_ERROR_ARGUMENT,
                      rows[i].option);
        assert_ok(bind(rows[i].desc, rows[i].buffers));
    }
}

static void binding_names_the_buffer_that_no_option_allows(void **state) {
    (void)state;
    const struct {
        const char *words;
        pfx_buffers buffers;
    } rows[] = {
        {"'in'", {.out = out}},
        {"'out'", {.in = in}},
        {"multiple of 4", {.in = {1, 2, 4000}, .out = out}},
        {"overlaps", {.in = in, .out = {1, 256, 4000}}},
        {"overlaps", {.in = in, .out = out, .total = {2, 8, 4}}},
        {"'total'", {.in = in, .out = out, .total = {3, 0, 0}}},
        {"'count_in'", {.in = in, .out = out, .count_in = {3, 1, 4}}},
        {"'scratch'", {.in = in, .out = out, .scratch = {3, 0, 4}}},
        {"'params'", {.in = in, .out = out, .params = {3, 0, 16}}},
        {"'in'", {.in = {1, UINT64_MAX - 255, 4000}, .out = out}},
    };
    pfx_scan_desc lenient = {.in_place = true, .any_offset = true, .shared_buffer = true};
    for (size_t i = 0; i < PFX_COUNT(rows); i++)
        assert_status(bind(lenient, rows[i].buffers), PFX_ERROR_ARGUMENT, rows[i].words);
}

static void narrow_ranges_may_share_a_word_but_no_byte(void **state) {
    (void)state;
    pfx_scan_desc desc = {.type = PFX_U8, .out_type = PFX_U16, .shared_buffer = true};
    pfx_range bytes = {1, 1, 9};
    assert_status(bind(desc, (pfx_buffers){.in = bytes, .out = out}), PFX_ERROR_ARGUMENT,
                  "any_offset");
    desc.any_offset = true;
    assert_ok(bind(desc, (pfx_buffers){.in = bytes, .out = {1, 10, 18}}));
    assert_status(bind(desc, (pfx_buffers){.in = bytes, .out = {1, 8, 18}}), PFX_ERROR_ARGUMENT,
                  "overlaps");
    assert_status(bind(desc, (pfx_buffers){.in = bytes, .out = {1, 11, 18}}), PFX_ERROR_ARGUMENT,
                  "multiple of 2");
}

static pfx_status bind_halves_as_table(uint64_t bytes) {
    pfx_gather_desc desc = {.type = PFX_U16, .capacity = 2, .table_capacity = 5};
    pfx_recipe *recipe = recipe_for(&large, &pfx_gather_declaration, &desc);
    pfx_buffers buffers = {.in = {1, 0, bytes}, .indices = {2, 0, 8}, .out = {3, 0, 4}};
    pfx_schedule *schedule = NULL;
    pfx_status status = pfx_make_schedule(recipe, &buffers, &schedule);
    pfx_free_schedule(schedule);
    pfx_free_recipe(recipe);
    return status;
}

static void padding_is_not_measured_and_no_element_is_lost(void **state) {
    (void)state;
    assert_ok(bind_halves_as_table(12));
    assert_status(bind_halves_as_table(16), PFX_ERROR_LIMIT, "raise its table_capacity");
    assert_status(bind_halves_as_table(10), PFX_ERROR_ARGUMENT, "ends within a word");
}

static void counts_stop_at_the_buffers_and_at_the_last_index(void **state) {
    (void)state;
    pfx_recipe *recipe = planned(&large, &pfx_reduce_declaration,
                                 (pfx_scan_desc){.op = PFX_ARGMAX, .capacity = 5000});
    const uint32_t first_indices[] = {0, UINT32_MAX - 10};
    const uint64_t longest[] = {1000, 10};
    for (size_t i = 0; i < PFX_COUNT(longest); i++) {
        pfx_schedule *schedule = NULL;
        pfx_buffers buffers = {.in = in, .out = out, .first_index = first_indices[i]};
        assert_ok(pfx_make_schedule(recipe, &buffers, &schedule));
        assert_ok(pfx_check_count(schedule, longest[i]));
        assert_status(pfx_check_count(schedule, longest[i] + 1), PFX_ERROR_LIMIT, "more than");
        pfx_free_schedule(schedule);
    }
    pfx_free_recipe(recipe);
}

static void collectives_refuse_what_cannot_compile(void **state) {
    (void)state;
    const struct {
        pfx_collectives_desc desc;
        pfx_code code;
        const char *words;
    } rows[] = {
        {{.workgroup_size = 0}, PFX_ERROR_ARGUMENT, "workgroup_size"},
        {{.workgroup_size = 129}, PFX_ERROR_LIMIT, "is 128"},
        {{.workgroup_size = 64, .prefix = "a b"}, PFX_ERROR_ARGUMENT, "prefix"},
    };
    for (size_t i = 0; i < PFX_COUNT(rows); i++) {
        char *wgsl;
        assert_status(pfx_compose_collectives(&least, &rows[i].desc, &wgsl), rows[i].code,
                      rows[i].words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(huge_capacities_fit_or_name_the_largest),
        cmocka_unit_test(scratch_is_under_a_hundredth_of_the_input),
        cmocka_unit_test(kernels_keep_to_the_least_limits_at_any_capacity),
        cmocka_unit_test(bad_descriptors_are_refused),
        cmocka_unit_test(binding_names_the_option_that_would_allow_it),
        cmocka_unit_test(binding_names_the_buffer_that_no_option_allows),
        cmocka_unit_test(narrow_ranges_may_share_a_word_but_no_byte),
        cmocka_unit_test(padding_is_not_measured_and_no_element_is_lost),
        cmocka_unit_test(counts_stop_at_the_buffers_and_at_the_last_index),
        cmocka_unit_test(collectives_refuse_what_cannot_compile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
