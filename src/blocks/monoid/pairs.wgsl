// 64-bit arithmetic on a low word, x, and a high word, y.
fn pair_sum(left: vec2u, right: vec2u) -> vec2u {
    let sum = left + right;
    return vec2u(sum.x, sum.y + u32(sum.x < left.x));
}

fn pair_difference(left: vec2u, right: vec2u) -> vec2u {
    return vec2u(left.x - right.x, left.y - right.y - u32(left.x < right.x));
}

// The high word of a 32-bit product, from 16-bit pieces.
fn product_carry(left: u32, right: u32) -> u32 {
    let low = vec2u(left, right) & vec2u(0xffffu);
    let high = vec2u(left, right) >> vec2u(16u);
    let first = high.x * low.y + ((low.x * low.y) >> 16u);
    let second = low.x * high.y + (first & 0xffffu);
    return high.x * high.y + (first >> 16u) + (second >> 16u);
}

fn whole_product(left: u32, right: u32) -> vec2u {
    return vec2u(left * right, product_carry(left, right));
}

fn leading_zeros(pair: vec2u) -> u32 {
    return select(countLeadingZeros(pair.y), 32u + countLeadingZeros(pair.x), pair.y == 0u);
}

// These shift by 0 to 63 places.
fn shifted_left(pair: vec2u, places: u32) -> vec2u {
    let bits = places % 32u;
    let moved = vec2u(pair.x << bits, (pair.y << bits) | ((pair.x >> 1u) >> (31u - bits)));
    return select(moved, vec2u(0u, moved.x), places >= 32u);
}

fn shifted_right(pair: vec2u, places: u32) -> vec2u {
    let bits = places % 32u;
    let moved = vec2u((pair.x >> bits) | ((pair.y << 1u) << (31u - bits)), pair.y >> bits);
    return select(moved, vec2u(moved.y, 0u), places >= 32u);
}
