#include "blocks/tree/check/tree.h"

#include "check/references/parallel.h"
#include "core/base/numbers.h"

#include <inttypes.h>
#include <string.h>

enum { DESCRIPTOR_SEED = 1001, BUFFER_SEED };

static const pfx_footprint word = {.bytes = 4}, pair = {.bytes = sizeof(pfx_unmatched)};

/* ---- Events as they are stored ---- */

static const struct {
    pfx_footprint shape;
    const char *classifier;
} forms[] = {
    [PFX_FORM_WORDS] = {{.bytes = 4}, NULL},
    [PFX_FORM_BYTES] = {{.bytes = 1}, NULL},
    [PFX_FORM_TEXT] = {{.bytes = 1},
                       "fn classify(byte: u32, index: u32) -> u32 {\n"
                       "    return u32(byte == 0x28) + 2 * u32(byte == 0x29);\n"
                       "}\n"},
    [PFX_FORM_RECORDS] = {{.bytes = 12},
                          "struct Record { before: u32, code: u32, after: u32 }\n"
                          "fn classify(record: Record, index: u32) -> u32 {\n"
                          "    return record.code - index;\n"
                          "}\n"},
};

/* Whatever is neither an open nor a close is a leaf, so leaves take many values. */
static void store_event(pfx_event_form form, uint8_t event, uint32_t index, void *stored) {
    uint32_t code = event != PFX_LEAF || index % 2 ? event : 3 + index % 253;
    const uint32_t record[] = {~index, code + index, PFX_OPEN};
    if (form == PFX_FORM_RECORDS)
        memcpy(stored, record, sizeof record);
    else if (form == PFX_FORM_WORDS)
        *(uint32_t *)stored = event == PFX_LEAF ? code << 8 | (code ? PFX_OPEN : 0) : code;
    else
        *(uint8_t *)stored = form == PFX_FORM_TEXT ? (uint8_t) "\xe9()"[event] : (uint8_t)code;
}

/* ---- Plans ---- */

typedef struct descriptors {
    pfx_element initial;
    pfx_match_desc match;
    pfx_scan_down_desc scan_down;
    pfx_clip_desc clip;
    pfx_fold_up_desc fold_up;
} descriptors;

static void describe(pfx_arena *arena, const pfx_tree_spec *spec, descriptors *all) {
    const pfx_reference *reference = &spec->reference;
    const char *wgsl = forms[spec->form].classifier;
    if (reference->wgsl)
        wgsl = pfx_format(arena, "%s%s", reference->wgsl, wgsl ? wgsl : "");
    const void *initial = spec->with_initial ? &all->initial : NULL;
    if (initial)
        all->initial = pfx_reference_initial(reference, DESCRIPTOR_SEED);
#define COMMON_FIELDS                                                                              \
    .wgsl = wgsl, .byte_events = forms[spec->form].shape.bytes == 1, .capacity = spec->longest,    \
    .any_offset = spec->packed, .shared_buffer = spec->packed
    all->match = (pfx_match_desc){COMMON_FIELDS};
    all->scan_down = (pfx_scan_down_desc){COMMON_FIELDS, PFX_TYPES_OF(*reference),
                                          .initial = initial, .exclusive = spec->exclusive};
    all->clip = (pfx_clip_desc){COMMON_FIELDS, .type = reference->type, .initial = initial};
    all->fold_up = (pfx_fold_up_desc){COMMON_FIELDS, PFX_TYPES_OF(*reference)};
#undef COMMON_FIELDS
}

pfx_status pfx_plan_tree_spec(pfx_checker *checker, const pfx_tree_spec *spec, pfx_plan **plan) {
    static const pfx_primitive *const primitives[] = {
        &pfx_match_declaration, &pfx_scan_down_declaration, &pfx_clip_declaration,
        &pfx_fold_up_declaration};
    descriptors all;
    describe(&checker->arena, spec, &all);
    const void *const descs[] = {&all.match, &all.scan_down, &all.clip, &all.fold_up};
    return pfx_check_plan(checker, primitives[spec->kind], descs[spec->kind], plan);
}

