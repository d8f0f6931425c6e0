/* A monoid whose loops outlast what some drivers allow gives the right result, or says so. */
#include "check/check.h"
#include "check/references/random.h"
#include "check/references/reference.h"

#include <string.h>

enum { COUNT = 3000, MODULUS = 0x7fffffff };

typedef struct matrix {
    uint32_t cells[16];
} matrix;

/* Products of 4x4 matrices, whose cells are multiplied by shifts and adds. */
static const char products[] =
    "alias T = array<u32, 16>;\n"
    "const MODULUS = 0x7fffffffu;\n"
    "fn identity() -> T { return T(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1); }\n"
    "fn add(a: u32, b: u32) -> u32 { return min(a + b, a + b - MODULUS); }\n"
    "fn multiply(a: u32, b: u32) -> u32 {\n"
    "    var product = 0u;\n"
    "    var doubled = a;\n"
    "    for (var rest = b; rest != 0u; rest >>= 1u) {\n"
    "        product = add(product, doubled * (rest & 1u));\n"
    "        doubled = add(doubled, doubled);\n"
    "    }\n"
    "    return product;\n"
    "}\n"
    "fn combine(a: T, b: T) -> T {\n"
    "    var left = a;\n"
    "    var right = b;\n"
    "    var c: T;\n"
    "    for (var term = 0u; term < 64u; term++) {\n"
    "        let cell = term / 4u;\n"
    "        let k = term % 4u;\n"
    "        let product = multiply(left[cell / 4u * 4u + k], right[k * 4u + cell % 4u]);\n"
    "        c[cell] = add(c[cell], product);\n"
    "    }\n"
    "    return c;\n"
    "}\n";

static matrix multiply(const matrix *a, const matrix *b) {
    matrix c = {0};
    for (size_t cell = 0; cell < 16; cell++) {
        for (size_t k = 0; k < 4; k++) {
            uint64_t product = (uint64_t)a->cells[cell / 4 * 4 + k] * b->cells[k * 4 + cell % 4];
            c.cells[cell] = (c.cells[cell] + product) % MODULUS;
        }
    }
    return c;
}

static pfx_status check_long_loops(pfx_checker *checker, const void *spec) {
    (void)spec;
    matrix *in = pfx_arena_alloc(&checker->arena, sizeof(matrix[3][COUNT]));
    if (!in)
        return PFX_NO_MEMORY;
    matrix *out = in + COUNT, *expected = out + COUNT;
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t cell = 0; cell < 16; cell++)
            in[i].cells[cell] = pfx_random(1, 16 * i + cell) % MODULUS;
        expected[i] = i ? multiply(&expected[i - 1], &in[i]) : in[i];
    }
    pfx_status status =
        pfx_scan(checker->device, &(pfx_scan_desc){.wgsl = products}, in, out, COUNT);
    if (!checker->on_hardware && strstr(status.message, "limit on loops"))
        return PFX_SUCCESS;
    PFX_TRY(status);
    return pfx_compare("out", (pfx_footprint){.bytes = sizeof(matrix)}, out, expected, COUNT);
}

void pfx_add_long_loop_cases(pfx_case_list *list) {
    pfx_add_case(list, (pfx_case){.run = check_long_loops, .scope = PFX_SCOPE_ONE_DEVICE},
                 "scan/modular-matrices/long-loops");
}
