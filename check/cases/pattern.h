/* A pattern is an input whose result has a closed form, so that the GPU can make the one and judge
 * the other. That allows gigabytes, and thousands of different runs a second. */
#ifndef PFX_CHECK_CASES_PATTERN_H
#define PFX_CHECK_CASES_PATTERN_H

#include "check/check.h"

enum { PFX_PATTERN_ARRAYS = 5, PFX_ROUNDS_AT_ONCE = 100 };

/* In WGSL: how many words the array has, and its word `i`. Past those it holds poison. Each round
 * has its own count `n`, its own period `p`, and its own one-to-one hash `h`. */
typedef struct pfx_pattern_array {
    pfx_role role;
    const char *words, *word;
} pfx_pattern_array;

typedef struct pfx_pattern {
    const char *name;
    const pfx_primitive *primitive;
    const void *desc;    /* Without its capacity. */
    bool looks_back;     /* Its workgroups read what others publish in the same dispatch. */
    const char *helpers; /* WGSL for the arrays. May be NULL. */
    pfx_pattern_array arrays[PFX_PATTERN_ARRAYS];
} pfx_pattern;

#define PFX_WORDS(role, words, word)                                                               \
    { PFX_ROLE_##role, words, word }

/* A sum of rise(i) from a up to b is h(b) - h(a), and marks come every p elements. */
#define PFX_RISES PFX_WORDS(IN, "n", "rise(i)")
#define PFX_MARKS PFX_WORDS(FLAGS, "n", "u32(i % p == 0u)")
#define PFX_PERIODS PFX_WORDS(COUNT_OUT, "1u", "periods()")

/* Nothing links until each primitive has such a list, which ends with a pattern without a name. */
#define X(name, desc) extern const pfx_pattern pfx_##name##_patterns[];
#include "primitives.inc"
#undef X

/* Walks them all: give NULL for the first. NULL after the last. */
const pfx_pattern *pfx_next_pattern(const pfx_pattern *pattern);

/* Writes the pattern's descriptor, with a capacity, to `desc`. */
void pfx_describe_pattern(const pfx_pattern *pattern, uint64_t capacity, void *desc);

pfx_status pfx_plan_pattern(pfx_checker *checker, const pfx_pattern *pattern, uint64_t capacity,
                            pfx_plan **plan);

/* A pattern's buffers and jobs. Start from zero, and release it even if building fails. */
typedef struct pfx_rig {
    pfx_checker *checker;
    uint32_t capacity, rounds;
    pfx_buffer *script, *state, *arrays[PFX_PATTERN_ARRAYS];
    struct pfx_rig_job {
        pfx_job *job;
        uint32_t groups;
    } jobs[2 * PFX_PATTERN_ARRAYS + 1]; /* Those that make the input, and those that judge. */
    uint32_t job_count, making_jobs;
    pfx_job *counted_on_host, *counted_on_gpu;
} pfx_rig;

pfx_status pfx_build_rig(pfx_checker *checker, const pfx_pattern *pattern, uint64_t capacity,
                         pfx_rig *rig);
void pfx_release_rig(pfx_rig *rig);

/* Runs more rounds, PFX_ROUNDS_AT_ONCE in each submission. A rig's first two have the whole
 * capacity. Every other round takes its count from the GPU. */
pfx_status pfx_run_rounds(pfx_rig *rig, uint32_t rounds);

#endif
