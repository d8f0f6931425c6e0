// Two sorted stretches that are to be merged. On a tie the left one goes first.
//
// With BY_SEGMENTS, keys never leave their segment, so only the one that the runs share is out of
// order. It starts `overlap.x` keys into the left run, and ends `overlap.y` into the right one.
struct Runs { left: u32, left_length: u32, right: u32, right_length: u32, overlap: vec2u }

// Takes an index into each run's array.
fn are_compared(runs: Runs, left: u32, right: u32) -> bool {
    return !plan::BY_SEGMENTS |
           ((left - runs.left >= runs.overlap.x) & (right - runs.right < runs.overlap.y));
}

// The left run has from `x` to `y` of the first `results` results, whatever the keys.
fn split_range(runs: Runs, results: u32) -> vec2u {
    return vec2u(results - min(results, runs.right_length), min(results, runs.left_length));
}
