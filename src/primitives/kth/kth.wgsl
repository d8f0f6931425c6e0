// One round of a radix select over the whole array: see selection::range. Each workgroup first
// works out, from the last round's counts, the range that is left. It then counts its share of
// that. The round after the last that counts finds a single entry left, and writes it.
import plan::{BIN_BITS, KEY_BITS, LOADS, MAX_GROUPS, index_out, input, output, state};
import kernel::basics::{NONE, THREADS, divide_up, element_count, thread};
import monoid::count;
import collectives::workgroup(monoid = count)::workgroup_scan;
import selection::entries::{PLACE, bits_of, entry_of, is_skipped, keys};
import selection::range::{Range, bin_of, bin_range, bin_shift, holds, whole_range};
import elements::groups(view = input, BITS = KEY_BITS) as groups;
import elements::array(view = output, BITS = KEY_BITS) as results;

const BINS = 1u << BIN_BITS;
const OWN_BINS = BINS / THREADS;

// `state` has this for each round: the counts, then the range and the rank that it started with.
const FIRST = BINS;
const LAST = BINS + 3u;
const RANK = BINS + 6u;
const ROUND_WORDS = BINS + 8u;

// The rank is among the range's entries, and NONE if there is no such entry.
struct Search { range: Range, rank: u32 }

var<workgroup> bins: array<atomic<u32>, BINS>;
var<workgroup> decision: vec2u; // A bin, and the rank within it.

fn recall(round: u32) -> Search {
    var search: Search;
    @unroll for (var word = 0u; word < PLACE + 1u; word++) {
        search.range.first[word] = atomicLoad(&state[round * ROUND_WORDS + FIRST + word]);
        search.range.last[word] = atomicLoad(&state[round * ROUND_WORDS + LAST + word]);
    }
    search.rank = atomicLoad(&state[round * ROUND_WORDS + RANK]);
    return search;
}

fn record(round: u32, search: Search) {
    @unroll for (var word = 0u; word < PLACE + 1u; word++) {
        atomicStore(&state[round * ROUND_WORDS + FIRST + word], search.range.first[word]);
        atomicStore(&state[round * ROUND_WORDS + LAST + word], search.range.last[word]);
    }
    atomicStore(&state[round * ROUND_WORDS + RANK], search.rank);
}

// The product is split so that it does not overflow.
fn wanted_rank(total: u32) -> u32 {
    if args.parts == 0u || total == 0u {
        return args.k;
    }
    let last = total - 1u;
    return last / args.parts * args.k + last % args.parts * args.k / args.parts;
}

fn search_after(round: u32) -> Search {
    var counts: array<u32, OWN_BINS>;
    var sum = 0u;
    @unroll for (var k = 0u; k < OWN_BINS; k++) {
        counts[k] = atomicLoad(&state[round * ROUND_WORDS + thread * OWN_BINS + k]);
        sum += counts[k];
    }
    let search = recall(round);
    if thread == 0u {
        decision = vec2u(0u, NONE);
    }
    let scanned = workgroup_scan(sum);
    let rank = select(search.rank, wanted_rank(scanned.total), round == 0u);
    var before = scanned.before;
    @unroll for (var k = 0u; k < OWN_BINS; k++) {
        if rank >= before && rank - before < counts[k] {
            decision = vec2u(thread * OWN_BINS + k, rank - before);
        }
        before += counts[k];
    }
    workgroupBarrier();
    let shift = bin_shift(search.range, BIN_BITS);
    return Search(bin_range(search.range, shift, decision.x), decision.y);
}

fn count_key(range: Range, key: keys::Element, index: u32) {
    let entry = entry_of(bits_of(key), index);
    // After the first round, nearly every key fails this quick test.
    if entry[0] - range.first[0] <= range.last[0] - range.first[0] {
        if holds(range, entry) & !is_skipped(key) {
            atomicAdd(&bins[bin_of(range, bin_shift(range, BIN_BITS), entry)], 1u);
        }
    }
}

// Once the key is settled, the range's places say which part of the array is still worth reading.
fn count_share(range: Range, group: u32, group_count: u32) {
    let end = min(range.last[PLACE] + 1u, element_count());
    let whole = min(groups::whole_groups(element_count()), divide_up(end, groups::GROUP));
    let start = range.first[PLACE] / groups::GROUP + group * THREADS * LOADS + thread;
    @rolled for (var first = start; first < whole; first += group_count * THREADS * LOADS) {
        var loaded: array<vec4u, LOADS>;
        @unroll for (var k = 0u; k < LOADS; k++) {
            loaded[k] = groups::load(min(first + k * THREADS, whole - 1u));
        }
        @unroll for (var k = 0u; k < LOADS; k++) {
            let at = first + k * THREADS;
            let place = select(NONE - groups::GROUP, at * groups::GROUP, at < whole);
            @unroll for (var nth = 0u; nth < groups::GROUP; nth++) {
                count_key(range, groups::item(loaded[k], nth), place + nth);
            }
        }
    }
    let rest = whole * groups::GROUP + group * THREADS + thread;
    @rolled for (var index = rest; index < end; index += group_count * THREADS) {
        count_key(range, keys::load(index), index);
    }
}

fn write_result(search: Search) {
    let index = select(search.range.first[PLACE], NONE, search.rank == NONE);
    var key: keys::Element;
    @unroll for (var word = 0u; word < keys::WORDS; word++) {
        key[word] = NONE;
    }
    if index != NONE {
        key = keys::load(index);
    }
    if output::is_bound() {
        results::store(0u, key);
    }
    if index_out::is_bound() {
        index_out::store(0u, index);
    }
}

fn work(group: u32) {
    let group_count =
        clamp(divide_up(element_count(), THREADS * LOADS * groups::GROUP), 1u, MAX_GROUPS);
    if group >= group_count {
        return;
    }
    @unroll for (var k = 0u; k < OWN_BINS; k++) {
        atomicStore(&bins[k * THREADS + thread], 0u);
    }
    var search = Search(whole_range(max(element_count(), 1u) - 1u), 0u);
    if args.round > 0u {
        search = search_after(args.round - 1u);
    }
    if args.round == args.rounds {
        if group == 0u && thread == 0u {
            write_result(search);
        }
        return;
    }
    if group == 0u && thread == 0u {
        record(args.round, search);
    }

    workgroupBarrier();
    count_share(search.range, group, group_count);
    workgroupBarrier();
    @rolled for (var bin = thread; bin < BINS; bin += THREADS) {
        let sum = atomicLoad(&bins[bin]);
        if sum != 0u {
            atomicAdd(&state[args.round * ROUND_WORDS + bin], sum);
        }
    }
}
