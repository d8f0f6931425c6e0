/* Map: conversions, and the caller's functions. */
#include "check/cases/random.h"
#include "check/references/random.h"
#include "core/base/numbers.h"

#include <string.h>

static const pfx_footprint word = {.bytes = 4};

typedef struct map_spec {
    pfx_map_desc desc;
    pfx_footprint in, out; /* No bytes for one that the WGSL does without. */

    /* The WGSL's reference, or NULL for a conversion. */
    void (*apply)(const uint8_t *in, uint32_t index, void *out);
    bool has_buffers; /* A table of squares, and then results that `finish` writes. */
    bool on_host;
} map_spec;

/* ---- The caller's functions ---- */

static void twin_of_brighten(const uint8_t *in, uint32_t index, void *out) {
    *(uint8_t *)out = (uint8_t)(*in / 2 + index);
}

static const map_spec brighten = {
    {"fn finish(x: u32, index: u32) -> u32 { return x / 2u + index; }", .in_type = PFX_U8,
     .out_type = PFX_U8},
    .in = {.bytes = 1},
    .out = {.bytes = 1},
    .apply = twin_of_brighten};

static void twin_of_spread(const uint8_t *in, uint32_t index, void *out) {
    int16_t number;
    memcpy(&number, in, sizeof number);
    memcpy(out, (int32_t[]){number, -number, (int32_t)index}, 12);
}

static const map_spec spread = {
    {"struct Out { same: i32, negated: i32, index: u32 }\n"
     "fn lift(x: i32, index: u32) -> vec2i { return vec2i(x, -x); }\n"
     "fn finish(x: vec2i, index: u32) -> Out { return Out(x.x, x.y, index); }\n",
     .in_type = PFX_I16},
    .in = {.bytes = 2},
    .out = {.bytes = 12},
    .apply = twin_of_spread};

static void twin_of_look_up(const uint8_t *in, uint32_t index, void *out) {
    *(uint16_t *)out = (uint16_t)(in[0] * in[0] - index);
}

static const map_spec look_up = {
    {"var<storage> squares: array<u32>;\n"
     "var<storage, read_write> calls: array<u32>;\n"
     "fn lift(x: u32, index: u32) -> u32 { return squares[x % 256u]; }\n"
     "fn finish(x: u32, index: u32) -> u32 {\n"
     "    calls[index - squares[256]] += 1u;\n"
     "    return x - index;\n"
     "}\n",
     .in_type = PFX_U16, .out_type = PFX_U16},
    .in = {.bytes = 2},
    .out = {.bytes = 2},
    .apply = twin_of_look_up,
    .has_buffers = true};

static void twin_of_count_up(const uint8_t *in, uint32_t index, void *out) {
    (void)in;
    memcpy(out, (uint32_t[]){index, ~index}, 8);
}

static const map_spec count_up = {
    {.wgsl = "fn lift(index: u32) -> vec2u { return vec2u(index, ~index); }"},
    .out = {.bytes = 8},
    .apply = twin_of_count_up};

static const map_spec only_writes = {
    {.wgsl = "var<storage> squares: array<u32>;\n"
             "var<storage, read_write> calls: array<u32>;\n"
             "fn finish(x: u32, index: u32) { calls[index - squares[256]] += 1u; }\n"},
    .has_buffers = true};

/* ---- One job ---- */

/* Narrow types take each of their values in turn. Wider ones take values whose low bits are all
 * alike, or nearly, which lie on and beside the ties of every narrower type. */
static uint64_t make_bits(size_t bytes, uint64_t index) {
    if (bytes < 4)
        return index * 40503;
    uint64_t bits = pfx_random(1, index), choice = pfx_random(2, index);
    if (bytes == 8 && choice % 4 != 0) /* An f64 in or near the range of f32. */
        bits = (bits & ~(UINT64_C(0x7ff) << 52)) | (860 + (bits >> 52) % 300) << 52;
    return (bits & UINT64_MAX << (choice >> 8) % (8 * bytes)) + (choice >> 16) % 3 - 1;
}

/* WGSL lets a device round either way an integer that an f32 cannot hold. */
static bool may_round_freely(const map_spec *spec) {
    return !spec->desc.wgsl && !pfx_type_infinity(spec->desc.in_type) &&
           pfx_type_infinity(spec->desc.out_type);
}

static void work_out(const map_spec *spec, const pfx_job_shape *job, uint32_t count, uint8_t *in,
                     uint8_t *out) {
    pfx_type from = pfx_type_or(spec->desc.in_type, PFX_U32);
    pfx_conversion how = {from, .to = pfx_type_or(spec->desc.out_type, from)};
    for (uint32_t i = 0; i < count; i++, in += spec->in.bytes, out += spec->out.bytes) {
        uint64_t bits = make_bits(spec->in.bytes, i);
        memcpy(in, &bits, spec->in.bytes);
        if (may_round_freely(spec) && spec->in.bytes == 4)
            in[0] = 0;
        if (spec->apply)
            spec->apply(in, job->first_index + i, out);
        else if (!spec->desc.wgsl)
            pfx_reference_convert(how, in, out);
    }
}

