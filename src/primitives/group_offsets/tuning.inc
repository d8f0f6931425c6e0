/* So few groups leave the GPU idle, and their searches then cut each range more ways at once. */
SETTING(group_offsets, few, .gpu = 16384, .software = 64)
SETTING(group_offsets, ways, .gpu = 8, .software = 4)

/* From so many groups on, workgroups read their keys, if a group has at most `read` on average. */
SETTING(group_offsets, many, .gpu = 1 << 18, .software = 2048)
SETTING(group_offsets, read, .gpu = 24, .software = 1)
