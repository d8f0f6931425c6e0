#include "blocks/tree/check/reference.h"

#include "check/references/random.h"
#include "core/base/numbers.h"
#include "core/base/status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Streams ---- */

const char *pfx_stream_name(pfx_stream stream) {
    static const char *const names[] = {"shallow", "walk",  "nested", "drift", "ramps",
                                        "stairs",  "opens", "closes", "valley"};
    return names[stream];
}

/* One event in eight is a leaf. */
static uint8_t random_event(uint64_t seed, uint64_t index) {
    uint64_t bits = pfx_random(seed, index);
    return bits % 8 == 0 ? PFX_LEAF : (uint8_t)(PFX_OPEN + (bits >> 63));
}

static void generate_walk(uint64_t seed, size_t count, size_t deepest, uint8_t *events) {
    size_t depth = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t event = random_event(seed, i);
        if (event != PFX_LEAF && (depth == 0 || depth == deepest))
            event = depth == 0 ? PFX_OPEN : PFX_CLOSE;
        depth += (size_t)(event == PFX_OPEN) - (event == PFX_CLOSE);
        events[i] = event;
    }
}

static void generate_ramps(uint64_t seed, size_t count, uint8_t *events) {
    for (size_t i = 0; i < count;) {
        uint64_t bits = pfx_random(~seed, i);
        size_t scale = (size_t)1 << (bits >> 32) % (pfx_log2(count / 8) + 1);
        size_t length = pfx_min(1 + bits % scale, count - i);
        memset(events + i, random_event(seed, i), length);
        i += length;
    }
}

static void generate_stairs(size_t count, uint8_t *events) {
    enum { TREAD = 101 };
    for (size_t i = 0; i < count; i++)
        events[i] = i % TREAD % 2 ? PFX_OPEN : PFX_CLOSE;
    for (size_t i = 0; i < count; i += TREAD)
        events[i] = PFX_OPEN;
    memset(events + count - count / TREAD, PFX_CLOSE, count / TREAD);
}

void pfx_generate_stream(pfx_stream stream, uint64_t seed, size_t count, uint8_t *events) {
    switch (stream) {
    case PFX_STREAM_SHALLOW:
    case PFX_STREAM_WALK:
        generate_walk(seed, count, stream == PFX_STREAM_SHALLOW ? 8 : SIZE_MAX, events);
        break;
    case PFX_STREAM_DRIFT:
        for (size_t i = 0; i < count; i++)
            events[i] = random_event(seed, i);
        break;
    case PFX_STREAM_RAMPS:
        generate_ramps(seed, count, events);
        break;
    case PFX_STREAM_STAIRS:
        generate_stairs(count, events);
        break;
    default: {
        bool starts_open = stream == PFX_STREAM_NESTED || stream == PFX_STREAM_OPENS;
        bool ends_open = stream == PFX_STREAM_VALLEY || stream == PFX_STREAM_OPENS;
        memset(events, starts_open ? PFX_OPEN : PFX_CLOSE, count / 2);
        memset(events + count / 2, ends_open ? PFX_OPEN : PFX_CLOSE, count - count / 2);
    }
    }
}

/* ---- Boxes ---- */

static double coordinate(const pfx_reference *reference, const void *box, size_t i) {
    return reference->type == PFX_F32 ? (double)((const float *)box)[i] : ((const int32_t *)box)[i];
}

/* Boxes around the origin, with coordinates past 1e9. A rare one lies far from it. */
static void generate_box(const pfx_reference *reference, uint64_t seed, uint64_t index, void *in) {
    for (size_t i = 0; i < 4; i++) {
        uint64_t bits = pfx_random(seed, 4 * index + i);
        int32_t number = ((int32_t)(bits >> 33) | 1) * ((i < 2) == (bits % 65536 != 0) ? -1 : 1);
        if (reference->type == PFX_F32)
            ((float *)in)[i] = (float)number;
        else
            ((int32_t *)in)[i] = number;
    }
}

/* Takes from `right` each coordinate that lies further in, or further out. */
static void merge_boxes(const pfx_reference *reference, void *left, const void *right,
                        bool inwards) {
    for (size_t i = 0; i < 4; i++)
        if ((coordinate(reference, right, i) > coordinate(reference, left, i)) ==
            ((i < 2) == inwards))
            ((uint32_t *)left)[i] = ((const uint32_t *)right)[i];
}

static void intersect_boxes(const pfx_reference *reference, void *left, const void *right) {
    merge_boxes(reference, left, right, true);
}

static void unite_boxes(const pfx_reference *reference, void *left, const void *right) {
    merge_boxes(reference, left, right, false);
}

/* This serves as `lift` too: it makes a box with a NaN empty. */
static void tidy_box(const pfx_reference *reference, const void *box, uint32_t index, void *out) {
    (void)index;
    bool is_visible = coordinate(reference, box, 0) < coordinate(reference, box, 2) &&
                      coordinate(reference, box, 1) < coordinate(reference, box, 3);
    for (size_t i = 0; i < 4; i++)
        ((uint32_t *)out)[i] =
            is_visible && coordinate(reference, box, i) != 0 ? ((const uint32_t *)box)[i] : 0;
}

