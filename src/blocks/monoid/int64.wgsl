// u64 and i64 as a low word, x, and a high word, y. SIGN is the high word's sign bit, or 0.
import plan::SIGN;
import monoid::pairs::{pair_sum, product_carry};

alias Number = vec2u;

const ONE = vec2u(1u, 0u);
const LOWEST = vec2u(0u, SIGN);
const HIGHEST = vec2u(~0u, ~SIGN);

fn add(left: Number, right: Number) -> Number { return pair_sum(left, right); }

fn multiply(left: Number, right: Number) -> Number {
    let high = product_carry(left.x, right.x) + left.x * right.y + left.y * right.x;
    return Number(left.x * right.x, high);
}

const COMPARES_KEYS = false;

fn less(left: Number, right: Number) -> bool {
    return select((left.y ^ SIGN) < (right.y ^ SIGN), left.x < right.x, left.y == right.y);
}

fn is_nan(number: Number) -> bool { return false; }
