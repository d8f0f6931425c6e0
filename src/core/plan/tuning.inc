/* For tests. */
SETTING(host, piece, .gpu = 0, .software = 0)      /* Elements in a piece of a host array, or 0. */
SETTING(thread, scramble, .gpu = 0, .software = 0) /* Invocations take each other's parts. */
SETTING(grid, limit, .gpu = UINT32_MAX, .software = UINT32_MAX)
SETTING(device, fences, .gpu = 1, .software = 1) /* 0 does without them. */
