#include "check/cases/pattern.h"

#include "check/references/random.h"
#include "core/base/numbers.h"
#include "runtime/executor.h"
#include "runtime/host/host.h"

#include <string.h>

enum { THREADS = 128, GROUP_WORDS = 16 * THREADS, MOST_GROUPS = 8192 };

const pfx_pattern *pfx_next_pattern(const pfx_pattern *pattern) {
    static const pfx_pattern *const lists[] = {
#define X(name, desc) pfx_##name##_patterns,
#include "primitives.inc"
#undef X
        NULL};
    if (!pattern)
        return lists[0];
    if (pattern[1].name)
        return pattern + 1;
    size_t list = 0;
    while (lists[list] && lists[list]->primitive != pattern->primitive)
        list++;
    return lists[list] ? lists[list + 1] : NULL;
}

/* ---- Kernels ---- */

typedef struct round {
    uint32_t count, period, salt;
} round;

typedef struct state {
    round now;
    uint32_t started;                 /* Rounds of this submission. */
    uint32_t judged;                  /* Arrays. */
    uint32_t wrong;                   /* Words. */
    uint32_t round, role, index, got; /* Of one wrong word. */
} state;

static const char declarations[] =
    "struct Round { count: u32, period: u32, salt: u32 }\n"
    "struct State { now: Round, started: u32, judged: u32, wrong: u32 }\n"
    "struct Verdict {\n"
    "    now: Round, started: u32, judged: u32, wrong: atomic<u32>, example: array<u32, 4>\n"
    "}\n"
    "var<private> n: u32;\n"
    "var<private> p: u32;\n"
    "var<private> salt: u32;\n"
    "fn h(i: u32) -> u32 { let x = (i + salt) * 0x9e3779b1u; return x ^ (x >> 15u); }\n"
    "fn rise(i: u32) -> u32 { return h(i + 1u) - h(i); }\n"
    "fn periods() -> u32 { return (n + p - 1u) / p; }\n"
    "fn boundary(j: u32) -> u32 { return select(n, j * p, j < periods()); }\n";

static const char start_round[] =
    "@group(0) @binding(0) var<storage> script: array<Round>;\n"
    "@group(0) @binding(1) var<storage, read_write> state: State;\n"
    "@compute @workgroup_size(1)\n"
    "fn main() { state.now = script[state.started]; state.started++; }\n";

static const char make_words[] =
    "@group(0) @binding(0) var<storage> state: State;\n"
    "@group(0) @binding(1) var<storage, read_write> words: array<u32>;\n"
    "fn visit(i: u32) { words[i] = wanted(i); }\n";

/* Naga 27 evaluates both sides of &&, so the atomic cannot stand behind one. */
static const char judge_words[] =
    "@group(0) @binding(0) var<storage> words: array<u32>;\n"
    "@group(0) @binding(1) var<storage, read_write> state: Verdict;\n"
    "fn visit(i: u32) {\n"
    "    if i == 0u { state.judged++; }\n"
    "    if words[i] == wanted(i) { return; }\n"
    "    if atomicAdd(&state.wrong, 1u) == 0u {\n"
    "        state.example = array(state.started - 1u, ROLE, i, words[i]);\n"
    "    }\n"
    "}\n";

/* The length is a constant, since arrayLength gives 0 on NVIDIA for the largest bindings. */
static const char *array_kernel(pfx_arena *arena, const char *visit, const char *helpers,
                                pfx_pattern_array array, uint32_t length) {
    return pfx_format(
        arena,
        "%s%s%s"
        "const ROLE = %du;\n"
        "fn wanted(i: u32) -> u32 { if i < %s { return %s; } return 0xffc00000u | h(i); }\n"
        "@compute @workgroup_size(%d) fn main(\n"
        "    @builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u\n"
        ") {\n"
        "    n = state.now.count; p = state.now.period; salt = state.now.salt;\n"
        "    for (var i = id.x; i < %uu; i += groups.x * %du) { visit(i); }\n"
        "}\n",
        declarations, visit, helpers ? helpers : "", array.role, array.words, array.word, THREADS,
        length, THREADS);
}

/* ---- Building ---- */

