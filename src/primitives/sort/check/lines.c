/* The sort along an axis and by segments. */
#include "core/base/numbers.h"
#include "primitives/sort/check/sorting.h"
#include "runtime/executor.h"

typedef struct lines_spec {
    pfx_sort_desc desc;
    uint32_t tile; /* Lengths are chosen around this. */
} lines_spec;

static pfx_status plan(pfx_sorting *s, uint32_t capacity) {
    s->desc.capacity = capacity;
    s->desc.in_place = s->bound_in_place = !s->desc.wgsl && pfx_choose(&s->attempt, 'i', 2);
    return pfx_check_plan(s->attempt.checker, &pfx_sort_declaration, &s->desc, &s->attempt.plan);
}

/* Random keys, ties with the ends of the range, and any shape with a count from the GPU. */
static pfx_status try_keys(pfx_sorting *s, uint32_t capacity) {
    uint32_t count = capacity - pfx_choose(&s->attempt, 'c', capacity / 2 + 1);
    PFX_TRY(plan(s, capacity));
    PFX_TRY(
        pfx_try_sort(s, s->attempt.seed % 2 ? PFX_KEYS_RANDOM : PFX_KEYS_BELL, capacity, capacity));
    PFX_TRY(pfx_try_sort(s, PFX_KEYS_SPECIAL, capacity, capacity));
    s->attempt.gpu_count = &count;
    pfx_status status =
        pfx_try_sort(s, pfx_choose(&s->attempt, 'h', PFX_KEY_SHAPES), count, capacity);
    s->attempt.gpu_count = NULL;
    return status;
}

static pfx_sorting begin(pfx_checker *checker, const lines_spec *spec) {
    return (pfx_sorting){.attempt = {.checker = checker}, .desc = spec->desc, .tile = spec->tile};
}

static pfx_status check_axes(pfx_checker *checker, const void *spec) {
    pfx_sorting s = begin(checker, spec);
    const uint32_t tile = s.tile;
    const uint32_t shapes[][3] = {
        {tile + 3, 1, 1}, {65537, 2, 1},        {tile / 8, 33, 1},    {3, tile / 2 + 1, 1},
        {2, tile, 1},     {3, tile + 1, 1},     {2, 3 * tile + 7, 1}, {5, 7, tile / 8 + 1},
        {2, tile - 1, 3}, {2, 2 * tile + 1, 3},
    };
    uint64_t compiled = 0;
    for (size_t i = 0; i < PFX_COUNT(shapes); i++) {
        s.desc.length = shapes[i][1];
        s.desc.inner = shapes[i][2];
        s.desc.begin_bit = i % 3 == 2 ? 3 : 0;
        PFX_TRY(pfx_during(try_keys(&s, shapes[i][0] * shapes[i][1] * shapes[i][2]), "%u x %u x %u",
                           shapes[i][0], shapes[i][1], shapes[i][2]));
        compiled = i ? compiled : pfx_pipelines_compiled(checker->device);
    }
    PFX_TRY(pfx_try_sort(&s, PFX_KEYS_RANDOM, 0, 5));
    if (pfx_pipelines_compiled(checker->device) != compiled)
        return pfx_fail(PFX_ERROR_DRIVER, "a shape was compiled for");
    return PFX_SUCCESS;
}

static pfx_status check_segments(pfx_checker *checker, const void *spec) {
    pfx_sorting s = begin(checker, spec);
    const uint32_t count = 9 * s.tile + 5;
    const uint32_t lengths[] = {0, 0, 1, 8, 100, s.tile / 2, s.tile, 20 * s.tile};
    for (size_t i = 0; i < PFX_COUNT(lengths); i++) {
        s.line_length = lengths[i];
        PFX_TRY(pfx_during(try_keys(&s, count), "segments of about %u", lengths[i]));
    }
    for (uint32_t few = 0; few < 3; few++)
        PFX_TRY(pfx_try_sort(&s, PFX_KEYS_RANDOM, few, few + 1));
    s.spoils_offsets = true;
    for (size_t i = 0; i < PFX_COUNT(lengths); i++) {
        s.line_length = lengths[i];
        PFX_TRY(pfx_during(pfx_try_sort(&s, PFX_KEYS_RANDOM, count, count), "bad offsets"));
    }
    return PFX_SUCCESS;
}

