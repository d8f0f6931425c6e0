/* What nearly every file of the library starts from. */
#ifndef PFX_BASE_STATUS_H
#define PFX_BASE_STATUS_H

#include <prefixa/errors.h>
#include <prefixa/prefixa.h>

#define PFX_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Refuses a NULL argument of a public function. */
#define PFX_NEED(argument)                                                                         \
    do {                                                                                           \
        if (!(argument))                                                                           \
            return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' must not be NULL", #argument);               \
    } while (0)

#endif
