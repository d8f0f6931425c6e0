// Converts between two instances of elements::number, in the forms that they are computed with: a
// narrow `source` has been widened, and a narrow `result` has yet to be narrowed.
//
// An integer wraps to the result's width, unless SATURATES. A float becomes an integer by dropping
// its fraction, always saturates, and gives 0 for a NaN. Between an integer and a float, neither
// has 64 bits.
param source, result, SATURATES;

@if(source::IS_FLOAT && result::IS_FLOAT) import elements::doubles;

const SIGN = 0x80000000u;
const ARE_WORDS = !source::IS_PAIR && !result::IS_PAIR;
const IS_PLAIN = source::IS_FLOAT == result::IS_FLOAT && source::IS_PAIR == result::IS_PAIR &&
                 (source::IS_FLOAT || !SATURATES);

fn convert(number: source::Bits) -> result::Bits {
    @if(source::IS_FLOAT && !result::IS_FLOAT) return truncated(number);
    @elif(IS_PLAIN) return number;
    @elif(!source::IS_FLOAT && !result::IS_FLOAT && ARE_WORDS) return clamped(number);
    @elif(!source::IS_FLOAT && !result::IS_FLOAT) return resized(number);
    @elif(!source::IS_FLOAT && source::IS_SIGNED) return bitcast<u32>(f32(bitcast<i32>(number)));
    @elif(!source::IS_FLOAT) return bitcast<u32>(f32(number));
    @elif(result::IS_PAIR) return doubles::widen(number);
    @else return doubles::narrow(number, result::BITS < 32u);
}

// The largest integer result, or its top word.
const HIGHEST = 0xffffffffu >> (32u - min(result::BITS, 32u) + select(0u, 1u, result::IS_SIGNED));
const LOWEST = select(0u, 0xffffffffu - HIGHEST, result::IS_SIGNED);

fn truncated(float: u32) -> u32 {
    let magnitude = float & ~SIGN;
    let below_limit = u32(bitcast<f32>(min(magnitude, 0x4f7fffffu)));
    let size = select(below_limit, select(0u, ~0u, magnitude <= 0x7f800000u),
                      magnitude > 0x4f7fffffu);
    let most_below_zero = select(0u, (HIGHEST & ~SIGN) + 1u, result::IS_SIGNED);
    return select(min(size, HIGHEST), 0u - min(size, most_below_zero), float >= SIGN);
}

fn clamped(integer: u32) -> u32 {
    @if(source::IS_SIGNED) return bitcast<u32>(
        clamp(bitcast<i32>(integer), bitcast<i32>(LOWEST), i32(HIGHEST & ~SIGN)));
    @else return min(integer, HIGHEST);
}

fn resized(integer: source::Bits) -> result::Bits {
    var pair = vec2u(integer);
    let is_negative = source::IS_SIGNED && pair.y >= SIGN;
    let extension = select(0u, ~0u, is_negative);
    @if(!source::IS_PAIR) pair.y = extension;

    @if(result::IS_PAIR) let top = pair.y;
    @else let top = pair.x;
    let is_in_range = select(top <= HIGHEST, result::IS_SIGNED && top >= LOWEST, is_negative);
    let stays = !SATURATES || (is_in_range & (result::IS_PAIR || pair.y == extension));
    let bound = select(HIGHEST, LOWEST, is_negative);
    @if(result::IS_PAIR) return select(vec2u(~extension, bound), pair, stays);
    @else return select(bound, pair.x, stays);
}
