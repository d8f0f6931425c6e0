/* A plan is a recipe and its pipelines. */
#include "runtime/internal.h"

#include <stdlib.h>

pfx_status pfx_plan_uncompiled(pfx_device *device, const pfx_primitive *primitive, const void *desc,
                               pfx_plan **plan) {
    PFX_NEED(plan);
    *plan = NULL;
    PFX_NEED(device);
    PFX_NEED(primitive);
    PFX_NEED(desc);

    pfx_recipe *recipe = NULL;
    PFX_TRY(pfx_make_recipe(device->core, primitive, desc, &recipe));
    pfx_status status = pfx_review_plan(device, recipe, desc);
    pfx_plan *made = status.code == PFX_OK ? malloc(sizeof *made) : NULL;
    if (!made) {
        pfx_free_recipe(recipe);
        return status.code == PFX_OK ? PFX_NO_MEMORY : status;
    }
    *made = (pfx_plan){.device = device, .holders = 1, .recipe = recipe};
    pfx_enlist(&device->plans, &made->link);
    *plan = made;
    return PFX_SUCCESS;
}

pfx_status pfx_need_pipeline(pfx_plan *plan, uint32_t kernel) {
    if (plan->pipelines[kernel])
        return PFX_SUCCESS;
    return pfx_acquire_pipeline(plan->device, plan->recipe->kernels[kernel],
                                &plan->pipelines[kernel]);
}

pfx_status pfx_plan_primitive(pfx_device *device, const pfx_primitive *primitive, const void *desc,
                              pfx_plan **plan) {
    PFX_TRY(pfx_plan_uncompiled(device, primitive, desc, plan));
    pfx_status status = PFX_SUCCESS;
    for (uint32_t i = 0; i < (*plan)->recipe->kernel_count && status.code == PFX_OK; i++)
        status = pfx_need_pipeline(*plan, i);
    if (status.code != PFX_OK) {
        pfx_destroy_plan(*plan);
        *plan = NULL;
    }
    return status;
}

void pfx_retire_plan(pfx_plan *plan) {
    pfx_destroy_spares_of(plan);
    for (size_t i = 0; i < PFX_MAX_KERNELS; i++)
        if (plan->pipelines[i])
            pfx_release_pipeline(plan->device, plan->pipelines[i]);
    pfx_delist(&plan->link);
    plan->device = NULL;
}

void pfx_destroy_plan(pfx_plan *plan) {
    if (!plan || --plan->holders > 0)
        return;
    if (plan->device)
        pfx_retire_plan(plan);
    pfx_free_recipe(plan->recipe);
    free(plan);
}

const pfx_recipe *pfx_plan_recipe(const pfx_plan *plan) {
    return plan->recipe;
}

uint64_t pfx_plan_scratch_size(const pfx_plan *plan) {
    return plan ? plan->recipe->scratch_bytes : 0;
}

#define X(name, desc_type)                                                                         \
    pfx_status pfx_plan_##name(pfx_device *device, const desc_type *desc, pfx_plan **plan) {       \
        return pfx_plan_primitive(device, &pfx_##name##_declaration, desc, plan);                  \
    }
#include "primitives.inc"
