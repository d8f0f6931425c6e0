/* Every way to give segments comes down to one list of offsets, over which the reference is run a
 * segment at a time. */
#include "blocks/segments/check/segment.h"

#include "check/references/parallel.h"
#include "check/references/random.h"
#include "core/base/numbers.h"

#include <math.h>
#include <string.h>

enum { MOST_EMPTY = 5 }; /* For each element, among the segments of a mostly empty input. */

static const pfx_footprint word = {.bytes = 4};

static uint32_t most_segments(const pfx_segments_spec *spec) {
    return (MOST_EMPTY + 1) * spec->marked.longest + 10;
}

static pfx_segmented_desc describe(const pfx_segments_spec *spec) {
    pfx_segmented_desc desc = spec->desc;
    desc.type = spec->reference.type;
    desc.in_type = spec->reference.in_type;
    desc.out_type = spec->reference.out_type;
    desc.op = spec->reference.op;
    desc.wgsl = spec->reference.wgsl;
    desc.exclusive = spec->kind == PFX_EXCLUSIVE_SCAN;
    desc.segment_capacity = desc.by == PFX_BY_OFFSETS ? most_segments(spec) : 0;
    return desc;
}

static const pfx_primitive *primitive_of(const pfx_segments_spec *spec) {
    return spec->kind == PFX_REDUCE ? &pfx_segmented_reduce_declaration
                                    : &pfx_segmented_scan_declaration;
}

pfx_status pfx_plan_segments_spec(pfx_checker *checker, const void *segments, pfx_plan **plan) {
    const pfx_segments_spec *spec = segments;
    pfx_segmented_desc desc = describe(spec);
    return pfx_plan_marked(checker, &spec->marked, primitive_of(spec), &desc, plan);
}

/* ---- An example ---- */

typedef struct example {
    pfx_attempt *attempt;
    const pfx_segments_spec *spec;
    uint8_t *marks;
    uint32_t *offsets;
    uint32_t segments, gpu_segments;
    char *in, *out;
    pfx_trial trial;
} example;

/* Empty segments come singly, or in crowds that fill many links of the look-back. */
static void add_offset(example *e, uint32_t offset, uint32_t *spare) {
    const pfx_attempt *a = e->attempt;
    uint64_t luck = pfx_random(a->seed + 1, offset);
    bool is_edge = offset == 0 || offset == a->count;
    uint32_t crowd = is_edge || luck % 64 == 0 ? luck / 64 % (*spare / 2 + 1) : 0;
    const uint32_t empties[] = {0, luck % 3 == 0, crowd};
    uint32_t empty = pfx_min(empties[pfx_choose(a, 'e', PFX_COUNT(empties))], *spare);
    *spare -= empty;
    for (uint32_t i = 0; i <= empty; i++)
        e->offsets[e->segments++] = offset;
}

static void make_offsets(example *e) {
    const pfx_attempt *a = e->attempt;
    const pfx_segmented_desc *desc = &e->spec->desc;
    bool by_offsets = desc->by == PFX_BY_OFFSETS;
    uint32_t spare = by_offsets ? MOST_EMPTY * e->spec->marked.longest : 0;
    bool covers = !by_offsets || pfx_choose(a, 'o', 4);
    for (uint32_t i = 0; i < a->count; i++) {
        e->marks[i] = desc->row_length ? i % desc->row_length == 0 : e->marks[i] | (covers && !i);
        if (e->marks[i])
            add_offset(e, i, &spare);
    }
    if (covers || e->segments == 0)
        add_offset(e, a->count, &spare);
    e->segments--;
}

static void run_reference(const example *e, uint32_t first, uint32_t end, pfx_element *folded) {
    const pfx_reference *reference = &e->spec->reference;
    *folded = reference->identity;
    pfx_reference_fold fold = {
        .in = e->in + first * reference->in.bytes,
        .out = e->spec->kind == PFX_REDUCE ? NULL : e->out + first * reference->out.bytes,
        .count = end - first,
        .exclusive = e->spec->kind == PFX_EXCLUSIVE_SCAN,
        .reverse = e->spec->desc.reverse,
        .first_index = e->attempt->first_index + first};
    pfx_reference_run(reference, &fold, folded);
}

static void work_out(const example *e) {
    const pfx_reference *reference = &e->spec->reference;
    pfx_element folded;
    run_reference(e, 0, e->offsets[0], &folded);
    run_reference(e, e->offsets[e->segments], e->attempt->count, &folded);
    for (uint32_t i = 0; i < e->segments; i++) {
        run_reference(e, e->offsets[i], e->offsets[i + 1], &folded);
        if (e->spec->kind == PFX_REDUCE)
            pfx_reference_finish(reference, &folded, i, e->out + i * reference->out.bytes);
    }
}

/* ---- Its slots ---- */

static uint64_t span(uint64_t count, uint32_t width, uint32_t stride) {
    return count ? (count - 1) / width * stride + (count - 1) % width + 1 : 0;
}

