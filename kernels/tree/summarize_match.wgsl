// Match's part of tree/summarize.

// The last dispatch writes only where an open finds its close.
fn begin_tile(tile: u32) {
    if closes_is_bound() {
        let end = min(element_count(), (tile + 1u) * TILE);
        for (var index = tile * TILE + thread; index < end; index += THREADS) {
            closes_store(index, NONE);
        }
    }
}

fn list_survivors(tile: u32, own: Run, share: Share) -> T {
    var rest = own.survivors;
    for (var height = share.first; height < share.first + share.kept; height++) {
        let index = run_start(tile) + lowest_bit(rest);
        stacks_set_element(stack_index(tile, height), T_pack(index));
        rest &= rest - 1u;
    }
    return identity();
}
