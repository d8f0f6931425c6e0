/* The built-in functions that take values. */
#include "core/translator/translator.h"

#include <string.h>

/* A signature is the result, then the parameters. These letters share one scalar type:
 *   T a scalar or vector, S its scalar, V a vector, 2 3 4 a vector of that length,
 *   M a matrix, Q a square matrix, W the transposed matrix.
 * These have a type of their own:
 *   B and I are bool and i32 in the shape of T; b, i and u are bool, i32 and u32;
 *   n is i32 or u32, k is a constant one; x, y, p and q are vec2f, vec4f, vec4i and vec4u. */
typedef struct builtin {
    const char *names; /* Separated by spaces. */
    const char *signature;
    unsigned scalars;
    unsigned needs;
    const char *pattern; /* NULL if GLSL has the same function. */
} builtin;

enum {
    WORDS = 1 << I32 | 1 << U32,
    SHORT_FLOATS = FLOATS & ~(1 << F64),
    CONCRETE = NUMBERS & ~ABSTRACT,
};

#define BIT_RANGE(offset, count)                                                                   \
    "int(min(" offset ", 32u)), int(min(" count ", 32u - min(" offset ", 32u)))"
#define PACK_BYTES(name, bytes)                                                                    \
    name ": uvec4 b = (uvec4(" bytes ") & 255u) << uvec4(0, 8, 16, 24);\n"                         \
         "return b.x | b.y | b.z | b.w;"
#define UNPACK_BYTES(type, word) "((" type "(" word ") << uvec4(24, 16, 8, 0)) >> 24)"
#define DOT_BYTES(name, type)                                                                      \
    name ": " type " c = " UNPACK_BYTES(type, "a") " * " UNPACK_BYTES(                             \
        type, "b") ";\nreturn c.x + c.y + c.z + c.w;"

