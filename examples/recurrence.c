/* A recurrent layer, h[t] = a[t] * h[t - 1] + b[t], along the time axis of (batch, time, channel).
 * It runs forwards and then backwards, as one job each.
 *
 * A step is the map h -> a * h + b, and two such maps make another. So a scan of the steps gives
 * the map from the start to every time, whatever their number. A first state is the map that
 * ignores its argument, and after it every map's `b` is the state. */
#include "rig.h"

#include <math.h>

enum { BATCH = 2, TIME = 500, CHANNELS = 48, LINES = BATCH * CHANNELS, COUNT = LINES * TIME };

typedef struct step {
    float a, b;
} step;

/* `lift` takes only the index, so the job has no `in`. */
static const char steps[] = "struct T { a: f32, b: f32 }\n"
                            "var<storage> a: array<f32>;\n"
                            "var<storage> b: array<f32>;\n"
                            "fn lift(index: u32) -> T { return T(a[index], b[index]); }\n"
                            "fn identity() -> T { return T(1.0, 0.0); }\n"
                            "fn combine(early: T, late: T) -> T {\n"
                            "    return T(late.a * early.a, late.a * early.b + late.b);\n"
                            "}\n"
                            "fn finish(step: T, index: u32) -> f32 { return step.b; }\n";

static float a[COUNT], b[COUNT], h[COUNT];
static step first[LINES], last[LINES];

static void make_problem(void) {
    for (int i = 0; i < COUNT; i++) {
        a[i] = 0.9F + (float)(i * 37 % 101) / 1000;
        b[i] = sinf((float)i);
    }
    for (int line = 0; line < LINES; line++)
        first[line] = (step){.a = 0, .b = (float)line / 8};
}

static void run_layer(rig *r, const pfx_buffers *buffers, bool backwards) {
    pfx_scan_desc desc = {
        .wgsl = steps, .outer = BATCH, .length = TIME, .inner = CHANNELS, .reverse = backwards};
    pfx_plan *plan;
    need(pfx_plan_scan(r->gpu, &desc, &plan));
    run_once(plan, buffers, COUNT);
    need(pfx_download(r->gpu, h, buffers->out));
    need(pfx_download(r->gpu, last, buffers->total));
}

static int count_wrong_states(bool backwards) {
    int wrong = 0;
    for (int line = 0; line < LINES; line++) {
        double state = first[line].b;
        for (int done = 0; done < TIME; done++) {
            int time = backwards ? TIME - 1 - done : done;
            int i = (line / CHANNELS * TIME + time) * CHANNELS + line % CHANNELS;
            state = a[i] * state + b[i];
            wrong += !(fabs(h[i] - state) <= 1e-4);
        }
        wrong += !(fabs(last[line].b - state) <= 1e-4);
    }
    return wrong;
}

int main(void) {
    make_problem();
    rig r = open_rig();
    pfx_buffers buffers = {.extra = {add_buffer(&r, a, sizeof a), add_buffer(&r, b, sizeof b)}};
    buffers.initial = add_buffer(&r, first, sizeof first);
    buffers.out = add_buffer(&r, NULL, sizeof h);
    buffers.total = add_buffer(&r, NULL, sizeof last);

    int wrong = 0;
    for (int backwards = 0; backwards < 2; backwards++) {
        run_layer(&r, &buffers, backwards);
        wrong += count_wrong_states(backwards);
    }
    close_rig(&r);
    printf(
        "%d channels of %d steps, both ways. %d states differ from a loop in double precision.\n",
        LINES, TIME, wrong);
    return wrong != 0;
}
