/* The options --baked and --log-plans, which every command has. */
#ifndef PFX_CLI_BAKED_H
#define PFX_CLI_BAKED_H

#include "command.h"

/* Puts what they ask for into `call->open`. A process has one call at a time. */
pfx_status pfx_cli_begin_baked(pfx_cli_call *call);

/* Call it even if that failed. Gives the first failure. */
pfx_status pfx_cli_end_baked(const pfx_cli_call *call, pfx_status outcome);

#endif
