#include "runtime/transfer_queue.h"

#include "core/base/numbers.h"
#include "runtime/copiers.h"
#include "runtime/internal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* An execution may take a second step, to fetch its alarm. */
enum { MAX_STEPS = 2 * PFX_EXECUTIONS_PER_SUBMISSION, COPY_ALIGNMENT = 64 };

/* By the time that so much has been copied, starting threads costs little beside it. */
enum { BYTES_BEFORE_THREADS = 1 << 24 };

typedef struct stage {
    pfx_buffer *buffer;
    uint64_t used;
} stage;

typedef struct batch {
    stage up, down;
    size_t step_count;
    pfx_queue_step steps[MAX_STEPS];
    struct {
        char *memory; /* NULL for a job's alarm, which is only looked at. */
        size_t bytes;
    } host[MAX_STEPS]; /* The other end of each copy. */
} batch;

struct pfx_transfer_queue {
    batch batches[2];
    size_t gathering; /* The other batch is on the GPU, unless it is empty. */

    /* These last until the queue is drained, so that no thread outlives a call. */
    uint64_t bytes_copied;
    pfx_copiers *copiers;
};

static void copy(const pfx_device *device, void *to, const void *from, size_t bytes) {
    pfx_transfer_queue *transfer_queue = device->transfer_queue;
    pfx_copy_together(transfer_queue->copiers, to, from, bytes);
    bool was_short = transfer_queue->bytes_copied < BYTES_BEFORE_THREADS;
    transfer_queue->bytes_copied += bytes;
    if (was_short && transfer_queue->bytes_copied >= BYTES_BEFORE_THREADS)
        transfer_queue->copiers = pfx_start_copiers(device->options.copy_threads);
}

static void stop_copying(pfx_transfer_queue *transfer_queue) {
    pfx_stop_copiers(transfer_queue->copiers);
    transfer_queue->copiers = NULL;
    transfer_queue->bytes_copied = 0;
}

static void empty(batch *b) {
    b->up.used = b->down.used = b->step_count = 0;
}

static pfx_status fill_upload(pfx_device *device, batch *b) {
    void *mapped = NULL;
    PFX_TRY(pfx_reserve_buffer(device, PFX_USE_UPLOAD, b->up.used, &b->up.buffer));
    PFX_TRY(device->executor->map(b->up.buffer, b->up.used, &mapped));
    for (size_t i = 0; i < b->step_count; i++) {
        if (b->steps[i].kind != PFX_STEP_UPLOAD)
            continue;
        char *staged = (char *)mapped + b->steps[i].staging_offset;
        copy(device, staged, b->host[i].memory, b->host[i].bytes);
        memset(staged + b->host[i].bytes, 0, b->steps[i].range.size - b->host[i].bytes);
    }
    device->executor->unmap(b->up.buffer);
    return PFX_SUCCESS;
}

static pfx_status submit(pfx_device *device, batch *b) {
    if (b->up.used)
        PFX_TRY(fill_upload(device, b));
    if (b->down.used)
        PFX_TRY(pfx_reserve_buffer(device, PFX_USE_DOWNLOAD, b->down.used, &b->down.buffer));
    for (size_t i = 0; i < b->step_count; i++)
        if (b->steps[i].kind != PFX_STEP_EXECUTE)
            b->steps[i].staging =
                b->steps[i].kind == PFX_STEP_UPLOAD ? b->up.buffer : b->down.buffer;
    return device->executor->submit(device, b->steps, b->step_count);
}

/* False if it meets a raised alarm. Nothing after that is a result. */
static bool deliver(const pfx_device *device, const batch *b, const char *mapped) {
    for (size_t i = 0; i < b->step_count; i++) {
        if (b->steps[i].kind != PFX_STEP_DOWNLOAD)
            continue;
        uint32_t alarm = 0;
        copy(device, b->host[i].memory ? b->host[i].memory : (char *)&alarm,
             mapped + b->steps[i].staging_offset, b->host[i].bytes);
        if (alarm)
            return false;
    }
    return true;
}

static pfx_status complete(pfx_device *device, batch *b) {
    /* Mapping waits for this batch alone, where `finish` would wait for the next one too. */
    const stage *awaited = b->down.used ? &b->down : &b->up;
    if (awaited->used) {
        void *mapped = NULL;
        PFX_TRY(device->executor->map(awaited->buffer, pfx_max(b->down.used, 4), &mapped));
        bool is_sound = deliver(device, b, mapped);
        device->executor->unmap(awaited->buffer);
        if (!is_sound)
            return pfx_loop_limit_error();
    } else if (b->step_count) {
        PFX_TRY(device->executor->finish(device));
    }
    empty(b);
    return PFX_SUCCESS;
}

void pfx_abandon(pfx_device *device) {
    pfx_transfer_queue *transfer_queue = device->transfer_queue;
    if (!transfer_queue)
        return;
    (void)device->executor->finish(device);
    empty(&transfer_queue->batches[0]);
    empty(&transfer_queue->batches[1]);
    stop_copying(transfer_queue);
}

