// Reads and writes keys or values of BITS bits in a view.
param view, BITS;

// Nothing waits for a request until its item is picked out, for which the index need only have the
// right parity.
fn request(index: u32) -> vec2u {
    return vec2u(view::load(select(index, index / 2u, BITS == 16u)));
}

fn pick(loaded: vec2u, index: u32) -> vec2u {
    return select(loaded, vec2u((loaded.x >> (index % 2u * 16u)) & 0xffffu), BITS == 16u);
}

fn get(index: u32) -> vec2u { return pick(request(index), index); }

fn set(index: u32, item: vec2u) {
    @if(BITS == 64u) view::store(index, item);
    @else view::store(index, item.x);
}
