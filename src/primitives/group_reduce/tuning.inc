SETTING(group_reduce, threads, .gpu = 256, .software = 64)
SETTING(group_reduce, words, .gpu = 17, .software = 5) /* Of elements, for each thread. */
SETTING(group_reduce, few_words, .gpu = 13, .software = 5) /* If one table then holds all groups. */
SETTING(group_reduce, chunks, .gpu = 264, .software = 512)

/* Each bucket's edge cuts a chunk in two. Smaller ones even out what that leaves. */
SETTING(group_reduce, bucketed_chunks, .gpu = 528, .software = 512)
SETTING(group_reduce, slot_bits, .gpu = 12, .software = 12) /* The most. */
