#include "plan/tuning.h"

#include "base/vendors.h"

#include <stdlib.h>
#include <string.h>

typedef struct setting {
    const char *name;
    uint32_t gpu;
    uint32_t software; /* Where compiling costs more than running. */
} setting;

static const setting settings[] = {
    {"tile.threads", 256, 64},
    {"tile.words", 32, 16},      /* For each thread. */
    {"tile.bytes", 12288, 4096}, /* Of workgroup memory, where a stage can do with fewer rows. */
    {"tile.small_bytes", 9728, 3072}, /* What lets one more tile share a multiprocessor. */
    {"tile.stretch", 2, 1}, /* Of runs, at the cost of threads, in scans that need registers. */

    {"chain.radix_bits", 5, 3},
    {"chain.polls", 64, 8},           /* Before helping a late tile. */
    {"chain.slot_words", 32, 1},      /* The least distance between slots. */
    {"chain.kept_words", 8, 1},       /* The same, in a chain that the job keeps, */
    {"chain.kept_bytes", 73728, 256}, /* whose size is at most this. */

    {"scan.short_items", 8, 4},          /* The longest run of the small tile on WebGPU, */
    {"scan.short_count", 1 << 20, 1024}, /* which serves up to this many elements. */

    {"reduce.groups", 4096, 256},
    {"reduce.whole_tiles", 2, 2}, /* Up to this many tiles take one workgroup and one dispatch. */

    {"sort.threads", 512, 64},
    {"sort.words", 22, 16},              /* For each thread. */
    {"sort.small_count", 1310720, 8192}, /* Up to this many keys take the small tile. */
    {"sort.small_threads", 384, 64},
    {"sort.small_words", 14, 16},
    {"sort.window", 4, 2},         /* Tiles that the look-back reads at once. */
    {"sort.groups", 288, 0},       /* The most in a pass; 0 for one to a tile. */
    {"sort.tiles", UINT32_MAX, 2}, /* For one workgroup. Lavapipe cuts long loops short. */
    {"histogram.threads", 512, 64},
    {"histogram.words", 16, 4},
    {"histogram.groups", 264, 1024},

    {"tree.threads", 128, 64},
    {"tree.words", 32, 16},      /* For each thread. */
    {"tree.select_items", 8, 4}, /* The longest run whose own stack stays in registers. */
    {"tree.radix_bits", 5, 3},
    {"tree.turns", 4, 2}, /* That the threads take at the stage, at most. */

    {"segments.link_tiles", 4, 2},  /* Offsets in a link of the chain, at most, in tiles' worth. */
    {"segments.batch", 4, 4},       /* Offsets that a thread loads at once. */
    {"segments.search_bits", 4, 2}, /* Of an index that each round of a search finds. */

    /* For tests. */
    {"host.piece", 0, 0},      /* Elements in each piece of a host array; 0 fills a batch. */
    {"chain.withhold", 0, 0},  /* Every Nth tile publishes nothing. */
    {"sort.scramble", 0, 0},   /* Atomics arrive out of lane order. */
    {"thread.scramble", 0, 0}, /* Invocations take each other's parts. */
    {"grid.limit", UINT32_MAX, UINT32_MAX},
};

/* Where a vendor's GPUs need other values than those above, in the form of a target's `tuning`. */
static const char *vendor_tuning(uint32_t vendor) {
    /* Longer runs spill on Vega: vector registers in the sort, whose workgroup of 512 leaves a
     * thread 128, and over a thousand scalar ones in a fold up. */
    return vendor == PFX_VENDOR_AMD ? "sort.words=16,tree.words=16" : NULL;
}

static bool assigns(const char *entry, const char *name) {
    return strncmp(entry, name, strlen(name)) == 0 && entry[strlen(name)] == '=';
}

static const char *next_entry(const char *entry) {
    entry += strcspn(entry, ",");
    return entry + (*entry == ',');
}

static uint32_t assigned(const char *tuning, const char *name, uint32_t value) {
    for (const char *entry = tuning; entry && *entry; entry = next_entry(entry))
        if (assigns(entry, name))
            value = strtoul(entry + strlen(name) + 1, NULL, 10);
    return value;
}

uint32_t pfx_tuned(const pfx_target *target, const char *name) {
    uint32_t value = 0;
    for (size_t i = 0; i < PFX_COUNT(settings); i++)
        if (strcmp(settings[i].name, name) == 0)
            value = target->kind == PFX_DEVICE_SOFTWARE ? settings[i].software : settings[i].gpu;
    return assigned(target->tuning, name, assigned(vendor_tuning(target->vendor), name, value));
}

pfx_status pfx_check_tuning(const pfx_target *target) {
    for (const char *entry = target->tuning; entry && *entry; entry = next_entry(entry)) {
        bool known = false;
        for (size_t i = 0; i < PFX_COUNT(settings); i++)
            known |= assigns(entry, settings[i].name);
        if (!known)
            return pfx_fail(PFX_ERROR_ARGUMENT, "'%.*s' sets no tuning value",
                            (int)strcspn(entry, ","), entry);
    }
    return PFX_SUCCESS;
}
