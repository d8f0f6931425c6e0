// Segments whose heads `find_marks` can tell, from flags, keys or rows. Each tile is one link of
// the chain, and the first element is always a head.
//
// The primitive supplies `prepare_keys(tile, marks)`, which runs while the input is on its way.
fn fetch_run(tile: u32) -> Run {
    let marks = find_marks(tile);
    input_request(tile, element_count());
    prepare_keys(tile, marks);
    input_receive(tile, element_count());
    let live = live_items(tile);
    return Run(tile, live, marks | (u32(run_start(tile) == 0u) & live));
}
