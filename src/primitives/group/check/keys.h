/* Unsorted keys for the cases of every primitive that groups, with the groups that they make. */
#ifndef PFX_PRIMITIVES_GROUP_CHECK_KEYS_H
#define PFX_PRIMITIVES_GROUP_CHECK_KEYS_H

#include "check/cases/marked.h"

typedef struct pfx_grouped_keys {
    pfx_slot keys;
    uint32_t groups;
    uint32_t *order;   /* The stable permutation. */
    uint32_t *offsets; /* Into that: one more than the groups. */
} pfx_grouped_keys;

/* Integers below `groups`, spread in one of several ways. Some attempts have strays. */
pfx_status pfx_make_bounded_keys(pfx_attempt *attempt, pfx_type type, uint32_t groups,
                                 pfx_grouped_keys *made);

/* Keys of any value, the type's special ones among them. Each distinct one is a group. */
pfx_status pfx_make_any_keys(pfx_attempt *attempt, pfx_type type, pfx_grouped_keys *made);

/* An output with room for every element, that receives the first key of each group. */
pfx_slot pfx_distinct_keys_slot(pfx_attempt *attempt, const pfx_grouped_keys *made);

/* Has a job's trial expect the status that these strays give. */
void pfx_expect_strays(pfx_attempt *attempt, const pfx_grouped_keys *made, pfx_trial *trial);

#endif
