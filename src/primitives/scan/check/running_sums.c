/* A running sum of floats never falls, stands still at a zero, and has each exclusive result equal
 * to the inclusive one before it. Samplers search such sums. */
#include "blocks/monoid/check/fold.h"
#include "check/references/random.h"

#include <math.h>
#include <string.h>

typedef enum parting { WHOLE, BY_FLAGS, BY_OFFSETS, IN_PIECES } parting;

typedef struct running_spec {
    pfx_type type;
    parting parts;
    uint32_t count; /* A GPU gets a hundred times as many. */
} running_spec;

typedef struct example {
    pfx_type type;
    size_t count, segments;
    void *in, *inclusive, *exclusive;
    uint32_t *flags, *offsets;
    pfx_element initial, total;
} example;

static double load(pfx_type type, const void *array, size_t index) {
    if (type == PFX_F16)
        return pfx_float_from_half(((const uint16_t *)array)[index]);
    return type == PFX_F32 ? ((const float *)array)[index] : ((const double *)array)[index];
}

static void store(pfx_type type, void *array, size_t index, double number) {
    if (type == PFX_F16)
        ((uint16_t *)array)[index] = pfx_half_from_float((float)number);
    else if (type == PFX_F32)
        ((float *)array)[index] = (float)number;
    else
        ((double *)array)[index] = number;
}

/* Like a softmax: most terms are too small to move the sum alone. Half are zeros, in stretches. */
static void fill(example *e, parting parts, bool has_negatives) {
    double spread = e->type == PFX_F64 ? 50 : 24;
    e->segments = 0;
    for (size_t i = 0; i < e->count; i++) {
        uint64_t bits = pfx_random(has_negatives, i);
        double term = exp(-spread * (double)(bits >> 11) * 0x1p-53) / 16;
        bool is_zero = bits % 3 == 0 || pfx_random(2, i / 100) % 4 == 0;
        store(e->type, e->in, i, is_zero ? 0 : has_negatives && bits & 4 ? -term : term);
        uint64_t mean_length = i < e->count / 8 ? 5 : e->count / 4;
        e->flags[i] = i == 0 || (parts % IN_PIECES && pfx_random(3, i) % mean_length == 0);
        if (e->flags[i])
            e->offsets[e->segments++] = (uint32_t)i;
    }
    e->offsets[e->segments] = (uint32_t)e->count;
}

static pfx_status scan(pfx_device *device, example *e, parting parts, bool exclusive) {
    pfx_arrays arrays = {.in = e->in, .out = exclusive ? e->exclusive : e->inclusive};
    if (parts == WHOLE || parts == IN_PIECES) {
        arrays.total = &e->total;
        pfx_scan_desc desc = {.type = e->type, .initial = &e->initial, .exclusive = exclusive};
        return pfx_scan_arrays(device, &desc, &arrays, e->count);
    }
    pfx_segmented_desc desc = {.type = e->type, .exclusive = exclusive};
    if (parts == BY_FLAGS) {
        desc.by = PFX_BY_FLAGS;
        arrays.flags = e->flags;
    } else {
        arrays.offsets = e->offsets;
        arrays.segment_count = e->segments;
    }
    return pfx_segmented_scan_arrays(device, &desc, &arrays, e->count);
}

static pfx_status judge(const example *e, double initial) {
    double roundoff = e->type == PFX_F64 ? 0x1p-40 : e->type == PFX_F32 ? 0x1p-17 : 0x1p-10;
    double before = 0, sum = 0, magnitudes = 0;
    for (size_t i = 0; i < e->count; i++) {
        if (e->flags[i])
            before = sum = magnitudes = initial;
        double term = load(e->type, e->in, i), after = load(e->type, e->inclusive, i);
        sum += term;
        magnitudes += fabs(term);
        const char *fault = load(e->type, e->exclusive, i) != before ? "is not the exclusive result"
                            : term >= 0 && after < before            ? "falls"
                            : term <= 0 && after > before            ? "rises"
                            : !(fabs(after - sum) <= roundoff * magnitudes) ? "strays"
                                                                            : NULL;
        if (fault)
            return pfx_fail(PFX_ERROR_DRIVER,
                            "at element %zu, which is %g, the sum %.17g %s: %.17g", i, term, before,
                            fault, after);
        before = after;
    }
    return PFX_SUCCESS;
}

static pfx_status check_running_sums(pfx_checker *checker, const void *running) {
    const running_spec *spec = running;
    pfx_arena *arena = &checker->arena;
    size_t count = (size_t)spec->count * (checker->on_hardware ? 100 : 1);
    example e = {.type = spec->type,
                 .count = count,
                 .in = pfx_arena_alloc(arena, count * sizeof(double)),
                 .inclusive = pfx_arena_alloc(arena, count * sizeof(double)),
                 .exclusive = pfx_arena_alloc(arena, count * sizeof(double)),
                 .flags = pfx_arena_alloc(arena, count * sizeof(uint32_t)),
                 .offsets = pfx_arena_alloc(arena, (count + 1) * sizeof(uint32_t))};
    if (arena->failed)
        return PFX_NO_MEMORY;
    bool has_ends = spec->parts == WHOLE || spec->parts == IN_PIECES;
    pfx_type value = spec->type == PFX_F64 ? PFX_F64 : PFX_F32;
    for (int has_negatives = 0; has_negatives < 2; has_negatives++) {
        double initial = has_ends && has_negatives ? 0.75 : 0;
        store(value, &e.initial, 0, initial);
        fill(&e, spec->parts, has_negatives);
        PFX_TRY(scan(checker->device, &e, spec->parts, false));
        PFX_TRY(scan(checker->device, &e, spec->parts, true));
        PFX_TRY(judge(&e, initial));
        if (has_ends && value == spec->type &&
            load(value, &e.total, 0) != load(value, e.inclusive, count - 1))
            return pfx_fail(PFX_ERROR_DRIVER, "the total is not the last result");
    }
    return PFX_SUCCESS;
}

static void add(pfx_case_list *list, pfx_case check, const char *topic, running_spec spec) {
    static const char *const partings[] = {"whole", "flags", "offsets", "pieces"};
    check.run = check_running_sums;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "running-sums/%s/%s%s",
                 pfx_builtin_reference(spec.type, PFX_ADD).name, partings[spec.parts], topic);
}

void pfx_add_running_sum_cases(pfx_case_list *list) {
    add(list, (pfx_case){0}, "", (running_spec){PFX_F32, WHOLE, 90001});

    pfx_case check = {.scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "", (running_spec){PFX_F32, BY_FLAGS, 90001});
    add(list, check, "", (running_spec){PFX_F16, WHOLE, 9001});
    check.tuning = "host.piece=3000";
    add(list, check, "", (running_spec){PFX_F32, IN_PIECES, 9001});
    check.tuning = "tile.threads=32,tile.words=4,look_back.radix_bits=2,look_back.polls=1,look_"
                   "back.withhold=3";
    add(list, check, "/withheld", (running_spec){PFX_F32, BY_OFFSETS, 3001});
    add(list, check, "/withheld", (running_spec){PFX_F64, WHOLE, 3001});
}
