SETTING(indexed, threads, .gpu = 256, .software = 64)
SETTING(indexed, loads, .gpu = 4, .software = 4) /* Units that a thread has in flight, at least. */
