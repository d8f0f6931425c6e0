/* A device whose validation messages fail the test, for the tests of the runtime itself. */
#ifndef PFX_TESTS_WATCHED_DEVICE_H
#define PFX_TESTS_WATCHED_DEVICE_H

#include "runtime/runtime.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static size_t complaints;

static inline void complain(void *context, const char *message) {
    (void)context;
    print_error("%s\n", message);
    complaints++;
}

static inline void assert_no_complaints(void) {
    size_t seen = complaints;
    complaints = 0;
    assert_int_equal(seen, 0);
}

static inline void assert_status(pfx_status status, pfx_code code, const char *words) {
    if (status.code == code && strstr(status.message, words))
        return;
    fail_msg("wanted code %d with \"%s\", got %d: %s", code, words, status.code, status.message);
    abort(); /* cmocka has jumped away, but does not declare that it will. */
}

static inline void assert_ok(pfx_status status) {
    assert_status(status, PFX_OK, "");
}

static inline pfx_device *open_watched(pfx_options options) {
    pfx_device *gpu = NULL;
    assert_ok(pfx_open_with_hooks(&(pfx_open_desc){.options = options},
                                  &(pfx_hooks){.on_validation = complain}, &gpu));
    return gpu;
}

/* Validation reports leaked objects as the device closes. */
static inline void close_watched(pfx_device *gpu) {
    pfx_close(gpu);
    assert_no_complaints();
}

static inline uint32_t *scrambled_words(size_t count) {
    uint32_t *words = calloc(count + 1, sizeof *words);
    if (!words)
        abort();
    for (size_t i = 0; i < count; i++)
        words[i] = (uint32_t)(i + 1) * 2654435761U;
    return words;
}

/* Checks an inclusive sum, and gives its total. */
static inline uint32_t assert_sums(const uint32_t *in, const uint32_t *out, size_t count,
                                   uint32_t initial) {
    uint32_t sum = initial;
    for (size_t i = 0; i < count; i++) {
        sum += in[i];
        if (out[i] != sum)
            fail_msg("element %zu of %zu is %u, not %u", i, count, out[i], sum);
    }
    return sum;
}

/* Two entries for a list of tests. The state of each is its back end. */
#define ON_BOTH(test)                                                                              \
    {#test " on Vulkan", test, NULL, NULL, &(pfx_backend){PFX_BACKEND_VULKAN}}, {                  \
#test " on WebGPU", test, NULL, NULL, &(pfx_backend) {                                     \
            PFX_BACKEND_WEBGPU                                                                     \
        }                                                                                          \
    }

#endif
