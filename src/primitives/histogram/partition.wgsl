// Sorts each tile by window, for histogram::stretches. The order within a window does not matter,
// so an atomic add gives each element its place.
//
// Each thread looks after one cursor. A window has 2^`args.copy_bits` of them, so that the threads
// do not all queue for one when most elements lie in one window.
import plan::{BY_EDGES, COUNTERS, IN_BITS, ITEMS, LOADS, LOADS_AHEAD, sorted, starts};
import kernel::basics::{THREADS, thread};
import monoid::count;
import collectives::workgroup(monoid = count)::workgroup_scan;
import histogram::bins(ITEMS)::find_bins;
@if(BY_EDGES) import histogram::edges;
import histogram::packs(view = plan::input, BITS = IN_BITS, ITEMS) as packs;
import histogram::stretches::{TILE, start_cell, tile_count, window_count};

const OWN = LOADS * ITEMS;

var<workgroup> cursors: array<atomic<u32>, THREADS>;

var<workgroup> stage: array<atomic<u32>, TILE / 2u>; // Two elements in each word.

var<private> requested: array<packs::Pack, LOADS>;

// For each element, its cursor above its slot within the window.
var<private> tags: array<u32, OWN>;

fn pack_of(tile: u32, k: u32) -> u32 { return (tile * LOADS + k) * THREADS + thread; }

fn request(tile: u32) {
    @unroll for (var k = 0u; k < LOADS; k++) {
        requested[k] = packs::load(pack_of(tile, k));
    }
}

fn find_tags(tile: u32) {
    let copy = thread & ((1u << args.copy_bits) - 1u);
    @unroll for (var k = 0u; k < LOADS; k++) {
        var slots = find_bins(packs::unpack(requested[k]), pack_of(tile, k) * ITEMS);
        @unroll for (var item = 0u; item < ITEMS; item++) {
            let window = slots[item] / COUNTERS;
            let cursor = (window << args.copy_bits) + copy;
            tags[k * ITEMS + item] = (cursor << 16u) + slots[item] - window * COUNTERS;
        }
    }
}

// Gives the start of this thread's cursor.
fn sort_tile(one: u32) -> u32 {
    @unroll for (var k = 0u; k < OWN; k++) {
        atomicAdd(&cursors[tags[k] >> 16u], one);
    }
    workgroupBarrier();
    @unroll for (var k = 0u; k < OWN / 2u; k++) {
        atomicStore(&stage[k * THREADS + thread], 0u);
    }
    let start = workgroup_scan(atomicLoad(&cursors[thread])).before;
    atomicStore(&cursors[thread], start);
    workgroupBarrier();
    var places: array<u32, OWN>;
    @unroll for (var k = 0u; k < OWN; k++) {
        places[k] = atomicAdd(&cursors[tags[k] >> 16u], one);
    }
    @unroll for (var k = 0u; k < OWN; k++) {
        atomicAdd(&stage[places[k] / 2u], (tags[k] & 0xffffu) << (places[k] % 2u * 16u));
    }
    workgroupBarrier();
    atomicStore(&cursors[thread], 0u);
    return start;
}

fn work(group: u32) {
    let tiles = tile_count();
    if group >= min(tiles, args.groups) {
        return;
    }
    @if(BY_EDGES) edges::prepare();
    @if(LOADS_AHEAD) request(group);
    let window = thread >> args.copy_bits;
    let is_first_copy = window << args.copy_bits == thread && window <= window_count();
    // A one that NVIDIA's compiler cannot see through. See workgroup_sort::tags.
    let one = min(tiles + thread, 1u);
    var sum = 0u;
    atomicStore(&cursors[thread], 0u);
    @rolled for (var tile = group; tile < tiles; tile += args.groups) {
        @if(!LOADS_AHEAD) request(tile);
        find_tags(tile);
        @if(LOADS_AHEAD) request(select(tile, tile + args.groups, tile + args.groups < tiles));
        workgroupBarrier();
        let start = sort_tile(one);
        sum += start;
        if is_first_copy {
            atomicStore(&starts[start_cell(tile, window)], start);
        }
        @unroll for (var k = 0u; k < OWN / 2u; k++) {
            let word = k * THREADS + thread;
            sorted::store(tile * (TILE / 2u) + word, atomicLoad(&stage[word]));
        }
    }
    if is_first_copy {
        atomicAdd(&starts[window], sum);
    }
}
