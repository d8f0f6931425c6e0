/* Reads and writes the descriptor of any primitive, by its list of options. */
#ifndef PFX_CORE_PLAN_OPTIONS_H
#define PFX_CORE_PLAN_OPTIONS_H

#include <prefixa/core.h>

size_t pfx_option_bytes(const pfx_option *option);

/* Of a text or a value. */
const void *pfx_option_pointer(const pfx_option *option, const void *desc);

/* A pointer gives 0 or 1, and an option that the primitive lacks gives 0. */
uint64_t pfx_option_number(const pfx_primitive *primitive, const char *name, const void *desc);

#endif
