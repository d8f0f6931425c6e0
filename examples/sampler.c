/* A language model's sampler: temperature, top-k, top-p and one draw for each row of logits.
 *
 * Three jobs run in one submission, and only the tokens come back. A top-k leaves each row's best
 * logits in order, a scan along those rows sums their weights, and a map makes the draws. */
#include "rig.h"

#include <math.h>
#include <string.h>

enum { ROWS = 8, VOCABULARY = 50257, K = 50, STEPS = 4 };

typedef struct settings {
    float temperature, top_p;
    uint32_t k;
} settings;

static const settings wanted = {.temperature = 0.8F, .top_p = 0.9F, .k = K};

#define SETTINGS                                                                                   \
    "struct Settings { temperature: f32, top_p: f32, k: u32 }\n"                                   \
    "var<uniform> settings: Settings;\n"

/* Weights are relative to the first logit, which is the largest, so none can overflow. A masked
 * token has -inf, which is kept out of the arithmetic. */
static const char sum_of_weights[] =
    SETTINGS "struct T { first: f32, sum: f32 }\n"
             "fn lift(logit: f32, index: u32) -> T { return T(max(logit, -1e30), 1.0); }\n"
             "fn identity() -> T { return T(0.0, 0.0); }\n"
             "fn combine(left: T, right: T) -> T {\n"
             "    if left.sum == 0.0 { return right; }\n"
             "    if right.sum == 0.0 { return left; }\n"
             "    let scale = exp((right.first - left.first) / settings.temperature);\n"
             "    return T(left.first, left.sum + scale * right.sum);\n"
             "}\n"
             "fn finish(x: T, index: u32) -> f32 { return x.sum; }\n";

/* The nucleus is the fewest tokens that hold `top_p` of the weight. The draw is among those. */
static const char draw[] =
    SETTINGS "var<storage> sums: array<f32>;\n"
             "var<storage> candidates: array<u32>;\n"
             "fn first_to_reach(row: u32, weight: f32) -> u32 {\n"
             "    var at = row * settings.k;\n"
             "    while at + 1u < (row + 1u) * settings.k && sums[at] < weight { at++; }\n"
             "    return at;\n"
             "}\n"
             "fn lift(chance: f32, row: u32) -> u32 {\n"
             "    let total = sums[(row + 1u) * settings.k - 1u];\n"
             "    let nucleus = sums[first_to_reach(row, settings.top_p * total)];\n"
             "    return candidates[first_to_reach(row, chance * nucleus)];\n"
             "}\n";

static uint16_t logits[ROWS][VOCABULARY]; /* bf16 */

/* From 0 up to 1. */
static float uniform(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (float)(state >> 40) * 0x1p-24F;
}

/* Stands in for the model. Its logits have a long tail, and bf16 makes many of them tie. */
static void run_model(float chances[ROWS]) {
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t token = 0; token < VOCABULARY; token++) {
            float logit = -logf(1 - uniform()) - 3;
            uint32_t bits;
            memcpy(&bits, &logit, sizeof bits);
            logits[row][token] = bits >> 16;
        }
        chances[row] = uniform();
    }
}

/* ---- The same on the host ---- */

typedef struct scored {
    float logit;
    uint32_t token;
} scored;

static int by_rank(const void *left, const void *right) {
    const scored *a = left, *b = right;
    if (a->logit != b->logit)
        return a->logit > b->logit ? -1 : 1;
    return (a->token > b->token) - (a->token < b->token);
}

static uint32_t sample_on_host(const uint16_t *row, double chance) {
    static scored all[VOCABULARY];
    for (uint32_t token = 0; token < VOCABULARY; token++) {
        memcpy(&all[token].logit, &(uint32_t){(uint32_t)row[token] << 16}, sizeof(float));
        all[token].token = token;
    }
    qsort(all, VOCABULARY, sizeof *all, by_rank);
    double sums[K], total = 0;
    for (size_t i = 0; i < K; i++)
        sums[i] = total += exp((double)(all[i].logit - all[0].logit) / wanted.temperature);
    size_t last = 0, drawn = 0;
    while (sums[last] < wanted.top_p * total)
        last++;
    while (sums[drawn] < chance * sums[last])
        drawn++;
    return all[drawn].token;
}

/* ---- On the GPU ---- */

/* The job outlives its plan. */
static pfx_execution bind(pfx_plan *plan, pfx_buffers buffers, size_t count) {
    pfx_execution execution = {.count = count};
    need(pfx_bind(plan, &buffers, &execution.job));
    pfx_destroy_plan(plan);
    return execution;
}

enum { JOBS = 3 };

static void build_sampler(rig *r, pfx_range in, pfx_range chances, pfx_range tokens,
                          pfx_execution jobs[JOBS]) {
    pfx_range best = add_buffer(r, NULL, sizeof(uint16_t[ROWS][K]));
    pfx_range candidates = add_buffer(r, NULL, sizeof(uint32_t[ROWS][K]));
    pfx_range sums = add_buffer(r, NULL, sizeof(float[ROWS][K]));
    pfx_range params = add_buffer(r, &wanted, sizeof wanted);
    pfx_plan *plan;

    pfx_top_k_desc top = {PFX_BF16, .k = K, .skip_nans = true, .outer = ROWS, .length = VOCABULARY};
    need(pfx_plan_top_k(r->gpu, &top, &plan));
    jobs[0] = bind(plan, (pfx_buffers){.in = in, .out = best, .values_out = candidates},
                   (size_t)ROWS * VOCABULARY);

    pfx_scan_desc scan = {.wgsl = sum_of_weights, .in_type = PFX_BF16, .outer = ROWS, .length = K};
    need(pfx_plan_scan(r->gpu, &scan, &plan));
    jobs[1] =
        bind(plan, (pfx_buffers){.in = best, .out = sums, .params = params}, (size_t)ROWS * K);

    need(pfx_plan_map(r->gpu, &(pfx_map_desc){.wgsl = draw, .capacity = ROWS}, &plan));
    pfx_buffers drawn = {
        .in = chances, .out = tokens, .params = params, .extra = {sums, candidates}};
    jobs[2] = bind(plan, drawn, ROWS);
}

int main(void) {
    float chances[ROWS];
    uint32_t tokens[ROWS], wrong = 0;
    rig r = open_rig();
    pfx_range gpu_logits = add_buffer(&r, NULL, sizeof logits);
    pfx_range gpu_chances = add_buffer(&r, NULL, sizeof chances);
    pfx_range gpu_tokens = add_buffer(&r, NULL, sizeof tokens);
    pfx_execution jobs[JOBS];
    build_sampler(&r, gpu_logits, gpu_chances, gpu_tokens, jobs);

    for (int step = 0; step < STEPS; step++) {
        run_model(chances);
        need(pfx_upload(r.gpu, gpu_logits, logits));
        need(pfx_upload(r.gpu, gpu_chances, chances));
        need(pfx_run_jobs(jobs, JOBS));
        need(pfx_download(r.gpu, tokens, gpu_tokens));
        for (size_t row = 0; row < ROWS; row++) {
            printf("%6u%s", tokens[row], row + 1 < ROWS ? "" : "\n");
            wrong += tokens[row] != sample_on_host(logits[row], chances[row]);
        }
    }
    for (size_t i = 0; i < JOBS; i++)
        pfx_destroy_job(jobs[i].job);
    close_rig(&r);
    printf("%u of %d tokens differ from those of a sampler on the host.\n", wrong, STEPS * ROWS);
    return wrong != 0;
}
