/* A histogram and a gather as parts of one primitive, which gives each key its frequency. */
#include "check/references/random.h"
#include "check/trial.h"
#include "core/plan/declare.h"
#include "core/plan/parts.h"
#include "watched_device.h"

typedef struct frequency_desc {
    uint32_t keys;
    uint64_t capacity;
    bool any_offset, shared_buffer;
} frequency_desc;

enum { COUNT, KEYS };

static pfx_status plan_parts(pfx_planner *planner, const void *desc) {
    pfx_histogram_desc counting = {.bins = ((const frequency_desc *)desc)->keys};
    pfx_wiring histogram = {
        .places = {[PFX_ROLE_IN] = PFX_AT(IN), [PFX_ROLE_OUT] = PFX_NEW_SCRATCH}};
    pfx_add_part(planner, &pfx_histogram_declaration, &counting, &histogram);
    pfx_wiring gather = {.places = {[PFX_ROLE_IN] = histogram.places[PFX_ROLE_OUT],
                                    [PFX_ROLE_INDICES] = PFX_AT(IN),
                                    [PFX_ROLE_OUT] = PFX_AT(OUT)},
                         .extents = {COUNT, KEYS}};
    pfx_add_part(planner, &pfx_gather_declaration, &(pfx_gather_desc){.type = PFX_U32}, &gather);
    return PFX_SUCCESS;
}

static const pfx_extent extents[] = {PFX_COUNT_EXTENT, {"keys", .option = "keys"}, {0}};
static const pfx_port ports[] = {
    {PFX_ARRAY_IN(IN), .bytes = 4}, {PFX_ARRAY_OUT(OUT), .bytes = 4}, {0}};

#define OPTIONS(X) X(keys) PFX_PLAN_OPTIONS(X)
PFX_DECLARATION(frequency, frequency_desc, OPTIONS, extents, ports, .plan = plan_parts);

enum { MOST = 9001, KEY_COUNT = 77 };

static void frequencies_come_from_one_job(void **state) {
    static uint32_t in[MOST], out[MOST];
    pfx_checker checker = {0};
    pfx_open_desc open = {.backend = *(pfx_backend *)*state};
    assert_ok(pfx_open_with_hooks(&open, &(pfx_hooks){.on_validation = complain}, &checker.device));
    bool is_packed = open.backend == PFX_BACKEND_WEBGPU;
    pfx_trial trial = {.placement = is_packed ? PFX_PLACE_PACKED : PFX_PLACE_GUARDED,
                       .lend_scratch = true};
    frequency_desc desc = {KEY_COUNT, MOST, is_packed, is_packed};
    assert_ok(pfx_check_plan(&checker, &pfx_frequency_declaration, &desc, &trial.plan));
    for (uint32_t count = 1; count <= MOST; count += MOST / 2) {
        uint32_t times[KEY_COUNT] = {0};
        for (uint32_t i = 0; i < count; i++)
            times[in[i] = pfx_random(count, i) % KEY_COUNT]++;
        for (uint32_t i = 0; i < count; i++)
            out[i] = times[in[i]];
        pfx_footprint word = {.bytes = 4};
        trial.slots[PFX_ROLE_IN] = pfx_input_slot(word, in, count);
        trial.slots[PFX_ROLE_OUT] = pfx_output_slot(word, out, count);
        trial.slots[PFX_ROLE_IN].capacity = trial.slots[PFX_ROLE_OUT].capacity = MOST;
        pfx_count_on_gpu(&trial, &count, MOST);
        assert_ok(pfx_run_trial(&checker, &trial));
    }
    pfx_release_checker(&checker);
    close_watched(checker.device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
#ifdef PFX_HAS_VULKAN
        cmocka_unit_test_prestate(frequencies_come_from_one_job,
                                  &(pfx_backend){PFX_BACKEND_VULKAN}),
#endif
#ifdef PFX_HAS_WEBGPU
        cmocka_unit_test_prestate(frequencies_come_from_one_job,
                                  &(pfx_backend){PFX_BACKEND_WEBGPU}),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
