// Between the histogram and the passes: turns digit counts into offsets, and gives each pass its
// orders. A place where all keys have one digit needs no pass. But the passes' buffers are fixed
// and alternate, so they can only be left out in pairs, and one that is left over copies.
//
// If the counts bear the estimate out, the passes sort by bucket instead. The counts of one place
// are the buckets' sizes. Those of two can hide a bucket that is too large, so the passes by every
// place then stand ready.
import plan::{BUCKET_KEYS, BY_LINES, ESTIMATES, state};
import kernel::basics::{THREADS, element_count, lowest_bit, thread};
import monoid::count;
import collectives::workgroup(monoid = count)::workgroup_scan;
import sort::digits::{COUNTED_PLACES, DIGITS, HIGH_PLACE, LOW_PLACE};
import sort::estimate::{NO_ESTIMATE, NO_ORDER, SPARSE, estimate, fetch_estimate};
import sort::recount;
import sort::state::{
    BEGINS, COPIES, ENDS, IF_FOOLED, ODD_TURN, OUT_OF_LINE, OUT_OF_ORDER, REFUTED, SORTS,
    digit_total, pass_orders,
};
@if(ESTIMATES) import sort::starts::{set_places_done, set_start};

// All places are scanned as one row of counts, and each thread has so many of them.
const COUNTS = COUNTED_PLACES * DIGITS;
const OWNED = (COUNTS + THREADS - 1u) / THREADS;

// A bit for each place where all keys agree, and one for counts that refute the estimate.
var<workgroup> findings: atomic<u32>;
const CROWDED = 1u << 31u;

var<workgroup> before_place: array<u32, COUNTED_PLACES>;

// A count of the high digit is that of 256 buckets, which chance fills unevenly. The low digit's
// counts change slowly, so one that stands out from its neighbours holds a large bucket.
fn is_crowded(index: u32, count: u32, beside: u32) -> bool {
    if index / DIGITS == HIGH_PLACE {
        let roomy = BUCKET_KEYS - u32(4.0 * sqrt(f32(BUCKET_KEYS)));
        return count > select(DIGITS * roomy, BUCKET_KEYS, args.bucket_places == 1u);
    }
    let stands_out = count > beside + BUCKET_KEYS + u32(6.0 * sqrt(f32(count)));
    return index / DIGITS == LOW_PLACE && args.bucket_places == 2u && stands_out;
}

// With a neighbour on either side.
var<private> counts: array<u32, OWNED + 2u>;

fn load_count(line: u32, k: u32) -> u32 {
    let index = thread * OWNED + k - 1u;
    let total = atomicLoad(&state[digit_total(line, 0u, min(index, COUNTS - 1u))]);
    counts[k] = select(0u, total, index < COUNTS);
    return select(counts[k], 0u, k == 0u || k > OWNED);
}

// `lower` is the sum of the counts before this one. Gives what it finds.
fn store_offset(line: u32, k: u32, lower: u32) -> u32 {
    let index = thread * OWNED + k;
    if index >= COUNTS {
        return 0u;
    }
    let offset = lower - before_place[index / DIGITS];
    atomicStore(&state[digit_total(line, 0u, index)], offset);
    var found = u32(counts[k + 1u] == element_count()) << (index / DIGITS);
    @if(ESTIMATES) {
        let beside = max(counts[k], counts[k + 2u]);
        found |= select(0u, CROWDED, is_crowded(index, counts[k + 1u], beside));
        if index / DIGITS == HIGH_PLACE && args.bucket_places == 1u {
            set_start(index % DIGITS, offset);
        }
    }
    return found;
}

// A small workgroup has many counts for each thread, and would take long to compile them unrolled.
const BURST = select(1u, OWNED, OWNED <= 5u);
const LOADS = select(1u, OWNED + 2u, OWNED <= 5u);

