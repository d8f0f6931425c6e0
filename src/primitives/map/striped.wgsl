// A map in which neighbouring threads take neighbouring elements, so that the caller's functions
// reach buffers of their own at full speed. A workgroup takes ITEMS rows of THREADS elements.
import plan::{IN_BITS, ITEMS, OUT_BITS};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import map::functions::{Lifted, Out, finished, input, lifted};
import elements::array(view = input, BITS = IN_BITS) as source;
import elements::array(view = plan::output, BITS = OUT_BITS) as destination;
import elements::span(view = plan::output, BITS = OUT_BITS, word_at)::store_span;

const TILE = THREADS * ITEMS;

// Narrow results meet here, to be stored as whole words.
var<workgroup> narrow_results: array<u32, TILE>;

fn word_at(place: u32) -> u32 { return narrow_results[place]; }

fn put(first: u32, place: u32, words: Out) {
    @if(OUT_BITS < 32u) narrow_results[place] = words[0];
    @else destination::store(first + place, words);
}

// No load may move above a store, so each step is taken for all items before the next.
fn map_whole_tile(first: u32) {
    var values: array<Lifted, ITEMS>;
    @unroll for (var item = 0u; item < ITEMS; item++) {
        let index = first + item * THREADS + thread;
        values[item] = lifted(source::load(index), index);
    }
    var results: array<Out, ITEMS>;
    @unroll for (var item = 0u; item < ITEMS; item++) {
        results[item] = finished(values[item], first + item * THREADS + thread);
    }
    @unroll for (var item = 0u; item < ITEMS; item++) {
        put(first, item * THREADS + thread, results[item]);
    }
}

// Past the count it lifts the last element again, so that no branch comes between the loads.
fn map_part(first: u32, count: u32) {
    var values: array<Lifted, ITEMS>;
    @unroll for (var item = 0u; item < ITEMS; item++) {
        let index = first + min(item * THREADS + thread, count - 1u);
        values[item] = lifted(source::load(index), index);
    }
    @unroll for (var item = 0u; item < ITEMS; item++) {
        let place = item * THREADS + thread;
        if place < count {
            put(first, place, finished(values[item], first + place));
        }
    }
}

fn work(tile: u32) {
    if tile >= divide_up(element_count(), TILE) {
        return;
    }
    let first = tile * TILE;
    let count = min(element_count() - first, TILE);
    if count == TILE {
        map_whole_tile(first);
    } else {
        map_part(first, count);
    }
    @if(OUT_BITS < 32u) {
        workgroupBarrier();
        store_span(first, count);
    }
}
