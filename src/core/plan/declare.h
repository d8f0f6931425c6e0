/* How a primitive declares itself. The build finds each PFX_PRIMITIVE, and makes the list of
 * primitives and the public pfx_plan_NAME and pfx_NAME_arrays from them.
 *
 *     #define OPTIONS(X) PFX_MONOID_OPTIONS(X) X(exclusive) PFX_PLAN_OPTIONS(X)
 *     PFX_PRIMITIVE(scan, pfx_scan_desc, OPTIONS, .extents = ..., .ports = ..., .plan = ...);
 *
 * Each X names a member of the descriptor, and may go on to set more of its pfx_option. */
#ifndef PFX_CORE_PLAN_DECLARE_H
#define PFX_CORE_PLAN_DECLARE_H

#include "core/plan/planner.h"

#define PFX_OPTION_OF(type, member, ...)                                                           \
    {.name = #member,                                                                              \
     .offset = offsetof(type, member),                                                             \
     .kind = _Generic(((type *)0)->member, bool: PFX_OPTION_BOOL, uint64_t: PFX_OPTION_U64,        \
                      const char *: PFX_OPTION_TEXT, const void *: PFX_OPTION_VALUE,               \
                      double: PFX_OPTION_F64, default: PFX_OPTION_U32),                                  \
     __VA_ARGS__},
#define PFX_DECLARED_OPTION(...) PFX_OPTION_OF(pfx_declared_desc, __VA_ARGS__, )
#define PFX_ONE_ZERO(...) 0,

/* The list of zeros fails to compile unless OPTIONS has as many members as the descriptor. */
#define PFX_DECLARATION(name, desc, OPTIONS, ...)                                                  \
    typedef desc pfx_declared_desc;                                                                \
    static const pfx_option declared_options[] = {OPTIONS(PFX_DECLARED_OPTION){0}};                \
    PFX_DECLARED_NAME(name) = {#name, sizeof((desc){OPTIONS(PFX_ONE_ZERO)}), declared_options,     \
                               __VA_ARGS__}
#define PFX_DECLARED_NAME(name) const pfx_primitive pfx_##name##_declaration
#define PFX_PRIMITIVE PFX_DECLARATION

/* ---- Options that many have ---- */

const char *pfx_name_type(uint32_t type);

#define PFX_PLAN_OPTIONS(X)                                                                        \
    X(capacity, .is_for_plans = true)                                                              \
    X(any_offset, .is_for_plans = true) X(shared_buffer, .is_for_plans = true)
#define PFX_IN_PLACE_OPTION(X) X(in_place, .is_for_plans = true)
#define PFX_INITIAL_OPTION(X) X(initial, .role = PFX_ROLE_INITIAL)

/* ---- Extents and ports ---- */

#define PFX_COUNT_EXTENT                                                                           \
    { "elements", "capacity", .read_from = PFX_ROLE_COUNT_IN }

/* For a primitive that has no other. */
extern const pfx_extent pfx_only_count[];

/* Each starts a pfx_port. An array follows the count unless it is declared ALONG other extents. */
#define PFX_ARRAY_ALONG(name, mask) PFX_ROLE_##name, PFX_PORT_ARRAY, .extents = (mask)
#define PFX_ARRAY_IN(name) PFX_ARRAY_ALONG(name, 1)
#define PFX_ARRAY_OUT(name) PFX_ARRAY_ALONG(name, 1), .written = true
#define PFX_VALUE_IN(name) PFX_ROLE_##name, PFX_PORT_VALUE
#define PFX_VALUE_OUT(name) PFX_ROLE_##name, PFX_PORT_VALUE, .written = true

#define PFX_WHEN(option, value) .when = {#option, 1U << (value)}
#define PFX_UNLESS(option, value) .when = {#option, ~(1U << (value))}

#endif
