// Reduce along an axis. Each line has one or more threads of a workgroup, which fold their strips
// and then each other's results. Where lines are too few to keep the device busy, each is cut into
// parts of `args.part_length`, and a second dispatch folds the parts' results from `partials`.
import plan::{INNER_IS_ONE, partials};
import kernel::basics::{THREADS, divide_up, thread};
import user::{T_WORDS, T_pack, combine};
import monoid::ends::initial_of;
import elements::array(view = partials, BITS = 32u * T_WORDS) as stored;
import lines::shape::{axis_length, line_count, line_length};
import lines::arrays::{report_line_count, store_line};
import lines::seats::{Seat, columns, group_lines, has_mode, row_of, seat_at, strips};
import reduce::tally::{Tally, join, nothing};
@if(INNER_IS_ONE) import reduce::rows::fold_strip;
@else import reduce::columns::{fold_parts, fold_strip};

// Modes.
const INTO_PARTIALS = 1u;
const FROM_PARTIALS = 2u;

const RADIX = 4u;

var<workgroup> tallies: array<Tally, THREADS>;

// Gives each line's first strip the tally of them all. In each round, the nth strip joins the nth
// RADIX of the tallies that are left, and leaves the result in the first one's place.
fn join_strips(seat: Seat, own: Tally) -> Tally {
    var tally = own;
    if strips() > 1u {
        tallies[thread] = own;
    }
    @rolled for (var step = 1u; step < strips(); step *= RADIX) {
        workgroupBarrier();
        let first = seat.strip * RADIX * step;
        if seat.is_taken && first < strips() {
            let cell = seat.origin + first * columns();
            tally = tallies[cell];
            @unroll for (var k = 1u; k < RADIX; k++) {
                let exists = first + k * step < strips();
                let next = tallies[cell + select(0u, k * step * columns(), exists)];
                if exists {
                    tally = join(tally, next);
                }
            }
            tallies[cell] = tally;
        }
    }
    return tally;
}

fn work(group: u32) {
    report_line_count(group);
    var first_line = group * group_lines();
    var part = 0u;
    var parts = 1u;
    if has_mode(INTO_PARTIALS) {
        let line_groups = max(divide_up(line_count(), group_lines()), 1u);
        parts = divide_up(axis_length(), args.part_length);
        part = group / line_groups;
        first_line = group % line_groups * group_lines();
    }
    if first_line >= line_count() || part >= parts {
        return;
    }

    let seat = seat_at(row_of(thread), thread - row_of(thread) * columns());
    let line = first_line + seat.lane;
    let first = part * args.part_length;
    let end = select(0u, line_length(line), seat.is_taken);
    var tally = nothing();
    if first < end {
        @if(!INNER_IS_ONE) if has_mode(FROM_PARTIALS) {
            tally = fold_parts(line, end, seat.strip);
        }
        if !has_mode(FROM_PARTIALS) {
            tally = fold_strip(line, first, min(end - first, args.part_length), seat.strip);
        }
    }
    let folded = join_strips(seat, tally).value;
    if !seat.is_taken || seat.strip > 0u || line >= line_count() {
        return;
    }
    if has_mode(INTO_PARTIALS) {
        stored::store(line * parts + part, T_pack(folded));
    } else {
        store_line(line, combine(initial_of(line), folded));
    }
}
