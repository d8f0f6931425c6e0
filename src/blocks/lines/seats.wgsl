// Shares a workgroup's threads among lines, and scans across the threads of each line.
//
// Each line has `strips()` threads. Neighbouring threads take `columns()` neighbouring lines, which
// makes a row of seats; the next row takes the next strip of the same lines, and after the last
// strip come the next lines. Rows do not straddle a `window` of threads, so some threads may have
// no seat. Those must still meet every barrier.
param window;

import plan::{CELLS, IS_REVERSED, TEAM};
import kernel::basics::{THREADS, thread};
import user::{T, combine, identity};
import monoid::pinned::pinned;
import lines::shape::{columns, small_quotient, strips};

struct Seat {
    is_taken: bool,
    lane: u32, // The line, counted from the workgroup's first.
    strip: u32,
}

// At least one for each thread. A kernel may borrow them between scans, behind a barrier.
var<workgroup> cells: array<T, CELLS>;

fn window_rows() -> u32 { return small_quotient(window(), columns()); }

fn group_rows() -> u32 {
    return small_quotient(small_quotient(THREADS, window()) * window_rows(), strips()) * strips();
}

fn group_lines() -> u32 { return small_quotient(group_rows(), strips()) * columns(); }

fn own_seat() -> Seat {
    let in_window = thread & (window() - 1u);
    let window_row = small_quotient(in_window, columns());
    let row = small_quotient(thread, window()) * window_rows() + window_row;
    let batch = small_quotient(row, strips());
    if window_row >= window_rows() || row >= group_rows() {
        return Seat();
    }
    return Seat(true, (batch - window_row) * columns() + in_window, row - batch * strips());
}

// A strip's place in the order of the operands.
fn rank_of(seat: Seat) -> u32 {
    return select(seat.strip, strips() - 1u - seat.strip, IS_REVERSED);
}

fn cell_of(lane: u32, rank: u32) -> u32 {
    return lane + (small_quotient(lane, columns()) * (strips() - 1u) + rank) * columns();
}

const BATCH = select(1u, 4u, user::T_WORDS <= 4u);

// Leaves running folds in a line's cells `first`, `first + step` and so on, and last in `last`.
fn scan_cells(lane: u32, first: u32, step: u32, last: u32) {
    let origin = cell_of(lane, 0u);
    var folded = identity();
    @rolled for (var rank = first; rank < last + step; rank += BATCH * step) {
        var terms: array<T, BATCH>;
        @unroll for (var k = 0u; k < BATCH; k++) {
            terms[k] = cells[origin + min(rank + k * step, last) * columns()];
        }
        @unroll for (var k = 0u; k < BATCH; k++) {
            if rank + k * step < last + step {
                folded = pinned(combine(folded, terms[k]));
                cells[origin + min(rank + k * step, last) * columns()] = folded;
            }
        }
    }
}

// Scans the values of each line's first `ranks` strips, in teams of TEAM and then team by team. A
// team's last cell is left with the fold from the line's first strip, and any other with the fold
// from its team's first. The whole workgroup must call it.
fn scan_strips(seat: Seat, value: T, ranks: u32) {
    workgroupBarrier();
    if seat.is_taken {
        cells[cell_of(seat.lane, rank_of(seat))] = value;
    }
    workgroupBarrier();
    let team = small_quotient(thread, group_lines());
    if team * TEAM < ranks {
        let last = min(team * TEAM + TEAM, ranks) - 1u;
        scan_cells(thread - team * group_lines(), team * TEAM, 1u, last);
    }
    workgroupBarrier();
    if ranks > TEAM {
        if thread < group_lines() {
            scan_cells(thread, TEAM - 1u, TEAM, ranks - 1u);
        }
        workgroupBarrier();
    }
}

// What scan_strips left in the cell before `rank`, if `is_wanted`.
fn fold_before(lane: u32, rank: u32, is_wanted: bool) -> T {
    var folded = cells[cell_of(lane, max(rank, 1u) - 1u)];
    if !is_wanted || rank == 0u {
        folded = identity();
    }
    return folded;
}