void pfx_describe_pattern(const pfx_pattern *pattern, uint64_t capacity, void *desc) {
    memcpy(desc, pattern->desc, pattern->primitive->desc_size);
    const pfx_option *field = pfx_find_option(pattern->primitive, "capacity");
    if (field)
        memcpy((char *)desc + field->offset, &capacity, sizeof capacity);
}

pfx_status pfx_plan_pattern(pfx_checker *checker, const pfx_pattern *pattern, uint64_t capacity,
                            pfx_plan **plan) {
    void *desc = pfx_arena_alloc(&checker->arena, pattern->primitive->desc_size);
    if (!desc)
        return PFX_NO_MEMORY;
    pfx_describe_pattern(pattern, capacity, desc);
    return pfx_check_plan(checker, pattern->primitive, desc, plan);
}

static pfx_status add_job(pfx_rig *rig, pfx_shader_desc shader, pfx_buffers buffers,
                          uint64_t words) {
    if (rig->checker->arena.failed)
        return PFX_NO_MEMORY;
    pfx_plan *plan;
    PFX_TRY(pfx_check_plan(rig->checker, pfx_shader_primitive(), &shader, &plan));
    struct pfx_rig_job *added = &rig->jobs[rig->job_count++];
    added->groups = pfx_min(pfx_divide_up(words, GROUP_WORDS),
                            pfx_min(MOST_GROUPS, plan->recipe->capacities[0]));
    return pfx_bind(plan, &buffers, &added->job);
}

static pfx_status add_array_jobs(pfx_rig *rig, const pfx_pattern *pattern, const pfx_recipe *recipe,
                                 bool judging) {
    static const pfx_pattern_array poison = {.words = "0u", .word = "0u"};
    pfx_arena *arena = &rig->checker->arena;
    for (size_t i = 0; i < PFX_PATTERN_ARRAYS && pattern->arrays[i].role; i++) {
        pfx_pattern_array array = pattern->arrays[i];
        bool is_output = recipe->ports[array.role].written;
        if (judging && !is_output)
            continue;
        pfx_range words = rig->arrays[i]->range, shared = rig->state->range;
        const char *wgsl = is_output && !judging
                               ? array_kernel(arena, make_words, NULL, poison, words.size / 4)
                               : array_kernel(arena, judging ? judge_words : make_words,
                                              pattern->helpers, array, words.size / 4);
        PFX_TRY(
            add_job(rig, (pfx_shader_desc){wgsl, THREADS},
                    (pfx_buffers){.in = judging ? words : shared, .out = judging ? shared : words},
                    words.size / 4));
    }
    return PFX_SUCCESS;
}

pfx_status pfx_build_rig(pfx_checker *checker, const pfx_pattern *pattern, uint64_t capacity,
                         pfx_rig *rig) {
    *rig = (pfx_rig){.checker = checker, .capacity = capacity};
    pfx_device *device = checker->device;
    pfx_plan *plan;
    PFX_TRY(pfx_plan_pattern(checker, pattern, capacity, &plan));
    PFX_TRY(pfx_create_buffer(device, PFX_ROUNDS_AT_ONCE * sizeof(round), &rig->script));
    PFX_TRY(pfx_create_buffer(device, sizeof(state), &rig->state));

    pfx_buffers buffers = {0};
    for (size_t i = 0; i < PFX_PATTERN_ARRAYS && pattern->arrays[i].role; i++) {
        pfx_role role = pattern->arrays[i].role;
        uint64_t bytes =
            pfx_port_bytes(&plan->recipe->ports[role],
                           (uint64_t[PFX_MAX_EXTENTS]){capacity, plan->recipe->capacities[1]});
        PFX_TRY(pfx_create_buffer(device, bytes, &rig->arrays[i]));
        *pfx_role_range(&buffers, role) = rig->arrays[i]->range;
    }
    PFX_TRY(pfx_bind(plan, &buffers, &rig->counted_on_host));
    buffers.count_in = pfx_slice(rig->state->range, offsetof(state, now.count), 4);
    PFX_TRY(pfx_bind(plan, &buffers, &rig->counted_on_gpu));

    const char *start = pfx_format(&checker->arena, "%s%s", declarations, start_round);
    PFX_TRY(add_job(rig, (pfx_shader_desc){start, 1},
                    (pfx_buffers){.in = rig->script->range, .out = rig->state->range}, 1));
    PFX_TRY(add_array_jobs(rig, pattern, plan->recipe, false));
    rig->making_jobs = rig->job_count;
    return add_array_jobs(rig, pattern, plan->recipe, true);
}

