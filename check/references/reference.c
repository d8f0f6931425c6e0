#include "check/references/reference.h"

#include "core/base/numbers.h"
#include "core/base/status.h"

#include <string.h>

void pfx_reference_lift(const pfx_reference *reference, const void *in, uint32_t index,
                        void *value) {
    if (reference->lift)
        reference->lift(reference, in, index, value);
    else
        memcpy(value, in, reference->value.bytes);
}

void pfx_reference_finish(const pfx_reference *reference, const void *value, uint32_t index,
                          void *out) {
    if (reference->finish)
        reference->finish(reference, value, index, out);
    else
        memcpy(out, value, reference->value.bytes);
}

void pfx_reference_generate(const pfx_reference *reference, uint64_t seed, uint64_t first,
                            size_t count, void *in) {
    for (size_t i = 0; i < count; i++)
        reference->generate(reference, seed, first + i, (char *)in + i * reference->in.bytes);
}

void pfx_reference_run(const pfx_reference *reference, const pfx_reference_fold *fold,
                       pfx_element *running) {
    pfx_element value = {0};
    for (size_t nth = 0; nth < fold->count; nth++) {
        size_t i = fold->reverse ? fold->count - 1 - nth : nth;
        uint32_t index = fold->first_index + (uint32_t)i;
        void *out = fold->out ? (char *)fold->out + i * reference->out.bytes : NULL;
        pfx_reference_lift(reference, (const char *)fold->in + i * reference->in.bytes, index,
                           &value);
        if (out && fold->exclusive)
            pfx_reference_finish(reference, running, index, out);
        reference->combine(reference, running, &value);
        if (out && !fold->exclusive)
            pfx_reference_finish(reference, running, index, out);
    }
}

/* The offset of the first byte that differs outside padding, or the size of the arrays. */
static size_t first_wrong_byte(pfx_footprint shape, const uint8_t *left, const uint8_t *right,
                               size_t count) {
    size_t bytes = count * shape.bytes;
    if (bytes == 0 || memcmp(left, right, bytes) == 0)
        return bytes;
    for (size_t at = 0; at < bytes; at++)
        if (left[at] != right[at] && !(shape.padding >> (at % shape.bytes / 4) & 1))
            return at;
    return bytes;
}

size_t pfx_first_difference(pfx_footprint shape, const void *left, const void *right,
                            size_t count) {
    return first_wrong_byte(shape, left, right, count) / shape.bytes;
}

pfx_status pfx_compare(const char *what, pfx_footprint shape, const void *actual,
                       const void *expected, size_t count) {
    size_t at = first_wrong_byte(shape, actual, expected, count);
    if (at == count * shape.bytes)
        return PFX_SUCCESS;
    size_t word_bytes = pfx_min(shape.bytes, 4);
    at = pfx_round_down(at, word_bytes);
    uint32_t got = 0;
    uint32_t wanted = 0;
    memcpy(&got, (const char *)actual + at, word_bytes);
    memcpy(&wanted, (const char *)expected + at, word_bytes);
    return pfx_fail(PFX_ERROR_DRIVER, "%s[%zu] of %zu, word %zu, is 0x%08x and should be 0x%08x",
                    what, at / shape.bytes, count, at % shape.bytes / 4, got, wanted);
}

pfx_element pfx_reference_initial(const pfx_reference *reference, uint64_t seed) {
    pfx_element in = {0};
    pfx_element value = {0};
    pfx_reference_generate(reference, seed, 0, 1, &in);
    pfx_reference_lift(reference, &in, 12345, &value);
    return value;
}
