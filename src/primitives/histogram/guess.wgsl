// Guesses a key's bin among even bins, in f32. The planner has bounded the rounding errors, so it
// is known when a guess is certain, as nearly all are. even.h describes the guide.
import plan::{INFINITY, KEY_BITS, SIGNED, edges};
import elements::number(BITS = KEY_BITS, IS_SIGNED = SIGNED, INFINITY)::widen;
import monoid::pairs::{pair_difference, shifted_left, shifted_right};

const GUIDE_BITS = 384u;

// The part that every key needs.
struct Guide {
    origin: vec2u, // The position of the least key that is inside.
    exponent: u32,
    last_bin: u32,
    scale: f32,
    base: f32,
    fraction_bits: u32,
    first_whole: u32,
    doubtful: u32,
}

var<private> guide: Guide;

// An f64 in two's complement, in units of 2^-62 of the power of two that `guide.exponent` gives.
fn fixed_point(key: vec2u) -> vec2u {
    let exponent = extractBits(key.y, 20u, 11u);
    let significand = vec2u(key.x, insertBits(key.y, min(exponent, 1u), 20u, 12u));
    let places = min(guide.exponent - max(exponent, 1u), 63u);
    let magnitude = shifted_right(shifted_left(significand, 10u), places);
    return select(magnitude, pair_difference(vec2u(), magnitude), key.y >= 0x80000000u);
}

// Floats are halved. A compiler may subtract first, so the planner does not count on that.
fn position(key: vec2u) -> vec2u {
    @if(KEY_BITS == 64u && INFINITY != 0u) return fixed_point(key);
    @elif(KEY_BITS == 64u) return key;
    @elif(INFINITY != 0u) return vec2u(bitcast<u32>(0.5 * bitcast<f32>(widen(key.x))));
    @else return vec2u(widen(key.x));
}

fn distance_from_origin(at: vec2u) -> f32 {
    @if(KEY_BITS == 64u) {
        let distance = vec2f(pair_difference(at, guide.origin));
        return distance.y * 4294967296.0 + distance.x;
    }
    @elif(INFINITY != 0u) return bitcast<f32>(at.x) - bitcast<f32>(guide.origin.x);
    @else return f32(at.x - guide.origin.x);
}

fn read_guide(least: vec2u) {
    guide = Guide(vec2u(), edges::load(0u), edges::load(1u), bitcast<f32>(edges::load(2u)),
                  bitcast<f32>(edges::load(3u)), edges::load(4u), edges::load(5u), edges::load(6u));
    guide.origin = position(least);
}

struct Guess {
    bin: u32,
    is_doubtful: bool,
}

// A float of up to 32 bits that is outside, and any NaN, is in doubt or gets a number past the last
// bin. Other keys must be inside.
fn guess_bin(key: vec2u) -> Guess {
    let bits = bitcast<u32>(distance_from_origin(position(key)) * guide.scale + guide.base);
    return Guess((bits >> guide.fraction_bits) - guide.first_whole,
                 (bits & ((1u << guide.fraction_bits) - 1u)) >= guide.doubtful);
}

// The most bins in a bracket.
fn widest() -> u32 { return edges::load(7u); }

// The first and the last bin that the key may have. For a key that is outside, any two bins.
// Where floats cannot be trusted, the planner asks for all bins, and no float has a say.
fn bracket(key: vec2u) -> vec2u {
    let margins = bitcast<vec2f>(vec2u(edges::load(8u), edges::load(9u)));
    let ends = distance_from_origin(position(key)) * guide.scale + margins;
    let guessed = min(vec2u(max(ends, vec2f())), vec2u(guide.last_bin));
    return select(guessed, vec2u(0u, guide.last_bin), widest() > guide.last_bin);
}
