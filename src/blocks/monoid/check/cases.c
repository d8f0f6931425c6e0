/* Reduce and scan. Compiling is the cost, so each case asks all that it can of one plan. */
#include "blocks/monoid/check/fold.h"
#include "check/references/random.h"
#include "core/base/numbers.h"

/* ---- What to ask of a plan ---- */

/* The options of a job take turns, so that each meets many lengths and the others. */
static pfx_status try_length(pfx_checker *checker, const pfx_fold_spec *spec, pfx_plan *plan,
                             uint64_t count, uint64_t turn) {
    uint64_t choices = pfx_random(count, turn);
    pfx_fold_job job = {
        .count = count,
        .capacity = choices & 1 ? count : pfx_min(count + 77, spec->longest),
        .exact_buffers = choices & 2,
        .with_total = choices & 4,
        .initial_buffer = (choices & 24) == 0,
        .lend_scratch = choices & 32,
        .gpu_count = (choices & 192) == 0,
        .first_index = choices & 256 ? 4000000000U : 0,
    };
    return pfx_try_fold(checker, spec, plan, &job);
}

static pfx_status try_gpu_counts(pfx_checker *checker, const pfx_fold_spec *spec, pfx_plan *plan) {
    uint64_t capacity = spec->longest;
    const uint64_t counts[] = {0, 1, 10, capacity / 2, capacity, capacity + 1, UINT32_MAX};
    for (size_t i = 0; i < PFX_COUNT(counts); i++)
        PFX_TRY(pfx_try_fold(checker, spec, plan,
                             &(pfx_fold_job){.count = counts[i],
                                             .capacity = capacity,
                                             .gpu_count = true,
                                             .with_total = true,
                                             .lend_scratch = i % 2}));
    return pfx_try_fold(checker, spec, plan, &(pfx_fold_job){.count = 1, .gpu_count = true});
}

/* Every short length, and those around each power of two, where tiles and their levels end. */
static pfx_status check_lengths(pfx_checker *checker, const void *fold) {
    const pfx_fold_spec *spec = fold;
    pfx_plan *plan;
    PFX_TRY(pfx_plan_fold(checker, spec, &plan));
    for (uint64_t count = 0; count < 7; count++)
        PFX_TRY(
            pfx_try_fold(checker, spec, plan, &(pfx_fold_job){.count = count, .with_total = true}));
    for (uint64_t power = 8; power < spec->longest; power *= 2) {
        for (uint64_t count = power - 1; count <= power + 1; count++)
            PFX_TRY(try_length(checker, spec, plan, count, spec->kind));
        PFX_TRY(try_length(checker, spec, plan, power - pfx_random(0, power) % (power / 2), 0));
    }
    PFX_TRY(pfx_try_fold(checker, spec, plan,
                         &(pfx_fold_job){.count = spec->longest,
                                         .exact_buffers = true,
                                         .with_total = true,
                                         .initial_buffer = true,
                                         .lend_scratch = true}));
    return try_gpu_counts(checker, spec, plan);
}

static pfx_status check_monoid(pfx_checker *checker, const void *fold) {
    pfx_fold_spec spec = *(const pfx_fold_spec *)fold;
    spec.longest = checker->on_hardware ? 300007 : 3001;
    if (!checker->on_hardware) /* Less to unroll. */
        PFX_TRY(pfx_set_tuning(checker->device, "tile.threads=16,tile.words=4,reduce.groups=16"));
    const uint64_t counts[] = {0, 1, 2, 7, 300, spec.longest};
    pfx_plan *plan;
    PFX_TRY(pfx_plan_fold(checker, &spec, &plan));
    for (size_t i = 0; i < PFX_COUNT(counts); i++)
        PFX_TRY(pfx_try_fold(checker, &spec, plan,
                             &(pfx_fold_job){.count = counts[i],
                                             .with_total = true,
                                             .initial_buffer = counts[i] == 300,
                                             .first_index = counts[i] == 7 ? 1000 : 0}));
    return pfx_try_special_values(checker, &spec, plan);
}

static pfx_status check_longest(pfx_checker *checker, const void *fold) {
    pfx_fold_spec spec = *(const pfx_fold_spec *)fold;
    uint64_t wanted = spec.longest;
    pfx_plan *plan;
    spec.longest = 1;
    PFX_TRY(pfx_plan_fold(checker, &spec, &plan));
    spec.longest = pfx_min(wanted, pfx_plan_recipe(plan)->largest[0]);
    PFX_TRY(pfx_plan_fold(checker, &spec, &plan));
    return pfx_try_fold(checker, &spec, plan,
                        &(pfx_fold_job){.count = spec.longest, .with_total = true});
}

