// Ends the counting sort of few groups. A workgroup learns where each number's elements of its
// chunk go. It then sorts one tile after another and stores their indices, and waits for no other.
//
// Up to RECOUNTED elements, each workgroup counts them all for itself, and this is the only step.
import plan::{CHUNKS, MOST_GROUPS, OUT_OF_RANGE, RECOUNTED, offsets, output, status, table};
import kernel::basics::{THREADS, element_count, thread};
import bisect::bisect(Sought = Number, passes = is_up_to, WAYS = 4u)::first_failing;
import collectives::agree::prepare_to_agree;
import monoid::count;
import collectives::workgroup(monoid = count)::workgroup_scan;
import workgroup_sort::rows::{ITEMS, TILE, position, row_is_full, stage};
import workgroup_sort::tags::{origin, tags};
import workgroup_sort::numbers(largest = groups)::{number_of, set_number, sort_numbers};
import group::keys::{Requested, groups, number_at, request};
import group::chunks::{cell_of, chunk_count, chunk_end, chunk_length};
import group::tally::{clear_counts, counts, tally};

alias Number = u32;

const OWNED = MOST_GROUPS / THREADS + 1u; // Numbers for each thread.

// For each of this thread's numbers: its elements before this chunk, and in all.
var<private> earlier: array<u32, OWNED>;
var<private> totals: array<u32, OWNED>;

var<private> requested: array<Requested, ITEMS>;

fn owned_number(k: u32) -> u32 { return min(thread * OWNED + k, groups()); }
fn owns(k: u32) -> bool { return thread * OWNED + k <= groups(); }

fn recount(first: u32) {
    clear_counts();
    @rolled for (var half = 0u; half < 2u; half++) {
        tally(half * first, select(first, element_count(), half == 1u));
        @unroll for (var k = 0u; k < OWNED; k++) {
            earlier[k] = totals[k];
            totals[k] = atomicLoad(&counts[owned_number(k)]);
        }
        workgroupBarrier();
    }
}

fn read_table(chunk: u32) {
    @unroll for (var k = 0u; k < OWNED; k++) {
        earlier[k] = table::load(cell_of(owned_number(k), chunk));
        totals[k] = table::load(cell_of(owned_number(k), CHUNKS));
    }
}

// From here on, each count is the place in the output of the next element with that number.
fn find_places(chunk: u32) {
    var sum = 0u;
    @unroll for (var k = 0u; k < OWNED; k++) {
        sum += select(0u, totals[k], owns(k));
    }
    var start = workgroup_scan(sum).before;
    @unroll for (var k = 0u; k < OWNED; k++) {
        if owns(k) {
            atomicStore(&counts[owned_number(k)], start + earlier[k]);
            if chunk == 0u {
                offsets::store(owned_number(k), start);
            }
            start += totals[k];
        }
    }
    if chunk == 0u && thread == groups() / OWNED && status::is_bound() {
        if offsets::load(groups()) < element_count() {
            status::store(0u, status::load(0u) | OUT_OF_RANGE);
        }
    }
}

fn request_tile(first: u32, end: u32) {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        requested[k] = request(min(first + position(k), end - 1u));
    }
}

fn is_up_to(number: Number, place: u32) -> bool {
    return number_of(atomicLoad(&stage[place])) <= number;
}

// The tile is sorted. While its indices are stored, each count is less the start of its run.
fn store_tile(first: u32, size: u32) {
    var ends: array<u32, OWNED>;
    @unroll for (var k = 0u; k < OWNED; k++) {
        let number = k * THREADS + thread;
        ends[k] = size;
        if number < groups() {
            ends[k] = first_failing(number, 0u, size);
            atomicSub(&counts[number + 1u], ends[k]);
        }
    }
    workgroupBarrier();
    var places: array<u32, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        places[k] = atomicLoad(&counts[min(number_of(tags[k]), groups())]) + position(k);
    }
    if row_is_full(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            output::store(places[k], first + origin(k));
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            if position(k) < size {
                output::store(places[k], first + origin(k));
            }
        }
    }
    workgroupBarrier();
    @unroll for (var k = 0u; k < OWNED; k++) {
        if k * THREADS + thread <= groups() {
            atomicAdd(&counts[k * THREADS + thread], ends[k]);
        }
    }
}

fn work(chunk: u32) {
    if chunk >= chunk_count() {
        return;
    }
    prepare_to_agree();
    let start = chunk * chunk_length();
    let end = chunk_end(start);
    if start < end {
        request_tile(start, end);
    }
    if element_count() <= RECOUNTED {
        recount(start);
    } else {
        read_table(chunk);
    }
    find_places(chunk);

    @rolled for (var first = start; first < end; first += TILE) {
        let size = min(end - first, TILE);
        @unroll for (var k = 0u; k < ITEMS; k++) {
            set_number(k, number_at(requested[k], first + position(k)), size);
        }
        if first + size < end {
            request_tile(first + size, end);
        }
        sort_numbers(size);
        store_tile(first, size);
    }
}
