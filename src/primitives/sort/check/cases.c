/* The sort. Kernels depend only on the key, the values, the direction and the layout, so each case
 * fixes those and goes through lengths, shapes of keys, bit ranges, counts and work in place. */
#include "core/base/numbers.h"
#include "primitives/sort/check/sorting.h"
#include "runtime/executor.h"

enum { SHORT = 64, TILES = 6, FOOLING = 40009, LONGEST = 5000011, NO_TILE_HOLDS = 1 << 16 };

/* ---- Plans ---- */

static uint32_t count_launches(const pfx_schedule *schedule, uint32_t count) {
    uint32_t launches = 0;
    for (uint32_t i = 0; i < schedule->dispatch_count; i++)
        launches += pfx_make_launch(schedule, i, count, &(pfx_launch){0});
    return launches - schedule->alarm_dispatches;
}

/* Keys may have to be made first, and values gathered afterwards. */
static uint32_t fewest_launches(const pfx_sort_desc *desc) {
    return 2 + (desc->wgsl != NULL) + (desc->value_bytes != 0);
}

static pfx_status run_in_two(pfx_job *job, uint64_t count) {
    uint32_t launches = count_launches(job->schedule, count);
    if (launches > 2)
        return pfx_fail(PFX_ERROR_DRIVER, "a short sort took %u dispatches", launches);
    return pfx_run(job, count);
}

static pfx_status plan(pfx_sorting *s, uint32_t capacity, bool in_place) {
    s->desc.capacity = capacity;
    s->desc.in_place = s->bound_in_place = in_place && !s->desc.wgsl;
    return pfx_check_plan(s->attempt.checker, &pfx_sort_declaration, &s->desc, &s->attempt.plan);
}

/* Binds imaginary buffers to see where a count starts to take passes. */
static pfx_status find_tile(pfx_sorting *s) {
    PFX_TRY(plan(s, 1, false));
    uint32_t most = pfx_min(pfx_plan_recipe(s->attempt.plan)->largest[0], NO_TILE_HOLDS);
    PFX_TRY(plan(s, most, false));
    const pfx_recipe *recipe = pfx_plan_recipe(s->attempt.plan);
    pfx_buffers buffers = {0};
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (recipe->ports[role].kind == PFX_PORT_ARRAY)
            *pfx_role_range(&buffers, role) = (pfx_range){role, 0, UINT32_MAX};
    pfx_schedule *schedule;
    PFX_TRY(pfx_make_schedule(recipe, &buffers, &schedule));
    while (s->tile < most && count_launches(schedule, s->tile + 1) <= fewest_launches(&s->desc))
        s->tile++;
    pfx_free_schedule(schedule);
    return s->tile > 2 ? PFX_SUCCESS : pfx_fail(PFX_ERROR_DRIVER, "every count takes passes");
}

/* ---- What each case goes through ---- */

static pfx_key_shape any_shape(const pfx_sorting *s) {
    return pfx_choose(&s->attempt, 'h', PFX_KEY_SHAPES);
}

static pfx_status try_lengths(pfx_sorting *s) {
    uint32_t tile = s->tile, most = TILES * tile + 1;
    PFX_TRY(plan(s, most, false));
    const uint32_t counts[] = {0,    1,        2,        33,           tile / 2 + 1, tile - 1,
                               tile, tile + 1, 2 * tile, 3 * tile - 1, most};
    for (size_t i = 0; i < PFX_COUNT(counts); i++) {
        PFX_TRY(pfx_try_sort(s, PFX_KEYS_RANDOM, counts[i], counts[i]));
        PFX_TRY(pfx_try_sort(s, PFX_KEYS_SPECIAL, counts[i], pfx_min(counts[i] + 77, most)));
    }
    /* Whether a tile's tags can hold its keys depends on their range, and on how they lie in it. */
    for (int i = 0; i < 16; i++)
        PFX_TRY(pfx_try_sort(s, PFX_KEYS_SLOPE, tile - i, tile));
    /* The last keys share their lanes' turn with the filling of a short tile, and tie with it. */
    for (uint32_t count = tile + 2; count < tile + 12; count++)
        PFX_TRY(pfx_try_sort(s, PFX_KEYS_SPECIAL, count, count));
    return PFX_SUCCESS;
}

