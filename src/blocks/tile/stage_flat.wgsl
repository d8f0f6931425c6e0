// The stage as one array of words, for Vulkan and for kernels that mostly borrow it.
import plan::{ARRAYS_ARE_WIDE, ROW_WORDS, ROWS_SUIT_QUADS};
import tile::cells::WINDOW;

// An odd length puts the rows' first words in different banks. An odd number of quads does so for
// their first quads, and lets a compiler move four words at once.
const ROW = select(ROW_WORDS | 1u, ROW_WORDS + 4u, ROWS_SUIT_QUADS && ARRAYS_ARE_WIDE);

var<workgroup> stage_words: array<u32, WINDOW * ROW>;

fn cell_load(cell: vec2u) -> u32 { return stage_words[cell.x * ROW + cell.y]; }
fn cell_store(cell: vec2u, word: u32) { stage_words[cell.x * ROW + cell.y] = word; }

// For kernels that borrow the stage as plain memory.
fn flat_cell(index: u32) -> vec2u { return vec2u(0u, index); }

// For kernels that pack words in the stage. Shuffling each block keeps threads whose places are a
// strip apart in different banks.
const PACKED_WORDS = WINDOW * ROW;

fn packed_cell(word: u32) -> vec2u {
    let block = min(WINDOW, 32u);
    return flat_cell(word ^ (word / block % block));
}
