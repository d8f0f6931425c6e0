/* The format of baked kernels, and reading it, which needs no glslang. A header is followed by an
 * entry for each kernel, and then by their SPIR-V, shrunk and deflated. Numbers are little-endian.
 */
#ifndef PFX_COMPILER_BAKED_H
#define PFX_COMPILER_BAKED_H

#include "compiler/profiles.h"
#include "core/base/arena.h"

enum { PFX_BAKED_MAGIC = 0x42584650 }; /* "PFXB" */

/* The first three members stay as they are in every version. */
typedef struct pfx_baked_header {
    uint32_t magic, version;
    char edition[16];
    uint64_t checksum; /* Of all that comes after it. */
    uint32_t profiles; /* A bit for each. */
    uint32_t has_queue_scope;
    uint64_t entry_count;
} pfx_baked_header;

/* Entries with equal SPIR-V share it. */
typedef struct pfx_baked_entry {
    uint64_t key;
    uint64_t offset; /* From the end of the entries. */
    uint32_t packed_bytes, shrunk_bytes;
} pfx_baked_entry;

/* A hash of the sources that decide what kernels are, which the build works out. Two commits may
 * have one version and different kernels. */
extern const char pfx_edition[];

uint64_t pfx_baked_checksum(pfx_baked baked);

/* It follows a kernel's tokens, since comments and spacing differ from build to build. */
pfx_status pfx_baked_key(const char *wgsl, const pfx_profile *profile, bool has_queue_scope,
                         uint64_t *key);

/* Refuses what is damaged, or from another edition. The functions below need this to have passed.
 */
pfx_status pfx_read_baked(pfx_baked baked, pfx_baked_header *header);

bool pfx_find_baked(pfx_baked baked, uint64_t key, pfx_baked_entry *entry);
pfx_status pfx_unpack_baked(pfx_arena *arena, pfx_baked baked, pfx_baked_entry entry,
                            pfx_bytes *spirv);

#endif
