/* The built-in functions that take pointers or give structs, and the barriers. */
#include "core/translator/translator.h"

#include <string.h>

static const gl_type *pointee(translator *t, const gl_call *call, uint32_t count) {
    pfx_gl_check_count(t, call, count);
    const gl_value *first = &call->arguments[0];
    if (first->type->kind != POINTER)
        pfx_gl_fail(t, first->at, "'%.*s' takes a pointer; put '&' before this",
                    SPELLING(call->at));
    return first->type->element;
}

/* One of WGSL's unnamed structs, which all have two members. */
static const gl_type *result_struct(translator *t, const char *name, const char *const members[2],
                                    const gl_type *first, const gl_type *second) {
    const char *key = FORMAT(t, "%s_%s", name, first->glsl);
    void **slot = pfx_gl_slot(t, first, key, strlen(key));
    gl_symbol *user = pfx_gl_begin_helper(t, key);
    if (user) {
        gl_type *type = pfx_gl_new_struct(t, t->current, name);
        type->glsl = FORMAT(t, OWN "%s", key);
        for (size_t i = 0; i < 2; i++) {
            pfx_token member = {.text = members[i], .length = (uint32_t)strlen(members[i])};
            pfx_gl_add_member(t, type, &member, i == 0 ? first : second);
        }
        pfx_gl_end_helper(
            t, user, FORMAT(t, "struct %s {\n%s};\n", type->glsl, pfx_gl_member_lines(t, type)));
        *slot = type;
    }
    return *slot;
}

static gl_value split_float(translator *t, const gl_call *call) {
    pfx_gl_check_count(t, call, 1);
    gl_value *argument = &call->arguments[0];
    gl_scalar scalar = pfx_gl_concrete(pfx_gl_common(argument->type->scalar, ANY_FLOAT));
    if (scalar == NO_SCALAR || argument->type->kind > VECTOR)
        pfx_gl_refuse_arguments(t, call);
    *argument = pfx_gl_convert_scalar(t, *argument, scalar);
    const gl_type *type = argument->type;
    if (pfx_token_is(call->at, "modf"))
        return pfx_gl_apply(
            t, call,
            result_struct(t, "modf_result", (const char *[]){"fract", "whole"}, type, type),
            "modf: return $R(a - trunc(a), trunc(a));");
    return pfx_gl_apply(t, call,
                        result_struct(t, "frexp_result", (const char *[]){"fract", "exp"}, type,
                                      pfx_gl_with_scalar(t, type, I32)),
                        "frexp: $I b;\n$T c = frexp(a, b);\nreturn $R(c, b);");
}

/* The last arguments of an atomic load or store. These scopes need no Vulkan memory model. */
static const char *relaxed(translator *t, const gl_call *call) {
    t->current->needs |= NEEDS_SCOPES;
    return call->arguments[0].space == WORKGROUP
               ? "gl_ScopeWorkgroup, gl_StorageSemanticsNone, gl_SemanticsRelaxed"
               : "gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed";
}

static const gl_type *atomic_operands(translator *t, const gl_call *call, uint32_t count) {
    const gl_type *atomic = pointee(t, call, count);
    if (atomic->kind != ATOMIC)
        pfx_gl_fail(t, call->arguments[0].at, "expected a pointer to an atomic, found one to %s",
                    atomic->name);
    for (uint32_t i = 1; i < count; i++)
        call->arguments[i] = pfx_gl_convert(t, call->arguments[i], atomic->element);
    return atomic->element;
}

static gl_value atomic_load(translator *t, const gl_call *call) {
    const gl_type *type = atomic_operands(t, call, 1);
    return pfx_gl_apply(t, call, type, FORMAT(t, "atomicLoad($0, %s)", relaxed(t, call)));
}

static gl_value atomic_store(translator *t, const gl_call *call) {
    atomic_operands(t, call, 2);
    return pfx_gl_apply(t, call, NULL, FORMAT(t, "atomicStore($0, $1, %s)", relaxed(t, call)));
}

