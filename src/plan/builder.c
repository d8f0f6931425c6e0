/* Composes one kernel from parts, constants and views. */
#include "plan/planner.h"
#include "shader/parts.h"
#include "shader/rewrite.h"

static bool has_immediates(const pfx_builder *builder) {
    return builder->planner->target->granted.features & PFX_FEATURE_IMMEDIATES;
}

static void overflow(pfx_builder *builder, const char *what) {
    pfx_note(builder->planner,
             pfx_fail(PFX_ERROR_LIMIT, "the kernel '%s' needs too many %s; declare fewer buffers",
                      builder->kernel->label, what));
}

uint32_t pfx_storage_bindings(const pfx_kernel *kernel) {
    uint32_t storage = 0;
    for (uint32_t i = 0; i < kernel->binding_count; i++)
        storage += kernel->bindings[i] <= PFX_BINDING_WRITE;
    return storage;
}

/* Prints the attributes, which the caller follows with a declaration. */
static uint32_t add_binding(pfx_builder *builder, pfx_binding_kind kind) {
    pfx_kernel *kernel = builder->kernel;
    uint32_t storage = pfx_storage_bindings(kernel) + (kind <= PFX_BINDING_WRITE);
    if (storage > PFX_MAX_STORAGE_BINDINGS || kernel->binding_count == PFX_MAX_BINDINGS) {
        overflow(builder, "bindings");
        return 0;
    }
    pfx_text_printf(&builder->text, "@group(0) @binding(%u) ", kernel->binding_count);
    kernel->bindings[kernel->binding_count] = kind;
    return kernel->binding_count++;
}

pfx_builder *pfx_begin_kernel(pfx_planner *planner, const char *label, uint32_t threads) {
    pfx_recipe *recipe = planner->recipe;
    uint32_t index = recipe->kernel_count;
    if (index < PFX_MAX_KERNELS)
        recipe->kernel_count++;
    else
        pfx_note(planner, pfx_fail(PFX_ERROR_LIMIT, "the plan has too many kernels"));
    pfx_builder *builder = &planner->program->builders[index];
    *builder = (pfx_builder){.planner = planner,
                             .index = index,
                             .kernel = &recipe->kernels[recipe->kernel_count - 1],
                             .directives = {.arena = planner->arena},
                             .text = {.arena = planner->arena}};
    *builder->kernel = (pfx_kernel){.label = label, .threads = threads};
    pfx_define(builder, "THREADS", threads);
    pfx_add_arg(builder, "count");
    return builder;
}

void pfx_define(pfx_builder *builder, const char *name, uint32_t value) {
    pfx_text_printf(&builder->text, "const %s = %uu;\n", name, value);
}

void pfx_define_flag(pfx_builder *builder, const char *name, bool value) {
    pfx_text_printf(&builder->text, "const %s = %s;\n", name, value ? "true" : "false");
}

void pfx_add_part(pfx_builder *builder, const char *part) {
    pfx_text_add(&builder->text, pfx_part_wgsl(part));
}

void pfx_add_part_for(pfx_builder *builder, const char *part, const char *name, const char *array) {
    pfx_arena *arena = builder->planner->arena;
    const char *wgsl = pfx_replace(arena, pfx_part_wgsl(part), "NAME", name);
    pfx_text_add(&builder->text, pfx_replace(arena, wgsl, "ARRAY", array));
}

uint32_t pfx_add_arg(pfx_builder *builder, const char *name) {
    if (builder->arg_count == PFX_MAX_ARGS) {
        overflow(builder, "arguments");
        return 0;
    }
    builder->arg_names[builder->arg_count] = name;
    return builder->arg_count++;
}

static pfx_view *new_view(pfx_builder *builder, const char *name, pfx_view_kind kind,
                          pfx_binding_kind binding, pfx_place place) {
    uint32_t index = add_binding(builder, binding);
    pfx_view *view = &builder->views[pfx_min(builder->view_count, PFX_MAX_BINDINGS - 1)];
    builder->view_count = view - builder->views + 1;
    *view = (pfx_view){.name = name, .kind = kind, .binding = index, .place = place};
    return view;
}

static bool must_be_writable(const pfx_planner *planner, pfx_place place) {
    if (planner->target->dialect == PFX_DIALECT_GLSL)
        return place.role == PFX_ROLE_SCRATCH && pfx_guards_loops(planner->target);
    const pfx_port *port = &planner->recipe->ports[place.role];
    bool is_array = port->kind == PFX_PORT_ARRAY || port->kind == PFX_PORT_OFFSETS;
    return place.role == PFX_ROLE_SCRATCH || (planner->program->usage.shared_buffer && is_array);
}

