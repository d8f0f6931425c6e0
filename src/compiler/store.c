#include "compiler/store.h"

#include "core/base/strings.h"

#include <glslang/build_info.h>
#include <inttypes.h>
#include <string.h>

enum { USUAL_ENTRY_BYTES = 1 << 18, MAX_ENTRY_BYTES = 1 << 26 };

/* The SPIR-V, the driver's data and the subject follow. */
typedef struct header {
    uint64_t checksum; /* Of all that comes after it. */
    uint32_t spirv_bytes, driver_bytes;
} header;

static uint64_t checksum(const char *entry, size_t bytes) {
    return pfx_hash(entry + sizeof(uint64_t), bytes - sizeof(uint64_t));
}

static pfx_compiled name_entry(const pfx_compiler_desc *desc, pfx_arena *arena, const char *wgsl,
                               const char *driver) {
    pfx_text subject = {.arena = arena};
    pfx_text_printf(&subject, "prefixa %s, glslang %d.%d.%d, %s scope%s, %s\n",
                    PFX_COMPILER_FINGERPRINT, GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR,
                    GLSLANG_VERSION_PATCH, desc->lacks_device_scope ? "queue" : "device",
                    desc->for_metal ? ", for Metal" : "", driver);
    pfx_text_add(&subject, wgsl);

    const char *text = pfx_text_string(&subject);
    size_t length = strlen(text);
    return (pfx_compiled){.name = pfx_format(arena, "%016" PRIx64, pfx_hash(text, length)),
                          .subject = {text, length}};
}

/* Most entries take one call, which may be a trip to a slow disk. */
static pfx_bytes fetch(const pfx_store *store, pfx_arena *arena, const char *name) {
    size_t capacity = USUAL_ENTRY_BYTES;
    for (int attempt = 0; attempt < 2 && store->get && capacity <= MAX_ENTRY_BYTES; attempt++) {
        void *data = pfx_arena_alloc(arena, capacity);
        size_t bytes = data ? store->get(store->context, name, data, capacity) : 0;
        if (bytes <= capacity)
            return (pfx_bytes){data, bytes};
        capacity = bytes;
    }
    return (pfx_bytes){0};
}

static bool load_entry(const pfx_store *store, pfx_arena *arena, pfx_compiled *entry) {
    pfx_bytes fetched = fetch(store, arena, entry->name);
    const char *data = fetched.data;
    size_t bytes = fetched.size;
    if (bytes < sizeof(header))
        return false;

    header head;
    memcpy(&head, data, sizeof head);
    uint64_t subject_offset = (uint64_t)sizeof head + head.spirv_bytes + head.driver_bytes;
    if (head.checksum != checksum(data, bytes) || subject_offset + entry->subject.size != bytes ||
        memcmp(data + subject_offset, entry->subject.data, entry->subject.size) != 0)
        return false;
    entry->spirv = (pfx_bytes){data + sizeof head, head.spirv_bytes};
    entry->driver_data = (pfx_bytes){data + sizeof head + head.spirv_bytes, head.driver_bytes};
    return true;
}

pfx_status pfx_load_or_compile(pfx_compiler *compiler, pfx_arena *arena, const pfx_kernel *kernel,
                               const char *driver, pfx_compiled *entry) {
    *entry = name_entry(&compiler->desc, arena, kernel->wgsl, driver);
    if (arena->failed)
        return PFX_NO_MEMORY;
    entry->was_stored = load_entry(&compiler->desc.store, arena, entry);
    return entry->was_stored ? PFX_SUCCESS : pfx_make_spirv(compiler, arena, kernel, &entry->spirv);
}

void pfx_save_compiled(const pfx_compiler *compiler, pfx_arena *arena, const pfx_compiled *entry) {
    const pfx_store *store = &compiler->desc.store;
    size_t bytes =
        sizeof(header) + entry->spirv.size + entry->driver_data.size + entry->subject.size;
    char *data = store->put && bytes <= MAX_ENTRY_BYTES ? pfx_arena_alloc(arena, bytes) : NULL;
    if (!data)
        return;

    header head = {0, (uint32_t)entry->spirv.size, (uint32_t)entry->driver_data.size};
    const pfx_bytes parts[] = {
        {&head, sizeof head}, entry->spirv, entry->driver_data, entry->subject};
    for (size_t i = 0, used = 0; i < PFX_COUNT(parts); used += parts[i++].size)
        if (parts[i].size)
            memcpy(data + used, parts[i].data, parts[i].size);
    head.checksum = checksum(data, bytes);
    memcpy(data, &head, sizeof head);
    store->put(store->context, entry->name, data, bytes);
}

pfx_status pfx_need_spirv(pfx_compiler *compiler, pfx_arena *arena, const pfx_kernel *kernel,
                          pfx_bytes *spirv) {
    pfx_compiled entry;
    PFX_TRY(pfx_load_or_compile(compiler, arena, kernel, "no driver", &entry));
    if (!entry.was_stored)
        pfx_save_compiled(compiler, arena, &entry);
    *spirv = entry.spirv;
    return PFX_SUCCESS;
}
