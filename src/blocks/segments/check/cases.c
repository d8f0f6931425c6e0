/* The cases of segmented reduce and scan. */
#include "blocks/segments/check/segment.h"
#include "check/cases/random.h"

#include <string.h>

pfx_status pfx_check_random_segments(pfx_checker *checker, pfx_dice *dice) {
    pfx_segments_spec spec = {
        .marked = {pfx_plan_segments_spec, pfx_attempt_segments, pfx_roll_capacity(dice, checker)}};
    pfx_segmented_desc *desc = &spec.desc;
    spec.marked.packed = pfx_roll(dice, 2);
    spec.reference = pfx_roll_reference(dice, checker);
    spec.kind = pfx_roll(dice, 2) ? PFX_REDUCE : PFX_INCLUSIVE_SCAN + pfx_roll(dice, 2);
    desc->in_place = spec.kind != PFX_REDUCE &&
                     spec.reference.in.bytes == spec.reference.out.bytes && pfx_roll(dice, 2);
    desc->reverse = pfx_roll(dice, 3) == 0 && spec.kind != PFX_REDUCE;
    desc->by = pfx_roll(dice, PFX_BY_ROWS + 1);
    desc->byte_flags = desc->by == PFX_BY_FLAGS && pfx_roll(dice, 2);
    desc->key = desc->by == PFX_BY_KEYS ? pfx_roll(dice, PFX_BF16 + 1) : 0;
    desc->row_length = desc->by == PFX_BY_ROWS ? 1 + pfx_roll_length(dice, 2000) : 0;
    return pfx_during(pfx_roll_attempts(dice, checker, &spec.marked), "%s", spec.reference.name);
}

static void add(pfx_case_list *list, pfx_case check, const char *topic, uint32_t longest,
                pfx_segments_spec spec) {
    static const char *const ways[] = {"offsets", "flags", "keys", "rows"};
    spec.marked =
        (pfx_marked_spec){pfx_plan_segments_spec,
                          strstr(topic, "bad") ? pfx_attempt_bad_offsets : pfx_attempt_segments,
                          longest, strstr(topic, "packed")};
    check.features = spec.reference.features;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "segments/%s/%s/%s/%s%s", spec.kind == PFX_REDUCE ? "reduce" : "scan",
                 ways[spec.desc.by], spec.reference.name, topic,
                 spec.desc.in_place ? "/in-place" : "");
}

