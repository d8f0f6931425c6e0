#include "core/wgsl/types.h"

static const struct {
    const char *name;
    uint32_t bytes;
    bool is_signed;
    uint32_t infinity;
} types[] = {
    [PFX_DEFAULT_TYPE] = {"u32", 4, false, 0}, [PFX_U8] = {"u8", 1, false, 0},
    [PFX_U16] = {"u16", 2, false, 0},          [PFX_U32] = {"u32", 4, false, 0},
    [PFX_U64] = {"u64", 8, false, 0},          [PFX_I8] = {"i8", 1, true, 0},
    [PFX_I16] = {"i16", 2, true, 0},           [PFX_I32] = {"i32", 4, true, 0},
    [PFX_I64] = {"i64", 8, true, 0},           [PFX_F16] = {"f16", 2, true, 0x7C00},
    [PFX_BF16] = {"bf16", 2, true, 0x7F80},    [PFX_F32] = {"f32", 4, true, 0x7F800000},
    [PFX_F64] = {"f64", 8, true, 0x7FF00000},
};

const char *pfx_type_name(pfx_type type) {
    return (size_t)type < PFX_COUNT(types) ? types[type].name : NULL;
}

pfx_status pfx_check_type(pfx_type type) {
    return pfx_type_name(type) ? PFX_SUCCESS
                               : pfx_fail(PFX_ERROR_ARGUMENT, "%d is not a pfx_type", (int)type);
}

uint32_t pfx_type_bytes(pfx_type type) {
    return types[type].bytes;
}

bool pfx_type_is_signed(pfx_type type) {
    return types[type].is_signed;
}

uint32_t pfx_type_infinity(pfx_type type) {
    return types[type].infinity;
}
