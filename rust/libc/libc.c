/* The functions of libc.h that C says best: those on strings, and the variadic ones. */
#include "libc.h"

#include <limits.h>
#include <stdbool.h>

#if __clang_major__ < 19
/* Around a setjmp, the compiler itself calls these by their plain names. */
__attribute__((weak)) void *plain_malloc(size_t bytes) __asm__("malloc");
__attribute__((weak)) void plain_free(void *memory) __asm__("free");

void *plain_malloc(size_t bytes) {
    return malloc(bytes);
}

void plain_free(void *memory) {
    free(memory);
}
#endif

/* ---- Strings ---- */

void *memchr(const void *memory, int byte, size_t bytes) {
    for (const unsigned char *at = memory; bytes--; at++)
        if (*at == (unsigned char)byte)
            return (void *)at;
    return NULL;
}

int strncmp(const char *a, const char *b, size_t most) {
    for (; most && *a && *a == *b; most--)
        a++, b++;
    return most ? (unsigned char)*a - (unsigned char)*b : 0;
}

int strcmp(const char *a, const char *b) {
    return strncmp(a, b, SIZE_MAX);
}

char *strchr(const char *text, int letter) {
    while (*text && *text != (char)letter)
        text++;
    return *text == (char)letter ? (char *)text : NULL;
}

char *strrchr(const char *text, int letter) {
    for (size_t at = strlen(text) + 1; at--;)
        if (text[at] == (char)letter)
            return (char *)text + at;
    return NULL;
}

char *strstr(const char *text, const char *part) {
    for (size_t length = strlen(part); strncmp(text, part, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

static size_t span(const char *text, const char *letters, bool among) {
    size_t length = 0;
    while (text[length] && (strchr(letters, text[length]) != NULL) == among)
        length++;
    return length;
}

size_t strspn(const char *text, const char *letters) {
    return span(text, letters, true);
}

size_t strcspn(const char *text, const char *letters) {
    return span(text, letters, false);
}

/* ---- Reading integers ---- */

static int digit(char letter) {
    int lower = letter | ('a' - 'A');
    if (letter >= '0' && letter <= '9')
        return letter - '0';
    return lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : INT_MAX;
}

/* It takes no sign and no space. */
unsigned long long strtoull(const char *text, char **end, int base) {
    if (base % 16 == 0 && text[0] == '0' && digit(text[1]) == digit('x') && digit(text[2]) < 16)
        base = 16, text += 2;
    if (base == 0)
        base = text[0] == '0' ? 8 : 10;
    unsigned long long number = 0;
    for (; digit(*text) < base; text++)
        number =
            number > (ULLONG_MAX - digit(*text)) / base ? ULLONG_MAX : number * base + digit(*text);
    if (end)
        *end = (char *)text;
    return number;
}

long long strtoll(const char *text, char **end, int base) {
    bool is_negative = *text == '-';
    unsigned long long size = strtoull(text + (is_negative || *text == '+'), end, base);
    if (size > LLONG_MAX)
        return is_negative ? LLONG_MIN : LLONG_MAX;
    return is_negative ? -(long long)size : (long long)size;
}

long strtol(const char *text, char **end, int base) {
    long long number = strtoll(text, end, base);
    return number > LONG_MAX ? LONG_MAX : number < LONG_MIN ? LONG_MIN : (long)number;
}

/* ---- Printing ---- */

enum { NUMBER_BYTES = 48 };

/* In Rust. It writes what %g would, and gives its length. */
size_t pfx_libc_print_real(char to[NUMBER_BYTES], double real, int digits);

typedef struct printer {
    char *to;
    size_t room, length;
    va_list arguments;
} printer;

static void put(printer *p, char letter) {
    if (p->length + 1 < p->room)
        p->to[p->length] = letter;
    p->length++;
}

static int read_count(printer *p, const char **format) {
    if (**format != '*')
        return (int)strtoull(*format, (char **)format, 10);
    ++*format;
    return va_arg(p->arguments, int);
}

/* It ends where `to` does. Gives its start. */
static char *print_integer(printer *p, char to[NUMBER_BYTES], char kind, bool is_long) {
    long long given = is_long ? va_arg(p->arguments, long long) : 0;
    if (!is_long) {
        unsigned word = va_arg(p->arguments, unsigned);
        given = kind == 'd' ? (long long)(int)word : (long long)word;
    }
    bool is_negative = kind == 'd' && given < 0;
    unsigned long long rest = is_negative ? -(unsigned long long)given : (unsigned long long)given;
    unsigned base = kind == 'x' || kind == 'X' ? 16 : 10;
    char *start = to + NUMBER_BYTES;
    do
        *--start = (kind == 'X' ? "0123456789ABCDEF" : "0123456789abcdef")[rest % base];
    while (rest /= base);
    if (is_negative)
        *--start = '-';
    return start;
}

/* `format` is just after a %. Gives the conversion's last letter. */
static const char *convert(printer *p, const char *format) {
    size_t flags = strspn(format, "-0");
    bool is_left = memchr(format, '-', flags), has_zeros = memchr(format, '0', flags);
    format += flags;
    int width = read_count(p, &format), precision = -1;
    if (*format == '.')
        format++, precision = read_count(p, &format);
    bool is_long = strncmp(format, "ll", 2) == 0; /* A long and a size_t have 32 bits. */
    format += strspn(format, "lz");

    char number[NUMBER_BYTES] = {*format};
    const char *text = number;
    int length = 1;
    if (*format == 'c') {
        number[0] = (char)va_arg(p->arguments, int);
    } else if (*format == 's') {
        text = va_arg(p->arguments, const char *);
        for (length = 0; length != precision && text[length];)
            length++;
    } else if (*format == 'g') {
        length = (int)pfx_libc_print_real(number, va_arg(p->arguments, double), precision);
    } else if (*format != '%') {
        if (!strchr("duxX", *format))
            __builtin_trap();
        text = print_integer(p, number, *format, is_long);
        length = (int)(number + NUMBER_BYTES - text);
    }
    for (; !is_left && width > length; width--)
        put(p, has_zeros ? '0' : ' ');
    for (int i = 0; i < length || i < width; i++)
        put(p, (char)(i < length ? text[i] : ' '));
    return format;
}

int vsnprintf(char *to, size_t room, const char *format, va_list arguments) {
    printer p = {.to = to, .room = room};
    va_copy(p.arguments, arguments);
    for (; *format; format++)
        if (*format == '%')
            format = convert(&p, format + 1);
        else
            put(&p, *format);
    va_end(p.arguments);
    if (room)
        to[p.length < room ? p.length : room - 1] = '\0';
    return (int)p.length;
}

int snprintf(char *to, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(to, room, format, arguments);
    va_end(arguments);
    return length;
}
