/* The kernel for small k, in which short lines share a workgroup, and the one for large k. */
SETTING(top_k, small_threads, .gpu = 256, .software = 64)
SETTING(top_k, large_threads, .gpu = 1024, .software = 64)
SETTING(top_k, small_words, .gpu = 8, .software = 2) /* Of keys, that a thread holds at once. */
SETTING(top_k, large_words, .gpu = 8, .software = 4)
SETTING(top_k, room, .gpu = 2816, .software = 256)   /* The most entries of a shortlist. */
SETTING(top_k, few_lines, .gpu = 264, .software = 2) /* So few may take the large kernel. */

/* A crew reads a line of up to `direct` keys by itself, in chunks of at most `cells` cells. */
SETTING(top_k, direct, .gpu = 16384, .software = 512)
SETTING(top_k, cells, .gpu = 2, .software = 2)

/* A longer line's top level has at most `summit` places, or `spread` for each result. */
SETTING(top_k, summit, .gpu = 2048, .software = 32)
SETTING(top_k, spread, .gpu = 8, .software = 4)

/* In bits: how many places of the lowest stored level one of the top may span, and how many before
 * a level goes between them. Shorter chunks cost more to write, and longer ones to read again. */
SETTING(top_k, upper_bits, .gpu = 6, .software = 4)
SETTING(top_k, fan_bits, .gpu = 4, .software = 2)

/* If the chosen chunks have more keys than this, a crew first chooses among their cells. */
SETTING(top_k, descent, .gpu = 4096, .software = 256)

SETTING(top_k, tile_threads, .gpu = 256, .software = 32)
SETTING(top_k, tile_loads, .gpu = 8, .software = 2) /* Of 16 bytes, for each thread. */
