SETTING(map, threads, .gpu = 256, .software = 64)
SETTING(map, words, .gpu = 8, .software = 4) /* For each thread, where elements are not staged. */
