/* The longest strip of the small tile, on WebGPU and on Vulkan, or 0 for no such tile, */
SETTING(scan, short_items, .gpu = 8, .software = 4)
SETTING(scan, vulkan_short_items, .gpu = 8, .software = 0)
/* which serves up to this many elements. */
SETTING(scan, short_count, .gpu = 1 << 20, .software = 1024)

/* Along an axis: the longest lines that one thread walks, */
SETTING(scan, short_length, .gpu = 16, .software = 4)
/* or, where longer ones would be staged, the longest such lines and their largest block, */
SETTING(scan, short_row, .gpu = 128, .software = 6)
SETTING(scan, short_block, .gpu = 680, .software = 12)
/* the words in a strip of longer ones, and the largest `inner` for which strips are staged. */
SETTING(scan, line_words, .gpu = 32, .software = 8)
SETTING(scan, staged_inner, .gpu = 7, .software = 3)

/* Lines look back if they give fewer workgroups than this, and have more tiles than this. */
SETTING(scan, enough_groups, .gpu = 1024, .software = 16)
SETTING(scan, walked_tiles, .gpu = 4, .software = 2)

SETTING(scan, polls, .gpu = 1024, .software = 256) /* Before a late tile is given up on. */
SETTING(scan, second_groups, .gpu = 128, .software = 3) /* That then take such tiles. */
