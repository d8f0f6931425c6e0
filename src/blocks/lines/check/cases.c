/* Reduce and scan along an axis. No shape compiles anything, so each case tries many. */
#include "blocks/lines/check/trial.h"
#include "check/cases/random.h"
#include "check/references/random.h"
#include "core/base/numbers.h"

/* Tiles of a few elements, so that short lines reach every level of teams and of the look-back. */
#define TINY                                                                                       \
    "lines.threads=16,lines.team=2,lines.columns=4,lines.stage_bytes=128,scan.line_words=4,"       \
    "scan.short_length=2,scan.short_row=0,scan.enough_groups=4,reduce.short_length=2,"             \
    "reduce.rounds=1,reduce.part_rounds=1,reduce.enough_groups=4"
#define LATE TINY ",scan.polls=1,look_back.withhold=3"

typedef struct lines_case {
    pfx_lines_spec spec;
    uint32_t most; /* Elements in a shape. A GPU gets a hundred times as many. */
    uint32_t shapes;
} lines_case;

/* The options of a job take turns, so that each meets many shapes and the others. */
static pfx_status try_shape(pfx_checker *checker, const pfx_lines_spec *spec, uint32_t outer,
                            uint32_t length, uint32_t inner) {
    uint64_t choices = pfx_random(outer + spec->kind, (uint64_t)length << 32 | inner);
    uint64_t count = (uint64_t)outer * length * inner;
    pfx_lines_job job = {outer,
                         length,
                         inner,
                         .missing = choices & 3 ? 0 : (choices >> 32) % (count + 1),
                         .initial = (choices >> 16) % 3,
                         .with_total = choices & 4,
                         .gpu_count = (choices & 24) == 0,
                         .lend_scratch = (choices & 96) == 0,
                         .exact_buffers = choices & 128,
                         .pads_only_rows = choices & 256,
                         .first_index = (choices & 1536) == 0 ? 4000000000U : 0};
    return pfx_try_lines(checker, spec, &job);
}

/* From 1 to `most`, with every magnitude as likely, and often just beside a power of two. */
static uint32_t random_size(uint64_t bits, uint32_t most) {
    uint32_t power = 1U << (bits % (pfx_log2(most) + 1));
    uint32_t size = bits & 1 << 16 ? power + (bits >> 32) % power : power + (bits >> 32) % 3 - 1;
    return pfx_min(pfx_max(size, 1), most);
}

static pfx_status check_shapes(pfx_checker *checker, const void *lines) {
    const lines_case *c = lines;
    uint32_t most = c->most * (checker->on_hardware ? 100 : 1);
    const uint32_t fixed[][3] = {{3, 0, 5},        {1, 1, 1},          {1, most, 1},
                                 {1, most / 3, 3}, {1, most / 33, 33}, {most / 2, 2, 1}};
    for (size_t i = 0; i < PFX_COUNT(fixed); i++)
        PFX_TRY(try_shape(checker, &c->spec, fixed[i][0], fixed[i][1], fixed[i][2]));
    for (uint32_t i = 0; i < c->shapes; i++) {
        uint64_t seed = most + c->spec.kind + c->spec.reference.value.bytes;
        uint32_t length = random_size(pfx_random(seed, 3ULL * i), most);
        uint32_t inner = i % 3 ? random_size(pfx_random(seed, 3ULL * i + 1), most / length) : 1;
        uint32_t outer = random_size(pfx_random(seed, 3ULL * i + 2), most / length / inner);
        PFX_TRY(try_shape(checker, &c->spec, outer, length, inner));
    }
    return PFX_SUCCESS;
}

/* Counts that end in each part of a block, from the GPU, over a poisoned tail. */
static pfx_status check_counts(pfx_checker *checker, const void *lines) {
    const uint32_t shapes[][3] = {{3, 2, 5}, {2, 300, 1}, {2, 150, 3}, {3, 70, 9}};
    for (size_t i = 0; i < PFX_COUNT(shapes); i++) {
        uint32_t inner = shapes[i][2], block = shapes[i][1] * inner, all = shapes[i][0] * block;
        const uint32_t counts[] = {0, 1, inner + 1, block, block + 1, all - 1};
        for (size_t j = 0; j < PFX_COUNT(counts); j++)
            PFX_TRY(pfx_try_lines(checker, &((const lines_case *)lines)->spec,
                                  &(pfx_lines_job){shapes[i][0], shapes[i][1], inner,
                                                   all - counts[j], .initial = PFX_LINE_INITIALS,
                                                   .with_total = true, .gpu_count = (i + j) % 2}));
    }
    return PFX_SUCCESS;
}

