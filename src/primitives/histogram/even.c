#include "primitives/histogram/even.h"

#include "core/base/arena.h"
#include "core/wgsl/types.h"
#include "primitives/histogram/exact.h"

#include <float.h>

/* ---- The range ---- */

typedef struct range {
    pfx_exact low, high, minus_low, width;
} range;

static pfx_status read_range(const pfx_histogram_desc *desc, range *r) {
    const double given[] = {desc->low, desc->low_rest, desc->high, desc->high_rest};
    pfx_binary terms[PFX_COUNT(given)];
    for (size_t i = 0; i < PFX_COUNT(given); i++) {
        if (!(given[i] >= -DBL_MAX && given[i] <= DBL_MAX))
            return pfx_fail(PFX_ERROR_ARGUMENT,
                            "the range must be finite; for bins without an end, give edges");
        uint64_t bits;
        memcpy(&bits, &given[i], sizeof bits);
        terms[i] = pfx_binary_of(PFX_F64, bits);
    }
    r->low = r->high = r->minus_low = pfx_exact_zero(terms, PFX_COUNT(terms));
    for (size_t i = 0; i < 2; i++) {
        pfx_exact_add_term(&r->high, terms[2 + i]);
        pfx_exact_add_term(&r->low, terms[i]);
        terms[i].is_negative = !terms[i].is_negative;
        pfx_exact_add_term(&r->minus_low, terms[i]);
    }
    r->width = r->high;
    pfx_exact_add(&r->width, &r->minus_low);
    if (!pfx_exact_is_positive(&r->width))
        return pfx_fail(PFX_ERROR_ARGUMENT, "the range is from %g to %g; high must be above low",
                        desc->low, desc->high);
    return PFX_SUCCESS;
}

/* False if no element of the type lies in the range. */
static bool find_ends(const range *r, pfx_type type, uint64_t *least, uint64_t *greatest) {
    if (!pfx_exact_round(&r->low, 1, type, false, least) ||
        !pfx_exact_round(&r->high, 1, type, true, greatest))
        return false;
    pfx_binary first = pfx_binary_of(type, *least), last = pfx_binary_of(type, *greatest);
    if (first.is_negative != last.is_negative)
        return first.is_negative || (!first.magnitude && !last.magnitude);
    return first.is_negative && pfx_type_infinity(type) ? *least >= *greatest : *least <= *greatest;
}

/* ---- Guesses, as histogram::guess makes them ---- */

enum { F32_FRACTION_BITS = 23, F32_BIAS = 127 };

static bool is_small_whole(double number) {
    return number > -0x1p53 && number < 0x1p53 && number == (double)(int64_t)number;
}

/* Integers in a range with whole ends lie a multiple of some share of a bin past its edge. Moved on
 * by half of that, they keep their bins, and those on an edge are no longer in doubt. */
static double nudge(const pfx_histogram_desc *desc) {
    if (pfx_type_infinity(desc->type) || !is_small_whole(desc->low) ||
        !is_small_whole(desc->high) || desc->low_rest != 0 || desc->high_rest != 0)
        return 0;
    uint64_t width = (int64_t)desc->high - (int64_t)desc->low, divisor = desc->bins;
    for (uint64_t other = width, rest; (rest = other % divisor) != 0; divisor = rest)
        other = divisor;
    return 0.5 * (double)divisor / (double)width;
}

/* The product, plus `offset`, is within `error` of the truth. The sum and its constant may each be
 * rounded either way. There is room for a bin on each side, so that both ends can be in doubt. */
static void set_base(pfx_guide *guide, uint32_t bins, double offset, double error) {
    uint32_t whole_bits = pfx_log2(bins + 2) + 1;
    if (whole_bits > F32_FRACTION_BITS)
        return;
    guide->fraction_bits = F32_FRACTION_BITS - whole_bits;
    double steps = 1U << guide->fraction_bits, slack = error + 2 / steps;
    guide->base = (float)((1U << whole_bits) + 1 + offset - slack);
    guide->first_whole = ((F32_BIAS + whole_bits) << whole_bits) + 1;
    guide->doubtful = slack < 0.25 ? (uint32_t)(steps - 2 * slack * steps) : 0;
}

static double size_of(pfx_binary number, int unit) {
    number.is_negative = false;
    pfx_exact size = pfx_exact_zero(&number, 1);
    pfx_exact_add_term(&size, number);
    return pfx_exact_estimate(&size, unit);
}

/* A compiler may scale a float and the origin before it subtracts them. The errors then follow
 * their sizes, here in bins. The usual bound covers that if the two add up to no more than the
 * range. */
static double regrouping_error(uint32_t bins, double origin, double largest) {
    return origin + largest <= bins + 0.5 ? 0 : 3 * largest * FLT_EPSILON;
}

