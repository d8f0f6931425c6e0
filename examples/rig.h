/* What stands in for an engine in the examples: a device with a few buffers. Any failure ends the
 * program. */
#ifndef EXAMPLES_RIG_H
#define EXAMPLES_RIG_H

#include <prefixa/prefixa.h>

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_BUFFERS = 8 };

typedef struct rig {
    pfx_device *gpu;
    pfx_buffer *buffers[MOST_BUFFERS];
    size_t buffer_count;
} rig;

static inline void need(pfx_status status) {
    if (status.code != PFX_OK) {
        (void)fprintf(stderr, "%s\n", status.message);
        exit(EXIT_FAILURE);
    }
}

static inline rig open_rig(void) {
    rig opened = {0};
    need(pfx_open(NULL, &opened.gpu));
    return opened;
}

/* `contents` is NULL for an output. */
static inline pfx_range add_buffer(rig *r, const void *contents, size_t bytes) {
    assert(r->buffer_count < MOST_BUFFERS);
    pfx_buffer **buffer = &r->buffers[r->buffer_count++];
    need(pfx_create_buffer(r->gpu, bytes, buffer));
    if (contents)
        need(pfx_upload(r->gpu, pfx_buffer_range(*buffer), contents));
    return pfx_buffer_range(*buffer);
}

/* Uses the plan up. An engine would keep the job, and record it in each frame. */
static inline void run_once(pfx_plan *plan, const pfx_buffers *buffers, size_t count) {
    pfx_job *job;
    need(pfx_bind(plan, buffers, &job));
    need(pfx_run(job, count));
    pfx_destroy_job(job);
    pfx_destroy_plan(plan);
}

static inline void close_rig(const rig *r) {
    for (size_t i = 0; i < r->buffer_count; i++)
        pfx_destroy_buffer(r->buffers[i]);
    pfx_close(r->gpu);
}

#endif
