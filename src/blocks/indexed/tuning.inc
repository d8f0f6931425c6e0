SETTING(indexed, threads, .gpu = 256, .software = 64)
SETTING(indexed, loads, .gpu = 4, .software = 4) /* Units that a thread has in flight, at least. */

/* Of a table that stay in the GPU's cache while arrays stream past. 0 for one pass, always. */
SETTING(indexed, window_bytes, .gpu = 32 << 20, .software = 0, .amd = 0)
