#include "check/cases/random.h"
#include "check/references/random.h"
#include "core/base/numbers.h"
#include "core/wgsl/types.h"
#include "primitives/histogram/check/reference.h"
#include "primitives/histogram/check/values.h"
#include "runtime/internal.h"

#include <string.h>

static const pfx_footprint word = {.bytes = 4};

typedef enum method { NUMBERS, EVEN, GIVEN, FUNCTION, METHODS } method;
enum { WEIGHTS = 1, ROWS = 2, PACKED = 4, VARIANTS = 8 };

typedef struct histogram_spec {
    pfx_marked_spec marked;
    method method;
    pfx_type type;
    uint32_t variant;
    uint32_t more_bins; /* Than are chosen. */
} histogram_spec;

/* A third of its results are outside. */
enum { POINT_BYTES = 12 };
static const char point_wgsl[] = "struct Point { x: u32, y: u32, z: u32 }\n"
                                 "@group(0) @binding(0) var<uniform> cells: u32;\n"
                                 "fn bin(point: Point, index: u32) -> u32 {\n"
                                 "    return (point.x ^ (point.z + index % 2u)) % cells;\n"
                                 "}\n";

static pfx_histogram_desc describe(const histogram_spec *spec) {
    return (pfx_histogram_desc){.type = spec->type,
                                .bins = 1,
                                .high = spec->method == EVEN,
                                .given_edges = spec->method == GIVEN,
                                .wgsl = spec->method == FUNCTION ? point_wgsl : NULL,
                                .weights = spec->variant & WEIGHTS,
                                .outer = (spec->variant & ROWS) != 0,
                                .any_offset = spec->marked.packed,
                                .shared_buffer = spec->marked.packed};
}

static pfx_status plan_histogram(pfx_checker *checker, const void *spec, pfx_plan **plan) {
    pfx_histogram_desc desc = describe(spec);
    return pfx_check_plan(checker, &pfx_histogram_declaration, &desc, plan);
}

/* ---- An attempt ---- */

/* The numbers of bins lie around the ends of windows, on software devices and on GPUs. */
static void choose_shape(const pfx_attempt *a, const histogram_spec *spec,
                         pfx_histogram_desc *desc) {
    static const uint32_t bins[] = {1,    2,    3,    10,   255,  256,   500,   1000,
                                    1023, 1024, 2048, 4095, 4096, 12288, 65536, 300007};
    static const uint32_t lengths[] = {1, 2, 3, 7, 16, 100, 1000, 5001};
    enum { MOST_COUNTS = 300007 };
    desc->capacity = a->capacity;
    desc->accumulate = pfx_choose(a, 'a', 3) == 0;
    if (spec->variant & ROWS) {
        desc->length = lengths[pfx_choose(a, 'l', PFX_COUNT(lengths))];
        desc->length = pfx_choose(a, 'h', 4) ? desc->length : a->capacity / 2;
        desc->length += desc->length == 0 && a->capacity > 0;
        desc->outer = a->capacity / pfx_max(desc->length, 1) + 1;
    }
    desc->bins = pfx_min(bins[pfx_choose(a, 'b', PFX_COUNT(bins))],
                         pfx_max(MOST_COUNTS / pfx_max(desc->outer, 1), 1));
    desc->bins += spec->more_bins;
    if (spec->method == EVEN)
        pfx_choose_range(a, desc);
}

/* The reference is slow, so elements are drawn from a pool of values whose bins it has found. */
typedef struct pooled {
    uint64_t stored;
    uint32_t bin;
} pooled;

/* Uniform, all equal, or with a few hot values. */
static uint32_t draw(const pfx_attempt *a, uint32_t pool_size, uint32_t index) {
    uint64_t random = pfx_random(a->seed, index), any = random % pfx_max(pool_size, 1);
    if (a->mean_length == 0)
        return pfx_choose(a, 'v', pool_size);
    if (a->mean_length == 8)
        return any >> (random >> 60);
    return index < pool_size ? index : any;
}

