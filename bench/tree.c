/* The tree primitives on several shapes of stream, beside one CPU thread and a copy. */
#include "bench/bench.h"
#include "blocks/tree/check/reference.h"
#include "check/references/parallel.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum tree_kind { MATCH, CLIP, FOLD_UP, SCAN_DOWN } tree_kind;

typedef struct tree_spec {
    tree_kind kind;
    pfx_stream stream;
    bool word_events;
} tree_spec;

/* ---- Data ---- */

enum { INPUT, OUTPUT, EXPECTED, EVENTS, WORD_EVENTS, STACK };

typedef struct box {
    float x0, y0, x1, y1;
} box;

typedef struct tree_data {
    pfx_footprint shape; /* Of a result. */
    size_t count;
    void *events, *in, *expected, *actual, *stack;
    pfx_buffers buffers;
} tree_data;

static pfx_status work_out(pfx_bench *bench, const tree_spec *spec, tree_data *data) {
    pfx_reference reference =
        spec->kind == CLIP ? pfx_clip_reference(PFX_F32) : pfx_bounds_reference;
    pfx_reference_tree tree = {
        .events = data->events, .count = data->count, .in = data->in, .out = data->expected};
    pfx_generate_stream(spec->stream, 1, data->count, data->events);
    if (spec->kind == MATCH) {
        pfx_reference_match(&tree);
        return PFX_SUCCESS;
    }
    pfx_reference_generate_large(&reference, 1, data->count, data->in);
    PFX_TRY(pfx_upload(bench->device, data->buffers.in, data->in));
    return (spec->kind == FOLD_UP ? pfx_reference_fold_up : pfx_reference_scan_down)(&reference,
                                                                                     &tree);
}

static pfx_status prepare(pfx_bench *bench, const tree_spec *spec, size_t count, tree_data *data) {
    *data = (tree_data){.shape = {.bytes = spec->kind == MATCH ? 4 : sizeof(box)}, .count = count};
    char key[64];
    (void)snprintf(key, sizeof key, "tree %d %d", (int)spec->kind, (int)spec->stream);
    bool is_held = pfx_bench_held(bench, key) == count;
    pfx_bench_declare(bench, key, 0);

    size_t bytes = count * data->shape.bytes;
    PFX_TRY(pfx_bench_buffer(bench, OUTPUT, bytes, &data->buffers.out));
    PFX_TRY(pfx_bench_memory(bench, EVENTS, count, &data->events));
    PFX_TRY(pfx_bench_memory(bench, EXPECTED, bytes, &data->expected));
    PFX_TRY(pfx_bench_memory(bench, OUTPUT, bytes, &data->actual));
    if (spec->kind != MATCH) {
        PFX_TRY(pfx_bench_buffer(bench, INPUT, bytes, &data->buffers.in));
        PFX_TRY(pfx_bench_memory(bench, INPUT, bytes, &data->in));
    }
    if (!is_held)
        PFX_TRY(work_out(bench, spec, data));
    pfx_bench_declare(bench, key, count);
    return PFX_SUCCESS;
}

static pfx_status upload_events(pfx_bench *bench, const tree_spec *spec, tree_data *data) {
    size_t bytes = data->count * (spec->word_events ? 4 : 1);
    void *events = data->events;
    if (spec->word_events) {
        PFX_TRY(pfx_bench_memory(bench, WORD_EVENTS, bytes, &events));
        for (size_t i = 0; i < data->count; i++)
            ((uint32_t *)events)[i] = ((const uint8_t *)data->events)[i];
    }
    PFX_TRY(pfx_bench_buffer(bench, EVENTS, bytes, &data->buffers.events));
    return pfx_upload(bench->device, data->buffers.events, events);
}

/* What must be read and written. */
static uint64_t least_bytes(const tree_spec *spec, uint64_t count) {
    return count * ((spec->word_events ? 4 : 1) + (spec->kind == MATCH ? 4 : 2 * sizeof(box)));
}

