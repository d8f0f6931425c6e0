// Builds a binary tree in workgroup memory, with a leaf for each thread. Its root is fork 1, and
// its leaves are the forks from THREADS on. `join_halves(fork)` makes a fork from the two under it.
param join_halves;

import plan::THREAD_BITS;
import kernel::basics::{THREADS, thread};

// Call once this thread has set its leaf. Ends with a barrier. Barriers take most of the time, so
// there is one for every two levels.
fn build_forks() {
    workgroupBarrier();
    @unroll for (var pair = 0u; pair < THREAD_BITS / 2u; pair++) {
        let width = THREADS >> (2u * pair + 2u);
        if thread < width {
            let fork = width + thread;
            join_halves(2u * fork);
            join_halves(2u * fork + 1u);
            join_halves(fork);
        }
        workgroupBarrier();
    }
    if THREAD_BITS % 2u == 1u {
        if thread == 0u {
            join_halves(1u);
        }
        workgroupBarrier();
    }
}
