SETTING(reduce, groups, .gpu = 4096, .software = 256)

/* Up to this many tiles take one workgroup and one dispatch. */
SETTING(reduce, whole_tiles, .gpu = 2, .software = 2)

/* Of persistent slots, through which a few more tiles take one dispatch too. */
SETTING(reduce, gathered_bytes, .gpu = 8192, .software = 256)

/* Along an axis: the longest lines that pass through workgroup memory, */
SETTING(reduce, short_length, .gpu = 7, .software = 3)
/* the words that a thread of longer ones has in flight, and how often it should load them. */
SETTING(reduce, line_words, .gpu = 16, .software = 4)
SETTING(reduce, rounds, .gpu = 2, .software = 2)

/* Lines that give fewer workgroups than this are cut into parts: */
SETTING(reduce, enough_groups, .gpu = 512, .software = 16)
/* of at least so many rounds of loads, and up to so many for a block. */
SETTING(reduce, part_rounds, .gpu = 2, .software = 2)
SETTING(reduce, parts, .gpu = 1024, .software = 256)
