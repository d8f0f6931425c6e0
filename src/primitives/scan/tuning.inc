/* The longest strip of the small tile on WebGPU, */
SETTING(scan, short_items, .gpu = 8, .software = 4)
/* which serves up to this many elements. */
SETTING(scan, short_count, .gpu = 1 << 20, .software = 1024)
