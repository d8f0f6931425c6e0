// Reduce along an axis. Each line has one or more threads of a workgroup, which fold their strips
// and then each other's results. Where lines are too few to keep the device busy, each is cut into
// parts of `args.part_length`, and a second dispatch folds the parts' results from `partials`.
import plan::{INNER_IS_ONE, partials};
import kernel::basics::{divide_up, thread};
import user::{T, T_WORDS, T_pack, combine, identity};
import monoid::ends::initial_of;
import lines::shape::{axis_length, line_count, line_length};
import lines::arrays::store_line;
import lines::seats::{
    cells, columns, group_lines, has_mode, origin_of, row_of, scan_strips, seat_at, strips,
};
@if(INNER_IS_ONE) import reduce::rows::fold_strip;
@else import reduce::columns::{fold_parts, fold_strip};

// Modes.
const INTO_PARTIALS = 1u;
const FROM_PARTIALS = 2u;

fn work(group: u32) {
    var line_group = group;
    var part = 0u;
    var parts = 1u;
    let line_groups = divide_up(line_count(), group_lines());
    if has_mode(INTO_PARTIALS) && line_groups > 0u {
        parts = divide_up(axis_length(), args.part_length);
        part = group / line_groups;
        line_group = group % line_groups;
    }
    if line_group >= line_groups || part >= parts {
        return;
    }

    let seat = seat_at(row_of(thread), thread - row_of(thread) * columns());
    let first_line = line_group * group_lines();
    let first = part * args.part_length;
    let end = select(0u, line_length(first_line + seat.lane), seat.is_taken);
    var folded = identity();
    if first < end {
        let line = first_line + seat.lane;
        @if(!INNER_IS_ONE) if has_mode(FROM_PARTIALS) {
            folded = fold_parts(line, end, seat.strip);
        }
        if !has_mode(FROM_PARTIALS) {
            folded = fold_strip(line, first, min(end - first, args.part_length), seat.strip);
        }
    }

    // With one strip to a line, each thread holds its own line's result already.
    if strips() > 1u {
        scan_strips(seat, folded, strips());
        folded = cells[origin_of(min(thread, group_lines() - 1u)) + (strips() - 1u) * columns()];
    }
    let line = first_line + thread;
    if thread >= group_lines() || line >= line_count() {
        return;
    }
    if has_mode(INTO_PARTIALS) {
        var words = T_pack(folded);
        @unroll for (var word = 0u; word < T_WORDS; word++) {
            partials::store((line * parts + part) * T_WORDS + word, words[word]);
        }
    } else {
        store_line(line, combine(initial_of(line), folded));
    }
}
