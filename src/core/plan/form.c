/* Writes a kernel's module `plan`, numbers its bindings and args, and has the text composed. */
#include "core/plan/form.h"

#include "core/base/vendors.h"
#include "core/composer/compose.h"
#include "core/plan/alarms.h"
#include "core/plan/sources.h"

enum { MAX_STORAGE_BINDINGS = 16 };

/* A target does not say which API lies under WebGPU. */
#ifdef __linux__
enum { MAY_BE_DIRECT3D = false };
#else
enum { MAY_BE_DIRECT3D = true };
#endif

typedef struct writer {
    const pfx_builder *builder;
    const pfx_target *target;
    pfx_form *form;
    pfx_text plan;
    pfx_text codes[PFX_MAX_CODES];
} writer;

/* ---- Bindings ---- */

static uint32_t storage_limit(const writer *w) {
    return pfx_min(w->target->granted.limits.storage_bindings, MAX_STORAGE_BINDINGS);
}

static uint32_t storage_bindings(const pfx_builder *builder, bool are_wide) {
    uint32_t count = 0;
    for (const pfx_definition *view = builder->key.views;
         view < builder->key.views + builder->view_count; view++)
        count += (view->value != PFX_BINDING_UNIFORM && view->view_kind != PFX_VIEW_ABSENT) +
                 (are_wide && view->view_kind == PFX_VIEW_ARRAY);
    return count;
}

/* Prints the attributes, which the caller follows with a declaration. */
static uint32_t add_binding(writer *w, pfx_text *text, pfx_binding_kind kind) {
    pfx_kernel *kernel = &w->form->kernel;
    pfx_text_printf(text, "@group(0) @binding(%u) ", kernel->binding_count);
    kernel->bindings[kernel->binding_count] = kind;
    return kernel->binding_count++;
}

static uint32_t add_array(writer *w, pfx_binding_kind kind, const char *name, const char *suffix,
                          const char *element) {
    uint32_t binding = add_binding(w, &w->plan, kind);
    pfx_text_printf(&w->plan, "var<storage, %s> %s%s: array<%s>;\n",
                    kind == PFX_BINDING_WRITE ? "read_write" : "read", name, suffix, element);
    return binding;
}

static uint32_t add_declared(writer *w, const char *name, pfx_binding_kind kind) {
    uint32_t resource = 0, code = 0;
    while (name != pfx_role_name(PFX_ROLE_PARAMS + resource))
        resource++;
    while (!w->builder->codes[code]->resources[resource].declaration)
        code++;
    uint32_t binding = add_binding(w, &w->codes[code], kind);
    pfx_text_add(&w->codes[code], w->builder->codes[code]->resources[resource].declaration);
    return binding;
}

/* What follows a view's name in that of its arg. */
static const char *arg_suffix(pfx_view_kind kind) {
    return kind == PFX_VIEW_ARRAY ? "split" : kind < PFX_VIEW_ARRAY ? "start" : NULL;
}