#define SPEC(fold, monoid, ...)                                                                    \
    ((pfx_segments_spec){                                                                          \
        .reference = (monoid), .kind = (fold), .desc = {.by = PFX_BY_##__VA_ARGS__}})
#define REDUCE(...) SPEC(PFX_REDUCE, __VA_ARGS__)
#define INCLUSIVE(...) SPEC(PFX_INCLUSIVE_SCAN, __VA_ARGS__)
#define EXCLUSIVE(...) SPEC(PFX_EXCLUSIVE_SCAN, __VA_ARGS__)

#define WITHHELD PFX_TINY_TILES ",grid.limit=64,look_back.polls=2,look_back.withhold=3"

/* Subgroups and limits shape all of these. */
static void add_structure(pfx_case_list *list) {
    pfx_reference sum = pfx_builtin_reference(PFX_U32, PFX_ADD);
    pfx_case check = {.run = pfx_check_marked_lengths};
    add(list, check, "lengths", 9001, REDUCE(sum, OFFSETS));
    add(list, check, "lengths", 3001, REDUCE(pfx_matrix_reference, KEYS, .key = PFX_F32));
    check.tuning = WITHHELD;
    add(list, check, "withheld/packed", 601, EXCLUSIVE(pfx_fused_reference, OFFSETS));
}

static void add_layouts(pfx_case_list *list) {
    pfx_reference sum = pfx_builtin_reference(PFX_U32, PFX_ADD),
                  half = pfx_builtin_reference(PFX_F16, PFX_ADD);
    pfx_reference least = pfx_builtin_reference(PFX_F32, PFX_ARGMIN);
    pfx_case check = {.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "bad-offsets", 9001, REDUCE(sum, OFFSETS));
    add(list, check, "lengths", 1100, REDUCE(pfx_wide_reference, FLAGS, .byte_flags = true));
    add(list, check, "lengths/packed", 1100, INCLUSIVE(pfx_padded_reference, FLAGS));
    add(list, check, "lengths", 3001, REDUCE(least, ROWS, .row_length = 700));
    add(list, check, "lengths", 3001, INCLUSIVE(half, OFFSETS, .in_place = true));
    add(list, check, "strides", 3001,
        REDUCE(half, ROWS, .row_length = 3, .in_stride = 5, .out_stride = 3));
    add(list, check, "strides/packed", 1100,
        EXCLUSIVE(pfx_triple_reference, ROWS, .row_length = 37, .in_stride = 40, .out_stride = 40,
                  .in_place = true));

    check.tuning = "tile.words=32";
    add(list, check, "full-runs", 9001, EXCLUSIVE(sum, KEYS, .key = PFX_U32));

    check.tuning = WITHHELD;
    add(list, check, "withheld", 601, REDUCE(pfx_matrix_reference, OFFSETS));
    add(list, check, "withheld/packed", 700, REDUCE(pfx_fused_reference, KEYS, .key = PFX_U16));
    add(list, check, "bad-offsets", 601, EXCLUSIVE(sum, OFFSETS));
    add(list, check, "reverse", 601,
        EXCLUSIVE(pfx_matrix_reference, OFFSETS, .reverse = true, .in_place = true));
    add(list, check, "reverse", 601,
        INCLUSIVE(pfx_builtin_reference(PFX_F32, PFX_ADD), FLAGS, .reverse = true));

    check = (pfx_case){.run = pfx_check_marked_on_host, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "host", 5003, REDUCE(sum, OFFSETS));
    add(list, check, "host/bad-offsets", 5003, REDUCE(sum, OFFSETS));
    add(list, check, "host", 5003, REDUCE(half, KEYS, .key = PFX_U64));
    add(list, check, "host/strides", 5003, INCLUSIVE(half, ROWS, .row_length = 1, .out_stride = 3));

    /* A loop over a segment, or over a crowd of empty ones, would be cut short here. */
    check.run = pfx_check_marked_longest;
    add(list, check, "long", 300007, REDUCE(sum, OFFSETS));
    add(list, check, "long", 300007, INCLUSIVE(sum, OFFSETS));
    add(list, check, "long", 300007, REDUCE(sum, ROWS, .row_length = 300000));

    check.run = pfx_check_segment_rounding;
    check.tuning = PFX_TINY_TILES;
    pfx_reference floats = pfx_builtin_reference(PFX_F32, PFX_ADD);
    add(list, check, "rounding", 3001, REDUCE(floats, FLAGS));
    add(list, check, "rounding", 3001, REDUCE(floats, OFFSETS));
    add(list, check, "rounding", 3001, INCLUSIVE(floats, FLAGS));
}

static void add_long(pfx_case_list *list) {
    pfx_reference sum = pfx_builtin_reference(PFX_U32, PFX_ADD);
    pfx_case check = {.run = pfx_check_marked_longest, .scope = PFX_SCOPE_HARDWARE};
    add(list, check, "longest", 1000003, REDUCE(pfx_matrix_reference, OFFSETS));
    add(list, check, "longest", 4000037, INCLUSIVE(sum, OFFSETS, .in_place = true));
    add(list, check, "longest", 4000037, REDUCE(sum, KEYS, .key = PFX_U32));
    add(list, check, "longest", 4000037, EXCLUSIVE(pfx_fused_reference, FLAGS, .byte_flags = true));

    check.run = pfx_check_marked_lengths;
    add(list, check, "lengths", 20011, REDUCE(pfx_widest_reference, OFFSETS));
    add(list, check, "lengths", 20011, INCLUSIVE(pfx_widest_reference, FLAGS));
    pfx_reference floats = pfx_builtin_reference(PFX_F32, PFX_ADD);
    add(list, check, "reverse-long", 90001, EXCLUSIVE(floats, OFFSETS, .reverse = true));
    add(list, check, "reverse-long", 90001,
        INCLUSIVE(sum, KEYS, .reverse = true, .in_place = true));
    add(list, check, "reverse-long", 90001,
        INCLUSIVE(pfx_fused_reference, ROWS, .row_length = 37, .reverse = true));
}

void pfx_add_segment_cases(pfx_case_list *list) {
    add_structure(list);
    add_layouts(list);
    add_long(list);
}
