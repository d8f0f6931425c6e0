/* What the fuzzers share. */
#ifndef PFX_TESTS_FUZZ_FUZZ_H
#define PFX_TESTS_FUZZ_FUZZ_H

#include "core/base/status.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds, const char *rule, pfx_status status) {
    if (holds)
        return;
    (void)fprintf(stderr, "Broken: %s. The status was %d: %s\n", rule, status.code, status.message);
    abort();
}

/* The bytes and a zero, in memory of just that size. */
static inline char *terminated(const void *data, size_t size) {
    char *copy = calloc(size + 1, 1);
    if (!copy)
        abort();
    return memcpy(copy, data, size);
}

/* Reads a file as each kind of element, whole and by columns. What is read must also be written
 * and read back alike. */
void pfx_fuzz_array(bool is_npy, const uint8_t *data, size_t size);

#endif