/* Moves the slot's rows apart, with the same filler in the gaps before and after the run. */
static void spread(pfx_attempt *a, pfx_slot *slot, uint32_t width, uint32_t stride) {
    size_t bytes = slot->shape.bytes;
    const char *packed = slot->after ? slot->after : slot->before;
    uint64_t count = slot->before_count + slot->after_count, length = span(count, width, stride);
    char *filler = pfx_arena_alloc(&a->arena, length * bytes);
    char *rows = pfx_arena_alloc(&a->arena, length * bytes);
    if (!filler || !rows)
        return;
    memcpy(rows, memset(filler, 0x7B, length * bytes), length * bytes);
    for (uint64_t i = 0; i < count; i++)
        memcpy(rows + (i / width * stride + i % width) * bytes, packed + i * bytes, bytes);
    slot->capacity = span(slot->capacity, width, stride);
    slot->before = slot->after ? filler : rows;
    slot->before_count = length;
    slot->after_count = slot->after ? length : 0;
    slot->after = slot->after ? rows : NULL;
}

static void add_rows(example *e) {
    const pfx_segmented_desc *desc = &e->spec->desc;
    pfx_slot *out = &e->trial.slots[PFX_ROLE_OUT];
    bool reduces = e->spec->kind == PFX_REDUCE;
    if (reduces)
        out->capacity = pfx_divide_up(e->attempt->capacity, desc->row_length);
    if (desc->in_stride)
        spread(e->attempt, &e->trial.slots[PFX_ROLE_IN], desc->row_length, desc->in_stride);
    if (desc->out_stride)
        spread(e->attempt, out, reduces ? 1 : desc->row_length, desc->out_stride);
}

/* With `segments_in`, the offsets are followed by poison, or it asks for more than there are. */
static void add_offsets(example *e) {
    static const uint32_t statuses[] = {0, PFX_STATUS_COUNT_CLAMPED};
    pfx_slot *slots = e->trial.slots;
    slots[PFX_ROLE_OFFSETS] = pfx_input_slot(word, e->offsets, e->segments + 1);
    uint32_t way = e->attempt->plan ? pfx_choose(e->attempt, 'g', 5) : 0;
    if (way >= 2)
        slots[PFX_ROLE_STATUS] = pfx_output_slot(word, &statuses[way == 4], 1);
    e->gpu_segments = e->segments + (way == 4);
    if (way >= 3)
        slots[PFX_ROLE_SEGMENTS_IN] = pfx_input_slot(word, &e->gpu_segments, 1);
    if (way == 3)
        slots[PFX_ROLE_OFFSETS].capacity = most_segments(e->spec) + 1;
    if (e->spec->kind == PFX_REDUCE)
        slots[PFX_ROLE_OUT].capacity = slots[PFX_ROLE_OFFSETS].capacity - 1;
}

static void fill_slots(example *e) {
    pfx_attempt *a = e->attempt;
    const pfx_reference *reference = &e->spec->reference;
    const pfx_segmented_desc *desc = &e->spec->desc;
    pfx_slot *slots = e->trial.slots;
    bool reduces = e->spec->kind == PFX_REDUCE;
    slots[PFX_ROLE_IN] = pfx_input_slot(reference->in, e->in, a->count);
    slots[PFX_ROLE_OUT] = pfx_output_slot(reference->out, e->out, reduces ? e->segments : a->count);
    slots[PFX_ROLE_IN].capacity = slots[PFX_ROLE_OUT].capacity = a->capacity;
    if (reduces && desc->by != PFX_BY_OFFSETS)
        slots[PFX_ROLE_COUNT_OUT] = pfx_output_slot(word, &e->segments, 1);
    pfx_attach_resources(&e->trial, reference);

    if (desc->by == PFX_BY_OFFSETS) {
        add_offsets(e);
    } else if (desc->by == PFX_BY_ROWS) {
        add_rows(e);
    } else if (desc->by == PFX_BY_FLAGS) {
        e->marks[0] &= pfx_choose(a, 'f', 2);
        slots[PFX_ROLE_FLAGS] = pfx_flags_slot(a, e->marks, desc->byte_flags);
    } else {
        slots[PFX_ROLE_KEYS_IN] = pfx_keys_slot(a, e->marks, desc->key);
        if (reduces && pfx_choose(a, 'w', 4))
            slots[PFX_ROLE_KEYS_OUT] = pfx_picked_slot(a, slots[PFX_ROLE_KEYS_IN], e->marks, true);
    }
    if (desc->in_place) {
        slots[PFX_ROLE_OUT].same_as = PFX_ROLE_IN;
        slots[PFX_ROLE_OUT].before_count = 0;
    }
}

