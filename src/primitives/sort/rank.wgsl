// Sorts one tile by one digit, in workgroup memory.
//
// The threads form rows of ROW lanes, and each row takes ROW * ITEMS consecutive keys, a lane's
// worth at a time. Each row counts its digits, the counts become starting positions, and each key
// takes its position by an atomic add. That is stable only if the lanes' adds arrive in order,
// which no specification promises. So what is sorted is a tag, the digit above the key's old
// position, and ascending tags prove the order. Where they do not ascend, they are repaired.
//
// A last, short tile is filled up with the highest digit, which stays at the end.
import plan::{KEY_BITS, KEYS_ARE_TAGS, ROW, ROW_IS_SUBGROUP, SCRAMBLE};
import kernel::basics::{NONE, THREADS, thread};
import collectives::agree::least_of;
import sortable::sortable::{integer_key, minus};
import sort::digits::{DIGITS, Place, bits_of, digit_at};
import sort::estimate::{MAY_CURVE, along, curved_bucket, estimate};
import monoid::count;
import collectives::workgroup(monoid = count)::workgroup_scan;
import workgroup_sort::rows::{ITEMS, ROWS, TILE, position, stage};
import sort::items(BITS = KEY_BITS) as keys;

const OWNED = (DIGITS + THREADS - 1u) / THREADS; // Digits for each thread that has any.
const ORIGIN_MASK = 0xffffu;

// In turn: each key's digit, that digit above its new position, the tag that sorts to position(k).
var<private> tags: array<u32, ITEMS>;

// In turn: the cells of a curved estimate, and for each digit what takes a position in the sorted
// tile to one in the line.
var<workgroup> digit_offsets: array<atomic<u32>, DIGITS>;

var<private> digit_counts: array<u32, OWNED>;
var<private> digit_starts: array<u32, OWNED>;

fn owned_digit(k: u32) -> u32 { return thread * OWNED + k; }
fn owns_digits() -> bool { return THREADS <= DIGITS || thread < DIGITS; }
fn row_counter(digit: u32) -> u32 { return thread / ROW * DIGITS + digit; }

fn clear_counters() {
    @unroll for (var k = 0u; k < DIGITS / ROW; k++) {
        atomicStore(&stage[k * THREADS + thread], 0u);
    }
}

fn find_digits(place: Place) {
    if MAY_CURVE && place.is_curved {
        let curve = estimate();
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let fraction = along(bits_of(keys::items[k]), curve);
            let bucket = curved_bucket(fraction, atomicLoad(&digit_offsets[fraction >> 24u]));
            tags[k] = (bucket >> place.shift) % DIGITS;
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            tags[k] = digit_at(keys::items[k], place);
        }
    }
}

// Fills digit_counts. The counters must be clear, and `size` is the number of keys.
fn count_digits(place: Place, size: u32) {
    find_digits(place);
    if size < TILE {
        let last_key = integer_key(minus(place.base, vec2u(1u, 0u)));
        @unroll for (var k = 0u; k < ITEMS; k++) {
            tags[k] = select(DIGITS - 1u, tags[k], position(k) < size);
            keys::items[k] = select(last_key, keys::items[k], position(k) < size);
        }
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        atomicAdd(&stage[row_counter(tags[k])], 1u);
    }
    workgroupBarrier();
    @unroll for (var k = 0u; k < OWNED; k++) {
        digit_counts[k] = 0u;
        if owns_digits() {
            @unroll for (var row = 0u; row < ROWS; row++) {
                digit_counts[k] += atomicLoad(&stage[row * DIGITS + owned_digit(k)]);
            }
        }
    }
}

// The filling stays where it is. If it took a position, a key that is its own tag could tie with
// it, and no check would see the two change places. Adding a number that varies also keeps NVIDIA's
// compiler from testing each time whether the lanes could share one atomic.
fn take_position(k: u32, size: u32) {
    let is_key = position(k) < size;
    // Tests play a device whose lanes arrive in another order, by letting them take turns.
    @unroll for (var turn = 0u; turn < SCRAMBLE + 1u; turn++) {
        if thread % (SCRAMBLE + 1u) == SCRAMBLE - turn {
            let taken = atomicAdd(&stage[row_counter(tags[k])], u32(is_key));
            tags[k] = (tags[k] << 16u) | select(position(k), taken, is_key);
        }
    }
}

