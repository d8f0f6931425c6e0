SETTING(histogram, threads, .gpu = 1024, .software = 64)
SETTING(histogram, quads, .gpu = 8, .software = 1)           /* That a thread has in flight. */
SETTING(histogram, counters, .gpu = 12288, .software = 1024) /* In a workgroup's memory. */
SETTING(histogram, windows, .gpu = 10, .software = 2)         /* The most reads of the input. */
SETTING(histogram, copy_bits, .gpu = 5, .software = 1)
SETTING(histogram, sweep_tiles, .gpu = 4, .software = 8) /* Between two sweeps of the cache. */

/* Lavapipe cuts long loops short, so there the workgroups grow in number and not in length. */
SETTING(histogram, groups, .gpu = 132, .software = 1 << 20)
SETTING(histogram, piece, .gpu = 8192, .software = 4096) /* Elements that are worth a workgroup. */
SETTING(histogram, whole, .gpu = 32768, .software = 4096) /* The most for a single dispatch. */
