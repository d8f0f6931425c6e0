// One thread's fold of a line whose elements are adjacent. They move 16 bytes at a time, as the
// groups of elements::groups, but for those before the first whole group and after the last.
import plan::{DEPTH, IN_BITS};
import kernel::basics::divide_up;
import user::T;
import lines::shape::line_start;
import lines::seats::strips;
import lines::arrays::{Requested, lift_words};
import elements::groups(view = plan::input, BITS = IN_BITS) as groups;
import groups::GROUP;
import reduce::columns::{element, request_element};
import reduce::share::{Share, share_of};
import reduce::tally::{Tally, join};
import reduce::terms(Requested = Group, request = request_group, item, WIDTH = GROUP, DEPTH)
    as body;
import reduce::terms(
    Requested, request = request_element, item = element, WIDTH = 1u, DEPTH = EDGE
) as edge;

alias Group = vec4u;
const EDGE = min(GROUP, 4u);

// Where a line lies in the input.
fn origin_of(line: u32) -> u32 { return line * args.in_outer_stride; }

fn request_group(line: u32, position: u32) -> Group {
    return groups::load((origin_of(line) + position) / GROUP);
}

fn item(group: Group, nth: u32, line: u32, position: u32) -> T {
    return lift_words(groups::item(group, nth), line_start(line) + position + nth, position + nth);
}

// Of the `span` positions from `first` on.
fn fold_strip(line: u32, first: u32, span: u32, strip: u32) -> Tally {
    let start = origin_of(line) + first;
    let first_group = divide_up(start, GROUP);
    let end_group = max(groups::whole_groups(start + span), first_group);
    let head = min(first_group * GROUP - start, span);
    let middle = Share(first + head, GROUP, (end_group - first_group) * GROUP);
    let tail = Share(middle.first + middle.span, 1u, span - head - middle.span);

    var tally = body::fold_terms(line, share_of(middle, strip, strips()));
    if strip == 0u && head > 0u {
        tally = join(edge::fold_terms(line_start(line), Share(first, 1u, head)), tally);
    }
    if strip + 1u == strips() && tail.span > 0u {
        tally = join(tally, edge::fold_terms(line_start(line), tail));
    }
    return tally;
}
