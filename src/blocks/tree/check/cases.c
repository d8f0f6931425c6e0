/* Match, scan down, clip boxes and fold up. Each case asks all that it can of one plan. */
#include "blocks/tree/check/tree.h"
#include "check/references/random.h"
#include "core/base/numbers.h"
#include "core/plan/program.h"

#include <math.h>

/* A radix of 4 over 16 threads, so that short streams reach every level. */
#define TINY_TILES "tree.threads=16,tree.words=4,tree.radix=4"

/* ---- Lengths and shapes ---- */

/* The options of a job take turns, so that each meets many lengths and the others. */
static pfx_status try_stream(pfx_checker *checker, const pfx_tree_spec *spec, pfx_plan *plan,
                             uint64_t count, pfx_stream stream) {
    uint64_t choices = pfx_random(count, stream);
    bool takes_initial = spec->kind == PFX_SCAN_DOWN || spec->kind == PFX_CLIP;
    pfx_tree_job job = {
        .count = count,
        .stream = stream,
        .capacity = choices & 1 ? count : pfx_min(count + 77, spec->longest),
        .exact_buffers = choices & 2,
        .bare = (choices & 12) == 0,
        .initial_buffer = takes_initial && (choices & 48) == 0,
        .lend_scratch = (choices & 192) == 0,
        .gpu_count = (choices & 768) == 0,
        .first_index = choices & 1024 ? 4000000000U : 0,
    };
    return pfx_try_tree(checker, spec, plan, &job);
}

static pfx_status try_gpu_counts(pfx_checker *checker, const pfx_tree_spec *spec, pfx_plan *plan) {
    uint64_t capacity = spec->longest;
    const uint64_t counts[] = {0, 1, 10, capacity / 3, capacity, capacity + 1};
    for (size_t i = 0; i < PFX_COUNT(counts); i++)
        PFX_TRY(pfx_try_tree(checker, spec, plan,
                             &(pfx_tree_job){.count = counts[i],
                                             .stream = PFX_STREAM_RAMPS,
                                             .capacity = capacity,
                                             .gpu_count = true,
                                             .lend_scratch = i % 2}));
    return PFX_SUCCESS;
}

/* Every shape at the longest, and the shapes in turn around each power of two and in between. */
static pfx_status check_streams(pfx_checker *checker, const void *tree) {
    const pfx_tree_spec *spec = tree;
    pfx_plan *plan;
    PFX_TRY(pfx_plan_tree_spec(checker, spec, &plan));
    unsigned turn = 0;
    for (uint64_t power = 1; power < spec->longest; power *= 2) {
        const uint64_t counts[] = {power - 1, power, power + 1,
                                   power - pfx_random(0, power) % (power / 2 + 1)};
        for (size_t i = 0; i < PFX_COUNT(counts); i++)
            PFX_TRY(try_stream(checker, spec, plan, counts[i], turn++ % PFX_STREAM_END));
    }
    for (pfx_stream stream = 0; stream < PFX_STREAM_END; stream++)
        PFX_TRY(try_stream(checker, spec, plan, spec->longest, stream));
    return try_gpu_counts(checker, spec, plan);
}

/* A level is added where the count passes what the levels so far can serve. */
static pfx_status check_levels(pfx_checker *checker, const void *tree) {
    const pfx_tree_spec *spec = tree;
    pfx_plan *plan;
    PFX_TRY(check_streams(checker, spec));
    PFX_TRY(pfx_plan_tree_spec(checker, spec, &plan));
    const pfx_program *program = pfx_program_of(pfx_plan_recipe(plan));
    size_t levels = 0;
    for (const pfx_step *step = program->steps; step; step = step->next) {
        uint32_t from = step->grid.from_count;
        levels += from > 0;
        for (uint32_t count = from - 1; from > 0 && count <= from; count++) {
            PFX_TRY(try_stream(checker, spec, plan, count, PFX_STREAM_NESTED));
            PFX_TRY(try_stream(checker, spec, plan, count, PFX_STREAM_RAMPS));
        }
    }
    return levels >= 2 ? PFX_SUCCESS
                       : pfx_fail(PFX_ERROR_DRIVER, "the case reaches only %zu levels", levels);
}

