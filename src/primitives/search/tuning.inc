SETTING(search, threads, .gpu = 128, .software = 32)
SETTING(search, words, .gpu = 8, .software = 2) /* Of values, for each thread. */
SETTING(search, ways, .gpu = 8, .software = 4)  /* Of the search for a cut. */

/* From this many values on, unless they are sorted, the keys are sampled. */
SETTING(search, sampled_count, .gpu = 262144, .software = 1024)
SETTING(search, sampled_threads, .gpu = 512, .software = 32)
SETTING(search, sampled_words, .gpu = 2, .software = 2)
SETTING(search, sampled_groups, .gpu = 396, .software = 4096)
SETTING(search, stride_bytes, .gpu = 64, .software = 16)       /* Of keys for a sample, at least. */
SETTING(search, sample_bytes, .gpu = 4194304, .software = 4096) /* Of all samples, at most. */
SETTING(search, top_bytes, .gpu = 16000, .software = 100)      /* Of those in workgroup memory. */
