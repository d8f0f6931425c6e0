/* Prefixa: GPU parallel primitives over any monoid. This brings in the whole API, and needs no
 * GPU headers. To work on a device of your own, add prefixa/vulkan.h or prefixa/webgpu.h.
 *
 * Work has three lifetimes. A plan compiles kernels. A job attaches buffers to a plan. A job is
 * then run or recorded any number of times. For host arrays, one call does all three.
 *
 * Threads: devices share nothing. Calls on one device, or on its plans, jobs and buffers, must not
 * overlap, so lock around them. Recording is the exception: any number of threads may do it at
 * once.
 *
 * The zero value of every descriptor field is its default. */
#ifndef PREFIXA_PREFIXA_H
#define PREFIXA_PREFIXA_H

/* What every program uses. */
#include <prefixa/buffer.h>
#include <prefixa/device.h>
#include <prefixa/job.h>
#include <prefixa/monoid.h>
#include <prefixa/status.h>
#include <prefixa/version.h>

/* The primitives. */
#include <prefixa/expand.h>    /* From counts to each output's owner. */
#include <prefixa/gather.h>    /* Gather and scatter. */
#include <prefixa/group.h>     /* Group by key, and reduce each group. */
#include <prefixa/histogram.h> /* Counts in bins. */
#include <prefixa/map.h>       /* Each element by itself. */
#include <prefixa/merge.h>     /* Two sorted arrays into one. */
#include <prefixa/scan.h>      /* Reduce and scan. */
#include <prefixa/search.h>    /* Lower and upper bounds in a sorted array. */
#include <prefixa/segments.h>  /* Reduce and scan within each segment. */
#include <prefixa/select.h>    /* Select, partition and unique. */
#include <prefixa/sort.h>      /* Keys, alone or with values. */
#include <prefixa/top_k.h>     /* The best k keys, and the k-th. */
#include <prefixa/trees.h>     /* Match, scan down, clip and fold up. */

/* For your own kernels. */
#include <prefixa/collectives.h>

#endif
