/* Offsets in a link, at most, in tiles' worth. */
SETTING(segments, link_tiles, .gpu = 4, .software = 2)
/* Offsets that a thread loads at once. */
SETTING(segments, batch, .gpu = 2, .software = 4)
/* Of an index, that each round of a search finds. */
SETTING(segments, search_bits, .gpu = 4, .software = 2)

/* Up to so many tiles, workgroups search for their own links, which saves a dispatch. */
SETTING(segments, scan_searches, .gpu = 1024, .software = 8)
SETTING(segments, reduce_searches, .gpu = 3072, .software = 32)

/* The longest strip of the small tile of a reduce by offsets, and the most elements for that. */
SETTING(segments, short_items, .gpu = 16, .software = 4)
SETTING(segments, short_count, .gpu = 1 << 21, .software = 1024)
