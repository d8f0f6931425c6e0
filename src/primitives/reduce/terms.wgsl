// Folds one thread's terms of a line, DEPTH at a time. `request(line, position)` starts to load a
// term, and `term(requested, line, position)` gives its T. `line` is whatever those two need.
param Requested, request, term, DEPTH;

import user::{T, combine, identity};
import reduce::share::Share;
import reduce::streak::{begin_streak, extend, takes};

// Past the end the loads repeat the last term, so that no branch keeps them apart.
fn fold_terms(line: u32, share: Share) -> T {
    var folded = identity();
    @rolled for (var done = 0u; done < share.terms; done += DEPTH) {
        var positions: array<u32, DEPTH>;
        var requested: array<Requested, DEPTH>;
        @unroll for (var k = 0u; k < DEPTH; k++) {
            positions[k] = share.first + min(done + k, share.terms - 1u) * share.step;
            requested[k] = request(line, positions[k]);
        }
        var streak = begin_streak(term(requested[0], line, positions[0]));
        @unroll for (var k = 1u; k < DEPTH; k++) {
            let value = term(requested[k], line, positions[k]);
            if takes(done + k < share.terms) {
                streak = extend(streak, value);
            }
        }
        folded = combine(folded, streak.value);
    }
    return folded;
}
