// Joins the workgroup's tallies. The whole workgroup must call it together.
//
// Where they have keys, two rounds of atomics take the place of a chain of comparisons.
import plan::HAS_KEY;
import kernel::basics::thread;
import user::T;
import collectives::workgroup(monoid = user)::workgroup_reduce;
import reduce::tally::Tally;

var<workgroup> best_key: atomic<u32>;
var<workgroup> best_rank: atomic<u32>;
var<workgroup> winner: T;

@if(HAS_KEY) fn join_all(tally: Tally) -> T {
    if thread == 0u {
        atomicStore(&best_key, 0u);
        atomicStore(&best_rank, 0u);
    }
    workgroupBarrier();
    atomicMax(&best_key, tally.key);
    workgroupBarrier();
    let has_best_key = tally.key == atomicLoad(&best_key);
    if has_best_key {
        atomicMax(&best_rank, tally.rank);
    }
    workgroupBarrier();
    // Ranks differ, unless no thread has any element.
    let rank = atomicLoad(&best_rank);
    if has_best_key && tally.rank == rank && (rank != 0u || thread == 0u) {
        winner = tally.value;
    }
    workgroupBarrier();
    return winner;
}
@else fn join_all(tally: Tally) -> T { return workgroup_reduce(tally.value); }
