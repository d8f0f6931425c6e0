// The first dispatch of scan down and fold up.
import plan::BACKWARDS;
import kernel::basics::{THREADS, thread};
import user::{T, combine, identity, T_pack};
import tile::tile::ITEMS;
import tree::jumping::{Chain, carried, fold_chains};
import tree::nodes::{stack_index, stacks};
import tree::payloads::{fold_to_survivors, lift_payloads, load_payloads, payloads_of};
import tree::spans::Share;
import tree::strips::{choose, has, lowest, Strip, values};
import tree::summarize(begin_tile, list_survivors)::work;

fn begin_tile(tile: u32) {}

fn list_survivors(tile: u32, own: Strip, share: Share) -> T {
    // Scanning down, only the survivors' payloads count, and most tiles have few.
    let surviving = lowest(own.survivors, share.surviving);
    let wanted = select(surviving, payloads_of(tile, own), BACKWARDS);
    workgroupBarrier(); // The stage held the spans.
    var folded = identity();
    // Payloads that go through the stage meet barriers, which every thread must reach.
    @if(plan::GATHERS) let takes_part = BACKWARDS || surviving != 0u;
    @else let takes_part = true;
    if takes_part {
        load_payloads(tile, wanted);
        lift_payloads(tile, wanted);
        folded = fold_to_survivors(surviving);
    }

    // This scan takes far fewer registers than that of collectives::workgroup.
    fold_chains(Chain(folded, thread - 1u));
    if surviving != 0u {
        let before = choose(carried[max(thread, 1u) - 1u], identity(), thread == 0u);
        var height = share.first;
        @unroll for (var step = 0u; step < ITEMS; step++) {
            if has(surviving, step) {
                stacks::store(stack_index(tile, height), T_pack(combine(before, values[step])));
                height++;
            }
        }
    }
    return carried[THREADS - 1u];
}
