/* The built-in sums that CUB's reduce and scan are compiled for. */
#pragma once

#include "bench/cub/peer.cuh"

/* Calls `visit` with a zero of the type, if it is one of them. Signed sums have the same bits. */
template <typename Visit> void with_zero_of(pfx_type type, Visit visit) {
    switch (type_or_u32(type)) {
    case PFX_U32:
    case PFX_I32:
        return visit(uint32_t(0));
    case PFX_U64:
    case PFX_I64:
        return visit(uint64_t(0));
    case PFX_F32:
        return visit(0.0F);
    case PFX_F64:
        return visit(0.0);
    default:
        return;
    }
}
