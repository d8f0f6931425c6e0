#include "compiler/baked.h"

#include "compiler/shrink.h"
#include "core/base/inflate.h"
#include "core/base/strings.h"
#include "core/wgsl/lexer.h"

_Static_assert(sizeof(pfx_baked_header) == 48 && sizeof(pfx_baked_entry) == 24,
               "kernels are baked on one system for another, so these must have no padding");

uint64_t pfx_baked_checksum(pfx_baked baked) {
    size_t start = offsetof(pfx_baked_header, profiles);
    return pfx_hash((const char *)baked.data + start, baked.size - start);
}

pfx_status pfx_baked_key(const char *wgsl, const pfx_profile *profile, bool has_queue_scope,
                         uint64_t *key) {
    pfx_arena arena = {0};
    const pfx_token *token = NULL;
    pfx_status status = pfx_lex(&arena, wgsl, &token);
    *key = profile->for_metal + 2U * has_queue_scope;
    for (; status.code == PFX_OK && token->kind != PFX_TOKEN_END; token++) {
        const uint64_t both[] = {*key, pfx_hash(token->text, token->length)};
        *key = pfx_hash(both, sizeof both);
    }
    pfx_arena_release(&arena);
    return status;
}

static pfx_status damaged(void) {
    return pfx_fail(PFX_ERROR_ARGUMENT,
                    "the baked kernels are damaged or cut short; bake them again");
}

/* The caller's bytes need not be aligned. */
static pfx_baked_header header_of(pfx_baked baked) {
    pfx_baked_header header = {0};
    if (baked.data && baked.size >= sizeof header)
        memcpy(&header, baked.data, sizeof header);
    return header;
}

pfx_status pfx_read_baked(pfx_baked baked, pfx_baked_header *header) {
    *header = header_of(baked);
    if (header->magic != PFX_BAKED_MAGIC)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'baked' does not hold kernels from `prefixa bake`");
    uint32_t version = header->version;
    if (version != PFX_VERSION || memcmp(header->edition, pfx_edition, sizeof header->edition) != 0)
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "these kernels were baked by Prefixa %u.%u.%u (sources %.16s), and this is "
                        "%s (sources %.16s); bake them again, with a `prefixa` that was built from "
                        "the same sources as this library",
                        version / 1000000, version / 1000 % 1000, version % 1000, header->edition,
                        pfx_version_string(), pfx_edition);
    bool is_sound = header->checksum == pfx_baked_checksum(baked) &&
                    header->entry_count <= (baked.size - sizeof *header) / sizeof(pfx_baked_entry);
    return is_sound ? PFX_SUCCESS : damaged();
}

static size_t entry_offset(uint64_t index) {
    return sizeof(pfx_baked_header) + (size_t)index * sizeof(pfx_baked_entry);
}

bool pfx_find_baked(pfx_baked baked, uint64_t key, pfx_baked_entry *entry) {
    for (uint64_t i = header_of(baked).entry_count; i-- > 0;) {
        memcpy(entry, (const char *)baked.data + entry_offset(i), sizeof *entry);
        if (entry->key == key)
            return true;
    }
    return false;
}

pfx_status pfx_unpack_baked(pfx_arena *arena, pfx_baked baked, pfx_baked_entry entry,
                            pfx_bytes *spirv) {
    size_t start = entry_offset(header_of(baked).entry_count), room = baked.size - start;
    if (entry.offset > room || entry.packed_bytes > room - entry.offset ||
        entry.shrunk_bytes > INT32_MAX / 4)
        return damaged();
    pfx_bytes packed = {(const char *)baked.data + start + entry.offset, entry.packed_bytes};
    pfx_bytes shrunk = {pfx_inflate(arena, packed, entry.shrunk_bytes), entry.shrunk_bytes};
    *spirv = shrunk.data ? pfx_restore_spirv(arena, shrunk) : (pfx_bytes){0};
    return arena->failed ? PFX_NO_MEMORY : spirv->data ? PFX_SUCCESS : damaged();
}
