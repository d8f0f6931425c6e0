// Counts the digits of every place, in one read of the keys. If the caller's WGSL makes the keys,
// this is where they are made and stored.
import plan::{BY_LINES, ESTIMATES, ITEMS, KEY_BITS, MAKES_KEYS, MAX_GROUPS, state};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import collectives::agree::from_first_thread;
import sortable::sortable::{bits_from, is_below, minus};
import sort::digits::{
    COUNTED_PLACES, DIGITS, HIGH_PLACE, KEY_PLACES, LOW_PLACE, bits_of, digit_at, key_place,
};
import sort::estimate::{
    CURVED, FALLS, MAY_CURVE, NO_ESTIMATE, NO_ORDER, SPARSE, STRAIGHT_TOP, along, curved_bucket,
    estimate, fetch_estimate, listing_cell, stored_cell,
};
import sort::first_keys::first_key;
import sort::lines::{Line, index_in, line_of, listed_tiles};
import sort::recount::{is_needless, is_recount, omits_key_places};
import sort::state::{OUT_OF_LINE, digit_total, tile_digit};
@if(MAKES_KEYS) import sort::array(view = plan::key_destination, BITS = KEY_BITS) as made_keys;
@elif(ESTIMATES) import sort::presorted::move_presorted;

const BATCH = THREADS * ITEMS;

var<workgroup> counters: array<atomic<u32>, COUNTED_PLACES * DIGITS>;
var<workgroup> cells: array<u32, DIGITS>;

var<private> keys: array<vec2u, ITEMS>;
var<private> digits: array<u32, ITEMS>;

// Counts the byte at `shift` of the first `size` of this thread's digits.
fn count_digits(place: u32, shift: u32, size: u32) {
    if size >= ITEMS {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            atomicAdd(&counters[place * DIGITS + (digits[k] >> shift) % DIGITS], 1u);
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            if k < size {
                atomicAdd(&counters[place * DIGITS + (digits[k] >> shift) % DIGITS], 1u);
            }
        }
    }
}

// Leaves the keys' buckets in `digits`.
fn find_buckets() {
    let made = estimate();
    if MAY_CURVE && made.kind == CURVED {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let fraction = along(bits_of(keys[k]), made);
            digits[k] = curved_bucket(fraction, cells[fraction >> 24u]);
        }
        return;
    }
    var is_off = false;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let bits = bits_of(keys[k]);
        is_off |= is_below(bits, made.base) | is_below(made.limit, bits);
        digits[k] = bits_from(minus(bits, made.base), made.shift);
    }
    if KEY_BITS == 32u && made.kind == SPARSE {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            is_off |= cells[listing_cell(digits[k], made.zoom)] != bits_of(keys[k]).x;
        }
    }
    if is_off {
        atomicStore(&state[OUT_OF_LINE], 1u);
    }
}

// This thread's keys are THREADS apart in the line, from `first` up to `end`.
fn count_batch(line: Line, first: u32, end: u32) {
    let size = divide_up(end - first, THREADS);
    @unroll for (var k = 0u; k < ITEMS; k++) {
        keys[k] = first_key(index_in(line, min(first + k * THREADS, end - 1u)));
    }
    @if(MAKES_KEYS) @unroll for (var k = 0u; k < ITEMS; k++) {
        if k < size {
            made_keys::set(first + k * THREADS, keys[k]);
        }
    }
    @rolled for (var index = 0u; index < args.places && !omits_key_places(); index++) {
        let place = key_place(index);
        @unroll for (var k = 0u; k < ITEMS; k++) {
            digits[k] = digit_at(keys[k], place);
        }
        count_digits(index, 0u, size);
    }
    let kind = estimate().kind;
    if kind != NO_ESTIMATE && kind != STRAIGHT_TOP && !is_recount() {
        find_buckets();
        let lowest = select(LOW_PLACE, HIGH_PLACE, args.bucket_places == 1u && kind != SPARSE);
        @rolled for (var place = lowest; place <= HIGH_PLACE; place++) {
            count_digits(place, 8u * (place - LOW_PLACE), size);
        }
    }
}

fn clear_counters() {
    @rolled for (var counter = thread; counter < COUNTED_PLACES * DIGITS; counter += THREADS) {
        atomicStore(&counters[counter], 0u);
    }
    workgroupBarrier();
}

fn add_to_totals(line: u32) {
    workgroupBarrier();
    let twins = select(0u, 2u * DIGITS, estimate().kind == STRAIGHT_TOP);
    @rolled for (var counter = thread; counter < COUNTED_PLACES * DIGITS; counter += THREADS) {
        let counted = counter - select(0u, twins, counter >= KEY_PLACES * DIGITS);
        let sum = atomicLoad(&counters[counted]);
        if sum != 0u {
            atomicAdd(&state[digit_total(line, 0u, counter)], sum);
        }
    }
}

fn count_array(group: u32) {
    let count = element_count();
    let groups = min(divide_up(count, BATCH), MAX_GROUPS);
    if group >= groups || is_needless() {
        return;
    }
    fetch_estimate();
    @if(ESTIMATES) @rolled for (var cell = thread; cell < DIGITS; cell += THREADS) {
        cells[cell] = stored_cell(cell);
    }
    clear_counters();
    @if(ESTIMATES && !MAKES_KEYS) if estimate().order != NO_ORDER && !is_recount() {
        move_presorted(group, groups, estimate().order == FALLS);
    }
    @rolled for (var first = group * BATCH + thread; first < count; first += groups * BATCH) {
        count_batch(line_of(0u), first, count);
    }
    add_to_totals(0u);
}

// Also clears the tiles' words.
fn count_lines(group: u32) {
    let groups = min(divide_up(element_count(), BATCH), MAX_GROUPS);
    let tiles = from_first_thread(vec2u(listed_tiles())).x;
    @rolled for (var tile = group; tile < tiles && group < groups; tile += groups) {
        let line = line_of(tile);
        let start = (tile - line.first_tile) * args.pass_tile;
        let end = min(start + args.pass_tile, line.length);
        @rolled for (var digit = thread; digit < DIGITS; digit += THREADS) {
            atomicStore(&state[tile_digit(tile, digit)], 0u);
        }
        clear_counters();
        @rolled for (var first = start + thread; first < end; first += BATCH) {
            count_batch(line, first, end);
        }
        add_to_totals(line.number);
    }
}

fn work(group: u32) {
    @if(BY_LINES) count_lines(group);
    @else count_array(group);
}
