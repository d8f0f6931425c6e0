/* The caller's WGSL, through the checker, the planner and the translator. */
#include "../imagined_devices.h"
#include "compiler/glsl.h"
#include "core/translator/translate.h"
#include "fuzz.h"

enum {
    FEATURES = PFX_FEATURE_F16 | PFX_FEATURE_F64 | PFX_FEATURE_SUBGROUPS | PFX_FEATURE_IMMEDIATES
};

static bool succeeded(pfx_status status) {
    require(status.code != PFX_ERROR_SHADER || strspn(status.message, "0123456789") > 0,
            "an error in WGSL starts with its line", status);
    return status.code == PFX_OK;
}

/* Most valid texts are no monoid, and would never be printed otherwise. */
static void translate_alone(const char *wgsl) {
    pfx_arena arena = {0};
    const char *glsl = NULL;
    (void)succeeded(pfx_glsl_library(&arena, wgsl, "", &glsl));
    pfx_arena_release(&arena);
}

/* Tint's kernels are the rewritten ones, so translating those checks the rewriting too. */
static void plan(const pfx_primitive *primitive, const void *desc, bool is_rewritten) {
    pfx_target target = large;
    target.granted.features |= FEATURES;
    target.dialect = is_rewritten ? PFX_DIALECT_TINT : PFX_DIALECT_GLSL;
    pfx_recipe *recipe = NULL;
    if (succeeded(make_recipe(&target, primitive, desc, &recipe))) {
        pfx_arena arena = {0};
        pfx_glsl glsl;
        pfx_status status = pfx_glsl_kernel(&arena, recipe->kernels[1]->wgsl, &glsl);
        require(status.code != PFX_ERROR_SHADER, "what passes alone passes in a kernel", status);
        pfx_arena_release(&arena);
    }
    pfx_free_recipe(recipe);
}

static void plan_what_it_suits(const char *wgsl, bool is_rewritten) {
    if (strstr(wgsl, "keep"))
        plan(&pfx_select_declaration, &(pfx_select_desc){.wgsl = wgsl, .capacity = 1},
             is_rewritten);
    else if (strstr(wgsl, "classify"))
        plan(&pfx_fold_up_declaration, &(pfx_fold_up_desc){.wgsl = wgsl, .capacity = 1},
             is_rewritten);
    else
        plan(&pfx_scan_declaration, &(pfx_scan_desc){.wgsl = wgsl, .capacity = 1}, is_rewritten);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *wgsl = terminated(data, size);
    pfx_monoid_layout layout;
    if (succeeded(pfx_check_wgsl(wgsl, FEATURES))) {
        translate_alone(wgsl);
        plan_what_it_suits(wgsl, size % 2);
    } else {
        /* This reads a text without the checker. */
        (void)succeeded(pfx_layout_monoid(PFX_U32, PFX_ADD, wgsl, &layout));
    }
    free(wgsl);
    return 0;
}
