// An estimate of rank puts each key in one of 65,536 buckets, and never a greater key in an earlier
// one. sort::sample makes it, in one of two kinds.
//
// A straight estimate is 16 of the key's bits, after a base is taken away. It holds only for keys
// up to a limit, which the histogram checks. A curved one holds for all. It cuts the keys' range
// into 256 equal cells, and a table gives each cell buckets to match its share of the sample.
import plan::{ESTIMATES, KEY_BITS, MAY_CURVE, state};
import kernel::basics::thread;
import sortable::sortable::{bits_from, is_below, minus};
import workgroup_sort::floats::{CORRECTS, squeeze};
import sort::digits::{KEY_PLACES, LOW_PLACE, Place, bits_of, digit_at, key_place};
import sort::state::{CELLS, ESTIMATE};

const NO_ESTIMATE = 0u;
const STRAIGHT = 1u;
const STRAIGHT_TOP = 2u; // Its digits are those of the key's two highest places.
const CURVED = 3u;

// A straight one for a few distinct keys, each alone in its bucket, so that sorting by bucket is
// all that there is to do. The cells list them, by a hash of their buckets with `zoom`.
const SPARSE = 4u;

fn listing_cell(bucket: u32, multiplier: u32) -> u32 { return (bucket * multiplier) >> 24u; }

// Of the sample, where it may be that of all keys.
const NO_ORDER = 0u;
const RISES = 1u;
const FALLS = 2u;

struct Estimate {
    kind: u32,
    order: u32,
    base: vec2u,
    limit: vec2u,
    shift: u32, // The low bits that it drops.
    gap: u32,   // A curve squeezes floats by this,
    low: u32,   // and its cells are then the top bits of (word - low) * zoom.
    zoom: u32,
}

const WORDS = 10u;

var<workgroup> estimate_words: array<u32, WORDS>;

fn publish_estimate(made: Estimate) {
    var words = array<u32, WORDS>(
        made.kind, made.order, made.base.x, made.base.y, made.limit.x, made.limit.y, made.shift,
        made.gap, made.low, made.zoom);
    @unroll for (var word = 0u; word < WORDS; word++) {
        atomicStore(&state[ESTIMATE + word], words[word]);
    }
}

// A barrier must come between this and `estimate`. It lies in workgroup memory to spare registers.
fn fetch_estimate() {
    if ESTIMATES && thread < WORDS {
        estimate_words[thread] = atomicLoad(&state[ESTIMATE + thread]);
    }
}

fn estimate() -> Estimate {
    if !ESTIMATES {
        return Estimate();
    }
    let words = estimate_words;
    return Estimate(
        words[0], words[1], vec2u(words[2], words[3]), vec2u(words[4], words[5]), words[6],
        words[7], words[8], words[9]);
}

fn place_at(index: u32) -> Place {
    if !ESTIMATES || index < KEY_PLACES {
        return key_place(index);
    }
    let made = estimate();
    let is_curved = MAY_CURVE && made.kind == CURVED;
    let shift = select(made.shift, 0u, is_curved) + 8u * (index - LOW_PLACE);
    return Place(shift, 0xffu, made.base, is_curved);
}

// A cell's first bucket, above its number of buckets.
fn stored_cell(cell: u32) -> u32 { return atomicLoad(&state[CELLS + cell]); }

fn curve_word(bits: vec2u, curve: Estimate) -> u32 {
    if KEY_BITS == 32u {
        let word = clamp(bits.x, curve.base.x, curve.limit.x);
        return select(word, squeeze(word, curve.gap), CORRECTS);
    }
    var clamped = select(bits, curve.base, is_below(bits, curve.base));
    clamped = select(clamped, curve.limit, is_below(curve.limit, bits));
    var word = bits_from(minus(clamped, curve.base), curve.shift);
    if CORRECTS {
        let origin = select(0u, bits_from(curve.base, curve.shift), curve.gap != 0u);
        word = squeeze(word + origin, curve.gap);
    }
    return word;
}

// How far along the curve's range the bits lie, as a fraction of 2^32. The top 8 bits are a cell.
fn along(bits: vec2u, curve: Estimate) -> u32 {
    return (curve_word(bits, curve) - curve.low) * curve.zoom;
}

fn curved_bucket(fraction: u32, cell: u32) -> u32 {
    return (cell + ((fraction >> 8u) & 0xffffu) * (cell & 0xffffu)) >> 16u;
}

// One key's digit at any place. It is slow, since all threads read one small table in the state.
fn any_digit(key: vec2u, place: Place) -> u32 {
    if !MAY_CURVE || !place.is_curved {
        return digit_at(key, place);
    }
    let fraction = along(bits_of(key), estimate());
    return (curved_bucket(fraction, stored_cell(fraction >> 24u)) >> place.shift) & 0xffu;
}
