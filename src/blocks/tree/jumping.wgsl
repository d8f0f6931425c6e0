// Folds along chains of threads by pointer jumping (Wyllie, 1979). Scanning down, the chains follow
// the links: each thread's survivors lie on an entry that an earlier thread pushed.
import plan::THREAD_BITS;
import kernel::basics::{THREADS, thread};
import user::{T, combine};
import tile::stage_words::{cell_load, cell_store, flat_cell};

// A value, and the thread whose chain goes before it. Any number from THREADS up ends a chain.
struct Chain { folded: T, ancestor: u32 }

// Each thread's result, once `fold_chains` is over. Until then tree::outside borrows it.
var<workgroup> carried: array<T, THREADS>;

// Gives the fold of this thread's whole chain, and the number that ends it. The stage must be free.
// Ends with a barrier.
fn fold_chains(own: Chain) -> Chain {
    var chain = own;
    @rolled for (var jump = 0u;; jump++) {
        carried[thread] = chain.folded;
        cell_store(flat_cell(thread), chain.ancestor);
        workgroupBarrier();
        if jump == THREAD_BITS {
            break;
        }
        if chain.ancestor < THREADS {
            chain.folded = combine(carried[chain.ancestor], chain.folded);
            chain.ancestor = cell_load(flat_cell(chain.ancestor));
        }
        workgroupBarrier();
    }
    return chain;
}
