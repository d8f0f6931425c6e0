/* `last_of_tie` and `bare_indices` in segments, whose indices are those of the whole array. */
#include "check/trial.h"

static pfx_status check_ties(pfx_checker *checker, const void *unused) {
    (void)unused;
    enum { COUNT = 7, SEGMENTS = 3 };
    const uint32_t in[COUNT] = {5, 5, 1, 0, 0, 2, 2}, offsets[] = {0, 3, 3, COUNT};
    const uint32_t last[SEGMENTS] = {1, UINT32_MAX, 6}, first_met[COUNT] = {1, 1, 2, 6, 6, 6, 6};
    const pfx_footprint word = {.bytes = 4};
    uint32_t out[COUNT];
    pfx_arrays arrays = {.in = in, .out = out, .offsets = offsets, .segment_count = SEGMENTS};

    pfx_segmented_desc desc = {.op = PFX_ARGMAX, .last_of_tie = true, .bare_indices = true};
    PFX_TRY(pfx_segmented_reduce_arrays(checker->device, &desc, &arrays, COUNT));
    PFX_TRY(pfx_compare("the reduce", word, out, last, SEGMENTS));
    desc = (pfx_segmented_desc){.op = PFX_ARGMAX, .reverse = true, .bare_indices = true};
    PFX_TRY(pfx_segmented_scan_arrays(checker->device, &desc, &arrays, COUNT));
    return pfx_compare("the reverse scan", word, out, first_met, COUNT);
}

void pfx_add_segment_tie_cases(pfx_case_list *list) {
    pfx_add_case(
        list,
        (pfx_case){.run = check_ties, .scope = PFX_SCOPE_ONE_DEVICE, .tuning = PFX_TINY_TILES},
        "segments/ties");
}
