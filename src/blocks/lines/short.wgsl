// Reduces or scans short lines. A workgroup copies whole lines to its memory, in the order in which
// they lie, and then one thread walks each line. A scan's results go back the way they came.
//
// A workgroup's `args.group_lines` are those of whole blocks or, if a block is too large, fewer
// than `inner` neighbours.
import plan::{EXCLUSIVE, IS_REVERSED, IS_SCAN, ITEMS};
import kernel::basics::{NONE, THREADS, divide_up, element_count, thread};
import user::{T, combine};
import monoid::ends::{initial_of, report_total_of};
import monoid::pinned::pinned;
import lines::arrays::{
    IS_NARROW, Requested, Run, lifted, report_line_count, request, store_line, store_result,
};
import lines::shape::{
    axis_length, block_size, inner, line_count, line_length, line_start, position_of,
    small_quotient,
};
@if(IS_NARROW) import lines::narrow(ITEMS, value_of)::store_narrow;

const BATCH = select(1u, 4u, user::T_WORDS <= 2u);

fn columns() -> u32 { return min(args.group_lines, inner()); }

// A spare cell after every 32 spreads lines over the banks if their length is a multiple of 8. It
// would gather others, such as 31 and 62.
var<workgroup> stage: array<T, THREADS * ITEMS + THREADS * ITEMS / 32u>;

fn padded(cell: u32) -> u32 { return cell + select(0u, cell / 32u, axis_length() % 8u == 0u); }

// The index of the element in a cell, or NONE if there is none.
fn index_of(first_line: u32, cell: u32) -> u32 {
    let start = line_start(first_line);
    var across = 0u;
    var along = cell;
    if columns() != inner() {
        let position = small_quotient(cell, columns());
        let column = cell - position * columns();
        let is_in_next_block = first_line % inner() + column >= inner();
        across = column + select(0u, block_size() - inner(), is_in_next_block);
        along = position * inner();
    }
    let room = element_count() - start;
    let exists = cell < args.group_lines * axis_length() && along < room - min(room, across);
    return select(NONE, start + across + along, exists);
}

// Between the indices of a thread's cells, or 0 if that varies.
fn run_step() -> u32 {
    let rows = select(0u, THREADS / columns(), THREADS % columns() == 0u);
    return select(rows * inner(), THREADS, columns() == inner());
}

fn run_of(first_line: u32, first: u32, items: u32) -> Run {
    if columns() == inner() {
        let start = line_start(first_line);
        let end = start + min(args.group_lines * axis_length(), element_count() - start);
        return Run(first, run_step(), items, thread, THREADS - 1u - thread, end);
    }
    let column = thread % columns();
    let in_block = (first_line + column) % inner();
    return Run(first, run_step(), items, min(column, in_block),
               min(columns() - column, inner() - in_block) - 1u, element_count());
}

fn value_of(item: u32) -> T { return stage[padded(item * THREADS + thread)]; }

// Gives the fold through the cell, whose element is `term`.
fn take_step(before: T, cell: u32, term: T) -> T {
    let through = pinned(combine(before, term));
    @if(IS_SCAN && EXCLUSIVE) stage[cell] = before;
    @elif(IS_SCAN) stage[cell] = through;
    return through;
}

fn walk_line(line: u32, lane: u32) {
    let end = line_length(line);
    let origin = lane + small_quotient(lane, columns()) * (axis_length() - 1u) * columns();
    let step = select(columns(), 0u - columns(), IS_REVERSED);
    var cell = origin + select(0u, (end - 1u) * columns(), IS_REVERSED);
    var running = initial_of(line);
    @rolled for (var done = BATCH; done <= end; done += BATCH) {
        var terms: array<T, BATCH>;
        @unroll for (var k = 0u; k < BATCH; k++) {
            terms[k] = stage[padded(cell + k * step)];
        }
        @unroll for (var k = 0u; k < BATCH; k++) {
            running = take_step(running, padded(cell + k * step), terms[k]);
        }
        cell += BATCH * step;
    }
    @rolled for (var done = 0u; done < end % BATCH; done++) {
        running = take_step(running, padded(cell), stage[padded(cell)]);
        cell += step;
    }
    @if(IS_SCAN) report_total_of(line, running);
    @else store_line(line, running);
}

fn work(group: u32) {
    report_line_count(group);
    let group_lines = args.group_lines;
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
        @if(IS_NARROW) if run_step() != 0u {
            var items = 0u;
            @unroll for (var k = 0u; k < ITEMS; k++) {
                items += u32(indices[k] != NONE);
            }
            store_narrow(run_of(first_line, indices[0], items), run_step());
            return;
        }
        @unroll for (var k = 0u; k < ITEMS; k++) {
            if indices[k] != NONE {
                store_result(indices[k], value_of(k));
            }
        }
    }
}
