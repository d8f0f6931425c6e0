/* The text of glsl/language.wgsl. */
#ifndef PFX_TESTS_LANGUAGE_SAMPLE_H
#define PFX_TESTS_LANGUAGE_SAMPLE_H

#include "watched_device.h"

#include <stdio.h>

/* A kernel that uses all of the WGSL that the translator covers. */
static inline const char *language_sample(void) {
    static char wgsl[1 << 14];
    FILE *file = fopen(SOURCE_DIR "/tests/glsl/language.wgsl", "rb");
    assert_non_null(file);
    assert_in_range(fread(wgsl, 1, sizeof wgsl, file), 1, sizeof wgsl - 1);
    assert_int_equal(fclose(file), 0);
    return wgsl;
}

#endif
