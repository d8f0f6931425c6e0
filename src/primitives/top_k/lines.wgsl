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

// A division costs as much as the work on several keys, and these are mostly not needed.
fn quotient(number: u32, divisor: u32) -> u32 {
    if divisor > 1u && number >= divisor {
        return number / divisor;
    }
    return select(0u, number, divisor == 1u);
}

// A line that the count does not reach has the length 0.
fn find_line(index: u32) -> Line {
    let block = quotient(index, args.inner);
    let column = index - block * args.inner;
    let count = element_count();
    let start = block * args.length * args.inner + column;
    let whole_blocks = quotient(select(count, 0u, block == 0u), args.length * args.inner);
    if block > whole_blocks || count - (start - column) <= column {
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
