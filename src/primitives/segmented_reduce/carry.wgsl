// Ends a reduce by offsets. One workgroup scans the links' totals, and with what lies before each
// link completes the segment that reaches into it.
import plan::CARRY_LINKS;
import kernel::basics::NONE;
import segments::links::link_count;
import segments::monoid::{combine, identity};
import segmented_reduce::store::store_result;
import segmented_reduce::summary::{CARRY_BLOCK, load_summary, Summary};
import segments::monoid;
import collectives::workgroup(monoid)::workgroup_scan;

fn work(group: u32) {
    var earlier_blocks = identity();
    @rolled for (var block = 0u; block * CARRY_BLOCK < link_count(); block++) {
        var own: array<Summary, CARRY_LINKS>;
        var folded = identity();
        @unroll for (var k = 0u; k < CARRY_LINKS; k++) {
            own[k] = load_summary(block, k);
            folded = combine(folded, own[k].total);
        }
        let scanned = workgroup_scan(folded);

        var before = combine(earlier_blocks, scanned.before);
        @unroll for (var k = 0u; k < CARRY_LINKS; k++) {
            if own[k].segment != NONE {
                store_result(own[k].segment, user::combine(before.value, own[k].rest));
            }
            before = combine(before, own[k].total);
        }
        earlier_blocks = combine(earlier_blocks, scanned.total);
    }
}
