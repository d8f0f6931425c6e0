/* A workgroup of 512 leaves a thread 128 registers on AMD's Vega, and more words would spill. */
SETTING(sort, threads, .gpu = 512, .software = 64)
SETTING(sort, words, .gpu = 22, .software = 16, .amd = 16) /* For each thread. */

/* Up to `few_runs` runs are sorted by comparing all their keys, or else up to `few_tiles` tiles in
 * workgroup memory. They are then interleaved. */
SETTING(sort, compare_threads, .gpu = 256, .software = 64)
SETTING(sort, searches, .gpu = 8, .software = 2) /* That a thread has in flight. */
SETTING(sort, compared_run, .gpu = 1024, .software = 64)
SETTING(sort, few_runs, .gpu = 16, .software = 2)
SETTING(sort, few_tiles, .gpu = 20, .software = 2)

/* Up to this many keys take the small tile, and one pass by bucket. So do all long lines. */
SETTING(sort, small_count, .gpu = 1310720, .software = 8192)
SETTING(sort, small_threads, .gpu = 384, .software = 64)
SETTING(sort, small_words, .gpu = 14, .software = 16)

SETTING(sort, window, .gpu = 4, .software = 2)   /* Tiles that the look-back reads at once. */
SETTING(sort, groups, .gpu = 264, .software = 0) /* The most in a pass; 0 for one to a tile. */

/* For one workgroup. Lavapipe cuts long loops short. */
SETTING(sort, tiles, .gpu = UINT32_MAX, .software = 2)

SETTING(sort, histogram_threads, .gpu = 512, .software = 64)
SETTING(sort, histogram_words, .gpu = 16, .software = 4)
SETTING(sort, histogram_groups, .gpu = 264, .software = 1024)

/* The sample is their product. */
SETTING(sort, steer_threads, .gpu = 512, .software = 128)
SETTING(sort, samples, .gpu = 8, .software = 2)

/* Segments, and arrays of 64-bit keys, have so many times the threads in a tile if those fit. That
 * leaves fewer segments to the passes, and lets buckets hold more. */
SETTING(sort, widening, .gpu = 2, .software = 1, .amd = 1)

/* The most that sort buckets or segments, and lines of an axis, in workgroup memory. */
SETTING(sort, finish_groups, .gpu = 264, .software = 1 << 16)
SETTING(sort, axis_groups, .gpu = 1 << 16, .software = 1 << 20)

/* Past the small tile, 32-bit keys are sorted by bucket only from this count on. Before that, the
 * added dispatches cost unsuited keys as much as the finish saves the others. */
SETTING(sort, bucket_count, .gpu = 12000000, .software = 0)

/* From this count on, counting fewer places saves more than four idle dispatches cost. */
SETTING(sort, recount_count, .gpu = 48000000, .software = 60000)

/* The most for each thread along an axis, which has more to keep in registers. */
SETTING(sort, axis_items, .gpu = 16, .software = 16)