/* ---- An input and the reference's answers ---- */

typedef struct example {
    pfx_arena arena;
    pfx_footprint out_shape;
    void *stored_events;
    pfx_reference_tree tree;
    pfx_element initial;
    pfx_unmatched unmatched;
} example;

static pfx_status make_input(const pfx_tree_spec *spec, const pfx_tree_job *job, example *made) {
    size_t count = job->gpu_count ? pfx_min(job->count, job->capacity) : job->count;
    size_t event_bytes = forms[spec->form].shape.bytes;
    bool matches = spec->kind == PFX_MATCH, has_extras = matches && !job->bare;
    made->out_shape = matches ? word : spec->reference.out;
    made->stored_events = pfx_arena_alloc(&made->arena, count * event_bytes);
    uint8_t *events = pfx_arena_alloc(&made->arena, count);
    void *in = matches ? NULL : pfx_arena_alloc(&made->arena, count * spec->reference.in.bytes);
    made->tree = (pfx_reference_tree){
        .events = job->events ? job->events : events,
        .count = count,
        .in = job->in ? job->in : in,
        .out = pfx_arena_alloc(&made->arena, count * made->out_shape.bytes),
        .first_index = job->first_index,
        .exclusive = spec->exclusive,
        .depths = has_extras ? pfx_arena_alloc(&made->arena, count * word.bytes) : NULL,
        .closes = has_extras ? pfx_arena_alloc(&made->arena, count * word.bytes) : NULL,
    };
    if (made->arena.failed)
        return PFX_NO_MEMORY;

    pfx_generate_stream(job->stream, job->count, count, events);
    for (size_t i = 0; i < count; i++)
        store_event(spec->form, made->tree.events[i], job->first_index + (uint32_t)i,
                    (char *)made->stored_events + i * event_bytes);
    if (in)
        pfx_reference_generate_large(&spec->reference, job->count, count, in);
    if (job->initial_buffer || spec->with_initial) {
        made->initial = pfx_reference_initial(&spec->reference,
                                              job->initial_buffer ? BUFFER_SEED : DESCRIPTOR_SEED);
        made->tree.initial = &made->initial;
    }
    return PFX_SUCCESS;
}

static pfx_status work_out(const pfx_tree_spec *spec, const pfx_tree_job *job, example *made) {
    PFX_TRY(make_input(spec, job, made));
    made->unmatched = pfx_reference_unmatched(made->tree.events, made->tree.count);
    if (spec->kind == PFX_FOLD_UP)
        return pfx_reference_fold_up(&spec->reference, &made->tree);
    if (spec->kind != PFX_MATCH)
        return pfx_reference_scan_down(&spec->reference, &made->tree);
    pfx_reference_match(&made->tree);
    return PFX_SUCCESS;
}

/* ---- Running ---- */

static pfx_status run_on_buffers(pfx_checker *checker, const pfx_tree_spec *spec, pfx_plan *plan,
                                 const pfx_tree_job *job, const example *wanted) {
    const pfx_reference_tree *tree = &wanted->tree;
    pfx_trial trial = {
        .plan = plan,
        .placement = spec->packed         ? PFX_PLACE_PACKED
                     : job->exact_buffers ? PFX_PLACE_EXACT
                                          : PFX_PLACE_GUARDED,
        .first_index = job->first_index,
        .count = job->count,
        .lend_scratch = job->lend_scratch,
    };
    pfx_slot *slots = trial.slots;
    slots[PFX_ROLE_EVENTS] =
        pfx_input_slot(forms[spec->form].shape, wanted->stored_events, tree->count);
    slots[PFX_ROLE_OUT] = pfx_output_slot(wanted->out_shape, tree->out, tree->count);
    if (tree->in)
        slots[PFX_ROLE_IN] = pfx_input_slot(spec->reference.in, tree->in, tree->count);
    if (tree->depths) {
        slots[PFX_ROLE_DEPTHS] = pfx_output_slot(word, tree->depths, tree->count);
        slots[PFX_ROLE_CLOSES] = pfx_output_slot(word, tree->closes, tree->count);
    }
    uint64_t capacity = pfx_max(tree->count, job->capacity);
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        slots[role].capacity = capacity;

    if (job->initial_buffer)
        slots[PFX_ROLE_INITIAL] = pfx_input_slot(spec->reference.value, &wanted->initial, 1);
    if (!job->bare)
        slots[PFX_ROLE_UNMATCHED] = pfx_output_slot(pair, &wanted->unmatched, 1);
    uint32_t count = (uint32_t)job->count;
    if (job->gpu_count)
        pfx_count_on_gpu(&trial, &count, capacity);
    pfx_attach_resources(&trial, &spec->reference);
    return pfx_run_trial(checker, &trial);
}

