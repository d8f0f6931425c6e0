// Finds each value's bound by bisection, in a window of the sorted keys. The window is the value's
// row, or what the cuts of search::cut or the samples of search::samples leave, or else all keys.
import plan::{BY_CUTS, BY_ROWS, BY_SAMPLES, ITEMS, TOP, output};
import kernel::basics::{THREADS, divide_up, element_count, second_extent, thread};
import order::order::Key;
import search::arrays::{Places, Ranks, key_at, value_at};
import search::samples::{sample_stride, samples};
import search::bound(rank_at = key_at, WAYS = 2u) as in_keys;
import search::bound(rank_at = sample_at, WAYS = 2u) as in_samples;
import search::bound(rank_at = top_at, WAYS = 2u) as in_top;

const TILE = THREADS * ITEMS;

fn index_of(tile: u32, item: u32) -> u32 { return tile * TILE + item * THREADS + thread; }

// ---- By samples. The top is in turn a sample of them, in workgroup memory. ----

var<workgroup> top: array<Key, TOP>;

fn top_at(index: u32) -> Key { return top[index]; }
fn sample_at(index: u32) -> Key { return samples::load(index); }

// An array with a sample of it: its length, and its elements for each of the sample's.
struct Level { length: u32, stride: u32 }

var<private> key_level: Level;
var<private> sample_level: Level;

fn load_top() {
    key_level = Level(second_extent(), sample_stride());
    let length = key_level.length / key_level.stride;
    let stride = length / (TOP + 1u) + 1u;
    sample_level = Level(length, stride);
    @rolled for (var index = thread; index < length / stride; index += THREADS) {
        top[index] = sample_at(index * stride + stride - 1u);
    }
    workgroupBarrier();
}

fn window_length(level: Level) -> u32 { return min(level.stride - 1u, level.length); }

// From bounds in its sample. The last window starts early, so that all are equally long.
fn windows_in(level: Level, bounds: Places) -> Places {
    var windows = bounds;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        windows[k] = min(windows[k] * level.stride, level.length - window_length(level));
    }
    return windows;
}

fn by_samples(values: Ranks) -> Places {
    var found = in_top::bounds(values, Places(), sample_level.length / sample_level.stride);
    found =
        in_samples::bounds(values, windows_in(sample_level, found), window_length(sample_level));
    return in_keys::bounds(values, windows_in(key_level, found), window_length(key_level));
}

// ---- The other windows ----

// Values that are not sorted after all may give cuts that fall.
fn by_cuts(values: Ranks, tile: u32) -> Places {
    let first = plan::guide::load(tile);
    var windows: Places;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        windows[k] = first;
    }
    return in_keys::bounds(values, windows, max(plan::guide::load(tile + 1u), first) - first);
}

fn by_rows(values: Ranks, tile: u32) -> Places {
    let length = args.second_row_length;
    let rows = second_extent() / length;
    var windows: Places;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        windows[k] = min(index_of(tile, k) / args.row_length, max(rows, 1u) - 1u) * length;
    }
    var found = in_keys::bounds(values, windows, select(0u, length, rows > 0u));
    @unroll for (var k = 0u; k < ITEMS; k++) {
        found[k] = select(0u, found[k] - windows[k], index_of(tile, k) / args.row_length < rows);
    }
    return found;
}

fn search_tile(tile: u32) {
    let count = element_count();
    var values: Ranks;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        values[k] = value_at(min(index_of(tile, k), count - 1u));
    }
    @if(BY_SAMPLES) var found = by_samples(values);
    @elif(BY_CUTS) var found = by_cuts(values, tile);
    @elif(BY_ROWS) var found = by_rows(values, tile);
    @else var found = in_keys::bounds(values, Places(), second_extent());
    @unroll for (var k = 0u; k < ITEMS; k++) {
        if index_of(tile, k) < count {
            output::store(index_of(tile, k), found[k]);
        }
    }
}

fn work(group: u32) {
    let tiles = divide_up(element_count(), TILE);
    if group >= tiles {
        return;
    }
    // The top is worth loading only for many tiles.
    @if(BY_SAMPLES) if group < args.groups {
        load_top();
        @rolled for (var tile = group; tile < tiles; tile += args.groups) {
            search_tile(tile);
        }
    }
    @else search_tile(group);
}
