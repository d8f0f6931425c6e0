// After two passes by bucket: finds where each bucket starts, and whether any is too large.
//
// The second pass took keys in the order of their low digits. So a bucket starts wherever that pass
// had got to with its high digit when its low digit began. The tiles' words say that for the start
// of a tile, and the keys from there on are counted again. Each low digit has a workgroup.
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

const BATCH = plan::SAMPLE_ITEMS; // Loads in flight.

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

fn count_before(end: u32, side: u32) {
    let place = place_at(HIGH_PLACE);
    let start = end - end % args.unit_keys;
    @rolled for (var first = start + thread; first < end; first += BATCH * THREADS) {
        var keys: array<vec2u, BATCH>;
        @unroll for (var k = 0u; k < BATCH; k++) {
            keys[k] = key_source::get(min(first + k * THREADS, end - 1u));
        }
        @unroll for (var k = 0u; k < BATCH; k++) {
            if first + k * THREADS < end {
                atomicAdd(&counted[side * DIGITS + high_digit(keys[k], place)], 1u);
            }
        }
    }
}

fn in_earlier_tiles(end: u32, digit: u32) -> u32 {
    let tiles = end / args.unit_keys;
    let word = atomicLoad(&state[tile_digit(max(tiles, 1u) - 1u, digit)]);
    return select(word & COUNT_MASK, 0u, tiles == 0u);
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
    @rolled for (var side = 0u; side < 2u; side++) {
        count_before(select(ends.x, ends.y, side == 1u), side);
    }
    workgroupBarrier();
    @rolled for (var digit = thread; digit < DIGITS; digit += THREADS) {
        let first = in_earlier_tiles(ends.x, digit) + atomicLoad(&counted[digit]);
        let end = in_earlier_tiles(ends.y, digit) + atomicLoad(&counted[DIGITS + digit]);
        let lower = atomicLoad(&state[digit_total(0u, HIGH_PLACE, digit)]);
        set_start(digit * DIGITS + low_digit, lower + first);
        if end - first > BUCKET_KEYS {
            atomicStore(&state[FOOLED], 1u);
            set_places_done(0u);
        }
    }
}