static pfx_status check_longest(pfx_checker *checker, const void *tree) {
    pfx_tree_spec spec = *(const pfx_tree_spec *)tree;
    uint64_t wanted = spec.longest;
    pfx_plan *plan;
    spec.longest = 1;
    PFX_TRY(pfx_plan_tree_spec(checker, &spec, &plan));
    spec.longest = pfx_min(wanted, pfx_plan_recipe(plan)->largest[0]);
    PFX_TRY(pfx_plan_tree_spec(checker, &spec, &plan));
    PFX_TRY(try_stream(checker, &spec, plan, spec.longest, PFX_STREAM_RAMPS));
    return try_stream(checker, &spec, plan, spec.longest, PFX_STREAM_STAIRS);
}

/* Calls on host arrays plan anew for each longer count, and need no kernel that a plan lacks. */
static pfx_status check_host_arrays(pfx_checker *checker, const void *tree) {
    const pfx_tree_spec *spec = tree;
    PFX_TRY(pfx_plan_tree_spec(checker, spec, &(pfx_plan *){NULL}));
    uint64_t compiled = pfx_pipelines_compiled(checker->device);
    for (uint64_t count = 0; count <= spec->longest; count += count / 2 + 1) {
        pfx_tree_job job = {
            .count = count, .stream = PFX_STREAM_RAMPS, .bare = count % 2, .on_host = true};
        PFX_TRY(pfx_try_tree(checker, spec, NULL, &job));
        if (pfx_pipelines_compiled(checker->device) != compiled)
            return pfx_fail(PFX_ERROR_DRIVER, "a count of %zu was compiled for", (size_t)count);
    }
    return PFX_SUCCESS;
}

/* ---- Clip boxes ---- */

typedef struct box {
    float x0, y0, x1, y1;
} box;

/* A small box, inside which larger ones nest to `depth` again and again. */
static pfx_status try_deep_clips(pfx_checker *checker, const pfx_tree_spec *spec, pfx_plan *plan,
                                 size_t count, size_t depth) {
    uint8_t *events = pfx_arena_alloc(&checker->arena, count);
    box *boxes = pfx_arena_alloc(&checker->arena, count * sizeof *boxes);
    if (!events || !boxes)
        return PFX_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        events[i] = i == 0 || (i - 1) / (depth - 1) % 2 == 0 ? PFX_OPEN : PFX_CLOSE;
        boxes[i] = i ? (box){-1e10F, (float)(i % 1009) / 100, 1e10F, 1e10F} : (box){1, 2, 30, 40};
    }
    pfx_tree_job job = {.count = count, .events = events, .in = boxes};
    return pfx_during(pfx_try_tree(checker, spec, plan, &job), "depth %zu", depth);
}

/* Each pair is a box inside a box: disjoint, touching, inverted, unbounded, tiny, or with NaNs. */
static pfx_status try_odd_boxes(pfx_checker *checker, const pfx_tree_spec *spec, pfx_plan *plan) {
    const box all = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    const box pairs[][2] = {
        {{0, 0, 10.2F, 10}, {10.4F, 0, 20, 10}},
        {{0, 0, 5, 5}, {5, 0, 9, 5}},
        {{9, 9, 1, 1}, all},
        {all, {-3e38F, 2e9F, INFINITY, 3e38F}},
        {{-0.0F, -1e-44F, 1e-44F, 0}, {0, -1, 1, -0.0F}},
        {{NAN, 0, 5, 5}, all},
        {all, {0, 0, 5, -NAN}},
        {all, {-NAN, 0, NAN, 5}},
    };
    static const uint8_t events[] = {PFX_OPEN, PFX_OPEN, PFX_CLOSE, PFX_CLOSE};
    for (size_t i = 0; i < PFX_COUNT(pairs); i++) {
        const box boxes[PFX_COUNT(events)] = {pairs[i][0], pairs[i][1]};
        pfx_tree_job job = {.count = PFX_COUNT(events), .events = events, .in = boxes};
        PFX_TRY(pfx_during(pfx_try_tree(checker, spec, plan, &job), "pair %zu", i));
    }
    return PFX_SUCCESS;
}