static gl_value atomic_update(translator *t, const gl_call *call) {
    const gl_type *type = atomic_operands(t, call, 2);
    if (pfx_token_is(call->at, "atomicSub"))
        return pfx_gl_apply(t, call, type, "atomicAdd($0, -$1)");
    return pfx_gl_invoke(t, call, type, FORMAT(t, "%.*s", SPELLING(call->at)));
}

static gl_value compare_exchange(translator *t, const gl_call *call) {
    const gl_type *type = atomic_operands(t, call, 3);
    const char *expected = pfx_gl_temporary(t, type);
    gl_value outcome[] = {
        pfx_gl_apply(t, call, type, FORMAT(t, "atomicCompSwap($0, %s = $1, $2)", expected)),
        {.type = type, .code = expected}};
    const gl_type *result = result_struct(
        t, "exchange_result", (const char *[]){"old_value", "exchanged"}, type, t->scalars[BOOL]);
    return pfx_gl_apply(t, &(gl_call){call->at, outcome, 2}, result,
                        "exchange: return $R(a, a == b);");
}

static gl_value array_length(translator *t, const gl_call *call) {
    const gl_type *array = pointee(t, call, 1);
    if (array->kind != ARRAY || !array->unsized)
        pfx_gl_fail(t, call->arguments[0].at, "arrayLength takes a runtime-sized array, not %s",
                    array->name);
    return pfx_gl_apply(t, call, t->scalars[U32], "uint($0.length())");
}

static gl_value barrier(translator *t, const gl_call *call) {
    pfx_gl_check_count(t, call, 0);
    if (pfx_token_is(call->at, "workgroupBarrier"))
        return pfx_gl_derive(t, call, NULL, "barrier()");
    t->current->needs |= NEEDS_SCOPES | NEEDS_COHERENCE;
    return pfx_gl_derive(t, call, NULL,
                         "controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, "
                         "gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease)");
}

/* WGSL has no way to order memory between workgroups. The library's kernels for Vulkan do. */
static gl_value fence(translator *t, const gl_call *call) {
    pfx_gl_check_count(t, call, 0);
    t->current->needs |= NEEDS_SCOPES;
    return pfx_gl_derive(
        t, call, NULL,
        FORMAT(t, "memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_Semantics%s)",
               pfx_token_is(call->at, "releaseFence") ? "Release" : "Acquire"));
}

static gl_value uniform_load(translator *t, const gl_call *call) {
    const gl_type *type = pointee(t, call, 1);
    if (call->arguments[0].space != WORKGROUP)
        pfx_gl_fail(t, call->arguments[0].at,
                    "workgroupUniformLoad takes a pointer to var<workgroup>");
    gl_value value =
        type->kind == ATOMIC ? atomic_load(t, call) : pfx_gl_apply(t, call, type, "$0");
    gl_call step = {call->at, &value, 1};
    pfx_gl_check_plain(t, call->at, value.type);
    value = pfx_gl_apply(t, &step, value.type, "then_barrier: barrier();\nreturn a;");
    return pfx_gl_apply(t, &step, value.type, "(barrier(), $0)");
}

bool pfx_gl_memory_builtin(translator *t, const gl_call *call, gl_value *result) {
    static const struct {
        const char *names;
        gl_value (*translate)(translator *t, const gl_call *call);
    } functions[] = {
        {"modf frexp", split_float},
        {"atomicLoad", atomic_load},
        {"atomicStore", atomic_store},
        {"atomicAdd atomicSub atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange",
         atomic_update},
        {"atomicCompareExchangeWeak", compare_exchange},
        {"arrayLength", array_length},
        {"workgroupBarrier storageBarrier", barrier},
        {"workgroupUniformLoad", uniform_load},
        {"releaseFence acquireFence", fence},
    };
    for (size_t i = 0; i < PFX_COUNT(functions); i++) {
        bool is_offered = functions[i].translate != fence || t->prefix;
        if (is_offered && pfx_gl_is_listed(call->at, functions[i].names)) {
            *result = functions[i].translate(t, call);
            t->calls++;
            return true;
        }
    }
    return false;
}
