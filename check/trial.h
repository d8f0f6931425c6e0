/* A trial runs one job, and compares every byte of its buffers with what they should hold.
 *
 * Whatever a case does not fill is poison: outputs, scratch, the tails of arrays, and the guard
 * words around each range. */
#ifndef PFX_CHECK_TRIAL_H
#define PFX_CHECK_TRIAL_H

#include "check/check.h"
#include "check/references/reference.h"

typedef enum pfx_placement {
    PFX_PLACE_GUARDED, /* A buffer for each range, between guard words. */
    PFX_PLACE_EXACT,   /* A buffer for each range, of exactly its size. */
    PFX_PLACE_PACKED,  /* End to end in one buffer. Needs `any_offset` and `shared_buffer`. */
} pfx_placement;

/* One role's range. It is bound if it has a shape. */
typedef struct pfx_slot {
    pfx_footprint shape;
    uint64_t capacity; /* Elements in the range. */

    /* The first elements before the run. */
    const void *before;
    uint64_t before_count;

    /* The first elements after it. All the others stay as they were, */
    const void *after;
    uint64_t after_count;
    bool rest_undefined; /* unless this is set. */

    void *received;   /* If not NULL, gets the whole array, for the case to judge. */
    pfx_role same_as; /* For work in place: this output lies on that input. */
} pfx_slot;

typedef struct pfx_trial {
    pfx_plan *plan;
    pfx_placement placement;
    pfx_slot slots[PFX_ROLE_END];
    uint32_t first_index, dispatch_size;
    uint64_t count; /* To run the job with. */

    /* Gives the job poisoned scratch, and runs it again on fresh buffers but that same scratch. */
    bool lend_scratch;

    /* In place of pfx_run. May be NULL. */
    pfx_status (*run)(pfx_job *job, uint64_t count);
} pfx_trial;

/* The usual slots: an array that is only read, and one that is written in full. */
pfx_slot pfx_input_slot(pfx_footprint shape, const void *elements, uint64_t count);
pfx_slot pfx_output_slot(pfx_footprint shape, const void *expected, uint64_t count);

/* Lets an output hold anything, as long as nothing around it changes. */
static inline void pfx_accept_any(pfx_slot *slot) {
    slot->after_count = 0;
    slot->rest_undefined = true;
}

/* Adds the reference's parameters and extra buffers. */
void pfx_attach_resources(pfx_trial *trial, const pfx_reference *reference);

/* Runs the job with `capacity`, has it read `*count` from the GPU, and expects the right status. */
void pfx_count_on_gpu(pfx_trial *trial, const uint32_t *count, uint64_t capacity);

pfx_status pfx_run_trial(pfx_checker *checker, const pfx_trial *trial);

#endif
