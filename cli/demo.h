/* The parts of `prefixa demo`. Each checks what it prints against sequential C. */
#ifndef PFX_CLI_DEMO_H
#define PFX_CLI_DEMO_H

#include "command.h"

typedef struct pfx_cli_shader {
    const char *path, *name, *wgsl;
} pfx_cli_shader;

/* The files of examples/demo, which the build embeds, up to one with a NULL path. */
extern const pfx_cli_shader pfx_cli_examples[];

/* The text of one of them. */
const char *pfx_cli_example(const char *name);

pfx_status pfx_cli_demo_sums(pfx_device *device, FILE *out);
pfx_status pfx_cli_demo_factorials(pfx_device *device, FILE *out);

#endif
