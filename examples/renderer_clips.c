/* The clip stage of a 2D renderer, on the buffers that Vello's has.
 *
 * Each entry of the clip stream is a push, which holds the index of its path, or a pop, which holds
 * the complement of the index of its draw record. Two jobs read the stream as it is: one gives the
 * clip box after each entry, and one gives each pop's draw record the path of its push.
 *
 * The scene is deep and long. The program checks the results against a loop with a stack. */
#include "rig.h"

#define CLASSIFY                                                                                   \
    "fn classify(entry: i32, index: u32) -> u32 { return select(1u, 2u, entry < 0); }\n"

static const char box_wgsl[] =
    CLASSIFY "struct PathBox { x0: i32, y0: i32, x1: i32, y1: i32, width: f32, transform: u32 }\n"
             "var<storage> paths: array<PathBox>;\n"
             "alias T = vec4i;\n"
             "fn identity() -> T { return T(vec2i(-0x7fffffff), vec2i(0x7fffffff)); }\n"
             "fn combine(a: T, b: T) -> T { return T(max(a.xy, b.xy), min(a.zw, b.zw)); }\n"
             "fn lift(path: i32, index: u32) -> T {\n"
             "    let box = paths[path];\n"
             "    return T(box.x0, box.y0, box.x1, box.y1);\n"
             "}\n"
             "fn finish(box: T, index: u32) -> vec4f {\n"
             "    return select(vec4f(), vec4f(box), all(box.xy < box.zw));\n"
             "}\n";

/* The innermost path wins. The scan is exclusive, so a pop sees the path that it ends. */
static const char path_wgsl[] =
    CLASSIFY "struct Draw { path: i32, clip: u32, scene_offset: u32, info_offset: u32 }\n"
             "var<storage> stream: array<i32>;\n"
             "var<storage, read_write> draws: array<Draw>;\n"
             "alias T = i32;\n"
             "fn identity() -> T { return -1; }\n"
             "fn combine(outer: T, inner: T) -> T { return select(inner, outer, inner < 0); }\n"
             "fn finish(path: T, index: u32) -> T {\n"
             "    if stream[index] < 0 && path >= 0 { draws[~stream[index]].path = path; }\n"
             "    return path;\n"
             "}\n";

enum { ENTRIES = 140000, PATHS = 4099, DEPTH = 1500 };

typedef struct path_box {
    int32_t corners[4];
    float width;
    uint32_t transform;
} path_box;

typedef struct draw {
    int32_t path;
    uint32_t clip, scene_offset, info_offset;
} draw;

static int32_t stream[ENTRIES];
static path_box paths[PATHS];
static draw draws[ENTRIES];
static float boxes[ENTRIES][4];

/* Three steps down and one up as far as DEPTH, then the other way round, again and again. */
static void make_scene(void) {
    for (int32_t i = 0; i < PATHS; i++)
        paths[i] = (path_box){.corners = {i % 997, i % 499, 5000 - i, 3000 - i % 2003}};
    for (int32_t i = 0; i < ENTRIES; i++) {
        bool pushes = (i / (2 * DEPTH) % 2 == 0) == (i % 4 != 2);
        stream[i] = pushes ? i % PATHS : ~(ENTRIES - 1 - i);
        draws[i] = (draw){.path = -1, .clip = (uint32_t)i};
    }
}

static void clip_on_gpu(void) {
    rig r = open_rig();
    pfx_range entries = add_buffer(&r, stream, sizeof stream);
    pfx_range path_boxes = add_buffer(&r, paths, sizeof paths);
    pfx_range clip_boxes = add_buffer(&r, NULL, sizeof boxes);
    pfx_plan *plan;
    pfx_scan_down_desc intersect = {.wgsl = box_wgsl, .capacity = ENTRIES};
    need(pfx_plan_scan_down(r.gpu, &intersect, &plan));
    run_once(
        plan,
        &(pfx_buffers){.events = entries, .in = entries, .out = clip_boxes, .extra = {path_boxes}},
        ENTRIES);

    pfx_range records = add_buffer(&r, draws, sizeof draws);
    pfx_range in_force = add_buffer(&r, NULL, sizeof stream);
    pfx_scan_down_desc innermost = {.wgsl = path_wgsl, .exclusive = true, .capacity = ENTRIES};
    need(pfx_plan_scan_down(r.gpu, &innermost, &plan));
    run_once(plan,
             &(pfx_buffers){
                 .events = entries, .in = entries, .out = in_force, .extra = {entries, records}},
             ENTRIES);

    need(pfx_download(r.gpu, boxes, clip_boxes));
    need(pfx_download(r.gpu, draws, records));
    close_rig(&r);
}

static bool box_is_right(const float *actual, const int32_t *box) {
    bool is_visible = box[0] < box[2] && box[1] < box[3];
    for (size_t i = 0; i < 4; i++)
        if (actual[i] != (is_visible ? (float)box[i] : 0))
            return false;
    return true;
}

static int count_mistakes(void) {
    static struct {
        int32_t path, box[4];
    } stack[DEPTH + 2] = {{-1, {-INT32_MAX, -INT32_MAX, INT32_MAX, INT32_MAX}}};
    int mistakes = 0;
    for (size_t i = 0, depth = 0; i < ENTRIES; i++) {
        const draw *record = &draws[ENTRIES - 1 - i];
        mistakes += record->path != (stream[i] < 0 ? stack[depth].path : -1);
        mistakes += record->clip != ENTRIES - 1 - i;
        if (stream[i] < 0) {
            depth -= depth > 0;
        } else {
            stack[++depth].path = stream[i];
            for (size_t k = 0; k < 4; k++) {
                int32_t outer = stack[depth - 1].box[k], own = paths[stream[i]].corners[k];
                stack[depth].box[k] = (own > outer) == (k < 2) ? own : outer;
            }
        }
        mistakes += !box_is_right(boxes[i], stack[depth].box);
    }
    return mistakes;
}

int main(void) {
    make_scene();
    clip_on_gpu();
    int mistakes = count_mistakes();
    printf("%d pushes and pops, %d deep: %d mistakes\n", ENTRIES, DEPTH, mistakes);
    return mistakes ? EXIT_FAILURE : EXIT_SUCCESS;
}
