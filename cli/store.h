/* A pfx_store that keeps each entry as a file. Any number of threads and processes may share a
 * folder. Entries are code for the GPU, so a folder or an entry that another user could write is
 * left unused. Whatever goes wrong, the only cost is compiling again. */
#ifndef PFX_CLI_STORE_H
#define PFX_CLI_STORE_H

#include <prefixa/prefixa.h>

/* `folder` must outlive the store. It is made when first needed. */
pfx_store pfx_cli_folder_store(const char *folder);

/* The store in the user's cache folder, or none if they have no such folder. */
pfx_store pfx_cli_user_store(void);

/* Removes the entries that were used longest ago, until at most `bytes` are left. */
void pfx_cli_trim_store(const char *folder, uint64_t bytes);

#endif