static const builtin builtins[] = {
    {"select", "TTTB", NUMBERS | BOOLS, 0, "mix($0, $1, $2)"},
    {"select", "VVVb", NUMBERS | BOOLS, 0, "mix($0, $1, $B($2))"},
    {"all any", "SV", BOOLS, 0, NULL},
    {"all any", "SS", BOOLS, 0, "$0"},
    {"min max", "TTT", NUMBERS, 0, NULL},
    {"clamp", "TTTT", NUMBERS, 0, "min(max($0, $1), $2)"},
    {"abs sign", "TT", SIGNED, 0, NULL},
    {"abs", "TT", 1 << U32, 0, "$0"},
    {"dot", "S22", NUMBERS, 0, PRECISE("dot", "a.x * b.x + a.y * b.y")},
    {"dot", "S33", NUMBERS, 0, PRECISE("dot", "a.x * b.x + a.y * b.y + a.z * b.z")},
    {"dot", "S44", NUMBERS, 0, PRECISE("dot", "a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w")},

    {"ceil floor fract trunc sqrt", "TT", FLOATS, 0, NULL},
    {"acos acosh asin asinh atan atanh cos cosh sin sinh tan tanh degrees radians exp exp2 log "
     "log2",
     "TT", SHORT_FLOATS, 0, NULL},
    {"pow", "TTT", SHORT_FLOATS, 0, NULL},
    {"atan2", "TTT", SHORT_FLOATS, 0, "atan($0, $1)"},
    {"round", "TT", FLOATS, 0, "roundEven($0)"},
    {"inverseSqrt", "TT", FLOATS, 0, "inversesqrt($0)"},
    {"saturate", "TT", FLOATS, 0, "clamp($0, $T(0), $T(1))"},
    {"step", "TTT", FLOATS, 0, NULL},
    {"smoothstep", "TTTT", FLOATS, 0,
     "smoothstep: precise $T d = clamp((c - a) / (b - a), $T(0), $T(1));\n"
     "precise $T result = d * d * ($T(3) - $T(2) * d);\nreturn result;"},
    {"fma", "TTTT", FLOATS, 0, PRECISE("fma", "fma(a, b, c)")},
    {"mix", "TTTT", FLOATS, 0, PRECISE("mix", "a * ($T(1) - c) + b * c")},
    {"mix", "VVVS", FLOATS, 0, PRECISE("mix", "a * ($T(1) - c) + b * c")},
    {"ldexp", "TTI", FLOATS, 0, NULL},
    {"quantizeToF16", "SS", 1 << F32, 0, "unpackHalf2x16(packHalf2x16(vec2($0))).x"},
    {"quantizeToF16", "VV", 1 << F32, 0,
     "quantize: $T b;\nfor (int i = 0; i < a.length(); i++) {\n"
     "b[i] = unpackHalf2x16(packHalf2x16(vec2(a[i]))).x;\n}\nreturn b;"},
    {"length", "ST", FLOATS, 0, NULL},
    {"distance", "STT", FLOATS, 0, NULL},
    {"normalize", "VV", FLOATS, 0, NULL},
    {"cross", "333", FLOATS, 0, PRECISE("cross", "a.yzx * b.zxy - a.zxy * b.yzx")},
    {"reflect", "VVV", FLOATS, 0, NULL},
    {"refract", "VVVS", FLOATS, 0, NULL},
    {"faceForward", "VVVV", FLOATS, 0, "faceforward($0, $1, $2)"},
    {"determinant", "SQ", FLOATS, 0, NULL},
    {"transpose", "WM", FLOATS, 0, NULL},

    {"countOneBits", "TT", WORDS, 0, "$T(bitCount($0))"},
    {"countLeadingZeros", "TT", WORDS, 0, "$T(31 - findMSB($U($0)))"},
    {"countTrailingZeros", "TT", WORDS, 0, "$T(min($U(findLSB($0)), 32u))"},
    {"firstLeadingBit", "TT", WORDS, 0, "$T(findMSB($0))"},
    {"firstTrailingBit", "TT", WORDS, 0, "$T(findLSB($0))"},
    {"reverseBits", "TT", WORDS, 0, "bitfieldReverse($0)"},
    {"extractBits", "TTuu", WORDS, 0,
     "extract_bits: return bitfieldExtract(a, " BIT_RANGE("b", "c") ");"},
    {"insertBits", "TTTuu", WORDS, 0,
     "insert_bits: return bitfieldInsert(a, b, " BIT_RANGE("c", "d") ");"},

    {"pack4x8snorm", "uy", 0, 0, "packSnorm4x8($0)"},
    {"pack4x8unorm", "uy", 0, 0, "packUnorm4x8($0)"},
    {"pack2x16snorm", "ux", 0, 0, "packSnorm2x16($0)"},
    {"pack2x16unorm", "ux", 0, 0, "packUnorm2x16($0)"},
    {"pack2x16float", "ux", 0, 0, "packHalf2x16($0)"},
    {"pack4xI8", "up", 0, 0, PACK_BYTES("pack_bytes", "a")},
    {"pack4xU8", "uq", 0, 0, PACK_BYTES("pack_bytes", "a")},
    {"pack4xI8Clamp", "up", 0, 0, PACK_BYTES("pack_clamped", "clamp(a, -128, 127)")},
    {"pack4xU8Clamp", "uq", 0, 0, PACK_BYTES("pack_clamped", "min(a, 255u)")},
    {"unpack4x8snorm", "yu", 0, 0, "unpackSnorm4x8($0)"},
    {"unpack4x8unorm", "yu", 0, 0, "unpackUnorm4x8($0)"},
    {"unpack2x16snorm", "xu", 0, 0, "unpackSnorm2x16($0)"},
    {"unpack2x16unorm", "xu", 0, 0, "unpackUnorm2x16($0)"},
    /* Mesa 22 gives 0 for the upper half of a constant. */
    {"unpack2x16float", "xu", 0, 0,
     "unpack_halves: return vec2(unpackHalf2x16(a).x, unpackHalf2x16(a >> 16).x);"},
    {"unpack4xI8", "pu", 0, 0, "$R" UNPACK_BYTES("ivec4", "$0")},
    {"unpack4xU8", "qu", 0, 0, "$R" UNPACK_BYTES("uvec4", "$0")},
    {"dot4I8Packed", "iuu", 0, 0, DOT_BYTES("dot_signed_bytes", "ivec4")},
    {"dot4U8Packed", "uuu", 0, 0, DOT_BYTES("dot_bytes", "uvec4")},

    {"subgroupElect", "b", 0, NEEDS_SUBGROUPS, NULL},
    {"subgroupAll subgroupAny", "bb", 0, NEEDS_VOTE, NULL},
    {"subgroupBallot", "qb", 0, NEEDS_BALLOT, NULL},
    {"subgroupBroadcast", "TTk", CONCRETE, NEEDS_BALLOT, NULL},
    {"subgroupBroadcastFirst", "TT", CONCRETE, NEEDS_BALLOT, NULL},
    {"subgroupShuffle", "TTn", CONCRETE, NEEDS_SHUFFLE, NULL},
    {"subgroupShuffleXor", "TTu", CONCRETE, NEEDS_SHUFFLE, NULL},
    {"subgroupShuffleUp subgroupShuffleDown", "TTu", CONCRETE, NEEDS_RELATIVE, NULL},
    {"subgroupAdd subgroupMul subgroupMin subgroupMax subgroupInclusiveAdd subgroupInclusiveMul "
     "subgroupExclusiveAdd subgroupExclusiveMul",
     "TT", CONCRETE, NEEDS_ARITHMETIC, NULL},
    {"subgroupAnd subgroupOr subgroupXor", "TT", WORDS, NEEDS_ARITHMETIC, NULL},
};

static bool is_generic(char letter) {
    return strchr("TSV234MQW", letter) != NULL;
}

/* The scalar type that the generic arguments share, or NO_SCALAR. */
static gl_scalar shared_scalar(const gl_call *call, const builtin *row) {
    gl_scalar scalar = call->arguments[0].type->scalar;
    for (uint32_t i = 1; i < call->count; i++)
        if (is_generic(row->signature[i + 1]))
            scalar = pfx_gl_common(scalar, call->arguments[i].type->scalar);
    if (scalar == ANY_INT && !is_among(I32, row->scalars))
        scalar = ANY_FLOAT;
    if (!is_among(scalar, row->scalars))
        scalar = pfx_gl_concrete(scalar);
    return is_among(scalar, row->scalars) ? scalar : NO_SCALAR;
}

