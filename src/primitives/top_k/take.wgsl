// Takes the first k of each line from the order that a sort has left in `sorted`. If the array was
// sifted, that is the order of the keys that were kept: see top_k::sift.
import plan::{DESCENDING, chunks, kept_count, sorted};
import kernel::basics::{THREADS, thread};
import selection::entries::{is_skipped, keys};
import top_k::levels::{chunk_bits, top_level, within};
import top_k::lines::{Line, element_index, find_line};
import top_k::results::{write_count, write_result};

fn origin(line: Line, rank: u32) -> u32 {
    let nth = sorted::load(element_index(line, rank));
    if !chunks::is_bound() {
        return nth;
    }
    let bits = chunk_bits(top_level());
    return within(chunks::load(nth >> bits), bits, nth);
}

// The sort has put them together at one end.
fn count_skipped(line: Line) -> u32 {
    var low = 0u;
    var high = select(0u, line.length, args.skips_nans != 0u);
    while low < high {
        let middle = low + (high - low) / 2u;
        let rank = select(line.length - 1u - middle, middle, DESCENDING);
        if is_skipped(keys::load(element_index(line, origin(line, rank)))) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low;
}

fn work(group: u32) {
    var line = find_line(group / args.line_groups);
    if chunks::is_bound() {
        line.length = min(line.length, kept_count::load(0u));
    }
    let rank = group % args.line_groups * THREADS + thread;
    if rank >= max(min(args.k, line.length), 1u) {
        return;
    }
    let skipped = count_skipped(line);
    let numbers = line.length - skipped;
    if rank == 0u {
        write_count(line, min(args.k, numbers));
    }
    if rank < line.length {
        let turned = select(rank - numbers, rank + skipped, rank < numbers);
        let nth = origin(line, select(rank, turned, DESCENDING));
        write_result(line, rank, keys::load(element_index(line, nth)), nth);
    }
}