static pfx_status check_host_arrays(pfx_checker *checker, const void *fold) {
    const pfx_fold_spec *spec = fold;
    const uint64_t counts[] = {0, 1, 999, 1000, 1001, spec->longest};
    for (size_t i = 0; i < PFX_COUNT(counts); i++)
        PFX_TRY(pfx_try_host_fold(checker, spec, counts[i]));
    return PFX_SUCCESS;
}

/* ---- The cases ---- */

static void add(pfx_case_list *list, pfx_case check, const char *topic, pfx_fold_spec spec) {
    static const char *const kinds[] = {"reduce", "scan/inclusive", "scan/exclusive"};
    check.features = spec.reference.features;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "%s/%s/%s%s%s%s%s", kinds[spec.kind], spec.reference.name, topic,
                 spec.reverse ? "/reverse" : "", spec.in_place ? "/in-place" : "",
                 spec.packed ? "/packed" : "", spec.with_initial ? "/initial" : "");
}

/* Short cases then reach a GPU's large tile too. */
#define BOTH_TILES "scan.short_count=1024"

static void add_builtin_monoids(pfx_case_list *list) {
    pfx_case check = {.run = check_monoid, .scope = PFX_SCOPE_ONE_DEVICE, .tuning = BOTH_TILES};
    for (pfx_type type = PFX_U32; type <= PFX_F64; type++) {
        for (pfx_op op = 0; pfx_op_name(op); op++) {
            if (!pfx_op_takes(op, type))
                continue;
            pfx_fold_spec spec = {.reference = pfx_builtin_reference(type, op), .kind = PFX_REDUCE};
            add(list, check, "values", spec);
            spec.kind = (type + op) % 2 ? PFX_INCLUSIVE_SCAN : PFX_EXCLUSIVE_SCAN;
            add(list, check, "values", spec);
        }
    }
}

/* Both a reduce and a scan of the given kind. */
static void add_both(pfx_case_list *list, pfx_case check, const char *topic, pfx_fold_spec spec) {
    add(list, check, topic, spec);
    spec.kind = PFX_REDUCE;
    spec.in_place = false;
    add(list, check, topic, spec);
}

#define INCLUSIVE(monoid, ...)                                                                     \
    ((pfx_fold_spec){.reference = (monoid), .kind = PFX_INCLUSIVE_SCAN, __VA_ARGS__})
#define EXCLUSIVE(monoid, ...)                                                                     \
    ((pfx_fold_spec){.reference = (monoid), .kind = PFX_EXCLUSIVE_SCAN, __VA_ARGS__})

/* Subgroups and limits shape all of these. */
static void add_structure(pfx_case_list *list) {
    pfx_reference sum = pfx_builtin_reference(PFX_U32, PFX_ADD);
    pfx_case check = {.run = check_lengths};
    add_both(list, check, "lengths", EXCLUSIVE(sum, .longest = 70001));
    add_both(list, check, "lengths", INCLUSIVE(pfx_matrix_reference, .longest = 9001));

    check.tuning = PFX_TINY_TILES ",reduce.groups=5,look_back.polls=1,look_back.withhold=3";
    add_both(
        list, check, "tiny-tiles",
        EXCLUSIVE(pfx_clashing_reference, .longest = 2100, .in_place = true, .with_initial = true));

    /* 211 tiles, a prime, in rows of 16. */
    check.tuning = PFX_TINY_TILES ",grid.limit=16";
    add(list, check, "small-grid", INCLUSIVE(sum, .longest = 211 * 32, .packed = true));

    check.tuning = "tile.threads=32,tile.words=4,look_back.radix_bits=2,look_back.polls=2,look_"
                   "back.withhold=3";
    add(list, check, "withheld",
        EXCLUSIVE(pfx_matrix_reference, .longest = 4500, .with_initial = true));
}

