/* One tree primitive against its reference. */
#ifndef PFX_BLOCKS_TREE_CHECK_TREE_H
#define PFX_BLOCKS_TREE_CHECK_TREE_H

#include "blocks/tree/check/reference.h"
#include "check/trial.h"

typedef enum pfx_tree_kind { PFX_MATCH, PFX_SCAN_DOWN, PFX_CLIP, PFX_FOLD_UP } pfx_tree_kind;

/* How events are stored. The last two need a classifier. */
typedef enum pfx_event_form {
    PFX_FORM_WORDS,
    PFX_FORM_BYTES,
    PFX_FORM_TEXT,   /* Brackets and letters. */
    PFX_FORM_RECORDS /* Three words, whose meaning depends on their index. */
} pfx_event_form;

/* What a plan fixes. */
typedef struct pfx_tree_spec {
    pfx_tree_kind kind;
    pfx_reference reference; /* Match has none. */
    pfx_event_form form;
    bool exclusive;
    bool packed;       /* With `any_offset` and `shared_buffer`. */
    bool with_initial; /* In the descriptor. */
    uint64_t longest;  /* The capacity, and the greatest length to try. */
} pfx_tree_spec;

/* What may change from one job to the next. */
typedef struct pfx_tree_job {
    uint64_t count;
    pfx_stream stream;
    const uint8_t *events; /* In place of the stream. May be NULL. */
    const void *in;        /* NULL for the reference's own input. */
    uint64_t capacity;     /* Of the arrays, if that is more than `count` or the GPU counts. */
    bool gpu_count, exact_buffers, initial_buffer, lend_scratch;
    bool bare;    /* Without the optional outputs. */
    bool on_host; /* Through the calls on host arrays, which need no plan. */
    uint32_t first_index;
} pfx_tree_job;

pfx_status pfx_plan_tree_spec(pfx_checker *checker, const pfx_tree_spec *spec, pfx_plan **plan);
pfx_status pfx_try_tree(pfx_checker *checker, const pfx_tree_spec *spec, pfx_plan *plan,
                        const pfx_tree_job *job);

#endif
