SETTING(merge, threads, .gpu = 128, .software = 32)
SETTING(merge, bytes, .gpu = 9728, .software = 1024) /* Of workgroup memory, if keys allow. */
SETTING(merge, groups, .gpu = 660, .software = 8)    /* As long as none gets too many tiles. */
SETTING(merge, ways, .gpu = 2, .software = 2)        /* Of the search for a tile's split. */