void pfx_release_rig(pfx_rig *rig) {
    pfx_destroy_job(rig->counted_on_host);
    pfx_destroy_job(rig->counted_on_gpu);
    for (size_t i = 0; i < rig->job_count; i++)
        pfx_destroy_job(rig->jobs[i].job);
    for (size_t i = 0; i < PFX_PATTERN_ARRAYS; i++)
        pfx_destroy_buffer(rig->arrays[i]);
    pfx_destroy_buffer(rig->script);
    pfx_destroy_buffer(rig->state);
}

/* ---- Running ---- */

/* Most counts are long. Periods come at every scale. */
static round draw_round(const pfx_rig *rig, uint32_t number) {
    uint32_t capacity = rig->capacity, scales = pfx_log2(capacity) + 2;
    uint64_t shift = number % 3 ? 0 : pfx_random(1, number) % scales;
    round drawn = {
        .count = pfx_random(2, number) % (capacity + 1) >> shift,
        .period = 1 + (pfx_random(3, number) % capacity >> pfx_random(4, number) % scales),
        .salt = pfx_random(5, number),
    };
    return number < 2 ? (round){capacity, number ? capacity / 3 + 1 : 3, drawn.salt} : drawn;
}

static size_t add_steps(const pfx_rig *rig, uint32_t count, pfx_queue_step *steps) {
    size_t added = 0;
    for (uint32_t i = 0; i < rig->job_count; i++) {
        if (i == rig->making_jobs)
            steps[added++] = rig->rounds % 2
                                 ? (pfx_queue_step){PFX_STEP_EXECUTE, .job = rig->counted_on_gpu,
                                                    .count = rig->capacity}
                                 : (pfx_queue_step){PFX_STEP_EXECUTE, .job = rig->counted_on_host,
                                                    .count = count};
        steps[added++] = (pfx_queue_step){PFX_STEP_EXECUTE, .job = rig->jobs[i].job,
                                          .count = rig->jobs[i].groups};
    }
    return added;
}

static pfx_status submit_rounds(pfx_rig *rig, uint32_t rounds) {
    pfx_device *device = rig->checker->device;
    round script[PFX_ROUNDS_AT_ONCE] = {0};
    pfx_queue_step steps[PFX_ROUNDS_AT_ONCE * (PFX_COUNT(rig->jobs) + 1)];
    uint32_t first = rig->rounds;
    size_t step_count = 0;
    for (uint32_t i = 0; i < rounds; i++, rig->rounds++) {
        script[i] = draw_round(rig, rig->rounds);
        step_count += add_steps(rig, script[i].count, steps + step_count);
    }

    state seen = {0};
    PFX_TRY(pfx_upload(device, rig->script->range, script));
    PFX_TRY(pfx_upload(device, rig->state->range, &seen));
    PFX_TRY(device->executor->submit(device, steps, step_count));
    PFX_TRY(device->executor->finish(device));
    PFX_TRY(pfx_download(device, &seen, rig->state->range));
    if (seen.judged != rounds * (rig->job_count - rig->making_jobs))
        return pfx_fail(PFX_ERROR_DRIVER, "%u rounds judged %u arrays", rounds, seen.judged);
    if (seen.wrong) {
        round failed = draw_round(rig, first + seen.round);
        return pfx_fail(PFX_ERROR_DRIVER,
                        "%u words are wrong: in round %u, of %u elements with period %u, word %u "
                        "of %s is %#x",
                        seen.wrong, first + seen.round, failed.count, failed.period, seen.index,
                        pfx_role_name(seen.role), seen.got);
    }
    return PFX_SUCCESS;
}

pfx_status pfx_run_rounds(pfx_rig *rig, uint32_t rounds) {
    for (uint32_t done = 0; done < rounds; done += PFX_ROUNDS_AT_ONCE)
        PFX_TRY(submit_rounds(rig, pfx_min(rounds - done, PFX_ROUNDS_AT_ONCE)));
    return PFX_SUCCESS;
}
