/* The WGSL files under src/, which the build embeds. */
#ifndef PFX_CORE_COMPOSER_FILES_H
#define PFX_CORE_COMPOSER_FILES_H

#include <stddef.h>

typedef struct pfx_file {
    const char *path; /* Such as "blocks/tile/reader.wgsl". */
    const char *name; /* Its folder and its stem, as an import has them: "tile::reader". */
    const char *wgsl;
} pfx_file;

/* Up to one with a NULL path. */
extern const pfx_file pfx_files[];

/* By its name. NULL if there is none. */
const pfx_file *pfx_find_file(const char *name);

#endif
