#include "bench/draw.h"

#include "core/base/numbers.h"

/* Elements in all. */
enum { LEAST = 1 << 10, MIDDLE = 1 << 20, MOST = 1 << 27 };

/* The drawn length and inner dimension are within this factor of a listed shape's. */
enum { STRAY = 6 };

typedef enum choice { ROW, MODEL, COUNT, LENGTH, INNER, CHOICES } choice;

/* It goes by the primitive's name, so that a new primitive changes no other's cases. */
static uint64_t choose(pfx_draw draw, choice what) {
    uint64_t bits = draw.seed;
    for (const char *letter = draw.primitive->name; *letter; letter++)
        bits = pfx_random(bits, (unsigned char)*letter);
    return pfx_random(bits, (uint64_t)draw.index * CHOICES + what);
}

/* Each doubling is about as likely as any other. Integers give every machine the same answer. */
static uint64_t between(uint64_t bits, uint64_t least, uint64_t most) {
    most = pfx_max(most, 1);
    least = pfx_min(least, most);
    uint32_t doublings = 1;
    while (least << doublings < most)
        doublings++;
    uint64_t low = least << (bits >> 32) % doublings;
    return low + (uint32_t)bits % (pfx_min(2 * low, most) - low + 1);
}

size_t pfx_draw_row(pfx_draw draw, size_t rows) {
    return (size_t)(choose(draw, ROW) % rows);
}

/* Gives a dimension near `size`, and divides the count by it. A dimension of 1 stays so. */
static uint64_t split_off(uint64_t bits, uint64_t size, uint64_t *count) {
    uint64_t drawn = between(bits, pfx_max(size / STRAY, 2), pfx_min(size * STRAY, *count / 2));
    if (size == 1 || drawn < 2)
        return 1;
    *count /= drawn;
    return drawn;
}

pfx_bench_shape pfx_draw_shape(pfx_draw draw, const pfx_bench_shape *shapes, size_t shape_count) {
    pfx_bench_shape model = shapes[choose(draw, MODEL) % shape_count];
    uint64_t most = 0;
    for (size_t i = 0; i < shape_count; i++)
        most = pfx_max(most, shapes[i].outer * shapes[i].length * shapes[i].inner);
    uint64_t count = draw.index % 2 ? between(choose(draw, COUNT), MIDDLE, pfx_min(most, MOST))
                                    : between(choose(draw, COUNT), LEAST, pfx_min(most, MIDDLE));

    pfx_bench_shape shape = {.outer = 1};
    shape.inner = split_off(choose(draw, INNER), model.inner, &count);
    if (model.outer > 1) {
        shape.length = split_off(choose(draw, LENGTH), model.length, &count);
        shape.outer = count;
    } else {
        shape.length = count;
    }
    return shape;
}
