#include "blocks/monoid/ends.h"

void pfx_size_end(pfx_planner *planner, const pfx_monoid *monoid, pfx_role role) {
    pfx_port *port = pfx_size_port(planner, role, monoid->layout.value.bytes);
    port->carry_bytes = planner->primitive->streams ? monoid->value_bytes : 0;
}

static void add_end(pfx_builder *kernel, const char *name, pfx_access access, pfx_role role) {
    if (pfx_has_port(kernel->planner, role))
        pfx_add_view(kernel, name, PFX_VIEW_WORDS, access, (pfx_place){.home = role});
    else
        pfx_add_view(kernel, name, PFX_VIEW_ABSENT, PFX_READ, PFX_AT(NONE));
}

void pfx_add_ends(pfx_builder *kernel, const pfx_monoid *monoid) {
    pfx_define_flag(kernel, "CONVERTS_ENDS", monoid->converts_ends);
    bool carries = kernel->planner->ports[PFX_ROLE_INITIAL].carry_bytes != 0;
    pfx_define(kernel, "CARRIES_IN", carries ? PFX_CARRIES_IN : 0);
    pfx_define(kernel, "CARRIES_OUT", carries ? PFX_CARRIES_OUT : 0);
    add_end(kernel, "initial", PFX_READ, PFX_ROLE_INITIAL);
    add_end(kernel, "total", PFX_WRITE, PFX_ROLE_TOTAL);
}
