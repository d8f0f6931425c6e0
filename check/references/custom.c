/* Monoids as users write them, each in WGSL and then in C. */
#include "check/references/random.h"
#include "check/references/reference.h"

#include <string.h>

/* Even words are odd numbers, which keeps the multipliers below invertible. */
static void generate_words(const pfx_reference *reference, uint64_t seed, uint64_t index,
                           void *in) {
    size_t words = reference->in.bytes / 4;
    for (size_t i = 0; i < words; i++)
        ((uint32_t *)in)[i] = (uint32_t)pfx_random(seed, index * words + i) | (i % 2 == 0);
}

/* Composes x -> x * scale + shift with another such map. */
static void compose(uint32_t *scale, uint32_t *shift, uint32_t next_scale, uint32_t next_shift) {
    *scale *= next_scale;
    *shift = *shift * next_scale + next_shift;
}

static void combine_maps(const pfx_reference *reference, void *left, const void *right) {
    uint32_t *a = left;
    const uint32_t *b = right;
    for (size_t i = 0; i < reference->value.bytes / 4; i += 2)
        compose(&a[i], &a[i + 1], b[i], b[i + 1]);
}

/* ---- Matrices ---- */

static void generate_matrix(const pfx_reference *reference, uint64_t seed, uint64_t index,
                            void *in) {
    (void)reference;
    uint64_t rows[2] = {pfx_random(seed, 2 * index), pfx_random(seed, 2 * index + 1)};
    uint32_t *matrix = memcpy(in, rows, sizeof rows);
    /* An odd determinant. */
    matrix[0] |= 1;
    matrix[1] &= ~1U;
    matrix[3] |= 1;
}

static void combine_matrices(const pfx_reference *reference, void *left, const void *right) {
    (void)reference;
    const uint32_t *a = left;
    const uint32_t *b = right;
    uint32_t product[4] = {a[0] * b[0] + a[1] * b[2], a[0] * b[1] + a[1] * b[3],
                           a[2] * b[0] + a[3] * b[2], a[2] * b[1] + a[3] * b[3]};
    memcpy(left, product, sizeof product);
}

const pfx_reference pfx_matrix_reference = {
    .name = "matrix",
    .wgsl = "alias T = vec4u;\n"
            "fn identity() -> T { return T(1, 0, 0, 1); }\n"
            "fn combine(a: T, b: T) -> T { return a.xxzz * b.xyxy + a.yyww * b.zwzw; }\n",
    .in = {.bytes = 16},
    .value = {.bytes = 16},
    .out = {.bytes = 16},
    .generate = generate_matrix,
    .identity = {{1, 0, 0, 1}},
    .combine = combine_matrices,
};

/* ---- Twelve bytes, which divide no vector ---- */

static void combine_triples(const pfx_reference *reference, void *left, const void *right) {
    (void)reference;
    uint32_t *a = left;
    const uint32_t *b = right;
    compose(&a[0], &a[1], b[0], b[1]);
    a[2] += b[2];
}

const pfx_reference pfx_triple_reference = {
    .name = "triple",
    .wgsl = "struct T { scale: u32, shift: u32, sum: i32 }\n"
            "fn identity() -> T { return T(1, 0, 0); }\n"
            "fn combine(left: T, right: T) -> T {\n"
            "    var result = left;\n"
            "    result.scale *= right.scale;\n"
            "    result.shift = left.shift * right.scale + right.shift;\n"
            "    result.sum += right.sum;\n"
            "    return result;\n"
            "}\n",
    .in = {.bytes = 12},
    .value = {.bytes = 12},
    .out = {.bytes = 12},
    .generate = generate_words,
    .identity = {{1, 0, 0}},
    .combine = combine_triples,
};

/* ---- Padding between members and after them ---- */

typedef struct padded {
    uint32_t scale[3], gap, shift[3];
    float peak;
    uint32_t parity, tail[3];
} padded;

static void generate_padded(const pfx_reference *reference, uint64_t seed, uint64_t index,
                            void *in) {
    padded *element = in;
    generate_words(reference, seed, index, in);
    element->scale[1] |= 1;
    element->peak = (float)(pfx_random(~seed, index) % 100000);
}

static void combine_padded(const pfx_reference *reference, void *left, const void *right) {
    (void)reference;
    padded *a = left;
    const padded *b = right;
    for (size_t i = 0; i < 3; i++)
        compose(&a->scale[i], &a->shift[i], b->scale[i], b->shift[i]);
    a->peak = a->peak > b->peak ? a->peak : b->peak;
    a->parity ^= b->parity;
}

enum { PADDED_WORDS = 1 << 3 | 7 << 9 };

const pfx_reference pfx_padded_reference = {
    .name = "padded",
    .wgsl = "struct T { scale: vec3u, shift: vec3<u32>, peak: f32, parity: u32 }\n"
            "fn identity() -> T { return T(vec3(1), vec3u(), 0, 0); }\n"
            "fn combine(a: T, b: T) -> T {\n"
            "    let shift = a.shift * b.scale + b.shift;\n"
            "    return T(a.scale * b.scale, shift, max(a.peak, b.peak), a.parity ^ b.parity);\n"
            "}\n",
    .in = {sizeof(padded), PADDED_WORDS},
    .value = {sizeof(padded), PADDED_WORDS},
    .out = {sizeof(padded), PADDED_WORDS},
    .generate = generate_padded,
    .identity = {{1, 1, 1}},
    .combine = combine_padded,
};

/* ---- Sixty-four bytes ---- */

