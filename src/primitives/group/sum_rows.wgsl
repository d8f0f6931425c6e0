// For few groups: a workgroup scans one row of the table. Each chunk's word then counts the number
// in the chunks before it, and the row's last word counts it in all.
import plan::{CHUNKS, table};
import kernel::basics::{THREADS, second_extent as groups, thread};
import group::chunks::{cell_of, chunk_count};
import monoid::count;
import collectives::workgroup(monoid = count)::workgroup_scan;

const ITEMS = (CHUNKS + THREADS - 1u) / THREADS;

fn work(number: u32) {
    if number > groups() {
        return;
    }
    var before: array<u32, ITEMS>;
    var sum = 0u;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let chunk = thread * ITEMS + k;
        before[k] = sum;
        sum += select(0u, table::load(cell_of(number, min(chunk, CHUNKS))), chunk < chunk_count());
    }
    let scanned = workgroup_scan(sum);
    @unroll for (var k = 0u; k < ITEMS; k++) {
        if thread * ITEMS + k < chunk_count() {
            table::store(cell_of(number, thread * ITEMS + k), scanned.before + before[k]);
        }
    }
    if thread == 0u {
        table::store(cell_of(number, CHUNKS), scanned.total);
    }
}
