/* Judging a kernel that calls the collectives of pfx_matrix_reference. */
#ifndef PFX_BLOCKS_COLLECTIVES_CHECK_COLLECTIVES_H
#define PFX_BLOCKS_COLLECTIVES_CHECK_COLLECTIVES_H

#include "check/check.h"

/* The plan's kernel reads a matrix for each invocation, and writes what the collectives gave it.
 * See `Report` in collectives.c. */
pfx_status pfx_try_collectives(pfx_checker *checker, pfx_plan *plan, uint32_t threads);

#endif
