/* What gather and scatter share. An element moves as equal units of 1, 2, 4 or 16 bytes, which
 * neighbouring threads take, so that a wide one is as well coalesced as an array. */
#ifndef PFX_BLOCKS_INDEXED_INDEXED_H
#define PFX_BLOCKS_INDEXED_INDEXED_H

#include "core/plan/builder.h"
#include "core/plan/declare.h"

enum { PFX_TABLE_EXTENT = 1 };

/* The second extent is the table's length. */
#define PFX_INDEXED_EXTENTS(table)                                                                 \
    {                                                                                              \
        PFX_COUNT_EXTENT,                                                                          \
            {"entries", "table_capacity", .measured_by = PFX_ROLE_##table,                         \
             .read_from = PFX_ROLE_SECOND_COUNT_IN,                                                \
             .host_length = offsetof(pfx_arrays, table_count)},                                    \
            {0},                                                                                   \
    }
#define PFX_TABLE(role) PFX_ARRAY_ALONG(role, 1 << PFX_TABLE_EXTENT)

#define PFX_INDEXED_OPTIONS(X)                                                                     \
    X(type, .names = pfx_name_type)                                                                \
    X(element_bytes) X(table_capacity, .is_for_plans = true) PFX_PLAN_OPTIONS(X)

typedef struct pfx_indexed {
    uint32_t unit_bytes, units; /* Of an element. */
    uint32_t threads, loads;    /* A workgroup has as many units in flight, and a whole element. */
} pfx_indexed;

/* Checks the planner's options, and sizes `in` and `out`. */
pfx_status pfx_plan_indexed(pfx_planner *planner, pfx_indexed *indexed);

/* For indexed::indices and indexed::units. The view `input` is for the second. */
void pfx_add_indexed(pfx_builder *kernel, const pfx_indexed *indexed);

/* Adds a step for each pass of indexed::passes: up to `most`, over a table that has `entry_bytes`
 * for each element. */
void pfx_add_passes(pfx_planner *planner, pfx_step step, uint32_t per_group, uint32_t entry_bytes,
                    uint32_t most);

/* The view that indexed::units takes. */
pfx_view_kind pfx_unit_view(const pfx_indexed *indexed, pfx_access access);

#endif
