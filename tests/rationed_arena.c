/* An arena that takes each allocation from rationed_memory.h, so that any one of them can fail. */
#undef PFX_ARENA_BLOCK_BYTES
#define PFX_ARENA_BLOCK_BYTES 0
#define calloc rationed_calloc
#define free rationed_free

#include "core/base/arena.c" /* NOLINT(bugprone-suspicious-include) */
