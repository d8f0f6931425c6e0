/* The compiler, as the Vulkan back end uses it. */
#ifndef PFX_COMPILER_SPIRV_H
#define PFX_COMPILER_SPIRV_H

#include "core/base/arena.h"

#include <prefixa/compiler.h>

/* Zero is a compiler with the default description. */
struct pfx_compiler {
    pfx_compiler_desc desc;
    bool is_started; /* It counts among glslang's users. */
};

/* Compiles afresh, whatever the store holds. */
pfx_status pfx_make_spirv(pfx_compiler *compiler, pfx_arena *arena, const pfx_kernel *kernel,
                          pfx_bytes *spirv);
void pfx_stop_compiler(const pfx_compiler *compiler);

#endif
