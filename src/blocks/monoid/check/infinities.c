/* The extreme of infinities, or of NaNs, is just that, in the primitives that specials.c misses. */
#include "check/check.h"
#include "check/references/reference.h"

enum { COUNT = 2501 };

typedef enum primitive { SEGMENTED_REDUCE, SEGMENTED_SCAN, SCAN_DOWN, FOLD_UP } primitive;

typedef struct extreme_spec {
    primitive which;
    pfx_op op;
} extreme_spec;

/* All the elements are one segment, or each opens inside the one before. */
static pfx_status take_extremes(pfx_device *device, extreme_spec spec, const uint32_t *in,
                                const uint32_t *opens, uint32_t *out) {
    pfx_segmented_desc rows = {PFX_F32, spec.op, .by = PFX_BY_ROWS, .row_length = COUNT};
    pfx_arrays arrays = {.in = in, .out = out};
    if (spec.which == SEGMENTED_REDUCE)
        return pfx_segmented_reduce_arrays(device, &rows, &arrays, COUNT);
    if (spec.which == SEGMENTED_SCAN)
        return pfx_segmented_scan_arrays(device, &rows, &arrays, COUNT);
    if (spec.which == SCAN_DOWN)
        return pfx_scan_down(device, &(pfx_scan_down_desc){.type = PFX_F32, .op = spec.op}, opens,
                             in, out, COUNT);
    return pfx_fold_up(device, &(pfx_fold_up_desc){.type = PFX_F32, .op = spec.op}, opens, in, out,
                       COUNT);
}

static pfx_status check_infinities(pfx_checker *checker, const void *extreme) {
    static const uint32_t values[] = {0x7f800000, 0xff800000, 0x7fc00123};
    extreme_spec spec = *(const extreme_spec *)extreme;
    pfx_footprint shape = pfx_builtin_reference(PFX_F32, spec.op).out;
    size_t words = shape.bytes / 4;
    uint32_t in[COUNT], opens[COUNT], expected[2 * COUNT];
    for (size_t v = 0; v < PFX_COUNT(values); v++) {
        uint32_t out[2 * COUNT] = {0};
        for (size_t i = 0; i < COUNT; i++) {
            in[i] = expected[words * i] = values[v];
            opens[i] = PFX_OPEN;
            if (words == 2) /* The first of a tie wins, and only a subtree starts later than 0. */
                expected[2 * i + 1] = spec.which == FOLD_UP ? i : 0;
        }
        PFX_TRY(take_extremes(checker->device, spec, in, opens, out));
        PFX_TRY(
            pfx_compare("out", shape, out, expected, spec.which == SEGMENTED_REDUCE ? 1 : COUNT));
    }
    return PFX_SUCCESS;
}

void pfx_add_infinity_cases(pfx_case_list *list) {
    static const char *const names[] = {"segments/reduce/rows", "segments/scan/rows", "scan-down",
                                        "fold-up"};
    static const pfx_op ops[] = {PFX_MIN, PFX_MAX, PFX_ARGMIN, PFX_ARGMAX};
    for (primitive which = SEGMENTED_REDUCE; which <= FOLD_UP; which++)
        for (size_t i = 0; i < PFX_COUNT(ops); i++)
            pfx_add_case(list,
                         (pfx_case){.run = check_infinities,
                                    .scope = PFX_SCOPE_ONE_DEVICE,
                                    .spec = &(extreme_spec){which, ops[i]},
                                    .spec_bytes = sizeof(extreme_spec)},
                         "%s/f32-%s/infinities", names[which], pfx_op_name(ops[i]));
}