static pfx_status add_buffers(pfx_arena *arena, uint32_t count, pfx_trial *trial) {
    enum { SQUARES = 256 };
    uint32_t *squares = pfx_arena_alloc(arena, (SQUARES + 1) * sizeof *squares);
    uint32_t *zeros = pfx_arena_alloc(arena, (count + 1) * sizeof *zeros);
    uint32_t *ones = pfx_arena_alloc(arena, (count + 1) * sizeof *ones);
    if (arena->failed)
        return PFX_NO_MEMORY;
    for (uint32_t i = 0; i <= SQUARES; i++)
        squares[i] = i < SQUARES ? i * i : trial->first_index;
    for (uint32_t i = 0; i < count; i++)
        ones[i] = 1;
    trial->slots[PFX_ROLE_EXTRA_0] = pfx_input_slot(word, squares, SQUARES + 1);
    pfx_slot *calls = &trial->slots[PFX_ROLE_EXTRA_1];
    *calls = pfx_input_slot(word, zeros, count + 1);
    calls->after = ones;
    calls->after_count = count;
    return PFX_SUCCESS;
}

static pfx_status run_job(pfx_checker *checker, const map_spec *spec, pfx_plan *plan,
                          const pfx_job_shape *job, pfx_arena *arena) {
    uint32_t count = pfx_min(job->count, job->capacity);
    uint8_t *in = pfx_arena_alloc(arena, count * spec->in.bytes);
    uint8_t *out = pfx_arena_alloc(arena, count * spec->out.bytes);
    uint8_t *received = pfx_arena_alloc(arena, count * spec->out.bytes);
    if (arena->failed)
        return PFX_NO_MEMORY;
    work_out(spec, job, count, in, out);
    if (spec->on_host) {
        PFX_TRY(pfx_map(checker->device, &spec->desc, in, received, count));
        return pfx_compare("out", spec->out, received, out, count);
    }
    pfx_trial trial = {
        .plan = plan,
        .placement = spec->desc.any_offset ? PFX_PLACE_PACKED
                     : job->exact_buffers  ? PFX_PLACE_EXACT
                                           : PFX_PLACE_GUARDED,
        .slots = {[PFX_ROLE_IN] = pfx_input_slot(spec->in, in, count),
                  [PFX_ROLE_OUT] = pfx_output_slot(spec->out, out, count)},
        .first_index = job->first_index,
        .count = count,
    };
    trial.slots[PFX_ROLE_IN].capacity = trial.slots[PFX_ROLE_OUT].capacity = job->capacity;
    if (spec->desc.in_place)
        trial.slots[PFX_ROLE_OUT].same_as = PFX_ROLE_IN;
    if (job->gpu_count)
        pfx_count_on_gpu(&trial, &job->count, job->capacity);
    if (spec->has_buffers)
        PFX_TRY(add_buffers(arena, count, &trial));
    return pfx_run_trial(checker, &trial);
}

/* The whole capacity, nothing, and then jobs of any shape. */
static pfx_status check_map(pfx_checker *checker, const void *map) {
    const map_spec *spec = map;
    uint32_t longest = spec->desc.capacity;
    pfx_dice dice = {.seed = longest};
    pfx_plan *plan = NULL;
    if (!spec->on_host)
        PFX_TRY(pfx_check_plan(checker, &pfx_map_declaration, &spec->desc, &plan));
    for (int i = 0; i < 2 * PFX_ROLLED_JOBS; i++) {
        pfx_job_shape job = {.capacity = i ? 0 : longest, .count = i ? 0 : longest};
        if (i > 1 && spec->on_host)
            job.capacity = job.count = pfx_roll_length(&dice, longest);
        else if (i > 1)
            job = pfx_roll_job(&dice, longest);
        pfx_arena arena = {0};
        pfx_status status = run_job(checker, spec, plan, &job, &arena);
        pfx_arena_release(&arena);
        PFX_TRY(pfx_during(status, "%u elements of %u", job.count, job.capacity));
    }
    return PFX_SUCCESS;
}

static pfx_status check_refusals(pfx_checker *checker, const void *unused) {
    (void)unused;
    const struct {
        pfx_map_desc desc;
        const char *words;
    } refusals[] = {
        {{.wgsl = "const ONE = 1;"}, "a map needs"},
        {{.in_type = PFX_I64, .out_type = PFX_F32}, "i64 does not convert to f32"},
        {{.out_type = PFX_U8, .in_place = true}, "elements of one size"},
        {{brighten.desc.wgsl, .in_type = PFX_F16}, "'finish' must take one f32"},
        {{.wgsl = "fn lift(index: u32) -> f32 { return 1.0; }\n"
                  "fn finish(x: u32, index: u32) -> u32 { return x; }"},
         "must have the form"},
    };
    for (size_t i = 0; i < PFX_COUNT(refusals); i++)
        PFX_TRY(
            pfx_check_refusal(checker, &pfx_map_declaration, &refusals[i].desc, refusals[i].words));
    return PFX_SUCCESS;
}

