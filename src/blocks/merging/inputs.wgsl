// Single words, or narrow elements, from either of the two views that a merge reads.
param left, right, BITS;

import plan::HAS_ONE_INPUT;
import elements::array(view = left, BITS = min(BITS, 32u)) as left_words;
import elements::array(view = right, BITS = min(BITS, 32u)) as right_words;

// The two halves of a load. A branch would hold up the loads that follow, so both views are read.
fn request(is_left: bool, index: u32) -> vec2u {
    @if(HAS_ONE_INPUT) return vec2u(left_words::load(index)[0]);
    @else return vec2u(left_words::load(select(0u, index, is_left))[0],
                       right_words::load(select(index, 0u, is_left))[0]);
}

fn pick(is_left: bool, requested: vec2u) -> u32 {
    @if(HAS_ONE_INPUT) return requested.x;
    @else return select(requested.y, requested.x, is_left);
}
