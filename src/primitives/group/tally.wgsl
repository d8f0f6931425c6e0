// Counts how many elements have each number, in workgroup memory.
import plan::{BATCH, MOST_GROUPS};
import kernel::basics::{THREADS, thread};
import group::keys::{Requested, groups, number_at, request};

// Counts what lies past the end. A branch there would make each load wait for the one before.
const SPARE = MOST_GROUPS + 1u;

var<workgroup> counts: array<atomic<u32>, SPARE + 1u>;

fn clear_counts() {
    @rolled for (var number = thread; number <= groups(); number += THREADS) {
        atomicStore(&counts[number], 0u);
    }
    workgroupBarrier();
}

// Adds these elements to the counts.
fn tally(first: u32, end: u32) {
    @rolled for (var batch = first + thread; batch < end; batch += BATCH * THREADS) {
        var requested: array<Requested, BATCH>;
        @unroll for (var k = 0u; k < BATCH; k++) {
            requested[k] = request(min(batch + k * THREADS, end - 1u));
        }
        @unroll for (var k = 0u; k < BATCH; k++) {
            let index = batch + k * THREADS;
            let number = number_at(requested[k], index);
            atomicAdd(&counts[select(SPARE, number, index < end)], 1u);
        }
    }
    workgroupBarrier();
}
