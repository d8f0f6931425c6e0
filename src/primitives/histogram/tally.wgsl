// Counts ITEMS consecutive elements of a workgroup's share.
param ITEMS;

import plan::{COUNTERS, COUNTS_BYTES, HAS_ROWS, HAS_WEIGHTS};
import histogram::bins(ITEMS)::{Elements, find_bins};
import histogram::counters::{add_to_cache, add_to_half, add_to_window};
import histogram::share::{Share, is_cached, row_width};

alias Weights = array<array<u32, 1>, ITEMS>; // Unused unless HAS_WEIGHTS.

// Counted from the band's first.
fn find_slots(share: Share, given: Elements, first: u32) -> array<u32, ITEMS> {
    var slots: array<u32, ITEMS>;
    @if(COUNTS_BYTES) {
        var elements = given;
        @unroll for (var item = 0u; item < ITEMS; item++) {
            slots[item] = elements[item][0];
        }
    }
    @else slots = find_bins(given, first);

    @if(HAS_ROWS) if args.band_rows > 1u {
        var row = (first - share.start) / args.length;
        var row_end = share.start + (row + 1u) * args.length;
        @unroll for (var item = 0u; item < ITEMS; item++) {
            let is_next = first + item == row_end;
            row += u32(is_next);
            row_end += select(0u, args.length, is_next);
            slots[item] += row * row_width();
        }
    }
    return slots;
}

// Threads that add to one half take turns, so the first item is added for all that equal it.
fn count_in_halves(share: Share, given: array<u32, ITEMS>) {
    var slots = given;
    let first = share.first_row * row_width() + share.first_slot;
    var repeats = 1u;
    @unroll for (var item = 1u; item < ITEMS; item++) {
        let slot = slots[item] - share.first_slot;
        let is_repeat = slots[item] == slots[0];
        repeats += u32(is_repeat);
        if (slot < args.window) & !is_repeat {
            add_to_half(slot, 1u, first, share.slots);
        }
    }
    if slots[0] - share.first_slot < args.window {
        add_to_half(slots[0] - share.first_slot, repeats, first, share.slots);
    }
}

fn tally(share: Share, elements: Elements, given: Weights, first: u32) {
    var slots = find_slots(share, elements, first);
    var weights = given;
    if is_cached() {
        @unroll for (var item = 0u; item < ITEMS; item++) {
            add_to_cache(share.first_row * row_width() + slots[item],
                         select(1u, weights[item][0], HAS_WEIGHTS));
        }
    } else if COUNTS_BYTES || row_width() <= COUNTERS {
        @unroll for (var item = 0u; item < ITEMS; item++) {
            add_to_window(slots[item], select(1u, weights[item][0], HAS_WEIGHTS));
        }
    } else {
        @if(HAS_WEIGHTS) @unroll for (var item = 0u; item < ITEMS; item++) {
            let slot = slots[item] - share.first_slot;
            if slot < args.window {
                add_to_window(slot, weights[item][0]);
            }
        }
        @else count_in_halves(share, slots);
    }
}