pfx_status pfx_advance(pfx_device *device) {
    pfx_transfer_queue *transfer_queue = device->transfer_queue;
    if (!transfer_queue)
        return PFX_SUCCESS;
    batch *gathered = &transfer_queue->batches[transfer_queue->gathering];
    transfer_queue->gathering ^= 1;
    pfx_status status = gathered->step_count ? submit(device, gathered) : PFX_SUCCESS;
    if (status.code == PFX_OK)
        status = complete(device, &transfer_queue->batches[transfer_queue->gathering]);
    if (status.code != PFX_OK)
        pfx_abandon(device);
    return status;
}

pfx_status pfx_drain(pfx_device *device) {
    PFX_TRY(pfx_advance(device));
    PFX_TRY(pfx_advance(device));
    if (device->transfer_queue)
        stop_copying(device->transfer_queue);
    return PFX_SUCCESS;
}

static stage *stage_of(batch *b, pfx_queue_step_kind kind) {
    return kind == PFX_STEP_UPLOAD ? &b->up : &b->down;
}

/* Adds a step to a batch. A copy is PFX_BATCH_BYTES at most. */
static pfx_status gather(pfx_device *device, pfx_queue_step step, char *memory, size_t bytes) {
    if (!device->transfer_queue)
        device->transfer_queue = calloc(1, sizeof *device->transfer_queue);
    pfx_transfer_queue *transfer_queue = device->transfer_queue;
    if (!transfer_queue)
        return PFX_NO_MEMORY;

    batch *b = &transfer_queue->batches[transfer_queue->gathering];
    if (b->step_count == MAX_STEPS || stage_of(b, step.kind)->used + bytes > PFX_BATCH_BYTES) {
        PFX_TRY(pfx_advance(device));
        b = &transfer_queue->batches[transfer_queue->gathering];
    }
    step.staging_offset = stage_of(b, step.kind)->used;
    stage_of(b, step.kind)->used += pfx_round_up(bytes, COPY_ALIGNMENT);
    b->host[b->step_count].memory = memory;
    b->host[b->step_count].bytes = bytes;
    b->steps[b->step_count++] = step;
    return PFX_SUCCESS;
}

static pfx_status gather_copy(pfx_device *device, pfx_queue_step_kind kind, pfx_range range,
                              char *memory, uint64_t bytes) {
    for (uint64_t done = 0; done < bytes; done += PFX_BATCH_BYTES) {
        size_t part = pfx_min(bytes - done, PFX_BATCH_BYTES);
        pfx_queue_step step = {.kind = kind,
                               .range = pfx_slice(range, done, pfx_round_up(part, 4))};
        PFX_TRY(gather(device, step, memory + done, part));
    }
    return PFX_SUCCESS;
}

pfx_status pfx_send(pfx_device *device, pfx_range to, const void *from, uint64_t bytes) {
    return gather_copy(device, PFX_STEP_UPLOAD, to, (char *)from, bytes);
}

pfx_status pfx_receive(pfx_device *device, void *to, pfx_range from, uint64_t bytes) {
    return gather_copy(device, PFX_STEP_DOWNLOAD, from, to, bytes);
}

pfx_status pfx_watch_alarm(pfx_device *device, const pfx_job *job) {
    if (job->schedule->alarm.range.size == 0)
        return PFX_SUCCESS;
    pfx_range word = pfx_resolve_binding(job, &job->schedule->alarm);
    return gather(device, (pfx_queue_step){.kind = PFX_STEP_DOWNLOAD, .range = word}, NULL,
                  word.size);
}

pfx_status pfx_enqueue(pfx_device *device, const pfx_job *job, uint32_t count) {
    PFX_TRY(gather(device, (pfx_queue_step){.kind = PFX_STEP_EXECUTE, .job = job, .count = count},
                   NULL, 0));
    return pfx_watch_alarm(device, job);
}

void pfx_destroy_transfer_queue(pfx_transfer_queue *transfer_queue) {
    if (!transfer_queue)
        return;
    for (size_t i = 0; i < PFX_COUNT(transfer_queue->batches); i++) {
        pfx_destroy_buffer(transfer_queue->batches[i].up.buffer);
        pfx_destroy_buffer(transfer_queue->batches[i].down.buffer);
    }
    free(transfer_queue);
}

static pfx_status check_copy(const pfx_device *device, const char *what, pfx_range range,
                             const void *memory) {
    PFX_NEED(device);
    PFX_TRY(pfx_need_queue(device));
    if (range.size > 0 && (!range.buffer || !memory))
        return pfx_fail(PFX_ERROR_ARGUMENT, "a copy needs both a buffer and host memory");
    if (range.offset % 4 || range.size % 4)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "a copy's offset and size must be multiples of 4, not %" PRIu64
                        " and %" PRIu64,
                        range.offset, range.size);
    pfx_buffer *handle = NULL;
    return range.buffer ? pfx_find_handle(device, what, range, &handle) : PFX_SUCCESS;
}

pfx_status pfx_upload(pfx_device *device, pfx_range to, const void *from) {
    PFX_TRY(check_copy(device, "to", to, from));
    PFX_TRY(pfx_send(device, to, from, to.size));
    return pfx_drain(device);
}

pfx_status pfx_download(pfx_device *device, void *to, pfx_range from) {
    PFX_TRY(check_copy(device, "from", from, to));
    PFX_TRY(pfx_receive(device, to, from, from.size));
    return pfx_drain(device);
}
