// Each thread moves LOADS units. If indices may repeat, two dispatches first leave in `winners`,
// for each element of the table, the last of the input that names it. Only that one is moved.
import plan::{HAS_REPEATS, LOADS, UNITS, indices};
import kernel::basics::{THREADS, divide_up, element_count, second_extent, thread};
import indexed::indices::{index_of, is_in_table, report_bad_index, table_unit, unit_count};
import indexed::passes::{Window, find_window, is_idle, is_in};
import indexed::units(view = plan::input) as input;
import indexed::units(view = plan::output) as table;

// The values of `args.task`.
const CLEAR = 0u;
const CONTEST = 1u;

const TILE = THREADS * LOADS;

// Clearing so many words in a row costs less than clearing one at random.
const DENSE = 8u;

fn clear(group: u32, tiles: u32) {
    if divide_up(second_extent(), DENSE) <= element_count() {
        let stride = tiles * THREADS;
        @rolled for (var at = group * THREADS + thread; at < second_extent(); at += stride) {
            atomicStore(&plan::winners[at], 0u);
        }
        return;
    }
    @rolled for (var k = 0u; k < LOADS; k++) {
        let index = indices::load(min(group * TILE + k * THREADS + thread, element_count() - 1u));
        if is_in_table(index) {
            atomicStore(&plan::winners[index], 0u);
        }
    }
}

// Later elements go first, and one that has lost already does not write. So an index that comes
// often costs few atomics.
fn contest(tile: u32) {
    let window = find_window();
    if is_idle(window) {
        return;
    }
    var wanted: array<u32, LOADS>;
    var best: array<u32, LOADS>;
    @unroll for (var k = 0u; k < LOADS; k++) {
        wanted[k] = indices::load(min(tile * TILE + k * THREADS + thread, element_count() - 1u));
    }
    @unroll for (var k = 0u; k < LOADS; k++) {
        best[k] = atomicLoad(&plan::winners[select(0u, wanted[k], is_in(window, wanted[k]))]);
    }
    @unroll for (var k = 0u; k < LOADS; k++) {
        let element = min(tile * TILE + k * THREADS + thread, element_count() - 1u);
        if is_in(window, wanted[k]) && best[k] < element {
            atomicMax(&plan::winners[wanted[k]], element);
        }
    }
}

fn wins(window: Window, index: u32, unit: u32) -> bool {
    let is_due = is_in(window, index);
    @if(HAS_REPEATS) let winner = atomicLoad(&plan::winners[select(0u, index, is_due)]);
    @else let winner = unit / UNITS;
    return is_due & (winner == unit / UNITS);
}

fn move_units(tile: u32) {
    let window = find_window();
    if is_idle(window) {
        return;
    }
    let first = tile * TILE + thread;
    var wanted: array<u32, LOADS>;
    var units: array<input::Unit, LOADS>;
    var has_won: array<bool, LOADS>;
    @unroll for (var k = 0u; k < LOADS; k++) {
        wanted[k] = index_of(first + k * THREADS);
        units[k] = input::load(min(first + k * THREADS, unit_count() - 1u));
    }
    @unroll for (var k = 0u; k < LOADS; k++) {
        has_won[k] = wins(window, wanted[k], first + k * THREADS);
    }
    @unroll for (var k = 0u; k < LOADS; k++) {
        let unit = first + k * THREADS;
        if !is_in_table(wanted[k]) {
            report_bad_index();
        } else if has_won[k] && unit < unit_count() {
            table::store(table_unit(wanted[k], unit), units[k]);
        }
    }
}

fn work(group: u32) {
    @if(HAS_REPEATS) if args.task <= CONTEST {
        let tiles = divide_up(element_count(), TILE);
        if group < tiles && args.task == CLEAR {
            clear(group, tiles);
        } else if group < tiles {
            contest(tiles - 1u - group);
        }
        return;
    }
    if group < divide_up(unit_count(), TILE) {
        move_units(group);
    }
}
