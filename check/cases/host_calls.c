/* Calls on host arrays that go in pieces: what is carried between them, and outputs that lie on
 * their inputs. */
#include "check/check.h"

#include <math.h>
#include <stdlib.h>

enum { PIECE = 32, COUNT = 100 };

static pfx_status expect_product(pfx_device *device, const float *in, float expected) {
    float product = NAN, out[COUNT];
    PFX_TRY(pfx_reduce(device, &(pfx_reduce_desc){.type = PFX_F32, .op = PFX_MUL}, in, &product,
                       COUNT));
    PFX_TRY(pfx_scan(device, &(pfx_scan_desc){.type = PFX_F32, .op = PFX_MUL}, in, out, COUNT));
    if (product != expected || out[COUNT - 1] != expected)
        return pfx_fail(PFX_ERROR_DRIVER,
                        "a reduce gives %g and a scan %g, and both should give %g", product,
                        out[COUNT - 1], expected);
    return PFX_SUCCESS;
}

/* At each cut between pieces the product is far outside what a float holds. */
static pfx_status check_scaled_product(pfx_checker *checker, const void *unused) {
    (void)unused;
    float in[COUNT];
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int i = 0; i < COUNT; i++)
            in[i] = ldexpf(i == COUNT / 2 ? 3 : 1, i < COUNT / 2 ? 100 * sign : -100 * sign);
        PFX_TRY(expect_product(checker->device, in, 3));
    }
    return PFX_SUCCESS;
}

/* Stretches of 1 to 99 overflow a float, and zero times infinity would be a NaN. */
static pfx_status check_product_from_zero(pfx_checker *checker, const void *unused) {
    (void)unused;
    float in[COUNT];
    for (int i = 0; i < COUNT; i++)
        in[i] = (float)i;
    return expect_product(checker->device, in, 0);
}

static pfx_status check_overlap(pfx_checker *checker, const void *unused) {
    (void)unused;
    static const int shifts[] = {-PIECE - 1, -1, 0, 1, PIECE + 1};
    uint32_t words[3 * COUNT], *in = words + COUNT;
    for (size_t trial = 0; trial < 2 * PFX_COUNT(shifts); trial++) {
        bool reverse = trial % 2;
        int shift = shifts[trial / 2];
        for (uint32_t i = 0; i < COUNT; i++)
            in[reverse ? COUNT - 1 - i : i] = 2 * i + 1;
        PFX_TRY(
            pfx_scan(checker->device, &(pfx_scan_desc){.reverse = reverse}, in, in + shift, COUNT));
        for (uint32_t i = 0; i < COUNT; i++)
            if ((in + shift)[reverse ? COUNT - 1 - i : i] != (i + 1) * (i + 1))
                return pfx_fail(PFX_ERROR_DRIVER, "shifted by %d%s, sum %u is wrong", shift,
                                reverse ? " and in reverse" : "", i);
    }

    /* Each result is twice as large as the element that it replaces. */
    for (uint32_t i = 0; i < COUNT; i++)
        words[i] = 5 * i;
    PFX_TRY(pfx_scan(checker->device, &(pfx_scan_desc){.op = PFX_ARGMAX}, words, words, COUNT));
    for (size_t i = 0; i < COUNT; i++)
        if (words[2 * i] != 5 * i || words[2 * i + 1] != i)
            return pfx_fail(PFX_ERROR_DRIVER, "argmax %zu is %u at %u", i, words[2 * i],
                            words[2 * i + 1]);
    return PFX_SUCCESS;
}

/* The floats in 4 MiB. With fewer pieces, one tree over all would group them as the pieces do. */
enum { REAL_PIECE = 1 << 20, LONG_COUNT = 3 * REAL_PIECE + 3001 };

static pfx_status compare_with_own_pieces(pfx_device *device, const float *in, float *whole,
                                          float *pieced) {
    float carried = 0, total = 0;
    const pfx_scan_desc sum = {.type = PFX_F32, .initial = &carried};
    PFX_TRY(pfx_scan(device, &sum, in, whole, LONG_COUNT));
    for (size_t first = 0; first < LONG_COUNT; first += REAL_PIECE) {
        const pfx_arrays piece = {.in = in + first, .out = pieced + first, .total = &total};
        PFX_TRY(pfx_scan_arrays(device, &sum, &piece, pfx_min(LONG_COUNT - first, REAL_PIECE)));
        carried = total;
    }
    for (size_t i = 0; i < LONG_COUNT; i++)
        if (whole[i] != pieced[i])
            return pfx_fail(PFX_ERROR_DRIVER, "sum %zu is %.9g, but %.9g in pieces of 4 MiB", i,
                            whole[i], pieced[i]);
    return PFX_SUCCESS;
}

/* The bits of a sum that rounds show where it was cut, which is the same in every language. */
static pfx_status check_cut(pfx_checker *checker, const void *unused) {
    (void)unused;
    float(*arrays)[LONG_COUNT] = malloc(3 * sizeof *arrays);
    if (!arrays)
        return PFX_NO_MEMORY;
    for (uint32_t i = 0; i < LONG_COUNT; i++)
        arrays[0][i] = ldexpf((float)(i * 2654435761U >> 8), -24);
    pfx_status status = compare_with_own_pieces(checker->device, arrays[0], arrays[1], arrays[2]);
    free(arrays);
    return status;
}

void pfx_add_host_call_cases(pfx_case_list *list) {
    pfx_case check = {.run = check_product_from_zero, .scope = PFX_SCOPE_ONE_DEVICE};
    pfx_add_case(list, check, "host/f32-mul/from-zero");
    pfx_add_case(list, (pfx_case){.run = check_cut, .scope = check.scope}, "host/f32-add/cut");
    check.tuning = "host.piece=32";
    pfx_add_case(list, check, "host/f32-mul/from-zero/pieces");
    check.run = check_scaled_product;
    pfx_add_case(list, check, "host/f32-mul/scaled/pieces");
    check.run = check_overlap;
    pfx_add_case(list, check, "host/overlap/pieces");
}
