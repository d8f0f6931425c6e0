SETTING(merge, threads, .gpu = 128, .software = 32)
SETTING(merge, bytes, .gpu = 9728, .software = 1024) /* Of workgroup memory, if keys allow. */
SETTING(merge, groups, .gpu = 660, .software = 8)    /* That run at once. */
SETTING(merge, ways, .gpu = 4, .software = 2)        /* Of the search for a tile's split. */
SETTING(merge, tiles, .gpu = 24, .software = 5) /* For a workgroup, if the grid allows. */