/* ---- The cases ---- */

static map_spec conversion(pfx_type from, pfx_type to) {
    return (map_spec){{.in_type = from, .out_type = to},
                      .in = {.bytes = pfx_type_bytes(from)},
                      .out = {.bytes = pfx_type_bytes(to)}};
}

static bool converts(pfx_type from, pfx_type to) {
    return !pfx_type_infinity(from) == !pfx_type_infinity(to) ||
           pfx_max(pfx_type_bytes(from), pfx_type_bytes(to)) < 8;
}

enum { PACKED = 1, IN_PLACE = 2, ON_HOST = 4 };

static map_spec arranged(map_spec spec, uint32_t options, uint32_t longest) {
    spec.desc.any_offset = spec.desc.shared_buffer = options & PACKED;
    spec.desc.in_place = options & IN_PLACE && spec.in.bytes && spec.in.bytes == spec.out.bytes;
    spec.desc.capacity = longest;
    spec.on_host = options & ON_HOST;
    return spec;
}

static void add(pfx_case_list *list, pfx_scope scope, const char *name, map_spec spec,
                uint32_t options) {
    spec = arranged(spec, options, (1 << 16) + 3);
    pfx_case check = {.scope = scope, .run = check_map, .spec = &spec, .spec_bytes = sizeof spec};
    /* The lengths then reach both tiles. */
    check.tuning = spec.on_host ? "host.piece=10000" : "map.short_bytes=16384";
    pfx_add_case(list, check, "map/%s%s%s%s", name, spec.desc.in_place ? "/in-place" : "",
                 spec.desc.any_offset ? "/packed" : "", spec.on_host ? "/host" : "");
}

pfx_status pfx_check_random_map(pfx_checker *checker, pfx_dice *dice) {
    pfx_type from, to;
    do {
        from = PFX_U32 + pfx_roll(dice, PFX_BF16);
        to = PFX_U32 + pfx_roll(dice, PFX_BF16);
    } while (!converts(from, to));
    uint32_t options = pfx_roll(dice, ON_HOST);
    map_spec spec = arranged(conversion(from, to), options, pfx_roll_capacity(dice, checker));
    return pfx_during(check_map(checker, &spec), "%s to %s", pfx_type_name(from),
                      pfx_type_name(to));
}

/* Each type to and from f32 and i32, where it converts, and the floats among themselves. */
static void add_conversions(pfx_case_list *list) {
    for (pfx_type from = PFX_U32; pfx_type_name(from); from++) {
        for (pfx_type to = PFX_U32; pfx_type_name(to); to++) {
            bool is_central = from == PFX_F32 || to == PFX_F32 || from == PFX_I32 || to == PFX_I32;
            if (converts(from, to) &&
                (is_central || (pfx_type_infinity(from) && pfx_type_infinity(to))))
                add(list, PFX_SCOPE_HARDWARE,
                    pfx_format(&list->arena, "convert/%s-to-%s", pfx_type_name(from),
                               pfx_type_name(to)),
                    conversion(from, to), (from + 2 * to) % ON_HOST);
        }
    }
}

void pfx_add_map_cases(pfx_case_list *list) {
    add(list, PFX_SCOPE_EVERY_DEVICE, "brighten", brighten, IN_PLACE);
    add(list, PFX_SCOPE_ONE_DEVICE, "look-up", look_up, PACKED);
    add(list, PFX_SCOPE_ONE_DEVICE, "count-up", count_up, 0);
    add(list, PFX_SCOPE_ONE_DEVICE, "spread", spread, ON_HOST);
    add(list, PFX_SCOPE_ONE_DEVICE, "f64-to-f16", conversion(PFX_F64, PFX_F16), 0);
    pfx_add_case(list, (pfx_case){.scope = PFX_SCOPE_ONE_DEVICE, .run = check_refusals},
                 "map/refusals");

    add(list, PFX_SCOPE_HARDWARE, "brighten", brighten, PACKED);
    add(list, PFX_SCOPE_HARDWARE, "brighten", brighten, PACKED | IN_PLACE);
    add(list, PFX_SCOPE_HARDWARE, "look-up", look_up, PACKED | IN_PLACE);
    add(list, PFX_SCOPE_HARDWARE, "spread", spread, PACKED);
    add(list, PFX_SCOPE_HARDWARE, "only-writes", only_writes, 0);
    add_conversions(list);
}
