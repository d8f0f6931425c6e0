/* Plans what select, unique and segments share: the ways to mark elements, and to pack them. */
#ifndef PFX_BLOCKS_MARKS_MARKS_H
#define PFX_BLOCKS_MARKS_MARKS_H

#include "blocks/look_back/look_back.h"
#include "core/plan/declare.h"

enum { PFX_MAX_MARKED_ITEMS = 32 }; /* A strip's marks are one word. */

/* An array of results that is as long as `count_out` says, and `count_out` itself. */
#define PFX_COUNTED_OUT(name) PFX_ARRAY_OUT(name), .fill = PFX_FILL_COUNTED
#define PFX_COUNT_OUT PFX_VALUE_OUT(COUNT_OUT), .bytes = 4

/* For marks::flags, over the port `flags`, and for marks::keys, over keys at `place`. */
void pfx_add_flag_marks(pfx_builder *kernel);
void pfx_add_key_marks(pfx_builder *kernel, pfx_place place, pfx_type key);

#endif
