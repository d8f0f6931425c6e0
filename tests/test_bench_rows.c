/* The benchmark's list, and that its judges can fail. No GPU is needed. */
#include "bench/cases.h"
#include "bench/draw.h"
#include "watched_device.h"

static void shapes_are_read_from_names(void **state) {
    (void)state;
    static const pfx_bench_row rows[] = {{.name = "made-up", .shapes = "2^10-3 7x9 3x2^4x5"}, {0}};
    static const pfx_bench_row *const tables[] = {rows, NULL};
    static const struct {
        const char *name;
        pfx_bench_shape shape;
    } expected[] = {{"made-up/2^10-3", {1, 1021, 1}},
                    {"made-up/7x9", {7, 9, 1}},
                    {"made-up/3x2^4x5", {3, 16, 5}}};
    pfx_bench_case next = {.more_tables = tables};
    for (size_t i = 0; i < PFX_COUNT(expected); i++) {
        assert_true(pfx_next_bench_case("made-up", &next));
        assert_string_equal(next.name, expected[i].name);
        assert_memory_equal(&next.shape, &expected[i].shape, sizeof next.shape);
    }
    assert_false(pfx_next_bench_case("made-up", &next));
}

/* Results are merged by name. */
static void no_two_cases_share_a_name(void **state) {
    (void)state;
    for (pfx_bench_case first = {0}; pfx_next_bench_case(NULL, &first);)
        for (pfx_bench_case later = first; pfx_next_bench_case(NULL, &later);)
            assert_string_not_equal(first.name, later.name);
}

static void every_primitive_has_a_row(void **state) {
    (void)state;
    for (size_t i = 0; pfx_primitive_at(i); i++) {
        pfx_bench_case next = {0};
        do {
            if (!pfx_next_bench_case(NULL, &next))
                fail_msg("%s has no benchmark row", pfx_primitive_at(i)->name);
        } while (next.row->primitive != pfx_primitive_at(i));
    }
}

static void a_seed_draws_small_and_large_cases_of_every_primitive(void **state) {
    (void)state;
    for (size_t i = 0; pfx_primitive_at(i); i++) {
        size_t cases = 0, small = 0;
        for (pfx_bench_case next = {0}; pfx_next_bench_case("drawn-5/", &next);) {
            cases += next.row->primitive == pfx_primitive_at(i);
            small += next.row->primitive == pfx_primitive_at(i) && next.count < 1 << 20;
        }
        assert_int_equal(cases, PFX_DRAWS);
        assert_in_range(small, PFX_DRAWS / 2, PFX_DRAWS - 1);
    }
}

static void a_drawn_case_is_found_by_its_name_and_not_under_another_seed(void **state) {
    (void)state;
    for (pfx_bench_case next = {0}; pfx_next_bench_case("drawn-5/sort/", &next);) {
        pfx_bench_case again = {0}, other = {0};
        assert_true(pfx_next_bench_case(next.name, &again));
        assert_memory_equal(&again.shape, &next.shape, sizeof next.shape);
        again.name[strlen("drawn-")] = '6';
        assert_false(pfx_next_bench_case(again.name, &other));
    }
}

static void spoil_each_row(const char *filter) {
    pfx_problem problem = {0};
    for (pfx_bench_case next = {0}; pfx_next_bench_case(filter, &next);) {
        if (!next.row->pose || next.row == problem.row)
            continue;
        assert_ok(pfx_begin_problem(&problem, next.row, pfx_shape_for_software(next.shape)));
        assert_ok(pfx_pose_problem(&problem));
        for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
            if (problem.arrays[role].written)
                memset(problem.arrays[role].data, 0xa5, pfx_array_bytes(&problem.arrays[role]));
        if (pfx_judge_problem(&problem).code != PFX_ERROR_DRIVER)
            fail_msg("%s was not refused", next.name);
    }
    pfx_release_problem(&problem);
}

static void every_row_refuses_a_spoiled_output(void **state) {
    (void)state;
    spoil_each_row(NULL);
    spoil_each_row("drawn-5/");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_read_from_names),
        cmocka_unit_test(no_two_cases_share_a_name),
        cmocka_unit_test(every_primitive_has_a_row),
        cmocka_unit_test(a_seed_draws_small_and_large_cases_of_every_primitive),
        cmocka_unit_test(a_drawn_case_is_found_by_its_name_and_not_under_another_seed),
        cmocka_unit_test(every_row_refuses_a_spoiled_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
