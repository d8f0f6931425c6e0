#include "core/base/status.h"

#include <stdarg.h>
#include <stdio.h>

pfx_status pfx_explain(const char *format, ...) {
    pfx_status status = {0};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(status.message, sizeof status.message, format, arguments);
    va_end(arguments);
    return status;
}
