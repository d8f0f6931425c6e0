#include "scalar.h"
#include "work.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

static bool parse(const char *text, pfx_type type, void *number) {
    return *text && pfx_cli_parse_scalar(pfx_cli_format_of(type), text, strlen(text), number) ==
                        PFX_CLI_PARSED;
}

/* A whole number of up to 64 bits is kept exactly, as the nearest double and the rest. */
static pfx_status read_end(const char *text, double *nearest, double *rest) {
    uint64_t whole;
    if (!parse(text, PFX_F64, nearest) || !isfinite(*nearest))
        return pfx_fail(PFX_CLI_USAGE, "--range takes two finite numbers, not '%s'", text);
    if (parse(text + (*text == '-'), PFX_U64, &whole)) {
        uint64_t rounded = fabs(*nearest) < 0x1p64 ? (uint64_t)fabs(*nearest) : 0;
        *rest = (double)(int64_t)(*text == '-' ? rounded - whole : whole - rounded);
    }
    return PFX_SUCCESS;
}

static pfx_status read_bins(const pfx_cli_call *call, pfx_histogram_desc *desc) {
    const char *bins = pfx_cli_given(call, "bins");
    if (!bins)
        return pfx_fail(PFX_CLI_USAGE, "histogram needs --bins N");
    if (!parse(bins, PFX_U32, &desc->bins) || desc->bins == 0)
        return pfx_fail(PFX_CLI_USAGE, "--bins takes a whole number from 1 up, not '%s'", bins);
    for (size_t i = 0; pfx_cli_given_nth(call, "range", i); i += 2) {
        desc->low_rest = desc->high_rest = 0;
        PFX_TRY(read_end(pfx_cli_given_nth(call, "range", i), &desc->low, &desc->low_rest));
        PFX_TRY(read_end(pfx_cli_given_nth(call, "range", i + 1), &desc->high, &desc->high_rest));
        if (desc->high == desc->low ? desc->high_rest <= desc->low_rest : desc->high < desc->low)
            return pfx_fail(PFX_CLI_USAGE, "in --range, HIGH must be above LOW");
    }
    return PFX_SUCCESS;
}

/* The f32 that was written as 0.3 is a little more, and yet belongs in a range that ends at 0.3.
 * Gives the number of values that this end rounds to, if they lie on its outer side. */
static uint32_t count_rounded_out(const pfx_cli_array *values, double end, double outwards) {
    pfx_cli_format format = pfx_cli_format_of(values->layout.scalars[0].type);
    uint64_t rounded;
    if (format.kind != 'f' ||
        !pfx_cli_store_number(format, (pfx_cli_number){true, .real = end}, &rounded) ||
        (pfx_cli_load_number(format, &rounded).real - end) * outwards <= 0)
        return 0;
    uint32_t found = 0;
    for (size_t i = 0; i < values->count; i++)
        found += memcmp(values->data + i * format.bytes, &rounded, format.bytes) == 0;
    return found;
}

static void settle_outside(pfx_cli_work *work, const pfx_histogram_desc *desc, uint32_t outside) {
    uint32_t *counts = (uint32_t *)work->out.data;
    uint32_t lowest = count_rounded_out(&work->in, desc->low, -1);
    uint32_t highest = count_rounded_out(&work->in, desc->high, 1);
    counts[0] += lowest;
    counts[desc->bins - 1] += highest;
    if (outside > lowest + highest)
        fprintf(stderr, "prefixa: warning: %" PRIu32 " of %zu values are outside the bins\n",
                outside - lowest - highest, work->in.count);
}

/* Each part fits a binding. */
static pfx_status count_in_parts(pfx_cli_work *work, pfx_histogram_desc desc) {
    const pfx_cli_array *values = &work->in;
    uint64_t room = MIN(pfx_device_report(work->device)->granted.limits.binding_bytes, 1U << 31);
    if (desc.bins > room / sizeof(uint32_t))
        return pfx_fail(PFX_ERROR_LIMIT,
                        "%" PRIu32 " bins are too many: on this device the most is %" PRIu64,
                        desc.bins, room / sizeof(uint32_t));
    if (values->count > UINT32_MAX)
        return pfx_fail(PFX_ERROR_LIMIT, "counts have 32 bits, so give at most %" PRIu32 " numbers",
                        UINT32_MAX);
    PFX_TRY(pfx_cli_make_scalars(PFX_U32, desc.bins, &work->out));
    uint32_t outside = 0;
    size_t done = 0;
    do {
        size_t part = MIN(values->count - done, room / values->layout.bytes);
        pfx_arrays arrays = {.in = values->data + done * values->layout.bytes,
                             .out = work->out.data,
                             .outside = &outside};
        desc.accumulate = done > 0;
        PFX_TRY(pfx_histogram_arrays(work->device, &desc, &arrays, part));
        done += part;
    } while (done < values->count);
    if (outside)
        settle_outside(work, &desc, outside);
    return PFX_SUCCESS;
}

static pfx_status compute(pfx_cli_work *work) {
    const pfx_cli_array *values = &work->in;
    pfx_histogram_desc desc = {0};
    PFX_TRY(read_bins(work->call, &desc));
    PFX_TRY(pfx_cli_read_input(work->call, NULL, &work->in));
    desc.type = values->layout.scalars[0].type;
    if (pfx_cli_format_of(desc.type).kind == 'f' && !pfx_cli_given(work->call, "range"))
        return pfx_fail(PFX_CLI_USAGE, "only integers are bin numbers; give --range LOW HIGH");

    PFX_TRY(pfx_cli_open_device(work));
    PFX_TRY(count_in_parts(work, desc));
    return pfx_cli_write_array(work->call, &work->out);
}

const pfx_cli_command pfx_cli_histogram = {
    .name = "histogram",
    .operand = "IN",
    .summary = "Count the numbers that fall in each bin",
    .options = {{"bins", "N", "how many bins there are"},
                {"range", "LOW HIGH",
                 "cut this into equal bins; default: integers are bin numbers"},
                PFX_CLI_INPUT_OPTIONS},
    .compute = compute,
};
