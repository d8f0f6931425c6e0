// Scan along an axis. A tile is `strips()` strips of each of a workgroup's lines. Where lines are
// many, a workgroup walks all their tiles and carries its running totals. Where they are few, each
// tile has a workgroup of its own, which LOOKS_BACK. One kernel for both would be short of
// registers.
//
// What lies before an element comes in layers: its strip, its team, its tile, each level of the
// look-back, and what is carried. A sum of floats adds them one by one from the inside out, for the
// reason that look_back::nested gives.
import plan::{EXCLUSIVE, IS_NESTED, IS_REVERSED, ITEMS, LOOKS_BACK, SECOND_GROUPS, TEAM};
import kernel::basics::{NONE, divide_up};
import user::{T, combine, identity};
import monoid::ends::{initial_of, report_total_of};
import monoid::pinned::pinned;
import lines::shape::{axis_length, line_count};
import lines::seats::{Seat, fold_before, group_lines, has_mode, rank_of, scan_strips, strips};
import scan::axis_values::{fetch, flush, own_seat, route_of, turns_of, values};
import scan::axis_tree(add_layer)::{IS_SECOND, Task, claim, is_all_done, look_back};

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

// What a walk has passed, or else the initial value: the outermost layer.
var<private> carried: T;

fn scan_tile(task: Task, seat: Seat) {
    let first_line = task.line_group * group_lines();
    let position = select(task.tile, task.tiles - 1u - task.tile, IS_REVERSED) * strips() * ITEMS;
    let route = route_of(seat, first_line, position);
    let turns = turns_of(position);
    let line = min(first_line + seat.lane, line_count() - 1u);
    let reports = task.tile + 1u == task.tiles && seat.is_taken && seat.strip == 0u &&
                  line == first_line + seat.lane;
    fetch(route, turns);
    scan_strips(seat, scan_values(), strips());

    let rank = rank_of(seat);
    var through = fold_before(seat, strips(), true);
    before = identity();
    add_layer(fold_before(seat, rank, rank % TEAM != 0u));
    if strips() > TEAM {
        add_layer(fold_before(seat, rank - rank % TEAM, true));
    }
    @if(LOOKS_BACK) if !look_back(task, seat, &through) {
        return;
    }
    if LOOKS_BACK || task.tile == 0u {
        carried = initial_of(line);
    }
    if plan::initial::is_bound() || (!LOOKS_BACK && task.tile > 0u) {
        add_layer(carried);
        through = pinned(combine(carried, through));
    }
    carried = through;
    if reports {
        report_total_of(line, through);
    }
    @if(!IS_NESTED) put_before_values(before);
    flush(route, turns);
}

fn line_groups() -> u32 { return divide_up(line_count(), group_lines()); }
fn line_tiles() -> u32 { return divide_up(axis_length(), strips() * ITEMS); }

// The second dispatch seldom has any work, so it has only a few workgroups, which take turns.
@if(LOOKS_BACK) fn work(group: u32) {
    if is_all_done() || (has_mode(IS_SECOND) && group >= SECOND_GROUPS) {
        return;
    }
    @rolled for (var nth = group; nth < line_groups() * line_tiles(); nth += SECOND_GROUPS) {
        let task = claim(nth, line_groups(), line_tiles());
        if task.tile != NONE {
            scan_tile(task, own_seat());
        }
        if !has_mode(IS_SECOND) {
            break;
        }
        workgroupBarrier();
    }
}
@else fn work(group: u32) {
    if group >= line_groups() {
        return;
    }
    let seat = own_seat();
    @rolled for (var task = Task(group, 0u, line_tiles()); task.tile < task.tiles; task.tile++) {
        scan_tile(task, seat);
    }
}