const pfx_reference pfx_wide_reference = {
    .name = "wide",
    .wgsl = "struct T { maps: array<vec4u, 4> }\n"
            "const unit = vec4u(1, 0, 1, 0);\n"
            "fn identity() -> T { return T(array<vec4u, 4>(unit, unit, unit, unit)); }\n"
            "fn compose(a: vec4u, b: vec4u) -> vec4u { return a * b.xxzz + b * unit.yxyx; }\n"
            "fn combine(a: T, b: T) -> T {\n"
            "    var result: T;\n"
            "    for (var i = 0; i < 4; i++) { result.maps[i] = compose(a.maps[i], b.maps[i]); }\n"
            "    return result;\n"
            "}\n",
    .in = {.bytes = 64},
    .value = {.bytes = 64},
    .out = {.bytes = 64},
    .generate = generate_words,
    .identity = {{1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0}},
    .combine = combine_maps,
};

/* ---- The largest element ---- */

#define TIMES_4(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__

const pfx_reference pfx_widest_reference = {
    .name = "widest",
    .wgsl =
        "alias T = array<vec4u, 16>;\n"
        "fn identity() -> T {\n"
        "    var unit: T;\n"
        "    for (var i = 0; i < 16; i++) { unit[i] = vec4u(1, 0, 1, 0); }\n"
        "    return unit;\n"
        "}\n"
        "fn combine(a: T, b: T) -> T {\n"
        "    var c: T;\n"
        "    for (var i = 0; i < 16; i++) { c[i] = a[i] * b[i].xxzz + b[i] * vec4u(0, 1, 0, 1); }\n"
        "    return c;\n"
        "}\n",
    .in = {.bytes = PFX_MAX_ELEMENT_BYTES},
    .value = {.bytes = PFX_MAX_ELEMENT_BYTES},
    .out = {.bytes = PFX_MAX_ELEMENT_BYTES},
    .generate = generate_words,
    .identity = {{TIMES_4(TIMES_4(1, 0, 1, 0))}},
    .combine = combine_maps,
};

/* ---- Fused: 4 bytes in, 8 combined and 12 out ---- */

static const struct {
    uint32_t salt, bias, unused[2];
} fused_params = {.salt = 0x9e3779b9, .bias = 77};
static const uint32_t fused_scales[] = {3, 5, 7, 11, 13, 17, 19};
static const float fused_weights[] = {0.5F, -2, 8, 0.25F, 64};

static void lift_fused(const pfx_reference *reference, const void *in, uint32_t index,
                       void *value) {
    (void)reference;
    uint32_t x = *(const uint32_t *)in;
    uint32_t map[2] = {fused_scales[x % 7], (x ^ fused_params.salt) + index};
    memcpy(value, map, sizeof map);
}

static void finish_fused(const pfx_reference *reference, const void *value, uint32_t index,
                         void *out) {
    (void)reference;
    const uint32_t *map = value;
    struct {
        uint32_t image, index;
        float weight;
    } result = {map[0] * fused_params.bias + map[1], index, fused_weights[map[1] % 5]};
    memcpy(out, &result, sizeof result);
}

const pfx_reference pfx_fused_reference = {
    .name = "fused",
    .wgsl = "struct Settings { salt: u32, bias: u32 }\n"
            "var<uniform> settings: Settings;\n"
            "var<storage> scales: array<u32>;\n"
            "var<storage> weights: array<f32>;\n"
            "alias In = u32;\n"
            "alias T = vec2u;\n"
            "struct Out { image: u32, index: u32, weight: f32 }\n"
            "fn identity() -> T { return T(1, 0); }\n"
            "fn combine(a: T, b: T) -> T { return T(a.x * b.x, a.y * b.x + b.y); }\n"
            "fn lift(x: In, index: u32) -> T {\n"
            "    return T(scales[x % 7], (x ^ settings.salt) + index);\n"
            "}\n"
            "fn finish(map: T, index: u32) -> Out {\n"
            "    return Out(map.x * settings.bias + map.y, index, weights[map.y % 5]);\n"
            "}\n",
    .params = {&fused_params, sizeof fused_params},
    .extra = {{fused_scales, sizeof fused_scales}, {fused_weights, sizeof fused_weights}},
    .in = {.bytes = 4},
    .value = {.bytes = 8},
    .out = {.bytes = 12},
    .generate = generate_words,
    .identity = {{1, 0}},
    .combine = combine_maps,
    .lift = lift_fused,
    .finish = finish_fused,
};

/* ---- Names ---- */

const pfx_reference pfx_clashing_reference = {
    .name = "clashing",
    .wgsl = "struct uvec2 { input: u32, output: u32 }\n"
            "alias T = uvec2;\n"
            "const THREADS = 1u;\n"
            "const gl_Position = 0u;\n"
            "fn main(in: u32, out: u32) -> u32 { return in * out; }\n"
            "fn min(uint: u32, buffer: u32) -> u32 { return uint + buffer; }\n"
            "fn pfx_combine(args: T, scratch: T) -> u32 {\n"
            "    let barrier = main(args.output, scratch.input);\n"
            "    return min(barrier, scratch.output);\n"
            "}\n"
            "fn workgroup_scan(count: T, tile: T) -> u32 {\n"
            "    return main(count.input, tile.input);\n"
            "}\n"
            "fn identity() -> T { return T(THREADS, gl_Position); }\n"
            "fn combine(float: T, int: T) -> T {\n"
            "    return T(workgroup_scan(float, int), pfx_combine(float, int));\n"
            "}\n",
    .in = {.bytes = 8},
    .value = {.bytes = 8},
    .out = {.bytes = 8},
    .generate = generate_words,
    .identity = {{1, 0}},
    .combine = combine_maps,
};