static pfx_status check_clips(pfx_checker *checker, const void *tree) {
    const pfx_tree_spec *spec = tree;
    pfx_plan *plan;
    PFX_TRY(pfx_plan_tree_spec(checker, spec, &plan));
    const size_t counts[] = {65794, spec->longest};
    for (size_t i = 0; i < PFX_COUNT(counts); i++) {
        const size_t depths[] = {300, 385, 600, counts[i] / 2};
        for (size_t j = 0; j < PFX_COUNT(depths); j++)
            PFX_TRY(try_deep_clips(checker, spec, plan, counts[i], depths[j]));
    }
    return try_odd_boxes(checker, spec, plan);
}

/* ---- Floats that round ---- */

static pfx_status check_repeats(pfx_checker *checker, const void *tree) {
    enum { RUNS = 100 };
    const pfx_tree_spec *spec = tree;
    size_t count = spec->longest;
    uint8_t *events = pfx_arena_alloc(&checker->arena, count);
    float *in = pfx_arena_alloc(&checker->arena, 3 * count * sizeof *in);
    if (!events || !in)
        return PFX_NO_MEMORY;
    float *out = in + count, *expected = out + count;
    pfx_generate_stream(PFX_STREAM_WALK, 3, count, events);
    for (size_t i = 0; i < count; i++)
        in[i] = (float)(pfx_random(7, i) >> 40) * 0x1p-24F;

    pfx_trial trial = {
        .slots = {[PFX_ROLE_EVENTS] = pfx_input_slot((pfx_footprint){.bytes = 1}, events, count),
                  [PFX_ROLE_IN] = pfx_input_slot(spec->reference.in, in, count),
                  [PFX_ROLE_OUT] = {.shape = spec->reference.out,
                                    .capacity = count,
                                    .received = out}},
        .count = count,
    };
    PFX_TRY(pfx_plan_tree_spec(checker, spec, &trial.plan));
    PFX_TRY(pfx_run_trial(checker, &trial));

    /* The reference rounds too, and in another order. */
    pfx_reference_tree reference = {.events = events, .count = count, .in = in, .out = expected};
    PFX_TRY((spec->kind == PFX_FOLD_UP ? pfx_reference_fold_up
                                       : pfx_reference_scan_down)(&spec->reference, &reference));
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(out[i] - expected[i]) <= 1e-5F * expected[i]))
            return pfx_fail(PFX_ERROR_DRIVER, "out[%zu] is %.9g and should be near %.9g", i, out[i],
                            expected[i]);

    trial.slots[PFX_ROLE_OUT] = pfx_output_slot(spec->reference.out, out, count);
    for (int run = 2; run <= RUNS; run++)
        PFX_TRY(pfx_during(pfx_run_trial(checker, &trial), "run %d differs from the first", run));
    return PFX_SUCCESS;
}

/* ---- The cases ---- */

static void add(pfx_case_list *list, pfx_case check, const char *topic, pfx_tree_spec spec) {
    static const char *const kinds[] = {"match", "scan-down/", "clip/", "fold-up/"};
    static const char *const forms[] = {"words", "bytes", "text", "records"};
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "%s%s/%s/%s%s%s%s", kinds[spec.kind], spec.reference.name,
                 forms[spec.form], topic, spec.exclusive ? "/exclusive" : "",
                 spec.packed ? "/packed" : "", spec.with_initial ? "/initial" : "");
}