/* ---- On the GPU ---- */

static pfx_status plan_tree(pfx_device *device, const tree_spec *spec, uint64_t count,
                            pfx_plan **plan) {
    bool bytes = !spec->word_events;
    if (spec->kind == MATCH)
        return pfx_plan_match(device, &(pfx_match_desc){.byte_events = bytes, .capacity = count},
                              plan);
    if (spec->kind == CLIP)
        return pfx_plan_clip(
            device, &(pfx_clip_desc){.type = PFX_F32, .byte_events = bytes, .capacity = count},
            plan);
    if (spec->kind == SCAN_DOWN)
        return pfx_plan_scan_down(device,
                                  &(pfx_scan_down_desc){.wgsl = pfx_bounds_reference.wgsl,
                                                        .byte_events = bytes,
                                                        .capacity = count},
                                  plan);
    return pfx_plan_fold_up(device,
                            &(pfx_fold_up_desc){.wgsl = pfx_bounds_reference.wgsl,
                                                .byte_events = bytes,
                                                .capacity = count},
                            plan);
}

/* Leaves in the output nothing that could pass. */
static pfx_status spoil_output(pfx_bench *bench, const tree_data *data) {
    memset(data->actual, 0xa5, data->buffers.out.size);
    return pfx_upload(bench->device, data->buffers.out, data->actual);
}

static pfx_status measure_tree(pfx_bench *bench, const void *spec, uint64_t count,
                               pfx_measurement *measurement) {
    tree_data data;
    pfx_plan *plan;
    PFX_TRY(prepare(bench, spec, count, &data));
    PFX_TRY(upload_events(bench, spec, &data));
    PFX_TRY(spoil_output(bench, &data));
    PFX_TRY(plan_tree(bench->device, spec, count, &plan));
    pfx_status status =
        pfx_bench_time_plan(bench, plan, &data.buffers, count, &measurement->microseconds);
    measurement->bytes = least_bytes(spec, count);
    measurement->scratch_share = (double)pfx_plan_scratch_size(plan) /
                                 (double)(data.buffers.in.size + data.buffers.events.size);
    pfx_destroy_plan(plan);
    PFX_TRY(status);
    PFX_TRY(pfx_download(bench->device, data.actual, data.buffers.out));
    return pfx_compare_large("out", data.shape, data.actual, data.expected, count);
}

/* Reads half of the primitive's bytes and writes the other half. */
static pfx_status measure_copy(pfx_bench *bench, const void *spec, uint64_t count,
                               pfx_measurement *measurement) {
    return pfx_measure_copy(bench, least_bytes(spec, count) / 32 * 4, measurement);
}

/* ---- On one CPU thread, by the host's clock ---- */

static float larger(float a, float b) {
    return a > b ? a : b;
}

static float smaller(float a, float b) {
    return a < b ? a : b;
}

static pfx_status match_on_cpu(void *context) {
    const tree_data *data = context;
    pfx_reference_match(
        &(pfx_reference_tree){.events = data->events, .count = data->count, .out = data->actual});
    return PFX_SUCCESS;
}

static pfx_status clip_on_cpu(void *context) {
    const tree_data *data = context;
    const uint8_t *events = data->events;
    const box *in = data->in;
    box *out = data->actual, *root = data->stack, *top = root;
    *root = (box){-INFINITY, -INFINITY, INFINITY, INFINITY};
    for (size_t i = 0; i < data->count; i++) {
        top -= events[i] == PFX_CLOSE && top > root;
        box clip = *top;
        if (events[i] != PFX_CLOSE)
            clip = (box){larger(clip.x0, in[i].x0), larger(clip.y0, in[i].y0),
                         smaller(clip.x1, in[i].x1), smaller(clip.y1, in[i].y1)};
        if (events[i] == PFX_OPEN)
            *++top = clip;
        out[i] = clip.x0 < clip.x1 && clip.y0 < clip.y1 ? clip : (box){0};
    }
    return PFX_SUCCESS;
}

