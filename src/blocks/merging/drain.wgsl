// Stores a tile's results of BITS bits, neighbouring threads taking neighbouring units, so that any
// size is as fast. `unit_at(source, result, unit)` gives one: a quad if IN_QUADS, and otherwise a
// word or all of a narrow result.
param view, BITS, IN_QUADS, Source, unit_at;

import plan::ITEMS;
import kernel::basics::{THREADS, thread};
@if(!IN_QUADS) import elements::span(view, BITS, word_at = nth_unit)::store_span;

const UNITS = select((BITS + 31u) / 32u, BITS / 128u, IN_QUADS);

@if(IN_QUADS) alias Unit = vec4u;
@else alias Unit = u32;

var<private> drained: Source;

fn nth_unit(nth: u32) -> Unit { return unit_at(drained, nth / UNITS, nth % UNITS); }

// A whole tile needs no guards, so many of its units can be in flight.
fn store_tile(first: u32) {
    @rolled for (var turn = 0u; turn < UNITS; turn++) {
        let own = turn * THREADS * ITEMS + thread;
        var units: array<Unit, ITEMS>;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            units[k] = nth_unit(own + k * THREADS);
        }
        @unroll for (var k = 0u; k < ITEMS; k++) {
            @if(IN_QUADS) view[first * UNITS + own + k * THREADS] = units[k];
            @else view::store(first * UNITS + own + k * THREADS, units[k]);
        }
    }
}

fn drain(source: Source, first: u32, size: u32) {
    drained = source;
    @if(BITS >= 32u) if size == THREADS * ITEMS {
        store_tile(first);
        return;
    }
    @if(IN_QUADS) @rolled for (var nth = thread; nth < size * UNITS; nth += THREADS) {
        view[first * UNITS + nth] = nth_unit(nth);
    }
    @else store_span(first, size);
}