static void fill_values(pfx_attempt *a, const pfx_histogram_desc *desc, const void *edges,
                        pfx_slot *in, uint32_t *bins) {
    uint32_t pool_size = pfx_min(a->count, a->checker->on_hardware ? 12000 : 600);
    size_t bytes = pfx_type_bytes(desc->type);
    pooled *pool = pfx_arena_alloc(&a->arena, pool_size * sizeof *pool);
    char *elements = pfx_new_input(a, bytes, in);
    if (a->arena.failed)
        return;
    for (uint32_t i = 0; i < pool_size; i++) {
        pool[i].stored = pfx_make_binned_value(desc, edges, a->seed, i);
        pool[i].bin = pfx_reference_bin(desc, edges, pool[i].stored);
    }
    for (uint32_t i = 0; i < a->count; i++) {
        pooled drawn = pool[draw(a, pool_size, i)];
        memcpy(elements + i * bytes, &drawn.stored, bytes);
        bins[i] = drawn.bin;
    }
}

static void fill_points(pfx_attempt *a, uint32_t cells, pfx_slot *in, uint32_t *bins) {
    uint32_t(*points)[3] = (void *)pfx_new_input(a, POINT_BYTES, in);
    for (uint32_t i = 0; points && i < a->count; i++) {
        for (uint32_t k = 0; k < 3; k++)
            points[i][k] = (uint32_t)pfx_random(k, draw(a, a->count, i));
        bins[i] = (points[i][0] ^ (points[i][2] + (a->first_index + i) % 2)) % cells;
    }
}

/* Gives the counts that are expected, for the elements to be added to. */
static uint32_t *new_counts(pfx_attempt *a, bool accumulates, size_t length, pfx_slot *slot) {
    uint32_t *before = pfx_arena_alloc(&a->arena, length * sizeof *before);
    uint32_t *after = pfx_arena_alloc(&a->arena, length * sizeof *after);
    *slot = pfx_output_slot(word, after, length);
    if (accumulates && !a->arena.failed) {
        for (size_t i = 0; i < length; i++)
            before[i] = after[i] = (uint32_t)pfx_random(length, i);
        slot->before = before;
        slot->before_count = length;
    }
    return after;
}

static void expect_counts(pfx_attempt *a, const pfx_histogram_desc *desc, const uint32_t *bins,
                          pfx_slot *slots) {
    size_t rows = pfx_max(desc->outer, 1);
    uint32_t *counts = new_counts(a, desc->accumulate, rows * desc->bins, &slots[PFX_ROLE_OUT]);
    uint32_t *outside = new_counts(a, desc->accumulate, rows, &slots[PFX_ROLE_OUTSIDE]);
    uint32_t *weights =
        desc->weights ? (void *)pfx_new_input(a, 4, &slots[PFX_ROLE_VALUES_IN]) : NULL;
    for (uint32_t i = 0; !a->arena.failed && i < a->count; i++) {
        size_t row = desc->length ? i / desc->length : 0;
        uint32_t amount = weights ? weights[i] = (uint32_t)pfx_random(9, i) : 1;
        *(bins[i] < desc->bins ? &counts[row * desc->bins + bins[i]] : &outside[row]) += amount;
    }
    if (pfx_choose(a, 'o', 4) == 0)
        slots[PFX_ROLE_OUTSIDE] = (pfx_slot){0};
}

static pfx_status run_on_gpu(pfx_attempt *a, const histogram_spec *spec,
                             const pfx_histogram_desc *desc, pfx_trial *trial) {
    pfx_plan *first = a->plan, *plan = NULL;
    PFX_TRY(pfx_plan_primitive(a->checker->device, &pfx_histogram_declaration, desc, &plan));
    pfx_status status = pfx_fail(PFX_ERROR_DRIVER, "new bins or rows gave a new kernel");
    a->plan = plan;
    if (memcmp(plan->recipe->kernels, first->recipe->kernels, sizeof first->recipe->kernels) == 0)
        status = pfx_run_attempt(a, &spec->marked, trial);
    a->plan = first;
    pfx_destroy_plan(plan);
    return status;
}

