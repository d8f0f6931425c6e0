/* A sparse matrix times a vector, as one segmented reduce.
 *
 * The matrix is in CSR form. Most of its rows have a few entries or none, and some have tens of
 * thousands, which costs nothing extra: the work is split by entries and not by rows. */
#include "rig.h"

#include <math.h>

enum { ROWS = 50000, MOST_ENTRIES = 300000 };

typedef struct entry {
    uint32_t column;
    float value;
} entry;

/* `lift` turns each entry into its product as it is loaded, so the products are never stored. */
static const char sum_of_products[] =
    "struct In { column: u32, value: f32 }\n"
    "alias T = f32;\n"
    "var<storage> x: array<f32>;\n"
    "fn lift(entry: In, index: u32) -> T { return entry.value * x[entry.column]; }\n"
    "fn identity() -> T { return 0.0; }\n"
    "fn combine(left: T, right: T) -> T { return left + right; }\n";

static entry entries[MOST_ENTRIES];
static uint32_t offsets[ROWS + 1];
static float x[ROWS], y[ROWS];

/* Row lengths follow Zipf's law, in a scrambled order. */
static void make_problem(void) {
    for (uint32_t row = 0; row < ROWS; row++) {
        uint32_t length = (ROWS / 2) / (1 + row * 7919 % ROWS);
        for (uint32_t i = 0; i < length; i++)
            entries[offsets[row] + i] = (entry){(row + 2 * i) % ROWS, 1 / (float)(1 + i % 10)};
        offsets[row + 1] = offsets[row] + length;
        x[row] = 1 + (float)(row % 100) / 7;
    }
}

static pfx_status multiply(pfx_device *device) {
    pfx_segmented_desc desc = {.wgsl = sum_of_products, .by = PFX_BY_OFFSETS};
    pfx_arrays arrays = {.in = entries,
                         .offsets = offsets,
                         .segment_count = ROWS,
                         .extra = {{x, sizeof x}},
                         .out = y};
    return pfx_segmented_reduce_arrays(device, &desc, &arrays, offsets[ROWS]);
}

static uint32_t count_wrong_rows(void) {
    uint32_t wrong = 0;
    for (uint32_t row = 0; row < ROWS; row++) {
        double expected = 0;
        for (uint32_t i = offsets[row]; i < offsets[row + 1]; i++)
            expected += (double)entries[i].value * x[entries[i].column];
        wrong += !(fabs(y[row] - expected) <= 1e-5 * expected);
    }
    return wrong;
}

int main(void) {
    make_problem();
    rig r = open_rig();
    need(multiply(r.gpu));
    close_rig(&r);
    uint32_t wrong = count_wrong_rows();
    printf("%d rows of 0 to %u entries, %u in all. %u differ from a sum in double precision.\n",
           ROWS, offsets[1], offsets[ROWS], wrong);
    return wrong != 0;
}
