/* Making and passing on pfx_status values. */
#ifndef PFX_BASE_STATUS_H
#define PFX_BASE_STATUS_H

#include <prefixa/prefixa.h>

#if defined(__GNUC__)
#define PFX_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PFX_PRINTF(format_index)
#endif

#define PFX_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define PFX_SUCCESS ((pfx_status){.code = PFX_OK})
#define PFX_NO_MEMORY ((pfx_status){.code = PFX_ERROR_MEMORY, .message = "out of host memory"})

#define PFX_TRY(call)                                                                              \
    do {                                                                                           \
        pfx_status tried = (call);                                                                 \
        if (tried.code != PFX_OK)                                                                  \
            return tried;                                                                          \
    } while (0)

/* Refuses a NULL argument of a public function. */
#define PFX_NEED(argument)                                                                         \
    do {                                                                                           \
        if (!(argument))                                                                           \
            return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' must not be NULL", #argument);               \
    } while (0)

/* A status that has only its message so far. */
pfx_status pfx_explain(const char *format, ...) PFX_PRINTF(1);

static inline pfx_status pfx_with_code(pfx_code code, pfx_status status) {
    status.code = code;
    return status;
}

/* A code, a format and its arguments. Analysers follow no variadic call, so the code is set where
 * they can see it: they would otherwise explore paths on which a failure is PFX_OK. */
#define pfx_fail(code, ...) pfx_with_code(code, pfx_explain(__VA_ARGS__))

#endif
