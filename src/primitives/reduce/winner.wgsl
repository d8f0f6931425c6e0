// The workgroup's argmin or argmax, from two rounds of atomics in place of a chain of comparisons.
// The whole workgroup must call it together.
import kernel::basics::{NONE, thread};
import user::{T, key_of, tie_rank};

var<workgroup> best_key: atomic<u32>;
var<workgroup> best_rank: atomic<u32>;
var<workgroup> winner: T;

fn workgroup_reduce(value: T) -> T {
    if thread == 0u {
        atomicStore(&best_key, 0u);
        atomicStore(&best_rank, NONE);
    }
    workgroupBarrier();
    atomicMax(&best_key, key_of(value));
    workgroupBarrier();
    let has_best_key = key_of(value) == atomicLoad(&best_key);
    if has_best_key && tie_rank(value) != NONE {
        atomicMin(&best_rank, tie_rank(value));
    }
    workgroupBarrier();
    // Indices differ, unless every value is the identity.
    let rank = atomicLoad(&best_rank);
    if has_best_key && tie_rank(value) == rank && (rank != NONE || thread == 0u) {
        winner = value;
    }
    workgroupBarrier();
    return winner;
}
