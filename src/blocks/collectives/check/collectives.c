/* The collectives inside a kernel of the caller's. */
#include "blocks/collectives/check/collectives.h"

#include "check/trial.h"

#include <string.h>

enum { GROUPS = 3 };

/* `$` stands for the prefix. Calls come back to back, since they share workgroup memory. */
static const char kernel[] =
    "struct Report {\n"
    "    before: vec4u, total: vec4u, total_of_befores: vec4u,\n"
    "    lanes_before: vec4u, lanes_total: vec4u,\n"
    "    leader: u32, lane: u32, width: u32,\n"
    "}\n"
    "@group(0) @binding(0) var<storage, read> matrices: array<vec4u>;\n"
    "@group(0) @binding(1) var<storage, read_write> reports: array<Report>;\n"
    "@compute @workgroup_size(SIZE)\n"
    "fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {\n"
    "    $join(local);\n"
    "    let index = group.x * SIZE + local;\n"
    "    let scanned = $workgroup_scan(matrices[index]);\n"
    "    let again = $workgroup_reduce(scanned.before);\n"
    "    let lanes = $subgroup_scan(matrices[index]);\n"
    "    let lane = $subgroup_lane();\n"
    "    // A product of shears adds them up, which tells each lane who has lane 0.\n"
    "    let shear = $subgroup_reduce(vec4u(1, select(0u, local, lane == 0u), 0, 1));\n"
    "    reports[index] = Report(scanned.before, scanned.total, again, lanes.before, lanes.total,\n"
    "                            shear.y, lane, $subgroup_width());\n"
    "}\n";

typedef uint32_t matrix[4];

typedef struct report {
    matrix before, total, total_of_befores, lanes_before, lanes_total;
    uint32_t leader, lane, width, padding;
} report;

static pfx_status plan_kernel(pfx_checker *checker, uint32_t threads, const char *prefix,
                              pfx_plan **plan) {
    char *collectives;
    pfx_collectives_desc desc = {
        .wgsl = pfx_matrix_reference.wgsl, .workgroup_size = threads, .prefix = prefix};
    PFX_TRY(pfx_collectives(checker->device, &desc, &collectives));
    pfx_text text = {.arena = &checker->arena};
    pfx_text_printf(&text, "%s\nconst SIZE = %uu;\n", collectives, threads);
    pfx_free(collectives);
    for (const char *next = kernel; *next; next++) {
        if (*next == '$')
            pfx_text_add(&text, prefix ? prefix : "pfx_");
        else
            pfx_text_append(&text, next, 1);
    }
    if (checker->arena.failed)
        return PFX_NO_MEMORY;
    return pfx_check_plan(checker, pfx_shader_primitive(),
                          &(pfx_shader_desc){pfx_text_string(&text), threads}, plan);
}

static pfx_status expect(const char *what, const matrix actual, const pfx_element *expected) {
    return pfx_compare(what, pfx_matrix_reference.value, actual, expected, 1);
}

static pfx_status judge_in_workgroup(const uint32_t *in, const report *reports, uint32_t threads,
                                     uint32_t judged) {
    const pfx_reference *reference = &pfx_matrix_reference;
    pfx_element running = reference->identity;
    pfx_element of_befores = reference->identity;
    for (size_t i = 0; i < threads; i++) {
        if (i == judged)
            PFX_TRY(expect("before", reports[judged].before, &running));
        reference->combine(reference, &of_befores, &running);
        reference->combine(reference, &running, in + 4 * i);
    }
    PFX_TRY(expect("total", reports[judged].total, &running));
    return expect("a second total", reports[judged].total_of_befores, &of_befores);
}

/* Nothing ties lanes to invocations, so the reports say who shares a subgroup. */
static pfx_status judge_in_subgroup(const uint32_t *in, const report *reports, uint32_t threads,
                                    uint32_t judged) {
    const pfx_reference *reference = &pfx_matrix_reference;
    const report *own = &reports[judged];
    pfx_element running = reference->identity;
    if (own->lane >= own->width || own->width > threads)
        return pfx_fail(PFX_ERROR_DRIVER, "it has lane %u of %u", own->lane, own->width);
    for (uint32_t lane = 0; lane < own->width; lane++) {
        size_t i = 0;
        while (i < threads && (reports[i].leader != own->leader || reports[i].lane != lane))
            i++;
        if (i == threads)
            return pfx_fail(PFX_ERROR_DRIVER, "its subgroup of %u lacks lane %u", own->width, lane);
        if (lane == own->lane)
            PFX_TRY(expect("the subgroup's before", own->lanes_before, &running));
        reference->combine(reference, &running, in + 4 * i);
    }
    return expect("the subgroup's total", own->lanes_total, &running);
}

pfx_status pfx_try_collectives(pfx_checker *checker, pfx_plan *plan, uint32_t threads) {
    size_t count = (size_t)GROUPS * threads;
    uint32_t *in = pfx_arena_alloc(&checker->arena, count * sizeof(matrix));
    report *reports = pfx_arena_alloc(&checker->arena, count * sizeof *reports);
    if (!in || !reports)
        return PFX_NO_MEMORY;
    pfx_reference_generate(&pfx_matrix_reference, threads, 0, count, in);
    pfx_trial trial = {
        .plan = plan,
        .slots = {[PFX_ROLE_IN] = pfx_input_slot(pfx_matrix_reference.in, in, count),
                  [PFX_ROLE_OUT] = {.shape = {.bytes = sizeof *reports},
                                    .capacity = count,
                                    .received = reports}},
        .count = GROUPS,
    };
    PFX_TRY(pfx_run_trial(checker, &trial));

    for (size_t i = 0; i < count; i++) {
        uint32_t local = i % threads;
        size_t first = i - local;
        pfx_status status = judge_in_workgroup(in + 4 * first, reports + first, threads, local);
        if (status.code == PFX_OK)
            status = judge_in_subgroup(in + 4 * first, reports + first, threads, local);
        PFX_TRY(pfx_during(status, "invocation %u", local));
    }
    return PFX_SUCCESS;
}

static pfx_status check_size(pfx_checker *checker, const void *size) {
    uint32_t threads = *(const uint32_t *)size;
    const pfx_limits *limits = &pfx_device_report(checker->device)->granted.limits;
    if (threads == 0)
        threads = limits->workgroup_threads;
    pfx_plan *plan;
    PFX_TRY(plan_kernel(checker, threads, threads % 2 ? "my" : NULL, &plan));
    return pfx_try_collectives(checker, plan, threads);
}

void pfx_add_collective_cases(pfx_case_list *list) {
    static const uint32_t sizes[] = {1, 3, 37, 64, 100};
    pfx_case check = {.run = check_size, .spec_bytes = sizeof *sizes};
    for (size_t i = 0; i < PFX_COUNT(sizes); i++) {
        check.spec = &sizes[i];
        pfx_add_case(list, check, "collectives/%u", sizes[i]);
    }
    check.spec = &(uint32_t){0};
    pfx_add_case(list, check, "collectives/largest");
}
