/* A reference is a monoid in plain sequential C, beside the description that gives it to the GPU.
 */
#ifndef PFX_CHECK_REFERENCES_REFERENCE_H
#define PFX_CHECK_REFERENCES_REFERENCE_H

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

typedef struct pfx_reference pfx_reference;

/* Elements are aligned as in C. */
struct pfx_reference {
    char name[40];

    /* For descriptors and buffers. */
    pfx_type type, in_type, out_type;
    pfx_op op;
    const char *wgsl;
    pfx_bytes params, extra[2];
    uint32_t features; /* The pfx_feature bits that it needs. */

    pfx_footprint in, value, out;
    pfx_type held_in, arithmetic, held_out; /* Of a built-in monoid, with no defaults. */

    /* Makes input whose folds are exact however they are grouped, so that bits can be compared,
     * and in which elements go on mattering: no product collapses to zero. */
    void (*generate)(const pfx_reference *reference, uint64_t seed, uint64_t index, void *in);

    pfx_element identity;
    void (*combine)(const pfx_reference *reference, void *left,
                    const void *right); /* Into `left`. */

    /* Either may be NULL. Call them through pfx_reference_lift and pfx_reference_finish. */
    void (*lift)(const pfx_reference *reference, const void *in, uint32_t index, void *value);
    void (*finish)(const pfx_reference *reference, const void *value, uint32_t index, void *out);
};

/* AND, OR and XOR take only integers. */
bool pfx_op_takes(pfx_op op, pfx_type type);
pfx_reference pfx_builtin_reference(pfx_type type, pfx_op op);
pfx_reference pfx_typed_reference(pfx_monoid_desc desc);

/* The members of a descriptor that name the monoid, but for `wgsl`. */
#define PFX_TYPES_OF(reference)                                                                    \
    .type = (reference).type, .op = (reference).op, .in_type = (reference).in_type,                \
    .out_type = (reference).out_type

/* Monoids in WGSL. None of them commutes. */
extern const pfx_reference pfx_matrix_reference; /* 2x2 products of u32, in a vec4u. */
extern const pfx_reference pfx_triple_reference; /* A struct of 12 bytes. */
extern const pfx_reference pfx_padded_reference; /* A struct of vec3s, with padding. */
extern const pfx_reference pfx_wide_reference;   /* An array of 64 bytes. */
extern const pfx_reference pfx_widest_reference; /* One of PFX_MAX_ELEMENT_BYTES. */
extern const pfx_reference
    pfx_fused_reference; /* `lift` and `finish` that read indices and resources. */
extern const pfx_reference pfx_clashing_reference; /* Names that GLSL and the library have taken. */

void pfx_reference_lift(const pfx_reference *reference, const void *in, uint32_t index,
                        void *value);
void pfx_reference_finish(const pfx_reference *reference, const void *value, uint32_t index,
                          void *out);

/* Makes elements `first` to `first + count` of the seed's sequence, at the start of `in`. */
void pfx_reference_generate(const pfx_reference *reference, uint64_t seed, uint64_t first,
                            size_t count, void *in);

/* A `T` to start a fold with. */
pfx_element pfx_reference_initial(const pfx_reference *reference, uint64_t seed);

typedef struct pfx_reference_fold {
    const void *in;
    void *out; /* Receives the scan. May be NULL. */
    size_t count;
    bool exclusive, reverse;
    uint32_t first_index;
} pfx_reference_fold;

/* Combines each element into `running`, from the first or, in reverse, from the last. */
void pfx_reference_run(const pfx_reference *reference, const pfx_reference_fold *fold,
                       pfx_element *running);

/* The index of the first element that differs, or `count`. */
size_t pfx_first_difference(pfx_footprint shape, const void *left, const void *right, size_t count);

/* An error that shows the first element that differs. `what` names the array. */
pfx_status pfx_compare(const char *what, pfx_footprint shape, const void *actual,
                       const void *expected, size_t count);

typedef struct pfx_conversion {
    pfx_type from, to;
    bool saturates; /* Between integers, which otherwise wrap. */
} pfx_conversion;

void pfx_reference_convert(pfx_conversion how, const void *in, void *out);

/* IEEE binary16, rounded to nearest even. */
uint16_t pfx_half_from_float(float value);
float pfx_float_from_half(uint16_t half);

#endif
