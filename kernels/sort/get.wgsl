// Reads keys or values of NAME_BITS bits from the view ARRAY. Nothing waits for a request until
// its item is picked out, for which the index need only have the right parity.
fn ARRAY_request(index: u32) -> vec2u {
    return vec2u(ARRAY_load(select(index, index / 2u, NAME_BITS == 16u)));
}

fn ARRAY_pick(loaded: vec2u, index: u32) -> vec2u {
    return select(loaded, vec2u((loaded.x >> (index % 2u * 16u)) & 0xffffu), NAME_BITS == 16u);
}

fn ARRAY_get(index: u32) -> vec2u { return ARRAY_pick(ARRAY_request(index), index); }
