// Merges sorted runs, of which `runs_at(result)` gives the two that hold a result. Their merge
// starts in the output where the left one starts in its array, at a multiple of the tile.
//
// A workgroup takes a few consecutive tiles, and first splits the runs at each. It then stages a
// tile's keys, while the next one's are on their way. Each thread walks through ITEMS results and
// notes which run each comes from, and values and wide keys then go straight to their places.
//
// Keys out of order give splits that disagree, so each is clamped to what keeps reads in range.
param runs_at, left, right, left_values, right_values;

import plan::{INDICES, ITEMS, KEY_BITS, VALUE_BITS, WAYS};
import kernel::basics::{THREADS, divide_up, thread};
import order::order::{KEY_WORDS, Key, rank_of};
import merging::units::{IN_QUADS, KEY_UNITS, Unit};
@if(IN_QUADS) import elements::quads(data = left, WORDS = KEY_WORDS) as left_keys;
@else import elements::array(view = left, BITS = KEY_BITS) as left_keys;
@if(IN_QUADS) import elements::quads(data = right, WORDS = KEY_WORDS) as right_keys;
@else import elements::array(view = right, BITS = KEY_BITS) as right_keys;
import merging::runs::{Runs, split_range};
import merging::split(left_at, right_at, WAYS, GRAIN = TILE)::split;
import merging::stage::{SLOT_UNITS, TILE, begin_walk, cell_of, stage, take};
import merging::inputs(left, right, BITS = min(KEY_BITS, 32u * plan::UNIT_WORDS)) as keys;
import merging::inputs(left = left_values, right = right_values, BITS = min(VALUE_BITS, 32u))
    as values;
import merging::drain(view = plan::output, BITS = KEY_BITS, IN_QUADS, Source = Runs,
                      unit_at = key_unit) as key_output;
import merging::drain(view = plan::values_out, BITS = VALUE_BITS, IN_QUADS = false, Source = Runs,
                      unit_at = value_word) as value_output;

fn left_at(index: u32) -> Key { return rank_of(left_keys::load(index)); }
fn right_at(index: u32) -> Key { return rank_of(right_keys::load(index)); }

// Before each of the workgroup's tiles, and after the last. Each takes a thread.
var<workgroup> splits: array<u32, THREADS>;

// The parts of the runs that a tile merges.
fn parts_of(tile: u32, nth: u32) -> Runs {
    let runs = runs_at(tile * TILE);
    let before = tile * TILE - runs.left;
    let size = min(runs.left_length + runs.right_length - before, TILE);
    let range = split_range(runs, before + size);
    let first = splits[nth];
    let end = clamp(splits[nth + 1u], max(first, range.x), min(first + size, range.y));
    let passed = vec2u(first, before - first);
    return Runs(runs.left + passed.x, end - first, runs.right + passed.y, size - (end - first),
                runs.overlap - min(passed, runs.overlap));
}

// ---- In: the left part takes the first slots, and the right part follows ----

const LOADS = ITEMS * KEY_UNITS;

var<private> requested: array<Unit, LOADS>;

fn request_keys(parts: Runs) {
    let left_units = parts.left_length * KEY_UNITS;
    let last = left_units + parts.right_length * KEY_UNITS - 1u;
    let starts = vec2u(parts.left * KEY_UNITS, parts.right * KEY_UNITS - left_units);
    @unroll for (var k = 0u; k < LOADS; k++) {
        let unit = min(k * THREADS + thread, last);
        let is_left = unit < left_units;
        requested[k] = keys::load(is_left, select(starts.y, starts.x, is_left) + unit);
    }
}

fn stage_keys() {
    @unroll for (var k = 0u; k < LOADS; k++) {
        stage[cell_of(k * THREADS + thread)] = requested[k];
    }
}

// ---- The merge ----

// For each thread, a bit for each result that is the left run's. Above those bits stands the number
// of such results of the threads before it.
var<workgroup> paths: array<u32, THREADS>;

// Keys of one word are cheaper to carry along, and to stage again in order, than to find later.
const CARRIES_KEYS = KEY_WORDS == 1u;

fn find_path(parts: Runs) {
    let staged = Runs(0u, parts.left_length, parts.left_length, parts.right_length, parts.overlap);
    var path = begin_walk(staged, thread * ITEMS) << ITEMS;
    var strip: array<u32, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let taken = take();
        path |= select(0u, 1u << k, taken.is_left);
        strip[k] = taken.key[0];
    }
    @if(!CARRIES_KEYS || VALUE_BITS > 0u) paths[thread] = path;
    @if(CARRIES_KEYS) {
        workgroupBarrier();
        @unroll for (var k = 0u; k < ITEMS; k++) {
            stage[thread * ITEMS + k] = strip[k];
        }
    }
}

// A result's part, and its place in that.
struct Origin { is_left: bool, place: u32 }

fn origin_of(result: u32) -> Origin {
    let path = paths[result / ITEMS];
    let bit = 1u << (result % ITEMS);
    let lefts = (path >> ITEMS) + countOneBits(path & (bit - 1u));
    let is_left = (path & bit) != 0u;
    return Origin(is_left, select(result - lefts, lefts, is_left));
}

// ---- Out ----

fn key_unit(parts: Runs, result: u32, unit: u32) -> Unit {
    @if(CARRIES_KEYS) return stage[result];
    @else {
        let origin = origin_of(result);
        let slot = select(parts.left_length, 0u, origin.is_left) + origin.place;
        return stage[slot * SLOT_UNITS + unit];
    }
}

fn value_word(parts: Runs, result: u32, word: u32) -> u32 {
    let origin = origin_of(result);
    let index = select(parts.right, parts.left, origin.is_left) + origin.place;
    @if(INDICES) return select(runs_at(0u).left_length, 0u, origin.is_left) + index;
    @else return values::load(origin.is_left, index * value_output::UNITS + word);
}

fn merge_tiles(group: u32, results: u32) {
    let tiles = divide_up(results, TILE);
    let share = divide_up(tiles, args.groups);
    let first = group * share;
    if first >= tiles {
        return;
    }
    let own = min(share, tiles - first);
    if thread <= own {
        let result = min((first + thread) * TILE, results - 1u);
        let runs = runs_at(result);
        splits[thread] = split(runs, result - runs.left);
    }
    workgroupBarrier();

    var next = parts_of(first, 0u);
    request_keys(next);
    @rolled for (var nth = 0u; nth < own; nth++) {
        let parts = next;
        stage_keys();
        workgroupBarrier();
        if nth + 1u < own {
            next = parts_of(first + nth + 1u, nth + 1u);
            request_keys(next);
        }
        find_path(parts);
        workgroupBarrier();
        let size = parts.left_length + parts.right_length;
        key_output::drain(parts, (first + nth) * TILE, size);
        @if(VALUE_BITS > 0u) value_output::drain(parts, (first + nth) * TILE, size);
        workgroupBarrier();
    }
}
