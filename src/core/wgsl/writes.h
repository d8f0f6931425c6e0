/* Kernels may call the caller's functions again, in another workgroup and at any time. Only those
 * that are called once for each result can safely have to do with a buffer that is written. */
#ifndef PFX_CORE_WGSL_WRITES_H
#define PFX_CORE_WGSL_WRITES_H

#include "core/wgsl/user.h"

/* Fails if `function`, or any that it calls, names a buffer that some part of the code writes. */
pfx_status pfx_check_no_writes(const pfx_user_code *code, const pfx_item *function);

#endif
