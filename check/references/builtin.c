/* Every pfx_op over every pfx_type, as prefixa/monoid.h words them. */
#include "blocks/monoid/monoid.h"
#include "check/references/random.h"
#include "check/references/reference.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool is_float(pfx_type type) {
    return type == PFX_F16 || type == PFX_F32 || type == PFX_F64;
}

static bool is_signed(pfx_type type) {
    return type == PFX_I32 || type == PFX_I64;
}

static bool is_wide(pfx_type type) {
    return type == PFX_U64 || type == PFX_I64 || type == PFX_F64;
}

static bool is_arg(pfx_op op) {
    return op == PFX_ARGMIN || op == PFX_ARGMAX;
}

static bool seeks_least(pfx_op op) {
    return op == PFX_MIN || op == PFX_ARGMIN;
}

/* ---- Values, in which f16 has become f32 ---- */

static uint64_t load_integer(pfx_type type, const void *value) {
    if (is_wide(type))
        return *(const uint64_t *)value;
    return is_signed(type) ? (uint64_t)(int64_t)(*(const int32_t *)value)
                           : *(const uint32_t *)value;
}

static void store_integer(pfx_type type, void *value, uint64_t number) {
    if (is_wide(type))
        memcpy(value, &number, sizeof number);
    else
        memcpy(value, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
}

static double load_float(pfx_type type, const void *value) {
    return is_wide(type) ? *(const double *)value : *(const float *)value;
}

static void store_float(pfx_type type, void *value, double number) {
    if (is_wide(type))
        memcpy(value, &number, sizeof number);
    else
        memcpy(value, &(float){(float)number}, sizeof(float));
}

/* Which word of an ARG value holds its index. */
static size_t index_word(pfx_type type) {
    return is_wide(type) ? 2 : 1;
}

/* ---- Operators ---- */

static void combine_integers(const pfx_reference *reference, void *left, const void *right) {
    uint64_t a = load_integer(reference->type, left);
    uint64_t b = load_integer(reference->type, right);
    const uint64_t results[] = {[PFX_ADD] = a + b,
                                [PFX_MUL] = a * b,
                                [PFX_AND] = a & b,
                                [PFX_OR] = a | b,
                                [PFX_XOR] = a ^ b};
    store_integer(reference->type, left, results[reference->op]);
}

static void combine_floats(const pfx_reference *reference, void *left, const void *right) {
    double a = load_float(reference->type, left);
    double b = load_float(reference->type, right);
    store_float(reference->type, left, reference->op == PFX_ADD ? a + b : a * b);
}

static bool beats(const pfx_reference *reference, const void *challenger, const void *holder) {
    bool least = seeks_least(reference->op);
    if (is_float(reference->type)) {
        double a = load_float(reference->type, challenger);
        double b = load_float(reference->type, holder);
        return !isnan(b) && (isnan(a) || (least ? a < b : a > b));
    }
    uint64_t bias = is_signed(reference->type) ? UINT64_C(1) << 63 : 0;
    uint64_t a = load_integer(reference->type, challenger) + bias;
    uint64_t b = load_integer(reference->type, holder) + bias;
    return least ? a < b : a > b;
}

static void combine_extremes(const pfx_reference *reference, void *left, const void *right) {
    bool left_is_empty = is_arg(reference->op) &&
                         ((const uint32_t *)left)[index_word(reference->type)] == UINT32_MAX;
    if (left_is_empty || beats(reference, right, left))
        memcpy(left, right, reference->value.bytes);
}

static void lift(const pfx_reference *reference, const void *in, uint32_t index, void *value) {
    if (reference->type == PFX_F16)
        *(float *)value = pfx_float_from_half(*(const uint16_t *)in);
    else
        store_integer(reference->type, value, load_integer(reference->type, in));
    if (is_arg(reference->op))
        ((uint32_t *)value)[index_word(reference->type)] = index;
}

static void finish_half(const pfx_reference *reference, const void *value, uint32_t index,
                        void *out) {
    (void)reference, (void)index;
    *(uint16_t *)out = pfx_half_from_float(*(const float *)value);
}

static double float_identity(pfx_op op) {
    if (op == PFX_ADD || op == PFX_MUL)
        return op == PFX_MUL;
    return seeks_least(op) ? INFINITY : -INFINITY;
}

static uint64_t integer_identity(pfx_type type, pfx_op op) {
    uint64_t sign = is_signed(type) ? UINT64_C(1) << (is_wide(type) ? 63 : 31) : 0;
    if (op == PFX_MAX || op == PFX_ARGMAX)
        return sign;
    if (seeks_least(op))
        return ~sign;
    return op == PFX_AND ? UINT64_MAX : op == PFX_MUL;
}

/* ---- Input ---- */

static uint64_t random_integer(pfx_op op, uint64_t seed, uint64_t index) {
    uint64_t bits = pfx_random(seed, index);
    uint64_t rare_bit = bits % 256 == 0 ? UINT64_C(1) << (bits >> 58) : 0;
    switch (op) {
    case PFX_ADD:
    case PFX_XOR:
        return bits;
    case PFX_MUL:
        return bits | 1;
    case PFX_AND:
        return ~rare_bit;
    case PFX_OR:
        return rare_bit;
    default: /* Few enough values for ties, and for ties in the high word alone. */
        return pfx_random(seed, bits % 16) << 32 | pfx_random(seed, bits % 4096) >> 32;
    }
}

static double random_float(pfx_op op, uint64_t seed, uint64_t index) {
    uint64_t bits = pfx_random(seed, index);
    if (op == PFX_ADD) /* A walk in steps of 1/64 stays exact for billions of steps. */
        return ((double)(bits % 65) - 32) / 64;
    if (op == PFX_MUL) { /* Each rare doubling is undone by the next element. */
        double doubling = pfx_random(seed, index + 1) % 128 == 0 ? 2 : 1;
        return (bits >> 63 ? -doubling : doubling) / (bits % 128 == 0 ? 2 : 1);
    }
    return (double)(int64_t)pfx_random(seed, bits % 4096) * 0x1p-50;
}

static void generate(const pfx_reference *reference, uint64_t seed, uint64_t index, void *in) {
    if (reference->type == PFX_F16)
        *(uint16_t *)in = pfx_half_from_float((float)random_float(reference->op, seed, index));
    else if (is_float(reference->type))
        store_float(reference->type, in, random_float(reference->op, seed, index));
    else
        store_integer(reference->type, in, random_integer(reference->op, seed, index));
}

/* ---- The reference ---- */

bool pfx_op_takes(pfx_op op, pfx_type type) {
    return !is_float(type) || (op != PFX_AND && op != PFX_OR && op != PFX_XOR);
}

pfx_reference pfx_builtin_reference(pfx_type type, pfx_op op) {
    size_t bytes = is_wide(type) ? 8 : 4;
    pfx_reference reference = {
        .type = type,
        .op = op,
        .in = {.bytes = type == PFX_F16 ? 2 : bytes},
        .value = {.bytes = bytes},
        .generate = generate,
        .lift = lift,
    };
    (void)snprintf(reference.name, sizeof reference.name, "%s-%s", pfx_type_name(type),
                   pfx_op_name(op));

    if (is_float(type))
        store_float(type, &reference.identity, float_identity(op));
    else
        store_integer(type, &reference.identity, integer_identity(type, op));

    if (op == PFX_MIN || op == PFX_MAX || is_arg(op))
        reference.combine = combine_extremes;
    else
        reference.combine = is_float(type) ? combine_floats : combine_integers;

    if (is_arg(op)) {
        reference.value =
            (pfx_footprint){.bytes = 2 * bytes, .padding = is_wide(type) ? 1 << 3 : 0};
        reference.identity.words[index_word(type)] = UINT32_MAX;
        reference.out = reference.value;
    } else {
        reference.out = reference.in;
        reference.finish = type == PFX_F16 ? finish_half : NULL;
    }
    return reference;
}
