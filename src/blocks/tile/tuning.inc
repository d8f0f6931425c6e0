SETTING(tile, threads, .gpu = 256, .software = 64)
SETTING(tile, words, .gpu = 32, .software = 16) /* For each thread. */

/* Of workgroup memory, where a stage can do with fewer rows, */
SETTING(tile, bytes, .gpu = 12288, .software = 4096)
/* and what lets one more tile share a multiprocessor. */
SETTING(tile, small_bytes, .gpu = 9728, .software = 3072)

/* Of strips, at the cost of threads, in scans that need registers. */
SETTING(tile, stretch, .gpu = 2, .software = 1)
