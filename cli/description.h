/* Reads a plan from the words PRIMITIVE OPTION=VALUE... All that it knows of a primitive comes from
 * its declaration. */
#ifndef PFX_CLI_DESCRIPTION_H
#define PFX_CLI_DESCRIPTION_H

#include "file.h"

#include <prefixa/core.h>

/* Release it even after a failure. */
typedef struct pfx_cli_description {
    const pfx_primitive *primitive;
    char *desc;
    pfx_cli_file wgsl;
} pfx_cli_description;

/* `what` names the command or the place that takes the primitive's name. */
pfx_status pfx_cli_begin_description(const char *what, const char *name, pfx_cli_description *plan);

/* Takes OPTION=VALUE. The value of `wgsl` is a path, which must outlive the description. */
pfx_status pfx_cli_describe(pfx_cli_description *plan, const char *assignment);

/* Puts the name of its file before an error in the plan's WGSL. */
pfx_status pfx_cli_blame_wgsl(const pfx_cli_description *plan, pfx_status status);

void pfx_cli_release_description(pfx_cli_description *plan);

pfx_status pfx_cli_read_option(const pfx_option *option, const char *text, uint64_t *number);

#endif
