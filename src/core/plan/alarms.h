/* Guards against drivers that cut loops short. See guard_loops in kernel::entry.
 *
 * A kernel raises its alarm near the end of one binding. That is a buffer of the job's if the
 * kernel has a binding to spare. Otherwise it is a region, which is bound with a tail for the
 * purpose. A job resets its alarms first, and gathers them last. */
#ifndef PFX_CORE_PLAN_ALARMS_H
#define PFX_CORE_PLAN_ALARMS_H

#include "core/plan/support.h"

/* The alarm lies in the middle of the tail, since a store that was clamped lands on its end. */
enum { PFX_ALARM_TAIL_BYTES = 64, PFX_ALARM_FROM_END = PFX_ALARM_TAIL_BYTES / 2 };

/* A browser may hide which software driver it runs on. */
static inline bool pfx_guards_loops(const pfx_target *target) {
    return target->kind == PFX_DEVICE_SOFTWARE;
}

#endif