static pfx_status call_on_arrays(pfx_device *device, const pfx_tree_spec *spec, example *wanted,
                                 const pfx_arrays *arrays) {
    descriptors all;
    describe(&wanted->arena, spec, &all);
    size_t count = wanted->tree.count;
    if (wanted->arena.failed)
        return PFX_NO_MEMORY;
    switch (spec->kind) {
    case PFX_MATCH:
        return pfx_match_arrays(device, &all.match, arrays, count);
    case PFX_SCAN_DOWN:
        return pfx_scan_down_arrays(device, &all.scan_down, arrays, count);
    case PFX_CLIP:
        return pfx_clip_arrays(device, &all.clip, arrays, count);
    default:
        return pfx_fold_up_arrays(device, &all.fold_up, arrays, count);
    }
}

static pfx_status run_on_arrays(pfx_device *device, const pfx_tree_spec *spec, example *wanted) {
    const pfx_reference_tree *tree = &wanted->tree;
    size_t count = tree->count;
    pfx_unmatched unmatched = {UINT32_MAX, UINT32_MAX};
    pfx_arrays arrays = {
        .events = wanted->stored_events,
        .in = tree->in,
        .out = pfx_arena_alloc(&wanted->arena, count * wanted->out_shape.bytes),
        .depths = tree->depths ? pfx_arena_alloc(&wanted->arena, count * word.bytes) : NULL,
        .closes = tree->depths ? pfx_arena_alloc(&wanted->arena, count * word.bytes) : NULL,
        .unmatched = &unmatched,
        .params = spec->reference.params,
        .extra = {spec->reference.extra[0], spec->reference.extra[1]},
    };
    PFX_TRY(call_on_arrays(device, spec, wanted, &arrays));
    PFX_TRY(pfx_compare_large("out", wanted->out_shape, arrays.out, tree->out, count));
    if (tree->depths) {
        PFX_TRY(pfx_compare_large("depths", word, arrays.depths, tree->depths, count));
        PFX_TRY(pfx_compare_large("closes", word, arrays.closes, tree->closes, count));
    }
    return pfx_compare("unmatched", pair, &unmatched, &wanted->unmatched, 1);
}

pfx_status pfx_try_tree(pfx_checker *checker, const pfx_tree_spec *spec, pfx_plan *plan,
                        const pfx_tree_job *job) {
    example wanted = {0};
    pfx_status status = work_out(spec, job, &wanted);
    if (status.code == PFX_OK)
        status = job->on_host ? run_on_arrays(checker->device, spec, &wanted)
                              : run_on_buffers(checker, spec, plan, job, &wanted);
    pfx_arena_release(&wanted.arena);
    return pfx_during(status, "%" PRIu64 " events, %s%s%s%s%s", job->count,
                      job->events ? "given" : pfx_stream_name(job->stream),
                      job->gpu_count ? ", counted on the GPU" : "",
                      job->exact_buffers ? ", exact buffers" : "",
                      job->initial_buffer ? ", initial in a buffer" : "",
                      job->lend_scratch ? ", lent scratch" : "");
}