static pfx_status check_host_arrays(pfx_checker *checker, const void *lines) {
    const uint32_t shapes[][3] = {{4, 0, 3}, {5, 1, 1}, {3, 2, 5}, {2, 700, 3}};
    for (size_t i = 0; i < PFX_COUNT(shapes); i++)
        for (pfx_initial_source initial = 0; initial <= PFX_LINE_INITIALS; initial++)
            PFX_TRY(pfx_try_lines(checker, &((const lines_case *)lines)->spec,
                                  &(pfx_lines_job){shapes[i][0], shapes[i][1], shapes[i][2],
                                                   .missing = i / 2, .initial = initial,
                                                   .on_host = true}));
    return PFX_SUCCESS;
}

/* Lines of few distinct floats, which tie all the time: zeros, infinities and NaNs among them. */
static pfx_status check_ties(pfx_checker *checker, const void *lines) {
    enum { MOST = 3000 };
    static const uint32_t floats[] = {0xFF800000, 0xFF800000, 0x80000001, 0x80000000, 0x00000000,
                                      0x00000001, 0x7F800000, 0x7F800000, 0xFFC00001, 0x7FC00002};
    const uint32_t shapes[][3] = {{1, MOST, 0}, {1, MOST, 1}, {100, 2, 3}, {7, 41, 1}, {2, 290, 5}};
    uint32_t *in = pfx_arena_alloc(&checker->arena, MOST * sizeof *in);
    for (size_t first = 0; in && first + 1 < PFX_COUNT(floats); first++) {
        for (size_t i = 0; i < MOST; i++)
            in[i] = floats[first + pfx_random(first, i) % 2];
        for (size_t i = 0; i < PFX_COUNT(shapes); i++)
            PFX_TRY(pfx_try_lines(checker, &((const lines_case *)lines)->spec,
                                  &(pfx_lines_job){shapes[i][0], shapes[i][1], shapes[i][2],
                                                   .in = in, .with_total = true}));
    }
    return in ? PFX_SUCCESS : PFX_NO_MEMORY;
}

pfx_status pfx_check_random_lines(pfx_checker *checker, pfx_dice *dice) {
    pfx_lines_spec spec = {.reference = pfx_roll_reference(dice, checker)};
    spec.kind = pfx_roll(dice, PFX_EXCLUSIVE_SCAN + 1);
    spec.in_place = pfx_roll(dice, 3) == 0 && spec.kind != PFX_REDUCE &&
                    spec.reference.in.bytes == spec.reference.out.bytes;
    spec.reverse = pfx_roll(dice, 3) == 0 && spec.kind != PFX_REDUCE;
    spec.packed = pfx_roll(dice, 2);
    spec.has_gaps = pfx_roll(dice, 3) == 0;
    uint32_t most = pfx_max(pfx_roll_capacity(dice, checker), 1);
    for (int i = 0; i < PFX_ROLLED_JOBS; i++) {
        uint32_t length = 1 + pfx_roll_length(dice, most - 1);
        uint32_t inner = 1 + pfx_roll_length(dice, most / length - 1);
        uint32_t outer = 1 + pfx_roll_length(dice, most / length / inner - 1);
        PFX_TRY(
            pfx_during(try_shape(checker, &spec, outer, length, inner), "%s", spec.reference.name));
    }
    return PFX_SUCCESS;
}

/* ---- The cases ---- */

static void add(pfx_case_list *list, pfx_case check, const char *topic, lines_case c) {
    static const char *const kinds[] = {"reduce", "scan/inclusive", "scan/exclusive"};
    const pfx_lines_spec *spec = &c.spec;
    check.features = spec->reference.features;
    check.spec = &c;
    check.spec_bytes = sizeof c;
    pfx_add_case(list, check, "axes/%s/%s/%s%s%s%s%s%s%s", kinds[spec->kind], spec->reference.name,
                 topic, spec->reverse ? "/reverse" : "", spec->in_place ? "/in-place" : "",
                 spec->has_gaps ? "/gaps" : "", spec->packed ? "/packed" : "",
                 spec->last_of_tie ? "/last" : "", spec->bare_indices ? "/bare" : "");
}

