/* The warning that match and clip give for an unbalanced stream. */
#ifndef PFX_CLI_UNMATCHED_H
#define PFX_CLI_UNMATCHED_H

#include "command.h"
#include "progress.h"

static inline void pfx_cli_warn_of_unmatched(pfx_unmatched unmatched, const char *opens,
                                             const char *closes) {
    pfx_cli_end_progress();
    if (unmatched.opens || unmatched.closes)
        fprintf(stderr, "prefixa: warning: unmatched %s: %u, unmatched %s: %u\n", opens,
                unmatched.opens, closes, unmatched.closes);
}

#endif