static pfx_status try_shapes(pfx_sorting *s, uint32_t count) {
    for (pfx_key_shape shape = 0; shape < PFX_KEY_SHAPES; shape++)
        PFX_TRY(pfx_try_sort(s, shape, count, count));
    return PFX_SUCCESS;
}

/* Passes are left out in pairs, and which arrays they use depends on how the job was bound. */
static pfx_status try_bindings(pfx_sorting *s) {
    for (int way = 0; way < 3; way++) {
        PFX_TRY(plan(s, 2 * s->tile + 3, way > 0));
        s->bound_in_place &= way == 2;
        PFX_TRY(try_shapes(s, 2 * s->tile + 3));
        PFX_TRY(pfx_try_sort(s, PFX_KEYS_RANDOM, s->tile - 1, s->tile));
    }
    return PFX_SUCCESS;
}

/* At this length, diagonal keys fill buckets that no small tile holds, and repeats one of them. */
static pfx_status try_fooling(pfx_sorting *s) {
    static const pfx_key_shape shapes[] = {PFX_KEYS_DIAGONAL, PFX_KEYS_DIAGONAL, PFX_KEYS_REPEATS,
                                           PFX_KEYS_BELL};
    uint32_t count = pfx_min(pfx_plan_recipe(s->attempt.plan)->largest[0], FOOLING);
    for (size_t i = 0; i < PFX_COUNT(shapes); i++) {
        PFX_TRY(plan(s, count, i % 2));
        PFX_TRY(pfx_try_sort(s, shapes[i], count, count));
    }
    return PFX_SUCCESS;
}

static pfx_status try_gpu_counts(pfx_sorting *s, uint32_t capacity) {
    /* On WebGPU, ranges that are packed too closely to be bound together are copied. */
    bool is_short = s->desc.capacity <= SHORT && fewest_launches(&s->desc) == 2;
    s->run = is_short && !s->desc.any_offset ? run_in_two : NULL;
    const uint32_t counts[] = {0, 1, 10, s->tile, s->tile + 1, capacity, capacity + 1, UINT32_MAX};
    for (size_t i = 0; i < PFX_COUNT(counts); i++) {
        s->attempt.gpu_count = &counts[i];
        pfx_status status = pfx_try_sort(s, any_shape(s), counts[i], capacity);
        s->attempt.gpu_count = NULL;
        PFX_TRY(status);
    }
    s->run = NULL;
    return PFX_SUCCESS;
}

static pfx_status try_bit_ranges(pfx_sorting *s) {
    static const struct {
        uint32_t begin, end;
    } ranges[] = {{0, 8},   {0, 16},  {0, 20},  {0, 24},  {0, 32},  {5, 5},
                  {15, 16}, {3, 14},  {16, 16}, {8, 0},   {9, 29},  {31, 33},
                  {28, 36}, {20, 45}, {32, 64}, {64, 64}, {16, 48}, {3, 61}};
    for (size_t i = 0; i < PFX_COUNT(ranges); i++) {
        if (ranges[i].end > 8 * pfx_type_bytes(s->desc.key))
            continue;
        s->desc.begin_bit = ranges[i].begin;
        s->desc.end_bit = ranges[i].end;
        uint32_t most = s->tile + 101 + i;
        for (int in_place = 0; in_place < 2; in_place++) {
            PFX_TRY(plan(s, most, in_place));
            PFX_TRY(pfx_try_sort(s, in_place ? any_shape(s) : PFX_KEYS_RANDOM, 99, 99));
            PFX_TRY(pfx_try_sort(s, PFX_KEYS_RANDOM, most, most));
            PFX_TRY(pfx_try_sort(s, any_shape(s), most, most));
        }
    }
    return PFX_SUCCESS;
}

