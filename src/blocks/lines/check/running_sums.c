/* Along an axis too, a running sum of floats never falls, stands still at a zero, has each
 * exclusive result equal to the inclusive one before it, and repeats to the bit. */
#include "check/references/random.h"
#include "check/trial.h"

#include <math.h>
#include <string.h>

typedef struct sums_spec {
    bool reverse;
    const char *rival_tuning; /* Another schedule, which must give the same bits. */
} sums_spec;

typedef struct example {
    pfx_scan_desc desc;
    size_t count;
    float *in, *inclusive, *exclusive, *again, *initial, *total;
} example;

static pfx_status scan(pfx_device *device, example *e, bool exclusive, float *out) {
    e->desc.exclusive = exclusive;
    pfx_arrays arrays = {.in = e->in, .initial = e->initial, .total = e->total};
    arrays.out = out;
    return pfx_scan_arrays(device, &e->desc, &arrays, e->count);
}

static pfx_status judge_line(const example *e, size_t line) {
    size_t length = e->desc.length, inner = e->desc.inner;
    float before = e->initial[line];
    double sum = before;
    for (size_t done = 0; done < length; done++) {
        size_t position = e->desc.reverse ? length - 1 - done : done;
        size_t i = (line / inner * length + position) * inner + line % inner;
        float after = e->inclusive[i];
        sum += e->in[i];
        const char *fault = e->exclusive[i] != before               ? "is not the exclusive result"
                            : after < before                        ? "falls"
                            : e->in[i] == 0 && after > before       ? "rises at a zero"
                            : !(fabs(after - sum) <= 0x1p-17 * sum) ? "strays"
                                                                    : NULL;
        if (fault)
            return pfx_fail(PFX_ERROR_DRIVER, "at %zu of line %zu, the sum %.9g %s: %.9g", position,
                            line, before, fault, after);
        before = after;
    }
    return e->total[line] == before
               ? PFX_SUCCESS
               : pfx_fail(PFX_ERROR_DRIVER, "the total of line %zu is not its last result", line);
}

static pfx_status check_shape(pfx_checker *checker, const sums_spec *spec, const uint32_t *shape) {
    size_t lines = (size_t)shape[0] * shape[2];
    example e = {{.type = PFX_F32, .reverse = spec->reverse, .length = shape[1], .inner = shape[2]},
                 .count = lines * shape[1]};
    float **arrays[] = {&e.in, &e.inclusive, &e.exclusive, &e.again, &e.initial, &e.total};
    for (size_t i = 0; i < PFX_COUNT(arrays); i++)
        *arrays[i] = pfx_arena_alloc(&checker->arena, e.count * sizeof(float));
    if (checker->arena.failed)
        return PFX_NO_MEMORY;
    /* Like a softmax: most terms are too small to move the sum alone. */
    for (size_t i = 0; i < e.count; i++) {
        uint64_t bits = pfx_random(1, i);
        e.in[i] = bits % 2 ? 0 : (float)exp(-24 * (double)(bits >> 11) * 0x1p-53);
        e.initial[i] = (float)(i % 3) / 7;
    }
    PFX_TRY(pfx_set_tuning(checker->device, NULL));
    PFX_TRY(scan(checker->device, &e, true, e.exclusive));
    PFX_TRY(scan(checker->device, &e, false, e.inclusive));
    for (size_t line = 0; line < lines; line++)
        PFX_TRY(judge_line(&e, line));
    PFX_TRY(pfx_set_tuning(checker->device, spec->rival_tuning));
    PFX_TRY(scan(checker->device, &e, false, e.again));
    return pfx_compare("the second run", (pfx_footprint){.bytes = sizeof(float)}, e.again,
                       e.inclusive, e.count);
}

static pfx_status check_sums(pfx_checker *checker, const void *spec) {
    uint32_t scale = checker->on_hardware ? 30 : 1;
    const uint32_t shapes[][3] = {{50, 3, 2},
                                  {2, 40001 * scale, 1},
                                  {1, 9001 * scale, 3},
                                  {1, 2001 * scale, 33},
                                  {1, 300, 300 * scale}};
    for (size_t i = 0; i < PFX_COUNT(shapes); i++)
        PFX_TRY(pfx_during(check_shape(checker, spec, shapes[i]), "shape %zu", i));
    return PFX_SUCCESS;
}

void pfx_add_axis_sum_cases(pfx_case_list *list) {
    for (int reverse = 0; reverse < 2; reverse++) {
        sums_spec spec = {reverse, "scan.polls=1,look_back.withhold=5,thread.scramble=1"};
        pfx_add_case(list,
                     (pfx_case){.run = check_sums,
                                .scope = reverse ? PFX_SCOPE_HARDWARE : PFX_SCOPE_ONE_DEVICE,
                                .spec = &spec,
                                .spec_bytes = sizeof spec},
                     "axes/running-sums%s", reverse ? "/reverse" : "");
    }
}
