#include "check/check.h"

#include "check/filter.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define X(family) void family(pfx_case_list *list);
#include "families.inc"
#undef X

static void (*const families[])(pfx_case_list *list) = {
#define X(family) family,
#include "families.inc"
#undef X
};

/* ---- The list ---- */

pfx_status pfx_list_cases(pfx_case_list *list) {
    for (size_t i = 0; i < PFX_COUNT(families); i++)
        families[i](list);
    return list->arena.failed ? PFX_NO_MEMORY : PFX_SUCCESS;
}

static void *enlarged(pfx_arena *arena, const void *old, size_t old_bytes, size_t bytes) {
    void *copy = pfx_arena_alloc(arena, bytes);
    return copy && old ? memcpy(copy, old, old_bytes) : copy;
}

void pfx_add_case(pfx_case_list *list, pfx_case check, const char *name, ...) {
    va_list arguments;
    va_start(arguments, name);
    (void)vsnprintf(check.name, sizeof check.name, name, arguments);
    va_end(arguments);
    if (list->arena.failed || !pfx_filter_selects(list->filter, check.name))
        return;
    if (check.scope == PFX_SCOPE_STRESS && !(list->filter && strstr(list->filter, "stress")))
        return;

    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        list->cases = enlarged(&list->arena, list->cases, list->count * sizeof check,
                               list->capacity * sizeof check);
    }
    check.spec = enlarged(&list->arena, check.spec, check.spec_bytes, check.spec_bytes);
    if (!list->arena.failed)
        list->cases[list->count++] = check;
}

/* ---- Running ---- */

struct pfx_held_plan {
    pfx_plan *plan;
    struct pfx_held_plan *next;
};

static bool is_hardware(const pfx_device *device) {
    return pfx_device_report(device)->kind != PFX_DEVICE_SOFTWARE;
}

const char *pfx_case_obstacle(const pfx_case *check, const pfx_device *device) {
    if (check->features & ~pfx_device_report(device)->granted.features)
        return "the device lacks a feature that it needs";
    if (check->scope == PFX_SCOPE_HARDWARE && !is_hardware(device))
        return "it is too long for a software device";
    return NULL;
}

void pfx_release_checker(pfx_checker *checker) {
    for (struct pfx_held_plan *held = checker->plans; held; held = held->next)
        pfx_destroy_plan(held->plan);
    pfx_arena_release(&checker->arena);
}

pfx_status pfx_run_case(const pfx_case *check, pfx_device *device) {
    PFX_TRY(pfx_set_tuning(device, check->tuning));
    pfx_checker checker = {.device = device, .on_hardware = is_hardware(device)};
    pfx_status status = check->run(&checker, check->spec);
    pfx_release_checker(&checker);
    return status;
}

pfx_status pfx_check_plan(pfx_checker *checker, const pfx_primitive *primitive, const void *desc,
                          pfx_plan **plan) {
    struct pfx_held_plan *held = pfx_arena_alloc(&checker->arena, sizeof *held);
    if (!held)
        return PFX_NO_MEMORY;
    PFX_TRY(pfx_plan_primitive(checker->device, primitive, desc, plan));
    *held = (struct pfx_held_plan){*plan, checker->plans};
    checker->plans = held;
    return PFX_SUCCESS;
}

/* Whether `text` starts with `words`, where it may spell out_type as JavaScript does, outType. */
static bool starts_with(const char *text, const char *words) {
    for (; *words; text++, words++) {
        if (*words == '_' && words[1] >= 'a' && *text == words[1] - 'a' + 'A')
            words++;
        else if (*text != *words)
            return false;
    }
    return true;
}

pfx_status pfx_check_refusal(pfx_checker *checker, const pfx_primitive *primitive, const void *desc,
                             const char *words) {
    pfx_plan *plan;
    pfx_status got = pfx_check_plan(checker, primitive, desc, &plan);
    if (got.code == PFX_OK)
        return pfx_fail(PFX_ERROR_DRIVER, "expected a refusal that says \"%s\"", words);
    for (const char *at = got.message; *at; at++)
        if (starts_with(at, words))
            return PFX_SUCCESS;
    return got;
}

pfx_status pfx_during(pfx_status status, const char *format, ...) {
    if (status.code == PFX_OK)
        return status;
    char place[128];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return pfx_fail(status.code, "%s: %s", place, status.message);
}
