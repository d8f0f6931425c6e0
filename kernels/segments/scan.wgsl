// Segmented scan: the plain scan, over the lifted monoid.
fn run(group: u32) {
    let link = claim_tile(group);
    if link == NONE {
        return;
    }
    let before = look_back(link).before.value;
    if args.phase != TOTALS_ONLY {
        scan_run(link, before);
        store_link(link);
    }
}

// A scan writes no keys.
fn prepare_keys(tile: u32, heads: u32) {}
