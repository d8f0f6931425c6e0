/* Single numbers: between memory, text and each other's types. */
#ifndef PFX_CLI_SCALAR_H
#define PFX_CLI_SCALAR_H

#include <prefixa/prefixa.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "narrow scalars are copied low end first");

/* How a scalar is stored, in NumPy's terms. */
typedef struct pfx_cli_format {
    char kind; /* 'u', 'i' or 'f'. */
    uint8_t bytes;
    bool is_bf16; /* NumPy has no term for it. */
} pfx_cli_format;

pfx_cli_format pfx_cli_format_of(pfx_type type);

/* Holds any scalar exactly. */
typedef struct pfx_cli_number {
    bool is_real;
    bool negative; /* This and `magnitude` are for integers. */
    uint64_t magnitude;
    double real;
} pfx_cli_number;

pfx_cli_number pfx_cli_load_number(pfx_cli_format format, const void *from);

/* Floats are rounded. False if the number is out of range, would round to zero or, for an integer
 * format, has a fraction. */
bool pfx_cli_store_number(pfx_cli_format format, pfx_cli_number number, void *to);

typedef enum pfx_cli_parsed {
    PFX_CLI_PARSED,
    PFX_CLI_NOT_A_NUMBER,
    PFX_CLI_DOES_NOT_FIT,
} pfx_cli_parsed;

/* White space, a quote or a zero byte follows the token. */
pfx_cli_parsed pfx_cli_parse_scalar(pfx_cli_format format, const char *token, size_t length,
                                    void *to);

/* Whether the float that a token was parsed to differs from it in a digit before the point. For an
 * f32 that is so for 16777217, but not for 6.02e23 or 0.123456789. */
bool pfx_cli_loses_whole_digits(pfx_cli_format format, const char *token, size_t length,
                                const void *parsed);

enum { PFX_CLI_SCALAR_CHARS = 32 };

/* Writes text that reads back exactly, without a zero after it, and gives its length. */
size_t pfx_cli_print_scalar(pfx_cli_format format, const void *from,
                            char text[PFX_CLI_SCALAR_CHARS]);

#endif
