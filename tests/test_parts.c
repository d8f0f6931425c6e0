/* A primitive that is made of others, with extents of its own, on both back ends. */
#include "check/references/random.h"
#include "check/trial.h"
#include "core/plan/declare.h"
#include "core/plan/parts.h"
#include "watched_device.h"

/* Gives the running sums of the distinct keys of `in`, in rising order, after `initial`. Beside
 * that it scans a second input, of another length, and sums the first few keys. */
typedef struct medley_desc {
    uint32_t few;
    uint64_t second_capacity, capacity;
    bool any_offset, shared_buffer;
} medley_desc;

enum { COUNT, SECOND, FEW };

static pfx_status plan_medley(pfx_planner *planner, const void *desc) {
    (void)desc;
    pfx_wiring sort = {.places = {[PFX_ROLE_IN] = PFX_AT(IN), [PFX_ROLE_OUT] = PFX_NEW_SCRATCH}};
    pfx_add_part(planner, &pfx_sort_declaration, &(pfx_sort_desc){.key = PFX_U32}, &sort);
    pfx_place sorted = sort.places[PFX_ROLE_OUT];

    pfx_add_part(
        planner, &pfx_reduce_declaration, &(pfx_reduce_desc){.type = PFX_U32},
        &(pfx_wiring){{[PFX_ROLE_IN] = sorted, [PFX_ROLE_OUT] = PFX_AT(TOTAL)}, .extents = {FEW}});
    pfx_add_part(planner, &pfx_unique_declaration, &(pfx_unique_desc){.type = PFX_U32},
                 &(pfx_wiring){.places = {[PFX_ROLE_IN] = sorted,
                                          [PFX_ROLE_OUT] = PFX_AT(OUT),
                                          [PFX_ROLE_COUNT_OUT] = PFX_AT(COUNT_OUT)}});
    pfx_add_part(planner, &pfx_scan_declaration, &(pfx_scan_desc){.initial = &(uint32_t){7}},
                 &(pfx_wiring){.places = {[PFX_ROLE_IN] = PFX_AT(OUT),
                                          [PFX_ROLE_OUT] = PFX_AT(OUT),
                                          [PFX_ROLE_COUNT_IN] = PFX_AT(COUNT_OUT)}});
    pfx_add_part(
        planner, &pfx_scan_declaration, &(pfx_scan_desc){.type = PFX_U32},
        &(pfx_wiring){{[PFX_ROLE_IN] = PFX_AT(VALUES_IN), [PFX_ROLE_OUT] = PFX_AT(VALUES_OUT)},
                      .extents = {SECOND}});
    return PFX_SUCCESS;
}

static const pfx_extent extents[] = {
    PFX_COUNT_EXTENT,
    {"values", "second_capacity", .measured_by = PFX_ROLE_VALUES_IN},
    {"keys to sum", .option = "few"},
    {0},
};

static const pfx_port ports[] = {
    {PFX_ARRAY_IN(IN), .bytes = 4},
    {PFX_ARRAY_OUT(OUT), .fill = PFX_FILL_COUNTED, .bytes = 4},
    {PFX_VALUE_OUT(COUNT_OUT), .bytes = 4},
    {PFX_VALUE_OUT(TOTAL), .bytes = 4},
    {PFX_ARRAY_ALONG(VALUES_IN, 1 << SECOND), .bytes = 4},
    {PFX_ARRAY_ALONG(VALUES_OUT, 1 << SECOND), .written = true, .bytes = 4},
    {0},
};

#define OPTIONS(X) X(few) X(second_capacity) PFX_PLAN_OPTIONS(X)
PFX_DECLARATION(medley, medley_desc, OPTIONS, extents, ports, .plan = plan_medley);

enum { MOST = 3000, KEYS = 2000, SUMMED = 10 };

static void try_medley(pfx_checker *checker, pfx_trial trial, uint32_t count, uint32_t second) {
    static uint32_t in[MOST], sums[MOST], values[MOST], scanned[MOST], times[KEYS];
    memset(times, 0, sizeof times);
    for (uint32_t i = 0; i < count; i++)
        times[in[i] = pfx_random(count, i) % KEYS]++;
    uint32_t distinct = 0, running = 7, summed = 0, first_few = 0;
    for (uint32_t key = 0; key < KEYS; key++) {
        if (times[key])
            sums[distinct++] = running += key;
        for (uint32_t k = 0; k < times[key] && summed < SUMMED; k++, summed++)
            first_few += key;
    }
    for (uint32_t i = 0; i < second; i++)
        scanned[i] = (values[i] = i * i) + (i ? scanned[i - 1] : 0);

    pfx_footprint word = {.bytes = 4};
    trial.count = count;
    trial.slots[PFX_ROLE_IN] = pfx_input_slot(word, in, count);
    trial.slots[PFX_ROLE_OUT] = pfx_output_slot(word, sums, distinct);
    trial.slots[PFX_ROLE_IN].capacity = trial.slots[PFX_ROLE_OUT].capacity = MOST;
    trial.slots[PFX_ROLE_COUNT_OUT] = pfx_output_slot(word, &distinct, 1);
    trial.slots[PFX_ROLE_TOTAL] = pfx_output_slot(word, &first_few, 1);
    trial.slots[PFX_ROLE_VALUES_IN] = pfx_input_slot(word, values, second);
    trial.slots[PFX_ROLE_VALUES_OUT] = pfx_output_slot(word, scanned, second);
    assert_ok(pfx_run_trial(checker, &trial));
    pfx_count_on_gpu(&trial, &count, MOST);
    trial.lend_scratch = true;
    assert_ok(pfx_run_trial(checker, &trial));
}

static void parts_run_as_one_job(void **state) {
    pfx_checker checker = {0};
    pfx_open_desc open = {.backend = *(pfx_backend *)*state};
    assert_ok(pfx_open_with_hooks(&open, &(pfx_hooks){.on_validation = complain}, &checker.device));
    assert_ok(pfx_set_tuning(
        checker.device,
        "tile.threads=32,tile.words=4,sort.words=2,sort.small_words=2,sort.histogram_words=2"));
    bool is_packed = open.backend == PFX_BACKEND_WEBGPU;
    pfx_trial trial = {.placement = is_packed ? PFX_PLACE_PACKED : PFX_PLACE_GUARDED};
    medley_desc desc = {SUMMED, .capacity = MOST, .any_offset = is_packed,
                        .shared_buffer = is_packed};
    assert_ok(pfx_check_plan(&checker, &pfx_medley_declaration, &desc, &trial.plan));
    try_medley(&checker, trial, SUMMED, MOST);
    try_medley(&checker, trial, 1500, 1);
    try_medley(&checker, trial, MOST, 2000);
    pfx_release_checker(&checker);
    close_watched(checker.device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
#ifdef PFX_HAS_VULKAN
        cmocka_unit_test_prestate(parts_run_as_one_job, &(pfx_backend){PFX_BACKEND_VULKAN}),
#endif
#ifdef PFX_HAS_WEBGPU
        cmocka_unit_test_prestate(parts_run_as_one_job, &(pfx_backend){PFX_BACKEND_WEBGPU}),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