static pfx_status check_plans(pfx_checker *checker, const void *desc) {
    pfx_sorting s = {.attempt = {.checker = checker}, .desc = *(const pfx_sort_desc *)desc};
    PFX_TRY(find_tile(&s));
    uint64_t compiled = pfx_pipelines_compiled(checker->device);
    PFX_TRY(try_lengths(&s));
    PFX_TRY(try_bindings(&s));
    if (pfx_type_bytes(s.desc.key) >= 4)
        PFX_TRY(try_fooling(&s));
    for (int in_place = 0; in_place < 2; in_place++) {
        PFX_TRY(plan(&s, SHORT, in_place));
        PFX_TRY(try_gpu_counts(&s, SHORT));
        PFX_TRY(plan(&s, s.tile, in_place));
        PFX_TRY(try_gpu_counts(&s, s.tile));
        PFX_TRY(plan(&s, 2 * s.tile + 1, in_place));
        PFX_TRY(try_gpu_counts(&s, 2 * s.tile + 1));
        PFX_TRY(try_gpu_counts(&s, s.tile - 1));
    }
    PFX_TRY(try_bit_ranges(&s));
    if (pfx_pipelines_compiled(checker->device) != compiled)
        return pfx_fail(PFX_ERROR_DRIVER, "a capacity or a bit range was compiled for");
    return PFX_SUCCESS;
}

/* Enough for the order of a type, at the cost of compiling one kernel. */
static pfx_status check_one_tile(pfx_checker *checker, const void *desc) {
    pfx_sorting s = {.attempt = {.checker = checker}, .desc = *(const pfx_sort_desc *)desc};
    PFX_TRY(find_tile(&s));
    return try_shapes(&s, s.tile - 1);
}

static pfx_status check_longest(pfx_checker *checker, const void *desc) {
    pfx_sorting s = {.attempt = {.checker = checker}, .desc = *(const pfx_sort_desc *)desc};
    PFX_TRY(plan(&s, LONGEST, s.desc.in_place));
    PFX_TRY(try_shapes(&s, LONGEST / 3));
    PFX_TRY(try_shapes(&s, LONGEST / 20));
    return pfx_try_sort(&s, PFX_KEYS_RANDOM, LONGEST, LONGEST);
}

static pfx_status check_on_host(pfx_checker *checker, const void *desc) {
    pfx_sorting s = {.attempt = {.checker = checker}, .desc = *(const pfx_sort_desc *)desc};
    const uint32_t counts[] = {0, 1, 2, 99, 999, 30011, 0, 1001};
    for (size_t i = 0; i < PFX_COUNT(counts); i++)
        PFX_TRY(pfx_try_sort(&s, i % 2 ? PFX_KEYS_SPECIAL : PFX_KEYS_RANDOM, counts[i], counts[i]));
    return PFX_SUCCESS;
}

/* ---- The cases ---- */

static void add(pfx_case_list *list, pfx_case check, const char *topic, pfx_sort_desc desc) {
    static const char *const values[] = {"keys", "pairs", "wide-pairs", "indices"};
    check.spec = &desc;
    check.spec_bytes = sizeof desc;
    pfx_add_case(list, check, "sort/%s/%s%s/%s/%s", pfx_type_name(desc.key),
                 desc.value_bytes ? "gathered" : values[desc.values],
                 desc.discard_keys ? "-only" : "", desc.descending ? "down" : "up", topic);
}

#define DESC(...) ((pfx_sort_desc){__VA_ARGS__})
#define PACKED .any_offset = true, .shared_buffer = true
#define LENT .discard_keys = true, .lend_input = true

/* Few items compile fastest. Short inputs must be made to take the kernels of long ones. */
#define SMALL_TILES "workgroup_sort.items=2,sort.small_words=2,sort.words=2,sort.histogram_words=2"
#define AS_IF_LONG "sort.few_runs=1,sort.few_tiles=1,sort.small_count=0,sort.bucket_count=0"
#define RECOUNTING ",sort.recount_count=0"
#define UNRULY "grid.limit=3,look_back.polls=2,look_back.withhold=3"

