// The greatest common divisor.
alias T = u32;

fn identity() -> T {
    return 0u;
}

fn combine(left: T, right: T) -> T {
    var pair = vec2u(left, right);
    while pair.y != 0u {
        pair = vec2u(pair.y, pair.x % pair.y);
    }
    return pair.x;
}
