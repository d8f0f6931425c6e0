// Each thread gathers GROUPS groups of 16 bytes, and stores them whole. All its indices are in
// flight together, and then all its units. A group with a bad index is stored with the old contents
// in that place.
import plan::{GROUPS, UNIT_BITS};
import kernel::basics::{THREADS, divide_up, thread};
import indexed::indices::{index_of, is_in_table, report_bad_index, table_unit, unit_count};
import indexed::units(view = plan::input) as table;
import elements::groups(view = plan::output, BITS = UNIT_BITS) as output;

const GROUP = output::GROUP;

// `bad` has a bit for each unit whose index is past the table.
fn store_carefully(at: u32, gathered: vec4u, bad: u32) {
    var mended = gathered;
    if bad != 0u {
        report_bad_index();
        let old = output::load_ragged(at, unit_count());
        @unroll for (var item = 0u; item < GROUP; item++) {
            let kept = output::with_item(mended, item, output::item(old, item));
            mended = select(mended, kept, extractBits(bad, item, 1u) != 0u);
        }
    }
    output::store_ragged(at, mended, unit_count());
}

fn work(group: u32) {
    if group >= divide_up(unit_count(), THREADS * GROUPS * GROUP) {
        return;
    }
    let first = group * THREADS * GROUPS + thread;
    var indices: array<u32, GROUPS * GROUP>;
    @unroll for (var k = 0u; k < GROUPS * GROUP; k++) {
        indices[k] = index_of((first + k / GROUP * THREADS) * GROUP + k % GROUP);
    }
    var gathered: array<vec4u, GROUPS>;
    var bad: array<u32, GROUPS>;
    @unroll for (var k = 0u; k < GROUPS * GROUP; k++) {
        let unit = table_unit(indices[k], (first + k / GROUP * THREADS) * GROUP + k % GROUP);
        gathered[k / GROUP] = output::with_item(gathered[k / GROUP], k % GROUP, table::load(unit));
        bad[k / GROUP] |= u32(!is_in_table(indices[k])) << (k % GROUP);
    }
    @unroll for (var k = 0u; k < GROUPS; k++) {
        let at = first + k * THREADS;
        if bad[k] == 0u && at < output::whole_groups(unit_count()) {
            output::store(at, gathered[k]);
        } else {
            store_carefully(at, gathered[k], bad[k]);
        }
    }
}
