#include "blocks/lines/check/trial.h"

#include "blocks/axis/axis.h"
#include "blocks/lines/check/reference.h"

#include <inttypes.h>

enum { DESCRIPTOR_SEED = 1 << 30, GAP_BYTE = 0x5A };

/* An array as the job sees it. */
typedef struct spread {
    char *bytes;
    uint64_t count, capacity; /* Elements, with the gaps. */
} spread;

typedef struct example {
    pfx_arena arena;
    const pfx_lines_spec *spec;
    const pfx_lines_job *job;
    pfx_line_fold fold;
    uint64_t capacity, most_lines;
    pfx_strides in_strides, out_strides;
    pfx_element one_initial;
    char *initials;
    spread in, out, gaps;
    pfx_reduce_desc reduce;
    pfx_scan_desc scan;
} example;

static pfx_strides choose_strides(const example *e, uint32_t gap) {
    if (!e->spec->has_gaps)
        return (pfx_strides){0};
    uint32_t inner_gap = e->job->pads_only_rows ? 0 : gap;
    pfx_strides strides = {.inner = 1 + inner_gap};
    strides.length = e->fold.inner * strides.inner + inner_gap;
    strides.outer = pfx_max(e->fold.length, 1) * strides.length + gap;
    return strides;
}

static uint64_t place_of(const example *e, pfx_strides strides, uint64_t index) {
    if (!strides.outer)
        return index;
    uint64_t row = index / e->fold.inner;
    return row / e->fold.length * strides.outer + row % e->fold.length * strides.length +
           index % e->fold.inner * strides.inner;
}

/* With no `dense` elements, it is all gaps. */
static spread spread_out(example *e, pfx_strides strides, const char *dense, size_t bytes) {
    uint64_t count = e->fold.count;
    spread made = {.count = count ? place_of(e, strides, count - 1) + 1 : 0,
                   .capacity = e->capacity ? place_of(e, strides, e->capacity - 1) + 1 : 0};
    made.bytes = pfx_arena_alloc(&e->arena, made.count * bytes);
    if (made.bytes)
        memset(made.bytes, GAP_BYTE, made.count * bytes);
    for (uint64_t i = 0; made.bytes && dense && i < count; i++)
        memcpy(made.bytes + place_of(e, strides, i) * bytes, dense + i * bytes, bytes);
    return made;
}

/* An ARG operator breaks ties by index, so an initial value's must not lie among the elements'. */
static pfx_element make_initial(const pfx_lines_spec *spec, uint64_t seed) {
    const pfx_reference *reference = &spec->reference;
    pfx_element initial = pfx_reference_initial(reference, seed);
    if (!reference->wgsl && (reference->op == PFX_ARGMIN || reference->op == PFX_ARGMAX))
        initial.words[reference->value.bytes / 8] = spec->reverse ? UINT32_MAX - 1 : 0;
    return initial;
}

static void describe(example *e) {
    const pfx_lines_spec *spec = e->spec;
    const pfx_lines_job *job = e->job;
    e->one_initial = make_initial(spec, DESCRIPTOR_SEED);
#define COMMON_FIELDS                                                                              \
    PFX_TYPES_OF(spec->reference),                                                                 \
        .wgsl = spec->reference.wgsl, .initial = job->initial ? &e->one_initial : NULL,            \
        .last_of_tie = spec->last_of_tie, .bare_indices = spec->bare_indices,                      \
        .outer = job->inner ? job->outer : 0, .length = job->inner ? job->length : 0,              \
        .inner = job->inner, .capacity = job->inner ? 0 : e->capacity,                             \
        .in_outer_stride = e->in_strides.outer, .in_length_stride = e->in_strides.length,          \
        .in_inner_stride = e->in_strides.inner, .any_offset = spec->packed,                        \
        .shared_buffer = spec->packed
    e->reduce = (pfx_reduce_desc){COMMON_FIELDS};
    e->scan = (pfx_scan_desc){COMMON_FIELDS,
                              .exclusive = e->fold.exclusive,
                              .reverse = spec->reverse,
                              .out_outer_stride = e->out_strides.outer,
                              .out_length_stride = e->out_strides.length,
                              .out_inner_stride = e->out_strides.inner,
                              .in_place = spec->in_place};
#undef COMMON_FIELDS
}

static void measure(example *e) {
    const pfx_lines_spec *spec = e->spec;
    const pfx_lines_job *job = e->job;
    uint64_t inner = pfx_max(job->inner, 1), block = job->length * inner;
    e->capacity = job->outer * block;
    e->most_lines = job->outer * inner;
    uint64_t count = e->capacity - job->missing;
    uint64_t lines =
        block && job->inner ? count / block * inner + pfx_min(count % block, inner) : e->most_lines;
    e->fold = (pfx_line_fold){&spec->reference,
                              .is_scan = spec->kind != PFX_REDUCE,
                              .exclusive = spec->kind == PFX_EXCLUSIVE_SCAN,
                              .reverse = spec->reverse,
                              .last_of_tie = spec->last_of_tie,
                              .bare_indices = spec->bare_indices,
                              .length = job->length,
                              .inner = inner,
                              .count = count,
                              .lines = lines,
                              .first_index = job->first_index};
    e->in_strides = choose_strides(e, 1);
    e->out_strides = choose_strides(e, spec->in_place ? 1 : 2);
}

