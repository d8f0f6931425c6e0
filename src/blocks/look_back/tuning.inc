SETTING(look_back, radix_bits, .gpu = 5, .software = 3)
SETTING(look_back, polls, .gpu = 64, .software = 8) /* Before helping a late tile. */

/* The least distance between slots in scratch, and between persistent ones, */
SETTING(look_back, slot_words, .gpu = 32, .software = 1)
SETTING(look_back, persistent_words, .gpu = 8, .software = 1)
/* which take at most this much. */
SETTING(look_back, persistent_bytes, .gpu = 73728, .software = 256)

/* For tests: every Nth tile publishes nothing, or as late as it may. */
SETTING(look_back, withhold, .gpu = 0, .software = 0)
