/* Up to so many groups take a counting sort, whose counts lie in workgroup memory. */
SETTING(group, few, .gpu = 1024, .software = 300)

/* Of that sort. A multiprocessor of an H100 holds two of its workgroups. */
SETTING(group, chunks, .gpu = 264, .software = 512)
SETTING(group, threads, .gpu = 256, .software = 64)
SETTING(group, items, .gpu = 18, .software = 4)
SETTING(group, batch, .gpu = 16, .software = 2)            /* Keys that a thread loads at once. */
SETTING(group, recounted, .gpu = 65536, .software = 1024) /* Up to this count it is one step. */
