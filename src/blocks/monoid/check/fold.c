#include "blocks/monoid/check/fold.h"

#include "check/references/parallel.h"
#include "core/base/numbers.h"

#include <inttypes.h>
#include <string.h>

enum { DESCRIPTOR_SEED = 1001, BUFFER_SEED };

typedef struct descriptors {
    pfx_element initial;
    pfx_reduce_desc reduce;
    pfx_scan_desc scan;
} descriptors;

static void describe(const pfx_fold_spec *spec, descriptors *both) {
    both->initial = pfx_reference_initial(&spec->reference, DESCRIPTOR_SEED);
#define COMMON_FIELDS                                                                              \
    PFX_TYPES_OF(spec->reference),                                                                 \
        .wgsl = spec->reference.wgsl, .initial = spec->with_initial ? &both->initial : NULL,       \
        .capacity = spec->longest, .any_offset = spec->packed, .shared_buffer = spec->packed
    both->reduce = (pfx_reduce_desc){COMMON_FIELDS};
    both->scan = (pfx_scan_desc){COMMON_FIELDS, .exclusive = spec->kind == PFX_EXCLUSIVE_SCAN,
                                 .reverse = spec->reverse, .in_place = spec->in_place};
#undef COMMON_FIELDS
}

pfx_status pfx_plan_fold(pfx_checker *checker, const pfx_fold_spec *spec, pfx_plan **plan) {
    descriptors both;
    describe(spec, &both);
    return spec->kind == PFX_REDUCE
               ? pfx_check_plan(checker, &pfx_reduce_declaration, &both.reduce, plan)
               : pfx_check_plan(checker, &pfx_scan_declaration, &both.scan, plan);
}

/* An input and the reference's answers. */
typedef struct example {
    pfx_arena arena;
    uint64_t count, out_count;
    void *in, *out;
    pfx_element initial, total;
} example;

static pfx_status work_out(const pfx_fold_spec *spec, const pfx_fold_job *job, example *made) {
    const pfx_reference *reference = &spec->reference;
    bool reduce = spec->kind == PFX_REDUCE;
    made->count = job->gpu_count ? pfx_min(job->count, job->capacity) : job->count;
    made->out_count = reduce ? 1 : made->count;
    made->in = pfx_arena_alloc(&made->arena, made->count * reference->in.bytes);
    made->out = pfx_arena_alloc(&made->arena, made->out_count * reference->out.bytes);
    if (made->arena.failed)
        return PFX_NO_MEMORY;
    if (job->in)
        memcpy(made->in, job->in, made->count * reference->in.bytes);
    else
        pfx_reference_generate_large(reference, job->count, made->count, made->in);

    made->initial = reference->identity;
    if (job->initial_buffer || spec->with_initial)
        made->initial =
            pfx_reference_initial(reference, job->initial_buffer ? BUFFER_SEED : DESCRIPTOR_SEED);
    made->total = made->initial;
    pfx_reference_fold fold = {.in = made->in,
                               .out = reduce ? NULL : made->out,
                               .count = made->count,
                               .exclusive = spec->kind == PFX_EXCLUSIVE_SCAN,
                               .reverse = spec->reverse,
                               .first_index = job->first_index};
    pfx_reference_run_large(reference, &fold, &made->total);
    if (reduce)
        pfx_reference_finish(reference, &made->total, 0, made->out);
    return PFX_SUCCESS;
}

static pfx_status run_on_buffers(pfx_checker *checker, const pfx_fold_spec *spec, pfx_plan *plan,
                                 const pfx_fold_job *job, const example *wanted) {
    const pfx_reference *reference = &spec->reference;
    pfx_trial trial = {
        .plan = plan,
        .placement = spec->packed         ? PFX_PLACE_PACKED
                     : job->exact_buffers ? PFX_PLACE_EXACT
                                          : PFX_PLACE_GUARDED,
        .slots = {[PFX_ROLE_IN] = pfx_input_slot(reference->in, wanted->in, wanted->count),
                  [PFX_ROLE_OUT] = pfx_output_slot(reference->out, wanted->out, wanted->out_count)},
        .first_index = job->first_index,
        .count = job->count,
        .lend_scratch = job->lend_scratch,
    };
    uint64_t capacity = pfx_max(wanted->count, job->capacity);
    trial.slots[PFX_ROLE_IN].capacity = capacity;
    if (spec->kind != PFX_REDUCE)
        trial.slots[PFX_ROLE_OUT].capacity = capacity;
    if (spec->in_place)
        trial.slots[PFX_ROLE_OUT].same_as = PFX_ROLE_IN;
    if (job->initial_buffer)
        trial.slots[PFX_ROLE_INITIAL] = pfx_input_slot(reference->value, &wanted->initial, 1);
    if (job->with_total)
        trial.slots[PFX_ROLE_TOTAL] = pfx_output_slot(reference->value, &wanted->total, 1);
    uint32_t count = (uint32_t)job->count;
    if (job->gpu_count)
        pfx_count_on_gpu(&trial, &count, capacity);
    pfx_attach_resources(&trial, reference);
    return pfx_run_trial(checker, &trial);
}

pfx_status pfx_try_fold(pfx_checker *checker, const pfx_fold_spec *spec, pfx_plan *plan,
                        const pfx_fold_job *job) {
    example wanted = {0};
    pfx_status status = work_out(spec, job, &wanted);
    if (status.code == PFX_OK)
        status = run_on_buffers(checker, spec, plan, job, &wanted);
    pfx_arena_release(&wanted.arena);
    return pfx_during(status, "%" PRIu64 " elements%s%s%s%s%s", job->count,
                      job->gpu_count ? ", counted on the GPU" : "",
                      job->exact_buffers ? ", exact buffers" : "", job->with_total ? ", total" : "",
                      job->initial_buffer ? ", initial in a buffer" : "",
                      job->lend_scratch ? ", lent scratch" : "");
}

static pfx_status run_on_arrays(pfx_device *device, const pfx_fold_spec *spec, example *wanted) {
    const pfx_reference *reference = &spec->reference;
    pfx_element total = {0};
    pfx_arrays arrays = {
        .in = wanted->in,
        .out = spec->in_place
                   ? wanted->in
                   : pfx_arena_alloc(&wanted->arena, wanted->out_count * reference->out.bytes),
        .total = &total,
        .params = reference->params,
        .extra = {reference->extra[0], reference->extra[1]},
    };
    if (!arrays.out)
        return PFX_NO_MEMORY;
    descriptors both;
    describe(spec, &both);
    PFX_TRY(spec->kind == PFX_REDUCE
                ? pfx_reduce_arrays(device, &both.reduce, &arrays, wanted->count)
                : pfx_scan_arrays(device, &both.scan, &arrays, wanted->count));
    PFX_TRY(pfx_compare_large("out", reference->out, arrays.out, wanted->out, wanted->out_count));
    return pfx_compare("total", reference->value, &total, &wanted->total, 1);
}

pfx_status pfx_try_host_fold(pfx_checker *checker, const pfx_fold_spec *spec, uint64_t count) {
    example wanted = {0};
    pfx_status status = work_out(spec, &(pfx_fold_job){.count = count}, &wanted);
    if (status.code == PFX_OK)
        status = run_on_arrays(checker->device, spec, &wanted);
    pfx_arena_release(&wanted.arena);
    return pfx_during(status, "%" PRIu64 " elements on the host", count);
}
