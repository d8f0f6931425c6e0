/* A way out of nested calls, for the translator's first error.
 *
 * WebAssembly has no longjmp, so there the host lends its exceptions, as two imports of the module
 * "escape". `leave()` throws a value of the host's choice. `attempt(work, context)` passes its
 * arguments to the export `perform`, and catches that value. */
#ifndef PFX_GLSL_ESCAPE_H
#define PFX_GLSL_ESCAPE_H

#ifdef __wasm__
typedef int pfx_escape;
#else
#include <setjmp.h>
typedef jmp_buf pfx_escape;
#endif

/* Returns when `work` does, or as soon as anything in it calls pfx_leave. */
void pfx_attempt(pfx_escape *escape, void (*work)(void *context), void *context);
_Noreturn void pfx_leave(pfx_escape *escape);

#endif
