// A workgroup's share of a reduce, for any monoid: consecutive tiles, each staged. The threads'
// results, folded in order, are the share's.
import plan::IN_BITS;
import kernel::basics::thread;
import user::{T, combine, identity};
import tile::fold(input)::fold_strip;
import collectives::workgroup(monoid = user)::workgroup_reduce;
import tile::reader(view = plan::input, BITS = IN_BITS) as input;
import reduce::tally::Tally;

fn fold_tiles(first: u32, last: u32) -> Tally {
    var earlier = identity();
    var folded: T;
    for (var tile = first;; tile++) {
        folded = fold_strip(tile);
        if thread == 0u {
            folded = combine(earlier, folded);
        }
        if tile == last {
            break;
        }
        earlier = workgroup_reduce(folded);
    }
    return Tally(folded);
}
