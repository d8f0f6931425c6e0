SETTING(histogram, threads, .gpu = 1024, .software = 64)
SETTING(histogram, quads, .gpu = 8, .software = 1)           /* That a thread has in flight. */
SETTING(histogram, counters, .gpu = 12288, .software = 1024) /* In a workgroup's memory. */
SETTING(histogram, windows, .gpu = 10, .software = 2)         /* The most reads of the input. */
SETTING(histogram, copy_bits, .gpu = 5, .software = 1)
SETTING(histogram, sweep_tiles, .gpu = 4, .software = 8) /* Between two sweeps of the cache. */

/* Lavapipe cuts long loops short, so there the workgroups grow in number and not in length. */
SETTING(histogram, groups, .gpu = 132, .software = 1 << 20)
SETTING(histogram, piece, .gpu = 4096, .software = 4096) /* Elements that are worth a workgroup. */
SETTING(histogram, whole, .gpu = 32768, .software = 4096) /* The most for a single dispatch. */

/* Up to `short` elements, many bins are shared among so many workgroups, for so many pieces. */
SETTING(histogram, short, .gpu = 1 << 18, .software = 8192)
SETTING(histogram, short_groups, .gpu = 132, .software = 6)
SETTING(histogram, short_pieces, .gpu = 32, .software = 2)

/* Bins that would take more than `reads` windows are partitioned, from `least` elements on. */
SETTING(partition, reads, .gpu = 4, .software = 2)
SETTING(partition, least, .gpu = 1 << 22, .software = 1 << 16)
SETTING(partition, threads, .gpu = 512, .software = 64)
SETTING(partition, items, .gpu = 16, .software = 8) /* For each thread. */
SETTING(partition, groups, .gpu = 264, .software = 1 << 20)
SETTING(partition, batch, .gpu = 4, .software = 1) /* Stretches that a team reads at once. */
SETTING(partition, pieces, .gpu = 264, .software = 1 << 20)
SETTING(partition, piece, .gpu = 1 << 17, .software = 8192) /* The fewest elements in one. */
