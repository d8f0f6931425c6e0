/* Moves host memory to and from the GPU, with jobs in between, in the order of the calls.
 *
 * Work gathers in batches of one submission each. While the GPU runs a batch, the CPU empties the
 * one before and fills the one after. Host memory is read and written as late as pfx_drain.
 * After an error the GPU is idle and all gathered work is forgotten. */
#ifndef PFX_RUNTIME_TRANSFER_QUEUE_H
#define PFX_RUNTIME_TRANSFER_QUEUE_H

#include "runtime/executor.h"

/* Each way. Large enough to hide the cost of a submission, small enough for the CPU's cache. */
enum { PFX_BATCH_BYTES = 1 << 22 };

typedef struct pfx_transfer_queue pfx_transfer_queue;

/* These touch `bytes` on the host, and that rounded up to 4 at the start of the range. */
pfx_status pfx_send(pfx_device *device, pfx_range to, const void *from, uint64_t bytes);
pfx_status pfx_receive(pfx_device *device, void *to, pfx_range from, uint64_t bytes);

/* Includes pfx_watch_alarm. */
pfx_status pfx_enqueue(pfx_device *device, const pfx_job *job, uint32_t count);

/* Makes the batch fail when it completes, if the driver cut the loops of the last execution. */
pfx_status pfx_watch_alarm(pfx_device *device, const pfx_job *job);

/* Submits what has gathered, and completes every batch before it. */
pfx_status pfx_advance(pfx_device *device);

/* Completes everything. */
pfx_status pfx_drain(pfx_device *device);

/* For a caller that fails with work under way. */
void pfx_abandon(pfx_device *device);

void pfx_destroy_transfer_queue(pfx_transfer_queue *transfer_queue);

#endif
