#include "fold.h"

#include <stdlib.h>

/* The distinct keys come back over the others. */
static pfx_status reduce(pfx_cli_work *work, const pfx_cli_fold *fold, pfx_cli_array *results) {
    const pfx_monoid_desc *monoid = &fold->monoid;
    pfx_cli_array *keys = &work->side;
    pfx_group_reduce_desc desc = {monoid->type,     monoid->op,
                                  monoid->wgsl,     monoid->in_type,
                                  monoid->out_type, .key = keys->layout.scalars[0].type};
    uint32_t groups = 0;
    PFX_TRY(pfx_cli_make_array(&fold->layout.out, keys->count, results));
    pfx_arrays arrays = {.keys_in = keys->data,
                         .in = work->in.data,
                         .keys_out = keys->data,
                         .out = results->data,
                         .count_out = &groups};
    PFX_TRY(pfx_group_reduce_arrays(work->device, &desc, &arrays, keys->count));
    keys->count = groups;
    return pfx_cli_join(keys, results, &work->out);
}

static pfx_status apply(pfx_cli_work *work, const pfx_cli_fold *fold) {
    if (work->side.count != work->in.count)
        return pfx_fail(PFX_CLI_FAILED, "%s has %zu keys for %zu elements",
                        pfx_cli_given(work->call, "keys"), work->side.count, work->in.count);
    pfx_cli_array results = {0};
    pfx_status status = reduce(work, fold, &results);
    free(results.memory);
    return status;
}

static pfx_status compute(pfx_cli_work *work) {
    const char *path = pfx_cli_given(work->call, "keys");
    if (!path)
        return pfx_fail(PFX_CLI_USAGE, "group needs --keys FILE");
    PFX_TRY(pfx_cli_check_stdin(work->call, "keys"));
    PFX_TRY(pfx_cli_read_column(work->call, "key-column", path, &work->side));
    return pfx_cli_run_fold(work, apply);
}

const pfx_cli_command pfx_cli_group = {
    .name = "group",
    .operand = "IN",
    .summary = "Fold the elements that share each key, in any order of keys",
    .options = {{"keys", "FILE", "a key for each element"},
                {"key-column", "NAME|N", "read this column of FILE, which may be IN's table"},
                PFX_CLI_MONOID_OPTIONS,
                PFX_CLI_OUT_TYPE_OPTION,
                PFX_CLI_INPUT_OPTIONS},
    .compute = compute,
};
