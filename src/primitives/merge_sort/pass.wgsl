// One pass of the merge sort: merges each sorted run with its neighbour.
import plan::{RUN, input, values_in};
import kernel::basics::element_count;
import merge_sort::passes::pass_count;
import merge_sort::segments::neighbours;
import merging::runs::Runs;
import merging::tiles(runs_at, left = input, right = input, left_values = values_in,
                      right_values = values_in)::merge_tiles;

fn runs_at(result: u32) -> Runs {
    let level = pass_count() - 1u - args.later_passes;
    let pair = (result / RUN) >> (level + 1u);
    return neighbours(0u, (pair * RUN) << (level + 1u), RUN << level, element_count());
}

fn work(group: u32) {
    if args.later_passes < pass_count() {
        merge_tiles(group, element_count());
    }
}