static pfx_status attempt_histogram(pfx_attempt *a, const void *histogram) {
    const histogram_spec *spec = histogram;
    pfx_histogram_desc desc = describe(spec);
    choose_shape(a, spec, &desc);
    pfx_trial trial = {0};
    pfx_slot *slots = trial.slots;
    uint32_t *bins = pfx_arena_alloc(&a->arena, a->count * sizeof *bins);
    const uint32_t cells = desc.bins + desc.bins / 2;
    const void *edges = desc.given_edges ? pfx_make_edges(a, &desc) : NULL;
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    if (edges)
        slots[PFX_ROLE_EDGES] = pfx_input_slot((pfx_footprint){.bytes = pfx_type_bytes(desc.type)},
                                               edges, desc.bins + 1);
    if (desc.wgsl) {
        slots[PFX_ROLE_PARAMS] = pfx_input_slot(word, &cells, 1);
        fill_points(a, cells, &slots[PFX_ROLE_IN], bins);
    } else {
        fill_values(a, &desc, edges, &slots[PFX_ROLE_IN], bins);
    }
    expect_counts(a, &desc, bins, slots);
    return pfx_during(a->plan ? run_on_gpu(a, spec, &desc, &trial)
                              : pfx_attempt_on_host(a, &pfx_histogram_declaration, &desc, &trial),
                      "%u bins from %g to %g, %u rows of %u", desc.bins, desc.low, desc.high,
                      desc.outer, desc.length);
}

/* In a wide window the last two bins share a counter with each other, or with `outside`. With one
 * small workgroup the elements come in order, so its low half wraps while the high one is full. */
static pfx_status check_wraps(pfx_checker *checker, const void *unused) {
    (void)unused;
    enum { BINS = 302, FULL = UINT16_MAX, COUNT = 3 * FULL + 9 };
    uint16_t *in = pfx_arena_alloc(&checker->arena, COUNT * sizeof *in);
    if (!in)
        return PFX_NO_MEMORY;
    for (uint32_t i = 0; i < COUNT; i++)
        in[i] = i < FULL || i > 2 * FULL + 4 ? BINS - 1 : BINS - 2;
    const uint32_t expected[BINS] = {[BINS - 2] = FULL + 5, [BINS - 1] = 2 * FULL + 4};
    const uint32_t outsides[] = {COUNT, expected[BINS - 1], 0};
    for (uint32_t i = 0; i < PFX_COUNT(outsides); i++) {
        pfx_histogram_desc desc = {.type = PFX_U16, .bins = BINS - 2 + i, .capacity = COUNT};
        pfx_trial trial = {.count = COUNT};
        PFX_TRY(pfx_check_plan(checker, &pfx_histogram_declaration, &desc, &trial.plan));
        trial.slots[PFX_ROLE_IN] = pfx_input_slot((pfx_footprint){.bytes = 2}, in, COUNT);
        trial.slots[PFX_ROLE_OUT] = pfx_output_slot(word, expected, desc.bins);
        trial.slots[PFX_ROLE_OUTSIDE] = pfx_output_slot(word, &outsides[i], 1);
        PFX_TRY(pfx_during(pfx_run_trial(checker, &trial), "%u bins", desc.bins));
    }
    return PFX_SUCCESS;
}

/* ---- The cases ---- */

static histogram_spec make_spec(method how, pfx_type type, uint32_t variant, uint32_t longest) {
    return (histogram_spec){{plan_histogram, attempt_histogram, longest, variant & PACKED},
                            how,
                            type,
                            .variant = variant};
}

pfx_status pfx_check_random_histogram(pfx_checker *checker, pfx_dice *dice) {
    method how = pfx_roll(dice, METHODS);
    pfx_type type = how == FUNCTION ? PFX_DEFAULT_TYPE : pfx_roll(dice, PFX_BF16 + 1);
    uint32_t variant = pfx_roll(dice, VARIANTS);
    histogram_spec spec = make_spec(how == NUMBERS && pfx_type_infinity(type) ? EVEN : how, type,
                                    variant, pfx_roll_capacity(dice, checker));
    return pfx_roll_attempts(dice, checker, &spec.marked);
}

