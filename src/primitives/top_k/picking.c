/* Plans a top-k whose k fits workgroup memory: top_k::summarize for long lines, then top_k::pick.
 */
#include "blocks/collectives/collectives.h"
#include "primitives/top_k/top_k.h"

enum {
    LEAST_CREW = 4,
    SMALL_ROOM = 2, /* Entries for each thread. */
    THREADS_PER_BUCKET = 8,
    SPARE_BYTES = 128, /* Of workgroup memory, for single words. */
};

/* One of the two forms of top_k::pick. */
typedef struct picker {
    uint32_t threads, items, room;
    pfx_step step;
} picker;

/* See top_k::levels. */
typedef struct levels {
    uint32_t chunk_bits, line_bests;
    uint64_t widest; /* The most entries that a crew expects to choose among. */
} levels;

static uint64_t batch_of(const picker *p) {
    return (uint64_t)p->threads * p->items;
}

static uint32_t bits_to_hold(uint64_t count) {
    return count > 1 ? pfx_log2(count - 1) + 1 : 0;
}

/* ---- Kernels ---- */

/* The large form gives its shortlist all the memory that its bins and its scan leave. */
static void fit_large(const pfx_top_k_plan *top, picker *p, uint32_t bin_bits) {
    const pfx_tuning *tuning = top->planner->tuning;
    uint32_t bytes = top->planner->target->granted.limits.workgroup_bytes;
    uint32_t entry_bytes = 4 * (top->key_words + 1);
    p->threads = pfx_top_k_threads(top, pfx_min(tuning->top_k_large_threads, bytes / 48), 64);
    uint32_t fixed = (4 * p->threads << bin_bits) + pfx_collectives_bytes(p->threads, 4) +
                     p->threads / THREADS_PER_BUCKET * entry_bytes + SPARE_BYTES;
    p->room = pfx_min((bytes - fixed) / (entry_bytes + 4), pfx_max(tuning->top_k_room, 16));
}

static picker build_picker(const pfx_top_k_plan *top, bool is_large) {
    const pfx_tuning *tuning = top->planner->tuning;
    uint32_t bin_bits = is_large ? 1 : 2;
    uint32_t items = is_large ? tuning->top_k_large_words : tuning->top_k_small_words;
    picker p = {.threads = pfx_top_k_threads(top, pfx_min(tuning->top_k_small_threads, 256), 64),
                .items = 2 * pfx_min(pfx_max(items / top->key_words / 2, 1), 16)};
    p.room = SMALL_ROOM * p.threads;
    if (is_large)
        fit_large(top, &p, bin_bits);

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, top->planner, "top_k::pick", is_large ? "top-k large" : "top-k small",
                     p.threads);
    pfx_add_lines(&kernel, top, PFX_VIEW_ARRAY);
    pfx_add_view(&kernel, "bests", PFX_VIEW_WORDS, PFX_READ, PFX_AT(SCRATCH));
    pfx_add_collectives(&kernel);
    pfx_define(&kernel, "ITEMS", p.items);
    pfx_define(&kernel, "ROOM", p.room);
    pfx_define(&kernel, "BIN_BITS", bin_bits);
    pfx_define(&kernel, "LEAST_CREW", is_large ? p.threads : LEAST_CREW);
    pfx_define(&kernel, "BUCKET_BITS", pfx_log2(p.threads / THREADS_PER_BUCKET));
    p.step = pfx_end_with_results(&kernel, top);
    return p;
}

/* ---- Steps ---- */

/* For lines whose crews read them whole. Chunks are as long as leaves a full batch for the least
 * crew, and two of them for each result. A line that is one such batch needs none. */
static levels choose_unstored(const pfx_top_k_plan *top, const picker pickers[2], uint64_t length) {
    uint64_t k = top->k, cell = pfx_top_k_cell(top), chunk = cell;
    const picker *p = &pickers[k > pickers->threads];
    uint64_t crew = p > pickers ? p->threads : 1U << bits_to_hold(pfx_max(k, LEAST_CREW));
    if (k == 0 || top->inner > 1 || length < 2 * k * cell || length <= crew * p->items)
        return (levels){.widest = length};
    uint64_t places = length + (top->lines > 1 && length % cell ? cell - 1 : 0);
    while (chunk < cell * top->planner->tuning->top_k_cells && places > chunk * crew * p->items &&
           length >= 4 * k * chunk)
        chunk *= 2;
    return (levels){.chunk_bits = pfx_level(PFX_WORKED_OUT, pfx_log2(chunk)),
                    .widest = pfx_divide_up(places, chunk)};
}

