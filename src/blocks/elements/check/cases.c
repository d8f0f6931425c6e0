/* Narrow types, and inputs and outputs of different types, through each kind of fold. Packed
 * arrays start at odd bytes, and share words with their neighbours. */
#include "blocks/segments/check/segment.h"
#include "check/cases/random.h"
#include "check/references/random.h"
#include "core/base/numbers.h"

#include <string.h>

/* ---- A monoid of the caller's, from i8 to f16 ---- */

static void generate_byte(const pfx_reference *reference, uint64_t seed, uint64_t index, void *in) {
    (void)reference;
    *(uint8_t *)in = (uint8_t)pfx_random(seed, index);
}

static void lift_step(const pfx_reference *reference, const void *in, uint32_t index, void *value) {
    (void)reference;
    memcpy(value, (uint32_t[]){(uint32_t)(*(const int8_t *)in) | 1, index}, 8);
}

static void combine_steps(const pfx_reference *reference, void *left, const void *right) {
    (void)reference;
    uint32_t *first = left;
    const uint32_t *second = right;
    first[0] *= second[0];
    first[1] = first[1] * second[0] + second[1];
}

static void finish_step(const pfx_reference *reference, const void *value, uint32_t index,
                        void *out) {
    (void)reference, (void)index;
    const uint32_t *step = value;
    *(uint16_t *)out = pfx_half_from_float((float)((step[0] ^ step[1]) >> 15));
}

static const pfx_reference steps = {
    .name = "steps-i8-to-f16",
    .wgsl = "alias T = vec2u;\n"
            "fn lift(x: i32, index: u32) -> T { return T(u32(x) | 1u, index); }\n"
            "fn identity() -> T { return T(1u, 0u); }\n"
            "fn combine(a: T, b: T) -> T { return T(a.x * b.x, a.y * b.x + b.y); }\n"
            "fn finish(x: T, index: u32) -> f32 { return f32((x.x ^ x.y) >> 15u); }\n",
    .in_type = PFX_I8,
    .out_type = PFX_F16,
    .in = {.bytes = 1},
    .value = {.bytes = 8},
    .out = {.bytes = 2},
    .generate = generate_byte,
    .identity = {.words = {1, 0}},
    .combine = combine_steps,
    .lift = lift_step,
    .finish = finish_step,
};

/* ---- Reduce and scan ---- */

static pfx_status check_fold(pfx_checker *checker, const void *fold) {
    const pfx_fold_spec *spec = fold;
    pfx_plan *plan;
    PFX_TRY(pfx_plan_fold(checker, spec, &plan));
    for (uint64_t count = 0; count <= spec->longest; count += 1 + count / 2) {
        uint64_t choices = pfx_random(count, spec->kind);
        PFX_TRY(pfx_try_fold(
            checker, spec, plan,
            &(pfx_fold_job){.count = count,
                            .first_index = 1000000, /* Past that of an initial value. */
                            .capacity = pfx_min(count + choices % 3, spec->longest),
                            .gpu_count = choices & 4,
                            .with_total = choices & 8,
                            .initial_buffer = choices & 16,
                            .exact_buffers = choices & 32}));
    }
    return PFX_SUCCESS;
}

static void add_fold(pfx_case_list *list, pfx_scope scope, pfx_fold_spec spec) {
    spec.longest = scope == PFX_SCOPE_HARDWARE ? 100003 : 3001;
    pfx_case check = {.scope = scope, .run = check_fold, .spec = &spec, .spec_bytes = sizeof spec};
    /* Less to unroll. */
    check.tuning = scope == PFX_SCOPE_HARDWARE ? NULL : "tile.threads=16,tile.words=4";
    pfx_add_case(list, check, "elements/%s/%s%s%s%s", spec.kind == PFX_REDUCE ? "reduce" : "scan",
                 spec.reference.name, spec.reverse ? "/reverse" : "",
                 spec.in_place ? "/in-place" : "", spec.packed ? "/packed" : "");
}

