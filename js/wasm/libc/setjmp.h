/* The translator leaves by longjmp after an error, and older versions of wasi-libc have no such
 * header. Clang turns these calls into WebAssembly exceptions, with the help of setjmp.c. */
#ifndef PFX_WASM_SETJMP_H
#define PFX_WASM_SETJMP_H

typedef struct pfx_jump {
    struct pfx_jump *self; /* What is thrown is this member and the next. */
    int value;
    const void *frame; /* Tells one call of the function that holds the setjmp from another. */
    unsigned label;    /* Which of that function's calls of setjmp this was. */
} jmp_buf[1];

__attribute__((returns_twice)) int setjmp(jmp_buf jump);
_Noreturn void longjmp(jmp_buf jump, int value);

#endif
