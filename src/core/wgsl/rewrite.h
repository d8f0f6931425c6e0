/* Prints tokens again, with other names. */
#ifndef PFX_SHADER_REWRITE_H
#define PFX_SHADER_REWRITE_H

#include "core/wgsl/outline.h"

/* Wherever `from` occurs, inside longer names too. */
const char *pfx_replace(pfx_arena *arena, const char *wgsl, const char *from, const char *to);

/* What follows the token, up to the next: its line break and indentation, but no comment. */
void pfx_print_space(pfx_text *text, const pfx_token *token);

/* Prints one declaration from the token `from` on, without comments, putting `prefix` before
 * each name that the outline declares. */
void pfx_print_prefixed(pfx_text *text, const pfx_outline *outline, const pfx_item *item,
                        const pfx_token *from, const char *prefix);

/* The same for a whole text. Names that it uses without declaring them stay as they are. */
pfx_status pfx_prefix_names(pfx_arena *arena, const char *wgsl, const char *prefix,
                            const char **prefixed);

#endif