#define MONOID(operator, ...)                                                                      \
    pfx_typed_reference((pfx_monoid_desc){.op = PFX_##operator, __VA_ARGS__})
#define FOLD(fold, monoid, ...)                                                                    \
    ((pfx_fold_spec){.kind = PFX_##fold, .reference = (monoid), __VA_ARGS__})

static void add_quick_folds(pfx_case_list *list) {
    const pfx_fold_spec specs[] = {
        FOLD(EXCLUSIVE_SCAN, MONOID(MIN, .type = PFX_I8), .packed = true, .in_place = true),
        FOLD(INCLUSIVE_SCAN, MONOID(ADD, .in_type = PFX_U8), .with_initial = true),
        FOLD(REDUCE, MONOID(ADD, .type = PFX_BF16), .packed = true),
        FOLD(INCLUSIVE_SCAN, steps, .packed = true),
    };
    for (size_t i = 0; i < PFX_COUNT(specs); i++)
        add_fold(list, PFX_SCOPE_ONE_DEVICE, specs[i]);
}

static void add_all_folds(pfx_case_list *list) {
    const pfx_reference monoids[] = {
        MONOID(ADD, .type = PFX_U8),
        MONOID(MAX, .type = PFX_I8),
        MONOID(XOR, .type = PFX_U16),
        MONOID(MUL, .type = PFX_I16),
        MONOID(MIN, .type = PFX_BF16),
        MONOID(ARGMAX, .type = PFX_U8),
        MONOID(ADD, .type = PFX_F16, .out_type = PFX_F32),
        MONOID(ADD, .type = PFX_F32, .in_type = PFX_I8, .out_type = PFX_BF16),
        MONOID(MUL, .type = PFX_F64, .in_type = PFX_F16, .out_type = PFX_F32),
        MONOID(ADD, .type = PFX_I32, .out_type = PFX_I64),
        MONOID(MIN, .type = PFX_I64, .out_type = PFX_U8),
        MONOID(MAX, .type = PFX_F64, .out_type = PFX_F16),
    };
    for (size_t i = 0; i < PFX_COUNT(monoids); i++) {
        bool can_be_in_place = monoids[i].in.bytes == monoids[i].out.bytes;
        add_fold(list, PFX_SCOPE_HARDWARE, FOLD(REDUCE, monoids[i], .packed = i % 2));
        add_fold(list, PFX_SCOPE_HARDWARE,
                 FOLD(EXCLUSIVE_SCAN, monoids[i], .in_place = can_be_in_place && i % 2));
        add_fold(list, PFX_SCOPE_HARDWARE,
                 FOLD(INCLUSIVE_SCAN, monoids[i], .packed = true,
                      .reverse = i % 2 && monoids[i].op != PFX_ARGMAX));
    }
}

/* ---- Segments ---- */

static void add_segments(pfx_case_list *list, pfx_scope scope, const char *topic,
                         pfx_fold_spec fold, pfx_segmented_desc desc) {
    pfx_segments_spec spec = {{pfx_plan_segments_spec, pfx_attempt_segments,
                               scope == PFX_SCOPE_HARDWARE ? 40009 : 601, fold.packed},
                              fold.reference,
                              fold.kind,
                              desc};
    pfx_case check = {.scope = scope, .run = pfx_check_marked_lengths, .spec = &spec};
    check.spec_bytes = sizeof spec;
    check.tuning = scope == PFX_SCOPE_HARDWARE ? NULL : "tile.threads=16,tile.words=4";
    pfx_add_case(list, check, "elements/segments/%s/%s/%s%s",
                 fold.kind == PFX_REDUCE ? "reduce" : "scan", topic, fold.reference.name,
                 fold.packed ? "/packed" : "");
}

#define BY(...) ((pfx_segmented_desc){.by = PFX_BY_##__VA_ARGS__})

static void add_segment_folds(pfx_case_list *list) {
    pfx_reference bytes = MONOID(ADD, .type = PFX_U8);
    add_segments(list, PFX_SCOPE_ONE_DEVICE, "keys", FOLD(REDUCE, bytes, .packed = true),
                 BY(KEYS, .key = PFX_I8));
    for (int packed = 0; packed < 2; packed++) {
        pfx_fold_spec scan = FOLD(INCLUSIVE_SCAN, bytes, .packed = packed);
        pfx_fold_spec reduce = FOLD(REDUCE, steps, .packed = packed);
        pfx_scope scope = PFX_SCOPE_HARDWARE;
        add_segments(list, scope, "offsets", scan, BY(OFFSETS, .in_place = true));
        add_segments(list, scope, "flags", scan, BY(FLAGS, .byte_flags = true));
        add_segments(list, scope, "rows", scan,
                     BY(ROWS, .row_length = 7, .in_stride = 9, .out_stride = 10));
        add_segments(list, scope, "offsets", reduce, BY(OFFSETS));
        add_segments(list, scope, "keys", reduce, BY(KEYS, .key = PFX_BF16));
    }
}

/* ---- Refusals ---- */

static pfx_status check_refusals(pfx_checker *checker, const void *unused) {
    (void)unused;
    const struct {
        pfx_scan_desc desc;
        const char *words;
    } refusals[] = {
        {{.in_type = PFX_F16}, "would be stored as u32"},
        {{.op = PFX_MIN, .in_type = PFX_I8}, "would compare i8 elements as u32"},
        {{.type = PFX_F64, .in_type = PFX_U8}, "u8 does not convert to f64"},
        {{.op = PFX_XOR, .out_type = PFX_BF16}, "takes integers"},
        {{.op = PFX_ARGMIN, .out_type = PFX_F32}, "out_type"},
        {{.in_type = PFX_U8, .in_place = true}, "elements of one size"},
        {{.wgsl = steps.wgsl, .in_type = PFX_U8}, "'lift' must take one u32"},
        {{.wgsl = steps.wgsl, .out_type = PFX_I16}, "'finish' must give one i32"},
        {{.wgsl = steps.wgsl, .out_type = PFX_F64}, "as two words"},
    };
    for (size_t i = 0; i < PFX_COUNT(refusals); i++)
        PFX_TRY(pfx_check_refusal(checker, &pfx_scan_declaration, &refusals[i].desc,
                                  refusals[i].words));
    return PFX_SUCCESS;
}

pfx_status pfx_check_random_elements(pfx_checker *checker, pfx_dice *dice) {
    pfx_monoid_desc types = {.op = pfx_roll(dice, PFX_ARGMAX + 1)};
    pfx_monoid_layout layout;
    do {
        types.type = pfx_roll(dice, PFX_BF16 + 1);
        types.in_type = pfx_roll(dice, PFX_BF16 + 1);
        types.out_type = pfx_roll(dice, PFX_BF16 + 1);
    } while (pfx_layout_elements(&types, &layout).code != PFX_OK);
    pfx_fold_spec spec = {.reference = pfx_typed_reference(types)};
    spec.kind = pfx_roll(dice, PFX_EXCLUSIVE_SCAN + 1);
    spec.packed = pfx_roll(dice, 2);
    spec.longest = pfx_roll_capacity(dice, checker);
    return pfx_during(check_fold(checker, &spec), "%s", spec.reference.name);
}

void pfx_add_element_cases(pfx_case_list *list) {
    add_quick_folds(list);
    add_all_folds(list);
    add_segment_folds(list);
    pfx_add_case(list, (pfx_case){.scope = PFX_SCOPE_ONE_DEVICE, .run = check_refusals},
                 "elements/refusals");
}
