/* Subgroups of 64 and 128 lanes, which no device at hand has. A device is told that it has them. */
#include "check/cases/pattern.h"
#include "check/references/random.h"
#include "check/trial.h"
#include "core/composer/compose.h"
#include "runtime/executor.h"
#include "watched_device.h"

static pfx_checker open_with_lanes(uint32_t lanes) {
    pfx_device *gpu = open_watched((pfx_options){.require = PFX_FEATURE_SUBGROUPS});
    gpu->target.granted.subgroup_min = gpu->target.granted.subgroup_max = lanes;
    gpu->report.offered.subgroup_max = lanes;
    return (pfx_checker){.device = gpu};
}

static void close_checker(pfx_checker *checker) {
    pfx_release_checker(checker);
    close_watched(checker->device);
}

/* The sort takes the width as its row length, but uses no subgroup operation, so it can run. */
static void kernels_validate_and_the_sort_runs(void **state) {
    pfx_checker checker = open_with_lanes(*(uint32_t *)*state);
    pfx_rig rig;
    assert_ok(
        pfx_set_tuning(checker.device, "sort.threads=256,sort.words=2,sort.histogram_words=2"));
    assert_ok(pfx_build_rig(&checker, pfx_sort_patterns, 3001, &rig));
    assert_ok(pfx_run_rounds(&rig, 10));
    pfx_release_rig(&rig);

    pfx_case_list list = {.filter = "collectives/100"};
    assert_ok(pfx_list_cases(&list));
    assert_int_equal(list.count, 1);
    assert_ok(pfx_run_case(list.cases, checker.device));
    pfx_arena_release(&list.arena);

    checker.device->target.kind = PFX_DEVICE_DISCRETE;
    assert_ok(pfx_set_tuning(checker.device, NULL));
    for (const pfx_pattern *pattern = NULL; (pattern = pfx_next_pattern(pattern));)
        assert_ok(pfx_plan_pattern(&checker, pattern, 1 << 20, &(pfx_plan *){NULL}));
    close_checker(&checker);
}

/* A workgroup plays one subgroup for collectives::subgroup. Each has a ballot of its
 * own, and the lanes outside it go through the motions with spoiled values. */
static const char playing[] =
    "import collectives::subgroup(monoid = count)::subgroup_scan;\n"
    "import collectives::workgroup(monoid = count)::Scanned;\n"
    "import monoid::count;\n"
    "import plan::MAX_LANES;\n"
    "@group(0) @binding(0) var<storage> ballots: array<vec4u>;\n"
    "@group(0) @binding(1) var<storage, read_write> results: array<Scanned>;\n"
    "var<private> ballot: vec4u;\n"
    "var<private> own: u32;\n"
    "var<workgroup> offered: array<u32, MAX_LANES>;\n"
    "fn is_active(lane: u32) -> bool { return ((ballot[lane / 32u] >> (lane % 32u)) & 1u) == 1u; "
    "}\n"
    "fn subgroupBallot(vote: bool) -> vec4u { return ballot; }\n"
    "fn subgroupExclusiveAdd(value: u32) -> u32 {\n"
    "    var sum = 0u;\n"
    "    for (var lane = 0u; lane < own; lane++) { sum += value * u32(is_active(lane)); }\n"
    "    return select(0u, sum, is_active(own));\n"
    "}\n"
    "fn subgroupShuffle(value: u32, lane: u32) -> u32 {\n"
    "    workgroupBarrier();\n"
    "    offered[own] = select(0xbad0000u, value, is_active(own));\n"
    "    workgroupBarrier();\n"
    "    return offered[lane];\n"
    "}\n"
    "@compute @workgroup_size(MAX_LANES)\n"
    "fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {\n"
    "    ballot = ballots[group.x];\n"
    "    own = lane;\n"
    "    let scanned = subgroup_scan(lane * lane + 1u);\n"
    "    let counts = u32(is_active(lane));\n"
    "    results[group.x * MAX_LANES + lane] = Scanned(scanned.before * counts, scanned.total * "
    "counts);\n"
    "}\n";

/* The first 1, 2... lanes, and then as many ballots with gaps. */
static void ballots_of_every_shape_scan_rightly(void **state) {
    enum { MOST = 128 };
    static uint32_t ballots[2 * MOST][4], expected[2 * MOST * MOST][2];
    memset(ballots, 0, sizeof ballots);
    memset(expected, 0, sizeof expected);
    uint32_t lanes = *(uint32_t *)*state, groups = 2 * lanes;
    for (uint32_t group = 0; group < groups; group++) {
        uint32_t sum = 0, (*results)[2] = expected + group * lanes;
        for (uint32_t lane = 0; lane < lanes; lane++) {
            bool among_gaps =
                lane == group - lanes || pfx_random(group, lane) % (group % 9 + 2) == 0;
            if (group < lanes ? lane > group : !among_gaps)
                continue;
            ballots[group][lane / 32] |= 1U << lane % 32;
            results[lane][0] = sum;
            results[lane][1] = 1;
            sum += lane * lane + 1;
        }
        for (uint32_t lane = 0; lane < lanes; lane++)
            results[lane][1] *= sum;
    }

    pfx_checker checker = {.device = open_watched((pfx_options){0})};
    pfx_given_module plan = {
        "plan",
        pfx_format(&checker.arena, "const MAX_LANES = %uu; const THREADS = 1u; const TEAM = 1u;",
                   lanes),
        .origin = "the plan"};
    pfx_composed composed;
    assert_ok(
        pfx_compose(&checker.arena, &(pfx_sources){playing, &plan, .given_count = 1}, &composed));
    pfx_shader_desc shader = {composed.wgsl, lanes};
    pfx_trial trial = {
        .slots = {[PFX_ROLE_IN] = pfx_input_slot((pfx_footprint){.bytes = 16}, ballots, groups),
                  [PFX_ROLE_OUT] =
                      pfx_output_slot((pfx_footprint){.bytes = 8}, expected, groups * lanes)},
        .count = groups};
    assert_ok(pfx_check_plan(&checker, pfx_shader_primitive(), &shader, &trial.plan));
    assert_ok(pfx_run_trial(&checker, &trial));
    close_checker(&checker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(ballots_of_every_shape_scan_rightly, &(uint32_t){64}),
        cmocka_unit_test_prestate(ballots_of_every_shape_scan_rightly, &(uint32_t){128}),
        cmocka_unit_test_prestate(kernels_validate_and_the_sort_runs, &(uint32_t){64}),
        cmocka_unit_test_prestate(kernels_validate_and_the_sort_runs, &(uint32_t){128}),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