void pfx_add_view(pfx_builder *builder, const char *name, pfx_view_kind kind, pfx_access access,
                  pfx_place place) {
    static const char *const elements[] = {
        [PFX_VIEW_WORDS] = "u32",           [PFX_VIEW_PAIRS] = "vec2u",
        [PFX_VIEW_HALVES] = "atomic<u32>",  [PFX_VIEW_WIDE] = "vec4u",
        [PFX_VIEW_ATOMICS] = "atomic<u32>", [PFX_VIEW_QUADS] = "vec4u"};
    pfx_arena *kept = &builder->planner->recipe->arena;
    bool writable = access == PFX_WRITE || must_be_writable(builder->planner, place);
    pfx_binding_kind binding = writable ? PFX_BINDING_WRITE : PFX_BINDING_READ;
    const char *space = writable ? "var<storage, read_write>" : "var<storage, read>";

    pfx_view *view = new_view(builder, name, kind, binding, place);
    pfx_text_printf(&builder->text, "%s %s: array<%s>;\n", space, name, elements[kind]);
    if (kind == PFX_VIEW_WIDE) {
        add_binding(builder, binding);
        pfx_text_printf(&builder->text, "%s %s_words: array<u32>;\n", space, name);
        pfx_define_flag(builder, pfx_format(builder->planner->arena, "%s_IS_CUT", name), writable);
        view->arg = pfx_add_arg(builder, pfx_format(kept, "%s_split", name));
        pfx_add_part_for(builder, "views/wide", name, name);
    } else if (pfx_view_has_start(kind)) {
        view->arg = pfx_add_arg(builder, pfx_format(kept, "%s_start", name));
        pfx_text_printf(&builder->text, "alias %s_Element = %s;\n", name, elements[kind]);
        pfx_add_part_for(builder, kind == PFX_VIEW_HALVES ? "views/halves" : "views/read", name,
                         name);
        if (access == PFX_WRITE && kind != PFX_VIEW_HALVES)
            pfx_add_part_for(builder, "views/write", name, name);
    }
}

void pfx_add_user_code(pfx_builder *builder, const pfx_user_code *code) {
    pfx_text_add(&builder->directives, code->directives);
    pfx_text_add(&builder->text, pfx_text_string(&code->text));
    for (uint32_t i = 0; i < PFX_USER_RESOURCES; i++) {
        const pfx_resource *resource = &code->resources[i];
        if (!resource->declaration)
            continue;
        pfx_role role = PFX_ROLE_PARAMS + i;
        pfx_binding_kind storage = resource->written ? PFX_BINDING_WRITE : PFX_BINDING_READ;
        new_view(builder, pfx_role_name(role), PFX_VIEW_DECLARED,
                 role == PFX_ROLE_PARAMS ? PFX_BINDING_UNIFORM : storage,
                 (pfx_place){.role = role});
        pfx_text_add(&builder->text, resource->declaration);
    }
}

/* The last bindings are `control` and then, without immediates, `args` and the count's bytes. */
static void declare_args(pfx_builder *builder) {
    pfx_text *text = &builder->text;
    pfx_text_add(text, "struct Args {");
    for (uint32_t i = 0; i < builder->arg_count; i++)
        pfx_text_printf(text, " %s: u32,", builder->arg_names[i]);
    pfx_text_add(text, " }\n");
    builder->control_binding = add_binding(builder, PFX_BINDING_UNIFORM);
    pfx_text_add(text, "var<uniform> control: vec4u;\n");

    if (has_immediates(builder)) {
        bool is_naga = builder->planner->target->dialect == PFX_DIALECT_NAGA;
        builder->kernel->immediate_bytes = 4 * builder->arg_count;
        pfx_text_printf(text, "var<%s> args: Args;\n", is_naga ? "push_constant" : "immediate");
        pfx_add_part(builder, "kernel/count_immediate");
        return;
    }
    add_binding(builder, PFX_BINDING_UNIFORM);
    pfx_text_add(text, "var<uniform> args: Args;\n");
    for (uint32_t byte = 0; byte < PFX_MAX_DYNAMIC_OFFSETS; byte++) {
        add_binding(builder, PFX_BINDING_DYNAMIC_UNIFORM);
        pfx_text_printf(text, "var<uniform> count_byte%u: vec4u;\n", byte);
    }
    pfx_add_part(builder, "kernel/count_table");
}

void pfx_end_kernel(pfx_builder *builder) {
    pfx_planner *planner = builder->planner;
    const pfx_target *target = planner->target;
    if (pfx_guards_loops(target) && !builder->entry)
        pfx_add_loop_guard(builder);
    declare_args(builder);
    pfx_define_flag(builder, "SCRAMBLED_THREADS", pfx_tuned(target, "thread.scramble"));
    pfx_define_flag(builder, "IS_TINT", target->dialect == PFX_DIALECT_TINT);
    pfx_add_part(builder, "kernel/bits");
    pfx_add_part_for(builder, "kernel/entry", builder->entry ? builder->entry : "run", "");
    pfx_add_part(builder, "collectives/thread");

    pfx_unrolling how =
        target->dialect == PFX_DIALECT_GLSL ? PFX_UNROLL_KEEP_MARKS : PFX_UNROLL_IN_TEXT;
    const char *wgsl = "";
    pfx_note(planner, pfx_unroll(planner->arena, pfx_text_string(&builder->text), how, &wgsl));
    /* After a cut loop any index may be wild, and the translator clamps only the caller's. */
    if (builder->alarm && target->dialect == PFX_DIALECT_GLSL)
        pfx_note(planner, pfx_prefix_names(planner->arena, wgsl, PFX_USER_PREFIX, &wgsl));
    builder->kernel->wgsl =
        pfx_format(&planner->recipe->arena, "%s%s", pfx_text_string(&builder->directives), wgsl);
}
