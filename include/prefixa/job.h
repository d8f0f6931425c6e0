/* What all primitives share: plans, jobs, and the arrays that they work on. */
#ifndef PREFIXA_JOB_H
#define PREFIXA_JOB_H

#include <prefixa/buffer.h>

typedef struct pfx_plan pfx_plan;
typedef struct pfx_job pfx_job;

/* Bits of the word that a job writes to `pfx_buffers.status`. */
enum {
    PFX_STATUS_COUNT_CLAMPED = 1 << 0, /* A count on the GPU was too large. */
    PFX_STATUS_BAD_OFFSETS = 1 << 1,   /* They decrease or pass the count. Results mean nothing. */

    /* The driver cut loops short, as older releases of lavapipe do. Results mean nothing. pfx_run,
     * pfx_time and calls on host arrays then give PFX_ERROR_DRIVER, with or without `status`. */
    PFX_STATUS_LOOP_LIMIT = 1 << 2,

    PFX_STATUS_OUT_CLAMPED = 1 << 3,  /* There were more results than `out` has room for. */
    PFX_STATUS_OUT_OF_RANGE = 1 << 4, /* A key named no group, or an index no element. */
};

/* A product of floats has an exponent of its own, which `initial` and `total` leave out. To keep it
 * from one piece of an array to the next, name those of the two that lie between pieces. They then
 * need four times the room of a float. Other monoids ignore this. */
enum { PFX_CARRIES_IN = 1 << 0, PFX_CARRIES_OUT = 1 << 1 };

/* The brackets of a stream of events that have no partner. */
typedef struct pfx_unmatched {
    uint32_t opens, closes;
} pfx_unmatched;

typedef struct pfx_bytes {
    const void *data;
    size_t size;
} pfx_bytes;

enum { PFX_MAX_EXTRAS = 6 }; /* Storage buffers that the caller's WGSL may declare. */

/* Arrays start at a multiple of `offset_alignment` and of 16 bytes unless the plan has
 * `any_offset`, which allows any multiple of 4. Single values always lie at any multiple of 4.
 * `any_offset` also lets a range of 8- or 16-bit elements start and end at any multiple of their
 * size, in a buffer that is padded to 4 bytes. Each primitive names the arrays it uses. */
typedef struct pfx_buffers {
    pfx_range in, out;
    pfx_range values_in, values_out;

    /* Optional on every primitive. */
    pfx_range count_in; /* A u32: the count, clamped to the one given when recording. */
    pfx_range status;   /* A u32 that receives PFX_STATUS bits, or 0. */
    pfx_range scratch;  /* pfx_plan_scratch_size bytes of anything. Default: the job's own. */

    /* Optional on reduce and scan, and `initial` on scan down and clip too. Both hold one `T` or,
     * with an axis, one for each line. An `initial` of just one `T` then serves every line. */
    pfx_range initial; /* Takes the place of the descriptor's `initial`. */
    pfx_range total;   /* Receives the fold of the initial value and all elements. */

    /* For trees. All but `events` are optional. */
    pfx_range events;
    pfx_range depths, closes; /* From match: a u32 for each event. */
    pfx_range unmatched;      /* Receives a pfx_unmatched. */

    /* For select, unique and segments. */
    pfx_range flags;             /* A u32 or a byte for each element. Any but 0 is set. */
    pfx_range keys_in, keys_out; /* One key for each element, and for each run of equal keys. */
    pfx_range offsets;           /* u32s. Its size sets the number of segments: one less. */
    pfx_range segments_in;       /* A u32: the number of segments, clamped to that of `offsets`. */
    pfx_range rejected;          /* Receives what a partition leaves out of `out`. */
    pfx_range lengths;           /* Receives a u32 for each run of equal keys. */
    pfx_range firsts_out;        /* Receives the index of each result of a unique. */
    pfx_range inverse_out;       /* Receives which of those results each element equals. */
    pfx_range offsets_out;       /* Receives a u32 for each group, and one more. */
    pfx_range indices;           /* u32s that choose elements of another array. */
    pfx_range count_out;         /* A u32 that receives the number of results in `out`. */

    /* For merge, search and expand. */
    pfx_range second_in, second_values_in; /* The size of the first sets their length. */
    pfx_range second_count_in;             /* A u32 that lowers that length. Optional. */
    pfx_range ranks_out;                   /* Receives a u32 for each output of an expansion. */

    /* Optional wherever there is a `count_out`. Receives three u32s: an indirect dispatch with a
     * workgroup for each `dispatch_size` results. See docs/indirect.md. */
    pfx_range dispatch_out;

    /* For histogram. */
    pfx_range edges;   /* Of the bins, in the elements' type. */
    pfx_range outside; /* Receives a u32 for each row: what fell in no bin. */

    /* For the caller's WGSL. */
    pfx_range params;                /* Its `var<uniform>`. */
    pfx_range extra[PFX_MAX_EXTRAS]; /* Its `var<storage>`s, in the order of their declaration. */
    uint32_t first_index; /* The index of the first element, for `lift`, `finish` and ARG ops. */

    uint32_t carries;       /* PFX_CARRIES bits, for a fold that goes in pieces. */
    uint32_t dispatch_size; /* With `dispatch_out`: the results that one workgroup takes. */
    pfx_bytes params_value; /* In place of `params`: bytes on the host, which binding copies. */
} pfx_buffers;

