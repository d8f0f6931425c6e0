/* So few groups leave the GPU idle, and their searches then cut each range more ways at once. */
SETTING(group_offsets, few, .gpu = 16384, .software = 64)
SETTING(group_offsets, ways, .gpu = 8, .software = 4)