/* A million segments of one key, one giant, and any mix. */
static pfx_status check_many_segments(pfx_checker *checker, const void *spec) {
    enum { COUNT = 1000003 };
    pfx_sorting s = begin(checker, spec);
    const uint32_t lengths[] = {1, 20 * COUNT, 0};
    for (size_t i = 0; i < PFX_COUNT(lengths); i++) {
        s.line_length = lengths[i];
        PFX_TRY(pfx_during(try_keys(&s, COUNT), "segments of about %u", lengths[i]));
    }
    return PFX_SUCCESS;
}

static pfx_status check_on_host(pfx_checker *checker, const void *spec) {
    pfx_sorting s = begin(checker, spec);
    const uint32_t counts[] = {0, 1, 30011};
    for (size_t i = 0; i < PFX_COUNT(counts); i++)
        PFX_TRY(pfx_try_sort(&s, PFX_KEYS_SPECIAL, counts[i], counts[i]));
    return PFX_SUCCESS;
}

static void add(pfx_case_list *list, pfx_case check, const char *topic, lines_spec spec) {
    if (!check.run)
        check.run = spec.desc.by_offsets ? check_segments : check_axes;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "sort/%s/%s/%s", spec.desc.by_offsets ? "segments" : "axis",
                 pfx_type_name(spec.desc.key), topic);
}

#define PACKED .any_offset = true, .shared_buffer = true
#define SMALL(...) ((lines_spec){{__VA_ARGS__}, .tile = 128})
#define FULL(...) ((lines_spec){{__VA_ARGS__}, .tile = 4608})

void pfx_add_sort_line_cases(pfx_case_list *list) {
    pfx_case check = {.scope = PFX_SCOPE_ONE_DEVICE,
                      .tuning = "workgroup_sort.threads=64,workgroup_sort.items=2,"
                                "sort.small_threads=64,sort.small_words=3,sort.histogram_words=2,"
                                "look_back.polls=2,look_back.withhold=3"};
    add(list, check, "packed", SMALL(.key = PFX_BF16, .values = PFX_INDICES, PACKED));
    add(list, check, "wide-values", SMALL(.key = PFX_F32, .value_bytes = 12, .by_offsets = true));

    check = (pfx_case){.scope = PFX_SCOPE_HARDWARE};
    for (int by_offsets = 0; by_offsets < 2; by_offsets++) {
        const lines_spec specs[] = {
            FULL(.key = PFX_F32, .values = PFX_INDICES, .descending = true),
            FULL(.key = PFX_U32),
            FULL(.key = PFX_I8, .value_bytes = 2, PACKED),
            FULL(.key = PFX_F16, .values = PFX_INDICES, .discard_keys = true),
            FULL(.key = PFX_F64, .values = PFX_VALUES_64),
            FULL(.key = PFX_I64, .values = PFX_VALUES_32, .descending = true, PACKED),
            FULL(.key = PFX_F32, .values = PFX_INDICES, .wgsl = pfx_sort_key_wgsl),
        };
        for (size_t i = 0; i < PFX_COUNT(specs); i++) {
            lines_spec spec = specs[i];
            spec.desc.by_offsets = by_offsets;
            add(list, check, spec.desc.wgsl ? "own-key" : "full", spec);
        }
    }
    check.run = check_many_segments;
    add(list, check, "many", FULL(.key = PFX_U32, .by_offsets = true));
    check.run = check_on_host;
    add(list, check, "host", FULL(.key = PFX_U32, .by_offsets = true));
    add(list, check, "host", FULL(.key = PFX_U32, .length = 7, .inner = 5));
}
