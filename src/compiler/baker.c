/* Plans for each profile with no GPU, and gathers the kernels. */
#include "compiler/baked.h"
#include "compiler/deflate.h"
#include "compiler/shrink.h"
#include "compiler/store.h"
#include "core/base/strings.h"

enum { MAX_PROFILES = 8 };

struct pfx_baker {
    pfx_baker_desc desc;
    pfx_compiler compiler;

    /* By profile, and without f64 and with. They remember what they have composed. */
    pfx_core *cores[MAX_PROFILES][2];
    char *tuning; /* Theirs. */

    pfx_arena arena;
    pfx_text entries, packed;
};

const char *pfx_profile_name(uint32_t index) {
    return pfx_profile_at(index) ? pfx_profile_at(index)->name : NULL;
}

static bool is_wanted(const pfx_baker *baker, uint32_t profile) {
    return baker->desc.profiles >> profile & 1;
}

/* Its memory refuses no plan that some device could hold. */
static pfx_target target_of(uint32_t profile, bool has_f64) {
    pfx_capabilities ample = {.features = PFX_FEATURE_SUBGROUPS | PFX_FEATURE_IMMEDIATES |
                                          PFX_FEATURE_F16 | (has_f64 ? PFX_FEATURE_F64 : 0),
                              .limits = {.buffer_bytes = 1ULL << 40,
                                         .binding_bytes = UINT32_MAX,
                                         .workgroups = INT32_MAX},
                              .offset_alignment = PFX_ALIGNMENT};
    return pfx_profile_target(pfx_profile_at(profile), ample);
}

/* ---- Kernels ---- */

static size_t entry_count(const pfx_baker *baker) {
    return baker->entries.length / sizeof(pfx_baked_entry);
}

static pfx_baked_entry entry_at(const pfx_baker *baker, size_t index) {
    pfx_baked_entry entry;
    memcpy(&entry, baker->entries.data + index * sizeof entry, sizeof entry);
    return entry;
}

static uint64_t place(pfx_baker *baker, pfx_bytes packed) {
    for (size_t i = 0; i < entry_count(baker); i++) {
        pfx_baked_entry other = entry_at(baker, i);
        if (other.packed_bytes == packed.size &&
            memcmp(baker->packed.data + other.offset, packed.data, packed.size) == 0)
            return other.offset;
    }
    uint64_t offset = baker->packed.length;
    pfx_text_append(&baker->packed, packed.data, packed.size);
    return offset;
}

static pfx_status add_entry(pfx_baker *baker, pfx_arena *arena, const pfx_kernel *kernel,
                            uint64_t key) {
    pfx_bytes spirv;
    PFX_TRY(pfx_need_spirv(&baker->compiler, arena, kernel, &spirv));
    pfx_bytes shrunk = pfx_shrink_spirv(arena, spirv), packed = pfx_deflate(arena, shrunk);
    if (arena->failed)
        return PFX_NO_MEMORY;
    pfx_baked_entry entry = {key, place(baker, packed), (uint32_t)packed.size,
                             (uint32_t)shrunk.size};
    if (!baker->arena.failed)
        pfx_text_append(&baker->entries, (const char *)&entry, sizeof entry);
    return baker->arena.failed ? PFX_NO_MEMORY : PFX_SUCCESS;
}

static pfx_status add_in_scope(pfx_baker *baker, const pfx_profile *profile,
                               const pfx_kernel *kernel, bool has_queue_scope) {
    uint64_t key = 0;
    PFX_TRY(pfx_baked_key(kernel->wgsl, profile, has_queue_scope, &key));
    for (size_t i = 0; i < entry_count(baker); i++)
        if (entry_at(baker, i).key == key)
            return PFX_SUCCESS;

    baker->compiler.desc =
        (pfx_compiler_desc){profile->for_metal, has_queue_scope, baker->desc.store};
    pfx_arena arena = {0};
    pfx_status status = add_entry(baker, &arena, kernel, key);
    pfx_arena_release(&arena);
    return status;
}

static pfx_status add_kernel(pfx_baker *baker, uint32_t profile, const pfx_kernel *kernel) {
    if (baker->desc.with_queue_scope)
        PFX_TRY(add_in_scope(baker, pfx_profile_at(profile), kernel, true));
    return add_in_scope(baker, pfx_profile_at(profile), kernel, false);
}

/* ---- Plans ---- */

static void destroy_cores(pfx_baker *baker) {
    for (size_t i = 0; i < MAX_PROFILES; i++) {
        pfx_destroy_core(baker->cores[i][false]);
        pfx_destroy_core(baker->cores[i][true]);
    }
    memset((void *)baker->cores, 0, sizeof baker->cores);
    free(baker->tuning);
    baker->tuning = NULL;
}

static pfx_status use_tuning(pfx_baker *baker, const char *tuning) {
    if (baker->tuning && strcmp(baker->tuning, tuning) == 0)
        return PFX_SUCCESS;
    destroy_cores(baker);
    for (uint32_t i = 0; pfx_profile_at(i); i++) {
        for (int has_f64 = 0; has_f64 < 2 && is_wanted(baker, i); has_f64++) {
            pfx_target target = target_of(i, has_f64);
            target.tuning = tuning;
            PFX_TRY(pfx_create_core(&target, &baker->cores[i][has_f64]));
        }
    }
    baker->tuning = pfx_copy_string(tuning);
    return baker->tuning ? PFX_SUCCESS : PFX_NO_MEMORY;
}