#define CASE(most, shapes, ...) ((lines_case){{.reference = __VA_ARGS__}, most, shapes})

static void add_structure(pfx_case_list *list) {
    pfx_reference sum = pfx_builtin_reference(PFX_U32, PFX_ADD), matrix = pfx_matrix_reference;
    pfx_case check = {.run = check_shapes};
    add(list, check, "shapes", CASE(20000, 30, sum, PFX_REDUCE));
    add(list, check, "shapes", CASE(20000, 30, sum, PFX_EXCLUSIVE_SCAN));

    check = (pfx_case){.run = check_shapes, .scope = PFX_SCOPE_ONE_DEVICE, .tuning = TINY};
    add(list, check, "tiny", CASE(3000, 40, matrix, PFX_REDUCE));
    add(list, check, "tiny", CASE(3000, 40, pfx_fused_reference, PFX_REDUCE, .has_gaps = true));
    check.tuning = LATE ",thread.scramble=1,grid.limit=151";
    add(list, check, "withheld",
        CASE(1000, 40, pfx_fused_reference, PFX_INCLUSIVE_SCAN, .has_gaps = true));
    check.tuning = LATE ",scan.line_words=8";
    add(list, check, "withheld",
        CASE(3000, 40, matrix, PFX_EXCLUSIVE_SCAN, .in_place = true, .reverse = true));

    check.run = check_counts;
    check.tuning = TINY;
    add(list, check, "counts", CASE(0, 0, matrix, PFX_REDUCE));
    add(list, check, "counts", CASE(0, 0, sum, PFX_INCLUSIVE_SCAN, .reverse = true));
    check.run = check_host_arrays;
    check.tuning = "host.piece=100";
    add(list, check, "host", CASE(0, 0, sum, PFX_REDUCE));
    add(list, check, "host", CASE(0, 0, sum, PFX_EXCLUSIVE_SCAN, .has_gaps = true));
}

static void add_ties(pfx_case_list *list) {
    pfx_reference argmax = pfx_builtin_reference(PFX_F32, PFX_ARGMAX);
    pfx_reference argmin = pfx_builtin_reference(PFX_F32, PFX_ARGMIN);
    pfx_case check = {.run = check_ties, .scope = PFX_SCOPE_ONE_DEVICE, .tuning = TINY};
    add(list, check, "ties", CASE(0, 0, argmax, PFX_REDUCE));
    add(list, check, "ties",
        CASE(0, 0, argmin, PFX_REDUCE, .last_of_tie = true, .bare_indices = true));
    add(list, check, "ties", CASE(0, 0, argmax, PFX_INCLUSIVE_SCAN, .reverse = true));
    add(list, check, "ties", CASE(0, 0, pfx_builtin_reference(PFX_F32, PFX_MAX), PFX_REDUCE));
    check.scope = PFX_SCOPE_HARDWARE;
    add(list, check, "ties",
        CASE(0, 0, argmin, PFX_EXCLUSIVE_SCAN, .reverse = true, .last_of_tie = true));
}

