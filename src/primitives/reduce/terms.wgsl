// Folds one thread's terms of a line, DEPTH at a time. A term is WIDTH adjacent elements.
// `request(line, position)` starts to load one, and `item(requested, nth, line, position)` gives
// the T of its nth element. `line` is whatever those two need.
param Requested, request, item, WIDTH, DEPTH;

import plan::HAS_KEY;
import kernel::basics::NONE;
import user::{T, combine, identity};
import reduce::share::Share;
import reduce::tally::{Tally, nothing, tally_of};

struct Term { requested: Requested, position: u32 }

// Past the end the loads repeat the last term, so that no branch keeps them apart.
fn request_terms(line: u32, share: Share) -> array<Term, DEPTH> {
    var terms: array<Term, DEPTH>;
    @unroll for (var k = 0u; k < DEPTH; k++) {
        let position = share.first + min(k * share.step, share.span - WIDTH);
        terms[k] = Term(request(line, position), position);
    }
    return terms;
}

fn value_of(term: Term, nth: u32, line: u32) -> T {
    return item(term.requested, nth, line, term.position);
}

fn fold_term(term: Term, line: u32) -> T {
    var folded = value_of(term, 0u, line);
    @unroll for (var nth = 1u; nth < WIDTH; nth++) {
        folded = combine(folded, value_of(term, nth, line));
    }
    return folded;
}

fn best_key(term: Term, line: u32) -> u32 {
    var key = 0u;
    @unroll for (var nth = 0u; nth < WIDTH; nth++) {
        key = max(key, user::key_of(value_of(term, nth, line)));
    }
    return key;
}

// With keys, it is enough to find the best term, and to look inside that one at the end.
fn fold_terms(line: u32, whole: Share) -> Tally {
    if whole.span == 0u {
        return nothing();
    }
    var terms: array<Term, DEPTH>;
    @if(HAS_KEY) var best: Term;
    @if(HAS_KEY) var key = 0u;
    @else var folded = identity();
    @rolled for (var share = whole; share.span > 0u;) {
        // No position is NONE. But without a branch, NVIDIA's compiler would save registers by
        // putting off some loads until the others had arrived.
        if share.first != NONE {
            terms = request_terms(line, share);
        }
        @if(HAS_KEY) @unroll for (var k = 0u; k < DEPTH; k++) {
            let next = best_key(terms[k], line);
            let is_first = k == 0u && share.first == whole.first;
            if (user::outranks(next, key) & (k * share.step < share.span)) | is_first {
                best = terms[k];
                key = next;
            }
        }
        @else {
            var batch = fold_term(terms[0], line);
            @unroll for (var k = 1u; k < DEPTH; k++) {
                let longer = combine(batch, fold_term(terms[k], line));
                if k * share.step < share.span {
                    batch = longer;
                }
            }
            folded = combine(folded, batch);
        }
        share.first += DEPTH * share.step;
        share.span -= min(DEPTH * share.step, share.span);
    }
    @if(HAS_KEY) return tally_of(fold_term(best, line), best.position);
    @else return Tally(folded);
}
