/* Splats to tiles, as a Gaussian splat renderer does before it draws: each tile of the screen gets
 * the list of the splats that touch it, from front to back.
 *
 * It is four jobs in one submission. The number of (tile, splat) pairs stays on the GPU. */
#include "rig.h"

#include <math.h>

enum { COLUMNS = 120, ROWS = 68, TILES = COLUMNS * ROWS, TILE_BITS = 13 };
enum { SPLATS = 3000, MOST_PAIRS = 60000, JOBS = 4 };

/* On the screen, in tiles. A depth is positive, so its bits rise with it. */
typedef struct splat {
    float x, y, radius, depth;
} splat;

/* A splat's box is its first tile and the one past its last. Off the screen it is empty. */
#define SPLAT_WGSL                                                                                 \
    "struct Splat { centre: vec2f, radius: f32, depth: f32 }\n"                                    \
    "const SCREEN = vec2u(120u, 68u);\n"                                                           \
    "fn box_of(splat: Splat) -> vec4u {\n"                                                         \
    "    let edges = vec4f(floor(splat.centre - splat.radius), ceil(splat.centre + "               \
    "splat.radius));\n"                                                                            \
    "    return vec4u(clamp(edges, vec4f(), vec4f(SCREEN.xyxy)));\n"                               \
    "}\n"

static const char count_tiles[] = SPLAT_WGSL "fn lift(splat: Splat, index: u32) -> u32 {\n"
                                             "    let box = box_of(splat);\n"
                                             "    return (box.z - box.x) * (box.w - box.y);\n"
                                             "}\n";

/* A u64 key is two words, the low one first. */
static const char make_pair[] =
    SPLAT_WGSL "var<storage> splats: array<Splat>;\n"
               "var<storage, read_write> owners: array<u32>;\n"
               "fn finish(owner: u32, rank: u32, index: u32) -> vec2u {\n"
               "    let box = box_of(splats[owner]);\n"
               "    let tile = box.xy + vec2u(rank % (box.z - box.x), rank / (box.z - box.x));\n"
               "    owners[index] = owner;\n"
               "    return vec2u(bitcast<u32>(splats[owner].depth), tile.y * SCREEN.x + tile.x);\n"
               "}\n";

static splat splats[SPLATS];
static uint32_t lists[MOST_PAIRS], offsets[TILES + 1];

/* Most are small, a few cover much of the screen, and some lie beside it. */
static void make_splats(void) {
    for (uint32_t i = 0; i < SPLATS; i++)
        splats[i] = (splat){(float)(i * 7919 % 1201) / 8 - 15, (float)(i * 613 % 599) / 8,
                            i % 500 ? (float)(1 + i % 7) / 4 : 25, 1 + (float)(i * 37 % 101)};
}

/* A job outlives its plan. */
static pfx_job *bind_once(pfx_plan *plan, const pfx_buffers *buffers) {
    pfx_job *job;
    need(pfx_bind(plan, buffers, &job));
    pfx_destroy_plan(plan);
    return job;
}

/* A drawing kernel would read these two: tile t has `owners` from `starts[t]` to `starts[t + 1]`.
 */
static void bind_jobs(rig *r, pfx_range owners, pfx_range starts, pfx_execution frame[JOBS]) {
    pfx_range in = add_buffer(r, splats, sizeof splats);
    pfx_range counts = add_buffer(r, NULL, SPLATS * sizeof(uint32_t));
    pfx_range keys = add_buffer(r, NULL, MOST_PAIRS * sizeof(uint64_t));
    pfx_range pairs = add_buffer(r, NULL, sizeof(uint32_t));
    pfx_plan *plan;

    need(pfx_plan_map(r->gpu, &(pfx_map_desc){count_tiles, .capacity = SPLATS}, &plan));
    frame[0] = (pfx_execution){bind_once(plan, &(pfx_buffers){.in = in, .out = counts}), SPLATS};

    pfx_expand_desc expand = {.wgsl = make_pair, .capacity = SPLATS, .out_capacity = MOST_PAIRS};
    pfx_buffers expanded = {.in = counts, .out = keys, .count_out = pairs, .extra = {in, owners}};
    need(pfx_plan_expand(r->gpu, &expand, &plan));
    frame[1] = (pfx_execution){bind_once(plan, &expanded), SPLATS};

    pfx_sort_desc sort = {.key = PFX_U64,
                          .values = PFX_VALUES_32,
                          .end_bit = 32 + TILE_BITS,
                          .capacity = MOST_PAIRS,
                          .in_place = true};
    pfx_buffers sorted = {
        .in = keys, .out = keys, .values_in = owners, .values_out = owners, .count_in = pairs};
    need(pfx_plan_sort(r->gpu, &sort, &plan));
    frame[2] = (pfx_execution){bind_once(plan, &sorted), MOST_PAIRS};

    pfx_group_offsets_desc tiles = {TILES, PFX_U64, .begin_bit = 32, .capacity = MOST_PAIRS};
    pfx_buffers ranges = {.in = keys, .offsets_out = starts, .count_in = pairs};
    need(pfx_plan_group_offsets(r->gpu, &tiles, &plan));
    frame[3] = (pfx_execution){bind_once(plan, &ranges), MOST_PAIRS};
}

/* ---- The check ---- */

static bool touches(splat s, uint32_t tile) {
    uint32_t column = tile % COLUMNS, row = tile / COLUMNS;
    return fabsf((float)column + 0.5F - s.x) < s.radius + 0.5F &&
           fabsf((float)row + 0.5F - s.y) < s.radius + 0.5F;
}

static bool is_in_front(uint32_t a, uint32_t b) {
    return splats[a].depth < splats[b].depth || (splats[a].depth == splats[b].depth && a < b);
}

static bool is_right(uint32_t tile) {
    uint32_t first = offsets[tile], end = first;
    for (uint32_t i = 0; i < SPLATS; i++)
        end += touches(splats[i], tile);
    if (end != offsets[tile + 1] || end > MOST_PAIRS)
        return false;
    for (uint32_t i = first; i < end; i++)
        if (lists[i] >= SPLATS || !touches(splats[lists[i]], tile) ||
            (i > first && !is_in_front(lists[i - 1], lists[i])))
            return false;
    return true;
}

int main(void) {
    make_splats();
    rig r = open_rig();
    pfx_range owners = add_buffer(&r, NULL, sizeof lists);
    pfx_range starts = add_buffer(&r, NULL, sizeof offsets);
    pfx_execution frame[JOBS];
    bind_jobs(&r, owners, starts, frame);
    need(pfx_run_jobs(frame, JOBS));

    need(pfx_download(r.gpu, lists, owners));
    need(pfx_download(r.gpu, offsets, starts));
    for (size_t i = 0; i < JOBS; i++)
        pfx_destroy_job(frame[i].job);
    close_rig(&r);
    uint32_t wrong = 0;
    for (uint32_t tile = 0; tile < TILES; tile++)
        wrong += !is_right(tile);
    printf("%d splats touch %d tiles %u times. %u tiles have a wrong list.\n", SPLATS, TILES,
           offsets[TILES], wrong);
    return wrong != 0;
}
