/* What a monoid or the caller's WGSL takes, so that JavaScript can check and decode its arrays. */
#include "answer.h"

#include <prefixa/map.h>

static void say_layout(const char *name, const pfx_layout *layout) {
    say("\"%s\":{\"bytes\":%u,\"scalars\":[", name, layout->bytes);
    for (uint32_t i = 0; i < layout->scalar_count; i++)
        say("{\"type\":\"%s\",\"offset\":%u}", pfx_type_name(layout->scalars[i].type),
            layout->scalars[i].offset);
    say("]}");
}

EXPORT(layout) const char *pfx_js_layout(const pfx_monoid_desc *desc, bool is_map) {
    pfx_monoid_layout layout;
    pfx_map_desc map = {.wgsl = desc->wgsl, .in_type = desc->in_type, .out_type = desc->out_type};
    TRY(is_map ? pfx_layout_map(&map, &layout) : pfx_layout_elements(desc, &layout));
    say("{");
    say_layout("in", &layout.in);
    say_layout("value", &layout.value);
    say_layout("out", &layout.out);
    return answer();
}

EXPORT(inspect) const char *pfx_js_inspect(const char *wgsl) {
    pfx_wgsl_contents contents;
    TRY(pfx_inspect_wgsl(wgsl, &contents));
    say("{\"onlyClassifies\":%s,\"roles\":{", boolean(contents.only_classifies));
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        if (!contents.roles[role].bytes)
            continue;
        say("\"%s\":{\"bytes\":%llu,\"scalars\":[", pfx_role_name(role),
            contents.roles[role].bytes);
        for (pfx_type type = PFX_U32; pfx_type_name(type); type++)
            if (contents.roles[role].types >> type & 1)
                say("{\"type\":\"%s\"}", pfx_type_name(type));
        say("]}");
    }
    say("}");
    return answer();
}
