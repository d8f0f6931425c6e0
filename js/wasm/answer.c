#include "answer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SAYING = 512 };

/* Each instance of the module has one thread. */
static struct {
    char *text;
    size_t length, room;
    bool failed;
} json;

void say(const char *format, ...) {
    if (json.length + LONGEST_SAYING >= json.room) {
        size_t room = 2 * (json.room + LONGEST_SAYING);
        char *grown = realloc(json.text, room);
        json.failed |= !grown;
        if (!grown)
            return;
        json.text = grown;
        json.room = room;
    }
    if (json.length && !strchr("[{:", json.text[json.length - 1]) && !strchr("]}", *format))
        json.text[json.length++] = ',';
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(json.text + json.length, LONGEST_SAYING, format, arguments);
    va_end(arguments);
    if (length >= 0 && length < LONGEST_SAYING)
        json.length += (size_t)length;
    else
        json.failed = true;
}

const char *answer(void) {
    say("}");
    bool failed = json.failed;
    json.length = 0;
    json.failed = false;
    return failed ? NULL : json.text;
}

const char *failure(const pfx_status *status) {
    static pfx_status lasting;
    lasting = *status;
    json.length = 0;
    say("{\"error\":\"%s\",\"message\":%u", code_name(lasting.code), ADDRESS(lasting.message));
    return answer();
}

const char *boolean(bool value) {
    return value ? "true" : "false";
}

const char *code_name(uint32_t code) {
    static const char *const names[] = {[PFX_OK] = "ok",
                                        [PFX_ERROR_ARGUMENT] = "argument",
                                        [PFX_ERROR_SHADER] = "shader",
                                        [PFX_ERROR_UNSUPPORTED] = "unsupported",
                                        [PFX_ERROR_LIMIT] = "limit",
                                        [PFX_ERROR_NO_DEVICE] = "no-device",
                                        [PFX_ERROR_MEMORY] = "memory",
                                        [PFX_ERROR_DEVICE_LOST] = "device-lost",
                                        [PFX_ERROR_DRIVER] = "driver"};
    return code < COUNT(names) ? names[code] : NULL;
}
