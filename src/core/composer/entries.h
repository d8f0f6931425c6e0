/* Splits a module's text into its module-scope names. */
#ifndef PFX_CORE_COMPOSER_ENTRIES_H
#define PFX_CORE_COMPOSER_ENTRIES_H

#include "core/composer/modules.h"

/* Fills in the entries of a module, and its tokens if it lacks them. */
pfx_status pfx_list_entries(pfx_linker *linker, pfx_module *module);

static inline bool pfx_is_separator(const pfx_token *token) {
    return pfx_token_is(token, ":") && pfx_token_is(token + 1, ":");
}

#endif