static pfx_status add_recipe(pfx_baker *baker, uint32_t profile, bool has_f64,
                             const pfx_bake_desc *plan) {
    pfx_recipe *recipe = NULL;
    pfx_status status =
        pfx_make_recipe(baker->cores[profile][has_f64], plan->primitive, plan->desc, &recipe);
    /* WGSL that uses f64 is refused by a device without it, baked or not. */
    if (!has_f64 && status.code == PFX_ERROR_UNSUPPORTED)
        return PFX_SUCCESS;
    for (uint32_t i = 0; status.code == PFX_OK && i < recipe->kernel_count; i++)
        status = add_kernel(baker, profile, recipe->kernels[i]);
    pfx_free_recipe(recipe);
    return status;
}

pfx_status pfx_bake_plan(pfx_baker *baker, const pfx_bake_desc *plan, uint32_t *refusing) {
    PFX_NEED(baker);
    PFX_NEED(plan);
    PFX_NEED(refusing);
    *refusing = 0;
    PFX_TRY(use_tuning(baker, plan->tuning ? plan->tuning : ""));
    pfx_status first_refusal = PFX_SUCCESS;
    for (uint32_t i = 0; pfx_profile_at(i); i++) {
        if (!is_wanted(baker, i))
            continue;
        pfx_status status = add_recipe(baker, i, true, plan);
        if (status.code == PFX_OK)
            status = add_recipe(baker, i, false, plan);
        if (status.code == PFX_OK)
            continue;
        if (status.code != PFX_ERROR_LIMIT && status.code != PFX_ERROR_ARGUMENT)
            return status;
        first_refusal = *refusing ? first_refusal : status;
        *refusing |= 1U << i;
    }
    return *refusing == baker->desc.profiles ? first_refusal : PFX_SUCCESS;
}

/* ---- The baker ---- */

/* Opening a device with subgroups tries them out. */
static pfx_status add_probe(pfx_baker *baker, uint32_t profile) {
    pfx_target target = target_of(profile, true);
    if (!(target.granted.features & PFX_FEATURE_SUBGROUPS))
        return PFX_SUCCESS;
    pfx_shader_desc probe;
    PFX_TRY(pfx_compose_probe(&target, &probe));
    pfx_status status = add_kernel(
        baker, profile, &(pfx_kernel){"probe", probe.wgsl, .threads = probe.workgroup_size});
    pfx_free((char *)probe.wgsl);
    return status;
}

static pfx_status start(pfx_baker *baker) {
    uint32_t all = 0;
    for (uint32_t i = 0; pfx_profile_at(i); i++)
        all |= 1U << i;
    if (baker->desc.profiles & ~all)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'profiles' has a bit that is no profile's");
    baker->desc.profiles = baker->desc.profiles ? baker->desc.profiles : all;
    baker->entries.arena = baker->packed.arena = &baker->arena;
    for (uint32_t i = 0; pfx_profile_at(i); i++)
        if (is_wanted(baker, i))
            PFX_TRY(add_probe(baker, i));
    return PFX_SUCCESS;
}

pfx_status pfx_create_baker(const pfx_baker_desc *desc, pfx_baker **baker) {
    PFX_NEED(baker);
    *baker = calloc(1, sizeof **baker);
    if (!*baker)
        return PFX_NO_MEMORY;
    if (desc)
        (*baker)->desc = *desc;
    pfx_status status = start(*baker);
    if (status.code != PFX_OK) {
        pfx_destroy_baker(*baker);
        *baker = NULL;
    }
    return status;
}

pfx_status pfx_gather_baked(pfx_baker *baker, pfx_baked *baked) {
    PFX_NEED(baked);
    *baked = (pfx_baked){0};
    PFX_NEED(baker);
    pfx_baked_header header = {PFX_BAKED_MAGIC, PFX_VERSION, .profiles = baker->desc.profiles,
                               baker->desc.with_queue_scope, entry_count(baker)};
    memcpy(header.edition, pfx_edition, sizeof header.edition);
    pfx_text all = {.arena = &baker->arena};
    pfx_text_append(&all, (const char *)&header, sizeof header);
    pfx_text_append(&all, pfx_text_string(&baker->entries), baker->entries.length);
    pfx_text_append(&all, pfx_text_string(&baker->packed), baker->packed.length);
    if (baker->arena.failed)
        return PFX_NO_MEMORY;
    *baked = (pfx_baked){all.data, all.length};
    header.checksum = pfx_baked_checksum(*baked);
    memcpy(all.data, &header, sizeof header);
    return PFX_SUCCESS;
}

void pfx_destroy_baker(pfx_baker *baker) {
    if (!baker)
        return;
    destroy_cores(baker);
    pfx_stop_compiler(&baker->compiler);
    pfx_arena_release(&baker->arena);
    free(baker);
}
