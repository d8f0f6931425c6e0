SETTING(lines, threads, .gpu = 256, .software = 64)
SETTING(lines, team, .gpu = 16, .software = 8)

/* The most neighbouring lines that a row of threads takes. */
SETTING(lines, columns, .gpu = 32, .software = 8)

/* Of workgroup memory, for elements that pass through it. */
SETTING(lines, stage_bytes, .gpu = 8192, .software = 512)
