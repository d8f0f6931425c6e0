// After two passes by bucket: finds where each bucket starts, and whether any is too large.
//
// The second pass took keys in the order of their low digits. So a bucket starts wherever that pass
// had got to with its high digit when its low digit began. The tiles' words say that for the
// nearest end of a tile, and the keys from there are counted again. Each low digit has a workgroup.
import plan::{BUCKET_KEYS, KEY_BITS, state};
import kernel::basics::{THREADS, element_count, thread};
import collectives::agree::from_first_thread;
import sort::array(view = plan::key_source, BITS = KEY_BITS) as key_source;
import sort::digits::{DIGITS, HIGH_PLACE, LOW_PLACE, Place, bits_of, digit_at};
import sort::estimate::{
    MAY_CURVE, along, curved_bucket, estimate, fetch_estimate, place_at, stored_cell,
};
import sort::starts::{set_places_done, set_start};
import sort::state::{COUNT_MASK, ENDS, FOOLED, PLACE_MASK, digit_total, pass_orders, tile_digit};

const BATCH = (plan::SAMPLE_ITEMS * 3u + 3u) / 4u; // Loads in flight, for each end.

// For the low digit and for the next one.
var<workgroup> counted: array<atomic<u32>, 2u * DIGITS>;

var<workgroup> cells: array<u32, DIGITS>;

fn high_digit(key: vec2u, place: Place) -> u32 {
    if MAY_CURVE && place.is_curved {
        let fraction = along(bits_of(key), estimate());
        return curved_bucket(fraction, cells[fraction >> 24u]) >> 8u;
    }
    return digit_at(key, place);
}

fn low_digit_start(digit: u32) -> u32 {
    let start = atomicLoad(&state[digit_total(0u, LOW_PLACE, digit % DIGITS)]);
    return select(start, element_count(), digit == DIGITS);
}

// The nearest number of whole tiles, for each end.
fn tiles_before(ends: vec2u) -> vec2u {
    return min(ends + args.unit_keys / 2u, vec2u(element_count())) / args.unit_keys;
}

fn count_to_ends(ends: vec2u) {
    let place = place_at(HIGH_PLACE);
    let edges = tiles_before(ends) * args.unit_keys;
    let firsts = min(ends, edges);
    let sizes = max(ends, edges) - firsts;
    @rolled for (var nth = thread; nth < max(sizes.x, sizes.y); nth += BATCH * THREADS) {
        var keys: array<vec2u, 2u * BATCH>;
        @unroll for (var k = 0u; k < 2u * BATCH; k++) {
            let index = firsts[k % 2u] + min(nth + k / 2u * THREADS, sizes[k % 2u]);
            keys[k] = key_source::get(min(index, element_count() - 1u));
        }
        @unroll for (var k = 0u; k < 2u * BATCH; k++) {
            if nth + k / 2u * THREADS < sizes[k % 2u] {
                atomicAdd(&counted[k % 2u * DIGITS + high_digit(keys[k], place)], 1u);
            }
        }
    }
}

// How many keys before an end have this high digit.
fn count_before(ends: vec2u, side: u32, digit: u32) -> u32 {
    let tiles = tiles_before(ends)[side];
    let word = atomicLoad(&state[tile_digit(max(tiles, 1u) - 1u, digit)]);
    let between = atomicLoad(&counted[side * DIGITS + digit]);
    let is_past = tiles * args.unit_keys > ends[side];
    return select(word & COUNT_MASK, 0u, tiles == 0u) + select(between, 0u - between, is_past);
}

fn find_bounds(low_digit: u32) {
    fetch_estimate();
    let ends = vec2u(low_digit_start(low_digit), low_digit_start(low_digit + 1u));
    @rolled for (var counter = thread; counter < 2u * DIGITS; counter += THREADS) {
        atomicStore(&counted[counter], 0u);
        @if(MAY_CURVE) if counter < DIGITS {
            cells[counter] = stored_cell(counter);
        }
    }
    let orders = from_first_thread(vec2u(atomicLoad(&state[pass_orders(1u)]))).x;
    if (orders & (PLACE_MASK | ENDS)) != HIGH_PLACE {
        return;
    }
    count_to_ends(ends);
    workgroupBarrier();
    @rolled for (var digit = thread; digit < DIGITS; digit += THREADS) {
        let first = count_before(ends, 0u, digit);
        let end = count_before(ends, 1u, digit);
        let lower = atomicLoad(&state[digit_total(0u, HIGH_PLACE, digit)]);
        set_start(digit * DIGITS + low_digit, lower + first);
        if end - first > BUCKET_KEYS {
            atomicStore(&state[FOOLED], 1u);
            set_places_done(0u);
        }
    }
}
