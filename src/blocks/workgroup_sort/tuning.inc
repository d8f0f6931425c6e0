/* Two tiles fit the 48 KiB that a multiprocessor of NVIDIA's has on the graphics queue. */
SETTING(workgroup_sort, threads, .gpu = 256, .software = 64)
SETTING(workgroup_sort, items, .gpu = 18, .software = 4)
SETTING(workgroup_sort, digit_bits, .gpu = 9, .software = 8) /* 8 or 9. */

/* Rounds among neighbours, and so the most keys in one cell that one go sorts. Even. */
SETTING(workgroup_sort, reach, .gpu = 8, .software = 4)

/* For tests: atomics arrive out of lane order. */
SETTING(sort, scramble, .gpu = 0, .software = 0)