static histogram_spec with_more_bins(uint32_t more_bins, histogram_spec spec) {
    spec.more_bins = more_bins;
    return spec;
}

static void add_histogram(pfx_case_list *list, pfx_case check, const char *topic,
                          histogram_spec spec) {
    static const char *const methods[] = {"numbers", "even", "given", "function"};
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "histogram/%s/%s%s%s%s/%s", methods[spec.method],
                 pfx_type_name(spec.type), spec.variant & WEIGHTS ? "/weights" : "",
                 spec.variant & ROWS ? "/rows" : "", spec.variant & PACKED ? "/packed" : "", topic);
}

void pfx_add_histogram_cases(pfx_case_list *list) {
    pfx_case check = {.run = pfx_check_marked_lengths};
    add_histogram(list, check, "lengths", make_spec(EVEN, PFX_F32, 0, 20001));

    check.scope = PFX_SCOPE_ONE_DEVICE;
    add_histogram(list, check, "lengths", make_spec(EVEN, PFX_F64, ROWS, 3001));
    add_histogram(list, check, "lengths", make_spec(EVEN, PFX_I64, 0, 3001));
    add_histogram(list, check, "lengths", make_spec(EVEN, PFX_I8, ROWS | PACKED, 9001));
    add_histogram(list, check, "lengths", make_spec(GIVEN, PFX_F16, PACKED, 3001));
    add_histogram(list, check, "lengths", make_spec(FUNCTION, PFX_U32, WEIGHTS, 9001));
    check.tuning = "histogram.piece=64,histogram.whole=64,histogram.sweep_tiles=1,grid.limit=64";
    add_histogram(list, check, "small-grid", make_spec(NUMBERS, PFX_I32, WEIGHTS | ROWS, 2001));
    check.tuning = "histogram.groups=3,histogram.threads=32";
    add_histogram(list, check, "turns", make_spec(NUMBERS, PFX_U32, 0, 20001));
    check.tuning = "histogram.counters=256,histogram.piece=512,histogram.whole=512,"
                   "partition.reads=1,partition.least=1,partition.groups=3,partition.piece=700";
    add_histogram(list, check, "partition",
                  with_more_bins(512, make_spec(NUMBERS, PFX_U16, 0, 20001)));

    check.run = check_wraps;
    check.tuning =
        "histogram.groups=1,histogram.threads=4,histogram.quads=1,histogram.counters=256";
    pfx_add_case(list, check, "histogram/numbers/u16/wraps");

    check = (pfx_case){.run = pfx_check_marked_on_host, .scope = PFX_SCOPE_ONE_DEVICE};
    add_histogram(list, check, "host", make_spec(EVEN, PFX_F64, ROWS, 5003));
    add_histogram(list, check, "host", make_spec(GIVEN, PFX_U8, WEIGHTS, 5003));

    check = (pfx_case){.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_HARDWARE};
    for (pfx_type type = PFX_U32; pfx_type_name(type); type++)
        for (method how = pfx_type_infinity(type) ? EVEN : NUMBERS; how <= GIVEN; how++)
            add_histogram(list, check, "long",
                          make_spec(how, type, (type + how) % VARIANTS, 140001));
    check.tuning = "partition.least=1";
    add_histogram(list, check, "partition",
                  with_more_bins(100000, make_spec(EVEN, PFX_F16, PACKED, 500009)));
    add_histogram(list, check, "partition",
                  with_more_bins(100000, make_spec(FUNCTION, PFX_U32, 0, 500009)));
    check.tuning = NULL;
    check.run = pfx_check_marked_longest;
    add_histogram(list, check, "longest",
                  with_more_bins(500000, make_spec(NUMBERS, PFX_I64, 0, 5000011)));
    add_histogram(list, check, "longest", make_spec(NUMBERS, PFX_U32, 0, 10000019));
    add_histogram(list, check, "longest", make_spec(EVEN, PFX_F32, ROWS, 10000019));
}
