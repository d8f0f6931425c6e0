/* The merge's tiles in a first run, at most. */
SETTING(merge_sort, tiles, .gpu = 4, .software = 2)
