/* Sums of doubles, and their quotients by a number of bins, with no rounding. */
#ifndef PFX_PRIMITIVES_HISTOGRAM_EXACT_H
#define PFX_PRIMITIVES_HISTOGRAM_EXACT_H

#include <prefixa/monoid.h>

/* Plus or minus `magnitude` times 2^`exponent`. */
typedef struct pfx_binary {
    bool is_negative;
    uint64_t magnitude;
    int exponent;
} pfx_binary;

/* Of a finite element of any type, whose bits are `stored`. */
pfx_binary pfx_binary_of(pfx_type type, uint64_t stored);

enum { PFX_EXACT_LIMBS = 72 }; /* Every double's bits, and room on both sides. */

/* A whole number of 2^`unit`, in two's complement, low limb first. */
typedef struct pfx_exact {
    int unit;
    uint32_t length;
    uint32_t limbs[PFX_EXACT_LIMBS];
} pfx_exact;

/* A zero with room for all that follows from these doubles. Other operands must be copies of it. */
pfx_exact pfx_exact_zero(const pfx_binary *terms, size_t term_count);

void pfx_exact_add(pfx_exact *sum, const pfx_exact *other);
void pfx_exact_add_term(pfx_exact *sum, pfx_binary term);
void pfx_exact_multiply(pfx_exact *product, uint32_t factor);
bool pfx_exact_is_positive(const pfx_exact *number);

/* Nearly `number` / 2^`exponent`, for a number that is not negative. It saturates near 2^±900. */
double pfx_exact_estimate(const pfx_exact *number, int exponent);

/* Finds the nearest finite element that is at least `dividend / divisor`, or with `down` at most.
 * False if the type has none. */
bool pfx_exact_round(const pfx_exact *dividend, uint32_t divisor, pfx_type type, bool down,
                     uint64_t *stored);

#endif
