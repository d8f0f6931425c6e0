/* The events of the tree primitives' patterns. */
#ifndef PFX_BLOCKS_TREE_CHECK_NESTS_H
#define PFX_BLOCKS_TREE_CHECK_NESTS_H

#include "check/cases/pattern.h"

/* Again and again, p opens and then p closes. `depth` is that after the event. */
static const char pfx_nests[] =
    "fn root(i: u32) -> u32 { return i - i % (2u * p); }\n"
    "fn opens(i: u32) -> bool { return i - root(i) < p; }\n"
    "fn depth(i: u32) -> u32 { return min(i - root(i) + 1u, root(i) + 2u * p - 1u - i); }\n"
    "fn corner(x: u32, y: u32, k: u32) -> u32 {\n"
    "    return vec4u(x, 0u - y, 0x40000000u - x, 0x40000000u + y)[k % 4u];\n"
    "}\n"
    "fn unbounded(k: u32) -> u32 { return 0x80000000u - k % 4u / 2u; }\n";

#define PFX_EVENTS PFX_WORDS(EVENTS, "n", "select(2u, 1u, opens(i))")

#endif
