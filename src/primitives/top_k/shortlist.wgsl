// Draws up a crew's shortlist: all the entries of a source up to some limit, in no order. There are
// at least as many as are wanted, and at most `args.room`.
//
// A round is three sweeps of the source. The first shrinks the range to the keys that occur, the
// second counts them in bins, and the third gathers what lies up to the end of the deciding bin. If
// that is too much, the next round divides that bin. A single batch is loaded only once.
import plan::{BIN_BITS, ITEMS, ROOM};
import kernel::basics::{NONE, THREADS, thread};
import collectives::agree::{least_of, prepare_to_agree};
import selection::entries::{Entry, precedes};
import selection::range::{
    Range, bin_of, bin_range, bin_shift, holds, open_word, part_of, whole_range,
};
import top_k::crew::{MOST_CREWS, crew, crew_bits, crew_size, member, share_of, sum_before};
import top_k::levels::place_count;
import top_k::lines::Line;
import top_k::source::{Source, batch, busy_members, load_batch, own_first};

const OWN_BINS = 1u << BIN_BITS; // For each thread.

const MEASURE = 0u;
const COUNT = 1u;
const GATHER = 2u;

struct Tally { least: atomic<u32>, greatest: atomic<u32>, gathered: atomic<u32> }
struct Listed { size: u32, limit: Entry }

var<workgroup> shortlist: array<Entry, ROOM>;
var<workgroup> bins: array<atomic<u32>, THREADS * OWN_BINS>;
var<workgroup> tallies: array<Tally, MOST_CREWS>;
var<workgroup> decisions: array<vec2u, MOST_CREWS>; // A bin, and how many are wanted from it.

fn clear_tally() {
    if member() == 0u {
        atomicStore(&tallies[crew()].least, NONE);
        atomicStore(&tallies[crew()].greatest, 0u);
        atomicStore(&tallies[crew()].gathered, 0u);
    }
}

// A barrier must come between this and the first call of draw_up.
fn prepare_shortlist() {
    prepare_to_agree();
    clear_tally();
}

fn clear_bins() {
    @unroll for (var k = 0u; k < OWN_BINS; k++) {
        atomicStore(&bins[k * THREADS + thread], 0u);
    }
}

// Widens `ends`, the least and greatest open word that this thread has seen in the range. If it
// `takes_pairs`, only the better of each two entries counts.
fn measure(range: Range, ends: vec2u, takes_pairs: bool) -> vec2u {
    var seen = ends;
    @unroll for (var k = 0u; k < ITEMS / 2u; k++) {
        let words = vec2u(open_word(range, batch[2u * k]), open_word(range, batch[2u * k + 1u]));
        let are_held = vec2(holds(range, batch[2u * k]), holds(range, batch[2u * k + 1u]));
        let lows = select(vec2u(NONE), words, are_held);
        let low = min(lows.x, lows.y);
        let highs = select(vec2u(), select(words, vec2u(low), takes_pairs), are_held);
        seen = vec2u(min(seen.x, low), max(seen.y, max(highs.x, highs.y)));
    }
    return seen;
}

fn count(range: Range, shift: u32) {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        if holds(range, batch[k]) {
            atomicAdd(&bins[share_of(THREADS * OWN_BINS) + bin_of(range, shift, batch[k])], 1u);
        }
    }
}

// False if there is no room.
fn gather(limit: Entry) -> bool {
    var passing = 0u;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        passing |= select(1u << k, 0u, precedes(limit, batch[k]));
    }
    if passing == 0u {
        return true;
    }
    var slot = atomicAdd(&tallies[crew()].gathered, countOneBits(passing));
    if slot + countOneBits(passing) > args.room {
        return false;
    }
    slot += share_of(ROOM);
    @unroll for (var k = 0u; k < ITEMS; k++) {
        if (passing & (1u << k)) != 0u {
            shortlist[slot] = batch[k];
            slot++;
        }
    }
    return true;
}

// Gives the bin that has the last of the wanted entries, and how many of its own are wanted.
fn decide(wanted: u32) -> vec2u {
    var counts: array<u32, OWN_BINS>;
    var sum = 0u;
    @unroll for (var k = 0u; k < OWN_BINS; k++) {
        counts[k] = atomicLoad(&bins[thread * OWN_BINS + k]);
        sum += counts[k];
    }
    var before = sum_before(sum);
    @unroll for (var k = 0u; k < OWN_BINS; k++) {
        if wanted - 1u - before < counts[k] {
            decisions[crew()] = vec2u(member() * OWN_BINS + k, wanted - before);
        }
        before += counts[k];
    }
    workgroupBarrier();
    return decisions[crew()];
}

fn all_of(line: Line, level: u32) -> Range {
    return whole_range(max(place_count(line, level), 1u) - 1u);
}

// At least `k` entries must be no worse than `limit`. If it `is_near`, few more are, so it
// is tried as it is. The whole workgroup must call this together, after a barrier.
fn draw_up(source: Source, k: u32, limit: Entry, is_near: bool) -> Listed {
    var listed = Listed(0u, limit);
    var range = all_of(source.line, source.level);
    range.last[0] = limit[0];
    var wanted = k;
    let first_sweep = select(MEASURE, GATHER, is_near);
    let batch_size = ITEMS << crew_bits();

    @rolled for (var sweep = first_sweep; ; sweep++) {
        let task = sweep % 3u;
        let shift = bin_shift(range, crew_bits() + BIN_BITS);
        // At first, the worst of the members' or the pairs' bests is a limit, if there are enough.
        let takes_members = sweep == 0u && wanted <= busy_members(source);
        let takes_pairs = sweep == 0u && wanted <= source.size / 2u;
        var ends = vec2u(NONE, 0u);
        @rolled for (var first = own_first(); first < source.size; first += batch_size) {
            if sweep == first_sweep || source.size > own_first() + batch_size {
                load_batch(source, first);
            }
            if task == MEASURE {
                ends = measure(range, ends, takes_pairs);
            } else if task == COUNT {
                count(range, shift);
            } else if !gather(listed.limit) {
                break;
            }
        }
        if task == MEASURE {
            if ends.x <= ends.y {
                atomicMin(&tallies[crew()].least, ends.x);
                atomicMax(&tallies[crew()].greatest, select(ends.y, ends.x, takes_members));
            }
            clear_bins();
        }
        workgroupBarrier();

        if task == MEASURE {
            let least = atomicLoad(&tallies[crew()].least);
            range = part_of(range, least, atomicLoad(&tallies[crew()].greatest));
        } else if task == COUNT {
            let decision = decide(wanted);
            range = bin_range(range, shift, decision.x);
            wanted = decision.y;
            listed.limit = range.last;
        } else {
            listed.size = atomicLoad(&tallies[crew()].gathered);
            let all_fit = least_of(select(NONE, 0u, member() == 0u && listed.size > args.room));
            clear_tally();
            workgroupBarrier();
            if all_fit == NONE {
                break;
            }
        }
    }
    return listed;
}
