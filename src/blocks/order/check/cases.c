/* What the primitives that compare keys have in common. */
#include "check/check.h"

#include <string.h>

static const char by_table[] =
    "var<uniform> modulus: u32;\n"
    "var<storage> table: array<u32>;\n"
    "fn less(a: u32, b: u32) -> bool { return table[a] % modulus < table[b] % modulus; }\n";

/* Indices are sorted by what they point to. */
static pfx_status check_resources(pfx_checker *checker, const void *unused) {
    (void)unused;
    const uint32_t modulus = 10, table[] = {19, 21, 35, 1}, expected[] = {1, 3, 2, 0};
    uint32_t indices[] = {0, 1, 2, 3};
    pfx_arrays arrays = {.in = indices,
                         .out = indices,
                         .params = {&modulus, sizeof modulus},
                         .extra = {{table, sizeof table}}};
    PFX_TRY(pfx_sort_arrays(checker->device, &(pfx_sort_desc){.wgsl = by_table}, &arrays, 4));
    return memcmp(indices, expected, sizeof expected) == 0
               ? PFX_SUCCESS
               : pfx_fail(PFX_ERROR_DRIVER, "the indices are not in the table's order");
}

#define REFUSES(name, words, ...)                                                                  \
    PFX_TRY(pfx_check_refusal(checker, &pfx_##name##_declaration,                                  \
                              &(pfx_##name##_desc){__VA_ARGS__}, words))

static pfx_status check_refusals(pfx_checker *checker, const void *unused) {
    (void)unused;
    REFUSES(merge, "leave out 'key'", .key = PFX_F32, .wgsl = by_table);
    REFUSES(merge, "is missing", .wgsl = "fn fewer(a: u32, b: u32) -> bool { return a < b; }");
    REFUSES(merge, "must have the form", .wgsl = "fn less(a: u32, b: u32) -> u32 { return a; }");
    REFUSES(merge, "not both", .value_bytes = 4, .indices = true);
    REFUSES(merge, "multiple of 4", .value_bytes = 6);
    REFUSES(merge, "multiple of 4", .value_bytes = 260);
    REFUSES(merge, "too many", .second_capacity = 1ULL << 31);
    REFUSES(search, "both a row_length", .row_length = 4);
    REFUSES(search, "at most 256",
            .wgsl = "fn less(a: array<u32, 65>, b: array<u32, 65>) -> bool { return true; }");
    REFUSES(search, "'calls'",
            .wgsl = "var<storage, read_write> calls: u32;\n"
                    "fn less(a: u32, b: u32) -> bool { calls++; return a < b; }");
    REFUSES(sort, "no bit range", .wgsl = by_table, .end_bit = 8);
    return PFX_SUCCESS;
}

void pfx_add_order_cases(pfx_case_list *list) {
    pfx_add_case(list, (pfx_case){.run = check_resources, .scope = PFX_SCOPE_ONE_DEVICE},
                 "order/resources");
    pfx_add_case(list, (pfx_case){.run = check_refusals, .scope = PFX_SCOPE_ONE_DEVICE},
                 "order/refusals");
}
