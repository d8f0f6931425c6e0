// Scan along an axis. A tile is `strips()` strips of each of a workgroup's lines. Where lines are
// many, a workgroup walks all their tiles and carries its running totals. Where they are few, each
// tile has a workgroup of its own, which looks back.
//
// What lies before an element comes in layers: its strip, its team, its tile, each level of the
// look-back, and what is carried. A sum of floats adds them one by one from the inside out, for the
// reason that look_back::nested gives.
import plan::{EXCLUSIVE, IS_NESTED, IS_REVERSED, ITEMS, SECOND_GROUPS, TEAM};
import kernel::basics::divide_up;
import user::{T, combine, identity};
import monoid::ends::{initial_of, report_total_of};
import monoid::pinned::pinned;
import collectives::agree::prepare_to_agree;
import lines::shape::{axis_length, has_mode, line_count, strips};
import scan::axis_values::{fetch, flush, route_of, values, window};
import lines::seats(window)::{Seat, fold_before, group_lines, own_seat, rank_of, scan_strips};
import scan::axis_tree(add_layer)::{IS_SECOND, LOOKS_BACK, Task, claim, give_up, look_back};

// The layers that `values` still lack.
var<private> before: T;

fn put_before_values(layer: T) {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        values[k] = pinned(combine(layer, values[k]));
    }
}

fn add_layer(layer: T) {
    @if(IS_NESTED) put_before_values(layer);
    @else before = combine(layer, before);
}

// Gives the strip's total.
fn scan_values() -> T {
    var running = identity();
    @unroll for (var done = 0u; done < ITEMS; done++) {
        let k = select(done, ITEMS - 1u - done, IS_REVERSED);
        let through = pinned(combine(running, values[k]));
        @if(EXCLUSIVE) values[k] = running;
        @else values[k] = through;
        running = through;
    }
    return running;
}

// False if it has given up, and written nothing.
fn scan_tiles(first: Task, end_tile: u32) -> bool {
    let seat = own_seat();
    let first_line = first.line_group * group_lines();
    let line = first_line + seat.lane;
    var carried = initial_of(min(line, line_count() - 1u));
    @rolled for (var task = first; task.tile < end_tile; task.tile++) {
        let place = select(task.tile, task.tiles - 1u - task.tile, IS_REVERSED);
        let route = route_of(seat, first_line, place * strips() * ITEMS);
        fetch(route);
        scan_strips(seat, scan_values(), strips());

        let rank = rank_of(seat);
        var through = fold_before(seat.lane, strips(), true);
        before = identity();
        add_layer(fold_before(seat.lane, rank, rank % TEAM != 0u));
        if strips() > TEAM {
            add_layer(fold_before(seat.lane, rank - rank % TEAM, true));
        }
        if has_mode(LOOKS_BACK) {
            if !look_back(task, seat, &through) {
                return false;
            }
        }
        add_layer(carried);
        carried = pinned(combine(carried, through));
        @if(!IS_NESTED) put_before_values(before);
        flush(route);
    }
    if end_tile == first.tiles && seat.is_taken && seat.strip == 0u && line < line_count() {
        report_total_of(line, carried);
    }
    return true;
}

fn work(group: u32) {
    let line_groups = divide_up(line_count(), group_lines());
    let tiles = divide_up(axis_length(), strips() * ITEMS);
    let tasks = line_groups * select(1u, tiles, has_mode(LOOKS_BACK));
    if group >= select(tasks, min(tasks, SECOND_GROUPS), has_mode(IS_SECOND)) {
        return;
    }
    prepare_to_agree();
    @rolled for (var nth = group;; nth += SECOND_GROUPS) {
        let number = claim(nth, tiles);
        if number >= tasks {
            break;
        }
        let task = Task(number % line_groups, number / line_groups, tiles);
        if !scan_tiles(task, select(tiles, task.tile + 1u, has_mode(LOOKS_BACK))) {
            give_up(number, tiles);
        }
        if !has_mode(IS_SECOND) {
            break;
        }
    }
}
