// The first dispatch of match.
import plan::closes;
import kernel::basics::{NONE, THREADS, element_count, lowest_bit, thread};
import user::{T, identity, T_pack};
import tile::tile::{TILE, strip_start};
import tree::nodes::{stack_index, stacks};
import tree::spans::Share;
import tree::strips::Strip;
import tree::summarize(begin_tile, list_survivors)::work;

// The last dispatch writes only where an open finds its close.
fn begin_tile(tile: u32) {
    if closes::is_bound() {
        let end = min(element_count(), (tile + 1u) * TILE);
        for (var index = tile * TILE + thread; index < end; index += THREADS) {
            closes::store(index, NONE);
        }
    }
}

fn list_survivors(tile: u32, own: Strip, share: Share) -> T {
    var rest = own.survivors;
    for (var height = share.first; height < share.first + share.surviving; height++) {
        let index = strip_start(tile) + lowest_bit(rest);
        stacks::store(stack_index(tile, height), T_pack(index));
        rest &= rest - 1u;
    }
    return identity();
}
