/* A renderer's use: splats expand to (tile, depth) keys with values, which a sort then takes with
 * their count from the GPU, in one submission. */
#include "check/check.h"
#include "check/references/random.h"

enum { SPLATS = 100, TILES = 16, ROOM = SPLATS * TILES };

/* Splat s covers tiles s, s + 1 and so on, around the screen. Later splats are nearer. */
static const char keys_of_splats[] = "var<storage, read_write> splats: array<u32>;\n"
                                     "fn finish(owner: u32, rank: u32, index: u32) -> u32 {\n"
                                     "    splats[index] = owner;\n"
                                     "    return (((owner + rank) % 16u) << 8u) | (255u - owner);\n"
                                     "}\n";

enum { COUNTS, KEYS, VALUES, OUTPUTS, ORDER, BUFFERS };

typedef struct frame {
    pfx_buffer *buffers[BUFFERS];
    pfx_job *expand, *sort;
    uint32_t counts[ROOM], order[ROOM];
} frame;

static pfx_status run_frame(pfx_checker *checker, frame *f) {
    pfx_plan *expand, *sort;
    pfx_expand_desc expansion = {ROOM, .wgsl = keys_of_splats, .capacity = SPLATS};
    pfx_sort_desc sorting = {.values = PFX_VALUES_32, .discard_keys = true, .capacity = ROOM};
    PFX_TRY(pfx_check_plan(checker, &pfx_expand_declaration, &expansion, &expand));
    PFX_TRY(pfx_check_plan(checker, &pfx_sort_declaration, &sorting, &sort));
    pfx_range at[BUFFERS];
    for (int i = 0; i < BUFFERS; i++) {
        PFX_TRY(pfx_create_buffer(checker->device, sizeof f->order, &f->buffers[i]));
        at[i] = pfx_buffer_range(f->buffers[i]);
    }
    pfx_buffers expanded = {
        .in = at[COUNTS], .out = at[KEYS], .extra = {at[VALUES]}, .count_out = at[OUTPUTS]};
    pfx_buffers sorted = {
        .in = at[KEYS], .values_in = at[VALUES], .values_out = at[ORDER], .count_in = at[OUTPUTS]};
    PFX_TRY(pfx_bind(expand, &expanded, &f->expand));
    PFX_TRY(pfx_bind(sort, &sorted, &f->sort));
    PFX_TRY(pfx_upload(checker->device, at[COUNTS], f->counts));
    PFX_TRY(pfx_run_jobs((pfx_execution[]){{f->expand, SPLATS}, {f->sort, ROOM}}, 2));
    return pfx_download(checker->device, f->order, at[ORDER]);
}

static pfx_status judge_frame(const frame *f) {
    uint32_t place = 0;
    for (uint32_t tile = 0; tile < TILES; tile++)
        for (uint32_t splat = SPLATS; splat-- > 0;)
            if ((tile - splat) % TILES < f->counts[splat] && f->order[place++] != splat)
                return pfx_fail(PFX_ERROR_DRIVER, "tile %u lacks splat %u", tile, splat);
    return PFX_SUCCESS;
}

static pfx_status check_splats(pfx_checker *checker, const void *unused) {
    (void)unused;
    frame f = {.expand = NULL};
    for (uint32_t splat = 0; splat < SPLATS; splat++)
        f.counts[splat] = pfx_random(1, splat) % TILES;
    pfx_status status = run_frame(checker, &f);
    pfx_destroy_job(f.expand);
    pfx_destroy_job(f.sort);
    for (int i = 0; i < BUFFERS; i++)
        pfx_destroy_buffer(f.buffers[i]);
    return status.code == PFX_OK ? judge_frame(&f) : status;
}

void pfx_add_sorted_expansion_cases(pfx_case_list *list) {
    pfx_add_case(list, (pfx_case){.run = check_splats, .scope = PFX_SCOPE_ONE_DEVICE},
                 "expand/counts/into-a-sort");
}
