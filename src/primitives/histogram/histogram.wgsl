// Each workgroup counts its share of the elements in its own memory, and adds the totals to the
// results. Integer sums do not depend on their order, so the results repeat.
//
// The results must start as zeros, unless the job accumulates. A first dispatch sees to that, or
// else each slot has a single workgroup, which stores its total.
import plan::{
    BY_EDGES, CLEAR_SLOTS, COUNTERS, COUNTS_BYTES, HAS_WEIGHTS, IN_BITS, IS_EVEN, ITEMS, LOADS,
    SWEEP_TILES, input,
};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import elements::array(view = input, BITS = IN_BITS) as single;
import histogram::packs(view = input, BITS = IN_BITS, ITEMS) as packs;
@if(HAS_WEIGHTS) import histogram::packs(view = plan::weights, BITS = 32u, ITEMS) as weights;
import histogram::bins(ITEMS = 1u)::{Elements as Single, find_bins};
import histogram::counters::{clear_counters, half_total, seed_cache, sweep_cache, window_total};
@if(BY_EDGES) import histogram::edges;
import histogram::results::{add_to_result, row_slots, store_result};
import histogram::share::{CLEAR, STORE, Share, find_share, is_cached, is_wide, row_width};
@if(BY_EDGES && !IS_EVEN) import histogram::tree::plant_tree;
import histogram::tally(ITEMS)::tally as tally_pack;
import histogram::tally(ITEMS = 1u)::tally as tally_single;

const TILE_PACKS = THREADS * LOADS;

fn clear_results(first: u32, end: u32) {
    @rolled for (var slot = first + thread; slot < end; slot += THREADS) {
        store_result(slot, 0u);
    }
}

fn count_tile(share: Share, first: u32, end: u32) {
    var loaded: array<packs::Pack, LOADS>;
    @if(HAS_WEIGHTS) var loaded_weights: array<weights::Pack, LOADS>;
    @unroll for (var k = 0u; k < LOADS; k++) {
        let pack = min(first + k * THREADS + thread, end - 1u);
        loaded[k] = packs::load(pack);
        @if(HAS_WEIGHTS) loaded_weights[k] = weights::load(pack);
    }
    @unroll for (var k = 0u; k < LOADS; k++) {
        let pack = first + k * THREADS + thread;
        if pack < end {
            @if(HAS_WEIGHTS) let amounts = weights::unpack(loaded_weights[k]);
            @else let amounts = array<array<u32, 1>, ITEMS>();
            tally_pack(share, packs::unpack(loaded[k]), amounts, pack * ITEMS);
        }
    }
}

// The few elements of the band that lie before `head_end` or from `tail` on.
fn count_ends(share: Share, head_end: u32, tail: u32) {
    let head = head_end - share.start;
    @rolled for (var k = thread; k < head + share.end - tail; k += THREADS) {
        let index = select(tail + k - head, share.start + k, k < head);
        var amount = array<array<u32, 1>, 1>();
        @if(HAS_WEIGHTS) amount[0][0] = plan::weights::load(index);
        tally_single(share, Single(single::load(index)), amount, index);
    }
}

fn count_share(share: Share) {
    var whole = min(share.end / ITEMS, packs::whole_packs(element_count()));
    @if(HAS_WEIGHTS) whole = min(whole, weights::whole_packs(element_count()));
    let band_first = divide_up(share.start, ITEMS);
    let band_end = max(whole, band_first);
    if share.piece == 0u {
        count_ends(share, min(band_first * ITEMS, share.end), min(band_end * ITEMS, share.end));
    }

    // Pieces meet at the ends of cache lines.
    let piece_packs = divide_up(band_end - band_first, 8u * share.pieces) * 8u;
    // Long ones that only memory holds up take tiles in turn: it is quickest read near one place.
    let take_turns = !plan::HAS_ROWS && row_width() <= COUNTERS && piece_packs >= 16u * TILE_PACKS;
    let first = band_first + share.piece * select(piece_packs, TILE_PACKS, take_turns);
    let end = select(min(first + piece_packs, band_end), band_end, take_turns);
    let stride = select(1u, share.pieces, take_turns) * TILE_PACKS;
    @rolled for (var tile = 0u; first + tile * stride < end; tile++) {
        count_tile(share, first + tile * stride, end);
        if is_cached() && tile % SWEEP_TILES == SWEEP_TILES - 1u {
            sweep_cache();
        }
    }
}

fn flush_window(share: Share) {
    let first = share.first_row * row_slots() + share.first_slot;
    // Bytes of several values may share a bin, so they are always added.
    if COUNTS_BYTES && args.task == STORE {
        clear_results(first, first + share.rows * row_slots());
        storageBarrier();
    }
    workgroupBarrier();
    @rolled for (var slot = thread; slot < share.slots; slot += THREADS) {
        var total = 0u;
        if is_wide() {
            total = half_total(slot);
        } else {
            total = window_total(slot);
        }
        @if(COUNTS_BYTES) if total != 0u {
            let bin = find_bins(Single(array(slot % 256u)), 0u)[0];
            add_to_result(first + slot / 256u * row_slots() + bin, total);
        }
        @else if args.task == STORE {
            store_result(first + slot, total);
        } else if total != 0u {
            add_to_result(first + slot, total);
        }
    }
}

fn work(group: u32) {
    if args.task == CLEAR {
        @if(plan::HAS_ROWS) let slots = args.rows * row_slots();
        @else let slots = row_slots();
        clear_results(group * CLEAR_SLOTS, min((group + 1u) * CLEAR_SLOTS, slots));
        return;
    }
    let share = find_share(group);
    if share.rows == 0u || share.piece >= share.pieces {
        return;
    }
    @if(BY_EDGES) edges::prepare();
    @if(BY_EDGES && !IS_EVEN) plant_tree();
    seed_cache(group);
    let used = select(share.slots << args.copy_bits, (share.slots + 1u) / 2u, is_wide());
    clear_counters(select(used, COUNTERS, is_cached()));
    count_share(share);
    if is_cached() {
        sweep_cache();
    } else {
        flush_window(share);
    }
}
