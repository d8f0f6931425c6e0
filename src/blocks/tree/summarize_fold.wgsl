// The first dispatch of scan down and fold up.
import plan::BACKWARDS;
import user::{T, combine, T_pack};
import collectives::workgroup(monoid = user)::workgroup_scan;
import tile::tile::ITEMS;
import tree::nodes::stack_index;
import tree::payloads::{fold_to_survivors, lift_payloads, load_payloads, payloads_of};
import tree::spans::Share;
import tree::strips::{has, lowest, Strip, values};
import tree::summarize(begin_tile, list_survivors)::work;
import tree::nodes::stacks;

fn begin_tile(tile: u32) {}

fn list_survivors(tile: u32, own: Strip, share: Share) -> T {
    // Scanning down, only the survivors' payloads count, and most tiles have few.
    let surviving = lowest(own.survivors, share.surviving);
    let wanted = select(surviving, payloads_of(tile, own), BACKWARDS);
    if BACKWARDS {
        workgroupBarrier(); // The stage held the spans.
    }
    load_payloads(tile, wanted);
    lift_payloads(tile, wanted);
    let scanned = workgroup_scan(fold_to_survivors(surviving));

    var height = share.first;
    @unroll for (var step = 0u; step < ITEMS; step++) {
        if has(surviving, step) {
            let value = combine(scanned.before, values[step]);
            stacks::store(stack_index(tile, height), T_pack(value));
            height++;
        }
    }
    return scanned.total;
}
