// Reads and writes keys or values of up to 64 bits as vec2u. The view of 64 bits is of pairs.
param view, BITS;

import elements::array(view, BITS) as elements;

// Nothing waits for a request until its item is picked out, for which the index need only be right
// in its two lowest bits.
fn request(index: u32) -> vec2u {
    @if(BITS == 64u) return view::load(index);
    @else return vec2u(elements::request(index)[0]);
}

fn pick(loaded: vec2u, index: u32) -> vec2u {
    @if(BITS == 64u) return loaded;
    @else return vec2u(elements::pick(elements::Element(loaded.x), index)[0]);
}

fn get(index: u32) -> vec2u { return pick(request(index), index); }

fn set(index: u32, item: vec2u) {
    @if(BITS == 64u) view::store(index, item);
    @else elements::store(index, elements::Element(item.x));
}