fn find_offsets(line: u32) {
    var sum = 0u;
    @rolled for (var first = 0u; first < OWNED + 2u; first += LOADS) {
        @unroll for (var k = 0u; k < LOADS; k++) {
            sum += load_count(line, select(first, k, LOADS > 1u));
        }
    }
    storageBarrier();
    let before = workgroup_scan(sum).before;
    var lower = before;
    @rolled for (var first = 0u; first < OWNED; first += BURST) {
        @unroll for (var k = 0u; k < BURST; k++) {
            let nth = select(first, k, BURST > 1u);
            let index = thread * OWNED + nth;
            if index % DIGITS == 0u && index < COUNTS {
                before_place[index / DIGITS] = lower;
            }
            lower += counts[nth + 1u];
        }
    }
    workgroupBarrier();
    lower = before;
    var found = 0u;
    @rolled for (var first = 0u; first < OWNED; first += BURST) {
        @unroll for (var k = 0u; k < BURST; k++) {
            let nth = select(first, k, BURST > 1u);
            found |= store_offset(line, nth, lower);
            lower += counts[nth + 1u];
        }
    }
    if !BY_LINES && found != 0u {
        atomicOr(&findings, found);
    }
}

// Orders passes from `first` on to sort by a set of places.
fn order_passes(first: u32, passes: u32, places: u32, flags: u32, last_flags: u32) {
    var remaining = places;
    @rolled for (var index = 0u; index < passes; index++) {
        let task = select(COPIES, SORTS | lowest_bit(remaining), remaining != 0u);
        let turn = index % 2u * ODD_TURN;
        let ends = select(0u, BEGINS, index == 0u) | select(0u, last_flags, index + 1u == passes);
        atomicStore(&state[pass_orders(first + index)], task | turn | flags | ends);
        remaining &= remaining - 1u;
    }
}

// `refuted` has the words OUT_OF_LINE and OUT_OF_ORDER. Gives the places that sort by bucket.
fn give_orders(refuted: vec2u) -> u32 {
    let found = atomicLoad(&findings);
    let mixed = ~found & ((1u << args.places) - 1u);
    let sorting = countOneBits(mixed);
    var passes = sorting + (args.passes - sorting) % 2u;
    passes = select(passes, args.least_passes, passes == 0u);
    if recount::is_recount() {
        order_passes(select(0u, 2u, args.counting == recount::IF_FOOLED), passes, mixed, 0u, ENDS);
        return 0u;
    }
    let made = estimate();
    if made.order != NO_ORDER && refuted.y == 0u {
        return 0u;
    }
    if made.kind == SPARSE && refuted.x == 0u && passes > 2u {
        order_passes(0u, 2u, 3u << LOW_PLACE, 0u, ENDS);
        return 0u;
    }
    let places = args.bucket_places;
    let known_passes = select(passes, 0u, recount::omits_key_places());
    let would_gain = made.kind != NO_ESTIMATE && made.kind != SPARSE && passes > places + 1u;
    if !would_gain || refuted.x != 0u || (found & CROWDED) != 0u {
        order_passes(0u, known_passes, mixed, 0u, ENDS);
        atomicStore(&state[REFUTED], u32(recount::omits_key_places()));
        return 0u;
    }
    order_passes(0u, places, select(3u, 2u, places == 1u) << LOW_PLACE, 0u, 0u);
    order_passes(2u, select(known_passes, 0u, places == 1u), mixed, IF_FOOLED, ENDS);
    return places;
}

// Lines have a workgroup each.
fn order_line(line: u32) {
    if thread == 0u {
        atomicStore(&findings, 0u);
    }
    fetch_estimate();
    let refuted = vec2u(atomicLoad(&state[OUT_OF_LINE]), atomicLoad(&state[OUT_OF_ORDER]));
    find_offsets(line);
    workgroupBarrier();
    if thread == 0u && line == 0u {
        let places = give_orders(refuted);
        @if(ESTIMATES) set_places_done(places);
    }
}
