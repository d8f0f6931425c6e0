/* A form is a composed kernel, with what binding needs to know of it. */
#ifndef PFX_CORE_PLAN_FORM_H
#define PFX_CORE_PLAN_FORM_H

#include "core/plan/builder.h"

enum { PFX_NO_ARG = PFX_MAX_ARGS };

typedef struct pfx_view {
    const char *name;
    pfx_view_kind kind; /* PFX_VIEW_ARRAY only if it is wide. */
    uint32_t binding;
    uint32_t arg; /* Where its start or its split goes, or PFX_NO_ARG. */
} pfx_view;

/* The args that binding sets. The count is always the first. */
typedef enum pfx_bound_arg {
    PFX_ARG_SECOND_EXTENT,
    PFX_ARG_FIRST_INDEX,
    PFX_ARG_CARRIES,
    PFX_ARG_LEADS, /* Two bits for each view: the byte of its first word at which it starts. */
    PFX_BOUND_ARGS
} pfx_bound_arg;

typedef struct pfx_form {
    pfx_kernel kernel;
    bool is_foreign; /* It has no args, control or count. */
    uint32_t view_count;
    pfx_view views[PFX_MAX_VIEWS + 1];
    const pfx_view *alarm;    /* Where it reports loops that were cut, if it does. */
    uint32_t control_binding; /* Without immediates, `args` and the count's bytes follow it. */

    /* The args come first, and then other names that its files mention. */
    uint32_t arg_count, name_count;
    const char **names;
    uint32_t steps_args; /* A bit for each that a step must set. */
    uint32_t bound_args[PFX_BOUND_ARGS];
} pfx_form;

/* A pfx_maker. Its context is a pfx_builder. */
pfx_status pfx_compose_form(pfx_arena *arena, const void *builder, uint64_t id, void *form);

/* Adds the kernel to the recipe, and gives its first step. */
pfx_step pfx_use_form(pfx_planner *planner, const pfx_request *request, const pfx_place *places,
                      uint32_t place_count);

#endif
