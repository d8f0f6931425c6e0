SETTING(kth, threads, .gpu = 256, .software = 64)
SETTING(kth, loads, .gpu = 4, .software = 1)     /* Of 16 bytes, for each thread. */
SETTING(kth, bin_bits, .gpu = 11, .software = 8) /* That a round settles. */
SETTING(kth, groups, .gpu = 528, .software = 4096)