/* The host's counterpart of pfx_buffers. An output may overlap inputs, but no other output. A call
 * that fails leaves every input as it was, even one that an output lies on, which then costs a
 * copy. A descriptor with `in_place` gives up both. */
typedef struct pfx_arrays {
    const void *in;
    void *out;
    const void *values_in;
    void *values_out;
    const void *initial;
    void *total;
    const void *events;
    uint32_t *depths, *closes;
    pfx_unmatched *unmatched;
    const void *flags, *keys_in;
    const uint32_t *offsets; /* One more than `segment_count`. */
    size_t segment_count;
    void *keys_out, *rejected;
    uint32_t *firsts_out, *inverse_out, *offsets_out;
    const uint32_t *indices;
    uint32_t *lengths, *count_out;
    const void *second_in, *second_values_in;
    size_t second_count;
    uint32_t *ranks_out;
    const void *edges;
    uint32_t *outside;
    size_t table_count; /* The elements of a gather's `in`, or of a scatter's `out`. */
    pfx_bytes params;
    pfx_bytes extra[PFX_MAX_EXTRAS]; /* Those that `finish` writes are written here. */
} pfx_arrays;

/* What pfx_plan_scan and its like call, for a program that picks its primitive as it goes.
 * prefixa/core.h finds primitives, and says what their descriptors hold. */
struct pfx_primitive;
PFX_API pfx_status pfx_plan_primitive(pfx_device *device, const struct pfx_primitive *primitive,
                                      const void *desc, pfx_plan **plan);

/* It may be 0, and then there is no scratch to bind. */
PFX_API uint64_t pfx_plan_scratch_size(const pfx_plan *plan);

/* Its jobs go on working. */
PFX_API void pfx_destroy_plan(pfx_plan *plan);

/* Compiles nothing and waits for nothing. The buffers must last as long as the job is used. If one
 * from pfx_create_buffer is destroyed sooner, running or recording the job gives an error. */
PFX_API pfx_status pfx_bind(pfx_plan *plan, const pfx_buffers *buffers, pfx_job **job);

/* The submissions that use the job must have finished. Its own scratch may stay with the plan, to
 * make the next pfx_bind quick, until the plan is destroyed or the library runs out of memory. */
PFX_API void pfx_destroy_job(pfx_job *job);

/* Runs a job over `count` elements and waits. `count` fits the plan's capacity and the arrays. */
PFX_API pfx_status pfx_run(pfx_job *job, uint64_t count);

/* One job, run once. */
typedef struct pfx_execution {
    pfx_job *job;
    uint64_t count;
} pfx_execution;

enum { PFX_EXECUTIONS_PER_SUBMISSION = 64 };

/* Runs jobs of one device in order, in one submission, and waits. Each sees the writes of those
 * before it, and a job may come more than once. A list longer than PFX_EXECUTIONS_PER_SUBMISSION
 * may take several submissions. If pfx_run would refuse one execution, none takes place. */
PFX_API pfx_status pfx_run_jobs(const pfx_execution *executions, size_t execution_count);

/* Runs a job `executions` times, up to 2,048 in a submission, and gives the GPU's time for each.
 * Needs PFX_FEATURE_TIMESTAMPS. */
PFX_API pfx_status pfx_time(pfx_job *job, uint64_t count, double *microseconds, size_t executions);

#endif
