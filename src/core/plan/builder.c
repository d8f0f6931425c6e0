#include "core/plan/builder.h"

#include "core/plan/alarms.h"
#include "core/plan/form.h"

enum { MAX_PARAMS_BYTES = 1 << 14 }; /* The least that a uniform binding may hold. */

static bool has_room(pfx_builder *builder, uint32_t count, uint32_t most, const char *what) {
    if (count == most)
        pfx_note(builder->planner, pfx_fail(PFX_ERROR_LIMIT, "the kernel '%s' has too many %s",
                                            builder->key.label, what));
    return count < most;
}

void pfx_begin_kernel(pfx_builder *builder, pfx_planner *planner, const char *file,
                      const char *label, uint32_t threads) {
    memset(builder, 0, offsetof(pfx_builder, constants));
    builder->planner = planner;
    builder->key.file = file;
    builder->key.label = label;
    builder->key.threads = threads;
    builder->key.any_offset = planner->usage.any_offset;
}

static void define(pfx_builder *builder, pfx_definition constant) {
    if (has_room(builder, builder->constant_count, PFX_MAX_CONSTANTS, "constants"))
        builder->constants[builder->constant_count++] = constant;
}

void pfx_define(pfx_builder *builder, const char *name, uint32_t value) {
    define(builder, (pfx_definition){.name = name, .value = value});
}

void pfx_define_flag(pfx_builder *builder, const char *name, bool value) {
    define(builder, (pfx_definition){.name = name, .value = value, .is_flag = true});
}

static void add_binding(pfx_builder *builder, const char *name, pfx_view_kind kind,
                        pfx_binding_kind binding, pfx_place place) {
    if (!has_room(builder, builder->view_count, PFX_MAX_VIEWS, "views"))
        return;
    builder->places[builder->view_count] = place;
    builder->key.views[builder->view_count++] =
        (pfx_definition){.name = name, .value = binding, .view_kind = kind};
}

static bool must_be_writable(const pfx_planner *planner, pfx_place place) {
    if (planner->target->dialect == PFX_DIALECT_GLSL)
        return place.home == PFX_ROLE_SCRATCH && pfx_guards_loops(planner->target);
    return place.home == PFX_ROLE_SCRATCH ||
           (planner->usage.shared_buffer &&
            pfx_port_at(planner->program, place.home)->kind == PFX_PORT_ARRAY);
}

void pfx_add_view(pfx_builder *builder, const char *name, pfx_view_kind kind, pfx_access access,
                  pfx_place place) {
    const pfx_planner *planner = builder->planner;
    pfx_place wired = pfx_follow_wiring(planner, place);
    if (place.home < PFX_ROLE_END && planner->ports[place.home].is_idle) {
        add_binding(builder, name, PFX_VIEW_ABSENT, PFX_BINDING_READ, (pfx_place){0});
        return;
    }
    if (kind == PFX_VIEW_ARRAY && planner->usage.any_offset)
        kind = access == PFX_WRITE && place.home < PFX_ROLE_END && planner->ports[place.home].bytes
                   ? pfx_element_view(planner->ports[place.home].bytes)
                   : PFX_VIEW_WORDS;
    /* Steps may attach the caller's arrays to a view of words, but never to one of atomics. */
    uint32_t spare = builder->key.spare_view;
    if (wired.home == PFX_ROLE_SCRATCH && kind != PFX_VIEW_ARRAY &&
        !(spare && builder->key.views[spare - 1].view_kind == PFX_VIEW_ATOMICS))
        builder->key.spare_view = builder->view_count + 1;
    bool is_writable = access == PFX_WRITE || must_be_writable(planner, wired);
    add_binding(builder, name, kind, is_writable ? PFX_BINDING_WRITE : PFX_BINDING_READ, place);
}

