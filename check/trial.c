#include "check/trial.h"

#include "check/references/parallel.h"
#include "check/references/random.h"
#include "core/base/numbers.h"

#include <inttypes.h>
#include <string.h>

enum { GUARD_BYTES = PFX_ALIGNMENT };

static const pfx_footprint word = {.bytes = 4};

/* ---- Slots ---- */

pfx_slot pfx_input_slot(pfx_footprint shape, const void *elements, uint64_t count) {
    return (pfx_slot){.shape = shape, .capacity = count, .before = elements, .before_count = count};
}

pfx_slot pfx_output_slot(pfx_footprint shape, const void *expected, uint64_t count) {
    return (pfx_slot){.shape = shape, .capacity = count, .after = expected, .after_count = count};
}

void pfx_attach_resources(pfx_trial *trial, const pfx_reference *reference) {
    const pfx_bytes resources[] = {reference->params, reference->extra[0], reference->extra[1]};
    const pfx_role roles[] = {PFX_ROLE_PARAMS, PFX_ROLE_EXTRA_0, PFX_ROLE_EXTRA_1};
    for (size_t i = 0; i < PFX_COUNT(roles); i++)
        if (resources[i].data)
            trial->slots[roles[i]] = pfx_input_slot(word, resources[i].data, resources[i].size / 4);
}

void pfx_count_on_gpu(pfx_trial *trial, const uint32_t *count, uint64_t capacity) {
    static const uint32_t statuses[] = {0, PFX_STATUS_COUNT_CLAMPED};
    trial->count = capacity;
    trial->slots[PFX_ROLE_COUNT_IN] = pfx_input_slot(word, count, 1);
    trial->slots[PFX_ROLE_STATUS] = pfx_output_slot(word, &statuses[*count > capacity], 1);
}

/* ---- Laying out ---- */

/* A GPU buffer with what it held before the run, and after. */
typedef struct block {
    uint64_t bytes;
    pfx_buffer *buffer;
    char *before, *after;
} block;

typedef struct stage {
    pfx_device *device;
    pfx_trial trial;
    pfx_arena arena;
    block blocks[PFX_ROLE_END]; /* By role. The one at PFX_ROLE_NONE is shared. */
    struct {
        block *block; /* NULL if the role is not bound. */
        uint64_t offset, bytes;
    } places[PFX_ROLE_END];
    pfx_buffers buffers;
} stage;

static void place_slot(stage *set, pfx_role role) {
    const pfx_slot *slot = &set->trial.slots[role];
    pfx_placement placement = set->trial.placement;
    /* WebGPU forbids a uniform in a buffer that is written. */
    bool is_uniform = role == PFX_ROLE_PARAMS;
    const pfx_port *port = &pfx_plan_recipe(set->trial.plan)->ports[role];
    bool is_value = port->kind == PFX_PORT_VALUE;
    block *home = &set->blocks[placement == PFX_PLACE_PACKED && !is_uniform ? PFX_ROLE_NONE : role];

    /* Packed ranges of narrow elements share words with their neighbours. */
    bool is_narrow = port->bytes % 4 != 0 && placement == PFX_PLACE_PACKED;
    uint32_t unit = is_narrow ? port->bytes : 4;

    if (home->bytes == 0 && placement != PFX_PLACE_EXACT) {
        bool may_be_odd = !is_uniform && (is_value || placement == PFX_PLACE_PACKED);
        home->bytes = GUARD_BYTES + (may_be_odd ? 4 + (is_narrow ? 1 + slot->capacity % 3 : 0) : 0);
    }
    home->bytes = pfx_round_up(home->bytes, port->in_pairs ? 8 : unit);
    set->places[role].block = home;
    set->places[role].offset = home->bytes;
    set->places[role].bytes = pfx_round_up(slot->capacity * slot->shape.bytes, unit);
    home->bytes += set->places[role].bytes;
}

static void poison_piece(const pfx_piece *piece) {
    uint32_t *words = piece->context;
    /* Mostly set bits: NaNs, huge counts and raised flags. */
    for (size_t i = piece->first; i < piece->first + piece->count; i++)
        words[i] = (uint32_t)pfx_random(0, i) | (i % 3 ? 0xffc00000 : 0);
}

static pfx_status create_block(stage *set, block *made) {
    if (set->trial.placement != PFX_PLACE_EXACT)
        made->bytes = pfx_round_up(made->bytes, 4) + GUARD_BYTES;
    if (made->bytes > SIZE_MAX)
        return PFX_NO_MEMORY;
    made->before = pfx_arena_alloc(&set->arena, made->bytes);
    made->after = pfx_arena_alloc(&set->arena, made->bytes);
    if (set->arena.failed)
        return PFX_NO_MEMORY;
    pfx_in_parallel(made->bytes / 4, poison_piece, made->before);
    return pfx_create_buffer(set->device, made->bytes, &made->buffer);
}

