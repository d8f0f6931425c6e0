/* Culls a cloud of points, sorts the rest by depth and draws them back to front, on an engine's own
 * VkDevice. It is one recording: the number of visible points never reaches the host, so the same
 * commands serve every view.
 *
 * Each point paints its index with no depth test, and the picture is compared with a depth
 * buffer's. Coordinates are whole numbers, so that the GPU's arithmetic is exactly the host's. */
#include "../rig.h"
#include "engine.h"

#include <prefixa/vulkan.h>

#include <string.h>

enum { POINTS = 1 << 17, PIXELS = SIDE * SIDE, FAR = 200 };

typedef struct view {
    float to_screen[4][4]; /* In columns. Gives a pixel and a depth. */
    float size[4];         /* Of the box that those must lie in. */
} view;

/* One buffer holds everything. A real engine would keep the arrays in the GPU's own memory.
 * Each part starts at a multiple of 256 bytes, which suits every device. */
typedef struct scene {
    float points[POINTS][4];
    uint32_t visible[POINTS];
    float depths[POINTS];
    uint32_t order[POINTS];
    uint32_t picture[PIXELS];
    view view;
    char gap[256 - sizeof(view)];
    VkDrawIndirectCommand draw;
} scene;

#define PART(e, member) (e)->buffer, offsetof(scene, member), sizeof((scene *)0)->member

/* ---- Once ---- */

static const char in_view[] = "struct View { to_screen: mat4x4f, size: vec4f }\n"
                              "var<uniform> view: View;\n"
                              "fn keep(point: vec4f, index: u32) -> bool {\n"
                              "    let at = (view.to_screen * point).xyz;\n"
                              "    return all(at >= vec3f()) && all(at < view.size.xyz);\n"
                              "}\n";

typedef struct jobs {
    pfx_device *gpu;
    pfx_plan *cull_plan, *sort_plan;
    pfx_job *cull, *sort;
} jobs;

static void prepare(const engine *e, jobs *j) {
    need(pfx_vk_adopt(&(pfx_vk_adopt_desc){.get_instance_proc_addr = vkGetInstanceProcAddr,
                                           .instance = e->instance,
                                           .physical_device = e->physical_device,
                                           .device = e->device},
                      &j->gpu));

    /* The cull counts straight into the draw's arguments, and the sort reads its count there. */
    pfx_range visible_count = pfx_vk_range(PART(e, draw.vertexCount));

    pfx_select_desc cull = {.wgsl = in_view, .indices = true, .capacity = POINTS};
    need(pfx_plan_select(j->gpu, &cull, &j->cull_plan));
    need(pfx_bind(j->cull_plan,
                  &(pfx_buffers){.in = pfx_vk_range(PART(e, points)),
                                 .params = pfx_vk_range(PART(e, view)),
                                 .out = pfx_vk_range(PART(e, visible)),
                                 .count_out = visible_count},
                  &j->cull));

    /* Only the order is wanted, and the depths are made anew for each frame. */
    pfx_sort_desc sort = {.key = PFX_F32,
                          .values = PFX_VALUES_32,
                          .descending = true,
                          .discard_keys = true,
                          .lend_input = true,
                          .capacity = POINTS};
    need(pfx_plan_sort(j->gpu, &sort, &j->sort_plan));
    need(pfx_bind(j->sort_plan,
                  &(pfx_buffers){.in = pfx_vk_range(PART(e, depths)),
                                 .values_in = pfx_vk_range(PART(e, visible)),
                                 .values_out = pfx_vk_range(PART(e, order)),
                                 .count_in = visible_count},
                  &j->sort));
}

static void release(const jobs *j) {
    pfx_destroy_job(j->sort);
    pfx_destroy_job(j->cull);
    pfx_destroy_plan(j->sort_plan);
    pfx_destroy_plan(j->cull_plan);
    pfx_close(j->gpu);
}

/* ---- A frame ---- */