static pfx_status make_example(pfx_attempt *a, const pfx_segments_spec *spec, example *e) {
    const pfx_reference *reference = &spec->reference;
    *e = (example){
        .attempt = a,
        .spec = spec,
        .marks = pfx_make_marks(a),
        .offsets = pfx_arena_alloc(&a->arena, most_segments(spec) * sizeof *e->offsets),
        .in = pfx_arena_alloc(&a->arena, a->count * reference->in.bytes),
    };
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    make_offsets(e);
    e->out = pfx_arena_alloc(&a->arena, pfx_max(a->count, e->segments) * reference->out.bytes);
    if (!e->out)
        return PFX_NO_MEMORY;
    pfx_reference_generate_large(reference, a->seed, a->count, e->in);
    work_out(e);
    fill_slots(e);
    return PFX_SUCCESS;
}

/* ---- Attempts ---- */

pfx_status pfx_attempt_segments(pfx_attempt *a, const void *spec) {
    example e;
    PFX_TRY(make_example(a, spec, &e));
    pfx_segmented_desc desc = describe(spec);
    return pfx_finish_attempt(a, spec, primitive_of(spec), &desc, &e.trial);
}

/* One offset below the one before it, the last one past the end, or nothing but noise. */
static void spoil_offsets(example *e) {
    const pfx_attempt *a = e->attempt;
    uint32_t way = pfx_choose(a, 'b', 3), at = pfx_choose(a, 'a', e->segments + 1);
    for (uint32_t i = 0; way == 2 && i <= e->segments; i++)
        e->offsets[i] = pfx_random(a->seed, i) % (a->count + 1ULL) << (i % 5 ? 0 : i % 32);
    if (way == 1 || at == 0) {
        e->offsets[e->segments] = a->count + 1;
    } else {
        e->offsets[at - 1] += e->offsets[at - 1] == 0;
        e->offsets[at] = pfx_choose(a, 'z', 2) ? e->offsets[at - 1] - 1 : 0;
    }
}

pfx_status pfx_attempt_bad_offsets(pfx_attempt *a, const void *spec) {
    example e;
    PFX_TRY(make_example(a, spec, &e));
    spoil_offsets(&e);
    pfx_segmented_desc desc = describe(spec);
    if (!a->plan)
        return pfx_attempt_on_host(a, primitive_of(spec), &desc, &e.trial).code ==
                       PFX_ERROR_ARGUMENT
                   ? PFX_SUCCESS
                   : pfx_fail(PFX_ERROR_DRIVER, "bad offsets were not refused");
    bool clamped = e.gpu_segments > e.segments || (a->gpu_count && *a->gpu_count > a->count);
    uint32_t status = PFX_STATUS_BAD_OFFSETS | (clamped ? PFX_STATUS_COUNT_CLAMPED : 0);
    e.trial.slots[PFX_ROLE_STATUS] = pfx_output_slot(word, &status, 1);
    e.trial.slots[PFX_ROLE_OUT].after_count = 0;
    e.trial.slots[PFX_ROLE_OUT].rest_undefined = true;
    return pfx_run_attempt(a, spec, &e.trial);
}

pfx_status pfx_check_segment_rounding(pfx_checker *checker, const void *segments) {
    const pfx_segments_spec *spec = segments;
    uint32_t count = spec->marked.longest;
    pfx_attempt a = {.checker = checker, .count = count, .capacity = count, .mean_length = 700};
    example e;
    pfx_status made = make_example(&a, spec, &e);
    checker->arena = a.arena;
    PFX_TRY(made);
    float *in = (float *)e.in, *out = (float *)e.out;
    for (uint32_t i = 0; i < count; i++)
        in[i] = (float)(pfx_random(7, i) >> 40) * 0x1p-24F;
    pfx_slot *result = &e.trial.slots[PFX_ROLE_OUT];
    pfx_slot expected = *result;
    *result = (pfx_slot){.shape = word, .capacity = expected.capacity, .received = out};
    e.trial.count = count;
    PFX_TRY(pfx_plan_segments_spec(checker, spec, &e.trial.plan));
    PFX_TRY(pfx_run_trial(checker, &e.trial));

    for (uint32_t segment = 0; segment < e.segments; segment++) {
        double sum = 0;
        for (uint32_t i = e.offsets[segment]; i < e.offsets[segment + 1]; i++)
            sum += in[i];
        float total = out[spec->kind == PFX_REDUCE ? segment : e.offsets[segment + 1] - 1];
        if (!(fabs(total - sum) <= 0x1p-19 * sum))
            return pfx_fail(PFX_ERROR_DRIVER, "segment %u sums to %.9g and should sum to %.9g",
                            segment, total, sum);
    }
    *result = expected;
    for (int run = 2; run <= 100; run++)
        PFX_TRY(pfx_during(pfx_run_trial(checker, &e.trial), "run %d differs from the first", run));
    PFX_TRY(
        pfx_set_tuning(checker->device, PFX_TINY_TILES ",look_back.polls=1,look_back.withhold=3"));
    PFX_TRY(pfx_plan_segments_spec(checker, spec, &e.trial.plan));
    return pfx_during(pfx_run_trial(checker, &e.trial), "with tiles withheld");
}
