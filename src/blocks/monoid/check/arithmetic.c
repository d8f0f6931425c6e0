/* The arithmetic of floats: f64 rounds as IEEE 754 says, with or without the device's help, and no
 * partial product overflows or underflows. */
#include "blocks/monoid/check/fold.h"
#include "check/references/random.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct arithmetic_spec {
    pfx_type type;
    pfx_op op;
} arithmetic_spec;

/* ---- Single operations ---- */

enum { PAIRS = 20000 };

/* Often at the ends of the range or near `other`, and often with long stretches of equal bits. */
static uint64_t awkward_bits(uint64_t index, uint64_t other) {
    uint64_t dice = pfx_random(1, index), fraction = pfx_random(2, index) >> 12;
    uint64_t near = (other >> 52) + (dice >> 8) % 113 - 56, few = (dice >> 8) % 3;
    const uint64_t exponents[] = {dice >> 8,   near,       (other >> 52) + few - 1,
                                  few,         2047 - few, 995 + few * 28,
                                  1023 - near, 3069 - near};
    uint64_t low_bits = (UINT64_C(1) << (dice >> 24) % 53) - 1;
    const uint64_t fractions[] = {fraction,
                                  fraction & ~low_bits,
                                  fraction | low_bits,
                                  low_bits,
                                  (other << 12 >> 12) ^ (low_bits & 3),
                                  0};
    return dice >> 63 << 63 | exponents[dice % 8] % 2048 << 52 | fractions[(dice >> 40) % 6];
}

/* A device's own f64 may flush denormals, which the arithmetic in integers never does. */
static bool is_exempt(const pfx_checker *checker, const double *pair, double result) {
    bool is_native = pfx_device_report(checker->device)->granted.features & PFX_FEATURE_F64;
    return is_native && (fpclassify(pair[0]) == FP_SUBNORMAL ||
                         fpclassify(pair[1]) == FP_SUBNORMAL || fabs(result) <= DBL_MIN);
}

/* A reduce of rows of two is one operation each, besides those with the identity. */
static pfx_status check_operations(pfx_checker *checker, const void *arithmetic) {
    const arithmetic_spec *spec = arithmetic;
    double *in = pfx_arena_alloc(&checker->arena, 3 * sizeof *in * PAIRS);
    if (!in)
        return PFX_NO_MEMORY;
    double *out = in + (size_t)2 * PAIRS;
    uint64_t bits = 0;
    for (size_t i = 0; i < (size_t)2 * PAIRS; i++) {
        bits = awkward_bits(i, bits);
        memcpy(&in[i], &bits, sizeof bits);
    }

    pfx_segmented_desc desc = {.type = PFX_F64,
                               .op = spec->op,
                               .by = PFX_BY_ROWS,
                               .row_length = 2,
                               .capacity = 2ULL * PAIRS};
    pfx_footprint shape = {.bytes = sizeof *in};
    pfx_trial trial = {
        .slots = {[PFX_ROLE_IN] = pfx_input_slot(shape, in, desc.capacity),
                  [PFX_ROLE_OUT] = {.shape = shape, .capacity = PAIRS, .received = out}},
        .count = desc.capacity};
    PFX_TRY(pfx_check_plan(checker, &pfx_segmented_reduce_declaration, &desc, &trial.plan));
    PFX_TRY(pfx_run_trial(checker, &trial));

    for (size_t i = 0; i < PAIRS; i++) {
        const double *pair = &in[2 * i];
        double wanted = spec->op == PFX_ADD ? 0.0 + pair[0] + pair[1] : pair[0] * pair[1];
        /* A product is rounded to 53 bits first, and then to a denormal. */
        double slack = spec->op == PFX_MUL && fabs(wanted) <= DBL_MIN ? DBL_TRUE_MIN : 0;
        bool is_right = isnan(wanted) ? isnan(out[i])
                                      : (out[i] == wanted || fabs(out[i] - wanted) <= slack) &&
                                            !signbit(out[i]) == !signbit(wanted);
        if (!is_right && !is_exempt(checker, pair, wanted))
            return pfx_fail(PFX_ERROR_DRIVER, "%.17g and %.17g give %.17g, and should give %.17g",
                            pair[0], pair[1], out[i], wanted);
    }
    return PFX_SUCCESS;
}

