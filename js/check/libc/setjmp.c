/* Asyncify cannot unwind through exceptions, so there is no jumping here. None is needed: this
 * module plans only what the package's own planner has already accepted. */
#include <setjmp.h>

int setjmp(jmp_buf jump) {
    (void)jump;
    return 0;
}

void longjmp(jmp_buf jump, int value) {
    (void)jump;
    (void)value;
    __builtin_trap();
}