static void record_frame(const engine *e, const jobs *j) {
    const VkPipelineStageFlags compute = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    need(pfx_vk_record(j->cull, e->commands, POINTS));
    engine_barrier(e, compute, compute);

    vkCmdBindPipeline(e->commands, VK_PIPELINE_BIND_POINT_COMPUTE, e->find_depths);
    vkCmdBindDescriptorSets(e->commands, VK_PIPELINE_BIND_POINT_COMPUTE, e->layout, 0, 1, &e->set,
                            0, NULL);
    vkCmdDispatch(e->commands, (POINTS + 63) / 64, 1, 1);
    engine_barrier(e, compute, compute);

    need(pfx_vk_record(j->sort, e->commands, POINTS));
    engine_barrier(e, compute,
                   VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT);

    engine_begin_drawing(e);
    vkCmdDrawIndirect(e->commands, e->buffer, offsetof(scene, draw), 1, 0);
    engine_end_drawing(e, offsetof(scene, picture));
    engine_end_recording(e);
}

/* ---- The cloud, and the check ---- */

static void make_cloud(scene *s) {
    uint32_t random = 1;
    for (uint32_t i = 0; i < POINTS; i++) {
        for (int axis = 0; axis < 3; axis++) {
            random = random * 1664525 + 1013904223;
            s->points[i][axis] = (float)(random >> 23) - 256;
        }
        s->points[i][3] = 1;
    }
    s->draw = (VkDrawIndirectCommand){.instanceCount = 1};
}

static bool project(const view *v, const float point[4], float at[3]) {
    bool is_visible = true;
    for (int row = 0; row < 3; row++) {
        at[row] = 0;
        for (int column = 0; column < 4; column++)
            at[row] += v->to_screen[column][row] * point[column];
        is_visible &= at[row] >= 0 && at[row] < v->size[row];
    }
    return is_visible;
}

/* The sort is stable, so of two points at one depth the later is drawn last. */
static bool check_frame(const scene *s) {
    static uint32_t picture[PIXELS];
    static float nearest[PIXELS];
    memset(picture, 0, sizeof picture);
    uint32_t visible = 0;
    for (uint32_t i = 0; i < POINTS; i++) {
        float at[3];
        if (!project(&s->view, s->points[i], at))
            continue;
        visible++;
        uint32_t pixel = (uint32_t)at[1] * SIDE + (uint32_t)at[0];
        if (picture[pixel] == 0 || at[2] <= nearest[pixel]) {
            picture[pixel] = i + 1;
            nearest[pixel] = at[2];
        }
    }
    bool same = s->draw.vertexCount == visible && memcmp(picture, s->picture, sizeof picture) == 0;
    printf("%u of %d points drawn. The picture %s a depth buffer's.\n", s->draw.vertexCount, POINTS,
           same ? "matches" : "DIFFERS FROM");
    return same;
}

int main(void) {
    static const view views[] = {
        /* From the front, from a corner, and facing away. */
        {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {128, 128, 100}}, {SIDE, SIDE, FAR}},
        {{{.125F, .25F, .25F}, {.25F, .125F, -.25F}, {.25F, -.25F, .125F}, {128, 128, 100}},
         {SIDE, SIDE, FAR}},
        {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {128, 128, -300}}, {SIDE, SIDE, FAR}},
    };
    engine e;
    engine_start(&e, sizeof(scene));
    engine_load_shaders(&e, (VkDescriptorBufferInfo[]){{PART(&e, view)},
                                                       {PART(&e, points)},
                                                       {PART(&e, draw)},
                                                       {PART(&e, visible)},
                                                       {PART(&e, depths)},
                                                       {PART(&e, order)}});
    jobs j;
    prepare(&e, &j);
    record_frame(&e, &j);

    scene *s = e.mapped;
    make_cloud(s);
    bool all_match = true;
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        s->view = views[i];
        engine_submit_and_wait(&e);
        all_match &= check_frame(s);
    }
    release(&j);
    engine_stop(&e);
    return !all_match;
}