static void add_view(writer *w, const char *name, pfx_view_kind kind, pfx_binding_kind binding) {
    static const char *const elements[] = {
        [PFX_VIEW_WORDS] = "u32",           [PFX_VIEW_PAIRS] = "vec2u",
        [PFX_VIEW_PACKED] = "atomic<u32>",  [PFX_VIEW_ARRAY] = "vec4u",
        [PFX_VIEW_ATOMICS] = "atomic<u32>", [PFX_VIEW_QUADS] = "vec4u"};
    pfx_view *view = &w->form->views[w->form->view_count++];
    const char *suffix = arg_suffix(kind);
    *view = (pfx_view){.name = name, .kind = kind, .arg = PFX_NO_ARG};
    if (kind == PFX_VIEW_ABSENT) {
        pfx_text_printf(&w->plan, "import kernel::absent_view as %s;\n", name);
        return;
    }
    view->binding = kind == PFX_VIEW_DECLARED
                        ? add_declared(w, name, binding)
                        : add_array(w, binding, name, suffix ? "_data" : "", elements[kind]);
    if (!suffix)
        return;

    pfx_text *text = &w->plan;
    pfx_text_printf(text, "fn %s_%s() -> u32 { return args.%s_%s; }\n", name, suffix, name, suffix);
    pfx_text_printf(text, "fn %s_lead() -> u32 { return (args.leads >> %uu) %% 4u; }\n", name,
                    2 * (w->form->view_count - 1));
    if (kind == PFX_VIEW_ARRAY) {
        add_array(w, binding, name, "_words", "u32");
        pfx_text_printf(text,
                        "import kernel::wide_view(quads = %s_data, words = %s_words, IS_CUT = %s",
                        name, name, binding == PFX_BINDING_WRITE ? "true" : "false");
    } else if (kind == PFX_VIEW_PACKED) {
        pfx_text_printf(text, "import kernel::packed_view(data = %s_data", name);
    } else {
        pfx_text_printf(text, "alias %s_Element = %s;\n", name, elements[kind]);
        pfx_text_printf(text, "import kernel::view(data = %s_data, Element = %s_Element", name,
                        name);
    }
    if (kind != PFX_VIEW_ARRAY)
        pfx_text_printf(text, ", lead_bytes = %s_lead", name);
    pfx_text_printf(text, ", %s = %s_%s) as %s;\n", suffix, name, suffix, name);
}

/* See alarms.h. */
static void add_alarm(writer *w, bool has_spare_binding) {
    if (has_spare_binding)
        add_view(w, "alarm", PFX_VIEW_ATOMICS, PFX_BINDING_WRITE);
    const pfx_view *view =
        &w->form->views[(has_spare_binding ? w->form->view_count : w->builder->key.spare_view) - 1];
    bool is_quads = view->kind == PFX_VIEW_QUADS;
    const char *array =
        pfx_format(w->plan.arena, "%s%s", view->name, arg_suffix(view->kind) ? "_data" : "");
    const char *word = pfx_format(w->plan.arena, "%s[arrayLength(&%s) - %du]%s", array, array,
                                  PFX_ALARM_FROM_END / (is_quads ? 16 : 4), is_quads ? ".x" : "");
    if (view->kind == PFX_VIEW_ATOMICS)
        pfx_text_printf(&w->plan, "fn raise_alarm() { atomicStore(&%s, 1u); }\n", word);
    else
        pfx_text_printf(&w->plan, "fn raise_alarm() { %s = 1u; }\n", word);
    w->form->alarm = view;
}

static void define_flag(writer *w, const char *name, bool value) {
    pfx_text_printf(&w->plan, "const %s = %s;\n", name, value ? "true" : "false");
}

static pfx_status add_views(writer *w, bool is_guarded) {
    const pfx_builder *builder = w->builder;
    uint32_t limit = storage_limit(w) - (is_guarded && !builder->key.spare_view);
    uint32_t fewest = storage_bindings(builder, false), most = storage_bindings(builder, true);
    if (fewest > limit)
        return pfx_fail(PFX_ERROR_LIMIT,
                        "the kernel '%s' needs %u storage bindings, and this device has %u for it; "
                        "declare fewer buffers",
                        builder->key.label, fewest, limit);
    bool are_wide = most <= limit && most > fewest;
    define_flag(w, "ARRAYS_ARE_WIDE", are_wide);
    for (const pfx_definition *view = builder->key.views;
         view < builder->key.views + builder->view_count; view++)
        add_view(w, view->name,
                 view->view_kind == PFX_VIEW_ARRAY && !are_wide ? PFX_VIEW_WORDS : view->view_kind,
                 view->value);
    if (is_guarded)
        add_alarm(w, (are_wide ? most : fewest) < storage_limit(w));
    return PFX_SUCCESS;
}

/* ---- Args ---- */

static bool has_immediates(const writer *w) {
    return w->target->granted.features & PFX_FEATURE_IMMEDIATES;
}

