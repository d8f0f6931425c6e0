#include "core/plan/bounce.h"

#include "core/plan/form.h"
#include "core/plan/support.h"

typedef struct search {
    const pfx_program *program;
    const pfx_ranges *ranges;
    bool *bounces;
} search;

pfx_range pfx_place_range(const pfx_program *program, pfx_range home, pfx_place place) {
    if (!pfx_is_region(place))
        return home;
    uint64_t start =
        pfx_round_up(home.offset, pfx_max(program->target.granted.offset_alignment, 16));
    return (pfx_range){home.buffer, start + place.offset, home.size ? place.bytes : 0};
}

pfx_range pfx_binding_window(const pfx_program *program, pfx_range range) {
    uint64_t lead = range.offset % program->target.granted.offset_alignment;
    return (pfx_range){range.buffer, range.offset - lead, pfx_round_up(range.size + lead, 4)};
}

/* `reader` is bound read-only if either is. */
static pfx_status separate(search *s, pfx_role reader, pfx_role writer, bool is_read_only) {
    const pfx_port *ports = s->program->recipe.ports;
    if (reader == PFX_ROLE_PARAMS)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "WebGPU cannot read 'params' from the buffer that holds '%s'; move them",
                        pfx_role_name(writer));
    if (is_read_only && ports[reader].kind != PFX_PORT_VALUE &&
        ports[writer].kind != PFX_PORT_VALUE && !s->program->usage.shared_buffer)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "'%s' and '%s' lie in one buffer; on WebGPU, plan with shared_buffer",
                        pfx_role_name(reader), pfx_role_name(writer));
    bool reader_moves =
        writer == PFX_ROLE_SCRATCH ||
        (reader != PFX_ROLE_SCRATCH && s->ranges->of[reader].size <= s->ranges->of[writer].size);
    s->bounces[reader_moves ? reader : writer] = true;
    return PFX_SUCCESS;
}

/* No buffer if the view does not bind one of the caller's. */
static pfx_range window_of(const search *s, pfx_place place) {
    pfx_range range = pfx_place_range(s->program, s->ranges->of[place.home], place);
    return s->bounces[place.home] || range.size == 0 ? (pfx_range){0}
                                                     : pfx_binding_window(s->program, range);
}

static pfx_status apply_webgpu_rules(search *s, const pfx_step *step) {
    const pfx_form *form = step->form;
    const pfx_binding_kind *kinds = form->kernel.bindings;
    for (uint32_t writer = 0; writer < form->view_count; writer++) {
        if (kinds[form->views[writer].binding] != PFX_BINDING_WRITE)
            continue;
        for (uint32_t other = 0; other < form->view_count; other++) {
            pfx_place written = step->places[writer], beside = step->places[other];
            pfx_range a = window_of(s, written), b = window_of(s, beside);
            if (!a.buffer || a.buffer != b.buffer || written.home == beside.home)
                continue;
            bool is_read_only = kinds[form->views[other].binding] != PFX_BINDING_WRITE;
            if (is_read_only || pfx_ranges_overlap(a, b))
                PFX_TRY(separate(s, beside.home, written.home, is_read_only));
        }
    }
    return PFX_SUCCESS;
}

static bool is_in_harms_way(const search *s, pfx_role role) {
    const pfx_recipe *recipe = &s->program->recipe;
    if (!pfx_may_lie_anywhere(&recipe->ports[role]))
        return false;
    for (pfx_role other = PFX_ROLE_NONE + 1; other < PFX_ROLE_END; other++)
        if (pfx_role_is_written(recipe, other) &&
            pfx_ranges_overlap(s->ranges->of[role], s->ranges->of[other]))
            return true;
    return false;
}

pfx_status pfx_find_bounces(const pfx_program *program, const pfx_ranges *ranges,
                            bool bounces[PFX_HOME_END]) {
    search s = {program, ranges, bounces};
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++) {
        /* The caller's own WGSL indexes its buffers from the start of the binding. */
        bool is_askew = role >= PFX_ROLE_EXTRA_0 &&
                        ranges->of[role].offset % program->target.granted.offset_alignment != 0;
        bounces[role] = ranges->of[role].buffer && (is_askew || is_in_harms_way(&s, role));
    }
    if (program->target.dialect == PFX_DIALECT_GLSL)
        return PFX_SUCCESS;
    if (program->support.form && !program->counts_in_steps) {
        pfx_step opening = pfx_opening_step(program, 0, 0);
        PFX_TRY(apply_webgpu_rules(&s, &opening));
    }
    for (const pfx_step *step = program->steps; step; step = step->next)
        if (pfx_step_runs(program, ranges, step))
            PFX_TRY(apply_webgpu_rules(&s, step));
    /* One dispatch reads the count and writes the arguments. */
    uint64_t counted_in = window_of(&s, PFX_AT(COUNT_OUT)).buffer;
    bounces[PFX_ROLE_DISPATCH_OUT] =
        counted_in && counted_in == ranges->of[PFX_ROLE_DISPATCH_OUT].buffer;
    return PFX_SUCCESS;
}