/* Every key type in both directions, while the kinds of value take turns. */
static void add_all_types(pfx_case_list *list, pfx_case check) {
    for (pfx_type key = PFX_U32; pfx_type_name(key); key++)
        for (int down = 0; down < 2; down++) {
            check.tuning = down ? "sort.few_runs=3,sort.few_tiles=2,sort.small_count=10000"
                                : AS_IF_LONG RECOUNTING;
            add(list, check, "plain",
                DESC(.key = key, .values = (key - PFX_U32 + 2 * down) % 4, .descending = down));
        }
}

void pfx_add_sort_cases(pfx_case_list *list) {
    pfx_case check = {
        .run = check_plans,
        .tuning =
            "workgroup_sort.items=3,sort.small_words=3,sort.words=3,"
            "sort.few_tiles=1,sort.small_count=400,sort.bucket_count=1000,sort.scramble=1," UNRULY};
    add(list, check, "unruly", DESC(.key = PFX_F32, .values = PFX_INDICES, .descending = true));

    check.scope = PFX_SCOPE_ONE_DEVICE;
    check.tuning = SMALL_TILES "," AS_IF_LONG RECOUNTING ",sort.scramble=3";
    add(list, check, "scrambled", DESC(.key = PFX_I32, .descending = true));
    check.tuning = SMALL_TILES "," AS_IF_LONG RECOUNTING;
    add(list, check, "lent", DESC(.key = PFX_F64, .values = PFX_VALUES_32, LENT));
    check.tuning = SMALL_TILES "," AS_IF_LONG ",sort.few_runs=2,sort.few_tiles=3";
    add(list, check, "packed", DESC(.key = PFX_F16, .values = PFX_VALUES_64, PACKED));
    add(list, check, "in-words", DESC(.key = PFX_I8, .descending = true, PACKED));
    add(list, check, "own-key", DESC(.key = PFX_F32, .value_bytes = 2, .wgsl = pfx_sort_key_wgsl));

    check.run = check_one_tile;
    check.tuning = SMALL_TILES "," AS_IF_LONG;
    add(list, check, "one-tile", DESC(.key = PFX_U64, .descending = true));
    add(list, check, "one-tile", DESC(.key = PFX_I64));
    add(list, check, "one-tile", DESC(.key = PFX_BF16));
    check.run = check_on_host;
    add(list, check, "host", DESC(.key = PFX_U32, .values = PFX_VALUES_32));

    check = (pfx_case){.run = check_plans, .scope = PFX_SCOPE_HARDWARE};
    add_all_types(list, check);
    check.tuning = AS_IF_LONG;
    add(list, check, "plain", DESC(.key = PFX_F32, .values = PFX_INDICES, .discard_keys = true));
    add(list, check, "plain", DESC(.key = PFX_U64, .values = PFX_VALUES_64, .discard_keys = true));
    add(list, check, "in-words", DESC(.key = PFX_U16, PACKED));
    add(list, check, "packed", DESC(.key = PFX_U8, .values = PFX_INDICES, PACKED));
    add(list, check, "lent", DESC(.key = PFX_I16, .values = PFX_INDICES, LENT));
    add(list, check, "packed", DESC(.key = PFX_I64, .values = PFX_VALUES_64, PACKED));
    add(list, check, "packed", DESC(.key = PFX_U32, .value_bytes = 256, PACKED));
    add(list, check, "plain", DESC(.key = PFX_U16, .value_bytes = 1, .discard_keys = true));
    add(list, check, "own-key",
        DESC(.key = PFX_F32, .values = PFX_INDICES, .discard_keys = true,
             .wgsl = pfx_sort_key_wgsl));
    check.tuning = AS_IF_LONG ",sort.histogram_words=16,sort.scramble=3," UNRULY ",grid.limit=12";
    add(list, check, "unruly", DESC(.key = PFX_U32));

    check = (pfx_case){.run = check_longest, .scope = PFX_SCOPE_HARDWARE};
    check.tuning = "sort.bucket_count=0,sort.recount_count=3000000";
    add(list, check, "longest", DESC(.key = PFX_U32, .in_place = true));
    add(list, check, "longest", DESC(.key = PFX_F32, .values = PFX_INDICES, .descending = true));
    add(list, check, "longest", DESC(.key = PFX_I64, .values = PFX_VALUES_64));
}