#define MATCH(events, ...)                                                                         \
    ((pfx_tree_spec){.kind = PFX_MATCH, .form = PFX_FORM_##events, __VA_ARGS__})
#define TREE(primitive, monoid, events, ...)                                                       \
    ((pfx_tree_spec){                                                                              \
        .kind = PFX_##primitive, .reference = (monoid), .form = PFX_FORM_##events, __VA_ARGS__})

/* Subgroups and limits shape all of these. */
static void add_structure(pfx_case_list *list) {
    pfx_case check = {.run = check_streams};
    add(list, check, "streams", MATCH(WORDS, .longest = 70001));
    add(list, check, "streams", TREE(SCAN_DOWN, pfx_matrix_reference, BYTES, .longest = 20011));
    add(list, check, "streams", TREE(FOLD_UP, pfx_matrix_reference, WORDS, .longest = 20011));
}

static void add_levels(pfx_case_list *list) {
    /* 211 tiles, a prime, in rows of 16. */
    pfx_case check = {
        .run = check_levels, .scope = PFX_SCOPE_ONE_DEVICE, .tuning = TINY_TILES ",grid.limit=16"};
    add(list, check, "small-grid", MATCH(TEXT, .longest = 211 * 64, .packed = true));

    check.tuning = TINY_TILES;
    add(list, check, "tiny-tiles",
        TREE(SCAN_DOWN, pfx_clashing_reference, TEXT, .longest = 20011, .with_initial = true));
    add(list, check, "tiny-tiles", TREE(FOLD_UP, pfx_triple_reference, BYTES, .longest = 10007));

    /* As on a GPU, where a run fills its masks. */
    check.run = check_streams;
    check.tuning = "tree.threads=128,tree.words=32,tree.radix=128";
    add(list, check, "large-tiles", MATCH(BYTES, .longest = 20011));
}

/* These differ in how elements are loaded and stored. */
static void add_layouts(pfx_case_list *list) {
    pfx_reference half = pfx_builtin_reference(PFX_F16, PFX_ADD);
    pfx_case check = {.run = check_streams, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "streams",
        TREE(SCAN_DOWN, pfx_fused_reference, RECORDS, .longest = 3001, .exclusive = true));
    add(list, check, "streams",
        TREE(FOLD_UP, pfx_fused_reference, WORDS, .longest = 3001, .packed = true));
    add(list, check, "streams", TREE(SCAN_DOWN, half, TEXT, .longest = 5003, .packed = true));
    add(list, check, "streams", TREE(FOLD_UP, pfx_wide_reference, BYTES, .longest = 1100));
    add(list, check, "streams",
        TREE(CLIP, pfx_clip_reference(PFX_I32), TEXT, .longest = 5003, .with_initial = true,
             .packed = true));

    check.run = check_clips;
    add(list, check, "hazards", TREE(CLIP, pfx_clip_reference(PFX_F32), WORDS, .longest = 131072));

    check.run = check_repeats;
    pfx_reference sum = pfx_builtin_reference(PFX_F32, PFX_ADD);
    add(list, check, "rounding", TREE(SCAN_DOWN, sum, BYTES, .longest = 10007));
    add(list, check, "rounding", TREE(FOLD_UP, sum, BYTES, .longest = 10007));

    check.run = check_host_arrays;
    check.tuning = "host.piece=1000";
    add(list, check, "host", MATCH(WORDS, .longest = 99999));
    add(list, check, "host",
        TREE(SCAN_DOWN, pfx_matrix_reference, BYTES, .longest = 30000, .with_initial = true));
    add(list, check, "host", TREE(CLIP, pfx_clip_reference(PFX_F32), WORDS, .longest = 30000));
    add(list, check, "host", TREE(FOLD_UP, pfx_matrix_reference, WORDS, .longest = 30000));
}

static void add_long(pfx_case_list *list) {
    pfx_case check = {.run = check_longest, .scope = PFX_SCOPE_HARDWARE};
    add(list, check, "longest", MATCH(BYTES, .longest = 20000003));
    add(list, check, "longest", TREE(SCAN_DOWN, pfx_matrix_reference, BYTES, .longest = 5000011));
    add(list, check, "longest", TREE(FOLD_UP, pfx_matrix_reference, WORDS, .longest = 5000011));

    check.run = check_streams;
    add(list, check, "streams", TREE(SCAN_DOWN, pfx_widest_reference, BYTES, .longest = 20011));
    add(list, check, "streams", TREE(FOLD_UP, pfx_widest_reference, BYTES, .longest = 20011));
    pfx_reference narrowed = pfx_typed_reference((pfx_monoid_desc){.out_type = PFX_U8});
    pfx_reference bytes = pfx_builtin_reference(PFX_I8, PFX_MAX);
    add(list, check, "streams", TREE(FOLD_UP, narrowed, WORDS, .longest = 20011));
    add(list, check, "streams", TREE(FOLD_UP, bytes, BYTES, .longest = 20011, .packed = true));
    add(list, check, "streams", TREE(SCAN_DOWN, bytes, BYTES, .longest = 20011, .packed = true));
}

void pfx_add_tree_cases(pfx_case_list *list) {
    add_structure(list);
    add_levels(list);
    add_layouts(list);
    add_long(list);
}
