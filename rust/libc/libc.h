/* The little of the C library that the core needs, for wasm32-unknown-unknown, which has none.
 * The build makes each standard header include this one. Rust's own runtime has the functions on
 * memory and on floats. The others are in libc.c and rust/src/libc.rs, under names that no other
 * crate has. */
#ifndef PFX_RUST_LIBC_H
#define PFX_RUST_LIBC_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define OURS(name) __asm__("pfx_libc_" #name)

#define PRId32 "d"
#define PRIu32 "u"
#define PRIx32 "x"
#define PRId64 "lld"
#define PRIu64 "llu"
#define PRIx64 "llx"

void *malloc(size_t bytes) OURS(malloc);
void *calloc(size_t count, size_t bytes) OURS(calloc);
void *realloc(void *memory, size_t bytes) OURS(realloc);
void free(void *memory) OURS(free);

typedef int pfx_comparison(const void *, const void *);
void qsort(void *items, size_t count, size_t bytes, pfx_comparison *compare) OURS(qsort);
void *bsearch(const void *key, const void *items, size_t count, size_t bytes,
              pfx_comparison *compare) OURS(bsearch);

/* It takes only DIGITS e EXPONENT and 0x DIGITS p EXPONENT, and `end` must be NULL. */
double strtod(const char *text, char **end) OURS(strtod);
long strtol(const char *text, char **end, int base) OURS(strtol);
long long strtoll(const char *text, char **end, int base) OURS(strtoll);
unsigned long long strtoull(const char *text, char **end, int base) OURS(strtoull);

/* These know c, s, d, u, x, X and g, with a width, a precision, and the flags - and 0. */
int snprintf(char *to, size_t room, const char *format, ...) OURS(snprintf);
int vsnprintf(char *to, size_t room, const char *format, va_list arguments) OURS(vsnprintf);

int memcmp(const void *a, const void *b, size_t bytes);
void *memcpy(void *to, const void *from, size_t bytes);
void *memmove(void *to, const void *from, size_t bytes);
void *memset(void *to, int byte, size_t bytes);
size_t strlen(const char *text);
void *memchr(const void *memory, int byte, size_t bytes) OURS(memchr);
int strcmp(const char *a, const char *b) OURS(strcmp);
int strncmp(const char *a, const char *b, size_t most) OURS(strncmp);
char *strchr(const char *text, int letter) OURS(strchr);
char *strrchr(const char *text, int letter) OURS(strrchr);
char *strstr(const char *text, const char *part) OURS(strstr);
size_t strspn(const char *text, const char *letters) OURS(strspn);
size_t strcspn(const char *text, const char *letters) OURS(strcspn);

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isfinite __builtin_isfinite
#define isinf __builtin_isinf
#define isnan __builtin_isnan
#define signbit __builtin_signbit

double acos(double), asin(double), atan(double), cos(double), sin(double), tan(double);
double exp(double), exp2(double), log(double), log2(double), sqrt(double);
double ceil(double), floor(double), trunc(double), fabs(double);
double atan2(double, double), pow(double, double), fmod(double, double);
double fmin(double, double), fmax(double, double), fma(double, double, double);
double ldexp(double x, int exponent);
double frexp(double x, int *exponent) OURS(frexp);
double nearbyint(double x) OURS(nearbyint);
float nextafterf(float x, float towards) OURS(nextafterf);

#endif