void pfx_add_user_code(pfx_builder *builder, const pfx_user_code *code) {
    uint32_t index = builder->codes[0] != NULL;
    builder->codes[index] = code;
    builder->key.code_ids[index] = code->id;
    for (uint32_t i = 0; i < PFX_USER_RESOURCES; i++) {
        const pfx_resource *resource = &code->resources[i];
        pfx_role role = PFX_ROLE_PARAMS + i;
        pfx_binding_kind storage = resource->written ? PFX_BINDING_WRITE : PFX_BINDING_READ;
        if (resource->declaration)
            add_binding(builder, pfx_role_name(role), PFX_VIEW_DECLARED,
                        role == PFX_ROLE_PARAMS ? PFX_BINDING_UNIFORM : storage,
                        (pfx_place){.home = role});
    }
}

void pfx_add_user_ports(pfx_planner *planner, const pfx_user_code *code) {
    for (uint32_t i = 0; i < PFX_USER_RESOURCES; i++) {
        const pfx_resource *resource = &code->resources[i];
        if (resource->declaration)
            pfx_add_port(planner,
                         (pfx_port){PFX_ROLE_PARAMS + i, PFX_PORT_TABLE,
                                    .written = resource->written, .bytes = resource->min_bytes});
    }
    if (code->resources[0].min_bytes > MAX_PARAMS_BYTES)
        pfx_note(planner, pfx_fail_at(code->resources[0].name,
                                      "parameters may have at most %d bytes; use var<storage>",
                                      MAX_PARAMS_BYTES));
}

void pfx_read_own_count(pfx_builder *builder, bool is_alone) {
    pfx_planner *planner = builder->planner;
    if (planner->target->dialect != PFX_DIALECT_GLSL || pfx_has_port(planner, PFX_ROLE_EXTRA_0))
        return;
    bool does = is_alone && pfx_count_in_steps(planner);
    builder->key.reads_count = true;
    pfx_define(builder, "COUNT_CLAMPED", PFX_STATUS_COUNT_CLAMPED);
    pfx_add_view(builder, "count_in", PFX_VIEW_WORDS, PFX_READ,
                 does ? PFX_AT(COUNT_IN) : PFX_AT(NONE));
    pfx_add_view(builder, "status", PFX_VIEW_WORDS, PFX_WRITE,
                 does ? PFX_AT(STATUS) : PFX_AT(NONE));
}

static uint32_t add_kernel(pfx_planner *planner, const pfx_kernel *kernel) {
    pfx_recipe *recipe = &planner->program->recipe;
    uint32_t index = 0;
    while (index < recipe->kernel_count && recipe->kernels[index] != kernel)
        index++;
    if (index == PFX_MAX_KERNELS)
        pfx_note(planner, pfx_fail(PFX_ERROR_LIMIT, "the plan has too many kernels"));
    else if (index == recipe->kernel_count)
        recipe->kernels[recipe->kernel_count++] = kernel;
    return index;
}

pfx_step pfx_use_form(pfx_planner *planner, const pfx_request *request, const pfx_place *places,
                      uint32_t place_count) {
    pfx_step step = {.condition = PFX_ALWAYS};
    const void *form = NULL;
    if (planner->status->code == PFX_OK)
        pfx_note(planner, pfx_remember(planner, request, &form));
    if (!form)
        return step;
    step.form = form;
    step.kernel = add_kernel(planner, &step.form->kernel);
    step.unset_args = step.form->steps_args;
    memcpy(step.places, places, place_count * sizeof *places);
    return step;
}

pfx_step pfx_end_kernel(pfx_builder *builder) {
    size_t unused = (PFX_MAX_VIEWS - builder->view_count) * sizeof(pfx_definition);
    pfx_request request = {
        pfx_compose_form, builder, sizeof(pfx_form),
        .keys = {{&builder->key, sizeof builder->key - unused},
                 {builder->constants, builder->constant_count * sizeof(pfx_definition)}}};
    return pfx_use_form(builder->planner, &request, builder->places, builder->view_count);
}
