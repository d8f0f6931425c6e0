SETTING(map, threads, .gpu = 256, .software = 64)
SETTING(map, words, .gpu = 8, .software = 4) /* For each thread, where elements are not staged. */

/* Where they are, the words for each thread of a small tile, and the longest array for that. */
SETTING(map, short_words, .gpu = 8, .software = 16)
SETTING(map, short_bytes, .gpu = 1 << 24, .software = 4096)