/* Gives the declaration of `args`, whose type is not known yet. */
static const char *add_uniforms(writer *w) {
    pfx_text args = {.arena = w->plan.arena};
    w->form->control_binding = add_binding(w, &w->plan, PFX_BINDING_UNIFORM);
    pfx_text_add(&w->plan, "var<uniform> control: vec4u;\n");
    if (has_immediates(w))
        return w->target->dialect == PFX_DIALECT_NAGA ? "var<push_constant>" : "var<immediate>";
    add_binding(w, &args, PFX_BINDING_UNIFORM);
    pfx_text_add(&args, "var<uniform>");
    for (uint32_t byte = 0; byte < PFX_MAX_DYNAMIC_OFFSETS; byte++) {
        add_binding(w, &w->plan, PFX_BINDING_DYNAMIC_UNIFORM);
        pfx_text_printf(&w->plan, "var<uniform> count_byte%u: vec4u;\n", byte);
    }
    return pfx_text_string(&args);
}

/* Where binding keeps the number of this arg, or NULL if it is a step's. */
static uint32_t *find_bound_arg(const writer *w, const char *name) {
    static const char *const bound[PFX_BOUND_ARGS] = {"second_extent", "first_index", "carries",
                                                      "leads"};
    pfx_form *form = w->form;
    for (size_t i = 0; i < PFX_BOUND_ARGS; i++)
        if (strcmp(name, bound[i]) == 0)
            return &form->bound_args[i];
    for (pfx_view *view = form->views; view < form->views + form->view_count; view++)
        if (arg_suffix(view->kind) && strcmp(name, pfx_format(w->plan.arena, "%s_%s", view->name,
                                                              arg_suffix(view->kind))) == 0)
            return &view->arg;
    return NULL;
}

static pfx_status number_args(pfx_arena *arena, const writer *w, const pfx_named_arg *named) {
    pfx_form *form = w->form;
    size_t room = 1;
    for (const pfx_named_arg *arg = named; arg; arg = arg->next)
        room++;
    form->names = pfx_arena_alloc(arena, room * sizeof *form->names);
    if (!form->names)
        return PFX_NO_MEMORY;
    for (size_t i = 0; i < PFX_BOUND_ARGS; i++)
        form->bound_args[i] = PFX_NO_ARG;

    form->names[form->name_count++] = "count";
    for (const pfx_named_arg *arg = named; arg; arg = arg->next) {
        if (!arg->is_used || strcmp(arg->name, "count") == 0)
            continue;
        if (form->name_count == PFX_MAX_ARGS)
            return pfx_fail(PFX_ERROR_LIMIT, "the kernel '%s' has more than %d args",
                            form->kernel.label, PFX_MAX_ARGS);
        uint32_t *bound = find_bound_arg(w, arg->name);
        if (bound)
            *bound = form->name_count;
        else
            form->steps_args |= 1U << form->name_count;
        form->names[form->name_count++] = pfx_arena_string(arena, arg->name);
    }
    form->arg_count = form->name_count;
    for (const pfx_named_arg *arg = named; arg; arg = arg->next)
        if (!arg->is_used && strcmp(arg->name, "count") != 0)
            form->names[form->name_count++] = pfx_arena_string(arena, arg->name);
    form->kernel.immediate_bytes = has_immediates(w) ? 4 * form->arg_count : 0;
    return PFX_SUCCESS;
}

/* ---- The text ---- */

static void add_constants(writer *w, bool is_guarded) {
    const pfx_builder *builder = w->builder;
    pfx_text_printf(&w->plan, "const THREADS = %uu;\n", builder->key.threads);
    for (const pfx_definition *constant = builder->constants;
         constant < builder->constants + builder->constant_count; constant++) {
        if (constant->is_flag)
            define_flag(w, constant->name, constant->value);
        else
            pfx_text_printf(&w->plan, "const %s = %uu;\n", constant->name, constant->value);
    }
    define_flag(w, "READS_COUNT", builder->key.reads_count);
    define_flag(w, "ANY_OFFSET", builder->key.any_offset);
    /* NVIDIA's hardware converts f16 exactly, but through Direct3D it rounds towards zero. */
    bool is_nvidia = w->target->vendor == PFX_VENDOR_NVIDIA;
    define_flag(w, "UNPACKS_HALVES", is_nvidia);
    define_flag(w, "PACKS_HALVES",
                is_nvidia && (w->target->dialect == PFX_DIALECT_GLSL || !MAY_BE_DIRECT3D));
    define_flag(w, "GUARDS_LOOPS", is_guarded);
    define_flag(w, "HAS_IMMEDIATES", has_immediates(w));
    define_flag(w, "IS_TINT", w->target->dialect == PFX_DIALECT_TINT);
    define_flag(w, "SCRAMBLED_THREADS", builder->planner->tuning->thread_scramble);
}

