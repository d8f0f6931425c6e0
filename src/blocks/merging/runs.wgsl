// Two sorted stretches that are to be merged. On a tie the left one goes first.
struct Runs { left: u32, left_length: u32, right: u32, right_length: u32 }

// The left run has from `x` to `y` of the first `results` results, whatever the keys.
fn split_range(runs: Runs, results: u32) -> vec2u {
    return vec2u(results - min(results, runs.right_length), min(results, runs.left_length));
}

// Neighbouring runs of `length` from `first` on, which stop at `end`.
fn neighbours(first: u32, length: u32, end: u32) -> Runs {
    let middle = min(first + length, end);
    return Runs(first, middle - first, middle, min(length, end - middle));
}
