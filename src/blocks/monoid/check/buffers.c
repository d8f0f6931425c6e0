/* Jobs with neither `in` nor `out`: `lift` reads two buffers of the caller's by index, and `finish`
 * adds each result to a third. A second call for one result would show as a doubled sum. */
#include "check/references/random.h"
#include "check/trial.h"

enum { COUNT = 1501, SEGMENT = 50, SEGMENTS = COUNT / SEGMENT + 1 };

static const char wgsl[] = "alias T = u32;\n"
                           "var<storage> low: array<u32>;\n"
                           "var<storage> high: array<u32>;\n"
                           "var<storage, read_write> results: array<atomic<u32>>;\n"
                           "fn lift(index: u32) -> T { return low[index] + (high[index] << 8u); }\n"
                           "fn identity() -> T { return 0u; }\n"
                           "fn combine(left: T, right: T) -> T { return left + right; }\n"
                           "fn note(x: T, index: u32) { atomicAdd(&results[index], x); }\n"
                           "fn finish(x: T, index: u32) { note(x, index); }\n";

typedef struct buffers_spec {
    const pfx_primitive *primitive;
    const void *desc;
    uint32_t segment; /* The length of each fold. */
    bool reduces, has_offsets;
} buffers_spec;

static pfx_status check_buffers(pfx_checker *checker, const void *buffers) {
    const buffers_spec *spec = buffers;
    struct {
        uint32_t low[COUNT], high[COUNT], zeros[COUNT], results[COUNT], offsets[SEGMENTS + 1];
    } *e = pfx_arena_alloc(&checker->arena, sizeof *e);
    if (!e)
        return PFX_NO_MEMORY;
    for (uint32_t i = 0, sum = 0; i < COUNT; i++) {
        e->low[i] = (uint32_t)pfx_random(1, i);
        e->high[i] = (uint32_t)pfx_random(2, i);
        sum = (i % spec->segment ? sum : 0) + e->low[i] + (e->high[i] << 8);
        e->results[spec->reduces ? i / spec->segment : i] = sum;
        e->offsets[i / SEGMENT + 1] = i + 1;
    }
    const pfx_footprint word = {.bytes = 4};
    pfx_trial trial = {.count = COUNT};
    trial.slots[PFX_ROLE_EXTRA_0] = pfx_input_slot(word, e->low, COUNT);
    trial.slots[PFX_ROLE_EXTRA_1] = pfx_input_slot(word, e->high, COUNT);
    trial.slots[PFX_ROLE_EXTRA_2] = pfx_output_slot(word, e->results, COUNT);
    trial.slots[PFX_ROLE_EXTRA_2].before = e->zeros;
    trial.slots[PFX_ROLE_EXTRA_2].before_count = COUNT;
    if (spec->has_offsets)
        trial.slots[PFX_ROLE_OFFSETS] = pfx_input_slot(word, e->offsets, SEGMENTS + 1);
    PFX_TRY(pfx_check_plan(checker, spec->primitive, spec->desc, &trial.plan));
    return pfx_run_trial(checker, &trial);
}

void pfx_add_buffer_cases(pfx_case_list *list) {
    static const pfx_reduce_desc reduce = {.wgsl = wgsl, .capacity = COUNT};
    static const pfx_scan_desc scan = {.wgsl = wgsl, .capacity = COUNT};
    static const pfx_segmented_desc offsets = {.wgsl = wgsl, .capacity = COUNT};
    static const pfx_segmented_desc rows = {
        .wgsl = wgsl, .by = PFX_BY_ROWS, .row_length = SEGMENT, .capacity = COUNT};
    const buffers_spec specs[] = {
        {&pfx_reduce_declaration, &reduce, COUNT, .reduces = true},
        {&pfx_scan_declaration, &scan, COUNT, .reduces = false},
        {&pfx_segmented_reduce_declaration, &offsets, SEGMENT, true, true},
        {&pfx_segmented_scan_declaration, &rows, SEGMENT, .reduces = false},
    };
    for (size_t i = 0; i < PFX_COUNT(specs); i++)
        pfx_add_case(list,
                     (pfx_case){.run = check_buffers,
                                .scope = PFX_SCOPE_ONE_DEVICE,
                                .tuning = PFX_TINY_TILES ",look_back.polls=1,look_back.withhold=3",
                                .spec = &specs[i],
                                .spec_bytes = sizeof specs[i]},
                     "own-buffers/%s", specs[i].primitive->name);
}
