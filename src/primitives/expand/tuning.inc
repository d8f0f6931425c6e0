SETTING(expand, threads, .gpu = 256, .software = 32) /* Each takes 32 steps. */
SETTING(expand, batch, .gpu = 8, .software = 2)      /* Owners or outputs that it loads at once. */
SETTING(expand, ways, .gpu = 8, .software = 4)       /* Of the search for a cut. */

/* With fewer owners and outputs than this, the cuts take no dispatch of their own. */
SETTING(expand, short, .gpu = 1 << 21, .software = 1500)
