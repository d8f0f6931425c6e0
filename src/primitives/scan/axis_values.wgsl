// A thread's values in a scan along an axis, and their way from `in` and to `out`.
//
// A thread's strip is ITEMS consecutive positions of one line. If `inner` is small, neighbouring
// threads' strips lie far apart. The strips of a WINDOW of threads are then one stretch of the
// array, which those threads move side by side and exchange through workgroup memory, one window
// after another.
import plan::{ITEMS, WINDOW};
import kernel::basics::{THREADS, element_count, thread};
import user::{T, identity};
import lines::arrays::{IS_NARROW, Requested, Run, lifted, request, store_result};
import lines::shape::{
    axis_length, block_size, inner, line_length, line_start, position_of, small_quotient,
};
import lines::seats::{Seat, batches, cells, columns, has_mode, row_of, seat_at, strips};
@if(IS_NARROW) import lines::narrow(ITEMS, value_of)::store_narrow;

// A mode.
const IS_STAGED = 1u;

fn is_staged() -> bool { return ITEMS > 1u && has_mode(IS_STAGED); }

// No row of seats straddles two windows.
fn window_rows() -> u32 { return row_of(WINDOW); }

fn own_seat() -> Seat {
    let place = select(thread, thread % WINDOW, is_staged());
    let row = row_of(place);
    if is_staged() && row >= window_rows() {
        return Seat();
    }
    return seat_at((thread - place) / WINDOW * window_rows() + row, place - row * columns());
}

var<private> values: array<T, ITEMS>;

// Evenly spaced elements, or cells.
struct Walk { first: u32, step: u32, items: u32 }

struct Route {
    in_array: Walk,
    in_stage: Walk, // Of the strip.
    // So many threads on each side walk the array beside this one, up to the index `end`.
    before: u32,
    after: u32,
    end: u32,
}

// Where a row of seats starts in the tile's blocks, or with `ahead` of 1, where it ends.
fn row_edge(row: u32, tile_position: u32, ahead: u32) -> u32 {
    let block = small_quotient(row, strips());
    let position = tile_position + (row - block * strips() + ahead) * ITEMS;
    return block * block_size() + min(position, axis_length()) * inner();
}

fn route_of(seat: Seat, first_line: u32, tile_position: u32) -> Route {
    let line = first_line + seat.lane;
    let position = tile_position + seat.strip * ITEMS;
    let end = select(0u, line_length(line), seat.is_taken);
    let strip = Walk(line_start(line) + position * inner(), inner(),
                     min(end - min(end, position), ITEMS));
    if !is_staged() {
        let column = thread - row_of(thread) * columns();
        return Route(strip, strip, min(column, line % inner()),
                     min(columns() - column, inner() - line % inner()) - 1u, element_count());
    }
    let origin = line_start(first_line);
    let room = element_count() - origin;
    let first_row = thread / WINDOW * window_rows();
    let last_row = min(first_row + window_rows(), batches() * strips()) - 1u;
    let start = min(row_edge(first_row, tile_position, 0u), room);
    let stop = min(row_edge(last_row, tile_position, 1u), room);
    let elements = select(0u, stop - start, first_row <= last_row);
    return Route(Walk(origin + start + thread % WINDOW, WINDOW,
                      (elements + WINDOW - 1u - thread % WINDOW) / WINDOW),
                 Walk(select(0u, strip.first - origin - start, strip.items > 0u), inner(),
                      strip.items),
                 thread % WINDOW, WINDOW - 1u - thread % WINDOW, origin + stop);
}

fn value_of(item: u32) -> T { return values[item]; }

// Strips of an odd length lie in different banks. Others need a spare cell after every 32.
fn padded(cell: u32) -> u32 { return cell + select(cell / 32u, 0u, ITEMS % 2u == 1u); }

fn cell_as_moved(item: u32) -> u32 {
    @if(WINDOW % 32u == 0u) return padded(thread % WINDOW) + item * padded(WINDOW);
    @else return padded(thread % WINDOW + item * WINDOW);
}

// The windows that hold any of a tile's strips.
fn turns_of(tile_position: u32) -> u32 {
    let used = min(strips(), (axis_length() - tile_position + ITEMS - 1u) / ITEMS);
    let rows = (batches() - 1u) * strips() + used;
    return select(0u, small_quotient(rows + window_rows() - 1u, max(window_rows(), 1u)), is_staged());
}

// The turn adds nothing. Without it the compiler would work out all of a strip's cells before the
// loop of turns, and keep them in registers.
fn first_cell(route: Route, turn: u32) -> u32 { return route.in_stage.first + turn / THREADS; }

// Past its end a walk repeats its last item, so that no branch keeps the loads apart.
fn clamped(walk: Walk, item: u32) -> u32 {
    return walk.first + min(item, max(walk.items, 1u) - 1u) * walk.step;
}

// Leaves the strip in `values`, and the identity wherever it has no element.
fn fetch(route: Route, turns: u32) {
    var requested: array<Requested, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        values[k] = identity();
    }
    if route.in_array.items > 0u {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            requested[k] = request(clamped(route.in_array, k));
        }
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let index = clamped(route.in_array, k);
            values[k] = lifted(requested[k], index, position_of(index));
        }
    }
    @rolled for (var turn = 0u; turn < turns; turn++) {
        workgroupBarrier();
        if turn == thread / WINDOW {
            @unroll for (var k = 0u; k < ITEMS; k++) {
                cells[cell_as_moved(k)] = values[k];
            }
        }
        workgroupBarrier();
        if turn == thread / WINDOW {
            @unroll for (var k = 0u; k < ITEMS; k++) {
                values[k] = cells[padded(first_cell(route, turn) + k * inner())];
            }
        }
    }
    if route.in_stage.items < ITEMS {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            if k >= route.in_stage.items {
                values[k] = identity();
            }
        }
    }
}

// With a constant for `items`, the stores need no branches.
fn store_values(walk: Walk, items: u32) {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        if k < items {
            store_result(walk.first + k * walk.step, values[k]);
        }
    }
}

fn flush(route: Route, turns: u32) {
    @rolled for (var turn = 0u; turn < turns; turn++) {
        workgroupBarrier();
        if turn == thread / WINDOW {
            @unroll for (var k = 0u; k < ITEMS; k++) {
                if k < route.in_stage.items {
                    cells[padded(first_cell(route, turn) + k * inner())] = values[k];
                }
            }
        }
        workgroupBarrier();
        if turn == thread / WINDOW {
            @unroll for (var k = 0u; k < ITEMS; k++) {
                values[k] = cells[cell_as_moved(k)];
            }
        }
    }
    @if(IS_NARROW) {
        let walk = route.in_array;
        store_narrow(Run(walk.first, walk.step, walk.items, route.before, route.after, route.end),
                     select(inner(), WINDOW, is_staged()));
    }
    @else if route.in_array.items == ITEMS {
        store_values(route.in_array, ITEMS);
    } else {
        store_values(route.in_array, route.in_array.items);
    }
}
