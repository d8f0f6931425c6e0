/* A twin is a monoid in plain sequential C, beside the description that gives it to the GPU. */
#ifndef PFX_CHECK_TWINS_TWIN_H
#define PFX_CHECK_TWINS_TWIN_H

#include <prefixa/prefixa.h>

/* Room for one element of any monoid. */
typedef union pfx_element {
    uint32_t words[PFX_MAX_ELEMENT_BYTES / 4];
    uint64_t alignment;
} pfx_element;

/* The shape of an element in memory. */
typedef struct pfx_footprint {
    size_t bytes;
    uint64_t padding; /* A bit for each 4-byte word whose contents mean nothing. */
} pfx_footprint;

typedef struct pfx_twin pfx_twin;

/* Elements are aligned as in C. */
struct pfx_twin {
    char name[24];

    /* For descriptors and buffers. */
    pfx_type type;
    pfx_op op;
    const char *wgsl;
    pfx_bytes params, extra[2];
    uint32_t features; /* The pfx_feature bits that it needs. */

    pfx_footprint in, value, out;

    /* Makes input whose folds are exact however they are grouped, so that bits can be compared,
     * and in which elements go on mattering: no product collapses to zero. */
    void (*generate)(const pfx_twin *twin, uint64_t seed, uint64_t index, void *in);

    pfx_element identity;
    void (*combine)(const pfx_twin *twin, void *left, const void *right); /* Into `left`. */

    /* Either may be NULL. Call them through pfx_twin_lift and pfx_twin_finish. */
    void (*lift)(const pfx_twin *twin, const void *in, uint32_t index, void *value);
    void (*finish)(const pfx_twin *twin, const void *value, uint32_t index, void *out);
};

/* AND, OR and XOR take only integers. */
bool pfx_op_takes(pfx_op op, pfx_type type);
pfx_twin pfx_builtin_twin(pfx_type type, pfx_op op);

/* Monoids in WGSL. None of them commutes. */
extern const pfx_twin pfx_matrix_twin;   /* 2x2 products of u32, in a vec4u. */
extern const pfx_twin pfx_triple_twin;   /* A struct of 12 bytes. */
extern const pfx_twin pfx_padded_twin;   /* A struct of vec3s, with padding. */
extern const pfx_twin pfx_wide_twin;     /* An array of 64 bytes. */
extern const pfx_twin pfx_widest_twin;   /* One of PFX_MAX_ELEMENT_BYTES. */
extern const pfx_twin pfx_fused_twin;    /* `lift` and `finish` that read indices and resources. */
extern const pfx_twin pfx_clashing_twin; /* Names that GLSL and the library have taken. */

void pfx_twin_lift(const pfx_twin *twin, const void *in, uint32_t index, void *value);
void pfx_twin_finish(const pfx_twin *twin, const void *value, uint32_t index, void *out);

/* Makes elements `first` to `first + count` of the seed's sequence, at the start of `in`. */
void pfx_twin_generate(const pfx_twin *twin, uint64_t seed, uint64_t first, size_t count, void *in);

/* A `T` to start a fold with. */
pfx_element pfx_twin_initial(const pfx_twin *twin, uint64_t seed);

typedef struct pfx_twin_fold {
    const void *in;
    void *out; /* Receives the scan. May be NULL. */
    size_t count;
    bool exclusive;
    uint32_t first_index;
} pfx_twin_fold;

/* Combines each element into `running`, from the left. */
void pfx_twin_run(const pfx_twin *twin, const pfx_twin_fold *fold, pfx_element *running);

/* The index of the first element that differs, or `count`. */
size_t pfx_first_difference(pfx_footprint shape, const void *left, const void *right, size_t count);

/* An error that shows the first element that differs. `what` names the array. */
pfx_status pfx_compare(const char *what, pfx_footprint shape, const void *actual,
                       const void *expected, size_t count);

/* IEEE binary16, rounded to nearest even. */
uint16_t pfx_half_from_float(float value);
float pfx_float_from_half(uint16_t half);

#endif
