#include <prefixa/version.h>

#define QUOTE(text) #text
#define SPELL(number) QUOTE(number)

uint32_t pfx_version(void) {
    return PFX_VERSION;
}

const char *pfx_version_string(void) {
    return SPELL(PFX_VERSION_MAJOR) "." SPELL(PFX_VERSION_MINOR) "." SPELL(PFX_VERSION_PATCH);
}
