SETTING(search, threads, .gpu = 128, .software = 32)
SETTING(search, words, .gpu = 4, .software = 2) /* Of sorted values or rows, for each thread. */
SETTING(search, ways, .gpu = 8, .software = 4)  /* Of the search for a cut. */

/* From this many values on, unless they are sorted, the keys get a tree. */
SETTING(search, tree_count, .gpu = 131072, .software = 1024)
SETTING(search, fan_bits, .gpu = 3, .software = 2) /* For keys of one word. Wider ones have 2. */

/* The least of the keys for each sample, and the most of all samples. */
SETTING(search, stride_bytes, .gpu = 32, .software = 16)
SETTING(search, sample_bytes, .gpu = 8388608, .software = 4096)
