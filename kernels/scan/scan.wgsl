// Prefix scan. Each workgroup fetches a tile, learns from the chain what lies before each thread's
// run, and then walks the runs again to work out the results.

// The total comes from the last element's thread, so that it has the bits of the last result.
fn reports_total(tile: u32) -> bool {
    return grand_total_is_bound() && max(element_count(), 1u) - 1u - run_start(tile) < ITEMS;
}

fn run(group: u32) {
    let tile = claim_tile(group);
    if tile == NONE {
        return;
    }
    let before = look_back(tile).before;
    if args.phase == TOTALS_ONLY {
        return;
    }
    scan_run(tile, before);
    output_flush(tile, element_count());
}
