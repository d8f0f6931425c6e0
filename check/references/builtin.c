/* Every pfx_op over every pfx_type, as prefixa/monoid.h words them. */
#include "blocks/monoid/monoid.h"
#include "check/references/random.h"
#include "check/references/reference.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool is_float(pfx_type type) {
    return pfx_type_infinity(type) != 0;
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

/* ---- Values, in which narrow types have 32 bits ---- */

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
    uint64_t a = load_integer(reference->arithmetic, left);
    uint64_t b = load_integer(reference->arithmetic, right);
    const uint64_t results[] = {[PFX_ADD] = a + b,
                                [PFX_MUL] = a * b,
                                [PFX_AND] = a & b,
                                [PFX_OR] = a | b,
                                [PFX_XOR] = a ^ b};
    store_integer(reference->arithmetic, left, results[reference->op]);
}

static void combine_floats(const pfx_reference *reference, void *left, const void *right) {
    double a = load_float(reference->arithmetic, left);
    double b = load_float(reference->arithmetic, right);
    store_float(reference->arithmetic, left, reference->op == PFX_ADD ? a + b : a * b);
}

static bool beats(const pfx_reference *reference, const void *challenger, const void *holder) {
    bool least = seeks_least(reference->op);
    if (is_float(reference->arithmetic)) {
        double a = load_float(reference->arithmetic, challenger);
        double b = load_float(reference->arithmetic, holder);
        return !isnan(b) && (isnan(a) || (least ? a < b : a > b));
    }
    uint64_t bias = is_signed(reference->arithmetic) ? UINT64_C(1) << 63 : 0;
    uint64_t a = load_integer(reference->arithmetic, challenger) + bias;
    uint64_t b = load_integer(reference->arithmetic, holder) + bias;
    return least ? a < b : a > b;
}

static void combine_extremes(const pfx_reference *reference, void *left, const void *right) {
    bool left_is_empty = is_arg(reference->op) &&
                         ((const uint32_t *)left)[index_word(reference->arithmetic)] == UINT32_MAX;
    if (left_is_empty || beats(reference, right, left))
        memcpy(left, right, reference->value.bytes);
}

static void lift(const pfx_reference *reference, const void *in, uint32_t index, void *value) {
    pfx_reference_convert((pfx_conversion){reference->held_in, .to = reference->arithmetic}, in,
                          value);
    if (is_arg(reference->op))
        ((uint32_t *)value)[index_word(reference->arithmetic)] = index;
}

static void finish(const pfx_reference *reference, const void *value, uint32_t index, void *out) {
    (void)index;
    bool saturates = reference->op == PFX_MIN || reference->op == PFX_MAX;
    pfx_reference_convert((pfx_conversion){reference->arithmetic, reference->held_out, saturates},
                          value, out);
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
    pfx_type held = reference->held_in;
    pfx_op op = reference->op;
    if (is_float(held)) {
        double number = random_float(op, seed, index);
        pfx_reference_convert((pfx_conversion){PFX_F64, .to = held}, &number, in);
        return;
    }
    uint64_t bits = random_integer(op, seed, index);
    if (is_float(reference->arithmetic)) { /* Keeps the floats exact. */
        uint64_t sign = pfx_type_is_signed(held) && bits >> 63 ? UINT64_MAX : 1;
        bits = sign * (op == PFX_MUL ? 1 : bits % (op == PFX_ADD ? 4 : 128));
    }
    memcpy(in, &bits, reference->in.bytes);
}

/* ---- The reference ---- */

bool pfx_op_takes(pfx_op op, pfx_type type) {
    return !is_float(type) || (op != PFX_AND && op != PFX_OR && op != PFX_XOR);
}

static pfx_type find_arithmetic(const pfx_type types[3]) {
    pfx_type widest = types[0];
    for (int i = 1; i < 3; i++)
        if (8 * is_float(types[i]) + pfx_type_bytes(types[i]) >
            8 * is_float(widest) + pfx_type_bytes(widest))
            widest = types[i];
    if (pfx_type_bytes(widest) >= 4)
        return widest;
    return is_float(widest) ? PFX_F32 : pfx_type_is_signed(widest) ? PFX_I32 : PFX_U32;
}

static void give_name(pfx_reference *reference) {
    int length = snprintf(reference->name, sizeof reference->name, "%s-%s",
                          pfx_type_name(reference->type), pfx_op_name(reference->op));
    if (reference->in_type || reference->out_type)
        (void)snprintf(reference->name + length, sizeof reference->name - length, "-%s-to-%s",
                       pfx_type_name(reference->held_in), pfx_type_name(reference->held_out));
}

pfx_reference pfx_builtin_reference(pfx_type type, pfx_op op) {
    return pfx_typed_reference((pfx_monoid_desc){.type = type, .op = op});
}

pfx_reference pfx_typed_reference(pfx_monoid_desc desc) {
    pfx_type given = pfx_type_or(desc.type, PFX_U32);
    pfx_type in = pfx_type_or(desc.in_type, given), out = pfx_type_or(desc.out_type, given);
    pfx_type type = find_arithmetic((pfx_type[]){given, out, in});
    pfx_op op = desc.op;
    size_t bytes = pfx_type_bytes(type);
    pfx_reference reference = {
        PFX_TYPES_OF(desc),        .in = {.bytes = pfx_type_bytes(in)},
        .value = {.bytes = bytes}, .held_in = in,
        .arithmetic = type,        .held_out = out,
        .generate = generate,      .lift = lift,
    };
    give_name(&reference);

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
        reference.out = (pfx_footprint){.bytes = pfx_type_bytes(out)};
        reference.finish = out == type ? NULL : finish;
    }
    return reference;
}
