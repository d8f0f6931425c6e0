#include "axis.h"
#include "work.h"

static pfx_status read_keys(pfx_cli_work *work) {
    const char *path = pfx_cli_given(work->call, "order");
    if (!path)
        return pfx_cli_read_input(work->call, NULL, &work->in);
    pfx_layout layout;
    PFX_TRY(pfx_cli_check_stdin(work->call, "order"));
    PFX_TRY(pfx_cli_load(path, PFX_MAX_WGSL_BYTES, &work->file));
    PFX_TRY(pfx_cli_expect_text(&work->file));
    PFX_TRY(pfx_cli_name_wgsl(work, pfx_layout_less(work->file.data, &layout)));
    return pfx_cli_read_input(work->call, &layout, &work->in);
}

static pfx_status compute(pfx_cli_work *work) {
    pfx_cli_array *keys = &work->in, *indices = &work->out;
    bool wants_indices = pfx_cli_given(work->call, "indices") != NULL;
    pfx_cli_axis axis;
    pfx_arrays arrays = {0};
    PFX_TRY(pfx_cli_check_stdin(work->call, "segments"));
    PFX_TRY(read_keys(work));
    PFX_TRY(pfx_cli_find_axis(work->call, keys, &axis));
    PFX_TRY(pfx_cli_read_segments(work, &arrays.offsets, &arrays.segment_count));
    if (wants_indices)
        PFX_TRY(pfx_cli_make_scalars(PFX_U32, keys->count, indices));
    indices->shape = keys->shape;

    pfx_sort_desc desc = {.key = work->file.data ? PFX_DEFAULT_TYPE : keys->layout.scalars[0].type,
                          .wgsl = work->file.data,
                          .values = wants_indices ? PFX_INDICES : PFX_NO_VALUES,
                          .descending = pfx_cli_given(work->call, "descending") != NULL,
                          .discard_keys = wants_indices,
                          PFX_CLI_ALONG(axis),
                          .by_offsets = arrays.offsets != NULL,
                          .in_place = true};
    arrays.in = keys->data;
    arrays.out = wants_indices ? NULL : keys->data;
    arrays.values_out = indices->data;
    PFX_TRY(pfx_cli_open_device(work));
    PFX_TRY(pfx_cli_name_wgsl(work, pfx_sort_arrays(work->device, &desc, &arrays, keys->count)));
    return pfx_cli_write_array(work->call, wants_indices ? indices : keys);
}

const pfx_cli_command pfx_cli_sort = {
    .name = "sort",
    .operand = "IN",
    .summary = "Sort numbers, keeping equal ones in their order",
    .options = {{"descending", NULL, "put the largest first"},
                {"indices", NULL, "print each number's index in IN, from 0, in its place"},
                {"order", "FILE.wgsl", "sort elements by your own fn less(a: T, b: T) -> bool"},
                {"segments", "FILE", "sort each segment alone; FILE has their CSR offsets"},
                PFX_CLI_AXIS_OPTION,
                PFX_CLI_INPUT_OPTIONS},
    .compute = compute,
};
