// How a reduce by key uses select/keys_out.wgsl. The input takes the keys' registers.
const HOLDS_KEYS = false;

// By the end of the look-back, the keys would have left the cache.
fn prepare_keys(tile: u32, heads: u32) {
    let counted = workgroup_scan(T(countOneBits(heads), user_identity()));
    request_keys(tile, heads, counted.before.heads, counted.total.heads);
    workgroupBarrier();
}

fn note_head(rank: u32, index: u32, index_before: u32) {}

fn pass_on_keys(tile: u32, before: u32, ranks: Ranks) {
    store_keys(tile, own.heads, Earlier(before, 0u), ranks);
}
