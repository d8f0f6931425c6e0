/* The WGSL files under src/, which the build embeds. */
#ifndef PFX_CORE_COMPOSER_FILES_H
#define PFX_CORE_COMPOSER_FILES_H

#include "core/base/arena.h"

typedef struct pfx_file {
    const char *path; /* Such as "blocks/tile/reader.wgsl". */
    const char *name; /* Its folder and its stem, as an import has them: "tile::reader". */
    const char *wgsl;
    uint32_t packed_bytes, bytes; /* Unless these are 0, `wgsl` is deflated. */
} pfx_file;

/* Up to one with a NULL path. */
extern const pfx_file pfx_files[];

/* By its name. NULL if there is none. */
const pfx_file *pfx_find_file(const char *name);

/* Gives "" if memory runs out. */
const char *pfx_file_text(pfx_arena *arena, const pfx_file *file);

#endif
