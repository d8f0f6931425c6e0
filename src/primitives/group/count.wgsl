// For few groups: a workgroup counts the numbers of one chunk, into its column of the table.
import plan::table;
import kernel::basics::{THREADS, thread};
import group::keys::groups;
import group::chunks::{cell_of, chunk_count, chunk_end, chunk_length};
import group::tally::{clear_counts, counts, tally};

fn work(chunk: u32) {
    if chunk >= chunk_count() {
        return;
    }
    clear_counts();
    tally(chunk * chunk_length(), chunk_end(chunk * chunk_length()));
    @rolled for (var number = thread; number <= groups(); number += THREADS) {
        table::store(cell_of(number, chunk), atomicLoad(&counts[number]));
    }
}
