SETTING(reduce, groups, .gpu = 4096, .software = 256)

/* Up to this many tiles take one workgroup and one dispatch. */
SETTING(reduce, whole_tiles, .gpu = 2, .software = 2)
