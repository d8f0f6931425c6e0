// Finds, for each digit, how many keys of earlier tiles have it (Adinets and Merrill, 2022).
//
// A tile publishes a word for each digit: first its own count, and later the count through it.
// The two top bits say which. Every word ends a pass as THROUGH, and the codes turn by two with
// each pass, so that the next one finds them all EMPTY without clearing.
//
// No wait is unbounded: the workgroup counts a late tile's digits itself.
import plan::{POLLS, WINDOW, WITHHOLD, state};
import kernel::basics::{THREADS, thread};
import collectives::agree::least_of;
import sort::arrays::key_source;
import sort::digits::{DIGITS, Place};
import sort::estimate::any_digit;
import sort::lines::{Line, index_in};
import workgroup_sort::rows::{TILE};
import sort::rank::{OWNED, digit_counts, digit_offsets, digit_starts, owned_digit, owns_digits};
import sort::state::{COUNT_MASK, digit_total, tile_digit};

const EMPTY = 0u;
const OWN = 1u;
const THROUGH = 2u;

var<private> turn: u32; // ODD_TURN or 0.

fn publish(tile: u32, k: u32, code: u32, count: u32) {
    atomicStore(&state[tile_digit(tile, owned_digit(k))], ((code << 30u) | count) + turn);
}

fn publish_counts(tile: u32) {
    if owns_digits() {
        @unroll for (var k = 0u; k < OWNED; k++) {
            publish(tile, k, OWN, digit_counts[k]);
        }
    }
}

struct Walk {
    tiles_left: u32, // The line's tiles before this one are not counted yet.
    count: u32,
}

// Goes on until it is done or has waited POLLS times in a row. It reads WINDOW tiles at once.
fn walk_back(line: Line, digit: u32, start: Walk) -> Walk {
    var walk = start;
    var polls = 0u;
    while walk.tiles_left > 0u && polls < POLLS {
        var words: array<u32, WINDOW>;
        @unroll for (var j = 0u; j < WINDOW; j++) {
            let tile = line.first_tile + max(walk.tiles_left, j + 1u) - j - 1u;
            words[j] = atomicLoad(&state[tile_digit(tile, digit)]) - turn;
            if WITHHOLD != 0u && tile % max(WITHHOLD, 1u) == 0u {
                words[j] = EMPTY;
            }
        }
        polls++;
        var moving = true;
        @unroll for (var j = 0u; j < WINDOW; j++) {
            moving &= (words[j] >> 30u != EMPTY) & (walk.tiles_left > 0u);
            if moving {
                walk.count += words[j] & COUNT_MASK;
                walk.tiles_left = select(walk.tiles_left - 1u, 0u, words[j] >> 30u == THROUGH);
                polls = 0u;
            }
        }
    }
    return walk;
}

// Leaves the counts in digit_offsets.
fn count_late_tile(line: Line, tile: u32, place: Place) {
    @rolled for (var digit = thread; digit < DIGITS; digit += THREADS) {
        atomicStore(&digit_offsets[digit], 0u);
    }
    workgroupBarrier();
    @rolled for (var index = tile * TILE + thread; index < (tile + 1u) * TILE; index += THREADS) {
        atomicAdd(&digit_offsets[any_digit(key_source::get(index_in(line, index)), place)], 1u);
    }
    workgroupBarrier();
}

// Fills digit_offsets, for after the next barrier.
fn look_back(line: Line, tile: u32, place_index: u32, place: Place) {
    var walks: array<Walk, OWNED>;
    var lower: array<u32, OWNED>;
    @unroll for (var k = 0u; k < OWNED; k++) {
        walks[k] = Walk(select(0u, tile - line.first_tile, owns_digits()), 0u);
        let total = digit_total(line.number, place_index, owned_digit(k) % DIGITS);
        lower[k] = atomicLoad(&state[total]);
    }
    loop {
        var nearest = 0u;
        @unroll for (var k = 0u; k < OWNED; k++) {
            if owns_digits() {
                walks[k] = walk_back(line, owned_digit(k), walks[k]);
                if walks[k].tiles_left == 0u {
                    publish(tile, k, THROUGH, walks[k].count + digit_counts[k]);
                }
            }
            nearest = max(nearest, walks[k].tiles_left);
        }
        let late_end = ~least_of(~nearest);
        if late_end == 0u {
            break;
        }
        count_late_tile(line, late_end - 1u, place);
        @unroll for (var k = 0u; k < OWNED; k++) {
            if walks[k].tiles_left == late_end {
                let count = atomicLoad(&digit_offsets[owned_digit(k)]);
                walks[k] = Walk(late_end - 1u, walks[k].count + count);
            }
        }
    }
    if owns_digits() {
        @unroll for (var k = 0u; k < OWNED; k++) {
            let offset = lower[k] + walks[k].count - digit_starts[k];
            atomicStore(&digit_offsets[owned_digit(k)], offset);
        }
    }
}
