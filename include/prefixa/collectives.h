/* Subgroup and workgroup reduce and scan, as source text for the caller's own kernels. */
#ifndef PREFIXA_COLLECTIVES_H
#define PREFIXA_COLLECTIVES_H

#include <prefixa/device.h>
#include <prefixa/monoid.h>

typedef enum pfx_language { PFX_WGSL, PFX_GLSL } pfx_language;

typedef struct pfx_collectives_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;        /* The caller's own monoid, in place of `type` and `op`. */
    uint32_t workgroup_size; /* Invocations, 1 to the device's limit. */
    const char *prefix;      /* Starts every name in the source. Default: "pfx_". */
    pfx_language language;
} pfx_collectives_desc;

/* Gives source text that suits `device`. Release it with pfx_free. */
PFX_API pfx_status pfx_collectives(const pfx_device *device, const pfx_collectives_desc *desc,
                                   char **source);
PFX_API void pfx_free(void *memory);

#endif
