/* The command line prints numbers that read back to the same bits. */
#include "scalar.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static uint64_t next_random(uint64_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return *state;
}

static void assert_reads_back(pfx_type type, uint64_t bits) {
    pfx_cli_format format = pfx_cli_format_of(type);
    char text[PFX_CLI_SCALAR_CHARS + 1] = "";
    size_t length = pfx_cli_print_scalar(format, &bits, text);
    text[length] = '\0';
    if (isnan(pfx_cli_load_number(format, &bits).real)) {
        assert_string_equal(text, "nan");
        return;
    }
    uint64_t back = 0;
    assert_int_equal(pfx_cli_parse_scalar(format, text, length, &back), PFX_CLI_PARSED);
    assert_memory_equal(&back, &bits, format.bytes);
}

static void every_type_reads_back(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (pfx_type type = PFX_U32; type <= PFX_F64; type++)
        for (int i = 0; i < 50000; i++)
            assert_reads_back(type, next_random(&seed));
    for (uint64_t bits = 0; bits <= UINT16_MAX; bits++)
        for (pfx_type type = PFX_F16; type <= PFX_BF16; type++)
            if (pfx_cli_format_of(type).bytes <= 2)
                assert_reads_back(type, bits);
    /* At a power of two, one neighbour is nearer than the other. */
    for (uint64_t exponent = 1; exponent < 256; exponent++)
        for (uint64_t bits = (exponent << 23) - 1; bits <= (exponent << 23) + 1; bits++)
            assert_reads_back(PFX_F32, bits);
}

/* Floats of everyday size take paths of their own, which must agree with the C library. */
static void everyday_f64_agrees_with_libc(void **state) {
    (void)state;
    pfx_cli_format format = pfx_cli_format_of(PFX_F64);
    uint64_t seed = 2;
    for (int i = 0; i < 50000; i++) {
        double value = ldexp(1 + (double)(next_random(&seed) >> 12) * 0x1p-52, i % 62 - 13);
        value = i < 62 ? ldexp(1, i - 13) : value;
        char typed[PFX_CLI_SCALAR_CHARS], printed[PFX_CLI_SCALAR_CHARS + 1] = "";
        printed[pfx_cli_print_scalar(format, &value, printed)] = '\0';
        assert_true(strtod(printed, NULL) == value);

        int length = snprintf(typed, sizeof typed, "%.*g", 1 + i % 15, -value);
        assert_int_equal(pfx_cli_parse_scalar(format, typed, (size_t)length, &value),
                         PFX_CLI_PARSED);
        assert_true(value == strtod(typed, NULL));
        snprintf(typed, sizeof typed, "%.15g", value);
        printed[pfx_cli_print_scalar(format, &value, printed)] = '\0';
        assert_string_equal(printed, typed);
    }
}

static void short_decimals_stay_short(void **state) {
    (void)state;
    for (int thousandths = 1; thousandths < 1000000; thousandths += 37) {
        char typed[PFX_CLI_SCALAR_CHARS], printed[PFX_CLI_SCALAR_CHARS + 1] = "";
        snprintf(typed, sizeof typed, "%g", thousandths / 1000.0);
        float value = strtof(typed, NULL);
        pfx_cli_print_scalar(pfx_cli_format_of(PFX_F32), &value, printed);
        assert_string_equal(printed, typed);
    }
}

static void halves_round_to_even(void **state) {
    (void)state;
    static const struct {
        const char *text;
        pfx_type type;
        uint16_t bits;
    } cases[] = {{"1", PFX_F16, 0x3C00},         {"2049", PFX_F16, 0x6800},
                 {"2051", PFX_F16, 0x6802},      {"-2047.9", PFX_F16, 0xE800},
                 {"65519", PFX_F16, 0x7BFF},     {"6.103e-5", PFX_F16, 0x400},
                 {"3e-8", PFX_F16, 1},           {"257", PFX_BF16, 0x4380},
                 {"259", PFX_BF16, 0x4382},      {"257.000001", PFX_BF16, 0x4381},
                 {"-3.39e38", PFX_BF16, 0xFF7F}, {"5e-41", PFX_BF16, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint16_t bits = 0;
        assert_int_equal(pfx_cli_parse_scalar(pfx_cli_format_of(cases[i].type), cases[i].text,
                                              strlen(cases[i].text), &bits),
                         PFX_CLI_PARSED);
        assert_int_equal(bits, cases[i].bits);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_reads_back),
        cmocka_unit_test(everyday_f64_agrees_with_libc),
        cmocka_unit_test(short_decimals_stay_short),
        cmocka_unit_test(halves_round_to_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