static pfx_status lay_out(stage *set) {
    const pfx_slot *slots = set->trial.slots;
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (slots[role].shape.bytes && !slots[role].same_as)
            place_slot(set, role);

    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        if (slots[role].same_as)
            set->places[role] = set->places[slots[role].same_as];
        block *home = set->places[role].block;
        if (!home)
            continue;
        if (!home->buffer)
            PFX_TRY(create_block(set, home));
        if (slots[role].before_count)
            memcpy(home->before + set->places[role].offset, slots[role].before,
                   slots[role].before_count * slots[role].shape.bytes);
        *pfx_role_range(&set->buffers, role) = pfx_slice(
            pfx_buffer_range(home->buffer), set->places[role].offset, set->places[role].bytes);
    }
    return PFX_SUCCESS;
}

/* ---- Judging ---- */

/* Compares what a slot should have gained, and then undoes it in the host's copy. */
static pfx_status judge_slot(stage *set, pfx_role role) {
    const pfx_slot *slot = &set->trial.slots[role];
    char *after = set->places[role].block->after + set->places[role].offset;
    const char *before = set->places[role].block->before + set->places[role].offset;
    PFX_TRY(
        pfx_compare_large(pfx_role_name(role), slot->shape, after, slot->after, slot->after_count));
    if (slot->received)
        memcpy(slot->received, after, slot->capacity * slot->shape.bytes);
    bool all_free = slot->received || slot->rest_undefined;
    memcpy(after, before, (all_free ? slot->capacity : slot->after_count) * slot->shape.bytes);
    return PFX_SUCCESS;
}

static pfx_status judge_rest(const stage *set, const block *judged) {
    uint64_t at = 4 * pfx_first_difference(word, judged->after, judged->before, judged->bytes / 4);
    if (at == judged->bytes)
        return PFX_SUCCESS;
    pfx_role nearest = PFX_ROLE_NONE;
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (set->places[role].block == judged && (!nearest || set->places[role].offset <= at))
            nearest = role;
    return pfx_fail(PFX_ERROR_DRIVER, "a stray write at byte %" PRId64 " of %s, which has %" PRIu64,
                    (int64_t)(at - set->places[nearest].offset), pfx_role_name(nearest),
                    set->places[nearest].bytes);
}

static pfx_status run_and_judge(stage *set, pfx_job *job) {
    const block *end = set->blocks + PFX_ROLE_END;
    for (const block *each = set->blocks; each < end; each++)
        if (each->buffer)
            PFX_TRY(pfx_upload(set->device, pfx_buffer_range(each->buffer), each->before));
    PFX_TRY((set->trial.run ? set->trial.run : pfx_run)(job, set->trial.count));
    for (const block *each = set->blocks; each < end; each++)
        if (each->buffer)
            PFX_TRY(pfx_download(set->device, each->after, pfx_buffer_range(each->buffer)));

    /* The next run starts from the scratch that this one left. */
    const block *lent = set->places[PFX_ROLE_SCRATCH].block;
    uint64_t offset = set->places[PFX_ROLE_SCRATCH].offset;
    if (lent)
        memcpy(lent->before + offset, lent->after + offset, set->places[PFX_ROLE_SCRATCH].bytes);

    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (set->places[role].block)
            PFX_TRY(judge_slot(set, role));
    for (const block *each = set->blocks; each < end; each++)
        if (each->buffer)
            PFX_TRY(judge_rest(set, each));
    return PFX_SUCCESS;
}

pfx_status pfx_run_trial(pfx_checker *checker, const pfx_trial *trial) {
    stage set = {
        .device = checker->device,
        .trial = *trial,
        .buffers = {.first_index = trial->first_index, .dispatch_size = trial->dispatch_size},
    };
    if (trial->lend_scratch)
        set.trial.slots[PFX_ROLE_SCRATCH] =
            (pfx_slot){.shape = {.bytes = 1}, .capacity = pfx_plan_scratch_size(trial->plan)};

    pfx_job *job = NULL;
    pfx_status status = lay_out(&set);
    if (status.code == PFX_OK)
        status = pfx_bind(trial->plan, &set.buffers, &job);
    if (status.code == PFX_OK)
        status = run_and_judge(&set, job);
    if (status.code == PFX_OK && trial->lend_scratch)
        status = pfx_during(run_and_judge(&set, job), "on used scratch");

    pfx_destroy_job(job);
    for (size_t i = 0; i < PFX_COUNT(set.blocks); i++)
        pfx_destroy_buffer(set.blocks[i].buffer);
    pfx_arena_release(&set.arena);
    return status;
}
