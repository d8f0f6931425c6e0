// Shares a workgroup's threads among lines, and scans across the threads of each line.
//
// Each line has `strips()` threads. Neighbouring threads take `columns()` neighbouring lines, which
// makes a row of seats. The next row takes the next strip of the same lines, and after the last
// strip comes the next of `batches()` such sets of lines. Some threads may have no seat. Those must
// still meet every barrier.
import plan::{CELLS, INNER_IS_ONE, IS_REVERSED, TEAM};
import kernel::basics::thread;
import user::{T, combine, identity};
import monoid::pinned::pinned;
import lines::shape::small_quotient;

// The planner packs a pfx_seating in one arg.
fn columns() -> u32 { return select(args.seating % 512u, 1u, INNER_IS_ONE); }
fn strips() -> u32 { return (args.seating >> 9u) % 512u; }
fn batches() -> u32 { return (args.seating >> 18u) % 512u; }
fn has_mode(bit: u32) -> bool { return ((args.seating >> 27u) & bit) != 0u; }

fn group_lines() -> u32 { return batches() * columns(); }

struct Seat {
    is_taken: bool,
    lane: u32, // The line, counted from the workgroup's first.
    strip: u32,
    origin: u32, // The line's first cell.
}

// At least one for each thread. A kernel may borrow them between scans, behind a barrier.
var<workgroup> cells: array<T, CELLS>;

fn seat_at(row: u32, column: u32) -> Seat {
    let batch = small_quotient(row, strips());
    if batch >= batches() {
        return Seat();
    }
    return Seat(true, batch * columns() + column, row - batch * strips(),
                batch * strips() * columns() + column);
}

fn row_of(place: u32) -> u32 {
    return select(small_quotient(place, columns()), place, INNER_IS_ONE);
}

fn origin_of(lane: u32) -> u32 { return lane + row_of(lane) * (strips() - 1u) * columns(); }

// A strip's place in the order of the operands.
fn rank_of(seat: Seat) -> u32 {
    return select(seat.strip, strips() - 1u - seat.strip, IS_REVERSED);
}

// Cells that are loaded at once.
const BATCH = select(1u, plan::CELL_BATCH, user::T_WORDS <= 4u);

// Leaves running folds in a line's cells `first`, `first + step` and so on, and last in `last`.
fn scan_cells(lane: u32, first: u32, step: u32, last: u32) {
    let origin = origin_of(lane);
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
        cells[seat.origin + rank_of(seat) * columns()] = value;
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
fn fold_before(seat: Seat, rank: u32, is_wanted: bool) -> T {
    var folded = cells[seat.origin + (max(rank, 1u) - 1u) * columns()];
    if !is_wanted || rank == 0u {
        folded = identity();
    }
    return folded;
}