// Lanes with one digit queue for its counter, so a row that has only one digit does without.
fn take_positions(has_one_digit: bool, size: u32) {
    if has_one_digit {
        let start = atomicLoad(&stage[row_counter(tags[0])]);
        @unroll for (var k = 0u; k < ITEMS; k++) {
            tags[k] = (tags[k] << 16u) | (start + k * ROW + thread % ROW);
        }
    } else if ROW_IS_SUBGROUP {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            take_position(k, size);
        }
    }
    // A row may be several of the hardware's own groups. Keeping them in step keeps repairs short.
    if !ROW_IS_SUBGROUP {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            if !has_one_digit {
                take_position(k, size);
            }
            workgroupBarrier();
        }
    }
}

// Fills digit_starts, and turns each counter into the position of its first key.
fn find_starts() {
    var sum = 0u;
    @unroll for (var k = 0u; k < OWNED; k++) {
        sum += digit_counts[k];
    }
    var start = workgroup_scan(sum).before;
    if owns_digits() {
        @unroll for (var k = 0u; k < OWNED; k++) {
            digit_starts[k] = start;
            @unroll for (var rows = 0u; rows < (ROWS + 3u) / 4u; rows++) {
                // Four at a time overlap their loads without holding many registers.
                let first = 4u * rows * DIGITS + owned_digit(k);
                var counts: vec4u;
                @unroll for (var row = 0u; row < min(ROWS, 4u); row++) {
                    counts[row] = atomicLoad(&stage[first + row * DIGITS]);
                }
                @unroll for (var row = 0u; row < min(ROWS, 4u); row++) {
                    atomicStore(&stage[first + row * DIGITS], start);
                    start += counts[row];
                }
            }
        }
    }
    workgroupBarrier();
}

// With KEYS_ARE_TAGS, equal keys cannot be told apart and earlier passes have sorted the lower
// bits. A key's bits up to this place then do the work of a tag, as far as they are `sorted_bits`.
var<private> sorted_bits: u32;

fn tag_order(tag: u32, place: Place) -> u32 {
    let bits = (bits_of(vec2u(tag)).x - place.base.x) << (24u - place.shift);
    return select(tag, bits & sorted_bits, KEYS_ARE_TAGS);
}

// Reads the tags in their new order, and says whether any is out of place.
fn read_tags(place: Place) -> bool {
    var disordered = false;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        tags[k] = atomicLoad(&stage[position(k)]);
        let previous = atomicLoad(&stage[position(k) - u32(k != 0u || thread != 0u)]);
        disordered |= tag_order(previous, place) > tag_order(tags[k], place);
    }
    return disordered;
}

// One round of an odd-even transposition sort. A tag is off only by the lanes that overtook it.
fn repair_tags(place: Place) {
    @rolled for (var parity = 0u; parity < 2u; parity++) {
        @rolled for (var left = 2u * thread + parity; left + 1u < TILE; left += 2u * THREADS) {
            let first = atomicLoad(&stage[left]);
            let second = atomicLoad(&stage[left + 1u]);
            if tag_order(first, place) > tag_order(second, place) {
                atomicStore(&stage[left], second);
                atomicStore(&stage[left + 1u], first);
            }
        }
        workgroupBarrier();
    }
}

// Follows count_digits, and leaves the stage free. Keys that are tags need no proof of their order
// unless an earlier pass has made one.
fn sort_tags(place: Place, size: u32, is_first_pass: bool) {
    let has_one_digit = atomicLoad(&stage[row_counter(tags[0])]) == ROW * ITEMS;
    find_starts();
    take_positions(has_one_digit, size);
    workgroupBarrier();
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let tag = select((tags[k] & ~ORIGIN_MASK) | position(k), keys::items[k].x, KEYS_ARE_TAGS);
        atomicStore(&stage[tags[k] & ORIGIN_MASK], tag);
    }
    workgroupBarrier();
    if KEYS_ARE_TAGS && is_first_pass {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            tags[k] = atomicLoad(&stage[position(k)]);
        }
        return;
    }
    loop {
        if least_of(select(NONE, 0u, read_tags(place))) == NONE {
            break;
        }
        repair_tags(place);
    }
}