/* Levels pay only if most chunks are not chosen. A fan that fills no more than one batch of a small
 * crew costs no more than a narrower one. */
static levels choose_levels(const pfx_top_k_plan *top, const picker pickers[2]) {
    const pfx_tuning *tuning = top->planner->tuning;
    uint64_t k = top->k, length = top->length;
    if (k == 0 || length <= tuning->top_k_direct || length >> top->least_chunk_bits < 2 * k)
        return choose_unstored(top, pickers, length);
    uint64_t summit = pfx_max(tuning->top_k_summit, k * pfx_max(tuning->top_k_spread, 4));
    uint32_t last =
        pfx_min(pfx_max(bits_to_hold(pfx_divide_up(length, summit)), top->least_chunk_bits),
                top->tile_bits);
    uint32_t free_bits = pfx_log2(pfx_max(batch_of(pickers) / pfx_max(k, 1), 1));
    uint32_t first = pfx_max(pfx_max(top->least_chunk_bits, free_bits),
                             last - pfx_min(tuning->top_k_upper_bits, last));
    if (first + 2 > last)
        first = last;

    uint32_t upper = last - first, level = PFX_FIRST_STORED, bits = pfx_level(level++, first);
    if (upper >= 4 && upper > pfx_max(tuning->top_k_fan_bits, free_bits))
        bits |= pfx_level(level++, first + upper / 2);
    if (upper > 0)
        bits |= pfx_level(level, last);
    uint64_t descent = k << first;
    if (top->inner == 1 && descent > tuning->top_k_descent) {
        bits |= pfx_level(PFX_WORKED_OUT, pfx_log2(pfx_top_k_cell(top)));
        descent /= pfx_top_k_cell(top);
    }
    return (levels){.chunk_bits = bits,
                    .line_bests = 2 * pfx_round_up((length >> first) + 8, 4),
                    .widest = pfx_max(length >> last, descent)};
}

static void add_pick(const pfx_top_k_plan *top, const picker pickers[2], levels chosen,
                     pfx_place bests, pfx_grid grid) {
    const picker *p = pickers;
    bool is_wide =
        chosen.widest > 2 * batch_of(p) && top->lines <= top->planner->tuning->top_k_few_lines;
    uint32_t crew = pfx_max(pfx_max(top->k, LEAST_CREW), pfx_divide_up(chosen.widest, p->items));
    if (top->k > p->threads || (is_wide && top->k <= p[1].room))
        crew = (++p)->threads;
    uint32_t crew_bits = bits_to_hold(pfx_min(crew, p->threads));
    uint32_t crews = pfx_max(p->threads >> crew_bits, 1);

    pfx_step step = p->step;
    pfx_attach(&step, "bests", bests);
    pfx_set_arg(&step, "chunk_bits", chosen.chunk_bits);
    pfx_set_arg(&step, "line_bests", chosen.line_bests);
    pfx_set_arg(&step, "crew_bits", crew_bits);
    pfx_set_arg(&step, "room", pfx_min(p->room / crews, top->k + top->k / 2 + 8));
    /* Each line of a short last block needs its crew, however few its elements. */
    grid.per_group = pfx_min((uint64_t)crews * top->length, PFX_MAX_COUNT);
    grid.extra_groups = pfx_divide_up(pfx_max(top->inner - 1, top->axis.empty_lines), crews);
    pfx_add_step(top->planner, &step, grid);
}

uint32_t pfx_top_k_by_picking(const pfx_top_k_plan *top) {
    picker pickers[] = {build_picker(top, false), build_picker(top, true)};
    /* A shortlist with no room to spare would need many rounds. */
    uint32_t most = pfx_max(pickers[0].threads, pickers[1].room - pickers[1].room / 32);
    if (top->k > most)
        return most;

    levels chosen = choose_levels(top, pickers);
    pfx_place bests =
        pfx_reserve_scratch(top->planner, top->lines * chosen.line_bests * 4 * top->key_words);
    uint32_t direct = top->planner->tuning->top_k_direct;
    uint32_t from_count = chosen.line_bests ? direct + 1 : 0;
    if (chosen.line_bests) {
        /* A count may be far below the capacity. */
        add_pick(top, pickers, choose_unstored(top, pickers, direct), bests,
                 (pfx_grid){.stop_count = from_count});
        pfx_add_summary(top, chosen.chunk_bits, chosen.line_bests, bests, from_count);
    }
    add_pick(top, pickers, chosen, bests, (pfx_grid){.from_count = from_count});
    return most;
}
