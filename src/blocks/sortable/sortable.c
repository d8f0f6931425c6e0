#include "blocks/sortable/sortable.h"

#include "core/wgsl/types.h"

void pfx_add_sortable(pfx_builder *kernel, pfx_type key, bool descending) {
    pfx_define(kernel, "KEY_BITS", 8 * pfx_type_bytes(key));
    pfx_define(kernel, "INFINITY", pfx_type_infinity(key));
    pfx_define_flag(kernel, "SIGNED", pfx_type_is_signed(key) && !pfx_type_infinity(key));
    pfx_define_flag(kernel, "DESCENDING", descending);
}
