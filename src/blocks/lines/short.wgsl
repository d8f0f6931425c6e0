// Reduces or scans short lines. A workgroup copies whole lines to its memory, in the order in which
// they lie, and then one thread walks each line. A scan's results go back the way they came.
//
// The lines are `strips()` whole blocks or, if a block is too large, `columns()` neighbours: a
// power of two below `inner`.
import plan::{EXCLUSIVE, IS_REVERSED, IS_SCAN, ITEMS};
import kernel::basics::{NONE, THREADS, divide_up, element_count, highest_bit, thread};
import user::{T, combine};
import monoid::ends::{initial_of, report_total_of};
import monoid::pinned::pinned;
import lines::arrays::{Requested, lifted, request, store_line, store_result};
import lines::shape::{
    axis_length, block_size, columns, inner, line_count, line_length, line_start, position_of,
    small_quotient, strips,
};

// A spare cell after every 32 spreads lines of an even length over the banks.
var<workgroup> stage: array<T, THREADS * ITEMS + THREADS * ITEMS / 32u>;

fn padded(cell: u32) -> u32 { return cell + select(0u, cell / 32u, axis_length() % 2u == 0u); }

// The index of the element in a cell, or NONE if there is none.
fn index_of(first_line: u32, cell: u32) -> u32 {
    let start = line_start(first_line);
    var across = 0u;
    var along = cell;
    if columns() != inner() {
        let column = cell & (columns() - 1u);
        let is_in_next_block = first_line % inner() + column >= inner();
        across = column + select(0u, block_size() - inner(), is_in_next_block);
        along = (cell >> highest_bit(columns())) * inner();
    }
    let room = element_count() - start;
    let exists = cell < strips() * axis_length() * columns() && along < room - min(room, across);
    return select(NONE, start + across + along, exists);
}

fn walk_line(line: u32, lane: u32) {
    let origin = lane + small_quotient(lane, columns()) * (axis_length() - 1u) * columns();
    let end = line_length(line);
    var running = initial_of(line);
    @rolled for (var done = 0u; done < end; done++) {
        let cell = padded(origin + select(done, end - 1u - done, IS_REVERSED) * columns());
        let before = running;
        running = pinned(combine(before, stage[cell]));
        @if(IS_SCAN && EXCLUSIVE) stage[cell] = before;
        @elif(IS_SCAN) stage[cell] = running;
    }
    @if(IS_SCAN) report_total_of(line, running);
    @else store_line(line, running);
}

fn work(group: u32) {
    let group_lines = strips() * columns();
    if group >= divide_up(line_count(), group_lines) {
        return;
    }
    let first_line = group * group_lines;
    var indices: array<u32, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        indices[k] = index_of(first_line, k * THREADS + thread);
    }

    if axis_length() > 0u {
        // A cell with no element repeats the first, so that no branch parts the loads.
        var requested: array<Requested, ITEMS>;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            requested[k] = request(select(indices[k], line_start(first_line), indices[k] == NONE));
        }
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let index = select(indices[k], line_start(first_line), indices[k] == NONE);
            stage[padded(k * THREADS + thread)] = lifted(requested[k], index, position_of(index));
        }
    }
    workgroupBarrier();

    let lanes = min(group_lines, line_count() - first_line);
    @rolled for (var lane = thread; lane < lanes; lane += THREADS) {
        walk_line(first_line + lane, lane);
    }

    @if(IS_SCAN) {
        workgroupBarrier();
        @unroll for (var k = 0u; k < ITEMS; k++) {
            if indices[k] != NONE {
                store_result(indices[k], stage[padded(k * THREADS + thread)]);
            }
        }
    }
}