/* The quick tests take the first few, and leave the rest to GPUs and to the long ones. */
static void add_elements(pfx_case_list *list) {
    enum { QUICK = 2 };
    const pfx_lines_spec specs[] = {
        {.reference = pfx_builtin_reference(PFX_F16, PFX_ADD), PFX_REDUCE, .packed = true},
        {.reference = pfx_builtin_reference(PFX_F32, PFX_MUL), PFX_INCLUSIVE_SCAN},
        {.reference = pfx_builtin_reference(PFX_F16, PFX_ADD), PFX_INCLUSIVE_SCAN, .packed = true},
        {.reference = pfx_builtin_reference(PFX_F16, PFX_ARGMAX), PFX_REDUCE},
        {.reference = pfx_builtin_reference(PFX_F32, PFX_MUL), PFX_REDUCE},
        {.reference = pfx_builtin_reference(PFX_F32, PFX_MIN), PFX_REDUCE, .has_gaps = true},
        {.reference = pfx_builtin_reference(PFX_F32, PFX_ADD), PFX_EXCLUSIVE_SCAN, .reverse = true},
        {.reference = pfx_builtin_reference(PFX_U8, PFX_ADD), PFX_REDUCE},
        {.reference = pfx_builtin_reference(PFX_I8, PFX_MAX),
         PFX_INCLUSIVE_SCAN,
         true,
         .has_gaps = true},
        {.reference = pfx_builtin_reference(PFX_I64, PFX_ARGMIN), PFX_REDUCE, .bare_indices = true},
        {.reference = pfx_builtin_reference(PFX_F64, PFX_ADD), PFX_INCLUSIVE_SCAN},
        {.reference = pfx_padded_reference, PFX_REDUCE},
        {.reference = pfx_triple_reference, PFX_EXCLUSIVE_SCAN, .packed = true},
        {.reference = pfx_widest_reference, PFX_REDUCE},
        {.reference = pfx_widest_reference, PFX_INCLUSIVE_SCAN},
    };
    for (size_t i = 0; i < PFX_COUNT(specs); i++)
        add(list,
            (pfx_case){.run = check_shapes,
                       .scope = i < QUICK ? PFX_SCOPE_ONE_DEVICE : PFX_SCOPE_HARDWARE},
            "elements", (lines_case){specs[i], 3000, 20});
}

/* A scan stores narrow results as whole words, except at the edges of rows, tiles, gaps and counts.
 */
static pfx_status check_words(pfx_checker *checker, const void *lines) {
    const uint32_t shapes[][3] = {{70, 3, 1},  {9, 3, 5},    {2, 3, 301}, {5, 100, 1}, {7, 101, 1},
                                  {3, 67, 3},  {1, 2501, 1}, {3, 21, 8},  {3, 21, 13}, {1, 403, 9},
                                  {2, 4, 300}, {2, 403, 12}, {3, 8, 260}};
    for (size_t i = 0; i < 2 * PFX_COUNT(shapes); i++) {
        const uint32_t *shape = shapes[i / 2];
        PFX_TRY(pfx_try_lines(checker, &((const lines_case *)lines)->spec,
                              &(pfx_lines_job){shape[0], shape[1], shape[2], .missing = i % 2 * i,
                                               .pads_only_rows = i % 4 != 3}));
    }
    return PFX_SUCCESS;
}

static void add_words(pfx_case_list *list) {
    pfx_reference bytes = pfx_builtin_reference(PFX_U8, PFX_ADD);
    pfx_reference halves = pfx_builtin_reference(PFX_U16, PFX_ADD);
    pfx_case check = {.run = check_words, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "words",
        CASE(0, 0, bytes, PFX_INCLUSIVE_SCAN, .has_gaps = true, .packed = true));
    check.scope = PFX_SCOPE_HARDWARE;
    add(list, check, "words", CASE(0, 0, bytes, PFX_INCLUSIVE_SCAN));
    add(list, check, "words",
        CASE(0, 0, halves, PFX_EXCLUSIVE_SCAN, .in_place = true, .reverse = true));
}

static pfx_status check_too_many_lines(pfx_checker *checker, const void *unused) {
    (void)unused;
    const char *cause = "4000000000 lines (outer * inner) are too many";
    pfx_reduce_desc reduce = {.op = PFX_ARGMAX, .outer = 1, .inner = 4000000000U};
    pfx_scan_desc scan = {.op = PFX_ARGMAX, .outer = 2, .inner = 2000000000U};
    PFX_TRY(pfx_check_refusal(checker, &pfx_reduce_declaration, &reduce, cause));
    return pfx_check_refusal(checker, &pfx_scan_declaration, &scan, cause);
}

void pfx_add_axis_cases(pfx_case_list *list) {
    add_structure(list);
    add_ties(list);
    add_elements(list);
    add_words(list);
    pfx_add_case(list, (pfx_case){.run = check_too_many_lines, .scope = PFX_SCOPE_ONE_DEVICE},
                 "axes/too-many-lines");
}
