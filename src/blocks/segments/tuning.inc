/* Offsets in a link, at most, in tiles' worth. */
SETTING(segments, link_tiles, .gpu = 4, .software = 2)
/* Offsets that a thread loads at once. */
SETTING(segments, batch, .gpu = 4, .software = 4)
/* Of an index, that each round of a search finds. */
SETTING(segments, search_bits, .gpu = 4, .software = 2)
