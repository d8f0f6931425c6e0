// The monoid of clip boxes, (x0, y0, x1, y1), over i32 or, if FLOATS, f32. Floats are held as
// integers of the same order, since WGSL may drop infinities.
import plan::FLOATS;

alias T = vec4i;

const INFINITY = 0x7f800000;
const LARGEST = 0x7fffffffi;
const HIGHEST = select(LARGEST, INFINITY, FLOATS);
const LOWEST = -HIGHEST - select(1i, 0i, FLOATS);

fn identity() -> T { return T(LOWEST, LOWEST, HIGHEST, HIGHEST); }
fn combine(outer: T, inner: T) -> T { return T(max(outer.xy, inner.xy), min(outer.zw, inner.zw)); }

// Sign and magnitude become two's complement, and back. Both zeros become +0.
fn reorder(bits: T) -> T {
    @if(FLOATS) return abs(bits) ^ (bits & T(~LARGEST));
    @else return bits;
}

// A box with a NaN in it is empty. NaNs lie beyond the infinities, so those that are not tested for
// here make it so by themselves.
fn lift(bits: T, index: u32) -> T {
    let box = reorder(bits);
    let has_nan = (min(box.x, box.y) < LOWEST) | (max(box.z, box.w) > HIGHEST);
    return T(select(box.x, LARGEST, has_nan), box.yzw);
}

const STORED_WORDS = 4u;

fn from_stored(words: array<u32, STORED_WORDS>) -> T {
    return lift(bitcast<T>(vec4u(words[0], words[1], words[2], words[3])), 0u);
}

fn finish(box: T, index: u32) -> T { return select(T(0), reorder(box), all(box.xy < box.zw)); }
