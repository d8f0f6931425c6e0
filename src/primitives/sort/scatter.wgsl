// Stores this thread's sorted keys or values, with `store(k, line, place)`. A whole tile has
// no branch between its stores, so that their reads of workgroup memory overlap.
param store;

import sort::digits::Place;
import sort::lines::Line;
import workgroup_sort::rows::{ITEMS, TILE, position};

fn store_all(line: Line, place: Place, size: u32) {
    if size == TILE {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            store(k, line, place);
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            if position(k) < size {
                store(k, line, place);
            }
        }
    }
}
