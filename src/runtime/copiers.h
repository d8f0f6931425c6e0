/* Threads that share out large copies in host memory. One core copies some 8 GB a second, which is
 * a fifth of what the bus to a GPU carries. */
#ifndef PFX_RUNTIME_COPIERS_H
#define PFX_RUNTIME_COPIERS_H

#include <stddef.h>
#include <stdint.h>

typedef struct pfx_copiers pfx_copiers;

/* `threads` is as in pfx_options.copy_threads. Gives NULL if the caller must copy alone, which the
 * other two functions accept. */
pfx_copiers *pfx_start_copiers(uint32_t threads);
void pfx_stop_copiers(pfx_copiers *copiers);

/* memcpy. The caller takes part, so it never waits for a thread that has yet to be scheduled. */
void pfx_copy_together(pfx_copiers *copiers, void *to, const void *from, size_t bytes);

#endif
