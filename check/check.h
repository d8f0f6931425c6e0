/* One list of cases that runs on any device, for `prefixa check` and for the tests.
 *
 * Each file in cases/ or in a block's or primitive's check/ may define a `void
 * pfx_add_NAME_cases(pfx_case_list *)`, which the build finds. */
#ifndef PFX_CHECK_CHECK_H
#define PFX_CHECK_CHECK_H

#include "runtime/runtime.h"

/* What a running case has. Everything in it is released when the case returns. */
typedef struct pfx_checker {
    pfx_device *device;
    bool on_hardware; /* Compiling is quick, and long inputs are affordable. */
    pfx_arena arena;
    struct pfx_held_plan *plans;
} pfx_checker;

void pfx_release_checker(pfx_checker *checker);

/* Compiling for a software device is slow, so the tests run only some cases on every one. */
typedef enum pfx_scope {
    PFX_SCOPE_EVERY_DEVICE, /* Subgroups or limits could change its result. */
    PFX_SCOPE_ONE_DEVICE,
    PFX_SCOPE_HARDWARE, /* Too long for a software device. */
    PFX_SCOPE_STRESS,   /* Takes the whole machine. Listed only if the filter says "stress". */
} pfx_scope;

typedef struct pfx_case {
    char name[96];
    pfx_scope scope;
    uint32_t features;  /* The pfx_feature bits that it needs. */
    const char *tuning; /* As for pfx_set_tuning. */
    pfx_status (*run)(pfx_checker *checker, const void *spec);
    const void *spec;
    size_t spec_bytes;
} pfx_case;

/* Zero is an empty list. Release its arena. */
typedef struct pfx_case_list {
    const char *filter; /* As in pfx_filter_selects. */
    uint32_t seeds;     /* How many random cases. Default: two for each family. */
    pfx_case *cases;
    size_t count, capacity;
    pfx_arena arena;
} pfx_case_list;

pfx_status pfx_list_cases(pfx_case_list *list);

/* Why a case cannot run on a device, or NULL if it can. */
const char *pfx_case_obstacle(const pfx_case *check, const pfx_device *device);

pfx_status pfx_run_case(const pfx_case *check, pfx_device *device);

/* ---- For cases ---- */

/* Tiles of 32 words in a binary tree, so that short inputs reach every level. */
#define PFX_TINY_TILES "tile.threads=16,tile.words=2,look_back.radix_bits=1"

/* Copies the case and its spec, and formats its name. */
void pfx_add_case(pfx_case_list *list, pfx_case check, const char *name, ...) PFX_PRINTF(3);

/* A plan that lasts until the case returns. */
pfx_status pfx_check_plan(pfx_checker *checker, const pfx_primitive *primitive, const void *desc,
                          pfx_plan **plan);

/* Fails unless planning does, with a message that has these words. */
pfx_status pfx_check_refusal(pfx_checker *checker, const pfx_primitive *primitive, const void *desc,
                             const char *words);

/* Puts a few words before the message of an error, to say where it arose. */
pfx_status pfx_during(pfx_status status, const char *format, ...) PFX_PRINTF(2);

#endif
