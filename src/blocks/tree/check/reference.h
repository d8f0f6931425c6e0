/* The tree primitives with an ordinary stack, and streams of events to try them on. An event is a
 * byte that holds a pfx_event. */
#ifndef PFX_BLOCKS_TREE_CHECK_REFERENCE_H
#define PFX_BLOCKS_TREE_CHECK_REFERENCE_H

#include "check/references/reference.h"

typedef enum pfx_stream {
    PFX_STREAM_SHALLOW, /* Random, and never deeper than 8. */
    PFX_STREAM_WALK,    /* A random walk that never closes more than it opened. */
    PFX_STREAM_NESTED,  /* ((())) */
    PFX_STREAM_DRIFT,   /* A random walk that does. */
    PFX_STREAM_RAMPS,   /* Stretches of opens, of closes and of leaves, at every scale. */
    PFX_STREAM_STAIRS,  /* Opens far apart, which the last events close all at once. */
    PFX_STREAM_OPENS,   /* ((( */
    PFX_STREAM_CLOSES,  /* ))) */
    PFX_STREAM_VALLEY,  /* )))((( */
    PFX_STREAM_END,
} pfx_stream;

const char *pfx_stream_name(pfx_stream stream);
void pfx_generate_stream(pfx_stream stream, uint64_t seed, size_t count, uint8_t *events);

/* Clip boxes over PFX_F32 or PFX_I32. It has no WGSL, since the library brings its own. */
pfx_reference pfx_clip_reference(pfx_type type);

/* The bounding box of boxes of f32. */
extern const pfx_reference pfx_bounds_reference;

typedef struct pfx_reference_tree {
    const uint8_t *events;
    size_t count;
    const void *in;
    void *out;
    uint32_t first_index;
    const pfx_element *initial; /* Scan down. May be NULL. */
    bool exclusive;             /* Scan down. */
    uint32_t *depths, *closes;  /* Match. Either may be NULL. */
} pfx_reference_tree;

pfx_unmatched pfx_reference_unmatched(const uint8_t *events, size_t count);
void pfx_reference_match(const pfx_reference_tree *tree);
pfx_status pfx_reference_scan_down(const pfx_reference *reference, const pfx_reference_tree *tree);
pfx_status pfx_reference_fold_up(const pfx_reference *reference, const pfx_reference_tree *tree);

#endif
