/* The allocator of a test that is linked to librationed.a: see CMakeLists.txt. */
#ifndef PFX_TESTS_RATIONED_MEMORY_H
#define PFX_TESTS_RATIONED_MEMORY_H

#include "watched_device.h"

#include <malloc.h>
#ifdef _WIN32
#define malloc_usable_size(memory) ((memory) ? _msize(memory) : 0)
#endif

static size_t fault_countdown; /* Strikes on reaching 0. */
static bool spare_allocations; /* Leaves the countdown to other faults. */
static size_t live_allocations, live_bytes, most_bytes = SIZE_MAX;

static inline bool fault_strikes(void) {
    return fault_countdown > 0 && --fault_countdown == 0;
}

/* NOLINTBEGIN(misc-definitions-in-headers): a program has one file. */
void *rationed_calloc(size_t count, size_t bytes) {
    if ((!spare_allocations && fault_strikes()) || live_bytes + count * bytes > most_bytes)
        return NULL;
    void *memory = calloc(count, bytes);
    live_allocations += memory != NULL;
    live_bytes += malloc_usable_size(memory);
    return memory;
}

void *rationed_malloc(size_t bytes) {
    void *memory = rationed_calloc(1, bytes);
    return memory ? memset(memory, 0xA5, bytes) : NULL;
}

void rationed_free(void *memory) {
    live_allocations -= memory != NULL;
    live_bytes -= malloc_usable_size(memory);
    free(memory);
}
/* NOLINTEND(misc-definitions-in-headers) */

#endif