/* These differ in how elements are loaded and stored. */
static void add_layouts(pfx_case_list *list) {
    pfx_reference half = pfx_builtin_reference(PFX_F16, PFX_ADD);
    pfx_reference least = pfx_builtin_reference(PFX_I64, PFX_ARGMIN);
    pfx_case check = {.run = check_lengths, .scope = PFX_SCOPE_ONE_DEVICE, .tuning = BOTH_TILES};
    add_both(list, check, "lengths", INCLUSIVE(pfx_triple_reference, .longest = 3001));
    add_both(list, check, "lengths", EXCLUSIVE(pfx_padded_reference, .longest = 1100));
    add_both(list, check, "lengths", INCLUSIVE(pfx_wide_reference, .longest = 1100));
    add_both(list, check, "lengths", EXCLUSIVE(pfx_fused_reference, .longest = 3001));
    add_both(list, check, "lengths", INCLUSIVE(half, .longest = 9001, .in_place = true));
    add_both(list, check, "lengths", EXCLUSIVE(half, .longest = 9001, .packed = true));
    add_both(list, check, "lengths",
             INCLUSIVE(pfx_fused_reference, .longest = 3001, .packed = true));
    add_both(list, check, "lengths",
             EXCLUSIVE(pfx_matrix_reference, .longest = 3001, .in_place = true, .packed = true));
    add(list, check, "lengths", INCLUSIVE(least, .longest = 3001, .with_initial = true));

    /* On Vulkan, the small tile's kernel reads a count on the GPU itself. */
    check.tuning = "scan.vulkan_short_items=4";
    add(list, check, "small-tile",
        INCLUSIVE(pfx_builtin_reference(PFX_U32, PFX_ADD), .longest = 1000));

    check.tuning = PFX_TINY_TILES ",grid.limit=16";
    add_both(list, check, "small-grid",
             INCLUSIVE(pfx_clashing_reference, .longest = 211 * 16, .in_place = true));

    check.tuning = PFX_TINY_TILES ",look_back.polls=1,look_back.withhold=1";
    add(list, check, "all-withheld", INCLUSIVE(pfx_fused_reference, .longest = 700));
    check.tuning = PFX_TINY_TILES ",look_back.polls=1,look_back.withhold=3";
    add(list, check, "withheld",
        EXCLUSIVE(half, .longest = 2100, .in_place = true, .packed = true));

    check = (pfx_case){
        .run = check_host_arrays, .scope = PFX_SCOPE_ONE_DEVICE, .tuning = "host.piece=1000"};
    add_both(list, check, "host",
             EXCLUSIVE(pfx_fused_reference, .longest = 5003, .with_initial = true));
    add_both(list, check, "host", INCLUSIVE(half, .longest = 5003, .in_place = true));
}

static void add_reverse(pfx_case_list *list) {
    pfx_reference floats = pfx_builtin_reference(PFX_F32, PFX_ADD);
    pfx_case check = {.run = check_lengths, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "lengths",
        INCLUSIVE(floats, .longest = 9001, .reverse = true, .in_place = true));
    check.tuning = PFX_TINY_TILES ",look_back.polls=1,look_back.withhold=3";
    add(list, check, "withheld", EXCLUSIVE(pfx_fused_reference, .longest = 700, .reverse = true));
    check = (pfx_case){.run = check_lengths, .scope = PFX_SCOPE_HARDWARE, .tuning = BOTH_TILES};
    add(list, check, "lengths",
        INCLUSIVE(pfx_builtin_reference(PFX_F16, PFX_ADD), .longest = 90001, .reverse = true,
                  .packed = true));
    check.run = check_longest;
    add(list, check, "longest",
        EXCLUSIVE(pfx_matrix_reference, .longest = 4000037, .reverse = true));
}

static void add_long(pfx_case_list *list) {
    pfx_reference sum = pfx_builtin_reference(PFX_U32, PFX_ADD);
    pfx_reference greatest = pfx_builtin_reference(PFX_F32, PFX_ARGMAX);
    pfx_case check = {.run = check_lengths, .scope = PFX_SCOPE_HARDWARE};
    add_both(list, check, "long-lengths", INCLUSIVE(sum, .longest = (1 << 23) + 5));
    add_both(list, check, "lengths", EXCLUSIVE(pfx_widest_reference, .longest = 20011));

    check.run = check_longest;
    add_both(list, check, "longest", EXCLUSIVE(sum, .longest = (1 << 27) + 3));
    add_both(list, check, "longest", INCLUSIVE(pfx_matrix_reference, .longest = (1 << 24) + 1));
    add_both(list, check, "longest", INCLUSIVE(greatest, .longest = 20000003));
    add_both(
        list, check, "longest",
        INCLUSIVE(pfx_triple_reference, .longest = 10000019, .in_place = true, .packed = true));

    check.tuning = "look_back.withhold=97";
    add(list, check, "withheld-long", EXCLUSIVE(pfx_matrix_reference, .longest = 4000037));

    /* In place, helpers race with owners who overwrite their input. */
    check.tuning = "look_back.polls=1,look_back.withhold=97";
    add(list, check, "impatient",
        EXCLUSIVE(pfx_matrix_reference, .longest = 4000037, .in_place = true));
    add(list, check, "impatient",
        INCLUSIVE(pfx_widest_reference, .longest = 20011, .in_place = true));
    check.tuning = "look_back.polls=1";
    add(list, check, "impatient", INCLUSIVE(sum, .longest = 20000003, .in_place = true));
    check.tuning = "look_back.withhold=97,device.fences=0";
    add(list, check, "no-fences", INCLUSIVE(sum, .longest = 4000037, .in_place = true));

    check = (pfx_case){.run = check_host_arrays, .scope = PFX_SCOPE_HARDWARE};
    add_both(list, check, "host-long", EXCLUSIVE(sum, .longest = 50000017));
}

void pfx_add_fold_cases(pfx_case_list *list) {
    add_structure(list);
    add_layouts(list);
    add_reverse(list);
    add_builtin_monoids(list);
    add_long(list);
}
