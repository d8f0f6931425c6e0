// For few groups, the elements are cut into at most CHUNKS chunks of whole tiles. The view `table`
// has a row for each number, with a word for each chunk and one more.
import plan::{CHUNKS, TILE};
import kernel::basics::{divide_up, element_count};

fn chunk_length() -> u32 {
    return max(divide_up(divide_up(element_count(), TILE), CHUNKS), 1u) * TILE;
}

// There is one even for no elements.
fn chunk_count() -> u32 { return max(divide_up(element_count(), chunk_length()), 1u); }

fn chunk_end(first: u32) -> u32 { return first + min(chunk_length(), element_count() - first); }
fn cell_of(number: u32, chunk: u32) -> u32 { return number * (CHUNKS + 1u) + chunk; }
