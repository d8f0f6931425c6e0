/* What clang's -wasm-enable-sjlj calls in place of setjmp and longjmp. It chooses the names. */
#include "setjmp.h"

enum { LONGJMP_TAG = 1 };

void __wasm_longjmp(struct pfx_jump *jump, int value) {
    jump->self = jump;
    jump->value = value ? value : 1;
    __builtin_wasm_throw(LONGJMP_TAG, jump);
}

/* ---- From clang 19 on ---- */

void __wasm_setjmp(struct pfx_jump *jump, unsigned label, const void *frame) {
    *jump = (struct pfx_jump){.frame = frame, .label = label};
}

unsigned __wasm_setjmp_test(const struct pfx_jump *jump, const void *frame) {
    return jump->frame == frame ? jump->label : 0;
}

#if __clang_major__ >= 22
/* The compiler no longer defines the tag in each file that uses it. */
__asm__(".globl __c_longjmp\n.tagtype __c_longjmp i32\n__c_longjmp:\n");
#endif

/* ---- Before it. A frame is known by a table that it allocates, which is not needed here. ---- */

const void *saveSetjmp(struct pfx_jump *jump, unsigned label, const void *table, unsigned size) {
    (void)size;
    __wasm_setjmp(jump, label, table);
    return table;
}

/* It is given the first word of the buffer. */
unsigned testSetjmp(const struct pfx_jump *self, const void *table, unsigned size) {
    (void)size;
    return __wasm_setjmp_test(self, table);
}

/* The table's size. */
unsigned getTempRet0(void) {
    return 0;
}

void setTempRet0(unsigned size) {
    (void)size;
}