pfx_reference pfx_clip_reference(pfx_type type) {
    static const float floats[] = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    static const int32_t integers[] = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX};
    pfx_reference reference = {
        .type = type,
        .in = {.bytes = 16},
        .value = {.bytes = 16},
        .out = {.bytes = 16},
        .generate = generate_box,
        .combine = intersect_boxes,
        .lift = tidy_box,
        .finish = tidy_box,
    };
    memcpy(reference.name, type == PFX_F32 ? "f32" : "i32", sizeof "f32");
    memcpy(&reference.identity, type == PFX_F32 ? (const void *)floats : integers, sizeof floats);
    return reference;
}

const pfx_reference pfx_bounds_reference = {
    .name = "bounds",
    .type = PFX_F32,
    .wgsl = "alias T = vec4f;\n"
            "const FAR = 1099511627776.0;\n"
            "fn identity() -> T { return T(FAR, FAR, -FAR, -FAR); }\n"
            "fn combine(a: T, b: T) -> T { return T(min(a.xy, b.xy), max(a.zw, b.zw)); }\n",
    .in = {.bytes = 16},
    .value = {.bytes = 16},
    .out = {.bytes = 16},
    .generate = generate_box,
    .identity = {{0x53800000, 0x53800000, 0xd3800000, 0xd3800000}},
    .combine = unite_boxes,
};

/* ---- The primitives ---- */

pfx_unmatched pfx_reference_unmatched(const uint8_t *events, size_t count) {
    pfx_unmatched unmatched = {0};
    for (size_t i = 0; i < count; i++) {
        bool closes = events[i] == PFX_CLOSE;
        unmatched.closes += closes && unmatched.opens == 0;
        unmatched.opens += (uint32_t)(events[i] == PFX_OPEN) - (closes && unmatched.opens > 0);
    }
    return unmatched;
}

/* The parents are their own stack. */
void pfx_reference_match(const pfx_reference_tree *tree) {
    uint32_t *parents = tree->out;
    uint32_t open = PFX_NO_EVENT, depth = 0;
    for (uint32_t i = 0; i < tree->count; i++) {
        parents[i] = open;
        if (tree->closes)
            tree->closes[i] = PFX_NO_EVENT;
        if (tree->events[i] == PFX_CLOSE && open != PFX_NO_EVENT) {
            if (tree->closes)
                tree->closes[open] = i;
            open = parents[open];
            depth--;
        }
        if (tree->depths)
            tree->depths[i] = depth;
        if (tree->events[i] == PFX_OPEN) {
            open = i;
            depth++;
        }
    }
}

static void lift_payload(const pfx_reference *reference, const pfx_reference_tree *tree, size_t i,
                         void *value) {
    pfx_reference_lift(reference, (const char *)tree->in + i * reference->in.bytes,
                       tree->first_index + (uint32_t)i, value);
}

static void put_result(const pfx_reference *reference, const pfx_reference_tree *tree, size_t i,
                       const void *value) {
    pfx_reference_finish(reference, value, tree->first_index + (uint32_t)i,
                         (char *)tree->out + i * reference->out.bytes);
}

pfx_status pfx_reference_scan_down(const pfx_reference *reference, const pfx_reference_tree *tree) {
    size_t bytes = reference->value.bytes;
    char *root = malloc((tree->count + 2) * bytes), *top = root;
    if (!root)
        return PFX_NO_MEMORY;
    memcpy(root, tree->initial ? tree->initial : &reference->identity, bytes);
    pfx_element payload = {0};
    for (size_t i = 0; i < tree->count; i++) {
        const char *before = top, *after = top + bytes;
        if (tree->events[i] == PFX_CLOSE) {
            after = top -= top > root ? bytes : 0;
        } else {
            lift_payload(reference, tree, i, &payload);
            reference->combine(reference, memcpy(top + bytes, top, bytes), &payload);
            top += tree->events[i] == PFX_OPEN ? bytes : 0;
        }
        put_result(reference, tree, i, tree->exclusive ? before : after);
    }
    free(root);
    return PFX_SUCCESS;
}

/* The opens that are still open, and the fold inside each so far. */
typedef struct open_nodes {
    size_t depth;
    size_t *opens;
    char *values;
} open_nodes;

static void close_node(const pfx_reference *reference, const pfx_reference_tree *tree,
                       open_nodes *stack) {
    char *value = stack->values + --stack->depth * reference->value.bytes;
    put_result(reference, tree, stack->opens[stack->depth], value);
    if (stack->depth > 0)
        reference->combine(reference, value - reference->value.bytes, value);
}

pfx_status pfx_reference_fold_up(const pfx_reference *reference, const pfx_reference_tree *tree) {
    open_nodes stack = {.opens = malloc((tree->count + 1) * sizeof *stack.opens),
                        .values = malloc((tree->count + 1) * reference->value.bytes)};
    bool has_memory = stack.opens && stack.values;
    for (size_t i = 0; has_memory && i < tree->count; i++) {
        if (tree->events[i] == PFX_CLOSE) {
            put_result(reference, tree, i, &reference->identity);
        } else {
            lift_payload(reference, tree, i, stack.values + stack.depth * reference->value.bytes);
            stack.opens[stack.depth++] = i;
        }
        /* A leaf closes itself. */
        if (tree->events[i] != PFX_OPEN && stack.depth > 0)
            close_node(reference, tree, &stack);
    }
    while (stack.depth > 0)
        close_node(reference, tree, &stack);
    free(stack.opens);
    free(stack.values);
    return has_memory ? PFX_SUCCESS : PFX_NO_MEMORY;
}
