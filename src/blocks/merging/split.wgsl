// Finds how many of a merge's first results come from its left run, without merging: the merge path
// of Odeh, Green, Mwassi, Shmueli and Birk (2012). `left_at` and `right_at` give ranks by index.
//
// Unless GRAIN is 1, a first search probes only every GRAIN-th key. Splits that are multiples of it
// apart then probe the same keys, which stay in the cache.
param left_at, right_at, WAYS, GRAIN;

import order::order::precedes;
import merging::runs::{Runs, are_compared, split_range};
import bisect::bisect(Sought = Diagonal, passes = goes_first, WAYS)::first_failing;

// Pairs of keys, of which the left ones rise by `stride` and the right ones fall by it.
struct Diagonal { runs: Runs, left: u32, right: u32, stride: u32 }

fn goes_first(diagonal: Diagonal, pair: u32) -> bool {
    let left = diagonal.left + pair * diagonal.stride;
    let right = diagonal.right - pair * diagonal.stride;
    return !(are_compared(diagonal.runs, left, right) & precedes(right_at(right), left_at(left)));
}

fn split(runs: Runs, results: u32) -> u32 {
    var range = split_range(runs, results);
    let last_right = runs.right + results - 1u;
    @if(GRAIN > 1u) {
        let ahead = range.x + GRAIN - 1u;
        let coarse = Diagonal(runs, runs.left + ahead, last_right - ahead, GRAIN);
        range.x += GRAIN * first_failing(coarse, 0u, (range.y - range.x) / GRAIN);
        range.y = min(range.y, range.x + GRAIN - 1u);
    }
    return first_failing(Diagonal(runs, runs.left, last_right, 1u), range.x, range.y - range.x);
}
