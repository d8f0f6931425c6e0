#include "blocks/selection/check/ranking.h"
#include "check/cases/random.h"
#include "core/base/numbers.h"
#include "core/wgsl/types.h"

typedef struct kth_spec {
    pfx_kth_desc desc;
    bool on_host;
} kth_spec;

static pfx_status attempt_kth(pfx_attempt *a, const pfx_kth_desc *desc, pfx_spread spread) {
    static const uint64_t all_ones = UINT64_MAX;
    pfx_slot keys = pfx_spread_slot(a, desc->key, spread);
    uint32_t *order = pfx_arena_alloc(&a->arena, a->count * sizeof *order), ranked;
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    pfx_ranking how = {desc->key, desc->descending, desc->skip_nans};
    PFX_TRY(pfx_reference_ranking(how, keys.before, a->count, order, &ranked));
    uint64_t rank = desc->parts ? desc->k * (pfx_max(ranked, 1) - 1) / desc->parts : desc->k;
    const void *key = &all_ones, *index = &all_ones;
    if (rank < ranked) {
        key = (const char *)keys.before + (size_t)order[rank] * keys.shape.bytes;
        index = &order[rank];
    }

    pfx_trial trial = {.slots = {[PFX_ROLE_IN] = keys}};
    uint32_t left_out = pfx_choose(a, 'o', 8);
    if (left_out != 0)
        trial.slots[PFX_ROLE_OUT] = pfx_output_slot(keys.shape, key, 1);
    if (left_out != 1)
        trial.slots[PFX_ROLE_VALUES_OUT] = pfx_output_slot((pfx_footprint){.bytes = 4}, index, 1);
    pfx_marked_spec marked = {.packed = desc->any_offset};
    return pfx_finish_attempt(a, &marked, &pfx_kth_declaration, desc, &trial);
}

static pfx_status try_kth(pfx_attempt *a, const pfx_kth_desc *desc, pfx_spread spread,
                          uint32_t count, uint32_t capacity) {
    a->seed++;
    a->capacity = capacity;
    a->count = pfx_min(count, capacity);
    pfx_status status = attempt_kth(a, desc, spread);
    pfx_arena_release(&a->arena);
    return pfx_during(status, "rank %u / %u of %u %s keys%s, spread %u, attempt %u", desc->k,
                      desc->parts, count, pfx_type_name(desc->key),
                      a->gpu_count ? " by the GPU's count" : "", spread, (uint32_t)a->seed);
}

static pfx_status check_ranks(pfx_checker *checker, const void *kth) {
    const kth_spec *spec = kth;
    pfx_attempt a = {.checker = checker};
    pfx_kth_desc desc = spec->desc;
    uint32_t all = desc.capacity;
    const uint32_t ranks[][2] = {{1, 2}, {0, 0}, {all - 1, 0}, {65535, 65536}, {7, 7}, {10, 0}};
    const uint32_t counts[] = {0, 1, 10, all / 7, all + 1};
    for (size_t i = 0; i < PFX_COUNT(ranks); i++) {
        desc.k = ranks[i][0];
        desc.parts = ranks[i][1];
        if (!spec->on_host)
            PFX_TRY(pfx_check_plan(checker, &pfx_kth_declaration, &desc, &a.plan));
        for (uint32_t spread = i % 3; spread < PFX_SPREADS; spread += i ? 3 : 1)
            PFX_TRY(try_kth(&a, &desc, spread, all, all));
        for (size_t c = 0; c < PFX_COUNT(counts); c++) {
            a.gpu_count = a.plan && (counts[c] > all || a.seed % 2) ? &counts[c] : NULL;
            PFX_TRY(try_kth(&a, &desc, a.seed % PFX_SPREADS, counts[c], all));
        }
        a.gpu_count = NULL;
    }
    return PFX_SUCCESS;
}

pfx_status pfx_check_random_kth(pfx_checker *checker, pfx_dice *dice) {
    pfx_attempt a = {.checker = checker, .seed = pfx_roll(dice, UINT32_MAX)};
    pfx_kth_desc desc = {.key = PFX_U32 + pfx_roll(dice, PFX_BF16)};
    desc.descending = pfx_roll(dice, 2);
    desc.skip_nans = pfx_roll(dice, 2);
    desc.any_offset = desc.shared_buffer = pfx_roll(dice, 2);
    desc.capacity = pfx_roll_capacity(dice, checker);
    for (int i = 0; i < PFX_ROLLED_JOBS; i++) {
        pfx_job_shape job = pfx_roll_job(dice, desc.capacity);
        desc.parts = pfx_roll(dice, 2) ? pfx_roll_length(dice, 1 << 16) : 0;
        desc.k = pfx_roll(dice, (desc.parts ? desc.parts : job.count) + 1);
        PFX_TRY(pfx_check_plan(checker, &pfx_kth_declaration, &desc, &a.plan));
        a.gpu_count = job.gpu_count ? &job.count : NULL;
        PFX_TRY(try_kth(&a, &desc, pfx_roll(dice, PFX_SPREADS), job.count, job.capacity));
    }
    return PFX_SUCCESS;
}

static pfx_status check_refusals(pfx_checker *checker, const void *unused) {
    (void)unused;
    const pfx_primitive *kth = &pfx_kth_declaration;
    PFX_TRY(pfx_check_refusal(checker, kth, &(pfx_kth_desc){.k = 3, .parts = 2}, "more than 1"));
    return pfx_check_refusal(checker, kth, &(pfx_kth_desc){.parts = 65537}, "the most is 65536");
}

static void add_kth(pfx_case_list *list, pfx_case check, const char *topic, kth_spec spec) {
    spec.desc.capacity = check.scope == PFX_SCOPE_HARDWARE ? 300007 : 3001;
    check.run = check_ranks;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "kth/%s/%s", pfx_type_name(spec.desc.key), topic);
}

void pfx_add_kth_cases(pfx_case_list *list) {
    pfx_case check = {0};
    add_kth(list, check, "ranks", (kth_spec){.desc = {PFX_F32, .skip_nans = true}});

    check.scope = PFX_SCOPE_ONE_DEVICE;
    pfx_add_case(list, (pfx_case){.scope = check.scope, .run = check_refusals}, "kth/refusals");
    add_kth(list, check, "host", (kth_spec){{.key = PFX_F32}, true});
    check.tuning = "kth.groups=3";
    add_kth(list, check, "descending", (kth_spec){.desc = {PFX_F64, .descending = true}});
    add_kth(list, check, "packed",
            (kth_spec){.desc = {PFX_I8, .any_offset = true, .shared_buffer = true}});

    check = (pfx_case){.scope = PFX_SCOPE_HARDWARE};
    for (pfx_type type = PFX_U32; pfx_type_name(type); type++)
        add_kth(list, check, "full-size",
                (kth_spec){.desc = {type, .descending = type % 2, .skip_nans = type % 3}});
}
