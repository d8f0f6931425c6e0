SETTING(tree, threads, .gpu = 128, .software = 64)
/* For each thread. With more, a fold up spills over a thousand scalar registers on AMD's Vega. */
SETTING(tree, words, .gpu = 32, .software = 16, .amd = 16)
SETTING(tree, radix, .gpu = 128, .software = 16) /* The most nodes that a workgroup merges. */
SETTING(tree, turns, .gpu = 4, .software = 2) /* That the threads take at the stage, at most. */

/* The longest strip whose own stack stays in registers. */
SETTING(tree, select_items, .gpu = 8, .software = 4)
