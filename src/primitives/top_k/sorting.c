/* Plans a top-k whose k is too large for workgroup memory: a sort, and then top_k::take. Before
 * that, top_k::sift shortens a flat array that is much longer than k. */
#include "blocks/collectives/collectives.h"
#include "core/plan/parts.h"
#include "primitives/primitives.h"
#include "primitives/top_k/top_k.h"

enum { THREADS = 128, SIFT_THREADS = 256 };

/* The extents after the count. Both are 0 unless the array is sifted. */
enum { CHUNKS = 1, KEPT_KEYS };

/* The values of the arg "task". */
enum { COUNT_CHUNKS, TALLY, LIST, COPY };

/* What sifting leaves in scratch. */
typedef struct sifted {
    pfx_place keys, count, chunks;
} sifted;

/* Long chunks are quick to choose among, and short ones leave less to sort. 0 if none would pay. */
static uint32_t choose_chunk_bits(const pfx_top_k_plan *top) {
    uint32_t ratio_bits = pfx_log2(top->length / top->k);
    if (top->axis.is_given || ratio_bits <= top->least_chunk_bits)
        return 0;
    return pfx_min(pfx_max(ratio_bits / 2, top->least_chunk_bits + 1) - 1, top->tile_bits);
}

static void add_task(pfx_planner *planner, pfx_step *step, uint32_t task, pfx_grid grid) {
    pfx_set_arg(step, "task", task);
    pfx_add_step(planner, step, grid);
}

static sifted sift(const pfx_top_k_plan *top, uint32_t bits) {
    pfx_planner *planner = top->planner;
    uint64_t is_used = bits != 0, chunks = is_used * pfx_divide_up(top->length, 1U << bits);
    uint64_t kept = is_used * top->k << bits;
    uint32_t threads = pfx_top_k_threads(top, SIFT_THREADS, 1);
    uint32_t groups = pfx_min(pfx_divide_up(chunks, threads), threads);
    pfx_fix_extent(planner, CHUNKS, chunks);
    pfx_fix_extent(planner, KEPT_KEYS, kept);
    pfx_place bests = pfx_reserve_scratch(planner, 4 * chunks * top->key_words);
    pfx_place chunk_count = pfx_reserve_scratch(planner, 4 * is_used);
    pfx_place last_chosen = pfx_reserve_scratch(planner, 4 * is_used);
    sifted left = {.keys = pfx_reserve_scratch(planner, kept * top->key_bytes)};
    left.count = pfx_reserve_scratch(planner, 4 * is_used);
    left.chunks = pfx_reserve_scratch(planner, 4 * is_used * top->k);

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "top_k::sift", "top-k sift", threads);
    pfx_add_lines(&kernel, top, PFX_VIEW_WORDS);
    pfx_add_collectives(&kernel);
    pfx_add_view(&kernel, "bests", PFX_VIEW_WORDS, PFX_READ, bests);
    pfx_add_view(&kernel, "counted", PFX_VIEW_WORDS, PFX_WRITE, chunk_count);
    pfx_add_view(&kernel, "last_chosen", PFX_VIEW_WORDS, PFX_READ, last_chosen);
    pfx_add_view(&kernel, "kept", pfx_element_view(top->key_bytes), PFX_WRITE, left.keys);
    pfx_add_view(&kernel, "chunks", PFX_VIEW_WORDS, PFX_WRITE, left.chunks);
    pfx_add_view(&kernel, "tallies", PFX_VIEW_WORDS, PFX_WRITE,
                 pfx_reserve_scratch(planner, 4ULL * groups));
    pfx_step step = pfx_end_with_lines(&kernel, top);
    pfx_set_arg(&step, "chunk_bits", pfx_level(PFX_FIRST_STORED, bits));
    pfx_set_arg(&step, "groups", groups);

    pfx_wiring kth = {.places = {[PFX_ROLE_IN] = bests}, {CHUNKS}, .is_unused = !is_used};
    if (is_used) {
        pfx_add_summary(top, pfx_level(PFX_FIRST_STORED, bits), 0, bests, 0);
        add_task(planner, &step, COUNT_CHUNKS, (pfx_grid){0});
        kth.places[PFX_ROLE_COUNT_IN] = chunk_count;
        kth.places[PFX_ROLE_VALUES_OUT] = last_chosen;
    }
    pfx_add_part(planner, &pfx_kth_declaration,
                 &(pfx_kth_desc){top->key_words == 2 ? PFX_U64 : PFX_U32, .k = top->k - 1}, &kth);
    if (!is_used)
        return (sifted){0};
    add_task(planner, &step, TALLY, (pfx_grid){.max_groups = groups});
    add_task(planner, &step, LIST, (pfx_grid){.max_groups = groups});
    pfx_attach(&step, "counted", left.count);
    add_task(planner, &step, COPY, (pfx_grid){threads, .max_groups = pfx_divide_up(kept, threads)});
    return left;
}

void pfx_top_k_by_sorting(const pfx_top_k_plan *top, bool is_used) {
    uint32_t bits = is_used ? choose_chunk_bits(top) : 0;
    sifted left = top->axis.is_given ? (sifted){0} : sift(top, bits);

    pfx_sort_desc desc = {.key = top->desc->key,
                          .values = PFX_INDICES,
                          .descending = !top->desc->smallest,
                          .discard_keys = true,
                          .length = top->axis.is_given ? top->length : 0,
                          .inner = top->axis.inner};
    pfx_wiring sort = {.places = {[PFX_ROLE_IN] = bits ? left.keys : PFX_AT(IN),
                                  [PFX_ROLE_COUNT_IN] = left.count,
                                  [PFX_ROLE_VALUES_OUT] = PFX_NEW_SCRATCH},
                       .extents = {is_used && !bits ? 0 : KEPT_KEYS},
                       .is_unused = !is_used};
    pfx_add_part(top->planner, &pfx_sort_declaration, &desc, &sort);

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, top->planner, "top_k::take", "top-k take", THREADS);
    pfx_add_lines(&kernel, top, PFX_VIEW_WORDS);
    pfx_add_view(&kernel, "sorted", PFX_VIEW_WORDS, PFX_READ, sort.places[PFX_ROLE_VALUES_OUT]);
    pfx_add_view(&kernel, "chunks", PFX_VIEW_WORDS, PFX_READ, PFX_AT(SCRATCH));
    pfx_add_view(&kernel, "kept_count", PFX_VIEW_WORDS, PFX_READ, PFX_AT(SCRATCH));
    pfx_step take = pfx_end_with_results(&kernel, top);
    if (!is_used)
        return;
    uint32_t line_groups = pfx_divide_up(top->k, THREADS);
    pfx_set_arg(&take, "line_groups", line_groups);
    pfx_set_arg(&take, "chunk_bits", pfx_level(PFX_FIRST_STORED, bits));
    pfx_attach(&take, "chunks", left.chunks);
    pfx_attach(&take, "kept_count", left.count);
    /* Each line that the count begins has all its workgroups. */
    pfx_add_step(top->planner, &take,
                 (pfx_grid){top->length / line_groups, .extra_groups = top->inner * line_groups});
}
