// One thread's fold of a line whose elements are adjacent. They move 16 bytes at a time, as the
// groups of elements::groups, but for those before the first whole group and after the last.
import plan::{DEPTH, IN_BITS};
import kernel::basics::divide_up;
import user::{T, combine, identity};
import lines::shape::line_start;
import lines::seats::strips;
import lines::arrays::{Requested, lift_words};
import elements::groups(view = plan::input, BITS = IN_BITS) as groups;
import groups::GROUP;
import reduce::share::{Share, element, request_element, share_of};
import reduce::streak::{begin_streak, extend, takes};
import reduce::terms(Requested, request = request_element, term = element, DEPTH = EDGE) as edge;

const EDGE = min(GROUP, 4u);

fn item(loaded: vec4u, nth: u32, start: u32, position: u32) -> T {
    return lift_words(groups::item(loaded, nth), start + position + nth, position + nth);
}

// `origin` is where the line lies in the input.
fn fold_groups(start: u32, origin: u32, share: Share) -> T {
    var folded = identity();
    @rolled for (var done = 0u; done < share.terms; done += DEPTH) {
        var loaded: array<vec4u, DEPTH>;
        @unroll for (var k = 0u; k < DEPTH; k++) {
            loaded[k] = groups::load(share.first + min(done + k, share.terms - 1u) * share.step);
        }
        let first = (share.first + done * share.step) * GROUP - origin;
        var streak = begin_streak(item(loaded[0], 0u, start, first));
        @unroll for (var k = 0u; k < DEPTH; k++) {
            let position = first + min(k, share.terms - 1u - done) * share.step * GROUP;
            var longer = streak;
            @unroll for (var nth = 0u; nth < GROUP; nth++) {
                if k + nth > 0u {
                    longer = extend(longer, item(loaded[k], nth, start, position));
                }
            }
            if takes(done + k < share.terms) {
                streak = longer;
            }
        }
        folded = combine(folded, streak.value);
    }
    return folded;
}

// The line has the `terms` positions from `first` on.
fn fold_strip(line: u32, first: u32, terms: u32, strip: u32) -> T {
    let start = line_start(line);
    let origin = line * args.in_outer_stride;
    let first_group = divide_up(origin + first, GROUP);
    let end_group = max(groups::whole_groups(origin + first + terms), first_group);
    let head = min(first_group * GROUP - (origin + first), terms);
    let body = (end_group - first_group) * GROUP;
    let tail = select(0u, terms - head - body, strip + 1u == strips());

    var folded = fold_groups(start, origin, share_of(first_group, end_group - first_group, strip));
    if strip == 0u && head > 0u {
        folded = combine(edge::fold_terms(start, Share(first, 1u, head)), folded);
    }
    if tail > 0u {
        folded = combine(folded, edge::fold_terms(start, Share(first + head + body, 1u, tail)));
    }
    return folded;
}
