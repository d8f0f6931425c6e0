// Finds where `passes(sought, index) -> bool` turns from true to false. Each round cuts what is
// left WAYS ways, with its probes in flight together. Whatever `passes` answers, it is asked only
// about the range that was given, and the rounds follow from the length alone.
param Sought, passes, WAYS;

// Of so many candidates for the answer, how many a round leaves.
fn remaining(candidates: u32) -> u32 { return (candidates + WAYS - 1u) / WAYS; }

// One round over at least two candidates, from `first` on. Gives the first of those that remain.
fn narrow(sought: Sought, first: u32, candidates: u32) -> u32 {
    let width = remaining(candidates);
    var found = first;
    @unroll for (var way = 1u; way < WAYS; way++) {
        let start = first + min(way * width, candidates - width);
        found = select(found, start, passes(sought, start - 1u));
    }
    return found;
}

// The first of `length` indices from `first` on that fails, or the one after them all.
fn first_failing(sought: Sought, first: u32, length: u32) -> u32 {
    var found = first;
    @rolled for (var left = length + 1u; left > 1u; left = remaining(left)) {
        found = narrow(sought, found, left);
    }
    return found;
}
