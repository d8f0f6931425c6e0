// The lines that a top-k works along. A flat array is one line.
import plan::CELL;
import kernel::basics::{divide_up, element_count};

struct Line {
    index: u32,
    start: u32, // Of its elements, which lie `args.inner` apart.
    length: u32,
    skew: u32, // The place of its first element. With levels, place 0 lies at the start of a cell.
    first_result: u32,
}

// A line that the count does not reach has the length 0.
fn find_line(index: u32) -> Line {
    var block = index;
    if args.inner > 1u {
        block /= args.inner;
    }
    let column = index - block * args.inner;
    let count = element_count();
    let start = block * args.length * args.inner + column;
    if block > count / (args.length * args.inner) || count - (start - column) <= column {
        return Line(index, 0u, 0u, 0u, 0u);
    }
    var length = count - start;
    if args.inner > 1u {
        length = divide_up(length, args.inner);
    }
    let skew = select(0u, start % CELL, args.inner == 1u && args.chunk_bits != 0u);
    return Line(index, start, min(length, args.length), skew, block * args.k * args.inner + column);
}

// Where in the array the line has its element `nth`.
fn element_index(line: Line, nth: u32) -> u32 { return line.start + nth * args.inner; }