/* ---- Long products ---- */

enum { FACTORS = 3000 };

static void store_number(pfx_type type, void *array, size_t index, double number) {
    if (type == PFX_F64)
        memcpy((double *)array + index, &number, sizeof number);
    else if (type == PFX_F32)
        memcpy((float *)array + index, &(float){(float)number}, sizeof(float));
    else
        ((uint16_t *)array)[index] = pfx_half_from_float((float)number);
}

typedef struct product {
    const char *name;
    double first;
    int power; /* The next half of the factors are 2 to this power, and the rest undo them. */
} product;

/* The running product leaves the range of the type by far, and comes back. */
static pfx_status try_product(pfx_checker *checker, pfx_type type, product which) {
    pfx_reference reference = pfx_builtin_reference(type, PFX_MUL);
    void *in = pfx_arena_alloc(&checker->arena, (FACTORS + 1) * reference.in.bytes);
    void *wanted = pfx_arena_alloc(&checker->arena, (FACTORS + 1) * reference.in.bytes);
    void *out = pfx_arena_alloc(&checker->arena, (FACTORS + 1) * reference.in.bytes);
    if (checker->arena.failed)
        return PFX_NO_MEMORY;
    int exponent = 0;
    for (size_t i = 0; i <= FACTORS; i++) {
        int power = i == 0 ? 0 : i <= FACTORS / 2 ? which.power : -which.power;
        exponent += power;
        store_number(type, in, i, i == 0 ? which.first : ldexp(1, power));
        store_number(type, wanted, i, ldexp(-2 * which.first, exponent));
    }
    pfx_element initial, total, last;
    pfx_type value = type == PFX_F64 ? type : PFX_F32;
    store_number(value, &initial, 0, -2);
    store_number(value, &last, 0, -2 * which.first);

    pfx_scan_desc scan = {.type = type, .op = PFX_MUL, .initial = &initial};
    PFX_TRY(pfx_scan_arrays(checker->device, &scan,
                            &(pfx_arrays){.in = in, .out = out, .total = &total}, FACTORS + 1));
    PFX_TRY(pfx_compare("out", reference.out, out, wanted, FACTORS + 1));
    PFX_TRY(pfx_compare("total", reference.value, &total, &last, 1));
    pfx_reduce_desc reduce = {.type = type, .op = PFX_MUL, .initial = &initial};
    PFX_TRY(pfx_reduce(checker->device, &reduce, in, out, FACTORS + 1));
    return pfx_compare("the reduce", reference.out, out,
                       (char *)wanted + FACTORS * reference.out.bytes, 1);
}

static pfx_status check_products(pfx_checker *checker, const void *arithmetic) {
    pfx_type type = ((const arithmetic_spec *)arithmetic)->type;
    /* No result is a denormal of f32 or f64, which a device may flush. */
    int large = type == PFX_F64 ? 1000 : type == PFX_F32 ? 100 : 13;
    const product products[] = {
        {"up and down", 3, large}, {"down and up", -3, -large}, {"after a zero", 0, large}};
    for (size_t i = 0; i < PFX_COUNT(products); i++)
        PFX_TRY(pfx_during(try_product(checker, type, products[i]), "%s", products[i].name));
    return PFX_SUCCESS;
}

static void add(pfx_case_list *list, pfx_case check, const char *topic, arithmetic_spec spec) {
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "arithmetic/%s/%s", pfx_builtin_reference(spec.type, spec.op).name,
                 topic);
}

void pfx_add_arithmetic_cases(pfx_case_list *list) {
    pfx_case check = {.run = check_operations, .tuning = "tile.threads=32,tile.words=4"};
    add(list, check, "operations", (arithmetic_spec){PFX_F64, PFX_ADD});
    add(list, check, "operations", (arithmetic_spec){PFX_F64, PFX_MUL});

    check = (pfx_case){.run = check_products, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "range", (arithmetic_spec){PFX_F16, PFX_MUL});
    add(list, check, "range", (arithmetic_spec){PFX_F32, PFX_MUL});
    add(list, check, "range", (arithmetic_spec){PFX_F64, PFX_MUL});
}
