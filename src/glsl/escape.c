#include "glsl/escape.h"

#ifdef __wasm__

#define FROM_HOST(name) __attribute__((import_module("escape"), import_name(name)))

FROM_HOST("attempt") void pfx_host_attempt(void (*work)(void *context), void *context);
FROM_HOST("leave") _Noreturn void pfx_host_leave(void);

__attribute__((export_name("perform"))) void pfx_perform(void (*work)(void *context),
                                                         void *context) {
    work(context);
}

/* An exception leaves the stack pointer low, until the frame that holds `escape` ends. */
void pfx_attempt(pfx_escape *escape, void (*work)(void *context), void *context) {
    (void)escape;
    pfx_host_attempt(work, context);
}

void pfx_leave(pfx_escape *escape) {
    (void)escape;
    pfx_host_leave();
}

#else

void pfx_attempt(pfx_escape *escape, void (*work)(void *context), void *context) {
    if (!setjmp(*escape))
        work(context);
}

void pfx_leave(pfx_escape *escape) {
    longjmp(*escape, 1);
}

#endif