static void aim(pfx_guide *guide, const range *r, const pfx_histogram_desc *desc, uint64_t least,
                uint64_t greatest) {
    enum { F64_LEAST_EXPONENT = -1074, F64_SPARE_BITS = 10 };
    pfx_binary first = pfx_binary_of(desc->type, least), last = pfx_binary_of(desc->type, greatest);
    int unit = 0;                   /* A distance is in units of 2 to this power, */
    double lost = 0;                /* and so many may be lost before rounding. */
    double origin = 0, largest = 0; /* Sizes of the elements, if they are subtracted as floats. */
    if (desc->type == PFX_F64) {
        int exponent = first.exponent > last.exponent ? first.exponent : last.exponent;
        guide->exponent = exponent - F64_LEAST_EXPONENT + 1;
        unit = exponent - F64_SPARE_BITS;
        lost = 2;
    } else if (pfx_type_infinity(desc->type)) {
        unit = 1;
        lost = 8.0 * FLT_MIN; /* Denormals may be flushed. */
        origin = size_of(first, unit);
        largest = size_of(last, unit);
        largest = origin > largest ? origin : largest;
    }

    pfx_exact lead = r->minus_low;
    pfx_exact_add_term(&lead, first);
    double width = pfx_exact_estimate(&r->width, unit), scale = desc->bins / width;
    double offset = pfx_exact_estimate(&lead, unit) * scale + nudge(desc);
    /* A rounding is wrong by less than this. A product has two and a half, or two more in 64 bits.
     */
    double rounding = (desc->bins + 1.0) * FLT_EPSILON;
    double error = (pfx_type_bytes(desc->type) == 8 ? 4.6 : 2.6) * rounding + lost * scale;
    error += regrouping_error(desc->bins, origin * scale, largest * scale);
    double slack = error + 2 * rounding;
    /* In no order of the operations may one overflow, or the scale be flushed: elements may be
     * subtracted before they are halved, and the scale may be halved or multiplied by 2^32. */
    bool stays_normal = largest < 0x1p125 && scale >= 0x1p-120 && scale <= 0x1p90;
    if (!stays_normal || slack > desc->bins) {
        /* Every guess is in doubt, and every bracket holds all bins. */
        scale = offset = 0;
        slack = 2.0 * desc->bins;
    } else {
        set_base(guide, desc->bins, offset, error);
    }
    guide->scale = (float)scale;
    guide->margins[0] = (float)(offset - slack);
    guide->margins[1] = (float)(offset + slack);
    guide->widest = pfx_min((uint64_t)(4 * slack) + 2, guide->last_bin + 1);
}

/* ---- The table ---- */

static void fill_table(pfx_guide *guide, const range *r, const pfx_histogram_desc *desc) {
    char *edges = (char *)(guide + 1);
    size_t bytes = pfx_type_bytes(desc->type), count = 0;
    uint64_t least = 0, greatest = 0, edge = 0;
    if (!find_ends(r, desc->type, &least, &greatest)) {
        edges[0] = 1; /* Above the last edge, which is 0. */
        return;
    }
    pfx_exact scaled = r->low; /* An edge, times the number of bins. */
    pfx_exact_multiply(&scaled, desc->bins);
    while (count < desc->bins && pfx_exact_round(&scaled, desc->bins, desc->type, false, &edge)) {
        memcpy(edges + count++ * bytes, &edge, bytes);
        pfx_exact_add(&scaled, &r->width);
    }
    memcpy(edges + count * bytes, &greatest, bytes);
    guide->last_bin = count - 1;
    aim(guide, r, desc, least, greatest);
}

pfx_status pfx_plan_even_bins(pfx_planner *planner, const pfx_histogram_desc *desc,
                              pfx_place *table) {
    range r;
    PFX_TRY(read_range(desc, &r));
    uint32_t edge_bytes = pfx_type_bytes(desc->type);
    uint64_t bytes = sizeof(pfx_guide) + pfx_round_up((desc->bins + 1ULL) * edge_bytes, 4);
    if (bytes > pfx_max_view_bytes(planner))
        return pfx_fail(
            PFX_ERROR_LIMIT, "%u bins are too many: on this device the most in a range is %u",
            desc->bins,
            (uint32_t)((pfx_max_view_bytes(planner) - sizeof(pfx_guide)) / edge_bytes - 1));
    pfx_guide *guide = calloc(1, bytes);
    if (!guide)
        return PFX_NO_MEMORY;
    fill_table(guide, &r, desc);
    *table = pfx_add_constant(planner, (pfx_bytes){guide, bytes}, PFX_ROLE_NONE);
    free(guide);
    return PFX_SUCCESS;
}