static pfx_status write_kernel(pfx_arena *lasting, writer *w) {
    const pfx_builder *builder = w->builder;
    pfx_arena *arena = w->plan.arena;
    pfx_text text = {.arena = arena};
    bool is_guarded = pfx_guards_loops(w->target) && !pfx_is_support_kernel(builder->key.file);
    for (size_t i = 0; i < PFX_MAX_CODES && builder->codes[i]; i++) {
        w->codes[i].arena = arena;
        pfx_text_add(&text, builder->codes[i]->directives);
        pfx_text_add(&w->codes[i], pfx_text_string(&builder->codes[i]->text));
        pfx_text_add(&w->plan, builder->codes[i]->companion);
    }
    add_constants(w, is_guarded);
    PFX_TRY(add_views(w, is_guarded));
    const char *args = add_uniforms(w);

    pfx_given_module given[1 + PFX_MAX_CODES] = {
        {"plan", pfx_text_string(&w->plan), .origin = "the plan"}};
    bool is_ours = w->target->dialect == PFX_DIALECT_GLSL;
    bool has_callers = false;
    for (size_t i = 0; i < PFX_MAX_CODES && builder->codes[i]; i++)
        has_callers |= builder->codes[i]->is_callers;
    bool is_rewritten = pfx_needs_rewriting(w->target, has_callers);
    pfx_sources sources = {
        .root = pfx_format(arena, "import %s::work;\nimport kernel::entry(work)::main;%s",
                           builder->key.file, builder->codes[0] ? builder->codes[0]->imports : ""),
        .given = given,
        .given_count = 1,
        .marks_loops = is_ours,
        /* After a cut loop any index may be wild, so all are clamped as the caller's are. */
        .marks_library = is_rewritten || (is_ours && !is_guarded),
    };
    for (size_t i = 0; i < PFX_MAX_CODES && builder->codes[i]; i++)
        given[sources.given_count++] =
            pfx_code_module(builder->codes[i], pfx_text_string(&w->codes[i]));
    pfx_composed composed;
    PFX_TRY(pfx_compose(arena, &sources, &composed));
    PFX_TRY(number_args(lasting, w, composed.args));

    pfx_text_add(&text, "// the plan's args\nstruct Args {");
    for (uint32_t i = 0; i < w->form->arg_count; i++)
        pfx_text_printf(&text, " %s: u32,", w->form->names[i]);
    pfx_text_printf(&text, " }\n%s args: Args;\n", args);
    pfx_text_add(&text, composed.wgsl);
    const char *wgsl = pfx_text_string(&text);
    if (is_rewritten)
        PFX_TRY(pfx_make_portable(arena, w->target, "", "main", &wgsl));
    w->form->kernel.wgsl = pfx_arena_string(lasting, wgsl);
    return PFX_SUCCESS;
}

pfx_status pfx_compose_form(pfx_arena *arena, const void *builder, uint64_t id, void *form) {
    pfx_arena passing = {0};
    writer w = {.builder = builder, .form = form, .plan = {.arena = &passing}};
    w.target = w.builder->planner->target;
    w.form->kernel =
        (pfx_kernel){.label = w.builder->key.label, .id = id, .threads = w.builder->key.threads};
    pfx_status status = write_kernel(arena, &w);
    pfx_arena_release(&passing);
    return passing.failed ? PFX_NO_MEMORY : status;
}
