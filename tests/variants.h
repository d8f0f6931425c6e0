/* The kernels of every primitive's variants. A variant is one value of each flag, enumeration and
 * number in a primitive's descriptor. */
#ifndef PFX_TESTS_VARIANTS_H
#define PFX_TESTS_VARIANTS_H

#include "check/cases/pattern.h"
#include "imagined_devices.h"
#include "watched_device.h"

/* Every combination is tried where there are at most so many. Otherwise only a few fields differ
 * from their defaults at once. */
enum { MOST_COMBINATIONS = 500, FEW_CHANGES = 2, CAPACITY = 1 << 20 };

/* `variant` names the fields that differ from their defaults. */
typedef void kernel_visitor(void *context, const pfx_kernel *kernel, const char *variant);

typedef struct sweep {
    pfx_target target;
    kernel_visitor *visit; /* Sees each text once for a primitive. */
    void *context;
    bool is_brief; /* Only one field differs at a time. */

    /* The sweep's own. */
    const pfx_primitive *primitive;
    char *desc;
    size_t planned, kernels;
    pfx_arena arena;
    struct visited {
        const char *wgsl;
        struct visited *next;
    } * visited;
} sweep;

static inline void visit_once(sweep *s, const pfx_kernel *kernel, const char *variant) {
    for (const struct visited *seen = s->visited; seen; seen = seen->next)
        if (strcmp(seen->wgsl, kernel->wgsl) == 0)
            return;
    s->visit(s->context, kernel, variant);
    struct visited *entry = pfx_arena_alloc(&s->arena, sizeof *entry);
    assert_non_null(entry);
    *entry = (struct visited){pfx_format(&s->arena, "%s", kernel->wgsl), s->visited};
    s->visited = entry;
    s->kernels++;
}

static inline void visit_variant(sweep *s, const char *variant) {
    pfx_recipe *recipe = NULL;
    pfx_status status = make_recipe(&s->target, s->primitive, s->desc, &recipe);
    if (status.code == PFX_ERROR_ARGUMENT || status.code == PFX_ERROR_UNSUPPORTED)
        return; /* Such as XOR of floats. */
    assert_ok(status);
    for (uint32_t i = 0; i < recipe->kernel_count; i++)
        visit_once(s, recipe->kernels[i], variant);
    pfx_free_recipe(recipe);
    s->planned++;
}

/* Gives a field its value number `choice`, where 0 is the default. False past the last. */
static inline bool choose(char *desc, const pfx_option *field, uint32_t choice) {
    char *member = desc + field->offset;
    switch (field->kind) {
    case PFX_OPTION_BOOL:
        memcpy(member, &(bool){choice}, sizeof(bool));
        return choice < 2;
    case PFX_OPTION_U32: /* 12 will do for a size in bytes, a stride or a bit. */
        memcpy(member, &(uint32_t){field->names ? choice : 12 * choice}, sizeof(uint32_t));
        return field->names ? field->names(choice) != NULL : choice < 2;
    case PFX_OPTION_F64: /* The end of a range. */
        memcpy(member, &(double){choice}, sizeof(double));
        return choice < 2;
    case PFX_OPTION_U64: /* A capacity. */
        memcpy(member, &(uint64_t){CAPACITY}, sizeof(uint64_t));
        return choice < 1;
    default:
        return choice < 1;
    }
}

/* Tries the values of `field` and of those after it. */
static inline void vary(sweep *s, const pfx_option *field, unsigned changes, const char *variant) {
    if (!field->name) {
        visit_variant(s, variant);
        return;
    }
    assert_true(choose(s->desc, field, 0));
    vary(s, field + 1, changes, variant);
    for (uint32_t choice = 1; changes > 0 && choose(s->desc, field, choice); choice++) {
        const char *value = field->names ? field->names(choice) : "set";
        vary(s, field + 1, changes - 1,
             pfx_format(&s->arena, "%s %s=%s", variant, field->name, value));
    }
}

static inline unsigned most_changes(const sweep *s) {
    if (s->is_brief)
        return 1;
    uint64_t combinations = 1;
    unsigned fields = 0;
    for (const pfx_option *field = s->primitive->options; field->name; field++, fields++) {
        uint32_t choices = 0;
        while (choose(s->desc, field, choices))
            choices++;
        if ((combinations *= choices) > MOST_COMBINATIONS)
            return FEW_CHANGES;
    }
    return fields;
}

/* A pattern's descriptor is valid, even where the defaults are not. */
static inline void visit_patterns(sweep *s) {
    for (const pfx_pattern *pattern = NULL; (pattern = pfx_next_pattern(pattern));) {
        if (pattern->primitive != s->primitive)
            continue;
        size_t before = s->planned;
        pfx_describe_pattern(pattern, CAPACITY, s->desc);
        visit_variant(s, pattern->name);
        assert_int_equal(s->planned, before + 1);
    }
}

/* `only` is the name of a primitive, or NULL for all. */
static inline void sweep_variants(sweep wanted, const char *only) {
    size_t swept = 0;
    for (size_t i = 0; pfx_primitive_at(i); i++) {
        sweep s = wanted;
        s.primitive = pfx_primitive_at(i);
        if (only && strcmp(only, s.primitive->name) != 0)
            continue;
        s.desc = pfx_arena_alloc(&s.arena, s.primitive->desc_size);
        assert_non_null(s.desc);
        vary(&s, s.primitive->options, most_changes(&s), s.primitive->name);
        visit_patterns(&s);
        print_message("%s: %zu variants, %zu kernels\n", s.primitive->name, s.planned, s.kernels);
        assert_int_not_equal(s.kernels, 0);
        pfx_arena_release(&s.arena);
        swept++;
    }
    assert_int_not_equal(swept, 0);
}

#endif
