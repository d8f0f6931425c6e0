// The offsets of groups in sorted keys. Work is shared out by group, so no number of empty groups
// and no length of one holds a thread up.
//
// Below MANY_GROUPS, each thread searches for the start of one group. From there on a workgroup
// takes SPAN groups, and searches only for their two ends. It then reads the keys between those,
// unless they are so many that a search for each group is quicker.
import plan::{FEW_GROUPS, ITEMS, MANY_GROUPS, MOST_READ, OUT_OF_RANGE, offsets, status};
import kernel::basics::{NONE, THREADS, element_count, second_extent as groups, thread};
import collectives::workgroup(monoid = self)::workgroup_scan;
import group_offsets::search::{cutting, halving, number_at};

const SPAN = THREADS * ITEMS;
const BATCH = 16u;
const SPARES = 32u; // Cells that take what no group wants, so that there is no branch.

alias T = u32;
fn identity() -> T { return NONE; }
fn combine(left: T, right: T) -> T { return min(left, right); }

var<workgroup> ends: array<u32, 2>;
var<workgroup> starts: array<atomic<u32>, SPAN + SPARES>;

fn store_offset(number: u32, start: u32) {
    if number <= groups() {
        offsets::store(number, start);
    }
    if number == groups() && start < element_count() && status::is_bound() {
        status::store(0u, status::load(0u) | OUT_OF_RANGE);
    }
}

// Gives the groups that have keys their starts. The others keep `end`.
fn note_starts(first_number: u32, first: u32, end: u32) {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        atomicStore(&starts[k * THREADS + thread], end);
    }
    workgroupBarrier();
    @rolled for (var batch = first + thread; batch < end; batch += BATCH * THREADS) {
        var cells: array<u32, BATCH>;
        @unroll for (var k = 0u; k < BATCH; k++) {
            let index = min(batch + k * THREADS, end - 1u);
            let number = number_at(index);
            let is_start = (number != number_at(max(index, 1u) - 1u)) | (index == 0u);
            cells[k] = select(SPAN + thread % SPARES, min(number - first_number, SPAN), is_start);
        }
        @unroll for (var k = 0u; k < BATCH; k++) {
            atomicMin(&starts[cells[k]], min(batch + k * THREADS, end - 1u));
        }
    }
    workgroupBarrier();
}

// An empty group starts where the next one does: a running minimum, from the last group back.
fn fill_empty_groups() {
    let last = SPAN - 1u - thread * ITEMS;
    var least: array<u32, ITEMS>;
    var own = NONE;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        own = min(own, atomicLoad(&starts[last - k]));
        least[k] = own;
    }
    let later = workgroup_scan(own).before;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        atomicStore(&starts[last - k], min(least[k], later));
    }
    workgroupBarrier();
}

fn find_span(first_number: u32) {
    if thread < 2u {
        ends[thread] = cutting::first_failing(first_number + thread * SPAN, 0u, element_count());
    }
    let span = workgroupUniformLoad(&ends);
    let first = min(span[0], span[1]);
    if span[1] - first > MOST_READ {
        @rolled for (var k = 0u; k < ITEMS; k++) {
            let number = first_number + k * THREADS + thread;
            store_offset(number, cutting::first_failing(number, first, span[1] - first));
        }
        return;
    }
    note_starts(first_number, first, span[1]);
    fill_empty_groups();
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let place = k * THREADS + thread;
        store_offset(first_number + place, atomicLoad(&starts[place]));
    }
}

fn work(group: u32) {
    let number = group * THREADS + thread;
    if groups() >= MANY_GROUPS {
        find_span(group * SPAN);
    } else if groups() > FEW_GROUPS {
        store_offset(number, halving::first_failing(number, 0u, element_count()));
    } else {
        store_offset(number, cutting::first_failing(number, 0u, element_count()));
    }
}
