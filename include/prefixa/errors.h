/* For C functions of your own that return a pfx_status, as the library's do. prefixa.h leaves this
 * header out.
 *
 *     PFX_TRY(pfx_bind(plan, &buffers, &job));
 *     if (count == 0)
 *         return pfx_fail(PFX_ERROR_ARGUMENT, "%s is empty", name);
 *     return PFX_SUCCESS;
 */
#ifndef PREFIXA_ERRORS_H
#define PREFIXA_ERRORS_H

#include <prefixa/status.h>

#if defined(__MINGW32__) && !defined(__clang__) /* Where `printf` means one older than C99. */
#define PFX_PRINTF(format_index)                                                                   \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define PFX_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PFX_PRINTF(format_index)
#endif

#define PFX_SUCCESS ((pfx_status){.code = PFX_OK})
#define PFX_NO_MEMORY ((pfx_status){.code = PFX_ERROR_MEMORY, .message = "out of host memory"})

/* Returns the status of a call that fails. */
#define PFX_TRY(call)                                                                              \
    do {                                                                                           \
        pfx_status tried = (call);                                                                 \
        if (tried.code != PFX_OK)                                                                  \
            return tried;                                                                          \
    } while (0)

/* A status that has only its message so far, cut to fit. */
PFX_API pfx_status pfx_explain(const char *format, ...) PFX_PRINTF(1);

static inline pfx_status pfx_with_code(pfx_code code, pfx_status status) {
    status.code = code;
    return status;
}

/* A code, a format and its arguments. Analysers follow no variadic call, so the code is set where
 * they can see it: they would otherwise explore paths on which a failure is PFX_OK. */
#define pfx_fail(code, ...) pfx_with_code(code, pfx_explain(__VA_ARGS__))

#endif
