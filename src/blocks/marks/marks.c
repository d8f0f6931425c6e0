#include "blocks/marks/marks.h"

#include "core/wgsl/types.h"

void pfx_add_flag_marks(pfx_builder *kernel) {
    pfx_add_view(kernel, "flags", PFX_VIEW_ARRAY, PFX_READ, PFX_AT(FLAGS));
    pfx_define(kernel, "FLAG_BITS", 8 * kernel->planner->ports[PFX_ROLE_FLAGS].bytes);
}

void pfx_add_key_marks(pfx_builder *kernel, pfx_place place, pfx_type key) {
    pfx_add_view(kernel, "keys", PFX_VIEW_ARRAY, PFX_READ, place);
    pfx_define(kernel, "KEY_BITS", 8 * pfx_type_bytes(key));
    pfx_define(kernel, "KEY_INFINITY", pfx_type_infinity(key));
}