static pfx_status work_out(example *e) {
    const pfx_reference *reference = &e->spec->reference;
    pfx_line_fold *fold = &e->fold;
    size_t value_bytes = reference->value.bytes, out_bytes = pfx_line_result(fold).bytes;
    void *in = pfx_arena_alloc(&e->arena, fold->count * reference->in.bytes);
    fold->out = pfx_arena_alloc(&e->arena, (fold->is_scan ? fold->count : fold->lines) * out_bytes);
    fold->totals = pfx_arena_alloc(&e->arena, fold->lines * value_bytes);
    e->initials = pfx_arena_alloc(&e->arena, fold->lines * value_bytes);
    if (e->arena.failed)
        return PFX_NO_MEMORY;
    if (!e->job->in)
        pfx_generate_lines(fold, in);
    fold->in = e->job->in ? e->job->in : in;
    for (uint64_t line = 0; line < fold->lines; line++) {
        const pfx_element choices[] = {reference->identity, e->one_initial,
                                       make_initial(e->spec, DESCRIPTOR_SEED + 1 + line)};
        memcpy(e->initials + line * value_bytes, &choices[e->job->initial], value_bytes);
    }
    memcpy(fold->totals, e->initials, fold->lines * value_bytes);
    pfx_fold_lines(fold);

    e->in = spread_out(e, e->in_strides, fold->in, reference->in.bytes);
    e->out = fold->is_scan ? spread_out(e, e->out_strides, fold->out, out_bytes)
                           : (spread){fold->out, fold->lines, e->most_lines};
    e->gaps = spread_out(e, e->out_strides, NULL, out_bytes);
    return e->arena.failed ? PFX_NO_MEMORY : PFX_SUCCESS;
}

static void fill_slots(const example *e, pfx_slot *slots) {
    const pfx_reference *reference = &e->spec->reference;
    pfx_slot *in = &slots[PFX_ROLE_IN], *out = &slots[PFX_ROLE_OUT];
    *in = pfx_input_slot(reference->in, e->in.bytes, e->in.count);
    *out = pfx_output_slot(pfx_line_result(&e->fold), e->out.bytes, e->out.count);
    in->capacity = e->in.capacity;
    out->capacity = e->out.capacity;
    if (e->spec->in_place) {
        out->same_as = PFX_ROLE_IN;
    } else if (e->fold.is_scan) {
        out->before = e->gaps.bytes;
        out->before_count = e->gaps.count;
    }
    if (e->job->initial == PFX_LINE_INITIALS)
        slots[PFX_ROLE_INITIAL] = pfx_input_slot(reference->value, e->initials, e->fold.lines);
    if (e->job->with_total)
        slots[PFX_ROLE_TOTAL] = pfx_output_slot(reference->value, e->fold.totals, e->fold.lines);
    slots[PFX_ROLE_INITIAL].capacity = slots[PFX_ROLE_TOTAL].capacity = e->most_lines;
}

static pfx_status run_on_buffers(pfx_checker *checker, const example *e) {
    const pfx_lines_job *job = e->job;
    pfx_trial trial = {.placement = e->spec->packed      ? PFX_PLACE_PACKED
                                    : job->exact_buffers ? PFX_PLACE_EXACT
                                                         : PFX_PLACE_GUARDED,
                       .first_index = job->first_index,
                       .count = e->fold.count,
                       .lend_scratch = job->lend_scratch};
    PFX_TRY(e->fold.is_scan
                ? pfx_check_plan(checker, &pfx_scan_declaration, &e->scan, &trial.plan)
                : pfx_check_plan(checker, &pfx_reduce_declaration, &e->reduce, &trial.plan));
    fill_slots(e, trial.slots);
    pfx_attach_resources(&trial, &e->spec->reference);
    uint32_t count = e->fold.count;
    if (job->gpu_count)
        pfx_count_on_gpu(&trial, &count, e->capacity);
    return pfx_run_trial(checker, &trial);
}

static pfx_status run_on_arrays(pfx_device *device, example *e) {
    const pfx_reference *reference = &e->spec->reference;
    const pfx_line_fold *fold = &e->fold;
    pfx_footprint result = pfx_line_result(fold);
    pfx_arrays arrays = {.in = e->in.bytes,
                         .out = fold->is_scan
                                    ? e->gaps.bytes
                                    : pfx_arena_alloc(&e->arena, fold->lines * result.bytes),
                         .initial = e->job->initial == PFX_LINE_INITIALS ? e->initials : NULL,
                         .total = pfx_arena_alloc(&e->arena, fold->lines * reference->value.bytes)};
    if (e->arena.failed)
        return PFX_NO_MEMORY;
    PFX_TRY(fold->is_scan ? pfx_scan_arrays(device, &e->scan, &arrays, fold->count)
                          : pfx_reduce_arrays(device, &e->reduce, &arrays, fold->count));
    PFX_TRY(pfx_compare("out", result, arrays.out, e->out.bytes, e->out.count));
    return pfx_compare("total", reference->value, arrays.total, fold->totals, fold->lines);
}

pfx_status pfx_try_lines(pfx_checker *checker, const pfx_lines_spec *spec,
                         const pfx_lines_job *job) {
    example e = {.spec = spec, .job = job};
    measure(&e);
    describe(&e);
    pfx_status status = work_out(&e);
    if (status.code == PFX_OK)
        status = job->on_host ? run_on_arrays(checker->device, &e) : run_on_buffers(checker, &e);
    pfx_arena_release(&e.arena);
    return pfx_during(status, "%" PRIu64 " elements of (%u, %u, %u)", e.fold.count, job->outer,
                      job->length, job->inner);
}