static box unite(box a, box b) {
    return (box){smaller(a.x0, b.x0), smaller(a.y0, b.y0), larger(a.x1, b.x1), larger(a.y1, b.y1)};
}

/* Backwards, so that each result is known when its event is reached. */
static pfx_status fold_up_on_cpu(void *context) {
    const tree_data *data = context;
    const uint8_t *events = data->events;
    const box *in = data->in;
    box *out = data->actual, *root = data->stack, *top = root, nothing;
    memcpy(&nothing, &pfx_bounds_reference.identity, sizeof nothing);
    box inside = nothing;
    for (size_t i = data->count; i-- > 0;) {
        if (events[i] == PFX_CLOSE) {
            *top++ = inside;
            out[i] = inside = nothing;
            continue;
        }
        inside = unite(in[i], inside);
        out[i] = events[i] == PFX_OPEN ? inside : in[i];
        if (events[i] == PFX_OPEN && top > root)
            inside = unite(inside, *--top);
    }
    return PFX_SUCCESS;
}

static pfx_status measure_cpu(pfx_bench *bench, const void *tree, uint64_t count,
                              pfx_measurement *measurement) {
    static pfx_status (*const loops[])(void *context) = {match_on_cpu, clip_on_cpu, fold_up_on_cpu};
    const tree_spec *spec = tree;
    tree_data data;
    PFX_TRY(prepare(bench, spec, count, &data));
    PFX_TRY(pfx_bench_memory(bench, STACK, (count + 1) * sizeof(box), &data.stack));
    memset(data.actual, 0xa5, data.buffers.out.size);
    measurement->bytes = least_bytes(spec, count);
    PFX_TRY(pfx_bench_time_calls(loops[spec->kind], &data, 3, &measurement->microseconds));
    return pfx_compare_large("out", data.shape, data.actual, data.expected, count);
}

/* ---- The table ---- */

#define ROW(row_name, row_lengths, function, ...)                                                  \
    {                                                                                              \
        .name = (row_name), .lengths = (row_lengths), .measure = (function),                       \
        .spec = &(const tree_spec){__VA_ARGS__},                                                   \
    }

/* Rows that share data are neighbours, and it is the last length that they share. */
#define STREAM(name, kind, shape, SHAPE, lengths)                                                  \
    ROW(name "/" shape, lengths " 2^24", measure_tree, kind, PFX_STREAM_##SHAPE, false),           \
        ROW(name "/" shape "/u32-events", "2^24", measure_tree, kind, PFX_STREAM_##SHAPE, true),   \
        ROW(name "/" shape "/cpu", "2^24", measure_cpu, kind, PFX_STREAM_##SHAPE, false)

#define PRIMITIVE(name, kind, lengths)                                                             \
    ROW(name "/copy", lengths " 2^24", measure_copy, kind, PFX_STREAM_SHALLOW, false),             \
        STREAM(name, kind, "shallow", SHALLOW, lengths),                                           \
        STREAM(name, kind, "walk", WALK, lengths), STREAM(name, kind, "nested", NESTED, lengths),  \
        ROW(name "/stairs", "2^24", measure_tree, kind, PFX_STREAM_STAIRS, false)

/* 1677722 is a tenth of 2^24. */
const pfx_bench_row pfx_tree_rows[] = {
    ROW("match/walk", "1 " PFX_BENCH_RAGGED " 2^10 2^20", measure_tree, MATCH, PFX_STREAM_WALK,
        false),
    PRIMITIVE("match", MATCH, "2^28 2^16 1677722"),
    PRIMITIVE("clip", CLIP, "2^10 2^16 1677722"),
    PRIMITIVE("fold-up", FOLD_UP, "2^16 1677722"),
    ROW("scan-down/walk", "1 2^16 1677722 2^24", measure_tree, SCAN_DOWN, PFX_STREAM_WALK, false),
    {0},
};
