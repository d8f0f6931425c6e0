/* Keys for the cases of primitives that compare them, and their order on the host. */
#ifndef PFX_BLOCKS_ORDER_CHECK_KEYS_H
#define PFX_BLOCKS_ORDER_CHECK_KEYS_H

#include "check/cases/random.h"

typedef struct pfx_order_spec {
    pfx_type key;
    bool descending;

    /* Unless this is 0, keys are records of so many words, and `less` compares their last. */
    uint32_t record_words;
    bool is_no_order; /* That `less` answers at random, and keys of a type are left unsorted. */
} pfx_order_spec;

/* Sets the members that descriptors have for it. */
#define PFX_ORDER_OF(checker, order)                                                               \
    .key = (order).key, .descending = (order).descending, .wgsl = pfx_order_wgsl(checker, order)

const char *pfx_order_wgsl(pfx_checker *checker, pfx_order_spec order);

/* For the name of a case, such as "f32/down". */
const char *pfx_order_name(pfx_arena *arena, pfx_order_spec order);

pfx_order_spec pfx_roll_order(pfx_dice *dice);

bool pfx_key_precedes(pfx_order_spec order, const void *first, const void *second);

/* An input of `count` keys. Those of one attempt have one shape: random, with many ties, the
 * type's extremes and NaNs, all equal, or in a stretch of their own for each `salt`. */
pfx_slot pfx_make_keys(pfx_attempt *attempt, pfx_order_spec order, uint32_t salt, uint32_t count);

/* An input of `count` random elements, or none if they have no bytes. */
pfx_slot pfx_make_values(pfx_attempt *attempt, uint32_t bytes, uint32_t salt, uint32_t count);

/* For each place in a stable sort of each `row` keys, the index of the key that goes there. */
uint32_t *pfx_order_keys(pfx_attempt *attempt, pfx_order_spec order, pfx_slot keys, uint32_t row);

/* An output with the elements of an input in that order. */
pfx_slot pfx_reordered_slot(pfx_attempt *attempt, pfx_slot from, const uint32_t *indices);

/* Sorts each `row` keys of an input. */
void pfx_sort_slot(pfx_attempt *attempt, pfx_order_spec order, pfx_slot *keys, uint32_t row);

/* A length for `second_in`, up to `longest`: about the count, far from it, or tiny. */
uint32_t pfx_choose_second_length(const pfx_attempt *attempt, uint32_t longest);

/* Sometimes leaves room in `second_in` and gives its length on the GPU, and does so whenever its
 * size could not tell. Gives the elements that the job will see room for. */
uint32_t pfx_bind_second_length(pfx_attempt *attempt, pfx_trial *trial, uint32_t longest);

#endif
