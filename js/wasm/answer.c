#include "answer.h"

#include <string.h>

/* Each instance of the module has one thread. */
pfx_text *begin_answer(void) {
    static pfx_arena arena;
    static pfx_text text;
    pfx_arena_release(&arena);
    arena.failed = false;
    text = (pfx_text){.arena = &arena};
    return &text;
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
    return code < PFX_COUNT(names) ? names[code] : NULL;
}

const char *failure(pfx_status status) {
    static pfx_status kept;
    kept = status;
    pfx_text *json = begin_answer();
    pfx_text_printf(json, "{\"error\":\"%s\",\"message\":%u}", code_name(status.code),
                    ADDRESS(kept.message));
    return json->arena->failed ? NULL : pfx_text_string(json);
}

const char *end_answer(pfx_text *json, const char *ending) {
    pfx_text_add(json, ending);
    return json->arena->failed ? NULL : pfx_text_string(json);
}

const char *comma(const pfx_text *json) {
    return json->length && !strchr("[{", json->data[json->length - 1]) ? "," : "";
}