static const gl_type *generic_type(translator *t, char letter, const gl_type *first) {
    switch (letter) {
    case 'T':
        return first->kind <= VECTOR ? first : NULL;
    case 'S':
        return t->scalars[first->scalar];
    case 'V':
        return first->kind == VECTOR ? first : NULL;
    case 'M':
        return first->kind == MATRIX ? first : NULL;
    case 'Q':
        return first->kind == MATRIX && first->count == first->element->count ? first : NULL;
    case 'W':
        return pfx_gl_compose(t, MATRIX, pfx_gl_vector(t, first->scalar, first->count),
                              first->element->count);
    default:
        return pfx_gl_vector(t, first->scalar, (uint32_t)(letter - '0'));
    }
}

/* `first` is the first argument's type, once converted. NULL if that has the wrong shape. */
static const gl_type *letter_type(translator *t, char letter, const gl_type *first) {
    static const char letters[] = "BIbiunkxypq";
    static const struct {
        gl_scalar scalar;
        uint32_t count;
    } types[] = {{BOOL, 0}, {I32, 0}, {BOOL, 1}, {I32, 1}, {U32, 1}, {U32, 1},
                 {U32, 1},  {F32, 2}, {F32, 4},  {I32, 4}, {U32, 4}};
    if (is_generic(letter))
        return generic_type(t, letter, first);
    size_t i = (size_t)(strchr(letters, letter) - letters);
    return pfx_gl_vector(t, types[i].scalar, types[i].count ? types[i].count : first->count);
}

static bool fits(translator *t, const gl_call *call, const builtin *row, const gl_type *first) {
    for (uint32_t i = 0; i < call->count; i++) {
        char letter = row->signature[i + 1];
        const gl_type *given = call->arguments[i].type, *wanted = letter_type(t, letter, first);
        if (strchr("nk", letter) && given == t->scalars[I32])
            continue;
        if (!wanted || pfx_gl_common(given->scalar, wanted->scalar) != wanted->scalar ||
            pfx_gl_with_scalar(t, given, wanted->scalar) != wanted)
            return false;
    }
    return true;
}

/* Gives the result's type. */
static const gl_type *convert_arguments(translator *t, const gl_call *call, const builtin *row,
                                        const gl_type *first) {
    for (uint32_t i = 0; i < call->count; i++) {
        char letter = row->signature[i + 1];
        gl_value *argument = &call->arguments[i];
        const gl_type *wanted = letter_type(t, letter, first);
        if (letter == 'k' && !argument->numbers)
            pfx_gl_fail(t, argument->at, "this lane must be a constant; use subgroupShuffle");
        if (strchr("nk", letter))
            *argument = pfx_gl_construct(t, &(gl_call){argument->at, argument, 1},
                                         (gl_shape){.type = wanted});
        *argument = pfx_gl_convert(t, *argument, wanted);
    }
    return letter_type(t, row->signature[0], first);
}

static gl_value translate(translator *t, const gl_call *call, const builtin *row,
                          const gl_type *first) {
    gl_value folded;
    if (pfx_gl_fold_call(t, call, convert_arguments(t, call, row, first), &folded))
        return folded;
    first = pfx_gl_with_scalar(t, first, pfx_gl_concrete(first->scalar));
    const gl_type *type = convert_arguments(t, call, row, first);
    if (row->needs) {
        if (t->mode.constant)
            pfx_gl_fail(t, call->at, "'%.*s' does not give a constant", SPELLING(call->at));
        pfx_gl_require(t, call->at, PFX_FEATURE_SUBGROUPS);
        t->current->needs |= row->needs | NEEDS_SUBGROUPS;
        t->current->needs |= first->scalar == F16 ? NEEDS_SUBGROUP_F16 : 0;
        t->calls++;
    }
    if (row->pattern)
        return pfx_gl_apply(t, call, type, row->pattern);
    return pfx_gl_invoke(t, call, type, FORMAT(t, "%.*s", SPELLING(call->at)));
}

bool pfx_gl_builtin(translator *t, const gl_call *call, gl_value *result) {
    const builtin *named = NULL;
    for (const builtin *row = builtins; row < builtins + PFX_COUNT(builtins); row++) {
        if (!pfx_gl_is_listed(call->at, row->names))
            continue;
        named = row;
        pfx_gl_check_count(t, call, (uint32_t)strlen(row->signature) - 1);
        const gl_type *first = t->scalars[U32];
        if (row->scalars) {
            gl_scalar scalar = shared_scalar(call, row);
            if (scalar == NO_SCALAR)
                continue;
            first = pfx_gl_with_scalar(t, call->arguments[0].type, scalar);
        }
        if (fits(t, call, row, first)) {
            *result = translate(t, call, row, first);
            return true;
        }
    }
    if (named)
        pfx_gl_refuse_arguments(t, call);
    return false;
}
