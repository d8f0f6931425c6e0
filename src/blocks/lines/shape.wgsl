// An array as (outer, length, inner), in the words of blocks/axis/axis.h. An element's index is its
// place in C order without gaps, and its position is its place along its line. Lines are numbered
// in C order too. An empty axis comes as one block whose `inner` is the number of lines.
import plan::INNER_IS_ONE;
import kernel::basics::{divide_up, element_count};

fn axis_length() -> u32 { return args.length; }
fn inner() -> u32 { return select(args.inner, 1u, INNER_IS_ONE); }
fn block_size() -> u32 { return max(axis_length(), 1u) * inner(); }

// The lines of the blocks that the count covers fully.
fn whole_lines() -> u32 { return element_count() / block_size() * inner(); }

fn line_count() -> u32 {
    let begun = min(element_count() % block_size(), inner());
    return select(whole_lines() + begun, inner(), axis_length() == 0u);
}

// The index of a line's first element.
fn line_start(line: u32) -> u32 { return line / inner() * block_size() + line % inner(); }

// How many of its elements exist. The line may be any number.
fn line_length(line: u32) -> u32 {
    if line < whole_lines() {
        return axis_length();
    }
    let column = line - whole_lines();
    let rest = select(0u, element_count() % block_size(), column < inner());
    return divide_up(rest - min(rest, column), inner());
}

fn position_of(index: u32) -> u32 { return index % block_size() / inner(); }

// Where an element lies in an array with these strides: outer, length and inner.
fn strided(index: u32, strides: vec3u) -> u32 {
    return index / block_size() * strides.x + position_of(index) * strides.y +
           index % inner() * strides.z;
}

// Exact for numbers up to 2^16, in a third of the instructions that an integer division takes.
fn small_quotient(value: u32, divisor: u32) -> u32 {
    return u32((f32(value) + 0.5) / f32(divisor));
}
