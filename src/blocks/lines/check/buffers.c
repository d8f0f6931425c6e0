/* Jobs along an axis with three buffers of the caller's, and neither `in` nor `out`. `finish` adds
 * each result to a buffer, so a second call would double it. `total` lies on `initial`. */
#include "check/references/random.h"
#include "check/trial.h"

enum { MOST = 2000 };

static const char wgsl[] = "alias T = u32;\n"
                           "var<storage> a: array<u32>;\n"
                           "var<storage> b: array<u32>;\n"
                           "var<storage, read_write> results: array<atomic<u32>>;\n"
                           "fn lift(index: u32) -> T { return a[index] * b[index]; }\n"
                           "fn identity() -> T { return 0u; }\n"
                           "fn combine(left: T, right: T) -> T { return left + right; }\n"
                           "fn finish(x: T, index: u32) { atomicAdd(&results[index], x); }\n";

static pfx_status check_shape(pfx_checker *checker, bool is_scan, const uint32_t *shape) {
    struct {
        uint32_t a[MOST], b[MOST], zeros[MOST], results[MOST], initial[MOST], total[MOST];
    } *e = pfx_arena_alloc(&checker->arena, sizeof *e);
    if (!e)
        return PFX_NO_MEMORY;
    uint32_t inner = shape[2], lines = shape[0] * inner, count = lines * shape[1];
    for (uint32_t line = 0; line < lines; line++)
        e->initial[line] = e->total[line] = (uint32_t)pfx_random(3, line);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t line = i / (shape[1] * inner) * inner + i % inner;
        e->a[i] = (uint32_t)pfx_random(1, i);
        e->b[i] = (uint32_t)pfx_random(2, i);
        e->results[is_scan ? i : line] = e->total[line] += e->a[i] * e->b[i];
    }
    const pfx_footprint word = {.bytes = 4};
    pfx_trial trial = {.count = count};
    trial.slots[PFX_ROLE_EXTRA_0] = pfx_input_slot(word, e->a, count);
    trial.slots[PFX_ROLE_EXTRA_1] = pfx_input_slot(word, e->b, count);
    trial.slots[PFX_ROLE_EXTRA_2] = pfx_output_slot(word, e->results, count);
    trial.slots[PFX_ROLE_EXTRA_2].before = e->zeros;
    trial.slots[PFX_ROLE_EXTRA_2].before_count = count;
    trial.slots[PFX_ROLE_INITIAL] = pfx_input_slot(word, e->initial, lines);
    trial.slots[PFX_ROLE_TOTAL] = pfx_output_slot(word, e->total, lines);
    trial.slots[PFX_ROLE_TOTAL].same_as = PFX_ROLE_INITIAL;
#define FIELDS .wgsl = wgsl, .outer = shape[0], .length = shape[1], .inner = inner
    PFX_TRY(is_scan ? pfx_check_plan(checker, &pfx_scan_declaration, &(pfx_scan_desc){FIELDS},
                                     &trial.plan)
                    : pfx_check_plan(checker, &pfx_reduce_declaration, &(pfx_reduce_desc){FIELDS},
                                     &trial.plan));
#undef FIELDS
    return pfx_run_trial(checker, &trial);
}

static pfx_status check_buffers(pfx_checker *checker, const void *is_scan) {
    const uint32_t shapes[][3] = {{50, 2, 3}, {40, 49, 1}, {2, 999, 1}, {1, 390, 5}};
    for (size_t i = 0; i < PFX_COUNT(shapes); i++)
        PFX_TRY(
            pfx_during(check_shape(checker, *(const bool *)is_scan, shapes[i]), "shape %zu", i));
    return PFX_SUCCESS;
}

void pfx_add_axis_buffer_cases(pfx_case_list *list) {
    static const bool is_scan[] = {false, true};
    for (size_t i = 0; i < PFX_COUNT(is_scan); i++)
        pfx_add_case(list,
                     (pfx_case){.run = check_buffers,
                                .tuning = "lines.threads=16,scan.line_words=4,reduce.line_words=4,"
                                          "scan.polls=1,look_back.withhold=3",
                                .spec = &is_scan[i],
                                .spec_bytes = sizeof is_scan[i]},
                     "axes/own-buffers/%s", is_scan[i] ? "scan" : "reduce");
}
